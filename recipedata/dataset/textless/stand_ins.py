"""Replaces the ids and file names that may contain a recipe's title, and restores them."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

import polars as pl
import polars_hash  # noqa: F401 (registers `chash`)

from recipedata.release.manifest import Provenance

#: An id that spells nothing: a hash, a UUID, or digits with at most two letters in a row.
_OPAQUE = (
    r"(?i-u)^(?:r?[0-9a-f-]{8,}(?:~\d+)?"
    r"|(?:recipe|rec|item|row)?(?:[a-z]{0,2}[0-9_.:~ -])*[a-z]{0,2})$"
)
#: The kinds of input file that hold recipes, and may be named after them.
_ROLES = ("recipes", "outside")
#: The parts of a card that have a source file's name: a cell of the table of checksums.
_NAME_IN_CARD = re.compile(r"(?m)(?<=^\| ).+(?= \| [\d,]+ \| `[0-9a-f]{64}` \|$)")


def is_opaque(id_: pl.Expr) -> pl.Expr:
    return id_.str.contains(_OPAQUE)


def stand_ins(texts: pl.DataFrame) -> dict[str, str]:
    """A new id for each recipe whose own is not opaque.

    It is a hash of the whole recipe, so a holder of the source can make it again, and a guess at
    the title cannot be checked against it.
    """
    recipe = pl.concat_list("id", "title", "lines", "steps").list.join("\x1f")
    hidden = "t" + recipe.chash.sha2_256().str.head(16)  # type: ignore[attr-defined]
    # What an id has before its `source_id` is the source's name, which the card gives too.
    own = pl.col("source_id" if "source_id" in texts.columns else "id")
    return dict(texts.filter(~is_opaque(own)).select("id", hidden=hidden).iter_rows())


def are_titles(file_names: Iterable[str], titles: pl.Series) -> bool:
    """Whether some file is named after a recipe, as where each recipe has a file of its own."""
    stems = pl.Series(
        [PurePath(name).name.rsplit(".", 1)[0] for name in file_names], dtype=pl.String
    )
    named = _letters(titles).unique()
    return bool(_letters(stems).str.contains_any(named.filter(named != "").to_list()).any())


def file_names(built_from: Provenance) -> list[str]:
    return [file["file"] for role in _ROLES for file in built_from.inputs.get(role, ())]


def with_file_names(built_from: Provenance, rewrite: Callable[[str], str]) -> Provenance:
    renamed = {
        role: [file | {"file": rewrite(file["file"])} for file in files]
        for role, files in built_from.inputs.items()
        if role in _ROLES
    }
    return built_from.model_copy(update={"inputs": built_from.inputs | renamed})


def card_with_file_names(card: str, rewrite: Callable[[str], str]) -> str:
    return _NAME_IN_CARD.sub(lambda name: rewrite(name[0]), card)


def _letters(texts: pl.Series) -> pl.Series:
    """The words between single spaces, with a space at each end, and no case or accents."""
    plain = texts.str.normalize("NFD").str.to_lowercase().str.replace_all(r"[\p{M}'’]", "")
    words = plain.str.extract_all(r"\p{L}+").list.join(" ")
    return (" " + words + " ").replace("  ", "")
