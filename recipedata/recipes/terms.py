"""Whose a corpus is and on what terms, as far as its files' layout and checksums tell."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from recipedata.settings import Corpus
from recipedata.sources import layouts
from recipedata.sources.dumps import DUMPS
from recipedata.sources.reading import layout_names


class Terms(NamedTuple):
    dataset: str
    credit: str
    terms: str
    page: str | None = None
    sha256: str | None = None


def _of_dump(dataset: str, name: str) -> Terms:
    dump = DUMPS[name]
    return Terms(dataset, dump.credit, dump.terms, dump.page, dump.sha256)


RECIPE_PAIRS = _of_dump("RecipePairs", "recipepairs")
_RESEARCH, _IM2RECIPE = "Research use only.", "https://github.com/torralba-lab/im2recipe"
_BY_LAYOUT = {
    terms.dataset: terms
    for terms in (
        _of_dump(layouts.FOOD_COM.name, "foodcom"),
        _of_dump(layouts.SEARCH_TERMS.name, "foodcom-search-terms"),
        _of_dump(layouts.IRKAAL.name, "irkaal"),
        Terms(layouts.RECIPE_NLG.name, "Bień et al., 2020", "Non-commercial use only."),
        Terms(layouts.RECIPE1M.name, "Salvador et al., 2017", _RESEARCH, _IM2RECIPE),
        Terms(layouts.RECIPE1M_NUTRITION.name, "Marin et al., 2019", _RESEARCH, _IM2RECIPE),
    )
}


def source_terms(files: Sequence[Path], corpus: Corpus, checksums: Collection[str]) -> list[Terms]:
    """The published datasets that the files are laid out as. `sha256` stays where it matches."""
    names = layout_names(files, corpus)
    found = [terms for name, terms in _BY_LAYOUT.items() if name in names]
    if corpus.pairs or layouts.RECIPE_PAIRS.name in names:
        found.append(RECIPE_PAIRS)
    return [terms if terms.sha256 in checksums else terms._replace(sha256=None) for terms in found]
