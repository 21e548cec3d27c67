"""The pipeline of recipes: its inputs, facts, card, report, terms and form without text."""
