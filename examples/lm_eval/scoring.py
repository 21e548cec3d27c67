"""Scores an answer for recipe_edit.yaml."""

from recipedata import Recipe, score


def process_results(doc, results):
    base = Recipe(doc["title"], doc["lines"], doc["steps"])
    return {"edit_score": score(base, results[0], diet=doc["diets"]).value}
