"""Estimate a line's grams and nutrition from USDA's figures. docs/nutrition.md has the rules."""
