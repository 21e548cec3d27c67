"""The paper's manual check: a sheet of pairs goes out, and verdicts come back."""

from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files.delimited import folded, inert
from recipedata.files.sheet import Sheet, read_sheet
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


def read_reviews(source: Path | Source) -> Sheet:
    """Whatever else the reviewer has typed beside the verdicts is left alone."""
    return read_sheet(source, _KEYS, [[name] for name in _KEYS], allow_extra_cells=True)


def read_verdicts(source: Path | Source) -> pl.DataFrame:
    """Each `pair_id` that has a verdict, and whether it was `accepted`."""
    verdicts: dict[str, bool] = {}
    for place, cells, _ in read_reviews(source).rows:
        pair_id, verdict = cells["pair_id"].lower(), cells["verdict"]
        if not verdict:
            continue
        if not pair_id:
            raise RecipeDataError(f"{place} has a verdict {verdict!r} in a row with no pair_id.")
        if (accepted := ANSWERS.get(verdict.lower())) is None:
            raise RecipeDataError(
                f"{place} gives {pair_id} the verdict {verdict!r}. Write yes or no, or nothing."
            )
        if verdicts.setdefault(pair_id, accepted) != accepted:
            raise RecipeDataError(f"{place} leaves {pair_id} with both yes and no. Keep one.")
    schema = {"pair_id": pl.String, "accepted": pl.Boolean}
    return pl.DataFrame(list(verdicts.items()), schema, orient="row")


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
    cells = rows.with_columns(inert(pl.all()))
    if sheet is None or not sheet.columns:
        return "\ufeff" + cells.write_csv()
    empty, end = pl.lit(None, pl.String), "\r\n" if "\r\n" in sheet.text else "\n"
    in_place = cells.select(
        (pl.col(name) if name in rows.columns else empty).alias(str(place))
        for place, name in enumerate(map(folded, sheet.columns))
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
