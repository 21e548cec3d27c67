"""Runs any pipeline: its workspace, its stages and their checks, its report and its release."""
