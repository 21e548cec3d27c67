"""Scores proposed pairs: how close they are, and whether the target is a real edit."""

import numpy as np
import polars as pl

from recipedata.dataset.diets.soft import is_lower
from recipedata.dataset.pairs.closeness import Judge
from recipedata.dataset.pairs.profiles import Profiles
from recipedata.dataset.pairs.sides import FIGURES
from recipedata.dataset.schemas.build import CANDIDATES
from recipedata.dataset.settings.build import Settings
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.tables.reasons import first_true
from recipedata.tables.running import in_threads, slices

CANDIDATES_AT_ONCE = 50_000


def score(
    proposed: pl.DataFrame, recipes: pl.DataFrame, profiles: Profiles, diet: str, settings: Settings
) -> pl.DataFrame:
    """The candidates, each with the `reason` for rejecting it, or else its `closeness`."""
    both = ("id", "cluster", "taste", *(FIGURES if diet in SOFT_DIETS else ()))
    bases = recipes.select(pl.col(*both, "may_be_base", "^titled:.*$").name.prefix("base_"))
    targets = recipes.select(
        pl.col(*both, "^fails:.*$").name.prefix("target_"), "evidence", "has_caveats"
    )
    bases, targets = bases.rechunk(), targets.rechunk()
    judge = Judge(profiles, diet, recipes[f"claims:{diet}"])
    bought = profiles.baskets.as_bought(recipes)

    def scored(some: pl.DataFrame) -> pl.DataFrame:
        sides = profiles.baskets.beside(bought, some["base"], some["target"])
        rows = (
            some.hstack(bases[some["base"]])
            .hstack(targets[some["target"]])
            .with_columns(diet=pl.lit(diet), overlap=sides.overlap())
            .with_columns(reason=pl.coalesce("fault", _edit_fault(diet, settings)))
        )
        is_sound = rows["reason"].is_null()
        closeness = np.full(len(rows), np.nan)
        closeness[is_sound] = judge.closeness(some.filter(is_sound), sides.rows(is_sound))
        return CANDIDATES.conform(rows.with_columns(closeness=pl.Series(closeness).fill_nan(None)))

    return pl.concat(in_threads(scored, slices(proposed, CANDIDATES_AT_ONCE)))


def _edit_fault(diet: str, settings: Settings) -> pl.Expr:
    """Why the target is not an edit of the base for the diet, or null if it is one."""
    faults = {
        "repost": pl.col("base_cluster") == pl.col("target_cluster"),
        "other_taste": pl.col("base_taste") != pl.col("target_taste"),
        "target_unproven": pl.col("evidence").is_null(),
        "base_complies": ~pl.col("base_may_be_base"),
    }
    if settings.candidates.base == "needs_edit":
        faults["same_ingredients"] = pl.col("overlap") == 1
        faults["loses_diet"] = pl.any_horizontal(
            False,
            *(pl.col(f"base_titled:{d}") & pl.col(f"target_fails:{d}") for d in settings.claims),
        )
        if diet in SOFT_DIETS:
            lower = is_lower(diet, settings.candidates.min_reduction)
            faults |= {"unmeasured": lower.is_null(), "not_lower": ~lower}
    return first_true(**faults)
