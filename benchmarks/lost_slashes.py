"""Measure the repair of lost slashes, by damaging the lines of a sound corpus as Recipe1M's are.

    uv run python benchmarks/lost_slashes.py recipes.jsonl.gz [--damaged recipe1m.jsonl.gz]

Each corpus is JSON Lines with an `ingredients` list. A line counts as often as the recipes have it.
It is right when all its amounts equal those read from the sound line.
"""

from pathlib import Path

import polars as pl
import typer

from recipedata.food.lexicon import built_in_lexicon
from recipedata.recipe.amounts import has_lost_slashes
from recipedata.recipe.amounts.numbers import SLASHES
from recipedata.recipe.lines import read_table


def lines_of(corpus: Path) -> pl.Series:
    recipes = pl.read_ndjson(corpus, schema={"ingredients": pl.List(pl.String)})
    return recipes["ingredients"].explode().drop_nulls().alias("line")


def without_slashes(lines: pl.Series) -> pl.Series:
    """ "1 1/2" becomes "1 12", and "1½" becomes "112"."""
    return lines.str.normalize("NFKC").str.replace_all(rf"(\d)[{SLASHES}](\d)", "$1$2")


def amounts(lines: pl.Series, lost_slashes: bool) -> pl.Series:
    """Each line's amounts as text, so that they compare as wholes."""
    quantity, up_to, unit = map(pl.element().struct.field, ("quantity", "up_to", "unit"))
    parts = quantity.round(3).cast(pl.String).fill_null("?"), up_to.round(3), unit
    found = read_table(lines, built_in_lexicon(), lost_slashes)["amounts"]
    return found.list.eval(pl.concat_str(parts, separator=" ", ignore_nulls=True)).list.join("; ")


def show(rows: pl.DataFrame, top: int) -> None:
    for count, line, read in rows.select("count", "damaged", "repaired").head(top).iter_rows():
        print(f"  {count} x {line[:90]!r}: {read}")


def report_changes(lines: pl.Series) -> None:
    plain, repaired = amounts(lines, False), amounts(lines, True)
    changed = repaired.filter(repaired != plain)
    nulls = changed.str.contains("?", literal=True).sum()
    before, after = (r.str.contains(r"^\d{2,}[^;]* (?:cup|tsp)").sum() for r in (plain, repaired))
    print(f"damaged corpus: damage found: {has_lost_slashes(lines)}")
    print(f"{len(lines):,} lines: {len(changed):,} changed, {nulls:,} of them to null")
    print(f"ten or more cups or teaspoons: {before:,} lines before, {after:,} after")


def main(corpus: Path, damaged: Path | None = None, every: int = 1, top: int = 0) -> None:
    """Use one in EVERY of the distinct lines, and list the TOP commonest errors.

    Of the DAMAGED corpus, which has no answers, report what the repair changes.
    """
    lines = lines_of(corpus)
    print(f"damage found: {has_lost_slashes(lines)} as it is,", end=" ")
    print(f"{has_lost_slashes(without_slashes(lines))} without slashes")
    table = lines.value_counts().sort("count", "line", descending=True).gather_every(every)
    broken = without_slashes(table["line"])
    table = table.with_columns(
        damaged=broken, truth=amounts(table["line"], False), plain=amounts(broken, False)
    ).with_columns(repaired=amounts(broken, True))
    is_changed, is_wrong = pl.col("plain") != pl.col("truth"), pl.col("repaired") != pl.col("truth")
    for name, rows in (("changed", table.filter(is_changed)), ("other", table.filter(~is_changed))):
        wrong, total = rows.filter(is_wrong), int(rows["count"].sum())
        nulls = int(wrong.filter(pl.col("repaired").str.contains(r"\?"))["count"].sum())
        print(
            f"{total:,} {name} lines: {1 - int(wrong['count'].sum()) / total:.2%} right, "
            f"{nulls / total:.2%} null; {len(rows):,} distinct: {1 - len(wrong) / len(rows):.2%}"
        )
        show(wrong, top)
    if damaged:
        report_changes(lines_of(damaged))


if __name__ == "__main__":
    typer.run(main)
