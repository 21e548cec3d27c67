"""Reads and writes files and their text, and knows nothing of recipes."""
