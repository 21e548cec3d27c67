"""An edit as the terminal shows it."""

from recipedata.editing.user_recipe import Edit

_LIMITS = "The rules know foods by name only. For an allergy, read the labels and the steps."


def as_text(edit: Edit) -> str:
    recipe = edit.recipe
    changes = [
        f"{sign} {text}"
        for change in edit.changes
        for sign, text in (("-", change.before), ("+", change.after))
        if text
    ]
    sections = {
        "Ingredients": list(recipe.ingredients),
        "Steps": [f"{number}. {step}" for number, step in enumerate(recipe.steps, 1)],
        "Changes": changes or ["None."],
        "Caveats": [f"* {caveat}" for caveat in (*edit.caveats, _LIMITS)],
    }
    blocks = ["\n  ".join([heading, *lines]) for heading, lines in sections.items()]
    return "\n\n".join(filter(None, [recipe.title, *blocks]))
