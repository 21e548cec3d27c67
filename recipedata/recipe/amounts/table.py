"""Read the amounts of many lines into columns."""

from functools import lru_cache

import polars as pl

from recipedata.recipe.amounts.preparation import preparations
from recipedata.recipe.amounts.slashes import SUSPECT, Food, is_plural, with_slashes
from recipedata.recipe.amounts.tokens import outline_tokens, outlines
from recipedata.recipe.amounts.totals import Amount, stated_amounts

AMOUNT = pl.Struct({"quantity": pl.Float64, "up_to": pl.Float64, "unit": pl.String})
_TOTALS = pl.Schema(
    {"stated_grams": pl.Float64, "stated_ml": pl.Float64, "pieces": pl.Float64, "piece": pl.String}
)
_Totals = tuple[float | None, float | None, float | None, str | None]


@lru_cache(maxsize=1 << 17)
def _read(key: str) -> tuple[list[Amount], _Totals]:
    """`key` is an outline. One that may have lost a slash is followed by what its food is like."""
    outline, *food = key.split("\n")
    tokens = outline_tokens(outline)
    stated = stated_amounts(
        with_slashes(tokens, Food(food[0], food[1] == "true")) if food else tokens
    )
    total = stated.totals.get
    return stated.amounts, (total("grams"), total("ml"), total("pieces"), stated.piece)


def _keys(lines: pl.Series, foods: pl.DataFrame | None) -> pl.Series:
    outlined = outlines(lines)
    if foods is None:
        return outlined
    table = foods.with_columns(line=lines, outline=outlined).with_row_index("row")
    suspects = table.filter(pl.col("outline").str.contains(SUSPECT))
    food = pl.col("sort").fill_null(""), is_plural(pl.col("line"), pl.col("name"))
    keys = suspects.select(pl.concat_str("outline", *food, separator="\n")).to_series()
    return outlined.scatter(suspects["row"], keys)


def read_amounts(lines: pl.Series, foods: pl.DataFrame | None = None) -> pl.DataFrame:
    """One row for each line, in order. docs/amounts.md describes the columns.

    Lost slashes are repaired if `foods` is given. It has each line's `name`, and the `sort` of its
    first food by `slashes.sort_of`.
    """
    lines = lines.fill_null("")
    outlined = _keys(lines, foods)
    distinct = outlined.unique(maintain_order=True)
    read = [_read(outline) for outline in distinct.to_list()]
    # Flat rows cross from Python to polars many times faster than lists of structs.
    flat = pl.DataFrame(
        [(row, *amount) for row, (amounts, _) in enumerate(read) for amount in amounts],
        pl.Schema({"row": pl.UInt32(), **AMOUNT.to_schema()}),
        orient="row",
    )
    lists = flat.group_by("row").agg(amounts=pl.struct(pl.exclude("row")))
    table = (
        pl.DataFrame([totals for _, totals in read], _TOTALS, orient="row")
        .with_row_index("row")
        .join(lists, on="row", how="left", maintain_order="left")
        .with_columns(pl.col("amounts").fill_null(pl.lit([], pl.List(AMOUNT))))
    )
    rows = outlined.cast(pl.Enum(distinct)).to_physical().cast(pl.UInt32)
    return table[rows].select("amounts", preparations(lines).alias("preparation"), *_TOTALS)
