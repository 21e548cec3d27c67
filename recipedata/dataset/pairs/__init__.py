"""Builds RecipePairs: matches titles, scores candidates, selects pairs and splits them."""
