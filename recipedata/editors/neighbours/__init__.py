"""The editors that work from the nearest recipes that already meet the diet."""
