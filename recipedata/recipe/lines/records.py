"""Gives lines that have been read as a table, for a build, or as dictionaries, for `parse`."""

from collections.abc import Iterable, Sequence
from typing import Any, overload

import polars as pl
import pyarrow as pa

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import ALLERGENS, Lexicon, given_or_built_in
from recipedata.food.lexicon.verdicts import Verdict
from recipedata.food.nutrients import Figures
from recipedata.recipe.lines.judgement import ALLERGEN_STATUS
from recipedata.recipe.lines.line import Line
from recipedata.recipe.lines.reader import line_reader, read_lines
from recipedata.tables.declaration import FLAG, NUMBER, TEXT, TEXTS
from recipedata.tables.running import collector_paused, slices

AMOUNT = pl.Struct({"quantity": NUMBER, "up_to": NUMBER, "unit": TEXT})
_BATCH = 20_000


@collector_paused()
def read_table(texts: pl.Series, lexicon: Lexicon, lost_slashes: bool = False) -> pl.DataFrame:
    """One row for each line, in order. docs/ingredients.md describes the columns."""
    batches = slices(texts.cast(TEXT).fill_null(""), _BATCH)
    read = line_reader(lexicon).read
    return pl.concat(as_table([*read(batch.to_list(), lost_slashes)], lexicon) for batch in batches)


def as_table(lines: Sequence[Line], lexicon: Lexicon) -> pl.DataFrame:
    stated, weights = [line.stated for line in lines], [line.weight for line in lines]
    columns: dict[str, tuple[pl.DataType, list[Any]]] = {
        "line": (TEXT, [line.text for line in lines]),
        "kind": (TEXT, [line.kind for line in lines]),
        "name": (TEXT, [line.name for line in lines]),
        "ingredients": (TEXTS, [line.ingredients for line in lines]),
        "unrecognised": (TEXTS, [line.unrecognised for line in lines]),
        "named": (TEXTS, [line.named for line in lines]),
        "optional": (FLAG, [line.is_optional for line in lines]),
        "alternatives": (FLAG, [line.has_alternatives for line in lines]),
    }
    for diet in lexicon.diets:
        judged = [line.diets[diet] for line in lines]
        columns |= {
            diet: (TEXT, [one.verdict for one in judged]),
            f"{diet}_reason": (TEXT, [one.reason for one in judged]),
            f"{diet}_keeps": (TEXTS, [one.keeps for one in judged]),
            f"{diet}_asked": (TEXT, [one.asked for one in judged]),
        }
    for verdict in (Verdict.violates, Verdict.depends, Verdict.unknown):
        names = [[a for a, (v, _) in line.allergens.items() if v is verdict] for line in lines]
        columns[f"allergens_{ALLERGEN_STATUS[verdict]}"] = (TEXTS, names)
    columns |= {
        "amounts": (pl.List(AMOUNT), [one.amounts for one in stated]),
        "preparation": (TEXT, [line.preparation for line in lines]),
        "stated_grams": (NUMBER, [one.grams for one in stated]),
        "stated_ml": (NUMBER, [one.ml for one in stated]),
        "pieces": (NUMBER, [one.pieces for one in stated]),
        "piece": (TEXT, [one.piece for one in stated]),
        "grams": (NUMBER, [one.grams for one in weights]),
        **{
            n: (NUMBER, [getattr(one.figures, n, None) for one in weights]) for n in Figures._fields
        },
        "weighing": (TEXT, [one.explanation for one in weights]),
        "is_minor": (FLAG, [one.is_minor for one in weights]),
    }
    # Lists cross from Python to polars many times faster by way of Arrow.
    schema = pl.DataFrame(schema={name: kind for name, (kind, _) in columns.items()}).to_arrow()
    values = {name: column for name, (_, column) in columns.items()}
    return pl.DataFrame(pa.table(values, schema.schema))


@overload
def parse(lines: str, lexicon: Lexicon | None = None) -> dict[str, Any]: ...  # type: ignore[overload-overlap]
@overload
def parse(lines: Iterable[str], lexicon: Lexicon | None = None) -> list[dict[str, Any]]: ...
def parse(
    lines: str | Iterable[str], lexicon: Lexicon | None = None
) -> dict[str, Any] | list[dict[str, Any]]:
    """Read an ingredient line into a dictionary, or many lines into a list of them.

    >>> parse("2 tbsp oil or bacon fat")["diets"]["vegetarian"]
    'depends'
    """
    is_one = isinstance(lines, str) or not isinstance(lines, Iterable)
    texts: list[Any] = [lines] if is_one else list(lines)
    for wrong in (text for text in texts if not isinstance(text, str)):
        raise RecipeDataError(f"An ingredient line must be a string, not {wrong!r:.80}.")
    answers = list(map(_as_dict, read_lines(texts, given_or_built_in(lexicon))))
    return answers[0] if is_one else answers


def _as_dict(line: Line) -> dict[str, Any]:
    return {
        "line": line.text,
        "name": line.name,
        "ingredients": list(line.ingredients),
        "diets": {diet: one.verdict.value for diet, one in line.diets.items()},
        "reasons": {diet: one.reason for diet, one in line.diets.items()},
        "allergens": dict.fromkeys(ALLERGENS, ALLERGEN_STATUS[Verdict.ok])
        | {name: ALLERGEN_STATUS[verdict] for name, (verdict, _) in line.allergens.items()},
        "kind": line.kind,
        "unrecognised": list(line.unrecognised),
        "optional": line.is_optional,
        "alternatives": line.has_alternatives,
        "amounts": [amount._asdict() for amount in line.amounts],
        "preparation": line.preparation,
        "grams": line.grams,
        "nutrition": line.weight.figures and line.weight.figures._asdict(),
    }
