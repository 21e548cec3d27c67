"""HowToKB's pipeline: a workspace within the workspace, with its own settings and outputs."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recipedata.errors import RecipeDataError
from recipedata.howto.language.resources import Language
from recipedata.howto.settings import HowToSettings
from recipedata.settings import Corpus
from recipedata.settings.recipes import Settings
from recipedata.workspace.folder import HOWTO, Workspace
from recipedata.workspace.params import editing, load_settings
from recipedata.workspace.shipped import SCRIPTS

if TYPE_CHECKING:
    from recipedata.ingredients.lexicon import Lexicon

STAGES = ("ingest", "extract", "frames", "vectors", "cluster", "release")


class HowToWorkspace(Workspace):
    @classmethod
    def of(cls, workspace: Workspace) -> "HowToWorkspace":
        return workspace if isinstance(workspace, cls) else cls(workspace.top / HOWTO)

    @property
    def top(self) -> Path:
        return self.root.parent

    @cached_property
    def params(self) -> HowToSettings:
        if not (path := self.root / "params.yaml").exists():
            raise RecipeDataError(f"{path} is missing. `recipedata upgrade` adds it.")
        return load_settings(path, HowToSettings)

    @property
    def corpora(self) -> Mapping[str, Corpus]:
        if not self.params.corpora:
            raise RecipeDataError(
                "howto/params.yaml names no corpus. Give it wikiHow's articles or any recipes, "
                "as in `corpora: {demo: {path: demo/wikihow}}`."
            )
        return self.params.corpora

    @cached_property
    def settings(self) -> Settings:
        raise self._not_here()

    @cached_property
    def lexicon(self) -> "Lexicon":
        from recipedata.ingredients.lexicon import load_lexicon

        return load_lexicon(self.top / "overrides.csv")

    @property
    def language(self) -> Language:
        paths = (self.params.language.parser, self.params.language.wordnet)
        return Language.at(*(self.resolve(path) if path else None for path in paths))

    def check(self) -> None:
        _ = self.corpora
        self.language.checked()

    def stages(self, corpus: str) -> tuple[str, ...]:
        return STAGES

    def script(self, stage: str) -> Path:
        return SCRIPTS / HOWTO / f"{stage}.py"

    def add_corpus(self, name: str, entry: dict[str, Any]) -> None:
        with editing(self.root / "params.yaml", HowToSettings) as params:
            params["corpora"].fa.set_block_style()
            params["corpora"][name] = entry
        vars(self).pop("params", None)

    def files(self, corpus: str, table: str) -> list[Path]:
        from recipedata.schemas import TABLES, howto, released

        if TABLES[table] not in (*howto.TABLES, released.REJECTS):
            raise self._not_here()
        return super().files(corpus, table)

    def _not_here(self) -> RecipeDataError:
        return RecipeDataError(f"This command is for the recipe datasets. Run it in {self.top}.")

    def inputs(self, corpus: str) -> dict[str, list[Path]]:
        return {"articles": self.sources(corpus), "language": self.language.checked().files}


def current_language() -> Language:
    """Where the workspace's settings say that the resources are, or else the user's cache."""
    workspace = Workspace.around(Path.cwd())
    if workspace and (workspace.top / HOWTO).is_dir():
        return HowToWorkspace.of(workspace).language
    return Language.at()
