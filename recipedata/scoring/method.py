"""Judges whether steps describe the same method as others, in whatever words."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recipedata.food.lexicon.stems import stem
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import CACHED_RECIPES

#: Each measure gives nothing at its first figure, and full marks from its second. The gap to a
#: perfect match is the room for other words.
_WORDS, _ORDER, _FINISH = (0.12, 0.32), (-0.5, 0.0), (0.15, 0.4)
_FRESH, _GRAMMAR, _LINKS = (0.4, 0.9), (0.75, 0.93), (0.05, 0.2)
#: What is left of the score of steps that skip the cooking, or stop before its end.
_UNCOOKED = 0.4
#: What is left for each other technique that they skip.
_PER_TECHNIQUE = 0.7
#: A run of this many words that occurs again is a repeat.
_RUN = 6

#: What a dish cannot do without, each with the verbs that say it. Model-written.
_VERBS = {
    "bake": "bake broil roast",
    "cook": "barbecue blanch boil braise brown caramelize char cook fry grill heat microwave "
    "parboil poach reheat saute scald scramble sear simmer steam stew sweat toast warm wilt",
    "mix": "add beat blend blitz combine cream dissolve fold incorporate mix process pulse puree "
    "shake sift stir toss whip whisk",
    "knead": "knead",
    "rise": "proof rise",
    "soak": "brine marinate soak steep",
}
_TECHNIQUE_OF = {verb: name for name, verbs in _VERBS.items() for verb in verbs.split()}
_HEATS = ("bake", "cook")

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ly|e)$")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[,;:]|[.!?](?!\S)")
_ENDS = frozenset(".!?")
_STOPS = _ENDS | frozenset(",;:")
_ARTICLES = frozenset({"a", "an", "the"})
_CONJUNCTIONS = frozenset({"and", "or"})
_PREPOSITIONS = frozenset({"at", "for", "from", "into", "of", "onto", "to", "until", "with"})
_LINKING = _ARTICLES | _CONJUNCTIONS | _PREPOSITIONS | _STOPS | {"in", "on", "over"}
_EMPTY = _LINKING | frozenset(
    """about all are as be but by c degrees each f if is it its s so that them then they this up
    when will you your""".split()  # noqa: SIM905
)
#: What cannot follow each word that needs something after it.
_NEVER_NEXT = {
    **dict.fromkeys(_ARTICLES, _LINKING),
    **dict.fromkeys(_PREPOSITIONS, _STOPS | _CONJUNCTIONS | _PREPOSITIONS),
    **dict.fromkeys(_CONJUNCTIONS, _ENDS | _CONJUNCTIONS | {"of"}),
}


class Method(NamedTuple):
    techniques: frozenset[str]
    #: The first place of each word and food, as the numbers of its sentence and of its token.
    words: dict[str, tuple[int, int]]
    foods: dict[str, tuple[int, int]]
    #: The words and foods of the last sentence that cooks or bakes.
    finish: frozenset[str]
    #: How far it reads as sentences that are each said once, from 0 to 1.
    legibility: float


@lru_cache(maxsize=CACHED_RECIPES)
def method_of(recipe: ParsedRecipe) -> Method:
    techniques: set[str] = set()
    words: dict[str, tuple[int, int]] = {}
    foods: dict[str, tuple[int, int]] = {}
    tokens: list[str] = []
    sentences: dict[int, set[str]] = defaultdict(set)
    sentence, last_cooking = 0, -1
    for step in recipe.steps:
        food_at = {at: m.ingredient for m in step.foods for at in range(m.start, m.end)}
        action_at = {at: _TECHNIQUE_OF.get(verb) for at, verb in step.actions}
        techniques.update(filter(None, action_at.values()))
        for match in _TOKEN.finditer(step.text):
            tokens.append(token := match[0].lower())
            if food := food_at.get(match.start()):
                purchase = recipe.lexicon.purchase(food)
                foods.setdefault(purchase, (sentence, len(tokens)))
                sentences[sentence].add(purchase)
            elif token not in _EMPTY:
                words.setdefault(word := _root(token), (sentence, len(tokens)))
                sentences[sentence].add(word)
                if action_at.get(match.start()) in _HEATS:
                    last_cooking = sentence
            sentence += token in _ENDS
        if tokens and tokens[-1] not in _STOPS:
            tokens.append(".")
            sentence += 1
    finish = frozenset(sentences[last_cooking])
    return Method(frozenset(techniques), words, foods, finish, _legibility(tokens))


@lru_cache(maxsize=1 << 16)
def _root(word: str) -> str:
    """The same for "stir" and "stirring", and for "bake" and "baked"."""
    return re.sub(r"([a-z])\1$", r"\1", _ENDING.sub("", stem(word)))


def _legibility(tokens: list[str]) -> float:
    if not tokens:
        return 0.0
    runs = list(zip(*(tokens[at:] for at in range(_RUN)), strict=False))
    fresh = len(set(runs)) / len(runs) if runs else 1
    sound = [
        then not in _NEVER_NEXT[word] for word, then in pairwise(tokens) if word in _NEVER_NEXT
    ]
    grammar = sum(sound) / len(sound) if sound else 1
    links = sum(token in _LINKING for token in tokens) / len(tokens)
    return _marks(fresh, _FRESH) * _marks(grammar, _GRAMMAR) * _marks(links, _LINKS)


def likeness(edited: Method, model: Method, replaced: Mapping[str, str]) -> float:
    """How far `edited` follows `model`. `replaced` gives the food that each substitute is for."""
    if not edited.words or not model.words:
        return 0.0
    skipped = model.techniques.difference(edited.techniques, _HEATS)
    shared = edited.words.keys() & model.words.keys()
    same_words = 2 * len(shared) / (len(edited.words) + len(model.words))
    places = [(model.words[word][0], edited.words[word][1]) for word in shared]
    for food, (_, token) in edited.foods.items():
        if place := model.foods.get(food) or model.foods.get(replaced.get(food, food)):
            places.append((place[0], token))
    return (
        _PER_TECHNIQUE ** len(skipped)
        * (_UNCOOKED + (1 - _UNCOOKED) * _cooked(edited, model, replaced))
        * _marks(same_words, _WORDS)
        # The model's own words must keep their order. Another cook's method may have its own.
        * _marks(_concordance(places) - same_words, _ORDER)
        # A real recipe may repeat itself, and an edit need be no better written than its model.
        * (min(edited.legibility / model.legibility, 1) if model.legibility else 1)
    )


def _cooked(edited: Method, model: Method, replaced: Mapping[str, str]) -> float:
    """Whether the edit bakes or cooks as the model does, and gets as far as its last cooking."""
    heat = next((verb for verb in _HEATS if verb in model.techniques), None)
    if heat is None or not model.finish:
        return 1.0
    if edited.techniques.isdisjoint({heat, "bake"}):
        return 0.0
    said = {*edited.words, *edited.foods, *(replaced.get(food) for food in edited.foods)}
    return _marks(len(model.finish & said) / len(model.finish), _FINISH)


def _concordance(places: list[tuple[int, int]]) -> float:
    """Of all two words that are in different sentences of the model: in order, less out of it."""
    if not places:
        return 0.0
    theirs, ours = np.array(places).T
    signs = np.sign(theirs[:, None] - theirs) * np.sign(ours[:, None] - ours)
    compared = np.count_nonzero(signs)
    return float(signs.sum() / compared) if compared else 1.0


def _marks(value: float, scale: tuple[float, float]) -> float:
    nothing, full = scale
    return min(max((value - nothing) / (full - nothing), 0.0), 1.0)
