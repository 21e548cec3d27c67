"""Reduce a line to the tokens that bear on its amounts, so that like lines are parsed once."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from recipedata.recipe.amounts.numbers import NUMBER, value_of
from recipedata.recipe.amounts.separators import settled
from recipedata.recipe.amounts.units import (
    COUNTED,
    REGIONAL,
    SIZES,
    SPELLINGS,
    WORDS,
    listed,
    plural,
)
from recipedata.recipe.patterns import Replace, Text, matches, rewritten

#: Stands for any run of other words.
OTHER = "_"
_LETTERS = "A-Za-zÀ-ÖØ-öø-\u1fff"
#: The first two kinds hold digits and are no amounts: "2%", "350°", "V8", a tag.
TOKEN = (
    rf"(?:{NUMBER}) ?[%°º]|[ABV]\.?-?[0-9]+|</?[a-z][^<>]*>|{NUMBER}"
    rf"|[{_LETTERS}]+(?:['’][a-z]+)?|[-–—‐‑−,;:=()\[\]/+&×*~#\"”″]"
)
_TOKEN = re.compile(TOKEN)
_NUMBER = re.compile(NUMBER)


class Token(NamedTuple):
    #: A letter or sign, as in `_MEANINGS`. In figures, "F" is a fraction and "n" any other.
    kind: str
    text: str
    #: A number's value. A unit has 1 in the singular, 2 in the plural and 0 if it is abbreviated.
    value: float = 0.0
    #: How many of its unit it is. A UK pint is 568 of "ml".
    times: float = 1.0


def _kinds(kind: str, wordings: str) -> dict[str, Token]:
    return {wording: Token(kind, wording) for wording in listed(wordings)}


def _number_of(spelling: str) -> int:
    unit = SPELLINGS[spelling]
    has_s = spelling.endswith("s") and len(spelling) > 2 and SPELLINGS.get(spelling[:-1]) == unit
    if has_s or spelling == plural(unit):
        return 2
    return int(unit in COUNTED or spelling == "cup" or len(spelling.split()[-1]) > 4)


# The kinds: u unit, s size, w number word, T tens, q denominator, d dozen, h hedge, v vague number,
# k word after a count, e each, l total, f remark, i instruction, t to, r or, o of, m minus.
_MEANINGS = {
    **{spelling: Token("u", unit, _number_of(spelling)) for spelling, unit in SPELLINGS.items()},
    **{wording: Token("u", "ml", times=ml) for wording, ml in REGIONAL.items()},
    **{spelling: Token("s", size) for spelling, size in SIZES.items()},
    **{word: Token("wT"[value >= 20], word, value) for word, value in WORDS["numbers"].items()},
    **{
        word + ending: Token("q", word, 1 / parts)
        for word, parts in WORDS["denominators"].items()
        for ending in ("", "s")
    },
    **{word: Token("d", word, 12) for word in ("dozen", "dozens", "doz")},
    **{word: Token("w", word, 2) for word in ("couple", "a couple")},
    **_kinds("h", WORDS["hedges"]),
    **_kinds("a", "a, an"),
    **_kinds("v", "few, a few, several, a little, a bit"),
    **_kinds("t", "to"),
    **_kinds("r", "or"),
    **_kinds("o", "of, from"),
    **_kinds("e", "each, apiece, ea, per"),
    **_kinds("l", "total, in total, in all, altogether, combined, together"),
    **_kinds("k", "no, nos, number, numbers, count, ct, whole"),
    **_kinds("f", "for, more, extra, divided, optional, as, if"),
    **_kinds("i", "into, cut, with, such as, serves, makes, yields, page, step, note"),
    **_kinds("x", "x, ×, *, by"),
    **_kinds("&", "and, &"),
    **_kinds("+", "plus, +"),
    **_kinds("m", "minus, less"),
    **_kinds("-", "-, –, —, ‐, ‑, −"),
    **_kinds("(", "(, ["),
    **_kinds(")", "), ]"),
    **_kinds(":", ":, ="),
    **_kinds("/", "/"),
    **{sign: Token(",", sign) for sign in ",;"},
    **_kinds(OTHER, WORDS["names"]),
    **{f"{name}s": Token(OTHER, name) for name in listed(WORDS["names"])},
    "pound cake flour": Token("u", "lb"),
}
_KNOWN = sorted({word for wording in _MEANINGS for word in wording.split() if not word.isdigit()})
#: The first two words of each wording that has several.
_PAIRS = frozenset(tuple(wording.split()[:2]) for wording in _MEANINGS if " " in wording)
_OPENERS = frozenset(first for first, _ in _PAIRS)
_SEPARATOR = "|"


def _any_of(kinds: str) -> str:
    """Matches a word of an outline that has one of these kinds, or no meaning by itself."""
    words = [word for word in _KNOWN if _MEANINGS.get(word, Token(OTHER, "")).kind in kinds]
    return "|".join(re.sub(r"[][()+*]", r"\\\g<0>", word) for word in [OTHER, *words])


# What these leave out changes no amount, and fewer outlines are left to parse.
_ENDINGS = "|".join(word for word in _KNOWN if word not in _MEANINGS and word not in _OPENERS)
_LONE_WORD = rf"((?:^|[_,]|cups|spoons?|ounces|pounds)\|)(?:{_ENDINGS})(\||$)"
_WITHIN_FOOD = rf"_(?:\|(?:{_any_of('_hskro&-/,')}))*\|_"
_CUTTING = rf"\|(?:cut|into)\|(?:{_any_of('_hskrotix&-/uwq')}|[0-9/¼-¾⅐-⅞]+|\|)*$"
_AFTER_AMOUNTS = rf"_(?:\|(?:{_any_of('_hskrotfi&-/+m(),:')}))+$"


def outline(line: Text) -> Text:
    """A line's words and signs, with OTHER for each run of those that bear on no amount."""
    return rewritten(
        matches(settled(line), TOKEN, _SEPARATOR, _outlined),
        Replace(_CUTTING, "|_", once=True),
        Replace(_LONE_WORD, f"${{1}}{OTHER}$2"),
        Replace(_WITHIN_FOOD, OTHER),
        Replace(_AFTER_AMOUNTS, OTHER, once=True),
    )


def _lower(word: str) -> str:
    """A capital T is a tablespoon, and a small one a teaspoon."""
    return word if word == "T" else word.lower()


@lru_cache(maxsize=1 << 16)
def _outlined(word: str) -> str:
    return _lower(word) if _lower(word) in _KNOWN or _NUMBER.fullmatch(word) else OTHER


def outline_tokens(outlined: str) -> list[Token]:
    return _tokens(outlined.split(_SEPARATOR))[0]


def line_tokens(line: str) -> tuple[list[Token], list[tuple[int, int]]]:
    """A line's tokens, and the span of each."""
    found = list(_TOKEN.finditer(settled(line)))
    tokens, ends = _tokens([_lower(match[0]) for match in found])
    return tokens, [(found[a].start(), found[b - 1].end()) for a, b in pairwise([0, *ends])]


def shape_of(tokens: Sequence[Token]) -> str:
    """One letter for each token."""
    return "".join([token.kind for token in tokens])


@lru_cache(maxsize=1 << 14)
def _meaning(word: str) -> Token:
    if _NUMBER.fullmatch(word) and (value := value_of(word)):
        return Token("F" if value < 1 and word.strip("0123456789.,") else "n", word, value)
    return _MEANINGS.get(word) or Token(OTHER, word)


def _tokens(words: Sequence[str]) -> tuple[list[Token], Sequence[int]]:
    """The tokens, and for each the place of the word after it. Several words may make one."""
    unhyphenated = [word for word in words if word != "-"]
    if _PAIRS.isdisjoint(pairwise(unhyphenated)):
        return list(map(_meaning, words)), range(1, len(words) + 1)
    tokens, ends, at = [], [], 0
    while at < len(words):
        token, length = _meaning(words[at]), 1
        if words[at] in _OPENERS:
            for span in range(2, min(5, len(words) - at) + 1):
                wording = " ".join([word for word in words[at : at + span] if word != "-"])
                if wording in _MEANINGS and words[at + span - 1] != "-":
                    token, length = _MEANINGS[wording], span
        # "Pound cake flour" is a unit and then a food.
        at += 1 if token.text == "lb" else length
        tokens.append(token)
        ends.append(at)
    return tokens, ends
