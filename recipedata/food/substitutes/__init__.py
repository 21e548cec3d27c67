"""Which food can replace which, for each diet."""
