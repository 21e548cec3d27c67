"""Rewrites an ingredient line, and keeps its amount and as much of its wording as still holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from recipedata.editing.canonical import CanonicalRecipe
from recipedata.editing.rewording import Swap, plural_if_usual, splice, worded
from recipedata.editing.steps import Outcomes, loses_flesh, rewrite_steps
from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.lexicon.stems import key
from recipedata.ingredients.parsing import parse
from recipedata.ingredients.parsing.roles import UNITS

_UNIT = rf"(?:{'|'.join(UNITS)})(?:e?s)?\b"
_AMOUNT = re.compile(rf"(?i)(?:(?:[\d¼-¾⅐-⅞]+|\([^()]*\)|{_UNIT}|(?:to|of)\b)[\s./⁄,–-]*+)*")
_MEASURE = re.compile(r"(?i)(?<![a-z])(?:k?g|gram|lb|pound|oz|ounce|cup|tbsp|t\w+spoon|can)s?\b")
_COUNT = re.compile(r"([\d/½ -]*[\d½]) (?!\(|slices|strips)")
#: Examples of a replaced food, which do not apply to its substitute.
_EXAMPLE = re.compile(
    r"(?i) ?\((?:such as|e\.g|i\.e|like|preferably)\b[^()]*\)|,? such as\b[^,()]*"
)
#: Preparations of meat that also apply to its substitute.
_PREPARATION = re.compile(
    r"(?i)(?:,| -) (?:\w+ly )?(?:chopped|crumbled|cubed|cut (?:in|into)|diced|divided|minced"
    r"|optional|or (?:more|to)|shredded|sliced|to taste)\b[^,()]*| ?\((?:about|optional|\d)[^()]*\)"
)
#: Names that "gluten-free" and the like cannot go before: "wheat cereal", a brand's product.
_UNMARKABLE = re.compile(r"(?i)[®™]|\b(?:barley|rye|wheat)\b")


@dataclass(frozen=True)
class Line:
    text: str
    name: str
    #: Canonical ingredients, then those `unrecognised` that are further foods.
    foods: tuple[str, ...]
    unrecognised: tuple[str, ...]
    has_alternatives: bool

    @classmethod
    def read(cls, text: str, lexicon: Lexicon) -> Self:
        read = parse(text, lexicon)
        lacking = tuple(read["unrecognised"])
        # "Duck leg confit" is read as duck, and as itself. It is one food.
        known = {word for food in read["ingredients"] for word in key(food)}
        foods = (*read["ingredients"], *(name for name in lacking if known.isdisjoint(key(name))))
        return cls(text, read["name"], foods, lacking, read["alternatives"])

    @property
    def is_counted(self) -> bool:
        """Whether its amount is in pieces, which says nothing of how much of another food."""
        return self.text[:1].isdigit() and not _MEASURE.search(self.text)


def rewrite_line(line: Line, outcome: Outcomes, lexicon: Lexicon) -> str | None:
    """The first wording that parses without a replaced food, or None if no food is left."""
    gone = {food for food in line.foods if outcome(food) != food}
    if not gone:
        return line.text
    left = list(dict.fromkeys(filter(None, map(outcome, line.foods))))
    if not left:
        return None
    words = (" or " if line.has_alternatives else " and ").join(map(plural_if_usual, left))
    for text in _wordings(line, words, outcome, lexicon):
        read = Line.read(text, lexicon)
        is_fit = all(food in left or outcome(food) == food for food in read.foods)
        if is_fit and len(read.foods) == len(left) and {*read.unrecognised} <= {*line.unrecognised}:
            return text
    return words


def _wordings(line: Line, words: str, outcome: Outcomes, lexicon: Lexicon) -> Iterator[str]:
    """Candidate wordings, starting with the one that keeps most of the line."""

    def reworded(text: str) -> str:
        recipe = CanonicalRecipe("", tuple(sorted(line.foods)), (text,))
        return rewrite_steps(recipe, outcome, lexicon).steps[0]

    text = _EXAMPLE.sub("", line.text)
    name = re.search(".*?".join(map(re.escape, line.name.split())), text) if line.name else None
    is_one_name = len(line.foods) == 1 or line.has_alternatives
    # An amount or a bracket within the name would be lost with it.
    if name and is_one_name and not re.search(r"[()]| \d", name[0]):
        old, new = line.foods[0], outcome(line.foods[0])
        is_flesh = loses_flesh(old, new, lexicon)
        before, after = text[: name.start()], text[name.end() :]
        after = "".join(_PREPARATION.findall(after)) if is_flesh else after
        if (rest := reworded(after)) != after:
            after = rest if rest[:1] in ",;" else f" {rest}"
        if is_flesh and line.is_counted and old not in lexicon.kinds(new or ""):
            if count := _COUNT.match(before):
                before = f"{count[1]} portion{'s' * (count[1] != '1')} of "
        elif len(line.foods) == 1 and not is_flesh and not _UNMARKABLE.search(name[0]):
            yield splice(before, worded(Swap(old, new), name[0]), after, is_flesh=False)
        yield splice(before, words, after, is_flesh=is_flesh)
    # By itself, "butter and flour" would be read as a command.
    yield reworded(f"Add {text}").removeprefix("Add ")
    amount = _AMOUNT.match(text)
    yield f"{amount[0].strip() if amount else ''} {words}".strip()
