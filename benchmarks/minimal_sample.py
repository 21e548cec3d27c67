"""Writes sheets of random minimal edits, to be labelled blind, and counts the labels.

    python benchmarks/minimal_sample.py write release/web sheets/m1 --seed 101
    python benchmarks/minimal_sample.py tally sheets/m1 labels_0.csv labels_1.csv labels_2.csv
    python benchmarks/minimal_sample.py scores release/web

Each sheet opens with the labeller's instructions. It does not say which side is derived.
"""

from pathlib import Path
from typing import Annotated

import polars as pl
import typer
from edit_sample import key_of, write_sheets, written

from recipedata import Recipe, score
from recipedata.release import Release
from recipedata.tables.hashing import stable_hash

QUESTIONS = ("real", "good")
INSTRUCTIONS = """\
Judge each entry as an expert cook. Write a CSV with the header `number,real,good,why`.
real: `yes` if the ORIGINAL reads as a real recipe that would work, or else `no`: it is garbled, it
speaks of a diet that it breaks, a step or an amount does not suit a food, meat stays raw, or it
already has substitutes for the diet that is asked for.
good: `yes` if the EDIT meets the request, would cook well and is still this dish, or else `no`.
A "low_" diet needs a real reduction, not a formal limit.
why: for each `no`, what is wrong, in double quotes.

"""

app = typer.Typer()


def sides(row: dict) -> list[Recipe]:
    return [
        Recipe(row[f"{side}_title"], row[f"{side}_lines"], row[f"{side}_steps"])
        for side in ("base", "target")
    ]


def shown(row: dict) -> str:
    base, target = map(written, sides(row))
    return (
        f"## {row['number']}\nORIGINAL: {base}\nREQUEST: make it {row['diet']}\nEDIT: {target}\n\n"
    )


def print_means(rows: pl.DataFrame, **columns: pl.Expr) -> None:
    rows = pl.concat([rows, rows.with_columns(diet=pl.lit("all"))])
    means = {name: column.mean().round(3) for name, column in columns.items()}
    print(rows.group_by("diet").agg(rows=pl.len(), **means).sort("diet").write_csv(), end="")


@app.command()
def write(
    release: Path,
    sheets: Annotated[Path, typer.Argument(help="Gives SHEETS_0.txt and on, and SHEETS_key.csv.")],
    seed: int = 0,
    split: Annotated[list[str], typer.Option()] = ["validation", "test"],  # noqa: B006
    size: int = 150,
    per_sheet: int = 50,
) -> None:
    """Draw rows by a hash of the seed."""
    rows = Release(release).read("minimal_edits", split)
    rows = rows.sort(stable_hash("recipe_id", "diet", seed=seed)).head(size)
    rows = rows.with_row_index("number", 1)
    write_sheets(sheets, list(map(shown, rows.to_dicts())), per_sheet, INSTRUCTIONS)
    key = rows.select("number", "recipe_id", "diet", pl.col("substitutes").list.join("|"))
    key.write_csv(key_of(sheets))


@app.command()
def tally(sheets: Path, labels: list[Path]) -> None:
    """Print the shares with a base that reads as real, with a good edit, and with both."""
    given = pl.concat(pl.read_csv(path, columns=["number", *QUESTIONS]) for path in labels)
    rows = pl.read_csv(key_of(sheets)).join(given, "number", how="left", validate="1:1")
    is_labelled = pl.all_horizontal(pl.col(QUESTIONS).is_in(["yes", "no"])).fill_null(False)
    if lacking := rows.filter(~is_labelled)["number"].to_list():
        raise typer.BadParameter(f"These entries lack a yes or a no: {lacking}")
    real, good = (pl.col(name) == "yes" for name in QUESTIONS)
    print_means(rows, real=real, good=good, both=real & good)


@app.command()
def scores(release: Path) -> None:
    """Print the mean edit score of the targets."""
    rows = Release(release).read("minimal_edits", None)
    values = [score(*sides(row), diet=row["diet"]).value for row in rows.iter_rows(named=True)]
    print_means(rows.with_columns(value=pl.Series(values)), score=pl.col("value"))


if __name__ == "__main__":
    app()
