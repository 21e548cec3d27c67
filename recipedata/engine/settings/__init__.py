"""The typed settings that all pipelines share. Each `params.yaml` holds the defaults."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, StringConstraints

from recipedata.engine.settings.card import Card
from recipedata.engine.settings.section import Section as Section

FORMAT = 2
CORPUS_NAME = r"[A-Za-z][A-Za-z0-9_-]*"

Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Positive = Annotated[int, Field(gt=0, strict=True)]
CorpusName = Annotated[str, StringConstraints(pattern=f"^{CORPUS_NAME}$")]


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"there is no text encoding {name!r}: try utf-8 or cp1252") from None
    return name


Character = Annotated[str, StringConstraints(pattern=r'^[^"\r\n]$')]
RecipeField = Literal[
    "id",
    "title",
    "ingredients",
    "steps",
    "tags",
    "url",
    "partition",
    "servings",
    "calorie",
    "carb",
    "fat",
    "sugar",
]


class Corpus(Section):
    """Some files, and how to read them."""

    path: str | Annotated[tuple[str, ...], Field(min_length=1)]
    columns: dict[RecipeField, str | None] = Field(default={})
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = None
    delimiter: Character | None = None
    ingredient_separator: Character | None = None
    complete: bool | None = None
    pairs: str | None = None

    PATHS: ClassVar = {"path", "pairs"}

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path,) if isinstance(self.path, str) else self.path

    def without_paths(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=self.PATHS, exclude_defaults=True)


class ReleasedCorpus(Corpus):
    card: Card = Card()


class Ingest(Section):
    max_rejected_share: Share


class PipelineSettings(Section):
    """All of one `params.yaml`."""

    corpora: dict[CorpusName, ReleasedCorpus]

    PATHS: ClassVar[dict[str, Any]] = {}
    """The settings that name files, in the form of pydantic's `exclude`."""

    def without_paths(self, corpus: str) -> dict[str, Any]:
        """The settings of one corpus, for its manifest. Paths differ between machines."""
        return {
            "corpus": self.corpora[corpus].without_paths(),
            **self.model_dump(mode="json", exclude={"corpora": True, **self.PATHS}),
        }
