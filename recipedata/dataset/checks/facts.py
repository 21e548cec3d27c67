"""The columns that the suites may check beyond the tables' own, where no lexicon is needed."""

import polars as pl

from recipedata.dataset.schemas import build as built
from recipedata.dataset.schemas import released
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage
from recipedata.food.nutrients import SOFT_DIETS


def look_up(
    rows: pl.LazyFrame, recipe: str, table: pl.LazyFrame, **columns: str | pl.Expr
) -> pl.LazyFrame:
    known = table.select(pl.col("id").alias(recipe), **columns)
    return rows.join(known, on=recipe, how="left", maintain_order="left")


def _groups(rows: pl.LazyFrame, _: Stage[Settings]) -> pl.LazyFrame:
    families = pl.col("family").n_unique().over("cluster")
    return rows.with_columns(families_of_cluster=families.cast(pl.Int64))


def _vocabulary(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    return rows.with_columns(
        numbered_in_order=pl.col("index") == pl.int_range(pl.len()),
        common_enough=pl.col("recipes") >= stage.settings.vocabulary.min_recipes,
    )


def _coarse_vocabulary(rows: pl.LazyFrame, _: Stage[Settings]) -> pl.LazyFrame:
    return rows.with_columns(numbered_in_order=pl.col("index") == pl.int_range(pl.len()))


def _coarse_contents(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    entries = stage.scan(released.COARSE_VOCABULARY).collect()["ingredient"]
    known = pl.col("coarse_ingredients").list.eval(among(pl.element(), entries))
    return rows.with_columns(in_vocabulary=known.list.all())


def _critiques(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    paired = _with_families(_paired(stage).filter(pl.col("split") != "test"), stage)["family"]
    rows = look_up(
        rows, "recipe_id", stage.scan(built.GROUPS), family="family", partition="partition"
    ).join(stage.scan(built.HELD_OUT), on="family", how="left", maintain_order="left")
    listed = pl.col("ingredients").list.contains(pl.col("ingredient"))
    last_masked = pl.col("masked_steps").list.max()
    return rows.with_columns(
        split=pl.col("split").fill_null("train"),
        leaks=pl.col("split").is_null() | among("family", paired),
        action_is_possible=listed == pl.col("action").eq("remove"),
        masks_are_steps=(last_masked < pl.col("steps").list.len()).fill_null(True),
    )


def _beside_recipe(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    """Adds the recipe's `family`, its diets `met` and `violated`, and whether the row `leaks`."""
    held_out = stage.scan(built.HELD_OUT).rename({"split": "held_in"})
    rows = look_up(rows, "recipe_id", stage.scan(built.GROUPS), family="family")
    rows = look_up(rows, "recipe_id", stage.scan(built.STANDINGS), met="diets", violated="violated")
    rows = rows.join(held_out, on="family", how="left", maintain_order="left")
    return rows.with_columns(leaks=pl.col("split") != pl.col("held_in").fill_null("train"))


def _minimal_edits(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    diet = pl.col("diet")
    return _beside_recipe(rows, stage).with_columns(
        diet_is_met=diet.is_in(list(SOFT_DIETS)) | pl.col("met").list.contains(diet),
        lines_differ=pl.col("base_lines") != pl.col("target_lines"),
    )


def _requests(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    diets = pl.col("diets").list
    hard = diets.set_difference(list(SOFT_DIETS)).list
    wrong = diets.set_intersection("met").list.len() + hard.set_difference("violated").list.len()
    return _beside_recipe(rows, stage).with_columns(diets_are_broken=wrong == 0)


def _recipes(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    critiqued = stage.scan(released.CRITIQUES).select(id="recipe_id", split=pl.lit("test"))
    requested = stage.scan(released.REQUESTS).select(id="recipe_id", split="split")
    used = _with_families(pl.concat([_paired(stage), critiqued, requested]), stage)
    outside = _with_families(stage.scan(built.OUTSIDE_COPIES).select(id="recipe_id"), stage)
    split = pl.col("split")
    evaluated = pl.concat([used.filter(split != "train")["family"], outside["family"]])
    elsewhere = (
        among("family", some["family"]) & (split != name)
        for (name,), some in used.group_by("split")
    )
    return rows.with_columns(
        leaks=(pl.col("trainable") | (split == "train")) & among("family", evaluated),
        in_two_splits=pl.any_horizontal(split.n_unique().over("family") > 1, *elsewhere),
        trainable_is_train=pl.col("trainable") == (split == "train"),
    )


def _paired(stage: Stage[Settings]) -> pl.LazyFrame:
    sides = stage.scan(released.PAIRS).select("split", "base_id", "target_id")
    return sides.unpivot(index="split", value_name="id").select("id", "split")


def _with_families(recipes: pl.LazyFrame, stage: Stage[Settings]) -> pl.DataFrame:
    return look_up(recipes.unique(), "id", stage.scan(built.GROUPS), family="family").collect()


FACTS = {
    built.GROUPS: _groups,
    built.COARSE_CONTENTS: _coarse_contents,
    released.VOCABULARY: _vocabulary,
    released.COARSE_VOCABULARY: _coarse_vocabulary,
    released.CRITIQUES: _critiques,
    released.REQUESTS: _requests,
    released.MINIMAL_EDITS: _minimal_edits,
    released.RECIPES: _recipes,
}
