"""Find the cooking actions in a step. verbs.txt, which is model-written, lists their lemmas."""

import re
from collections.abc import Container, Iterator
from importlib.resources import files
from typing import NamedTuple

VERBS = frozenset((files(__package__) / "verbs.txt").read_text("utf-8").split())

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[,;:(]|[.!?](?!\S)|\n")
_SPELLINGS = {
    **{verb: verb for verb in VERBS},
    **{verb.replace("ize", "ise"): verb for verb in VERBS if verb.endswith("ize")},
    "sauté": "saute",
    "purée": "puree",
    "mould": "mold",
    "unmould": "unmold",
}
_GERUNDS = {
    f"{stem}ing": lemma
    for verb, lemma in sorted(_SPELLINGS.items())
    for stem in (verb, verb.removesuffix("e"), verb + verb[-1])
}
#: After these, a lemma is a noun or an adjective: "the mix", "over low heat", "until smooth".
_NOUN_CUES = frozenset(
    """a an the each every any some this that your another of on in into onto over from off with
    for at until is are be very too low medium high moderate golden light dark bottom""".split()  # noqa: SIM905
)
#: Only after these is a gerund an action: "cook, stirring", but "a large baking dish".
_GERUND_CUES = frozenset({",", "(", "after", "and", "before", "by", "continue", "keep", "while"})


class Action(NamedTuple):
    start: int
    #: The lemma.
    verb: str


def actions(step: str, in_foods: Container[int]) -> Iterator[Action]:
    """A step's actions, in order. No action starts at a place `in_foods`."""
    earlier = previous = ""
    follows_verb = False
    for token in _TOKEN.finditer(step):
        word, verb = token[0].lower(), None
        if word in _SPELLINGS:
            # "Bring to a boil" boils. The heat of "reduce heat" is its object.
            is_noun = follows_verb or (
                previous in _NOUN_CUES and (earlier, previous) != ("to", "a")
            )
            verb = None if is_noun else _SPELLINGS[word]
        elif previous in _GERUND_CUES:
            verb = _GERUNDS.get(word)
        follows_verb = False
        if verb and token.start() not in in_foods:
            follows_verb = True
            yield Action(token.start(), verb)
        earlier, previous = previous, word
