"""`recipedata label`: labels a file of recipes with no workspace, and writes the result."""
