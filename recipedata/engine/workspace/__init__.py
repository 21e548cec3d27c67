"""A workspace: its paths and settings, and the commands that create and upgrade it."""
