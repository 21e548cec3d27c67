"""Makes the reviser's training rows from real recipes.

Our rules take a food out of a recipe, or put another in its place. The reviser learns to make that
change, and to undo it, which gives a cook's own text.
"""

from collections.abc import Iterator, Sequence
from random import Random

import polars as pl

from recipedata.editors.rules.fitting import fit_lines, likeness, outcomes
from recipedata.editors.rules.steps import Outcomes, rewrite_steps
from recipedata.editors.trained import prompts
from recipedata.editors.trained.prompts import NO, NOTHING, YES, Prompt
from recipedata.editors.trained.requests import sentences_of
from recipedata.editors.trained.tables import TRAINING_REVISIONS
from recipedata.food.lexicon import HARD_DIETS, Lexicon
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request

#: A prompt, and the line or the sentences to write for it.
Revision = tuple[Prompt, list[str]]
#: So many foods are drawn to find one that can take another's place.
_DRAWS = 40
#: Beside the sentence that an added food belongs in, so many are shown that it does not.
_OTHERS = 2
_DIETS = (*HARD_DIETS, *SOFT_DIETS)


def revisions_of(rows: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each row is a recipe, or a minimal edit's target with its `base_lines` and `diet`."""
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

    written = [one.name for diet in _DIETS for one in lexicon.substitutes(swapped, diet)]
    drawn = [*random.sample(written, min(1, len(written))), *random.choices(foods, k=_DRAWS)]
    like = (food for food in drawn if likeness(swapped, food, _DIETS, lexicon))
    if other := next((food for food in like if food not in recipe.foods), None):
        yield from _swapped(recipe, lines[swapped], other)


def _taken_out(recipe: ParsedRecipe, food: str, random: Random) -> Iterator[Revision]:
    without = rewrite_steps(recipe, _swap(food, None))
    # The rules may give up on a sentence, and drop its other foods with it.
    if without.foods_in_steps != recipe.foods_in_steps - {food}:
        return
    yield from _sentences(recipe, without, _swap(food, None))

    # Only a food that one sentence has can be put back by writing one.
    whole, cut = recipe.step_texts, without.step_texts
    changed = [at for at in range(len(whole)) if whole[at] != cut[at]]
    if len(changed) != 1 or not any(cut[: (at := changed[0]) + 1]):
        return
    place = at if cut[at] else at - 1
    yield prompts.for_addition(food, cut[place]), list(whole[place : at + 1])
    yield prompts.for_place(food, recipe.title, cut[place]), [YES]
    rest = [*cut[:place], *cut[at + 1 :]]
    for sentence in random.sample(rest, min(_OTHERS, len(rest))):
        yield prompts.for_place(food, recipe.title, sentence), [NO]


def _swapped(recipe: ParsedRecipe, line: Line, other: str) -> Iterator[Revision]:
    """To and from a version of the recipe that has the `other` food in place of the line's."""
    (food,), lexicon = line.foods, recipe.lexicon
    request = Request(Recipe(recipe.title, [food], ()), _DIETS, lines=(line.text,))
    written = fit_lines(request, [other], lexicon)
    yield prompts.for_line(other, recipe.title, line.text), written[:1]

    version = rewrite_steps(recipe, _swap(food, other))
    yield from _sentences(recipe, version, _swap(food, other))
    yield from _sentences(version, recipe, _swap(other, food))


def _sentences(before: ParsedRecipe, after: ParsedRecipe, outcome: Outcomes) -> Iterator[Revision]:
    needed = prompts.changes_in(before, outcome)
    for changes, old, new in zip(needed, before.step_texts, after.step_texts, strict=True):
        if len(changes) == 1 and (new or not changes[0].new):
            yield prompts.for_change(changes[0], old), [new or NOTHING]


def _swap(old: str, new: str | None) -> Outcomes:
    return lambda food: new if food == old else food


def _own_lines(recipe: ParsedRecipe) -> dict[str, Line]:
    """By food, the lines that list one known food which no other line has."""
    listed = [food for line in recipe.lines for food in line.foods]
    plain = (line for line in recipe.lines if len(line.foods) == len(line.ingredients) == 1)
    return {line.foods[0]: line for line in plain if listed.count(line.foods[0]) == 1}
