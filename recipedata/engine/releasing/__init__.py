"""Assembles, compares and publishes the release of any pipeline."""
