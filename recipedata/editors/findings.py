"""Words the score's findings on an answer, for a cook or for the model that is to repair it."""

from collections.abc import Iterable, Iterator

from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.recipe import labels
from recipedata.recipe.checks.finding import Finding
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request


def worded(findings: Iterable[Finding], recipe: Recipe) -> Iterator[str]:
    """Each message, with the line or the step that it is about."""
    for one in findings:
        if one.line is not None:
            yield f"{one.message} See the line “{recipe.ingredients[one.line]}”."
        elif one.step is not None:
            yield f"{one.message} See step {one.step + 1}."
        else:
            yield one.message


def violations(request: Request, recipe: Recipe, lexicon: Lexicon) -> Iterator[Finding]:
    """Every line and step that breaks a hard diet. The score names only the first for each diet."""
    parsed = ParsedRecipe.read(recipe, lexicon)
    for diet, verdict, _, _, why, line, step in labels.findings_in(parsed, ()):
        if diet in request.diets and verdict is Verdict.violates:
            yield Finding("diet", "fault", f"It is not {diet}: {why}.", line, step)
