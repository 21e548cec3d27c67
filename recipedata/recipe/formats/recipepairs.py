"""Undoes what the published RecipePairs did to its ingredient names and steps."""

import re
from functools import lru_cache
from typing import Any

# Each name's last word was made singular by rules for English and Latin, whether it was a plural
# or not. Each pattern here reverses one rule, and spares the words that really end that way.
_ENDINGS = [
    (re.compile(pattern), ending)
    for pattern, ending in {
        r"\b(?!(?:all|calc|geran|magnes|med|nasturt|potass|prem|psyll|sod)ium)(\w+[ti])um$": r"\1a",
        r"\b(?!(?:ca|cara|kni|li|sa|wi)fe)(\w+[^f\W])fe$": r"\1ves",
        r"\b(asparag|cact|citr|cousco|hibisc|humm|lot|octop)u$": r"\1us",
        r"\b(molass)$": r"\1es",
        r"\b(brown|chil|chill|cook|krisp|smooth|vegg)y$": r"\1ies",
        r"\b(sl)ouse$": r"\1ice",
        r"\b(ra|so)man$": r"\1men",
        r"\bbasis$": "bases",
        r"\b(bitter|green|grit)$": r"\1s",
        # Only a part of these names was kept.
        r"^(broiler|fryer|roaster)$": r"\1 chicken",
        r"^round$": "beef round",
        r"^((?:lowfat |nonfat |fat free )?half)$": r"\1 and half",
    }.items()
]
_SHORTENED = "approx appr c dr e.g i.e lb lbs lg med mr mrs no oz pkg pt qt sm st tbl tbs tbsp tsp"
_NO_END = {f"{word}." for word in _SHORTENED.split()}


def names(items: Any) -> Any:
    """`pastum` is pasta, `olife` is olives, and `bay leafe` is bay leaves."""
    if not isinstance(items, list):
        return items
    return [_name(item) if isinstance(item, str) else item for item in items]


def steps(text: Any) -> Any:
    """The sentences of a method that is one lower-case string."""
    if not isinstance(text, str):
        return text
    sentences: list[list[str]] = [[]]
    for word in text.split(" "):
        sentences[-1].append(word)
        if (
            word.rstrip("\"')").endswith((".", "!", "?"))
            and word.lstrip("(/-0123456789") not in _NO_END
        ):
            sentences.append([])
    return [" ".join(words) for words in sentences if words]


@lru_cache(maxsize=1 << 16)
def _name(name: str) -> str:
    for pattern, ending in _ENDINGS:
        name = pattern.sub(ending, name)
    return name
