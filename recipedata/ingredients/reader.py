"""Read ingredient lines into a table."""

from collections.abc import Iterable
from typing import Any

import ftfy
import polars as pl

from recipedata.ingredients.hierarchy import Lexicon, load_lexicon
from recipedata.ingredients.verdicts import SEVERITY, Verdict
from recipedata.ingredients.words import key


def read_lines(lines: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """One row for each line, in order."""
    names = {key(text): name for text, name in lexicon.spellings().items()}
    schema: dict[str, Any] = {"line": pl.String, "kind": pl.String, "name": pl.String}
    schema |= {"ingredients": pl.List(pl.String), "unrecognised": pl.List(pl.String)}
    schema |= {"optional": pl.Boolean, "alternatives": pl.Boolean}
    for diet in lexicon.diets:
        schema |= {
            diet: pl.String,
            f"{diet}_reason": pl.String,
            f"{diet}_keeps": pl.List(pl.String),
        }
    rows = []
    for line in lines:
        words, foods, at = key(line), [], 0
        while at < len(words):
            size = next((n for n in range(5, 0, -1) if words[at : at + n] in names), 0)
            if size:
                foods.append(names[words[at : at + size]])
            at += size or 1
        kind = "blank" if not words else "heading" if line.endswith(":") else "food"
        foods = list(dict.fromkeys(foods)) if kind == "food" else []
        lacking = [" ".join(words)] if kind == "food" and not foods else []
        row = [line, kind, " ".join(foods + lacking), foods, lacking, False, False]
        for diet in lexicon.diets:
            verdicts = [lexicon.verdict(food, diet) for food in foods + lacking]
            verdict, reason = max(
                verdicts, key=lambda v: SEVERITY.index(v[0]), default=(Verdict.ok, "")
            )
            row += [verdict.value, reason or None, foods]
        rows.append(row)
    return pl.DataFrame(rows, schema=schema, orient="row")


def parse(lines: str | Iterable[str], lexicon: Lexicon | None = None) -> Any:
    """Read one line into a dictionary, or several into a list of them."""
    lexicon = lexicon or load_lexicon()
    texts = [lines] if isinstance(lines, str) else list(lines)
    table = read_lines(pl.Series(list(map(ftfy.fix_text, texts)), dtype=pl.String), lexicon)
    answers = table.select("line", "name", "ingredients", diets=pl.struct(lexicon.diets)).to_dicts()
    return answers[0] if isinstance(lines, str) else answers
