"""RecipeCrit's critique sets: test recipes, each with an ingredient to add or remove."""
