"""Finds the recipes in JSON-LD as sites publish it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ftfy.fixes import unescape_html

from recipedata.files import limits
from recipedata.files.delimited import folded
from recipedata.files.records import RecordError, Row
from recipedata.sources.cells import texts_of
from recipedata.sources.drafts import Reason

_HOLDERS = ("@graph", "mainEntity", "itemListElement", "item")
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z]\w*+(?:\s[^<>]*+|/)?>")
_NO_RECIPE = RecordError(Reason.NOT_A_RECIPE, "It has no node whose @type is Recipe.")


def is_linked_data(value: Any) -> bool:
    nodes = value if isinstance(value, list) else [value]
    return any(isinstance(n, dict) and n.keys() & {"@context", "@graph", "@type"} for n in nodes)


def recipes_in(blocks: Iterable[Any], *, one_page: bool) -> Iterator[Row | RecordError]:
    """A page's other nodes, such as its breadcrumbs, are no records. A page with no recipe is."""
    found = False
    for block in blocks:
        rows = [block] if isinstance(block, RecordError) else list(map(_row, _recipes(block)))
        found |= bool(rows)
        yield from rows if rows or one_page else [_NO_RECIPE]
    if one_page and not found:
        yield _NO_RECIPE


def _recipes(node: Any, depth: int = limits.NESTING) -> Iterator[Row]:
    if isinstance(node, dict):
        if re.search(r"\brecipe\b", str(node.get("@type")), re.IGNORECASE):
            yield node
            return
        node = [node[key] for key in _HOLDERS if key in node]
    if isinstance(node, list) and depth:
        for child in node:
            yield from _recipes(child, depth - 1)


def _row(recipe: Row) -> Row | RecordError:
    addresses = (recipe.get(key) for key in ("url", "@id", "mainEntityOfPage"))
    try:
        return {
            **recipe,
            "address": next((a for a in addresses if str(a).startswith("http")), None),
            "name": " ".join(_without_markup([recipe.get("name") or recipe.get("headline")])),
            "recipeIngredient": _without_markup(
                recipe.get("recipeIngredient") or recipe.get("ingredients")
            ),
            "recipeInstructions": _without_markup(recipe.get("recipeInstructions")),
            "suitableForDiet": _diets(recipe.get("suitableForDiet")),
        }
    except RecordError as error:
        return RecordError(error.reason, f"The recipe {error.detail}.")


def _without_markup(value: Any) -> list[str]:
    texts = [value] if isinstance(value, str) else texts_of(value)
    plain = [_TAG.sub("", _BREAK.sub("\n", unescape_html(t) if "&lt;" in t else t)) for t in texts]
    if isinstance(value, str):
        return [line for line in plain[0].splitlines() if line.strip()]
    return [" ".join(text.split()) for text in plain]


def _diets(value: Any) -> list[str]:
    """`https://schema.org/GlutenFreeDiet` is the tag `gluten free`."""
    given = value if isinstance(value, list) else [value]
    addresses = [diet.get("@id") if isinstance(diet, dict) else diet for diet in given]
    names = [a.rpartition("/")[2] for text in texts_of(addresses) for a in text.split(",")]
    return [folded(name).removesuffix("_diet").replace("_", " ") for name in names]
