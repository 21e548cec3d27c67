"""Applies the `nutrition` column of a user's overrides to the built-in figures and weights."""

import re
from collections.abc import Mapping
from dataclasses import replace

from recipedata.errors import suggest
from recipedata.food.lexicon.entries import Entry
from recipedata.food.lexicon.hierarchy import Hierarchy
from recipedata.food.lexicon.nutrition import Link, Links, built_in_links, forms_of
from recipedata.food.nutrients import Figures

_VALUE = re.compile(r"(?:(?P<form>\w+) )?(?P<name>\w+) ?= ?(?P<number>\d*\.?\d+)", re.ASCII)
_USAGE = (
    "is not understood. Write `calorie=120`, `cup=160` or `cooked fat=2.5`, with a decimal point "
    "and no unit."
)
#: The most that each can be. Any other name is that of a weight in grams.
_LIMITS = {"calorie": 902, "fat": 100, "carb": 100, "sugar": 100, "edible": 1}
_MAX_GRAMS = 100_000


def amended_links(lexicon: Hierarchy) -> Links:
    """The built-in links, and one for each food whose row gives figures or weights."""
    links = dict(built_in_links())
    for row in lexicon.rows_with("nutrition"):
        stated = _read(row)
        forms = dict(links.get(row.name) or forms_of(row.name, lexicon, links))
        # The weights of other forms and sizes are worked out again from those that are stated.
        pieces = stated.get("", {}).keys() - {"cup"}
        if "each" in pieces:
            pieces |= {"large", "small"}
        for form, link in forms.items():
            kept = {word: grams for word, grams in link.grams.items() if word not in pieces}
            forms[form] = replace(link, grams=kept)
        for form in sorted({"", *stated}):
            start = forms.get(form) or forms.get("")
            forms[form] = _amended(start, stated.get(form, {}), row)
        links[row.name] = forms
    return links


def _read(row: Entry) -> dict[str, dict[str, float]]:
    """The row's numbers, by form and then by name."""
    built_in = [item for forms in built_in_links().values() for item in forms.items()]
    forms = sorted({form for form, _ in built_in if form})
    names = [*_LIMITS, *sorted({word for _, link in built_in for word in link.grams})]
    stated: dict[str, dict[str, float]] = {}
    for text in row.nutrition:
        if not (parts := _VALUE.fullmatch(text)):
            raise row.error("nutrition", text, _USAGE)
        form, name, number = parts["form"] or "", parts["name"], float(parts["number"])
        most = _LIMITS.get(name, _MAX_GRAMS)
        if form and form not in forms:
            problem = f"names no form: {suggest(form, forms)}"
        elif name not in names:
            problem = f"names no nutrient or measure: {suggest(name, names)}"
        elif name in stated.setdefault(form, {}):
            problem = f"gives {name} a second time. Keep one."
        elif form and name == "edible":
            problem = "has a form, but all forms share it. Delete the form."
        elif number > most:
            problem = f"is over {most:,}. Give kcal or grams in 100 g, and edible as a share."
        elif not number and name not in Figures._fields:
            problem = "must be over 0."
        else:
            stated[form][name] = number
            continue
        raise row.error("nutrition", text, problem)
    return stated


def _amended(link: Link | None, numbers: Mapping[str, float], row: Entry) -> Link:
    figures = {name: numbers[name] for name in Figures._fields if name in numbers}
    if link is None:
        if missing := [name for name in Figures._fields if name not in figures]:
            problem = f"lacks {', '.join(missing)}. {row.name} has no figures, so give all four."
            raise row.error("nutrition", "|".join(row.nutrition), problem)
        link = Link(row.name, Figures(**figures), {})
    source = row.name if len(figures) == len(Figures._fields) else link.description
    grams = {word: number for word, number in numbers.items() if word not in _LIMITS}
    return Link(
        f"{source.removesuffix(' (overridden)')} (overridden)" if numbers else source,
        link.figures._replace(**figures),
        {**link.grams, **grams},
        numbers.get("edible", link.edible),
    )
