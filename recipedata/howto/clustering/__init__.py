"""Clusters frames into tasks, and separates the senses of one task name."""
