"""Measures our allergens against labels that were given without sight of them.

    python benchmarks/allergen_labels.py sheet recipes.jsonl.gz schema_org.jsonl.gz lines.txt
    python benchmarks/allergen_labels.py score lines.txt labels.txt

`sheet` draws distinct lines, as many from each corpus. Two thirds have a word of prepared foods,
such as "sauce" or "mix". Each line of the labels is `NUMBER|PRESENT|POSSIBLE`, with allergens'
names between spaces. PRESENT are those that the line's food ordinarily has, and POSSIBLE those
that only some brands, recipes or choices have.
"""

from collections import Counter
from pathlib import Path

import polars as pl
import typer

from recipedata import Recipe, label
from recipedata.dataset.sources.reading import read_corpus
from recipedata.engine.settings import Corpus
from recipedata.files.terminal import table
from recipedata.food.lexicon import ALLERGENS

PREPARED = (
    r"(?i)®|\b(sauce|dressing|mix|paste|soup|stock|broth|bouillon|seasoning|blend|spread|dip|syrup"
    r"|bread|rolls?|buns?|cookies?|crackers?|biscuits?|cake|pastry|dough|crusts?|noodles?|cereal"
    r"|chips|candy|candies|chocolate|sausages?|liqueur|wine|vinegar|pickle[ds]?|chutney|relish"
    r"|prepared|bottled|jarred|canned|purchased|store.bought|instant|frozen|packets?|package)\b"
)

app = typer.Typer()


@app.command()
def sheet(corpora: list[Path], to: Path, count: int = 1500, seed: int = 0) -> None:
    drawn: list[str] = []
    for path in corpora:
        batches = read_corpus([path], Corpus(path=str(path)), lenient=True)
        lines = pl.concat(batch.records["lines"].explode() for batch in batches).unique().sort()
        # Lines that differ in their amount alone count once.
        food = lines.str.to_lowercase().str.replace_all(r"[^a-z]|cups?|\w*spoons?|ounces?", "")
        lines = lines.filter(food.is_first_distinct() & (food != "") & ~lines.is_in(drawn))
        is_prepared, share = lines.str.contains(PREPARED), count // len(corpora)
        prepared = lines.filter(is_prepared).shuffle(seed).head(2 * share // 3)
        drawn += [*prepared, *lines.filter(~is_prepared).shuffle(seed).head(share - len(prepared))]
    mixed = pl.Series(drawn).shuffle(seed)
    to.write_text("".join(f"{n}|{' '.join(x.split())}\n" for n, x in enumerate(mixed, 1)), "utf-8")


@app.command()
def score(lines: Path, labels: Path) -> None:
    texts = dict(row.split("|", 1) for row in lines.read_text("utf-8").splitlines())
    given = {n: sets for n, *sets in (x.split("|") for x in labels.read_text("utf-8").splitlines())}
    if given.keys() != texts.keys():
        raise typer.BadParameter("The labels must have each line's number once.")
    counts: dict[str, Counter[str]] = {name: Counter() for name in (*ALLERGENS, "all")}
    for number, text in texts.items():
        present, possible = (set(names.split()) for names in given[number])
        if wrong := (present | possible).difference(ALLERGENS):
            raise typer.BadParameter(f"Label {number} has {wrong}, which is no allergen.")
        for allergen, ours in label(Recipe("", [text], [])).allergens.items():
            theirs = "present" if allergen in present else "possible" * (allergen in possible)
            cases = {
                "Present": theirs == "present",
                "Of those, not found": theirs == "present" and ours == "not_found",
                "We say contains": ours == "contains",
                "Of those, absent": ours == "contains" and not theirs,
                "Of those, only possible": ours == "contains" and theirs == "possible",
            }
            for counted in (counts[allergen], counts["all"]):
                counted.update({case: int(holds) for case, holds in cases.items()})
            if theirs != "present" if ours == "contains" else cases["Of those, not found"]:
                print(f"{allergen}: {theirs or 'absent'}, and we say {ours}: {text}")
    rows = [[name, *map(str, counted.values())] for name, counted in counts.items()]
    print(table(rows, ["Allergen", *counts["all"]], "<>>>>>", "pipe"))


if __name__ == "__main__":
    app()
