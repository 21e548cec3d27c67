"""From a recipe's lines and steps as written to its ingredients and sentences."""
