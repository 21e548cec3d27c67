"""Keeps excluded recipes out of a diff, whose older side still has them."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import polars as pl
import polars.selectors as cs

from recipedata.dataset.takedowns.mentions import mentions, names_of
from recipedata.engine.gate.facts import among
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
        if "excluded" in _columns(side, "rejects", "reason")["reason"]:
            ours, theirs = (_columns(one, "recipes", "id", "title", "url") for one in (side, other))
            gone = theirs.join(ours, on=["id", "title"], how="anti", nulls_equal=True)
            names = names_of(gone)
            _drop(diff["details"], gone["id"], names.filter(~names.is_in(names_of(ours).implode())))


def _columns(release: Release, config: str, *names: str) -> pl.DataFrame:
    """Those that it lacks, being without text, older or of another kind, are null."""
    found = [pl.DataFrame(schema=dict.fromkeys(names, pl.String))]
    if config in release.configs:
        with release.reading():
            columns = cs.by_name(names, require_all=False).cast(pl.String)
            found.append(release.scan(config).select(columns).collect())
    return pl.concat(found, how="diagonal")


def _drop(configs: dict[str, Any], ids: pl.Series, names: pl.Series) -> None:
    """Drops the examples that have one of the ids or the names, and all those of `rejects`."""
    texts = list(_texts([details["example_rows"] for details in configs.values()]))
    cells = pl.DataFrame({"cell": texts}, {"cell": pl.String})
    telling = set(cells.filter(among("cell", ids) | mentions(pl.col("cell"), names))["cell"])
    for config, details in configs.items():
        for change, rows in details["example_rows"].items():
            is_shown = [config != "rejects" and telling.isdisjoint(_texts(row)) for row in rows]
            for examples in (details["examples"], details["example_rows"]):
                examples[change] = list(compress(examples[change], is_shown))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
