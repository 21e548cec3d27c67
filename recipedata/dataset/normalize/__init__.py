"""Turns a recipe's lines into canonical ingredients, and its steps into sentences."""
