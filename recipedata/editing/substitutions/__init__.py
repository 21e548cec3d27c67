"""What to use in place of a food: written rules, and swaps mined from the train pairs."""
