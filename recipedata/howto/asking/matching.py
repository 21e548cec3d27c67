"""Ranks a release's titles against a question, and says which of them are sure to answer it."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from recipedata.howto.asking.alternatives import SAME, SYNONYM, Vocabulary
from recipedata.howto.asking.articles import Articles
from recipedata.howto.asking.wording import Word, task_in, words_in
from recipedata.howto.language.wordnet import Part, WordNet
from recipedata.howto.language.words import PARTICLES

Kind = Literal["sure", "broader", "near"]
KINDS: tuple[Kind, ...] = ("sure", "broader", "near")

CANDIDATES = 60
"""How many titles are compared with the question word by word."""

LEAST_SCORE = 0.25
OPTIONAL_WEIGHT = 0.2
IN_TEXT = 0.5
"""What a word of the question is worth when the article has it, but not in its title."""


class Match(NamedTuple):
    article_id: str
    kind: Kind
    """`sure`: the title and the question have the same words, apart from spelling and synonyms.
    `broader`: the question has one more word, and the article's text has that word.
    `near`: they only share some words."""

    score: float
    """From 0 to 1."""

    missing: list[str]
    """The question's words that the title lacks."""


class _Asked(NamedTuple):
    word: Word
    alternatives: dict[str, float]
    weight: float


class Titles:
    def __init__(self, articles: Articles, wordnet: WordNet) -> None:
        self.articles, self._wordnet = articles, wordnet
        self._rows = articles.titles()
        self._words = [self._title_words(title, is_dish) for _, title, is_dish in self._rows]
        self._with: dict[str, list[int]] = {}
        self._spelled: dict[str, list[int]] = {}
        for row, words in enumerate(self._words):
            self._spelled.setdefault(_letters(words), []).append(row)
            for lemma in {word.lemma for word in words}:
                self._with.setdefault(lemma, []).append(row)
        self._vocabulary = Vocabulary(self._with, articles.task_words(), wordnet)

    def _title_words(self, title: str, is_dish: bool) -> list[Word]:
        """A recipe's title is a dish, so it gets a verb that the question need not have."""
        if not is_dish:
            return words_in(re.sub(r"(?i)^how to ", "", title), self._wordnet)
        make, *dish = words_in(f"make {title}", self._wordnet)
        dish = [w._replace(is_needed=w.is_needed and w.lemma != "recipe") for w in dish]
        return [make._replace(is_needed=False), *dish]

    def respelled(self, question: str) -> str:
        """The question's task, with each word that the release lacks in its spelling there."""
        task = task_in(question)
        for word, part in _with_parts(words_in(task, self._wordnet)):
            spellings = self._vocabulary.respellings(word, part)
            if spellings and word.lemma not in self._with:
                task = re.sub(rf"(?i)\b{re.escape(word.text)}\b", spellings[0], task)
        return task

    def matches(self, question: str) -> list[Match]:
        """Sure matches come first, then broader ones, and within each kind the best."""
        task = task_in(question)
        words = words_in(task, self._wordnet)
        asked = [self._asked(word, part) for word, part in _with_parts(words)]
        # "Wifi" and "Wi-Fi", or "backup" and "back up", differ only in their spaces.
        alike = self._spelled.get(_letters(words), []) if words else []
        rows = list(dict.fromkeys([*alike, *self._candidates(asked)]))
        texts = self.articles.texts([self._rows[row][0] for row in rows])
        ranked = []
        for row in rows:
            article_id, title, _ = self._rows[row]
            text = {word.lemma for word in words_in(f"see {texts[article_id]}", self._wordnet)[1:]}
            match = self._compared(article_id, asked, self._words[row], text)
            if row in alike and not _is_turned(words, self._words[row]):
                match = Match(article_id, "sure", 1, [])
            is_reworded = task.casefold() != task_in(title).casefold()
            ranked.append((KINDS.index(match.kind), -match.score, is_reworded, row, match))
        return [m for *_, m in sorted(ranked) if m.kind != "near" or m.score >= LEAST_SCORE]

    def _asked(self, word: Word, part: Part) -> _Asked:
        alternatives = self._vocabulary.alternatives(word, part)
        uses = sum(len(self._with.get(w, ())) for w, s in alternatives.items() if s >= SYNONYM)
        return _Asked(word, alternatives, self._weight(word, uses))

    def _weight(self, word: Word, uses: int) -> float:
        """A word counts for more the fewer titles have it."""
        rarity = math.log(1 + len(self._rows) / (uses + 1))
        return rarity * (1 if word.is_needed else OPTIONAL_WEIGHT)

    def _candidates(self, asked: Sequence[_Asked]) -> list[int]:
        """The titles with most of the question's words, and of those the shortest."""
        shared: dict[int, float] = defaultdict(float)
        for _, alternatives, weight in asked:
            best = {
                row: strength
                for lemma, strength in sorted(alternatives.items(), key=lambda pair: pair[1])
                for row in self._with.get(lemma, ())
            }
            for row, strength in best.items():
                shared[row] += weight * strength
        return heapq.nlargest(
            CANDIDATES, shared, lambda row: (shared[row] - len(self._words[row]) / 2, -row)
        )

    def _compared(
        self, article_id: str, asked: Sequence[_Asked], title: Sequence[Word], text: set[str]
    ) -> Match:
        places = _aligned(asked, title)
        weights = [self._weight(word, len(self._with[word.lemma])) for word in title]
        strengths = {n: asked[n].alternatives[title[place].lemma] for n, place in places.items()}
        in_text = {
            n: IN_TEXT
            for n, one in enumerate(asked)
            if any(one.alternatives[lemma] > SYNONYM for lemma in text & one.alternatives.keys())
        }
        found = sum(
            one.weight * max(strengths.get(n, 0), in_text.get(n, 0)) for n, one in enumerate(asked)
        )
        of_question = found / sum(one.weight for one in asked)
        of_title = sum(weights[place] * strengths[n] for n, place in places.items()) / sum(weights)
        score = round(of_question * (0.6 + 0.4 * of_title), 4)

        sure = {n: place for n, place in places.items() if strengths[n] >= SYNONYM}
        missing = [n for n, one in enumerate(asked) if one.word.is_needed and n not in sure]
        is_far = sum(strengths[n] == SYNONYM for n in sure) > 1
        kind = "near" if is_far else _kind(asked, title, sure, missing, in_text)
        return Match(article_id, kind, score, [asked[n].word.text for n in missing])


def _kind(
    asked: Sequence[_Asked],
    title: Sequence[Word],
    places: dict[int, int],
    missing: Sequence[int],
    in_text: Container[int],
) -> Kind:
    """`places` has, for each word of the question that the title has, its place there."""
    matched = _with_choices(set(places.values()), title)
    left_over = [word for place, word in enumerate(title) if place not in matched]
    if not any(title[place].is_needed for place in matched) or any(w.is_needed for w in left_over):
        return "near"
    pairs = [(asked[n].word, title[place]) for n, place in sorted(places.items())]
    if not _keeps_order(places, asked, title) or _is_turned(*zip(*pairs, strict=True)):
        return "near"
    # A word that may be left out still matters where the question has another in its place ("be a
    # simple person", "be a good person"), or has only a verb ("drive fast", "drive").
    if left_over and (len(places) < len(asked) or (len(places) == 1 and not _is_dish(title))):
        return "near"
    if not missing:
        return "sure"
    extra, *others = missing
    is_broader = not others and len(places) > 1 and extra in in_text
    return "broader" if is_broader and _is_detail(extra, asked, places) else "near"


def _is_dish(title: Sequence[Word]) -> bool:
    return title[0].lemma == "make" and not title[0].is_needed


def _with_parts(words: Sequence[Word]) -> Iterator[tuple[Word, Part]]:
    verb = next((n for n, word in enumerate(words) if word.is_needed), 0)
    return ((word, "verb" if n == verb else "noun") for n, word in enumerate(words))


def _letters(words: Sequence[Word]) -> str:
    return "".join(word.text for word in words)


def _aligned(asked: Sequence[_Asked], title: Sequence[Word]) -> dict[int, int]:
    """For words of the question, the place of their word in the title. The best pairs go first."""
    pairs = [
        (SAME - one.alternatives[word.lemma], n, place)
        for n, one in enumerate(asked)
        for place, word in enumerate(title)
        if word.lemma in one.alternatives
    ]
    places: dict[int, int] = {}
    for _, n, place in sorted(pairs):
        if n not in places and place not in places.values():
            places[n] = place
    return places


def _with_choices(places: set[int], title: Sequence[Word]) -> set[int]:
    """Either word of "iPhone or iPad" stands for both."""
    choices = [{place - 1, place} for place, word in enumerate(title) if word.follows_or]
    return places.union(*(choice for choice in choices if choice & places))


def _keeps_order(places: dict[int, int], asked: Sequence[_Asked], title: Sequence[Word]) -> bool:
    """Order matters within a phrase: "milk chocolate" is not "chocolate milk"."""
    needed = [
        (n, place)
        for n, place in sorted(places.items())
        if title[place].is_needed and title[place].lemma not in PARTICLES
    ]
    return not any(
        first > second
        and asked[a].word.phrase == asked[b].word.phrase
        and title[first].phrase == title[second].phrase
        for (a, first), (b, second) in combinations(needed, 2)
    )


def _is_turned(asked: Sequence[Word], title: Sequence[Word]) -> bool:
    """Whether the same words go in opposite directions, as in "PDF to Word" and "Word to PDF"."""
    directions = [(a.direction, b.direction) for a, b in zip(asked, title, strict=False)]
    both_have_one = all(map(any, zip(*directions, strict=True)))
    return both_have_one and any(one != other for one, other in directions)


def _is_detail(extra: int, asked: Sequence[_Asked], matched: dict[int, int]) -> bool:
    """Whether the word only narrows the task: it describes a matched noun, or has its own phrase.

    In "clean a car seat", "seat" is what gets cleaned, so "Clean a Car" is another task.
    """
    word = asked[extra].word
    same_phrase = [n for n in matched if asked[n].word.phrase == word.phrase]
    return (
        extra > min(matched)
        and word.text not in PARTICLES
        and max(same_phrase, default=math.inf) > extra
    )
