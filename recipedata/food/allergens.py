"""The allergens' names. A table declares its columns by them, and so needs no lexicon."""

ALLERGENS = (
    *("gluten", "wheat", "crustaceans", "molluscs", "fish", "egg", "milk", "peanuts"),
    *("tree_nuts", "soy", "sesame", "celery", "mustard", "lupin", "sulphites"),
)
