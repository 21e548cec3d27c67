"""Which files make up a corpus."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path, PurePath
from typing import TypeVar

from recipedata.errors import RecipeDataError
from recipedata.files.streams import Source, open_all, plain_name

AnyPath = TypeVar("AnyPath", bound=PurePath)

SUFFIXES = (
    *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".jsonld"),
    *(".parquet", ".xlsx", ".xls", ".ods", ".zip"),
)
DETECTIONS = "det_ingrs.json"
RECIPE1M_ACCESS = (
    "Recipe1M is given on request, for research: follow the link under 'Recipe1M Dataset' at "
    "https://github.com/torralba-lab/im2recipe, then put layer1.json and det_ingrs.json in one "
    "folder."
)

# What the public dumps hold beside their recipes. Any other file is read, so that a damaged
# one gives an error instead of being passed over.
_COMPANION = re.compile(
    r"(raw_interactions|interactions_\w+|pp_recipes|pp_users|ingr_map|reviews|pairs|layer2\+?"
    r"|dataset-metadata|dataset_infos?)\.\w+"
)
# A dump that has both holds the first one's recipes twice.
_SUPERSEDED_BY = {
    "recipes.csv": "recipes.parquet",
    "recipes_with_nutritional_info.json": "layer1.json",
}
_HOW_TO_GET = {
    r"layer1|det_ingrs|recipe1m|nutritional_info": RECIPE1M_ACCESS,
    r"raw_recipes": "`recipedata fetch foodcom` downloads it.",
    r"search_terms": "`recipedata fetch foodcom-search-terms` downloads it.",
    r"irkaal": "`recipedata fetch irkaal` downloads it.",
    r"recipepairs": "`recipedata fetch recipepairs` downloads it.",
}


def locate(paths: Sequence[Path]) -> list[Path]:
    """Every file that the corpus reads, each once, in a stable order."""
    found = {file.resolve(): file for path in paths for file in _files_at(path)}
    files = list(found.values())
    if files and all(map(holds_detections, files)):
        raise _missing(files[0].with_name("layer1.json"))
    return files


def recipe_files(members: Iterable[AnyPath]) -> list[AnyPath]:
    """Those of a folder's or an archive's files that hold recipes, given their paths within it."""
    chosen: dict[tuple[PurePath, str], AnyPath] = {}
    for member in sorted(members, key=lambda member: member.parts):
        name = plain_name(member)
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in member.parts)
        if name.endswith(SUFFIXES) and not hidden and not _COMPANION.fullmatch(name):
            chosen.setdefault((member.parent, name), member)
    return [
        member
        for (folder, name), member in chosen.items()
        if (folder, _SUPERSEDED_BY.get(name)) not in chosen
    ]


def sources_of(files: Sequence[Path]) -> AbstractContextManager[list[Source]]:
    """The files, with each zip replaced by its members that hold recipes."""
    return open_all(files, recipe_files, "recipe file")


def holds_detections(path: PurePath) -> bool:
    return plain_name(path) == DETECTIONS


def _files_at(path: Path) -> list[Path]:
    if path.is_dir():
        members = (file.relative_to(path) for file in path.rglob("*") if not file.is_dir())
        files = [path / member for member in recipe_files(members)]
        if not files:
            raise RecipeDataError(
                f"{path} holds no recipe file: none ends in {', '.join(SUFFIXES)}. "
                f"{_how_to_get(path)}"
            )
        return files
    if not path.is_file():
        raise _missing(path)
    if plain_name(path) == "layer1.json":
        return [path, *sorted(filter(holds_detections, path.parent.iterdir()))[:1]]
    return [path]


def _missing(path: Path) -> RecipeDataError:
    return RecipeDataError(f"{path} does not exist. {_how_to_get(path)}")


def _how_to_get(path: Path) -> str:
    ending = "/".join(path.parts[-2:]).lower()
    hints = [hint for pattern, hint in _HOW_TO_GET.items() if re.search(pattern, ending)]
    return " ".join(["Check the corpus's `path` in params.yaml.", *hints[:1]])
