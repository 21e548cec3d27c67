"""Whether a recipe's steps are in English, the only language in which we can read them."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from recipedata.recipe.patterns import compiled, contains
from recipedata.recipe.steps.actions import VERBS

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ENGLISH, _SHARED, _PARTICLES = (
    frozenset(_WORDS[name].split()) for name in ("english", "shared", "particles")
)
_FOREIGN = frozenset(" ".join(_WORDS["foreign"].values()).split())

_WORDED = r"\p{L}{2}"
_OTHER_SCRIPT = r"[^\P{L}\p{Latin}\p{Common}]"
#: So many lower-case words in a row: too many for a heading, a list of foods or a credit.
_CLAUSE = r"(?:\b\p{Ll}+ ){5}\p{Ll}"


def is_english(steps: Iterable[str]) -> bool:
    """Whether all of a method is English. True if it has no words."""
    worded = [(step, set(_words(step))) for step in steps if contains(step, _WORDED)]
    if worded and all(_ENGLISH.isdisjoint(words) and words - VERBS for _, words in worded):
        return False
    suspects = (
        step
        for step, words in worded
        if _ENGLISH.isdisjoint(words) or words & _FOREIGN or contains(step, _OTHER_SCRIPT)
    )
    return not any(_is_foreign(text) for step in suspects for text in re.split("[.!?;\n。।]", step))


def are_english(methods: pl.Series) -> pl.Series:
    """`is_english` of each list of steps. Polars picks out the few that may not be."""
    step = pl.element().str
    may_be_foreign = step.contains(_any_of(_FOREIGN)) | step.contains(_OTHER_SCRIPT)
    is_suspect = step.contains(_WORDED) & (may_be_foreign | ~step.contains(_any_of(_ENGLISH)))
    suspects = methods.cast(pl.List(pl.String)).list.eval(is_suspect).list.any().arg_true()
    answers = pl.repeat(True, len(methods), eager=True).alias("is_english")
    return answers.scatter(suspects, list(map(is_english, methods[suspects].to_list())))


def _any_of(words: Iterable[str]) -> str:
    forms = (form for word in sorted(words) for form in (word, word.capitalize(), word.upper()))
    return rf"(?:^|[^\p{{L}}\p{{M}}])(?:{'|'.join(forms)})(?:[^\p{{L}}\p{{M}}]|$)"


def _words(text: str) -> list[str]:
    return compiled(r"[\p{L}\p{M}]+").findall(text.lower())


def _is_foreign(sentence: str) -> bool:
    """Whether it has more of another language than of English."""
    words = _words(sentence)
    english, foreign, particles, shared = (
        sum(word in known for word in words) for known in (_ENGLISH, _FOREIGN, _PARTICLES, _SHARED)
    )
    is_clause = not shared and contains(sentence, _CLAUSE)
    return (
        (foreign > 0 and 2 * foreign + particles > 2 * english)
        or (not english and (is_clause or particles > 2))
        or len(compiled(_OTHER_SCRIPT).findall(sentence)) > 2 + 8 * english
    )
