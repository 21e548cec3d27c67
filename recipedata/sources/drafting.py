"""Takes our fields from a sheet's records. This runs once a record, so it plans ahead."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from recipedata.errors import RecipeDataError
from recipedata.schemas.build import NUTRIENTS
from recipedata.settings import Corpus
from recipedata.sources.cells import is_literal, number_of, text_of, texts_of
from recipedata.sources.drafts import Draft, RecordError, Row
from recipedata.sources.layouts import Sheet, columns_of


class _Field(NamedTuple):
    attribute: str
    column: str
    read: Callable[[Any], Any]


def drafter(sheet: Sheet, corpus: Corpus) -> Callable[[int, Row | RecordError], Draft]:
    """The reader of one sheet's records."""
    layout = sheet.layout
    complete = layout.complete if corpus.complete is None else corpus.complete
    separators = corpus.ingredient_separator or "|;"
    readers: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("id", "address", "title", "partition"), text_of),
        **dict.fromkeys(NUTRIENTS, number_of),
        "calorie": lambda value: number_of(value, thousands=True),
        "ingredients": lambda value: texts_of(value, separators),
        "steps": lambda value: texts_of(value, "|"),
        "tags": lambda value: texts_of(value, "|;,"),
        "nutrition": layout.nutrients,
    }

    @lru_cache(maxsize=256)
    def fields_for(names: tuple[str, ...]) -> list[_Field]:
        return [
            _Field("lines" if ours == "ingredients" else ours, column, readers[ours])
            for ours, columns in columns_of(names, layout, corpus).items()
            for column in (columns if ours == "tags" else columns[:1])
        ]

    def draft_of(position: int, row: Row | RecordError) -> Draft:
        draft = Draft(sheet.name, position, complete=complete, nutrition_basis=layout.basis)
        if isinstance(row, RecordError):
            draft.reason, draft.detail = row.reason.value, row.detail
            return draft
        for attribute, column, read in fields_for(tuple(row)):
            try:
                value = read(row[column])
            except RecordError as error:
                draft.reason = draft.reason or error.reason.value
                draft.detail = draft.detail or f"The field {column!r} {error.detail}."
                continue
            if attribute == "tags":
                draft.tags += value
            elif attribute == "nutrition":
                for nutrient, figure in value.items():
                    setattr(draft, nutrient, readers[nutrient](figure))
            else:
                setattr(draft, attribute, value)
        return draft

    return draft_of


def refuse_comma_lists(sample: Sequence[Row | RecordError], sheet: Sheet, corpus: Corpus) -> None:
    """`1 onion, chopped, salt` may be one line, two or three, and only the user knows which."""
    rows = [row for row in sample if isinstance(row, dict)]
    if corpus.ingredient_separator or not rows:
        return
    column = columns_of(rows[0], sheet.layout, corpus).get("ingredients", [""])[0]
    unclear = [
        cell
        for row in rows
        if isinstance(cell := row.get(column), str)
        and "," in cell
        and not (is_literal(cell) or {*"\r\n|;"} & {*cell.strip()})
    ]
    if 2 * len(unclear) > len(rows):
        raise RecipeDataError(
            f"{sheet.name} has each recipe's ingredients on one line, as in {unclear[0][:80]!r}, "
            "where a comma may or may not end an ingredient. If it does, set "
            '`ingredient_separator: ","` under the corpus in params.yaml. If not, put each '
            "ingredient on its own line."
        )
