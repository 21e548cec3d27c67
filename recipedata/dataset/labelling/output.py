"""Writes labels, which come as JSON Lines, for people or as CSV or Parquet."""

import json
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import chain, islice
from typing import Any, BinaryIO

import polars as pl
import polars.selectors as cs
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.json import ParseOptions, ReadOptions, read_json

from recipedata.files.delimited import inert
from recipedata.files.terminal import Note, indented, plain
from recipedata.food.lexicon import ALLERGENS, Lexicon
from recipedata.food.nutrients import SOFT_DIETS, Figures

CAUTION = (
    "These are estimates from the recipe's words and a model-written list of foods. An allergen "
    "that was not found may still be there. For an allergy, read the label of each product."
)
#: The reasons that are shown for each verdict.
_SHOWN = 3
_UNITS = {"calorie": "kcal", "fat": "g fat", "carb": "g carbohydrate", "sugar": "g sugar"}


def write(batches: Iterator[list[bytes]], form: str, stream: BinaryIO, lexicon: Lexicon) -> None:
    """`form` is jsonl, csv, parquet or table."""
    tables = (_as_table(batch, lexicon) for batch in batches)
    if form == "jsonl":
        stream.writelines(chain.from_iterable(batches))
    elif form == "csv":
        for number, table in enumerate(tables):
            rows = _flattened(pl.DataFrame(table)).with_columns(inert(cs.string()))
            # With the mark, Excel reads the file as UTF-8.
            rows.write_csv(stream, include_header=not number, include_bom=not number)
    elif form == "parquet":
        with pq.ParquetWriter(stream, (first := next(tables)).schema) as writer:
            for table in chain([first], tables):
                writer.write_table(table)
    else:
        lines = chain.from_iterable(batches)
        start = list(islice(lines, 2))
        shown = map(_in_full if len(start) == 1 else _in_brief, chain(start, lines))
        stream.writelines(f"{text}\n".encode() for text in chain.from_iterable(shown))


def _as_table(lines: Iterable[bytes], lexicon: Lexicon) -> pa.Table:
    def struct(names: Iterable[str], of: pa.DataType) -> pa.DataType:
        return pa.struct(dict.fromkeys(names, of))

    diets, text = [*lexicon.diets, *SOFT_DIETS], pa.string()
    total, per_100g = (struct(Figures._fields, of) for of in (pa.int64(), pa.float64()))
    columns = {
        "id": text,
        "title": text,
        "diets": struct(diets, text),
        "allergens": struct(ALLERGENS, text),
        "reasons": struct([*diets, *ALLERGENS], pa.list_(struct(("part", "text", "why"), text))),
        "nutrition": pa.struct({"total": total, "per_100g": per_100g, "unweighed": pa.list_(text)}),
    }
    # Arrow reads these nested columns in a fifth of polars' time. A block must hold a whole line.
    whole = ReadOptions(block_size=len(data := b"".join(lines)))
    return read_json(BytesIO(data), whole, ParseOptions(explicit_schema=pa.schema(columns)))


def _flattened(labels: pl.DataFrame) -> pl.DataFrame:
    """A column for each verdict and figure, and the first reason for each verdict in one cell."""

    def first_reason(name: str) -> pl.Expr:
        reason = pl.col("reasons").struct[name].list.first().struct
        text = pl.when(reason["text"] != "").then(pl.format(" ({})", reason["text"]))
        return pl.concat_str(pl.lit(f"{name}: "), reason["why"], text.fill_null(""))

    reasons = pl.concat_list(map(first_reason, labels["reasons"].struct.fields))
    figures = (pl.col("nutrition").struct[per] for per in ("per_100g", "total"))
    return (
        labels.select("id", "title", "diets", "allergens", *figures, reasons=reasons)
        .with_columns(pl.col("reasons").list.drop_nulls().list.join(" | "))
        .unnest(cs.struct(), separator=".")
    )


def _in_brief(line: bytes) -> Iterator[str]:
    """One of many recipes: each verdict that it has, with the diets or allergens that have it."""
    row = json.loads(line)
    if row["title"] is None:
        return indented(row["reasons"]["vegetarian"][0]["why"])
    groups = {
        f"{kind} {verdict}": [name for name, own in row[kind.lower()].items() if own == verdict]
        for kind, verdicts in (
            ("Diets", ("ok", "depends", "violates", "unknown")),
            ("Allergens", ("contains", "may_contain", "unknown")),
        )
        for verdict in verdicts
    }
    details = [f"{group:<22}{', '.join(names)}" for group, names in groups.items() if names]
    return indented(Note(f"{row['title']} ({row['id']})", details))


def _in_full(line: bytes) -> Iterator[str]:
    """One recipe: each verdict with its first reasons, and the nutrition."""
    row = json.loads(line)

    def verdicts(part: str) -> Iterator[Note]:
        width, above = max(map(len, row[part])), None
        for name, verdict in row[part].items():
            reasons = row["reasons"].get(name, [])
            if reasons and reasons == above:
                yield Note(f"{name:<{width}}  {verdict}, for the same reason")
                continue
            above = reasons
            more = [f"and {len(reasons) - _SHOWN} more"] * (len(reasons) > _SHOWN)
            yield Note(f"{name:<{width}}  {verdict}", [*map(_reason, reasons[:_SHOWN]), *more])

    yield plain(row["title"] or "")
    for note in (
        Note("Diets", list(verdicts("diets"))),
        Note("Allergens", list(verdicts("allergens"))),
        Note("Nutrition", list(_nutrition(row["nutrition"]))),
    ):
        yield from ("", *indented(note))


def _reason(reason: Mapping[str, str]) -> str:
    where = f'{reason["part"].capitalize()} "{reason["text"]}": ' if reason["text"] else ""
    return f"  {where}{reason['why']}"


def _nutrition(nutrition: Mapping[str, Any]) -> Iterator[str]:
    for per, words in (("total", "In all"), ("per_100g", "In 100 g")):
        if figures := nutrition[per]:
            yield f"{words}: {', '.join(f'{figures[n]:,g} {unit}' for n, unit in _UNITS.items())}"
    if not nutrition["total"]:
        yield "No estimate."
    yield from (f"No figures for: {line}" for line in nutrition["unweighed"])
