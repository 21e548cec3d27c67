"""Regenerate the extract of USDA's figures for the foods that links.csv names.

    python benchmarks/extract_usda.py foods.csv.gz weights.csv.gz

The files are tables of the USDA National Nutrient Database for Standard Reference, Release 28:
`ndb, description, kcal, fat, carb, sugar` per 100 g, and `ndb, amount, measure, grams`.
"""

import sys

import polars as pl

from recipedata.food.data_files import DATA

LINKS, EXTRACT = DATA / "nutrition/links.csv", DATA / "nutrition/usda.csv"

_IN_A_CUP = {"cup": 1, "tbsp": 16, "tablespoon": 16, "fl": 8, "tsp": 48, "teaspoon": 48}
_PIECES = "clove|slice|stalk|head|bunch|leaf|sprig|stick|spear|ear|link|wedge|large|small"
_WHOLE = ("medium", "fruit", "pepper", "fillet")
#: A recipe that means one of these says so, and most do not.
_UNUSUAL = "whipped|mashed|pureed|melted|in shell|with hulls|sifted|unpacked|nlea|yields"


def measures(weights: pl.DataFrame) -> pl.DataFrame:
    """For each food, the grams in a cup and in its pieces, as "cup=160|each=110"."""
    text, word = pl.col("measure").str.to_lowercase(), pl.col("word")
    usual = weights.filter(~text.str.contains(_UNUSUAL), pl.col("amount") > 0).with_columns(
        word=text.str.extract("^([a-z]+)"), grams=pl.col("grams") / pl.col("amount")
    )
    per_cup = word.replace_strict(_IN_A_CUP, default=None)
    cups = (
        usual.filter(per_cup.is_not_null())
        .sort(per_cup, ~text.str.contains("chopped|diced"), maintain_order=True)
        .with_columns(grams=pl.col("grams") * per_cup, word=pl.lit("cup"))
    )
    pieces = usual.filter(word.str.contains(f"^({_PIECES})$"))
    wholes = usual.filter(word.is_in(_WHOLE)).with_columns(word=pl.lit("each"))
    grams = pl.col("grams").round(2).cast(pl.String).str.strip_suffix(".0")
    return (
        pl.concat([cups, pieces, wholes])
        .unique(["ndb", "word"], keep="first", maintain_order=True)
        .group_by("ndb")
        .agg(grams=pl.format("{}={}", word, grams).sort().str.join("|"))
    )


def main(foods_path: str, weights_path: str) -> None:
    foods, weights, links = (
        pl.read_csv(path, schema_overrides={"ndb": pl.String}, infer_schema_length=None)
        for path in (foods_path, weights_path, LINKS)
    )
    linked = links.select("ndb", "description").drop_nulls().unique()
    wrong = linked.join(foods, on=["ndb", "description"], how="anti")
    if len(wrong):
        sys.exit(f"{LINKS.name}: USDA has no such number with this description: {wrong.rows()}")
    (
        foods.join(linked, on="ndb", how="semi")
        .select("ndb", pl.col("kcal").alias("calorie"), "fat", "carb", "sugar")
        .join(measures(weights), on="ndb", how="left")
        .sort("ndb")
        .write_csv(EXTRACT)
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
