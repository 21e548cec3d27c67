"""The editors, which change a recipe to fit a diet or to add or remove a food."""
