"""A workspace: the folder that holds the settings, and where each thing lies in it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recipedata.errors import RecipeDataError, suggest
from recipedata.settings import Corpus
from recipedata.settings.recipes import Settings
from recipedata.workspace.params import editing, load_settings
from recipedata.workspace.shipped import SCRIPTS

if TYPE_CHECKING:
    import polars as pl

    from recipedata.ingredients.lexicon import Lexicon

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
HOWTO = "howto"
"""The folder of HowToKB's pipeline, and the name of every file that holds code for it alone."""


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Workspace | None":
        """The workspace that the folder is in. Other DVC projects are not workspaces."""
        from recipedata.workspace.howto import HowToWorkspace

        for root in (folder, *folder.parents):
            if _has_our_graph(root):
                is_inner = root.name == HOWTO and _has_our_graph(root.parent)
                return HowToWorkspace(root) if is_inner else Workspace(root)
        return None

    @classmethod
    def find(cls) -> "Workspace":
        if workspace := cls.around(Path.cwd()):
            return workspace
        raise RecipeDataError(
            f"{Path.cwd()} is not in a workspace. Go to one, or make one with `recipedata init`."
        )

    @property
    def top(self) -> Path:
        """The folder of the suites and the overrides, from which a path in the settings starts."""
        return self.root

    @property
    def corpora(self) -> Mapping[str, Corpus]:
        return self.settings.corpora

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.root / "params.yaml", Settings)

    @cached_property
    def lexicon(self) -> "Lexicon":
        """The built-in lexicon with this workspace's overrides and further diets."""
        from recipedata.ingredients.lexicon import HardDiet, load_lexicon

        further = self.settings.enabled_diets
        return load_lexicon(
            self.root / "overrides.csv",
            {name: HardDiet(diet.bans, diet.marks) for name, diet in further.items()},
        )

    def corpus(self, name: str | None) -> str:
        """The name, checked. With one corpus it may be left out."""
        names = list(self.corpora)
        if name is None and len(names) > 1:
            raise RecipeDataError(f"Name one of the corpora: {', '.join(names)}.")
        if name is not None and name not in names:
            if (self.root / HOWTO / "build" / name).is_dir():
                raise RecipeDataError(f"{name} is a corpus of HowToKB. Run this in {HOWTO}/.")
            raise RecipeDataError(f"There is no corpus {suggest(name, names)}")
        return name or names[0]

    def stages(self, corpus: str) -> tuple[str, ...]:
        """The stages that build the corpus, in order."""
        return STAGES

    def script(self, stage: str) -> Path:
        return SCRIPTS / f"{stage}.py"

    def add_corpus(self, name: str, entry: dict[str, Any]) -> None:
        with editing(self.root / "params.yaml") as params:
            params["corpora"][name] = entry
        vars(self).pop("settings", None)

    def check(self) -> None:
        """Refuses a wrong setting before any work starts."""
        if self.settings.enabled_diets:
            _ = self.lexicon  # Loading it refuses a ban that it does not know.

    def resolve(self, path: str) -> Path:
        """A path as `params.yaml` gives it."""
        return self.top / Path(path).expanduser()

    def sources(self, corpus: str) -> list[Path]:
        from recipedata.sources.files import locate

        return locate([self.resolve(path) for path in self.corpora[corpus].paths])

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

    def inputs(self, corpus: str) -> dict[str, list[Path]]:
        """The files that the corpus is built from, by what they are for."""
        sheet, published = self.review_sheet(corpus), self.published_pairs(corpus)
        return {
            "recipes": self.sources(corpus),
            "published": [published] if published else [],
            "pinned": self.pinned_pairs(corpus),
            "reviews": [sheet] if sheet.exists() else [],
        }

    def review_sheet(self, corpus: str) -> Path:
        return self.root / "reviews" / f"{corpus}.csv"

    def suite(self, table: str) -> Path:
        return self.top / "expectations" / f"{table}.json"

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
        from recipedata.files.parquet import scan

        return scan(self.files(corpus, table))


def _has_our_graph(folder: Path) -> bool:
    graph = folder / "dvc.yaml"
    return graph.is_file() and b"recipedata stage" in graph.read_bytes()


def current_lexicon() -> "Lexicon":
    """The workspace's lexicon where there is a workspace, and the built-in one elsewhere."""
    from recipedata.ingredients.lexicon import load_lexicon

    workspace = Workspace.around(Path.cwd())
    return workspace.lexicon if workspace else load_lexicon()
