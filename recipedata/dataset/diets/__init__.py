"""Decides which diets a recipe meets, and which ingredients break them."""
