"""Takes the recipes that a user lists out of a corpus, and out of all that is published."""
