"""The metrics that compare words: ROUGE-L and distinct bigrams."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import LCSseq

_TOKEN = re.compile(r"[a-z0-9]+")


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
