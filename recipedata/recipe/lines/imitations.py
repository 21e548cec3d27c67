"""Whether a line means an imitation ("mock tuna") or the real thing ("clams in the shell")."""

import re
from collections.abc import Iterator, Sequence

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import split
from recipedata.recipe.lines.roles import (
    ANIMALS,
    LIKENESSES,
    MEATLESS,
    OF_AN_ANIMAL,
    SUBSTITUTES,
    Role,
)
from recipedata.recipe.lines.scanner import Token

#: "Mock turtle soup" and "veggie beef stew" have meat, so a dish is not among these.
_IMITATED = ANIMALS | {"animal by-product", "broth", "condiment", "fat"}
#: What stands in for these is usually made of fish.
_MADE_OF_FISH = frozenset({"crab", "lobster", "roe", "scallop"})
_NAMES = (Role.FOOD, Role.CUT)
_OF_AN_ANIMAL = {kind: re.compile(rf"\b(?:{'|'.join(w)})\b") for kind, w in OF_AN_ANIMAL.items()}
_OF_ANY_ANIMAL = re.compile("|".join(w for wordings in OF_AN_ANIMAL.values() for w in wordings))


def is_imitation(tokens: Sequence[Token], kinds: frozenset[str]) -> bool:
    """Whether a phrase calls its food, which is of these kinds, a meatless copy."""
    names = [at for at, token in enumerate(tokens) if token.role in _NAMES]
    if not names or kinds.isdisjoint(_IMITATED):
        return False
    for at, token in enumerate(tokens):
        if token.role is not Role.IMITATION:
            continue
        following = tokens[at + 1 : at + 2]
        # "Substitute chicken" is advice, and "veggie-stuffed chicken" is chicken.
        if token.words in SUBSTITUTES:
            describes = at - 1 == names[-1]
        else:
            is_first = at < names[0] or tokens[at - 1].words in LIKENESSES
            describes = is_first and not any(t.role is Role.MADE_WITH for t in following)
        if describes and (token.value or kinds.isdisjoint(_MADE_OF_FISH)):
            return True
    if len(names) != 2 or names[1] - names[0] > 1 or "meat" not in kinds:
        return False
    base, form = (tokens[at].words for at in names)
    return (base, form) in MEATLESS


def without_false_marks(skeleton: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Each class that a line speaks of as an animal's, and the line less the marks against it."""
    if not _OF_ANY_ANIMAL.search(skeleton) or " or " in skeleton:
        return
    for kind, pattern in _OF_AN_ANIMAL.items():
        if pattern.search(skeleton):
            wordings = "|".join(
                " ".join(split(wording))
                for name, mark in lexicon.marks.items()
                if kind in mark.free_of
                for wording in filter(None, (name, *mark.wordings.split("|")))
            )
            if (plain := re.sub(rf"\b(?:{wordings})\b(?! fed)", "", skeleton)) != skeleton:
                yield kind, plain
