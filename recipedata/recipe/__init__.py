"""Reads one recipe: its file, its ingredient lines, their amounts, and its steps."""
