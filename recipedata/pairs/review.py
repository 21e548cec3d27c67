"""The paper's manual check: a sheet of pairs goes out, and verdicts come back."""

from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files.tables import read_table
from recipedata.hashing import stable_hash

ANSWERS = {
    **dict.fromkeys(("yes", "y", "ok", "accept", "accepted", "keep", "true", "1"), True),
    **dict.fromkeys(("no", "n", "reject", "rejected", "drop", "false", "0"), False),
}
SHOWN = (
    *("diet", "base_title", "target_title", "removed", "added", "caveats"),
    *("base_ingredients", "target_ingredients"),
)


def read_sheet(path: Path) -> pl.DataFrame:
    """The sheet with all its columns, the reviewer's own too."""
    sheet = read_table(path, required=("pair_id", "verdict"))
    return sheet.with_columns(pl.col("pair_id", "verdict").str.strip_chars().replace("", None))


def read_verdicts(path: Path) -> pl.DataFrame:
    """Each `pair_id` that has a verdict, and whether it was `accepted`."""
    answered = read_sheet(path).drop_nulls("verdict")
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


def as_csv(sheet: pl.DataFrame) -> str:
    """CSV that Excel reads as UTF-8, and in which no cell is a formula."""
    inert = sheet.with_columns(pl.all().str.replace(r"^(\s*[=+\-@])", "'$1"))
    return "\ufeff" + inert.write_csv()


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
