"""What foods are (`lexicon`), and how lines (`parsing`) and steps (`mentions`) name them."""
