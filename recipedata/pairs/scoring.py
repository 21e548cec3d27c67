"""Scores proposed pairs: how much they overlap, and whether the target is a real edit."""

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.diets.soft import is_lower
from recipedata.overlap import overlap
from recipedata.reasons import first_true
from recipedata.running import in_threads, slices
from recipedata.schemas.build import CANDIDATES, NUTRIENTS
from recipedata.settings.recipes import Settings

CANDIDATES_AT_ONCE = 100_000
_FIGURES = ("nutrition_basis", *NUTRIENTS, *(f"estimated_{name}" for name in NUTRIENTS))
# Lists of codes are gathered and intersected several times faster than lists of names.
_CODED = pl.List(pl.Categorical)


def recipe_facts(recipes: pl.LazyFrame) -> pl.DataFrame:
    """The columns that pairing needs, sorted by `id`. Later steps refer to a recipe by `row`."""
    return (
        recipes.select(
            *("id", "title", "cluster", *_FIGURES),
            pl.col("ingredients", "tagged", "claimed", "violated", "diets").cast(_CODED),
        )
        .sort("id")
        .with_row_index("row")
        .collect()
        .rechunk()
    )


def may_be_base(diet: str, settings: Settings) -> pl.Expr:
    if settings.candidates.base == "untagged":
        return pl.col("tagged").list.len() == 0
    if diet in SOFT_DIETS:
        return ~pl.col("claimed").list.contains(diet) & ~pl.col("diets").list.contains(diet)
    return pl.col("violated").list.contains(diet)


def for_diet(
    recipes: pl.DataFrame, labels: pl.LazyFrame, diet: str, settings: Settings
) -> pl.DataFrame:
    """Each recipe as a base and as a target. One with no selected `evidence` is no target."""
    selected = pl.element().is_in(list(settings.candidates.evidence))
    targets = labels.filter(diet=diet).select(
        "id",
        evidence=pl.col("evidence").list.filter(selected).list.first(),
        as_bought=pl.col("ingredients").cast(_CODED),
        has_caveats=pl.col("caveats").list.len() > 0,
    )
    in_title = labels.filter(pl.col("evidence").list.contains("title"))
    titled = in_title.group_by("id").agg(titled=pl.col("diet").cast(pl.Categorical))
    found = (
        recipes.select("id")
        .join(targets.drop_nulls("evidence").collect(), on="id", how="left", maintain_order="left")
        .join(titled.collect(), on="id", how="left", maintain_order="left")
    )
    return (
        recipes.hstack(found.drop("id"))
        .with_columns(
            pl.col("as_bought").fill_null(pl.col("ingredients")),
            pl.col("has_caveats").fill_null(False),
            may_be_base=may_be_base(diet, settings),
        )
        .rechunk()
    )


def score(
    proposed: pl.DataFrame, recipes: pl.DataFrame, diet: str, settings: Settings
) -> pl.DataFrame:
    """The candidates, each with the `reason` for rejecting it, or null."""
    both = ("id", "cluster", "taste", *(_FIGURES if diet in SOFT_DIETS else ()))
    bases = recipes.select(
        pl.col(*both, "ingredients", "may_be_base", "titled").name.prefix("base_")
    )
    targets = recipes.select(
        pl.col(*both, "as_bought", "violated").name.prefix("target_"), "evidence", "has_caveats"
    )

    def scored(some: pl.DataFrame) -> pl.DataFrame:
        sides = some.hstack(bases[some["base"]]).hstack(targets[some["target"]])
        shared = overlap(sides["base_ingredients"], sides["target_as_bought"])
        return (
            sides.with_columns(diet=pl.lit(diet), overlap=shared)
            .with_columns(reason=pl.coalesce("fault", _edit_fault(diet, settings)))
            .pipe(CANDIDATES.conform)
        )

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
        lost = pl.col("base_titled").list.set_intersection("target_violated")
        faults["loses_diet"] = (lost.list.len() > 0).fill_null(False)
        if diet in SOFT_DIETS:
            lower = is_lower(diet, settings.candidates.min_reduction)
            faults |= {"unmeasured": lower.is_null(), "not_lower": ~lower}
    return first_true(**faults)
