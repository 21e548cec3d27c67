"""Minimal edits: real recipes that use a substitute, with bases that have the usual food."""
