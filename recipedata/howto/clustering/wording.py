"""Compares what two frames' sentences say, beyond the verb and the noun that name their tasks."""

import numpy as np
import polars as pl
from scipy import sparse

from recipedata.howto.clustering.ragged import Ragged
from recipedata.howto.clustering.space import Matrix, Places, Space
from recipedata.howto.language.words import STOP_WORDS
from recipedata.howto.tables import SENTENCE_KEY
from recipedata.howto.vectors import GRAIN

# With rarities that are multiples of this, their sums and products are exact in any order.
STEP = 2.0**-6
# A name whose words' rarities add up to this is as specific as names get.
SPECIFIC = 1.6

BAGS = ("said", "titled", "named", "modifiers")
COLUMNS = (*BAGS, *(f"{bag}_rarity" for bag in BAGS))


def with_words(frames: pl.LazyFrame, sentences: pl.LazyFrame) -> pl.LazyFrame:
    """Adds four lists of terms, and beside each a list of the terms' rarities, from 0 to 1.

    `said` has the terms of the frame's sentence, `titled` those of its article's title, and `named`
    the words of its name. `modifiers` are the name's words other than its verb and its head.
    """
    known = sentences.select(*SENTENCE_KEY, said="terms").collect()
    terms, total = known["said"].explode().drop_nulls().alias("term"), max(len(known), 2)
    uses = pl.concat([terms, terms.str.head(-2)]).value_counts()
    rarities = ((total / uses["count"]).log(total) / STEP).round().clip(1) * STEP
    rarity = pl.element().replace_strict(
        uses["term"], rarities, default=0.5, return_dtype=pl.Float32
    )
    rows = frames.with_columns(is_dish=pl.col("level") == "recipe").join(
        known.lazy(), on=list(SENTENCE_KEY), how="left", maintain_order="left"
    )
    titles = rows.filter(pl.col("level").is_in(["article", "recipe"])).unique("article_id")
    content = pl.element().filter(~pl.element().is_in(sorted(STOP_WORDS)))
    after_verb = pl.col("weak").str.strip_prefix(pl.col("verb")).str.extract_all(r"\S+")
    others = after_verb.list.eval(content).list.unique(maintain_order=True)
    return (
        rows.join(titles.select("article_id", titled="said"), on="article_id", how="left")
        .with_columns(
            pl.col("said", "titled").fill_null([]),
            named=pl.concat_list("verb", others).list.unique(maintain_order=True),
            modifiers=others.list.set_difference(pl.concat_list("head")),
        )
        .with_columns(pl.col(BAGS).list.eval(rarity).name.suffix("_rarity"))
    )


class _Bags(Ragged):
    """One of the `BAGS` of every frame, as its terms' numbers and rarities."""

    def __init__(self, profiles: pl.DataFrame, bag: str, space: Space) -> None:
        super().__init__(profiles[bag])
        terms, rarities = (profiles[c].explode().drop_nulls() for c in (bag, f"{bag}_rarity"))
        self.numbers, self.rarities = space.numbered(terms), rarities.to_numpy()

    def matrices(self, these: Places, those: Places) -> tuple[Matrix, Matrix]:
        """For each side, a row of rarities for each frame, over the terms that any of them has."""
        frames = np.concatenate([these, those])
        lengths, (items, _) = self.lengths[frames], self.items(frames)
        terms, columns = np.unique(self.numbers[items], return_inverse=True)
        rows = np.zeros((len(frames), len(terms)), np.float32)
        rows[np.repeat(np.arange(len(frames)), lengths), columns] = self.rarities[items]
        return rows[: len(these)], rows[len(these) :]

    def sums(self, rows: Matrix) -> Matrix:
        """For each frame, the sum of its terms' rows, each times its rarity."""
        ends = np.append(self.starts, len(self.numbers))
        columns = np.minimum(self.numbers, len(rows) - 1)
        weights = sparse.csr_array((self.rarities, columns, ends), (len(self.starts), len(rows)))
        return np.asarray(weights @ rows.astype(np.float64))


class Wording:
    def __init__(self, profiles: pl.DataFrame, space: Space) -> None:
        self._said, titled, self._named, self._modifiers = (
            _Bags(profiles, bag, space) for bag in BAGS
        )
        topics = self._said.sums(space.vectors) + titled.sums(space.vectors)
        topics /= np.maximum(np.linalg.norm(topics, axis=1, keepdims=True), 1e-9)
        self._topics = (np.round(topics / GRAIN) * GRAIN).astype(np.float32)
        self._names = profiles["weak"].rank("dense").to_numpy()
        named, said = (bags.sums(np.ones((1, 1)))[:, 0] for bags in (self._named, self._said))
        self._shares = np.minimum(named / np.maximum(said, STEP), 1)

    def measures(self, these: Places, those: Places) -> dict[str, Matrix]:
        left, right = self._said.matrices(these, those)
        lengths = np.outer(np.linalg.norm(left, axis=1), np.linalg.norm(right, axis=1))
        sentence = left @ right.T / np.maximum(lengths, 1e-9)
        left, right = self._named.matrices(these, those)
        specific = np.minimum(left @ np.sign(right).T / SPECIFIC, 1)
        left, right = map(np.sign, self._modifiers.matrices(these, those))
        shared = left @ right.T
        are_rivals = (left.sum(axis=1)[:, None] > shared) & (right.sum(axis=1) > shared)
        is_one_name = np.equal.outer(self._names[these], self._names[those])
        return {
            "sentence": sentence,
            "topic": np.maximum(self._topics[these] @ self._topics[those].T, 0),
            # To share "thread needle" says more than to share "take it".
            "rare_name": specific,
            # "Be humble" is a whole task, where "be willing" is only the start of a sentence.
            "whole_name": is_one_name * np.add.outer(self._shares[these], self._shares[those]) / 2,
            # "Parking brake" and "front brake" are two things, though each may be a "brake".
            "rival_modifiers": -are_rivals.astype(np.float32),
        }
