"""How likely two frames are to be one task: a logistic regression over several measures."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from recipedata.howto.clustering.ragged import Ragged
from recipedata.howto.clustering.space import Matrix, Places, Space
from recipedata.howto.clustering.wording import Wording
from recipedata.howto.language.wordnet import Part
from recipedata.howto.tables import TRAITS

Flags = NDArray[np.bool_]
LISTS = ("wording", *TRAITS)
_MODEL = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))


def _weighted(measures: Mapping[str, Matrix]) -> Matrix:
    return np.asarray(sum(_MODEL["weights"][name] * value for name, value in measures.items()))


class _Words(NamedTuple):
    """The verb of every frame, or the noun."""

    numbers: Places
    twinned: Places
    senses: Places

    def synonyms(self, these: Places, those: Places, apart: Flags) -> Flags:
        """Whether two frames' words are equal, share a WordNet sense, or are `Space.twins`.

        Twins count only across articles: one with "numerator" and "denominator" means two things.
        """
        same, twins = (np.equal.outer(w[these], w[those]) for w in (self.numbers, self.twinned))
        left, right = self.senses[these][:, None, :, None], self.senses[those][:, None]
        return np.asarray(same | (twins & apart) | ((left == right) & (right > 0)).any((2, 3)))


class _Lists(Ragged):
    """One attribute of every frame, as the numbers of its items' verbs and nouns."""

    def __init__(self, lists: pl.Series, space: Space) -> None:
        super().__init__(lists)
        words = lists.explode().drop_nulls().str.splitn("|", 2).struct.unnest()
        self.verbs, self.nouns = map(space.numbered, words)


class Similarity:
    """Compares frames, given by their places among the profiles, as a matrix at a time."""

    def __init__(self, profiles: pl.DataFrame, space: Space) -> None:
        self.space = space
        self._verbs = self._words(profiles["verb"], "verb")
        self._nouns = self._words(profiles["head"], "noun")
        self._articles = profiles["article_id"].rank("dense").to_numpy()
        self._paths = _category_paths(profiles["category"])
        self._lists = {name: _Lists(profiles[name], space) for name in LISTS}
        self._wording = Wording(profiles, space)
        self._is_device = space.are_devices(profiles["head"])
        self._names = profiles["strong"].rank("dense").to_numpy()

    def _words(self, words: pl.Series, part: Part) -> _Words:
        space, terms = self.space, words + f"/{part[0]}"
        twinned = terms.replace(space.twins)
        return _Words(space.numbered(terms), space.numbered(twinned), space.senses(words, part))

    def _apart(self, these: Places, those: Places) -> Flags:
        apart: Flags = np.not_equal.outer(self._articles[these], self._articles[those])
        return apart

    def cheap_measures(self, these: Places, those: Places) -> dict[str, Matrix]:
        name, apart = (self._verbs, self._nouns), self._apart(these, those)
        verbs, nouns = (self.space.cosines(w.numbers[these], w.numbers[those]) for w in name)
        like_verb, like_noun = (words.synonyms(these, those, apart) for words in name)
        return {
            "name": verbs * nouns,
            # By a cosine alone, a dog is as like a cat as a puppy.
            "synonyms": (like_verb & like_noun).astype(np.float32),
            "category": wu_palmer(self._paths[these], self._paths[those]),
        }

    def costly_measures(self, these: Places, those: Places) -> dict[str, Matrix]:
        """The measures that compare lists. Within one article, shared attributes count as 0."""
        apart = self._apart(these, those)
        measures = {name: self._jaccard(lists, these, those) for name, lists in self._lists.items()}
        # An article that says both "draw the nose" and "draw the mouth" means two tasks.
        are_rivals = ~apart & np.not_equal.outer(self._names[these], self._names[those])
        return (
            {"rival_steps": -are_rivals.astype(np.float32)}
            | self._wording.measures(these, those)
            | measures
            | {name: measures[name] * apart for name in TRAITS}
        )

    def cheap_score(self, these: Places, those: Places) -> Matrix:
        """The cheap measures' part of each pair's score. A pruned pair gets minus infinity.

        A pair is pruned if its score is too low, or if it is a device in two top categories: a
        keyboard in music is not one in computing, though the two sentences may be the same.
        """
        cheap = _weighted(self.cheap_measures(these, those))
        is_other_field = np.not_equal.outer(self._paths[these, 0], self._paths[those, 0])
        is_device = np.logical_or.outer(self._is_device[these], self._is_device[those])
        cheap[(cheap < _MODEL["least_cheap_score"]) | (is_device & is_other_field)] = -np.inf
        return cheap

    def between(self, these: Places, those: Places) -> Matrix:
        """The chance that each pair is one task."""
        cheap, costly = self.cheap_score(these, those), self.costly_measures(these, those)
        return np.asarray(np.round(expit(_MODEL["bias"] + cheap + _weighted(costly)), 4))

    def _jaccard(self, lists: _Lists, these: Places, those: Places) -> Matrix:
        """Jaccard's coefficient, in which an item counts by its best cosine in the other list."""
        jaccard = np.zeros((len(these), len(those)), np.float32)
        rows, columns = np.flatnonzero(lists.lengths[these]), np.flatnonzero(lists.lengths[those])
        if not (len(rows) and len(columns)):
            return jaccard
        (left, tops), (right, edges) = lists.items(these[rows]), lists.items(those[columns])
        alike = self.space.cosines(lists.verbs[left], lists.verbs[right])
        alike *= self.space.cosines(lists.nouns[left], lists.nouns[right])
        shared = np.add.reduceat(np.maximum.reduceat(alike, edges, axis=1), tops, axis=0) / 2
        shared += np.add.reduceat(np.maximum.reduceat(alike, tops, axis=0), edges, axis=1) / 2
        sizes = np.add.outer(lists.lengths[these[rows]], lists.lengths[those[columns]])
        jaccard[rows[:, None], columns] = shared / (sizes - shared)
        return jaccard


def wu_palmer(these: Places, those: Places) -> Matrix:
    """Twice the depth of the common ancestor, over the two depths. The tree's root has depth 1.

    Where a source gives no categories, all of its frames are at the root, and so alike.
    """
    common = ((these[:, None] == those) & (those > 0)).sum(axis=2)
    depths = np.add.outer(np.count_nonzero(these, axis=1), np.count_nonzero(those, axis=1))
    return np.asarray(2 * (common + 1) / (depths + 2), np.float32)


def _category_paths(categories: pl.Series) -> Places:
    """For each frame, a number from 1 for each ancestor of its category, and then zeros."""
    depth = categories.list.len()
    levels = [
        (categories.list.head(n + 1).list.join(">").rank("dense") * (depth > n)).to_numpy()
        for n in range(max(depth, default=0) or 1)
    ]
    return np.column_stack(levels)
