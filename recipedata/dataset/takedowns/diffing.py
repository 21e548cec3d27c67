"""Keeps excluded recipes out of a diff, whose older side still has them."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from recipedata.dataset.takedowns.mentions import mentions, names_of
from recipedata.release import Release


def drop_excluded_examples(diff: dict[str, Any], old: Release, new: Release) -> None:
    """Removes each example that may quote an excluded recipe. The counts stay.

    A release does not say which recipes were excluded. So where the exclusions changed, that is
    every recipe which the side with exclusions lacks.
    """
    is_changed = "inputs.excluded" in diff["built_from"]
    if not (is_changed or any(diff["configs"].get("rejects", {}).values())):
        return
    for side, other in ((old, new), (new, old)):
        if "excluded" in side.read("rejects", None, "reason")["reason"]:
            ours, theirs = _recipes(side), _recipes(other)
            shared = [name for name in ("id", "title") if name in ours and name in theirs]
            gone = theirs.join(ours, on=shared, how="anti")
            names = names_of(gone)
            names = names.filter(~names.is_in(names_of(ours).implode()))
            for config, details in diff["details"].items():
                for change, examples in details["example_rows"].items():
                    shown = [
                        number
                        for number, example in enumerate(examples)
                        if config != "rejects" and not _quotes(example, gone["id"], names)
                    ]
                    for listed in (details["examples"], details["example_rows"]):
                        listed[change] = [listed[change][number] for number in shown]


def _recipes(release: Release) -> pl.DataFrame:
    if "recipes" not in release.configs:
        return pl.DataFrame(schema={"id": pl.String})
    with release.reading():
        return release.scan("recipes").select("^(id|title|url)$").collect()


def _quotes(example: Any, ids: pl.Series, names: pl.Series) -> bool:
    cells = pl.DataFrame({"cell": list(_texts(example))}, {"cell": pl.String})
    tells = pl.col("cell").is_in(ids.implode()) | mentions(pl.col("cell"), names)
    return bool(cells.select(tells.any()).item())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
