"""Finds the recipes that may have a substitute, and derives and checks a base for each."""

import re
from typing import Any

import polars as pl

from recipedata.dataset.minimal_edits.reversing import IrreversibleError, base_of
from recipedata.dataset.requests.sense import unfit
from recipedata.dataset.schemas.build import DERIVED
from recipedata.dataset.settings.build import Nutrition, Settings
from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.food.reversals import pattern, reversals
from recipedata.recipe.checks import findings_of
from recipedata.recipe.dish import Dish
from recipedata.recipe.labels import findings_in
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request
from recipedata.recipe.soft import soft_verdicts
from recipedata.scoring.score import request
from recipedata.scoring.score.comparison import Comparison
from recipedata.scoring.score.loss import LAPSE
from recipedata.tables.hashing import stable_hash

#: The share of a soft diet's nutrient that a target may keep.
_MOST_LEFT = 0.65
#: The share of a meat's fat that stays in the dish when a step pours fat off.
_UNDRAINED = 0.5
_DRAINS = re.compile(
    r"\b(?:drain|discard|pour off|spoon off|skim)[^.]*\b(?:fat|grease|drippings|beef|meat)\b"
    r"|\b(?:brown\w*|pink|crumbly)\b[^.]*[.;,] (?:and )?drain"
)


def shortlist(recipes: pl.LazyFrame, settings: Settings, pinned: pl.Series) -> pl.DataFrame:
    """The `recipe_id`, `split` and `diet` to try: one of a family for a diet, the `pinned` first.

    The substitutes take turns, so that a common one does not crowd out the others.
    """
    firsts = {diet: _first_substitute(diet) for diet in reversals() if diet in settings.diets}
    any_substitute = "|".join(one.words for diet in firsts for one in reversals()[diet].values())
    order = pl.col("id").is_in(pinned.implode()).not_()
    chance = stable_hash(pl.lit("minimal edit"), "family", seed=settings.seed)
    return (
        recipes.filter("is_english", "complete")
        .with_columns(listed=pl.col("lines").list.join("\n"))
        # One pass rules most recipes out.
        .filter(_has(pl.col("listed"), any_substitute))
        .select("id", "family", "split", **firsts)
        .unpivot(index=["id", "family", "split"], variable_name="diet", value_name="substitute")
        .drop_nulls("substitute")
        .collect()
        .sort(order, chance, "id", "diet")
        .filter(pl.struct("family", "diet").is_first_distinct())
        .sort(order, pl.int_range(pl.len()).over("substitute"), maintain_order=True)
        .head(settings.minimal_edits.max_tried)
        .select("split", "diet", recipe_id="id")
    )


def _first_substitute(diet: str) -> pl.Expr:
    """The name of the first that the `listed` lines have, in a recipe that may be a target."""
    title, listed, found = pl.col("title"), pl.col("listed"), []
    for name, reversal in reversals()[diet].items():
        has_it = _has(listed, reversal.words)
        if reversal.title:
            has_it &= _has(title, reversal.title)
        if reversal.line:
            has_it &= _has(listed, reversal.line, flags="(?m)")
        if reversal.unless:
            has_it &= ~_has(pl.format("{}\n{}", title, listed), reversal.unless)
        found.append(pl.when(has_it).then(pl.lit(name)))
    return pl.when(pl.col("diets").list.contains(diet) | (diet in SOFT_DIETS)).then(
        pl.coalesce(found)
    )


def _has(text: pl.Expr, words: str, flags: str = "") -> pl.Expr:
    """Word boundaries of ASCII keep polars on its fast path in any text."""
    return text.str.contains(flags + pattern(words).pattern.replace(r"\b", r"(?-u:\b)"))


def derive(listed: pl.DataFrame, lexicon: Lexicon, limits: Nutrition) -> pl.DataFrame:
    """Each shortlisted recipe with its base, or the `reason` for none."""
    rows = [
        row | _derived(row, lexicon.with_every_diet, limits) for row in listed.iter_rows(named=True)
    ]
    return pl.DataFrame(rows, DERIVED.schema)


def _derived(row: dict[str, Any], lexicon: Lexicon, limits: Nutrition) -> dict[str, Any]:
    real = Recipe(row["target_title"], row["target_lines"], row["target_steps"])
    diet = row["diet"]
    try:
        written, substitutes = base_of(real, diet, lexicon)
    except IrreversibleError as error:
        return {"reason": str(error)}
    base = ParsedRecipe.read(written, lexicon)
    if not _breaks(base, diet, limits):
        return {"reason": "base_meets_diet"}
    target = ParsedRecipe.read(real, lexicon)
    if reason := _flaw(Dish(base), Dish(target), Request(written, (diet,))):
        return {"reason": reason}
    return {
        "substitutes": substitutes,
        "base_title": written.title,
        "base_lines": written.ingredients,
        "base_ingredients": base.foods,
        "base_steps": written.steps,
        "target_ingredients": [
            *dict.fromkeys(f for one in target.lines for f in one.foods_on(diet))
        ],
    }


def _flaw(base: Dish, target: Dish, asked: Request) -> str | None:
    """The reason that the two make no row, or None."""
    (diet,) = asked.diets
    if diet in SOFT_DIETS and not _is_lighter(target, base, asked):
        return "barely_lighter"
    if diet not in SOFT_DIETS and _is_doubtful(target, diet):
        return "target_doubtful"
    if _repeats(base) > _repeats(target):
        return "unclear_wording"
    if reason := unfit(base) or unfit(target):
        return reason
    return "check_doubt" if findings_of(target) or findings_of(base) else None


def _is_lighter(target: Dish, base: Dish, asked: Request) -> bool:
    """Whether enough of the nutrient goes, and the edit score takes the soft diet as met."""
    nutrient = SOFT_DIETS[asked.diets[0]]
    if _eaten(nutrient, target) > _MOST_LEFT * _eaten(nutrient, base):
        return False
    return all(one.cost <= LAPSE for one in request.losses(Comparison(asked, base, target)))


def _eaten(nutrient: str, dish: Dish) -> float:
    """The dish's amount of it, without the fat that is poured off its meat."""
    drained = dish.doing("protein") if nutrient == "fat" and _DRAINS.search(dish.text) else []
    return sum(
        one.amount_of(nutrient) * (_UNDRAINED if one in drained else 1) for one in dish.ingredients
    )


def _is_doubtful(target: Dish, diet: str) -> bool:
    """Whether it names any food that may break the diet, even as an option or for the pan."""
    if any(one.concern == diet for one in findings_in(target.recipe, ())):
        return True
    moves = (*target.moves, *target.asides)
    named = {one.ingredient for move in moves for one in move.sentence.foods if not one.listed}
    return any(target.lexicon.breaks(food, diet) for food in named | target.offers.keys())


def _repeats(dish: Dish) -> int:
    """The number of lines whose food an earlier line has."""
    return sum(len(one.lines) - 1 for one in dish.ingredients)


def _breaks(base: ParsedRecipe, diet: str, limits: Nutrition) -> bool:
    if diet in SOFT_DIETS:
        return soft_verdicts(base, limits)[diet][0] is Verdict.violates
    return any(line.diets[diet].verdict is Verdict.violates for line in base.lines)
