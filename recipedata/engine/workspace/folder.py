"""The paths of a workspace's files."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from ruamel.yaml import YAML

from recipedata.engine.settings import PipelineSettings
from recipedata.engine.workspace.params import check, editing, parse
from recipedata.errors import RecipeDataError, suggest

S = TypeVar("S", bound=PipelineSettings)


@dataclass(frozen=True, eq=False)
class PipelineFolder(Generic[S]):
    """One pipeline's settings and outputs. The suites and overrides at `top` are shared."""

    top: Path
    folder: str
    """From `top`, which is "."."""
    model: type[S]

    @property
    def root(self) -> Path:
        return self.top / self.folder

    @property
    def params(self) -> Path:
        return self.root / "params.yaml"

    @cached_property
    def settings(self) -> S:
        """The validated `params.yaml`, read on first use."""
        return check(parse(self.params, YAML(typ="safe")), self.params, self.model)

    def corpus(self, name: str | None) -> str:
        """The name, checked. With one corpus it may be left out."""
        names = list(self.settings.corpora)
        if name is None and len(names) != 1:
            choice = f"Name one of the corpora: {', '.join(names)}."
            raise RecipeDataError(choice if names else f"{self.params} names no corpus.")
        if name is not None and name not in names:
            for inner in self.root.glob("*/dvc.yaml"):
                if (inner.parent / "build" / name).is_dir():
                    raise RecipeDataError(f"{name} is built in {inner.parent}. Run this there.")
            raise RecipeDataError(f"There is no corpus {suggest(name, names)}")
        return name or names[0]

    def add_corpus(self, name: str, entry: dict[str, Any]) -> None:
        with editing(self.params, self.model) as params:
            params["corpora"].fa.set_block_style()
            params["corpora"][name] = entry
        vars(self).pop("settings", None)

    def resolve(self, path: str) -> Path:
        """A path as `params.yaml` gives it."""
        return self.top / Path(path).expanduser()

    def source_paths(self, corpus: str) -> list[Path]:
        return [self.resolve(path) for path in self.settings.corpora[corpus].paths]

    @property
    def overrides(self) -> Path:
        return self.top / "overrides.csv"

    def suite(self, table: str) -> Path:
        return self.top / "expectations" / f"{table}.json"

    def internal(self, name: str) -> Path:
        """A file of the engine's own. No corpus's name starts with an underscore."""
        return self.root / "build" / f"_{name}"

    def output(self, corpus: str, stage: str) -> Path:
        return self.root / "build" / corpus / stage

    def metrics(self, corpus: str, stage: str) -> Path:
        return self.root / "metrics" / corpus / f"{stage}.json"

    def plot(self, corpus: str, name: str) -> Path:
        return self.root / "plots" / corpus / f"{name}.json"

    def failure(self, corpus: str) -> Path:
        """Where a failed stage's error is saved. It is no DVC output, so DVC does not delete it."""
        return self.root / "build" / corpus / "failure.json"

    def release(self, corpus: str) -> Path:
        return self.root / "release" / corpus

    def report(self, corpus: str) -> Path:
        return self.root / "reports" / f"{corpus}.html"


def top_around(folder: Path) -> Path | None:
    """The top of the workspace that the folder is in. Other DVC projects are not workspaces."""
    for root in filter(_has_our_graph, (folder, *folder.parents)):
        is_inner = _has_our_graph(root.parent) and not (root / "expectations").is_dir()
        return root.parent if is_inner else root
    return None


def find_top() -> Path:
    if top := top_around(Path.cwd()):
        return top
    raise RecipeDataError(
        f"{Path.cwd()} is not in a workspace. Go to one, or make one with `recipedata init`."
    )


def _has_our_graph(folder: Path) -> bool:
    graph = folder / "dvc.yaml"
    return graph.is_file() and b"recipedata stage" in graph.read_bytes()
