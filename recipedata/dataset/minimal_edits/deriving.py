"""Finds the recipes that may have a substitute, and derives and checks a base for each."""

from typing import Any

import polars as pl

from recipedata.dataset.minimal_edits.reversing import IrreversibleError, base_of
from recipedata.dataset.requests.sense import unfit
from recipedata.dataset.schemas.build import DERIVED
from recipedata.dataset.settings.build import Nutrition, Settings
from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.food.reversals import pattern, reversals
from recipedata.recipe.dish import Dish
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request
from recipedata.recipe.soft import soft_verdicts
from recipedata.scoring.score import request
from recipedata.scoring.score.comparison import Comparison
from recipedata.scoring.score.loss import LAPSE
from recipedata.tables.hashing import stable_hash

#: The share of a soft diet's nutrient that a target may keep.
_MOST_LEFT = 0.8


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
        .filter(pl.col("listed").str.contains(_for_polars(any_substitute)))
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
    found = []
    for name, reversal in reversals()[diet].items():
        has_it = pl.col("listed").str.contains(_for_polars(reversal.words))
        if reversal.title:
            has_it &= pl.col("title").str.contains(_for_polars(reversal.title))
        found.append(pl.when(has_it).then(pl.lit(name)))
    return pl.when(pl.col("diets").list.contains(diet) | (diet in SOFT_DIETS)).then(
        pl.coalesce(found)
    )


def _for_polars(words: str) -> str:
    """Word boundaries of ASCII keep polars on its fast path in any text."""
    return pattern(words).pattern.replace(r"\b", r"(?-u:\b)")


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
    if diet in SOFT_DIETS and not _is_lighter(target, base, Request(written, (diet,))):
        return {"reason": "barely_lighter"}
    if reason := unfit(Dish(base)) or unfit(Dish(target)):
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


def _is_lighter(target: ParsedRecipe, base: ParsedRecipe, asked: Request) -> bool:
    """Whether the edit score takes the soft diet as met. The lines alone rule most out, sooner."""
    nutrient = SOFT_DIETS[asked.diets[0]]
    after, before = (
        sum(getattr(line.weight.figures, nutrient, 0) for line in recipe.lines)
        for recipe in (target, base)
    )
    if after > _MOST_LEFT * before:
        return False
    losses = request.losses(Comparison(asked, Dish(base), Dish(target)))
    return all(one.cost <= LAPSE for one in losses)


def _breaks(base: ParsedRecipe, diet: str, limits: Nutrition) -> bool:
    if diet in SOFT_DIETS:
        return soft_verdicts(base, limits)[diet][0] is Verdict.violates
    return any(line.diets[diet].verdict is Verdict.violates for line in base.lines)
