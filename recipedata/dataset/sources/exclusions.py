"""The user's list of recipes to leave out, which turns them into rejects."""

from pathlib import Path

import polars as pl

from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.sources.reading import Batch
from recipedata.errors import RecipeDataError
from recipedata.files.delimited import Cells, filled_rows, folded
from recipedata.files.streams import Source
from recipedata.recipe.formats.drafts import Reason

_NAMES = ("id", "url")


class Exclusions:
    """Each row names recipes by an id or a web address, and gives a reason."""

    def __init__(self, path: Path) -> None:
        self._path, self._found = path, set[str]()
        rows = _read(path) if path.exists() else []
        schema = {"line": pl.Int64, "name": pl.String, "detail": pl.String}
        self._listed = pl.DataFrame(rows, schema, orient="row")

    def apply(self, batch: Batch) -> Batch:
        if self._listed.is_empty():
            return batch
        place = ["file", "position"]
        hits = pl.concat(
            batch.records.select(*place, "id", key=ours).join(
                self._listed.with_columns(key=listed), on="key"
            )
            for ours, listed in (
                ("id", "name"),
                (_address(pl.col("url")), _address(pl.col("name"))),
            )
        )
        rejected = self._listed.join(batch.rejects.select(name="id"), on="name")
        self._found.update(hits["name"], rejected["name"])
        excluded = hits.sort("line").unique(place, keep="first")
        rejects = REJECTS.conform(excluded.with_columns(reason=pl.lit(Reason.EXCLUDED.value)))
        return batch._replace(
            records=batch.records.join(excluded, on=place, how="anti", maintain_order="left"),
            rejects=pl.concat([batch.rejects, rejects]).sort(place),
            detections=batch.detections.join(excluded, on=place, how="anti", maintain_order="left"),
        )

    def refuse_unmatched(self) -> None:
        """A slip in an id would leave the recipe in the release, with nobody the wiser."""
        missed = self._listed.filter(~pl.col("name").is_in(self._found))
        if not missed.is_empty():
            shown = missed.head(5).select("line", "name").iter_rows()
            raise RecipeDataError(
                f"{self._path} names recipes that the corpus does not have. Give each its `id` or "
                "its `url` as the release shows them, or delete its row."
                + "".join(f"\n  line {line}: {name!r}" for line, name in shown)
            )


def _address(url: pl.Expr) -> pl.Expr:
    """It is the same with or without its scheme, `www.` and a last slash, and in any case."""
    return url.str.to_lowercase().str.replace(r"^(?:https?://)?(?:www\.)?(.*?)/?$", "$1")


def _read(path: Path) -> list[tuple[int, str, str]]:
    source = Source(str(path), path)
    header, rows = filled_rows(source, _header_problem)
    columns, listed = list(map(folded, header)), []
    for line, cells in rows:
        row = dict(zip(columns, (" ".join(cell.split()) for cell in cells), strict=False))
        names = [row[column] for column in _NAMES if row.get(column)]
        if not names or not row.get("reason"):
            raise source.error(f"needs a reason, and an id or a url, on line {line}.")
        if "".join(cells[len(header) :]).strip():
            raise source.error(f"has too many cells on line {line}. Put the reason in quotes.")
        listed += [(line, name, row["reason"]) for name in names]
    return listed


def _header_problem(cells: Cells) -> str | None:
    names = [name for name in map(folded, cells) if name]
    is_unclear = any(names.count(name) > 1 for name in (*_NAMES, "reason"))
    if "reason" in names and not set(names).isdisjoint(_NAMES) and not is_unclear:
        return None
    return f"needs a header with one `reason`, and an `id` or a `url`. Found: {', '.join(names)}."
