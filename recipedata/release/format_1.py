"""Reads the tables of a release of recipes of format 1 as later formats have them.

Format 1 has all its recipes in one split called `train`, the held-out ones too, and its pairs and
critiques lack their recipes' lines.
"""

import polars as pl

from recipedata.tables.reasons import first_true

#: For each config of examples: a column of lines that it lacks, and the column of the recipe's id.
RECIPE_IDS = {
    "pairs": {"base_lines": "base_id", "target_lines": "target_id"},
    "critiques": {"lines": "recipe_id"},
}


def lacks_splits(recipes: pl.LazyFrame) -> bool:
    """Whether these are the recipes of a release of format 1. It may have no manifest."""
    columns = set(recipes.collect_schema())
    return "split" not in columns and {"partition", "family", "trainable"} <= columns


def family_splits(recipes: pl.LazyFrame, used: list[pl.DataFrame]) -> pl.DataFrame:
    """Each `family` with its `split`. `used` has the `id` and `split` of each example's recipes.

    Examples decide first: test outranks validation, and that outranks train. Any other family
    follows its recipes' partitions, where train outranks test, and test validation.
    """

    def has(column: str, split: str) -> pl.Expr:
        return pl.col(column).eq(split).any()

    by_use = first_true(**{name: has("used", name) for name in ("test", "validation", "train")})
    by_partition = first_true(
        train=has("partition", "train") & pl.col("trainable").all(),
        test=has("partition", "test") | has("partition", "train"),
    ).fill_null("validation")
    rows = recipes.select("id", "family", "partition", "trainable").collect()
    uses = pl.concat([rows.select("id", split="partition").clear(), *used]).unique()
    rows = rows.join(uses.rename({"split": "used"}), on="id", how="left")
    return rows.group_by("family").agg(split=pl.coalesce(by_use, by_partition))


def with_splits(recipes: pl.LazyFrame, families: pl.DataFrame) -> pl.LazyFrame:
    rows = recipes.join(families.lazy(), on="family", how="left", maintain_order="left")
    return rows.with_columns(trainable=pl.col("split") == "train")


def with_lines(config: str, rows: pl.LazyFrame, recipes: pl.LazyFrame) -> pl.LazyFrame:
    """Adds the lines to pairs and critiques, unless the release is without text."""
    if "lines" not in recipes.collect_schema():
        return rows
    for name, id_ in RECIPE_IDS.get(config, {}).items():
        lines = recipes.select(pl.col("id").alias(id_), pl.col("lines").alias(name))
        rows = rows.join(lines, on=id_, how="left", maintain_order="left")
    return rows
