"""Lays a build's tables out as a release, and swaps it in for the last one.

Nothing here is about recipes: a pipeline gives its own configs, card and provenance.
"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
import pyarrow.parquet as pq

from recipedata.files import parquet
from recipedata.files.atomic import replacing_folder
from recipedata.release.card import Card, Listing, write_card
from recipedata.release.manifest import Keys, Manifest, Provenance, seal
from recipedata.schemas import Table
from recipedata.workspace.stage import Stage

Summaries = Mapping[str, Mapping[str, Any]]


class Config(NamedTuple):
    table: Table
    splits: tuple[str, ...] = ("train",)
    """With several, the table's column `split` says which a row is in."""
    partition: str | None = None
    verdicts: str | None = None

    @property
    def keys(self) -> Keys:
        return Keys(key=list(self.table.key), partition=self.partition, verdicts=self.verdicts)


def summaries_of(stage: Stage) -> Summaries:
    """What each stage recorded, in order, and what this last one has so far."""
    workspace, corpus = stage.workspace, stage.corpus
    earlier = (name for name in workspace.stages(corpus) if name != stage.name)
    return {
        **{name: workspace.summary(corpus, name) for name in earlier},
        stage.name: stage.summary,
    }


def checked_tables(summaries: Summaries) -> set[str]:
    return {outcome["table"] for one in summaries.values() for outcome in one["expectations"]}


def write_release(
    stage: Stage, kind: str, configs: Sequence[Config], card: Card, built_from: Provenance
) -> str:
    """Writes the release, and returns a short account of it."""
    workspace, corpus, summaries = stage.workspace, stage.corpus, summaries_of(stage)
    with replacing_folder(workspace.release(corpus)) as draft:
        written = {config: _write_config(config, stage, draft) for config in configs}
        # `datasets` refuses a split with no rows.
        written = {config: rows for config, rows in written.items() if rows}
        listings = [Listing(config.table, rows) for config, rows in written.items()]
        write_card(draft, card, corpus, listings, summaries)
        keys = {config.table.name: config.keys for config in written}
        seal(draft, Manifest(kind=kind, corpus=corpus, built_from=built_from, configs=keys))

    lines = [f"Built {workspace.release(corpus).relative_to(workspace.root).as_posix()}"]
    lines += [f"  {listing.table.name:<18} {listing.size}" for listing in listings]
    lines += [f"  Warning: {text}" for one in summaries.values() for text in one["warnings"]]
    return "\n".join(lines)


def _write_config(config: Config, stage: Stage, release: Path) -> dict[str, int]:
    """Writes `<config>/<split>-*.parquet`, and returns the rows of each split that has any."""
    table, folder = config.table, release / config.table.name
    if table.stage == stage.name and len(config.splits) == 1:
        # Such a table is most of the release, and no later stage reads it: move it, do not copy.
        (split,), count = config.splits, stage.count(table)
        filled = [f for f in stage.files(table) if pq.read_metadata(f).num_rows]
        for shard, file in enumerate(filled):
            folder.mkdir(exist_ok=True)
            shutil.move(file, folder / f"{split}-{shard:05}.parquet")
        shutil.rmtree(stage.draft / table.name)
        return {split: count} if count else {}
    rows = {}
    for split, frame in _splits(config.splits, stage.scan(table)):
        if not frame.is_empty():
            parquet.write(frame, folder / f"{split}-00000.parquet")
            rows[split] = len(frame)
    return rows


def _splits(splits: Sequence[str], rows: pl.LazyFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    for split in splits:
        yield split, (rows.filter(split=split) if len(splits) > 1 else rows).collect()
