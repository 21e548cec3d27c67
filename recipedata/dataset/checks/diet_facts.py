"""The columns that the suites may check in the stages that ask the lexicon about diets."""

import polars as pl

from recipedata.dataset.checks.facts import look_up
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.schemas import build as built
from recipedata.dataset.schemas import released
from recipedata.dataset.settings.build import Settings
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage
from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import NUTRIENTS, SOFT_DIETS


def _breaks_diet(rows: pl.LazyFrame, ingredients: str, lexicon: Lexicon) -> pl.Expr:
    """Whether the lexicon calls one of the ingredients a violation, or does not know it."""
    names = rows.select(pl.col(ingredients).explode().unique()).collect().to_series().drop_nulls()
    broken = pl.lit(False)
    for diet in lexicon.diets:
        fit = (Verdict.ok, Verdict.depends)
        unsafe = [name for name in names if lexicon.verdict(name, diet)[0] not in fit]
        has_one = pl.col(ingredients).list.eval(pl.element().is_in(unsafe)).list.any()
        broken |= (pl.col("diet") == diet) & has_one
    return broken


def _readings(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    unread = pl.col("unrecognised").list.len().gt(0) | (
        pl.col("kind").eq("food") & pl.col("ingredients").list.len().eq(0)
    )
    verdicts = pl.col(list(lexicon_of(stage.workspace).diets))
    return rows.with_columns(
        has_verdicts=pl.all_horizontal(verdicts.is_in(list(map(str, Verdict))).fill_null(False)),
        unread_but_safe=unread & pl.all_horizontal(verdicts == Verdict.ok.value),
    )


def _contents(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    rows = look_up(rows, "id", stage.scan(built.RECORDS), lines=pl.col("lines").list.len())
    accounted = pl.col("food_lines") + pl.col("skipped_lines")
    return rows.with_columns(lines_accounted=accounted.eq_missing(pl.col("lines")))


def _nutrition(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    rows = look_up(rows, "id", stage.scan(built.RECORDS), lines=pl.col("lines").list.len())
    grams = pl.col("carb_per_100g", "fat_per_100g", "sugar_per_100g")
    each_line = (pl.col("amounts_count") == pl.col("lines")) & (
        pl.col("grams_count") == pl.col("lines")
    )
    too_little = pl.col("nutrition_cover") < round(stage.settings.nutrition.min_cover, 3)
    return rows.with_columns(
        lines_weighed=each_line & pl.col("grams").list.min().ge(0).fill_null(True),
        grams_in_range=pl.all_horizontal(grams.is_between(0, 100).fill_null(True)),
        least_per_serving=pl.min_horizontal(f"{name}_per_serving" for name in NUTRIENTS),
        estimated_on_too_little=too_little & pl.col("estimated_calorie").is_not_null(),
    )


def _standings(rows: pl.LazyFrame, _: Stage[Settings]) -> pl.LazyFrame:
    both = pl.col("diets").list.set_intersection("violated")
    return rows.with_columns(meets_violated_diet=both.list.len() > 0)


def _labels(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    rows = look_up(
        rows, "id", stage.scan(built.RECORDS), complete="complete", trusts="trusts_claims"
    )
    is_trusted_claim = pl.col("trusts") & ~pl.col("evidence").list.contains("ingredients")
    return rows.with_columns(
        breaks_diet=_breaks_diet(
            stage.scan(built.LABELS), "ingredients", lexicon_of(stage.workspace)
        ),
        unprovable=pl.col("diet").is_in(list(lexicon_of(stage.workspace).diets))
        & ~(pl.col("complete") | is_trusted_claim),
    )


def _pairs(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    named = stage.scan(released.PAIRS).select("split", "base_id", "target_id").collect()
    ids = pl.LazyFrame({"id": pl.concat([named["base_id"], named["target_id"]])})
    groups, standings = (
        stage.scan(table).join(ids, on="id", how="semi").collect().lazy()
        for table in (built.GROUPS, built.STANDINGS)
    )
    for side in ("base", "target"):
        for table, names in ((groups, ("cluster", "family")), (standings, ("diets", "violated"))):
            rows = look_up(rows, f"{side}_id", table, **{f"{side}_{name}": name for name in names})

    sides = named.lazy().unpivot(index="split", value_name="id").join(groups, on="id")
    shared = sides.filter(pl.col("split").n_unique().over("family") > 1).collect()["family"]
    diet = pl.col("diet")
    complies = (
        pl.when(diet.is_in(list(lexicon_of(stage.workspace).diets)))
        .then(~pl.col("base_violated").list.contains(diet))
        .otherwise(pl.col("base_diets").list.contains(diet))
    )
    splits = stage.settings.splits
    is_drawn = pl.col("split").ne("train") & (stage.corpus not in splits.pinned)
    return rows.with_columns(
        evaluated_but_loose=is_drawn & ~pl.col("close") & splits.close_only,
        too_many_targets=is_drawn & (pl.len().over("base_id", "diet") > splits.max_targets),
        leaks=among("base_family", shared) | among("target_family", shared),
        is_repost=pl.col("base_cluster") == pl.col("target_cluster"),
        # The paper's literal rule asks only that the base has no tag.
        base_complies=complies & (stage.settings.candidates.base == "needs_edit"),
        target_violates=~pl.col("target_diets").list.contains(diet)
        | _breaks_diet(
            stage.scan(released.PAIRS), "target_ingredients", lexicon_of(stage.workspace)
        ),
        overlaps_enough=pl.col("overlap") >= stage.settings.pairs.min_overlap,
    )


def _substitutions(rows: pl.LazyFrame, stage: Stage[Settings]) -> pl.LazyFrame:
    def fits(name: str, diet: str) -> bool:
        if diet in SOFT_DIETS:
            return name in lexicon and SOFT_DIETS[diet] not in lexicon.high(name)
        return diet in lexicon.diets and lexicon.verdict(name, diet)[0] is Verdict.ok

    lexicon, swaps = lexicon_of(stage.workspace), rows.select("substitute", "diet").collect().rows()
    trained = stage.scan(released.PAIRS).filter(split="train")
    is_mined = pl.col("source") == "mined"
    made = (
        trained.select("diet", ingredient="removed", substitute="added")
        .explode("ingredient")
        .join(rows.filter(is_mined), on=["diet", "ingredient"], how="semi")
        .explode("substitute")
        .group_by("diet", "ingredient", "substitute")
        .len("made")
    )
    return rows.join(
        made, on=["diet", "ingredient", "substitute"], how="left", maintain_order="left"
    ).with_columns(
        substitute_fits=pl.Series([fits(*swap) for swap in swaps], dtype=pl.Boolean),
        unsupported=is_mined & pl.col("support").ne_missing(pl.col("made")),
    )


FACTS = {
    built.READINGS: _readings,
    built.CONTENTS: _contents,
    built.NUTRITION: _nutrition,
    built.STANDINGS: _standings,
    built.LABELS: _labels,
    released.PAIRS: _pairs,
    released.SUBSTITUTIONS: _substitutions,
}
