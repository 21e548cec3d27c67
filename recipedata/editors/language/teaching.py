"""Chooses a release's good answers for a model to learn from, and a worse one beside each."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import polars as pl
from tqdm import tqdm

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.request import Recipe, Request, request_of
from recipedata.release import Release
from recipedata.scoring.score import score

#: The least score of an answer that is taught, and how much less a rejected one must score.
GOOD, WORSE_BY = 0.9, 0.2
#: The configs that have answers, each with the column that names a row.
SOURCES = {"minimal_edits": "recipe_id", "pairs": "pair_id"}
# Not 1, as "6 cup" would give the mistake away.
_WHOLE_AMOUNT = re.compile(r"(?![01] )\d{1,4}(?= [a-z])")


class Edit(NamedTuple):
    config: str
    id: str
    request: Request
    answer: Recipe
    score: float


def good_edits(release: Release, split: str, lexicon: Lexicon) -> list[Edit]:
    """The best real target of each base and diet, if it is `GOOD`. Loose pairs are not tried."""
    best: dict[Request, Edit] = {}
    for config, key in SOURCES.items():
        rows = release.read(config, [split])
        rows = rows.filter(pl.col("close")) if "close" in rows else rows
        for row in tqdm(rows.iter_rows(named=True), f"{split} {config}", len(rows), delay=2):
            request = request_of(row)
            lines = row.get("target_lines") or row["target_ingredients"]
            target = Recipe(row["target_title"], lines, row["target_steps"])
            value = _value(request, target, lexicon)
            if value >= GOOD and (request not in best or value > best[request].score):
                best[request] = Edit(config, row[key], request, target, value)
    return list(best.values())


def with_mistakes(edits: Iterable[Edit], lexicon: Lexicon) -> Iterator[tuple[Edit, str, Recipe]]:
    """Each edit with the name of a mistake, and its answer with that mistake made.

    The mistakes are tried in a seeded order, until the score agrees that one did harm.
    """
    for edit in edits:
        chance = Random(f"{edit.id} {edit.request.diets}")
        for name in chance.sample(list(MISTAKES), len(MISTAKES)):
            worse = MISTAKES[name](edit.request.written, edit.answer, chance)
            if (
                worse != edit.answer
                and _value(edit.request, worse, lexicon) <= edit.score - WORSE_BY
            ):
                yield edit, name, worse
                break


def _value(request: Request, answer: Recipe, lexicon: Lexicon) -> float:
    return score(request.written, answer, diet=request.diets, lexicon=lexicon).value


def _only_retitled(base: Recipe, good: Recipe, _: Random) -> Recipe:
    return replace(base, title=good.title)


def _old_steps(base: Recipe, good: Recipe, _: Random) -> Recipe:
    return replace(good, steps=base.steps)


def _missed_line(base: Recipe, good: Recipe, chance: Random) -> Recipe:
    """One of several changed lines is as it was."""
    changed = [
        (old, new)
        for old, new in zip(base.ingredients, good.ingredients, strict=False)
        if old != new
    ]
    if len(changed) < 2 or len(base.ingredients) != len(good.ingredients):
        return good
    old, new = chance.choice(changed)
    return replace(good, ingredients=[old if line == new else line for line in good.ingredients])


def _no_substitute(base: Recipe, good: Recipe, chance: Random) -> Recipe:
    """A new line is left out."""
    new = [line for line in good.ingredients if line not in base.ingredients]
    gone = chance.choice(new) if new else None
    return replace(good, ingredients=[line for line in good.ingredients if line != gone])


def _lost_step(_: Recipe, good: Recipe, chance: Random) -> Recipe:
    gone = chance.choice(good.steps) if len(good.steps) > 1 else None
    return replace(good, steps=[step for step in good.steps if step != gone])


def _wrong_amount(_: Recipe, good: Recipe, chance: Random) -> Recipe:
    """One line has four to eight times as much."""
    lines = list(good.ingredients)
    if found := [(at, n) for at, line in enumerate(lines) if (n := _WHOLE_AMOUNT.match(line))]:
        at, amount = chance.choice(found)
        lines[at] = f"{int(amount[0]) * chance.randint(4, 8)}{lines[at][amount.end() :]}"
    return replace(good, ingredients=lines)


#: Each takes a base and its good answer, and gives that answer back if it does not apply. The last
#: three meet the diet, so that avoiding the banned food is not all that a model can learn.
MISTAKES: dict[str, Callable[[Recipe, Recipe, Random], Recipe]] = {
    "only_retitled": _only_retitled,
    "old_steps": _old_steps,
    "missed_line": _missed_line,
    "no_substitute": _no_substitute,
    "lost_step": _lost_step,
    "wrong_amount": _wrong_amount,
}
