"""Gives each row of a user's own table the split of the recipes that it names."""

from collections.abc import Collection

import polars as pl

from recipedata.dataset.releasing.references import REFERENCES, cells_of, splits_named
from recipedata.engine.gate.facts import among
from recipedata.errors import RecipeDataError
from recipedata.tables.declaration import PARTITIONS, TEXT

#: A word or a number, which may be an id by chance.
_PLAIN = r"^(?:[\p{L} ]+|\d+)$"
_OTHERWISE = "If a column names recipes only by chance, list it under NOT_RECIPES."


def with_splits(
    rows: pl.DataFrame, keys: pl.DataFrame, recipes: pl.LazyFrame, exempt: Collection[str]
) -> tuple[pl.DataFrame, list[str]]:
    """The rows, with a `split` if they name anything, and the columns that hold keys."""
    rows = rows.cast({name: TEXT for name in rows.columns if name in REFERENCES})
    others = rows.drop("split", *REFERENCES, *exempt, strict=False)
    found = [column.name for column in others if _holds_keys(column, keys)]
    columns = [name for name in rows.columns if name in REFERENCES or name in found]
    if columns or "split" in rows.columns:
        rows = rows.with_columns(_splits(rows, columns, keys))
    splits = rows.get_column("split", default=pl.repeat("train", len(rows), eager=True))
    for column in others.drop(found):
        _check_other_names(column, splits, recipes, has_keys=bool(columns))
    return rows, columns


def _holds_keys(column: pl.Series, keys: pl.DataFrame) -> bool:
    """Whether it has a key that cannot be chance, or most of its texts are keys."""
    cells = cells_of(column)["key"].unique()
    found = cells.filter(cells.is_in(keys["key"].implode()))
    is_mostly = 2 * len(found) > len(cells) and not _is_numbers(column)
    return is_mostly or not found.str.contains(_PLAIN).all()


def _is_numbers(column: pl.Series) -> bool:
    return _is_numbers(column.explode()) if column.dtype == pl.List else column.dtype.is_integer()


def _splits(rows: pl.DataFrame, columns: list[str], keys: pl.DataFrame) -> pl.Series:
    named = splits_named(rows.select(columns), keys)
    for name in (name for name in columns if name in REFERENCES):
        if len(unknown := rows.remove(among(name, named.filter(column=name)["key"]))[name]):
            config = REFERENCES[name].name
            raise RecipeDataError(f"Its {name} {unknown[0]!r} is not an id in `{config}`.")
    if "split" in rows.columns:
        own = rows.select(pl.col("split").cast(TEXT), column=pl.lit("split")).with_row_index("row")
        named = pl.concat([named, own], how="diagonal")
    is_torn = pl.col("split").n_unique().over("row") > 1
    if len(wrong := named.filter(is_torn | ~among("split", pl.Series(PARTITIONS)))):
        said = wrong.filter(row=wrong["row"][0]).unique("split", keep="first", maintain_order=True)
        causes = (f"{split} by {name!r}" for name, split in said["column", "split"].rows())
        raise RecipeDataError(
            "Each row must be in one split: train, validation or test, and that of its recipes. "
            f"One is in {' and in '.join(causes)}. {_OTHERWISE}"
        )
    named = named.unique("row").sort("row")
    return pl.Series("split", ["train"] * len(rows), TEXT).scatter(named["row"], named["split"])


def _check_other_names(
    column: pl.Series, splits: pl.Series, recipes: pl.LazyFrame, has_keys: bool
) -> None:
    """A number or a title gives a row no split, but it may show that the row is in a wrong one."""
    cells = cells_of(column)
    cells = cells.with_columns(split=splits[cells["row"]])
    values = cells["key"].unique()
    if not _is_numbers(column):
        names = ["url"] if has_keys else ["url", "source_id", "title", "steps"]
        enough = len(values) // 2 + 1
    else:
        # Where recipes are numbered from 1, any small count is an id too.
        are_counts = has_keys and 2 * (values.cast(pl.Float64) < 1_000).sum() >= len(values)
        names, enough = [] if are_counts else ["id", "source_id"], len(values)
    for name in names:
        theirs = recipes.select("split", key=name)
        theirs = theirs.explode("key") if name == "steps" else theirs
        known = theirs.filter(among("key", values)).collect()
        if known["key"].n_unique() < enough:
            continue
        astray = cells.join(known, ["key", "split"], "anti").filter(among("key", known["key"]))
        if len(astray):
            key, split = astray.sort("row")["key", "split"].row(0)
            raise RecipeDataError(
                f"Its column {column.name!r} holds recipes' `{name}`, and a row in {split} has "
                f"{key[:80]!r}, which is another split's. Name each row's recipe by its `id`, in "
                f"a column of text. {_OTHERWISE}"
            )
