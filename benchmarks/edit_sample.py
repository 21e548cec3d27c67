"""Writes sheets of `edit`'s answers to random requests, to be labelled blind, and counts labels.

    python benchmarks/edit_sample.py write release/web sheets/r1 --seed 101
    python benchmarks/edit_sample.py tally sheets/r1 labels_0.csv labels_1.csv labels_2.csv

An item has the recipe, the request, and the edit or the refusal. It has no score, and of the
caveats only those for foods that are unknown, vary by brand, or are banned and still named. A diet
is asked of any recipe that breaks it, and a third of those need a change of structure.
"""

import random
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, NamedTuple

import polars as pl
import typer

from recipedata import Recipe, edit, label
from recipedata.dataset.critiques.plausibility import Company
from recipedata.editors.edit import Edit
from recipedata.food.lexicon import HARD_DIETS, built_in_lexicon
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.dish import MAIN, Dish
from recipedata.recipe.parsed import ParsedRecipe

#: An added food must fit its recipe as well as it fits this share of the recipes that have it.
PLAUSIBLE = 0.5
WARNINGS = ("Not recognised", "Check its label", "Check the line", " says ")
LABELS = ["acceptable", "needs_mending", "bad", "unsafe"]

app = typer.Typer()


class Item(NamedTuple):
    kind: str
    recipe: Recipe
    #: `edit`'s argument, and its value.
    option: str
    value: str


def needs_structure(recipe: Recipe, diet: str) -> bool:
    """Whether the diet changes the flour, fat or sugar of a bake, or the meat of a meat dish."""
    dish = Dish(ParsedRecipe.read(recipe, built_in_lexicon().with_every_diet))
    if diet in SOFT_DIETS:
        return dish.is_bake
    flour, meat = (
        [one for one in dish.doing(function) if dish.lexicon.breaks(one.food, diet)]
        for function in ("flour", "protein")
    )
    return bool(dish.is_bake and flour) or dish.share(*meat) >= MAIN


class Draw:
    """Takes recipes in a random order, each at most once."""

    def __init__(self, release: Path, split: str, seed: int) -> None:
        self.release, self.random = release, random.Random(seed)
        rows = pl.read_parquet(release / f"recipes/{split}-*.parquet").sort("id")
        self.rows = rows.filter(
            pl.col("steps").list.len() > 0, pl.col("ingredients").list.len() > 0
        )
        self.rows = self.rows.sample(fraction=1, shuffle=True, seed=seed)
        self.used: set[int] = set()

    def take(self, among: pl.Expr | pl.Series, fits: Callable[[Recipe], bool] = bool) -> Recipe:
        rows = self.rows.with_row_index().filter(among).select("index", "title", "lines", "steps")
        for at, *parts in rows.iter_rows():
            if at not in self.used and fits(recipe := Recipe(*parts)):
                self.used.add(at)
                return recipe
        raise typer.BadParameter("The split has too few such recipes.")

    def diets(self, kind: str, turns: list[tuple[str, bool]]) -> Iterator[Item]:
        """`turns` are the diets, each with whether its recipe needs a change of structure."""
        for diet, structure in cycle(turns):

            def fits(recipe: Recipe, diet: str = diet, structure: bool = structure) -> bool:
                is_wanted = needs_structure(recipe, diet) == structure
                return is_wanted and label(recipe).diets[diet] == "violates"

            yield Item(kind, self.take(~pl.col("diets").list.contains(diet), fits), "diet", diet)

    def critiques(self) -> Iterator[Item]:
        """A removal and an addition of each food of the release's critiques, in turn."""
        asked = pl.read_parquet(self.release / "critiques/*.parquet", columns=["ingredient"])
        foods = asked["ingredient"].unique().sort().to_list()
        train = pl.read_parquet(self.release / "recipes/train-*.parquet", columns=["ingredients"])
        company = Company(train["ingredients"])
        for food in cycle(self.random.sample(foods, len(foods))):
            has = pl.col("ingredients").list.contains(food)
            yield Item("critique", self.take(has), "remove", food)
            suits = company.plausibility(food, self.rows["ingredients"]) >= PLAUSIBLE
            lacks = ~pl.col("lines").list.join(" ").str.to_lowercase().str.contains(food)
            yield Item("critique", self.take(~has & lacks & suits), "add", food)


def drawn(draw: Draw, hard: int, soft: int, critiques: int) -> list[Item]:
    # No dairy food is a flour or a meat, so the other two diets have all the changes of structure.
    hard_turns = [(d, first and d != "dairy_free") for first in (True, False) for d in HARD_DIETS]
    soft_turns = [(diet, turn == 1) for turn in range(3) for diet in SOFT_DIETS]
    return [
        *islice(draw.diets("hard", hard_turns), hard),
        *islice(draw.diets("soft", soft_turns), soft),
        *islice(draw.critiques(), critiques),
    ]


def written(recipe: Recipe) -> str:
    lines, steps = (f"- {line}" for line in recipe.ingredients), (f"> {s}" for s in recipe.steps)
    return "\n".join([recipe.title, *lines, *steps])


def shown(number: int, item: Item, result: Edit) -> str:
    asked = "make it" if item.option == "diet" else item.option
    refusal = f"REFUSED: {' '.join(result.cannot_fit)}"
    unsure = (c for c in result.caveats if any(words in c for words in WARNINGS))
    unknown = "".join(f"\nWARNING: {caveat}" for caveat in unsure)
    return (
        f"## {number}\nORIGINAL: {written(item.recipe)}\n"
        f"REQUEST: {asked} {item.value}\n"
        f"{refusal if result.cannot_fit else f'EDIT: {written(result.recipe)}{unknown}'}\n\n"
    )


def key_of(sheets: Path) -> Path:
    return sheets.with_name(f"{sheets.name}_key.csv")


def write_sheets(sheets: Path, items: list[str], per_sheet: int, opening: str = "") -> None:
    sheets.parent.mkdir(parents=True, exist_ok=True)
    for sheet, start in enumerate(range(0, len(items), per_sheet)):
        text = opening + "".join(items[start : start + per_sheet])
        sheets.with_name(f"{sheets.name}_{sheet}.txt").write_text(text, encoding="utf-8")


@app.command()
def write(
    release: Path,
    sheets: Annotated[
        Path, typer.Argument(help="Gives SHEETS_0.txt and so on, and SHEETS_key.csv.")
    ],
    seed: int = 0,
    split: str = "validation",
    hard: int = 90,
    soft: int = 60,
    critiques: int = 60,
    per_sheet: int = 70,
) -> None:
    """Draw requests, and write their edits in a random order."""
    draw = Draw(release, split, seed)
    items = drawn(draw, hard, soft, critiques)
    draw.random.shuffle(items)
    results = [edit(item.recipe, **{item.option: item.value}) for item in items]  # type: ignore[arg-type]
    rows = list(zip(range(1, len(items) + 1), items, results, strict=True))
    write_sheets(sheets, [shown(*row) for row in rows], per_sheet)
    key = [(n, item.kind, item.option, item.value, bool(r.cannot_fit)) for n, item, r in rows]
    columns = ["number", "kind", "option", "value", "refused"]
    pl.DataFrame(key, columns, orient="row").write_csv(key_of(sheets))


@app.command()
def tally(
    sheets: Path,
    labels: Annotated[list[Path], typer.Argument(help=f"CSV with `number` and `label`: {LABELS}.")],
) -> None:
    """Print the share of requests with an acceptable edit, and that of edits which are bad."""
    given = pl.concat(pl.read_csv(path, columns=["number", "label"]) for path in labels)
    rows = pl.read_csv(key_of(sheets)).join(given, "number", how="left", validate="1:1")
    edited, label = ~pl.col("refused"), pl.col("label")
    lacking = rows.filter(edited & ~label.is_in(LABELS).fill_null(False))["number"].to_list()
    if lacking:
        raise typer.BadParameter(f"These edits have none of {LABELS} as their label: {lacking}")
    rows = pl.concat([rows, rows.with_columns(kind=pl.lit("all"))])
    counts = rows.group_by("kind").agg(
        pl.len().alias("requests"),
        pl.col("refused").sum(),
        *((edited & (label == name)).sum().alias(name) for name in LABELS),
    )
    bad = (pl.col("bad") + pl.col("unsafe")) / (pl.col("requests") - pl.col("refused"))
    shares = {"% acceptable": pl.col("acceptable") / pl.col("requests"), "% of edits bad": bad}
    counts = counts.with_columns(
        (100 * share).round(1).alias(name) for name, share in shares.items()
    )
    print(counts.sort("kind").write_csv(), end="")


if __name__ == "__main__":
    app()
