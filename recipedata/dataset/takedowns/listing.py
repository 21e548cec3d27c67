"""The user's list of recipes to exclude, and the records that it names."""

from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files.sheet import read_sheet

_NAMES = ("id", "url")


def listed_ids(path: Path, records: pl.LazyFrame) -> pl.Series:
    """The ids of the listed `records`, which have an `id` and a `url`.

    A row that names none is an error, as a slip in an id would leave its recipe in the release.
    """
    sheet = read_sheet(path, (*_NAMES, "reason"), [_NAMES, ["reason"]])
    listed = []
    for place, cells, _ in sheet.rows:
        if not (cells["id"] or cells["url"]) or not cells["reason"]:
            raise RecipeDataError(f"{place} needs a reason, and an id or a url.")
        listed += [(place, cells[column], False) for column in _NAMES if cells[column]]
    listed += [(place, "".join(typed), True) for place, _, typed in sheet.titles]
    schema = {"place": pl.String, "name": pl.String, "is_title": pl.Boolean}
    name = pl.col("name").str.replace_all(r"\s+", " ").str.strip_chars().str.normalize("NFC")
    names = pl.LazyFrame(listed, schema, orient="row").with_columns(name)
    hits = pl.concat(
        names.join(records, left_on=theirs, right_on=ours).select("place", "name", "is_title", "id")
        for theirs, ours in (
            (name, pl.col("id").str.normalize("NFC")),
            (address(name), address(pl.col("url"))),
        )
    ).collect()
    if len(bare := hits.filter("is_title")):
        raise RecipeDataError(f"{bare['place'][0]} names a recipe, and needs a reason.")
    missed = names.remove("is_title").collect().join(hits, "name", "anti", maintain_order="left")
    if len(missed):
        raise RecipeDataError(
            "The list of exclusions names recipes that the corpus does not have. Give each its "
            "`id` or its `url` as the release shows them, or delete its row."
            + "".join(f"\n  {place}: {name!r}" for place, name, _ in missed.head(5).iter_rows())
        )
    return hits["id"].unique()


def address(url: pl.Expr) -> pl.Expr:
    """It is the same with or without its scheme, `www.` and a last slash, and in any case."""
    plain = url.str.normalize("NFC").str.to_lowercase()
    return plain.str.replace(r"^(?:https?://)?(?:www\.)?(.*?)/?$", "$1")
