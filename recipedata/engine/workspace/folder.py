"""Finds the workspace around a folder."""

from pathlib import Path

from recipedata.errors import RecipeDataError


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
