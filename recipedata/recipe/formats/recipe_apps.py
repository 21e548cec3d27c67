"""Puts the ingredients and steps of Mealie, Paprika and Tandoor into the shapes of a plain table.

Each function drops only the program's own bookkeeping, and passes on whatever it does not know.
"""

import re
from collections.abc import Callable
from typing import Any

from recipedata.files.records import RecordError, Row
from recipedata.recipe.formats.drafts import Reason
from recipedata.recipe.formats.nesting import flattened

_MEALIE_KEYS = {"title", "display", "food", "unit", "referencedrecipe"}
_MEALIE_STEP_KEYS = {"title", "summary", "ingredientreferences", "notereferences"}
_PAPRIKA_LINK = re.compile(r"\[(?:recipe:([^\[\]]*+)|photo:[^\[\]]*+)\]")
_TANDOOR_TEMPLATE = re.compile(r"\{\{\s*+ingredients\[(\d{1,4})\](?:\.(\w++))?\s*+\}\}")
_TANDOOR_SCALE = re.compile(r"\{\{\s*+scale\(([\d.]++)\)\s*+\}\}")


def _each_object(change: Callable[[Row], Any], items: Any) -> Any:
    """A list with `change` applied to its objects. Any other value is returned as it is."""
    if not isinstance(items, list):
        return items
    return [change(item) if isinstance(item, dict) else item for item in items]


def mealie_lines(items: Any) -> Any:
    return _each_object(_mealie_line, items)


def mealie_steps(items: Any) -> Any:
    def step(item: Row) -> list[Any]:
        rest = {k: v for k, v in item.items() if _plain(k) not in _MEALIE_STEP_KEYS}
        return [{"section_title": item.get("title"), "headline": item.get("summary")} | rest]

    return _each_object(step, items)


def _mealie_line(item: Row) -> Any:
    given = {_plain(key): value for key, value in item.items()}
    if given.keys().isdisjoint(("note", "food", "display", "originaltext")):
        return item
    food = _name(given.get("food") or given.get("referencedrecipe"), given.get("quantity"))
    line = {key: value for key, value in item.items() if _plain(key) not in _MEALIE_KEYS}
    line |= {"food": food, "unit": _name(given.get("unit"), given.get("quantity"))}
    # A line that was never parsed is all in `note`, beside a quantity of 1 that means nothing.
    is_one = given.get("quantity") in (1, "1", "1.0")
    if not food and is_one and (given.get("disableamount") or not line["unit"]):
        line["quantity"] = None
    if not (food or given.get("note") or given.get("originaltext")):
        line["display"] = given.get("display")
    other = given.get("referencedrecipe")
    inner = other.get("recipe_ingredient") if isinstance(other, dict) else None
    return [{"heading": given.get("title")}, line, mealie_lines(inner)]


def paprika_text(text: Any) -> Any:
    """`[recipe:Pesto]` links to another recipe, and `[photo:1]` shows a picture."""
    return _PAPRIKA_LINK.sub(r"\1", text) if isinstance(text, str) else text


def tandoor_lines(steps: Any) -> list[Any]:
    """Each step has its own ingredients."""
    if steps and not (isinstance(steps, list) and any(isinstance(step, dict) for step in steps)):
        raise RecordError(
            Reason.NO_INGREDIENTS,
            "holds no ingredients, and we know of no other field that does. Name the right field "
            "with `columns: {ingredients: FIELD}`",
        )
    return [
        {"heading": step.get("name"), "items": items}
        for step in steps or ()
        if isinstance(step, dict) and (items := _tandoor_items(step))
    ]


def tandoor_steps(steps: Any) -> Any:
    return _each_object(_tandoor_step, steps)


def _tandoor_items(step: Row) -> list[Any]:
    def line(item: Row) -> Row:
        amount = None if item.get("no_amount") else item.get("amount")
        if isinstance(amount, str) and re.fullmatch(r"\d+\.\d+", amount):
            amount = float(amount)
        unit = None if item.get("no_amount") else _name(item.get("unit"), amount)
        # A header's text is its note, whatever food the row had before.
        if item.get("is_header") and item.get("note"):
            return {"heading": item["note"]}
        return item | {"amount": amount, "unit": unit, "food": _name(item.get("food"), amount)}

    items = step.get("ingredients")
    if not isinstance(items, list):
        return [items] if items else []
    return [line(item) if isinstance(item, dict) else item for item in items]


def _tandoor_step(step: Row) -> Row:
    """Fills in templates such as `{{ ingredients[0] }}`, which count the step's own from 0."""
    items = _tandoor_items(step)

    def filled(template: re.Match[str]) -> str:
        if int(template[1]) >= len(items) or not isinstance(item := items[int(template[1])], dict):
            return template[0]
        keys = [template[2]] if template[2] else ["amount", "unit", "food"]
        return " ".join(flattened([item.get(key) for key in keys]))

    kept = {key: value for key, value in step.items() if key not in ("ingredients", "type")}
    if isinstance(text := step.get("instruction"), str):
        kept["instruction"] = _TANDOOR_TEMPLATE.sub(filled, _TANDOOR_SCALE.sub(r"\1", text))
    return kept


def _name(thing: Any, amount: Any) -> Any:
    """The name of a food or a unit. Its other fields are about shopping and conversion."""
    if not isinstance(thing, dict) or "name" not in thing:
        return thing
    is_plural = isinstance(amount, int | float) and amount > 1
    plural = thing.get("plural_name") or thing.get("pluralName")
    return plural if is_plural and plural else thing["name"]


def _plain(key: Any) -> str:
    """Mealie writes `original_text` in an export, and `originalText` in its API."""
    return str(key).replace("_", "").lower()
