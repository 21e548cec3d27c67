"""Classes of words: the closed ones of `words.toml`, and the kinds that WordNet gives nouns."""

import tomllib
from functools import lru_cache
from importlib.resources import files

from recipedata.howto.language.wordnet import WordNet

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def _listed(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _WORDS[name].split())


DETERMINERS = _listed("determiners")
PRONOUNS = _listed("pronouns")
PREPOSITIONS = _listed("prepositions")
SUBORDINATORS = _listed("subordinators")
AUXILIARIES = _listed("auxiliaries")
OPENERS = _listed("openers")
PARTICLES = _listed("particles")
FIRM_PARTICLES = _listed("firm_particles")
TAKES = {"in": _listed("takes_in"), "on": _listed("takes_on")}
PREPOSITIONAL_VERBS = _listed("prepositional_verbs")
IDIOMS = _listed("idioms")
RESULTATIVES = _listed("resultatives")
INQUIRIES = _listed("inquiries")
CATENATIVES = _listed("catenatives")
CAUSATIVES = _listed("causatives")
COPULAS = _listed("copulas")
PORTIONS = _listed("portions")
UNITS = _listed("units")
FILLERS = _listed("fillers")
TIME_PREPOSITIONS = _listed("time_prepositions")
PLACE_PREPOSITIONS = _listed("place_prepositions")
TIME_ADVERBS = _listed("time_adverbs")
PLACE_ADVERBS = _listed("place_adverbs")
CONJUNCTIONS = frozenset({"and", "or", "&", "and/or", "but", "plus"})
STOP_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | SUBORDINATORS | AUXILIARIES | CONJUNCTIONS


@lru_cache(maxsize=100_000)
def kinds_of(noun: str, wordnet: WordNet, senses: int = 1) -> frozenset[str]:
    """Which of time, agent, place, thing, food and unit the noun's commonest senses are."""
    above = set().union(*map(wordnet.ancestry, wordnet.senses(noun, "noun")[:senses]))
    return frozenset(kind for kind, roots in _roots(wordnet).items() if roots & above)


def is_food(noun: str, wordnet: WordNet) -> bool:
    """Whether one of the noun's four commonest senses is a food, as for "butter" or "toast"."""
    return "food" in kinds_of(noun, wordnet, 4)


@lru_cache
def _roots(wordnet: WordNet) -> dict[str, set[int]]:
    return {
        kind: {wordnet.senses(word, "noun")[int(n) - 1] for word, n in map(str.split, senses)}
        for kind, senses in _WORDS["kinds"].items()
    }
