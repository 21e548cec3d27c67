"""The paper's manual check: a sheet of pairs goes out, and verdicts come back."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files.delimited import Cells, find_header, folded, numbered_rows
from recipedata.files.records import RecordError
from recipedata.files.streams import Source
from recipedata.tables.hashing import stable_hash

ANSWERS = {
    **dict.fromkeys(("yes", "y", "ok", "accept", "accepted", "keep", "true", "1"), True),
    **dict.fromkeys(("no", "n", "reject", "rejected", "drop", "false", "0"), False),
}
_KEYS = ("pair_id", "verdict")
SHOWN = (
    *("diet", "base_title", "target_title", "removed", "added", "caveats"),
    *("base_ingredients", "target_ingredients"),
)


class Sheet(NamedTuple):
    """A review sheet as its reviewer saved it."""

    text: str
    delimiter: str
    columns: list[str]
    """The header's cells, in lower snake case."""
    answers: pl.DataFrame
    """The `pair_id` and `verdict` of each row, or null."""


def read_sheet(path: Path) -> Sheet:
    """Whatever else the reviewer has typed, above the header or beside it, is left alone."""

    def header_problem(cells: Cells) -> str | None:
        names = [name for name in map(folded, cells) if name]
        if all(names.count(name) == 1 for name in _KEYS):
            return None
        return f"has no header with one pair_id and one verdict. Found: {', '.join(names)}."

    source = Source(str(path), path)
    delimiter, start, header = find_header(source, header_problem, None, None)
    columns, answers = list(map(folded, header)), []
    rows = numbered_rows(source, None, delimiter, short_rows=True)
    for _, cells in islice(rows, start + 1, None):
        if isinstance(cells, RecordError):
            raise source.error(f"cannot be read. {cells.detail}")
        if cells != header:
            row = dict(zip(columns, map(str.strip, cells), strict=False))
            answers.append([row.get(name) or None for name in _KEYS])
    table = pl.DataFrame(answers, dict.fromkeys(_KEYS, pl.String), orient="row")
    return Sheet(source.read(None, -1), delimiter, columns, table)


def read_verdicts(path: Path) -> pl.DataFrame:
    """Each `pair_id` that has a verdict, and whether it was `accepted`."""
    answered = read_sheet(path).answers.drop_nulls("verdict")
    answer = pl.col("verdict").str.to_lowercase().replace_strict(ANSWERS, default=None)
    verdicts = answered.select("pair_id", "verdict", accepted=answer.cast(pl.Boolean))
    for pair_id, verdict, accepted in verdicts.iter_rows():
        if pair_id is None:
            raise RecipeDataError(f"{path} has a verdict {verdict!r} in a row with no pair_id.")
        if accepted is None:
            raise RecipeDataError(
                f"{path} gives {pair_id} the verdict {verdict!r}. Write yes or no, or nothing."
            )
    verdicts = verdicts.select("pair_id", "accepted").unique(maintain_order=True)
    if len(torn := verdicts.filter(pl.col("pair_id").is_duplicated())):
        raise RecipeDataError(f"{path} gives {torn['pair_id'][0]} both yes and no. Keep one.")
    return verdicts


def sample_sheet(pairs: pl.LazyFrame, size: int, seed: int) -> pl.DataFrame:
    """A random sample as rows for a spreadsheet. A larger sample starts with the smaller one."""
    sample = pairs.select("pair_id", *SHOWN).sort(
        stable_hash(pl.lit("review"), "pair_id", seed=seed)
    )
    cells = sample.head(size).with_columns(pl.col(pl.List(pl.String)).list.join("; "))
    empty = pl.lit(None, pl.String)
    return cells.select("pair_id", empty.alias("verdict"), empty.alias("note"), *SHOWN).collect()


def as_csv(rows: pl.DataFrame, sheet: Sheet | None = None) -> str:
    """The sheet as it was typed with the rows under it, or a new sheet of the rows.

    Excel reads it as UTF-8, and none of the new cells is a formula.
    """
    inert = rows.with_columns(pl.all().str.replace(r"^(\s*[=+\-@])", "'$1"))
    if sheet is None:
        return "\ufeff" + inert.write_csv()
    empty, end = pl.lit(None, pl.String), "\r\n" if "\r\n" in sheet.text else "\n"
    in_place = inert.select(
        (pl.col(name) if name in rows.columns else empty).alias(str(place))
        for place, name in enumerate(sheet.columns)
    )
    added = in_place.write_csv(include_header=False, separator=sheet.delimiter, line_terminator=end)
    return "\ufeff" + sheet.text + ("" if sheet.text.endswith(("\n", "\r")) else end) + added


def apply_verdicts(
    pairs: pl.DataFrame, verdicts: pl.DataFrame
) -> tuple[pl.DataFrame, dict[str, float]]:
    """Gives the rejected pairs their `reason`, and estimates the precision of all the pairs."""
    from scipy.stats import binomtest

    pairs = pairs.join(verdicts, on="pair_id", how="left", maintain_order="left")
    standing = pairs.filter(pl.col("reason").is_null())
    reviewed, accepted = standing["accepted"].count(), int(standing["accepted"].sum())
    figures: dict[str, float] = {"reviewed": reviewed, "no_longer_pairs": len(verdicts) - reviewed}
    if reviewed:
        interval = binomtest(accepted, reviewed).proportion_ci(method="wilson")
        shares = {
            "share": reviewed / len(standing),
            "precision": accepted / reviewed,
            "precision_low": interval.low,
            "precision_high": interval.high,
        }
        figures |= {name: round(float(share), 4) for name, share in shares.items()}
    rejected = pl.when(~pl.col("accepted")).then(pl.lit("rejected_in_review"))
    return pairs.with_columns(pl.col("reason").fill_null(rejected)).drop("accepted"), figures
