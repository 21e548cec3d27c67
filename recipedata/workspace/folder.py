"""A workspace: the folder that holds the settings, and where each thing lies in it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from recipedata.errors import RecipeDataError, suggest
from recipedata.settings import Settings
from recipedata.workspace.params import editing, load_settings

if TYPE_CHECKING:
    import polars as pl

    from recipedata.ingredients import Lexicon

STAGES = (
    "ingest",
    "normalize",
    "deduplicate",
    "vocabulary",
    "diets",
    "candidates",
    "pairs",
    "critiques",
    "baselines",
    "release",
)


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        """The workspace that the folder is in. Other DVC projects are not workspaces."""
        for root in (folder, *folder.parents):
            graph = root / "dvc.yaml"
            if graph.is_file() and b"recipedata stage" in graph.read_bytes():
                return cls(root)
        return None

    @classmethod
    def find(cls) -> Self:
        if workspace := cls.around(Path.cwd()):
            return workspace
        raise RecipeDataError(
            f"{Path.cwd()} is not in a workspace. Go to one, or make one with `recipedata init`."
        )

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.root / "params.yaml")

    @cached_property
    def lexicon(self) -> "Lexicon":
        """The built-in lexicon with this workspace's overrides and further diets."""
        from recipedata.ingredients import HardDiet, load_lexicon

        further = self.settings.enabled_diets
        return load_lexicon(
            self.root / "overrides.csv",
            {name: HardDiet(diet.bans, diet.marks) for name, diet in further.items()},
        )

    def corpus(self, name: str | None) -> str:
        """The name, checked. With one corpus it may be left out."""
        names = list(self.settings.corpora)
        if name is None and len(names) > 1:
            raise RecipeDataError(f"Name one of the corpora: {', '.join(names)}.")
        if name is not None and name not in names:
            raise RecipeDataError(f"There is no corpus {suggest(name, names)}")
        return name or names[0]

    def stages(self, corpus: str) -> tuple[str, ...]:
        """The stages that build the corpus, in order."""
        return STAGES

    def add_corpus(self, name: str, entry: dict[str, Any]) -> None:
        with editing(self.root / "params.yaml") as params:
            params["corpora"][name] = entry
        vars(self).pop("settings", None)

    def resolve(self, path: str) -> Path:
        """A path as `params.yaml` gives it."""
        return self.root / Path(path).expanduser()

    def sources(self, corpus: str) -> list[Path]:
        from recipedata.sources.files import locate

        return locate([self.resolve(path) for path in self.settings.corpora[corpus].paths])

    def published_pairs(self, corpus: str) -> Path | None:
        if (path := self.settings.corpora[corpus].pairs) is None:
            return None
        if self.resolve(path).is_file():
            return self.resolve(path)
        raise RecipeDataError(
            f"corpora.{corpus}.pairs names {path}, which is not a file. "
            "`recipedata fetch recipepairs --pairs` downloads the published pairs."
        )

    def pinned_pairs(self, corpus: str) -> list[Path]:
        """The pairs of the earlier release whose evaluation recipes are kept, if there is one."""
        if (release := self.settings.splits.pinned.get(corpus)) is None:
            return []
        if files := sorted((self.resolve(release) / "pairs").glob("*.parquet")):
            return files
        raise RecipeDataError(
            f"splits.pinned names {release}, which has no pairs/*.parquet. "
            f"Give a copy of an earlier release/{corpus}."
        )

    def review_sheet(self, corpus: str) -> Path:
        return self.root / "reviews" / f"{corpus}.csv"

    def suite(self, table: str) -> Path:
        return self.root / "expectations" / f"{table}.json"

    @property
    def fingerprints(self) -> Path:
        # No corpus's name starts with an underscore.
        return self.root / "build" / "_hashes"

    def output(self, corpus: str, stage: str) -> Path:
        return self.root / "build" / corpus / stage

    def metrics(self, corpus: str, stage: str) -> Path:
        return self.root / "metrics" / corpus / f"{stage}.json"

    def plot(self, corpus: str, name: str) -> Path:
        return self.root / "plots" / corpus / f"{name}.json"

    def failure(self, corpus: str) -> Path:
        """Beside DVC's outputs and not one of them, so that it outlives the stage that failed."""
        return self.root / "build" / corpus / "failure.json"

    def release(self, corpus: str) -> Path:
        return self.root / "release" / corpus

    def report(self, corpus: str) -> Path:
        return self.root / "reports" / f"{corpus}.html"

    def summary(self, corpus: str, stage: str) -> dict[str, Any]:
        """What a finished stage recorded: its ledger, figures, warnings and expectations."""
        summary: dict[str, Any] = json.loads(
            (self.output(corpus, stage) / "summary.json").read_bytes()
        )
        return summary

    def files(self, corpus: str, table: str) -> list[Path]:
        """The shards of a table that a stage has built."""
        from recipedata.schemas import TABLES

        folder = self.output(corpus, TABLES[table].stage) / table
        if not folder.is_dir():
            raise RecipeDataError(f"{corpus} has no table {table!r} yet. Run `dvc repro`.")
        return sorted(folder.iterdir())

    def scan(self, corpus: str, table: str) -> "pl.LazyFrame":
        from recipedata.parquet import scan

        return scan(self.files(corpus, table))


def current_lexicon() -> "Lexicon":
    """The workspace's lexicon where there is a workspace, and the built-in one elsewhere."""
    from recipedata.ingredients import load_lexicon

    workspace = Workspace.around(Path.cwd())
    return workspace.lexicon if workspace else load_lexicon()
