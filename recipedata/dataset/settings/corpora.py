"""A corpus of recipes: one set of files, or several named sources."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from recipedata.engine.settings import Corpus, CorpusName, ReleasedCorpus
from recipedata.engine.settings.card import License, Line, WebAddress

#: Lets `web: data/web.jsonl` stand for `web: {path: data/web.jsonl}`.
JUST_A_PATH = BeforeValidator(lambda one: {"path": one} if isinstance(one, str | list) else one)


class SourceSettings(Corpus):
    """One dump: its files, how to read them, and whose it is."""

    id_prefix: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_:.-]*$")] | None = None
    credit: Line | None = None
    terms: Line | None = None
    license: License | None = None
    page: WebAddress | None = None


class Part(NamedTuple):
    """A source as it is read into its corpus."""

    name: str | None
    """None where the corpus names no sources. Its files' layouts then name them."""
    settings: SourceSettings
    id_prefix: str
    file_prefix: str


class RecipeCorpus(SourceSettings, ReleasedCorpus):
    path: str | tuple[str, ...] = ()
    sources: dict[CorpusName, Annotated[SourceSettings, JUST_A_PATH]] = Field(default={})

    @model_validator(mode="after")
    def _has_a_path_or_sources(self) -> Self:
        if not (self.sources or self.path):
            raise ValueError("give a `path`, or `sources` that each have one")
        if self.sources and (stray := sorted(self.model_fields_set - {"sources", "card"})):
            raise ValueError(f"move `{stray[0]}` under the source that it is for")
        if sum(part.settings.pairs is not None for part in self.parts) > 1:
            raise ValueError("only one source may have `pairs`")
        return self

    @property
    def parts(self) -> list[Part]:
        if not self.sources:
            return [Part(None, self, self.id_prefix or "", "")]
        is_alone, parts = len(self.sources) == 1, []
        for name, source in self.sources.items():
            usual, folder = ("", "") if is_alone else (f"{name}:", f"{name}/")
            prefix = usual if source.id_prefix is None else source.id_prefix
            parts.append(Part(name, source, prefix, folder))
        return parts

    @property
    def paths(self) -> tuple[str, ...]:
        return sum((source.paths for source in self.sources.values()), super().paths)

    def without_paths(self) -> dict[str, Any]:
        own = super().without_paths()
        named = [{"name": name, **one.without_paths()} for name, one in self.sources.items()]
        return own | {"sources": named} if named else own
