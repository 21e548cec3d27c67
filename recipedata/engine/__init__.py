"""Runs the stages of any pipeline: hashes, drafts, the gate, and workers."""
