"""The columns that a suite may check beyond a table's own.

Great Expectations sees one flat table. So lists, joins and lexicon look-ups are worked out here,
from the tables as written and not by the code that made them.
"""

from collections.abc import Callable
from typing import Protocol

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.ingredients.lexicon import Lexicon, Verdict
from recipedata.quality.howto import HOWTO_FACTS
from recipedata.schemas import Table, released
from recipedata.schemas import build as built
from recipedata.settings.recipes import Settings


class Build(Protocol):
    """The corpus that is being built."""

    @property
    def settings(self) -> Settings: ...

    @property
    def lexicon(self) -> Lexicon: ...

    def scan(self, table: Table) -> pl.LazyFrame: ...


def with_facts(table: Table, build: Build) -> pl.LazyFrame:
    """The table, in its order, with the facts that every table has and those of its own."""
    rows = build.scan(table)
    facts = [_repeated(rows, table.key).alias("key_repeated")]
    for name, column in table.columns.items():
        if isinstance(column.dtype, pl.List):
            # Great Expectations compares any narrower integers one at a time.
            facts.append(pl.col(name).list.len().cast(pl.Int64).alias(f"{name}_count"))
        if column.refers_to:
            keys = build.scan(column.refers_to).select(column.refers_to.key).collect().to_series()
            facts.append(_among(name, keys).alias(f"{name}_exists"))
            if table.key == (name,) == built.RECORDS.key:
                facts.append(_in_order(rows, keys).alias("in_record_order"))
    rows = rows.with_columns(facts)
    if table in HOWTO_FACTS:
        return HOWTO_FACTS[table](rows, build.scan)
    return OWN_FACTS[table](rows, build) if table in OWN_FACTS else rows


def _repeated(rows: pl.LazyFrame, key: tuple[str, ...]) -> pl.Expr:
    """Keys whose hashes all differ are all different, which is several times quicker to find."""
    hashes = rows.select(pl.struct(key).hash()).collect().to_series().sort()
    return pl.lit(False) if hashes.n_unique() == len(hashes) else pl.struct(key).is_duplicated()


def _in_order(rows: pl.LazyFrame, ids: pl.Series) -> pl.Expr:
    found = rows.select("id").collect().to_series()
    return pl.lit(found.eq_missing(ids) if len(found) == len(ids) else False)


def _among(column: str | pl.Expr, values: pl.Series) -> pl.Expr:
    value = pl.col(column) if isinstance(column, str) else column
    return value.is_in(values.implode()).fill_null(False)


def _look_up(
    rows: pl.LazyFrame, recipe: str, table: pl.LazyFrame, **columns: str | pl.Expr
) -> pl.LazyFrame:
    known = table.select(pl.col("id").alias(recipe), **columns)
    return rows.join(known, on=recipe, how="left", maintain_order="left")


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


def _ledger(rows: pl.LazyFrame, _: Build) -> pl.LazyFrame:
    return rows.with_columns(unaccounted=pl.col("received") - pl.col("kept") - pl.col("rejected"))


def _readings(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    unread = pl.col("unrecognised").list.len().gt(0) | (
        pl.col("kind").eq("food") & pl.col("ingredients").list.len().eq(0)
    )
    verdicts = pl.col(list(build.lexicon.diets))
    return rows.with_columns(
        has_verdicts=pl.all_horizontal(verdicts.is_in(list(map(str, Verdict))).fill_null(False)),
        unread_but_safe=unread & pl.all_horizontal(verdicts == Verdict.ok.value),
    )


def _contents(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    rows = _look_up(rows, "id", build.scan(built.RECORDS), lines=pl.col("lines").list.len())
    accounted = pl.col("food_lines") + pl.col("skipped_lines")
    return rows.with_columns(lines_accounted=accounted.eq_missing(pl.col("lines")))


def _groups(rows: pl.LazyFrame, _: Build) -> pl.LazyFrame:
    families = pl.col("family").n_unique().over("cluster")
    return rows.with_columns(families_of_cluster=families.cast(pl.Int64))


def _vocabulary(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    return rows.with_columns(
        numbered_in_order=pl.col("index") == pl.int_range(pl.len()),
        common_enough=pl.col("recipes") >= build.settings.vocabulary.min_recipes,
    )


def _coarse_vocabulary(rows: pl.LazyFrame, _: Build) -> pl.LazyFrame:
    return rows.with_columns(numbered_in_order=pl.col("index") == pl.int_range(pl.len()))


def _coarse_contents(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    entries = build.scan(released.COARSE_VOCABULARY).collect()["ingredient"]
    known = pl.col("coarse_ingredients").list.eval(_among(pl.element(), entries))
    return rows.with_columns(in_vocabulary=known.list.all())


def _standings(rows: pl.LazyFrame, _: Build) -> pl.LazyFrame:
    both = pl.col("diets").list.set_intersection("violated")
    return rows.with_columns(meets_violated_diet=both.list.len() > 0)


def _labels(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    rows = _look_up(rows, "id", build.scan(built.RECORDS), complete="complete")
    return rows.with_columns(
        breaks_diet=_breaks_diet(build.scan(built.LABELS), "ingredients", build.lexicon),
        unprovable=pl.col("diet").is_in(list(build.lexicon.diets)) & ~pl.col("complete"),
    )


def _pairs(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    named = build.scan(released.PAIRS).select("split", "base_id", "target_id").collect()
    ids = pl.LazyFrame({"id": pl.concat([named["base_id"], named["target_id"]])})
    groups, standings = (
        build.scan(table).join(ids, on="id", how="semi").collect().lazy()
        for table in (built.GROUPS, built.STANDINGS)
    )
    for side in ("base", "target"):
        for table, names in ((groups, ("cluster", "family")), (standings, ("diets", "violated"))):
            rows = _look_up(rows, f"{side}_id", table, **{f"{side}_{name}": name for name in names})

    sides = named.lazy().unpivot(index="split", value_name="id").join(groups, on="id")
    shared = sides.filter(pl.col("split").n_unique().over("family") > 1).collect()["family"]
    diet = pl.col("diet")
    complies = (
        pl.when(diet.is_in(list(build.lexicon.diets)))
        .then(~pl.col("base_violated").list.contains(diet))
        .otherwise(pl.col("base_diets").list.contains(diet))
    )
    return rows.with_columns(
        leaks=_among("base_family", shared) | _among("target_family", shared),
        is_repost=pl.col("base_cluster") == pl.col("target_cluster"),
        # The paper's literal rule asks only that the base has no tag.
        base_complies=complies & (build.settings.candidates.base == "needs_edit"),
        target_violates=~pl.col("target_diets").list.contains(diet)
        | _breaks_diet(build.scan(released.PAIRS), "target_ingredients", build.lexicon),
        overlaps_enough=pl.col("overlap") >= build.settings.pairs.min_overlap,
    )


def _critiques(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    groups = build.scan(built.GROUPS)
    trained = groups.filter(partition="train").select("family").collect().to_series()
    rows = _look_up(rows, "recipe_id", groups, family="family", partition="partition")
    listed = pl.col("ingredients").list.contains(pl.col("ingredient"))
    last_masked = pl.col("masked_steps").list.max()
    return rows.with_columns(
        leaks=_among("family", trained),
        action_is_possible=listed == pl.col("action").eq("remove"),
        masks_are_steps=(last_masked < pl.col("steps").list.len()).fill_null(True),
    )


def _substitutions(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    def fits(name: str, diet: str) -> bool:
        if diet in SOFT_DIETS:
            return name in lexicon and SOFT_DIETS[diet] not in lexicon.high(name)
        return diet in lexicon.diets and lexicon.verdict(name, diet)[0] is Verdict.ok

    lexicon, swaps = build.lexicon, rows.select("substitute", "diet").collect().rows()
    trained = build.scan(released.PAIRS).filter(split="train")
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


def _recipes(rows: pl.LazyFrame, build: Build) -> pl.LazyFrame:
    evaluated = build.scan(released.PAIRS).filter(pl.col("split") != "train")
    ids = evaluated.select("base_id", "target_id").unpivot().collect()["value"]
    held_out = _among("id", ids).any().over("family")
    return rows.with_columns(leaks=pl.col("trainable") & held_out)


OWN_FACTS: dict[Table, Callable[[pl.LazyFrame, Build], pl.LazyFrame]] = {
    built.LEDGER: _ledger,
    built.READINGS: _readings,
    built.CONTENTS: _contents,
    built.GROUPS: _groups,
    built.COARSE_CONTENTS: _coarse_contents,
    built.STANDINGS: _standings,
    built.LABELS: _labels,
    released.VOCABULARY: _vocabulary,
    released.COARSE_VOCABULARY: _coarse_vocabulary,
    released.PAIRS: _pairs,
    released.CRITIQUES: _critiques,
    released.SUBSTITUTIONS: _substitutions,
    released.RECIPES: _recipes,
}
