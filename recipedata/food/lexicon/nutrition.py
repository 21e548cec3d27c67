"""Find the USDA food that stands for a name of the lexicon.

usda.csv is an extract of the USDA National Nutrient Database for Standard Reference, Release 28
(US Department of Agriculture, Agricultural Research Service; public domain). links.csv is
model-written.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from recipedata.food.data_files import read_csv
from recipedata.food.lexicon.hierarchy import Hierarchy
from recipedata.food.lexicon.marks import MARKS
from recipedata.food.nutrients import Figures

#: The mark that an entry is given if it cancels the `high` of the food that it inherits from.
_CANCELLED = {"fat": "low-fat", "sugar": "low-sugar", "carb": "low-carb"}


@dataclass(frozen=True)
class Link:
    """A USDA food, with the grams in its measures and the share of it that is eaten as bought."""

    description: str
    figures: Figures
    grams: Mapping[str, float]
    edible: float = 1.0


#: Each linked name's foods by form, where "" is the usual one. Empty if no USDA food is like it.
Links = Mapping[str, Mapping[str, Link]]


def _numbers(cell: str) -> dict[str, float]:
    pairs = (pair.split("=") for pair in cell.split("|") if pair)
    return {name: float(number) for name, number in pairs}


def _link(row: Mapping[str, str], food: Mapping[str, str]) -> Link:
    theirs, ours = _numbers(food["grams"]), _numbers(row["grams"])
    if "each" in ours:
        # USDA's large tomato says nothing of a cherry tomato.
        theirs = {word: grams for word, grams in theirs.items() if word not in ("large", "small")}
    amended = _numbers(row["figures"])
    return Link(
        row["description"] + (" (amended)" if amended else ""),
        Figures(*(amended.get(name, float(food[name] or 0)) for name in Figures._fields)),
        {word: grams for word, grams in (theirs | ours).items() if grams},
        float(row["edible"] or 1),
    )


@cache
def built_in_links() -> Links:
    foods = {food["ndb"]: food for food in read_csv("nutrition/usda.csv")}
    links: dict[str, dict[str, Link]] = {}
    for row in read_csv("nutrition/links.csv"):
        forms = links.setdefault(row["entry"], {})
        if row["ndb"]:
            forms[row["form"]] = _link(row, foods[row["ndb"]])
    return links


def forms_of(name: str, lexicon: Hierarchy, links: Links) -> dict[str, Link]:
    """A name's foods by form: its own, its unmarked food's, or its nearest linked kind's."""
    mark, _, plain = name.partition(" ")
    if name not in links and mark in lexicon.marks and plain in lexicon:
        if "imitation meat" in lexicon.kinds(name) - lexicon.kinds(plain):
            meat, imitation = forms_of(plain, lexicon, links), links["imitation meat"][""]
            return {"": replace(imitation, grams=meat[""].grams) if meat else imitation}
        return _with_mark(forms_of(plain, lexicon, links), mark, "drink" in lexicon.kinds(plain))
    linked = {kind for kind in lexicon.kinds(name) if kind in links}
    kinds = sorted(linked, key=lambda kind: _nearness(kind, name, linked, lexicon))
    if not kinds or not (forms := links[kinds[-1]]):
        return {}
    cups = [links[k][""].grams["cup"] for k in kinds if links[k] and "cup" in links[k][""].grams]
    usual = replace(forms[""], grams={"cup": cups[-1], **forms[""].grams}) if cups else forms[""]
    forms = {
        form: replace(link, grams=_measures(link, usual), edible=usual.edible)
        for form, link in forms.items()
    }
    for nutrient in sorted((lexicon.high(kinds[-1]) - lexicon.high(name)) & _CANCELLED.keys()):
        forms = _with_mark(forms, _CANCELLED[nutrient], is_drink=False)
    return forms


def _nearness(
    kind: str, name: str, linked: set[str], lexicon: Hierarchy
) -> tuple[bool, bool, int, str]:
    """Orders a food's kinds. Of two parents, the one that its name ends with is the nearer."""
    is_lowest = not any(kind in lexicon.kinds(other) for other in linked - {kind})
    return is_lowest, name.endswith(kind.rpartition(" ")[2]), len(lexicon.kinds(kind)), kind


def _measures(link: Link, usual: Link) -> Mapping[str, float]:
    """A form's measures. A piece keeps its calories as it dries or cooks, so its weight changes."""
    scale = min(1.0, usual.figures.calorie / (link.figures.calorie or 1))
    grams = {word: grams * (1 if word == "cup" else scale) for word, grams in usual.grams.items()}
    return {**grams, **link.grams}


def _with_mark(forms: Mapping[str, Link], mark: str, is_drink: bool) -> dict[str, Link]:
    changed = dict(forms)
    for form, link in forms.items():
        if (figures := _marked(link.figures, mark, is_drink)) != link.figures:
            changed[form] = replace(
                link, description=f"{link.description} ({mark})", figures=figures
            )
    return changed


def _marked(plain: Figures, mark: str, is_drink: bool) -> Figures:
    """The figures of a marked food. A gram less of fat saves 9 kcal, and of carbohydrate 4."""
    if mark not in MARKS or not MARKS[mark].keeps:
        return plain
    is_diet_drink = is_drink and mark == "low-calorie"
    of_fat, of_sugar, of_starch = MARKS["sugar-free" if is_diet_drink else mark].keeps
    fat, sugar = plain.fat * of_fat, plain.sugar * of_sugar
    carb = sugar + max(plain.carb - plain.sugar, 0) * of_starch
    saved = 9 * (plain.fat - fat) + 4 * (plain.carb - carb)
    return Figures(max(plain.calorie - saved, 4 * carb + 8 * fat, 0), fat, carb, sugar)
