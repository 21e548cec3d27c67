"""An edit as the terminal shows it."""

from recipedata.editors.edit import Edit
from recipedata.recipe.nutrition import Estimate

_CANNOT_FIT = "This cannot be made to fit, so the recipe below is unchanged."
_NUTRITION = "Nutrition of the whole recipe (an estimate, not dietary advice)"
_LIMITS = "The rules know foods by name only. For an allergy, read the labels and the steps."


def _nutrition(estimate: Estimate) -> list[str]:
    lines = [
        f"{side} {of.calorie:,} kcal, {of.fat} g fat, {of.carb} g carbohydrate, {of.sugar} g sugar"
        if of
        else f"{side} no estimate"
        for side, of in (("Before:", estimate.before), ("After: ", estimate.after))
    ]
    return [*lines, *(f"No figures for: {line}" for line in estimate.unweighed)]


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
        "Notes": list(recipe.notes),
        "Changes": changes or ["None."],
        _NUTRITION: _nutrition(edit.estimated_nutrition),
        "Caveats": [f"* {caveat}" for caveat in (*edit.caveats, _LIMITS)],
    }
    blocks = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    refusal = "\n  ".join([_CANNOT_FIT, *edit.cannot_fit]) if edit.cannot_fit else ""
    return "\n\n".join(filter(None, [refusal, recipe.title, *blocks]))
