"""Put predicted items, and the foods in steps, in the coarse vocabulary's terms."""

from collections.abc import Iterable, Mapping

import polars as pl

from recipedata.editing.items import Item
from recipedata.vocabulary.coarse import coarse_entries, coarse_name


def item_terms(items: Mapping[str, Item], vocabulary: pl.DataFrame) -> dict[str, tuple[str, ...]]:
    """Each item's entry: that of which it is a member, or else that of the food that it names.

    The whole item is not put through the head rule first, as "2 cloves garlic, minced" is no clove.
    """
    members = set(vocabulary["members"].explode().drop_nulls())
    written = _folded(items)
    names = {
        text: text if written[text] in members else item.name or " ".join(item.foods[:1])
        for text, item in items.items()
    }
    term_of = terms(names.values(), vocabulary)
    return {text: (term_of[name],) if name else () for text, name in names.items()}


def terms(names: Iterable[str], vocabulary: pl.DataFrame) -> dict[str, str]:
    """Each name's entry, among the members or through its head. With neither, it heads its own."""
    folded = _folded(names)
    entry_of = coarse_entries(folded.values(), vocabulary)
    return {name: entry_of.get(spelled, spelled) for name, spelled in folded.items()}


def entries(names: Iterable[str], vocabulary: pl.DataFrame) -> dict[str, str]:
    """The same, for only those names that have an entry."""
    known = set(vocabulary["ingredient"])
    return {name: term for name, term in terms(names, vocabulary).items() if term in known}


def _folded(names: Iterable[str]) -> dict[str, str]:
    texts = pl.Series(list(set(names)), dtype=pl.String)
    return dict(zip(texts, pl.select(coarse_name(pl.lit(texts))).to_series(), strict=True))
