"""Where the language resources are: spaCy's small English model, and WordNet."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Self

from platformdirs import user_cache_path

from recipedata.errors import RecipeDataError

EXTRA = ("spacy", "rattler")
WORDNET_FILES = (
    *("data.noun", "data.verb", "index.noun", "index.verb", "index.adj", "index.adv"),
    *("noun.exc", "verb.exc", "cntlist.rev"),
)


def require_extra() -> None:
    if not all(map(find_spec, EXTRA)):
        raise RecipeDataError(
            "HowToKB needs the extra `howto`. In the checkout of recipedata, run "
            '`pip install ".[howto]"` or `uv sync --extra howto`.'
        )


class Language(NamedTuple):
    """Holds only paths, so it is cheap to send to a worker."""

    parser: Path
    wordnet: Path

    @classmethod
    def at(cls, parser: Path | None = None, wordnet: Path | None = None) -> Self:
        """The resources at these paths, or else in the user's cache."""
        cache = user_cache_path("recipedata") / "language"
        return cls(parser or cache / "en_core_web_sm", wordnet or cache / "wordnet")

    @property
    def has_parser(self) -> bool:
        return (self.parser / "config.cfg").is_file()

    @property
    def has_wordnet(self) -> bool:
        return all((self.wordnet / name).is_file() for name in WORDNET_FILES)

    def checked(self) -> Self:
        require_extra()
        if not (self.has_parser and self.has_wordnet):
            what = "WordNet" if self.has_parser else "spaCy's English model"
            where = self.wordnet if self.has_parser else self.parser
            raise RecipeDataError(f"{what} is not in {where}. Run `recipedata fetch language`.")
        return self

    @property
    def files(self) -> list[Path]:
        """Every file that can change a result."""
        model = sorted(filter(Path.is_file, self.parser.rglob("*")))
        return [*model, *(self.wordnet / name for name in WORDNET_FILES)]
