"""The first phase of clustering: groups the frames whose names are the same or similar."""

from itertools import product

import polars as pl

from recipedata.howto.clustering.space import SENSES, Space
from recipedata.howto.language.wordnet import Part, load_wordnet

SHARD = 20_000
"""The frames in a shard. It has more if that keeps a group whole."""


def with_groups(profiles: pl.DataFrame, space: Space, min_similarity: float) -> pl.DataFrame:
    """Commonest first, each name joins the nearest name that leads a group, or leads its own.

    Linking every pair of like names would chain most of the corpus into one group.
    """
    names = profiles.group_by("verb", "head").agg(pl.len(), pl.col("strong").first())
    names = names.sort("len", "verb", "head", descending=[True, False, False])
    verbs = _like_words(names["verb"], "verb", space)
    nouns = _like_words(names["head"], "noun", space)
    leaders: dict[tuple[str, str], str] = {}
    groups = []
    for verb, head, _, strong in names.iter_rows():
        like = product([(verb, 1.0), *verbs.get(verb, ())], [(head, 1.0), *nouns.get(head, ())])
        led = [(a * b, leaders[v, n]) for (v, a), (n, b) in like if (v, n) in leaders]
        similarity, leader = max(led, default=(-1, strong))
        if similarity < min_similarity:
            leaders[verb, head] = leader = strong
        groups.append(leader)
    grouped = names.select("verb", "head", group=pl.Series(groups, dtype=pl.String))
    return profiles.join(grouped, on=["verb", "head"], maintain_order="left")


def _like_words(words: pl.Series, part: Part, space: Space) -> dict[str, list[tuple[str, float]]]:
    """Each word's nearest words, with their similarity. A synonym's distance is halved."""
    wordnet, like = load_wordnet(space.wordnet), {}
    for word, near in space.neighbours(sorted(set(words) - {""}), part):
        synonyms = wordnet.synonyms(word, part, SENSES)
        like[word] = [(other, (1 + c) / 2 if other in synonyms else c) for other, c in near]
    return like


def in_shards(grouped: pl.DataFrame) -> list[pl.LazyFrame]:
    ordered = grouped.sort("group", "frame_id").with_row_index("row")
    sharded = ordered.with_columns(shard=pl.col("row").min().over("group") // SHARD)
    return [shard.lazy() for shard in sharded.partition_by("shard", maintain_order=True)]
