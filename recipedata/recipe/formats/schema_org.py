"""Finds the recipes in JSON-LD as sites publish it, and reads them as schema.org defines them."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from recipedata.files import limits
from recipedata.files.delimited import folded
from recipedata.files.records import RecordError, Row
from recipedata.recipe.formats.breaks import broken, heading
from recipedata.recipe.formats.cells import lines_of, steps_of, tags_of
from recipedata.recipe.formats.drafts import Reason

_HOLDERS = ("@graph", "mainEntity", "itemListElement", "item", "hasPart")
_INGREDIENTS = ("recipeIngredient", "ingredients", "supply")
_STEPS = ("recipeInstructions", "step", "steps")
_READ = ("name", "headline", "keywords", "recipeCategory", "suitableForDiet", "nutrition")
_PICTURES = ("image", "video", "url")
_PREFIX = re.compile(r"^(?:schema:|https?://schema\.org/)")
_NO_RECIPE = RecordError(Reason.NOT_A_RECIPE, "It has no node whose @type is Recipe.")
_PAGE_BLOCKS = 1_000
_MAX_NODES = 100_000  # References can multiply a small record without bound.

# UN/CEFACT Recommendation 20, which `unitCode` follows.
_UNITS = {
    "MGM": "mg",
    "GRM": "g",
    "KGM": "kg",
    "ONZ": "oz",
    "LBR": "lb",
    "MLT": "ml",
    "CLT": "cl",
    "DLT": "dl",
    "LTR": "l",
    "OZA": "fl oz",
    "OZI": "fl oz",
    "G21": "cup",
    "G24": "tbsp",
    "G25": "tsp",
    "GLL": "gallon",
    "GLI": "gallon",
    **dict.fromkeys(("PT", "PTI", "PTL"), "pint"),
    **dict.fromkeys(("QT", "QTI", "QTL"), "quart"),
    **dict.fromkeys(("C62", "EA", "H87"), ""),
}


def is_linked_data(value: Any) -> bool:
    nodes = value if isinstance(value, list) else [value]
    return any(isinstance(n, dict) and n.keys() & {"@context", "@graph", "@type"} for n in nodes)


def recipes_in(blocks: Iterable[Any], *, one_page: bool) -> Iterator[Row | RecordError]:
    """A page's other nodes, such as its breadcrumbs, are no records. A page with no recipe is."""
    remaining = iter(blocks)
    page = list(islice(remaining, _PAGE_BLOCKS if one_page else 0))
    shared, found = dict(_identified(page)), False
    for block in chain(page, remaining):
        nodes = ChainMap(dict(_identified(block)), shared)
        rows = (
            [block] if isinstance(block, RecordError) else [_row(r, nodes) for r in _recipes(block)]
        )
        found |= bool(rows)
        yield from rows if rows or one_page else [_NO_RECIPE]
    if one_page and not found:
        yield _NO_RECIPE


def _is_recipe(node: Row) -> bool:
    return bool(re.search(r"\brecipe\b", str(node.get("@type")), re.IGNORECASE))


def _recipes(node: Any, depth: int = limits.NESTING) -> Iterator[Row]:
    if isinstance(node, dict):
        if _is_recipe(node):
            yield node
            return
        node = [child for key, child in node.items() if _PREFIX.sub("", key) in _HOLDERS]
    if isinstance(node, list) and depth:
        for child in node:
            yield from _recipes(child, depth - 1)


def _identified(node: Any, depth: int = limits.NESTING) -> Iterator[tuple[str, Row]]:
    """Each node that an `@id` can refer to."""
    if isinstance(node, dict):
        if isinstance(node.get("@id"), str) and not _is_reference(node):
            yield node["@id"], node
        node = list(node.values())
    if isinstance(node, list) and depth:
        for child in node:
            if isinstance(child, list | dict):
                yield from _identified(child, depth - 1)


def _is_reference(node: Any) -> bool:
    has_id = isinstance(node, dict) and isinstance(node.get("@id"), str)
    return has_id and node.keys() <= {"@id", "@type"}


def _row(node: Row, nodes: Mapping[str, Row]) -> Row | RecordError:
    recipe = _unprefixed(node)
    addresses = (recipe.get(key) for key in ("url", "@id", "mainEntityOfPage"))
    reader = _Reader(nodes)
    try:
        plain = {key: reader.plain(recipe.get(key)) for key in _READ}
        lines, steps = reader.contents(recipe)
        nutrition = plain["nutrition"]
        return {
            **recipe,
            "address": next((a for a in addresses if str(a).startswith("http")), None),
            "name": _title(plain["name"] or plain["headline"]),
            "recipeIngredient": lines + reader.inner_lines,
            "recipeInstructions": steps,
            "keywords": _tags(plain["keywords"]),
            "recipeCategory": _tags(plain["recipeCategory"]),
            "suitableForDiet": _diets(plain["suitableForDiet"]),
            "nutrition": _first(nutrition),
        }
    except RecordError as error:
        return RecordError(error.reason, f"The recipe {error.detail}.")


class _Reader:
    """Turns one recipe's JSON-LD into plain lists, objects and texts."""

    def __init__(self, nodes: Mapping[str, Row]) -> None:
        self._nodes, self._budget = nodes, _MAX_NODES
        self.inner_lines: list[str] = []
        """The lines of the recipes among the steps."""

    def contents(self, recipe: Row, depth: int = limits.NESTING) -> tuple[list[str], list[str]]:
        """The recipe's own lines and its steps, under any of the properties for them."""
        found: list[list[str]] = []
        for keys, texts_of in ((_INGREDIENTS, lines_of), (_STEPS, steps_of)):
            texts: list[str] = []
            for key in keys:
                value = self.plain(recipe.get(key), depth, within=key)
                more, said = texts_of([value] if isinstance(value, str) else value), set(texts)
                texts += (" ".join(text.split()) for text in more if text not in said)
            found.append(texts)
        return found[0], found[1]

    def plain(self, node: Any, depth: int = limits.NESTING, within: str | None = None) -> Any:
        """`within` is the property, if it holds ingredients or steps."""
        self._budget -= 1
        if depth <= 0 or self._budget < 0:
            raise RecordError(Reason.TOO_DEEP, "is nested too deeply, or refers to itself")
        if isinstance(node, list):
            return [self.plain(child, depth - 1, within) for child in node]
        if not isinstance(node, dict):
            return node
        if _is_reference(node):
            if within and node["@id"] not in self._nodes:
                detail = f"refers in {within} to {node['@id'][:80]!r}, which the record lacks"
                raise RecordError(Reason.UNKNOWN_REFERENCE, detail)
            if (id_ := node["@id"]) not in self._nodes:
                return id_
            node = self._nodes[id_]
        node = _unprefixed(node)
        for key in ("@value", "@list", "@set"):
            if key in node and all(other.startswith("@") for other in node):
                return self.plain(node[key], depth - 1, within)
        if within and _is_recipe(node):
            return self._inner(node, depth - 1, within)
        if isinstance(node.get("item"), str) and node["item"] in self._nodes:
            node["item"] = {"@id": node["item"]}
        return _measured(
            {
                key: self.plain(child, depth - 1, within)
                for key, child in node.items()
                # Outside the contents, a node's links lead to the rest of the site.
                if key not in _PICTURES and (within or not _is_reference(child))
            }
        )

    def _inner(self, recipe: Row, depth: int, within: str) -> Any:
        """A recipe that is part of another adds its lines and steps to the other's."""
        name = _title(self.plain(recipe.get("name"), depth))
        lines, steps = self.contents(recipe, depth)
        about = self.plain([recipe.get("description"), recipe.get("text")], depth, within)
        if within in _INGREDIENTS:
            return [heading(name), *lines] if lines else name
        self.inner_lines += filter(None, [heading(name), *lines]) if lines else []
        return {"name": name, "steps": [about, steps]}


def _unprefixed(node: Row) -> Row:
    return {_PREFIX.sub("", key): value for key, value in node.items()}


def _measured(node: Row) -> Row:
    """Spells out a `PropertyValue`'s or a `QuantitativeValue`'s range and unit."""
    if limits_ := [str(node.pop(key)) for key in ("minValue", "maxValue") if key in node]:
        node.setdefault("value", "-".join(limits_))
    if isinstance(code := node.get("unitCode"), str):
        del node["unitCode"]
        node["unitText"] = node.get("unitText") or _UNITS.get(code.upper(), code)
    return node


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value


def _title(value: Any) -> str:
    return " ".join(" ".join(chain(*map(broken, tags_of([_first(value)])))).split())


def _tags(value: Any) -> list[str]:
    """Commas part keywords, in a list's items too."""
    return [tag for text in tags_of(value) for tag in text.split(",")]


def _diets(value: Any) -> list[str]:
    """`https://schema.org/GlutenFreeDiet` and `schema:GlutenFreeDiet` are the tag `gluten free`."""
    names = [re.split(r"[/:#]", diet.strip())[-1] for diet in _tags(value)]
    return [folded(name).removesuffix("_diet").replace("_", " ") for name in names]
