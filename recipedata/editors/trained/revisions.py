"""Makes the reviser's training rows from real recipes.

Our rules take a food out of a recipe, or put another in its place. The reviser learns to undo that,
so what it should write is a cook's own text. Only for a removal is it the rules' text.
"""

from collections.abc import Iterator, Sequence
from random import Random

import polars as pl

from recipedata.editors.rules.fitting import fit_lines, likeness, outcomes
from recipedata.editors.rules.steps import is_flesh, rewrite_steps
from recipedata.editors.trained import prompts
from recipedata.editors.trained.prompts import KEEP, NOTHING, Prompt
from recipedata.editors.trained.requests import sentences_of
from recipedata.editors.trained.tables import TRAINING_REVISIONS
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request

#: A prompt, and the line or the sentences to write for it.
Revision = tuple[Prompt, list[str]]
#: So many foods are drawn to find one that can take another's place.
_DRAWS = 40
#: Beside the sentence that an added food belongs in, so many are shown that it does not.
_OTHERS = 2


def revisions_of(rows: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each row is a recipe, or else the target of an edit that has `base_lines` and a `diet`."""
    foods, made = rows["ingredients"].explode().drop_nulls().to_list(), []
    for row in rows.iter_rows(named=True):
        text = Recipe(row["title"], row["lines"], sentences_of(row["steps"] or ()))
        recipe = ParsedRecipe.read(text, lexicon)
        if row["base_lines"]:
            base = ParsedRecipe.read(Recipe(row["title"], row["base_lines"], ()), lexicon)
            found = _replaced_lines(base, recipe, row["diet"])
        else:
            found = _of_recipe(recipe, foods, Random(row["id"]))
        made += [(row["source"], at, row["id"], row["split"], *one) for at, one in enumerate(found)]
    return pl.DataFrame(made, TRAINING_REVISIONS.schema, orient="row")


def _replaced_lines(base: ParsedRecipe, target: ParsedRecipe, diet: str) -> Iterator[Revision]:
    """How much of a substitute a cook took."""
    request = Request(Recipe(base.title, base.foods, ()), (diet,))
    outcome, lines = outcomes(request, target.foods, base.lexicon), _own_lines(target)
    for food, line in _own_lines(base).items():
        if (new := outcome(food)) in lines and new not in base.foods:
            yield prompts.for_line(new, base.title, line.text), [lines[new].text]


def _of_recipe(recipe: ParsedRecipe, foods: Sequence[str], random: Random) -> Iterator[Revision]:
    lines, lexicon = _own_lines(recipe), recipe.lexicon
    if len(lines) < 2:
        return
    taken, swapped = random.sample(list(lines), 2)
    others = [line.text for line in recipe.lines if line is not lines[taken]]
    yield prompts.for_line(taken, recipe.title, None, others), [lines[taken].text]
    yield from _taken_out(recipe, taken, random)

    drawn = (food for food in random.choices(foods, k=_DRAWS) if food not in recipe.foods)
    if old := next((food for food in drawn if likeness(food, swapped, (), lexicon)), None):
        yield from _swapped(recipe, old, lines[swapped])


def _taken_out(recipe: ParsedRecipe, food: str, random: Random) -> Iterator[Revision]:
    def outcome(one: str) -> str | None:
        return None if one == food else one

    whole, cut = recipe.step_texts, rewrite_steps(recipe, outcome).step_texts
    for at, changes in enumerate(prompts.changes_in(recipe, outcome)):
        if len(changes) == 1:
            yield prompts.for_change(changes[0], whole[at]), [cut[at] or NOTHING]

    # Only a food that one sentence has can be put back by writing one.
    changed = [at for at in range(len(whole)) if whole[at] != cut[at]]
    if len(changed) != 1 or not any(cut[: (at := changed[0]) + 1]):
        return
    place = at if cut[at] else at - 1
    yield prompts.for_addition(food, recipe.title, cut[place]), list(whole[place : at + 1])
    rest = [*cut[:place], *cut[at + 1 :]]
    for sentence in random.sample(rest, min(_OTHERS, len(rest))):
        yield prompts.for_addition(food, recipe.title, sentence), [KEEP]


def _swapped(recipe: ParsedRecipe, old: str, line: Line) -> Iterator[Revision]:
    """From a version of the recipe that has `old` in place of the line's food."""
    (new,), lexicon = line.foods, recipe.lexicon
    # Where the amount changes, only a real edit shows how.
    if not (lexicon.ratio(old, new) or is_flesh(old, lexicon) or is_flesh(new, lexicon)):
        request = Request(Recipe(recipe.title, [new], ()), lines=(line.text,))
        before = fit_lines(request, [old], lexicon)[0]
        yield prompts.for_line(new, recipe.title, before), [line.text]

    base = rewrite_steps(recipe, lambda food: old if food == new else food)
    needed = prompts.changes_in(base, lambda food: new if food == old else food)
    for changes, before, after in zip(needed, base.step_texts, recipe.step_texts, strict=True):
        if len(changes) == 1:
            yield prompts.for_change(changes[0], before), [after]


def _own_lines(recipe: ParsedRecipe) -> dict[str, Line]:
    """By food, the lines that list one known food which no other line has."""
    listed = [food for line in recipe.lines for food in line.foods]
    plain = (line for line in recipe.lines if len(line.foods) == len(line.ingredients) == 1)
    return {line.foods[0]: line for line in plain if listed.count(line.foods[0]) == 1}
