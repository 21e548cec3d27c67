"""RecipePairs: titles → candidates → pairs → splits → review."""
