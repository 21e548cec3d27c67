"""The two vocabularies: SHARE's fine one, and the coarse one that RecipeCrit uses."""
