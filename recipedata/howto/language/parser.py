"""spaCy's dependency parser, in place of the paper's Open IE."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from recipedata.errors import RecipeDataError

if TYPE_CHECKING:
    from spacy.language import Language


class Word(NamedTuple):
    text: str
    """In lower case."""

    tag: str
    """Its Penn Treebank part of speech."""

    relation: str
    head: int


def parse(sentences: Iterable[list[str]], model: Path) -> Iterator[list[Word]]:
    from spacy.tokens import Doc

    nlp = _load(model)
    for doc in nlp.pipe((Doc(nlp.vocab, words) for words in sentences), batch_size=256):
        yield [Word(token.lower_, token.tag_, token.dep_, token.head.i) for token in doc]


@cache
def _load(model: Path) -> "Language":
    """Once in each process."""
    import spacy

    try:
        return spacy.load(model, exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])
    except (OSError, ValueError) as error:
        raise RecipeDataError(
            f"{model} is not a model that spaCy can load: {error}\n"
            "Remove the folder, and run `recipedata fetch language`."
        ) from error
