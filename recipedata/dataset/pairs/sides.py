"""The facts about each recipe that pairing needs, and whether it may be a base or a target."""

from collections.abc import Sequence

import polars as pl

from recipedata.dataset.diets.claims import titled
from recipedata.dataset.pairs import dishes
from recipedata.dataset.pairs.methods import methods_of
from recipedata.dataset.pairs.neighbours import Roles
from recipedata.dataset.pairs.profiles import Profiles
from recipedata.dataset.pairs.titles import plain_names
from recipedata.dataset.settings.build import Claims, Settings
from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import NUTRIENTS, SOFT_DIETS
from recipedata.tables.running import in_threads

FIGURES = ("nutrition_basis", *NUTRIENTS, *(f"estimated_{name}" for name in NUTRIENTS))
# Lists of codes are gathered and joined several times faster than lists of names.
_CODED = pl.List(pl.Categorical)


def describe_recipes(
    shards: list[pl.LazyFrame], lexicon: Lexicon, settings: Settings
) -> tuple[pl.DataFrame, Profiles]:
    """The columns that pairing needs, sorted by `id`. Later steps refer to a recipe by `row`."""
    recipes = _facts(shards, (*lexicon.diets, *SOFT_DIETS), settings)
    names = dishes.read_dishes(recipes["title"], settings)
    profiles = Profiles(recipes.hstack(names), lexicon)
    if settings.candidates.containment == "plain":
        names, taste = plain_names(recipes["title"]), pl.lit(None, pl.Boolean)
    else:
        taste = pl.lit(dishes.tastes(profiles))
    recipes = recipes.drop("title", "choices", "weights", "methods").hstack(names)
    return recipes.with_columns(taste=taste, name_number=pl.col("name").rank("dense") - 1), profiles


def _facts(shards: list[pl.LazyFrame], diets: Sequence[str], settings: Settings) -> pl.DataFrame:
    flags, is_untagged = {}, pl.col("tagged").list.len() == 0
    for diet in diets:
        violates, meets, claims = (
            pl.col(column).list.contains(diet) for column in ("violated", "diets", "claimed")
        )
        flags[f"claims:{diet}"] = claims
        flags[f"titled:{diet}"] = titled(settings.claims.get(diet, Claims()).titles)
        flags[f"fails:{diet}"] = ~meets if diet in SOFT_DIETS else violates
        needs_edit = ~meets & ~claims if diet in SOFT_DIETS else violates
        flags[f"is_base:{diet}"] = (
            is_untagged if settings.candidates.base == "untagged" else needs_edit
        )

    def facts(shard: pl.LazyFrame) -> pl.DataFrame:
        rows = shard.select(
            *("id", "title", "steps", "cluster", "choices", "weights", *FIGURES),
            pl.col("ingredients").cast(_CODED),
            **flags,
        ).collect()
        return rows.drop("steps").with_columns(methods_of(rows["steps"]))

    return pl.concat(in_threads(facts, shards)).sort("id").with_row_index("row").rechunk()


def for_diet(
    recipes: pl.DataFrame, labels: pl.LazyFrame, diet: str, settings: Settings
) -> pl.DataFrame:
    """Each recipe as a base and as a target. One with no selected `evidence` is no target."""
    targets = labels.filter(diet=diet).select(
        "id",
        evidence=_evidence(settings),
        as_bought=pl.col("ingredients").cast(_CODED),
        has_caveats=pl.col("caveats").list.len() > 0,
    )
    found = recipes.select("id").join(
        targets.drop_nulls("evidence").collect(), on="id", how="left", maintain_order="left"
    )
    return recipes.hstack(found.drop("id")).with_columns(
        pl.col("has_caveats").fill_null(False), may_be_base=f"is_base:{diet}"
    )


def roles(recipes: pl.DataFrame, labels: pl.LazyFrame, diet: str, settings: Settings) -> Roles:
    targets = labels.filter(_evidence(settings).is_not_null(), diet=diet).select("id").collect()
    is_target = recipes["id"].is_in(targets["id"].implode())
    return recipes[f"is_base:{diet}"].to_numpy(), is_target.to_numpy()


def _evidence(settings: Settings) -> pl.Expr:
    selected = pl.element().is_in(list(settings.candidates.evidence))
    return pl.col("evidence").list.filter(selected).list.first()
