"""The editor that applies the written substitutes to a recipe's lines and steps."""
