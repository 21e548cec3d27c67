"""Compares sets of ingredients (IoU and F1) and sequences of words (ROUGE-L, distinct bigrams)."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

_TOKEN = re.compile(r"[a-z0-9]+")


class Agreement(NamedTuple):
    iou: float
    precision: float
    recall: float
    f1: float


NO_AGREEMENT = Agreement(0.0, 0.0, 0.0, 0.0)


def agreement(predicted: Set[str], expected: Set[str]) -> Agreement:
    """Two empty sets agree fully: it is right to insert nothing where nothing is wanted."""
    if predicted == expected:
        return Agreement(1.0, 1.0, 1.0, 1.0)
    shared = len(predicted & expected)
    if not shared:
        return NO_AGREEMENT
    return Agreement(
        iou=shared / len(predicted | expected),
        precision=shared / len(predicted),
        recall=shared / len(expected),
        f1=2 * shared / (len(predicted) + len(expected)),
    )


def tokens(steps: Iterable[str]) -> list[str]:
    """The words of all steps, as the `rouge-score` package cuts them when it does not stem."""
    return _TOKEN.findall("\n".join(steps).lower())


def rouge_l(predicted: Sequence[str], target: Sequence[str]) -> float:
    """The F1 of the longest common subsequence."""
    if not predicted or not target:
        return 0.0
    return 2 * LCSseq.similarity(predicted, target) / (len(predicted) + len(target))


def distinct_bigrams(recipes: Iterable[Sequence[str]]) -> float | None:
    """The share of all the recipes' bigrams that remain once repeats are dropped."""
    bigrams = [bigram for words in recipes for bigram in pairwise(words)]
    return len(set(bigrams)) / len(bigrams) if bigrams else None
