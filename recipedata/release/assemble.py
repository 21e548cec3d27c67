"""Lays a build's tables out as a release, and swaps it in for the last one."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from recipedata import parquet
from recipedata.release.card import Config, write_card
from recipedata.schemas import Table
from recipedata.schemas.build import PARTITIONS
from recipedata.schemas.released import CONFIGS, CRITIQUES, PAIRS, RECIPES
from recipedata.workspace.atomic import replacing_folder
from recipedata.workspace.folder import STAGES
from recipedata.workspace.stage import Stage


def write_release(stage: Stage) -> str:
    """Writes the release, and returns a short account of it."""
    workspace, corpus = stage.workspace, stage.corpus
    summaries = {name: workspace.summary(corpus, name) for name in STAGES if name != stage.name}
    summaries[stage.name] = stage.summary
    with replacing_folder(workspace.release(corpus)) as draft:
        configs = [Config(table, _write_config(table, stage, draft)) for table in CONFIGS]
        # `datasets` refuses a split with no rows.
        configs = [config for config in configs if config.rows]
        write_card(draft, corpus, configs, summaries, workspace)

    lines = [f"Built {workspace.release(corpus).relative_to(workspace.root).as_posix()}"]
    lines += [f"  {config.table.name:<18} {config.size}" for config in configs]
    lines += [f"  Warning: {text}" for one in summaries.values() for text in one["warnings"]]
    return "\n".join(lines)


def _write_config(table: Table, stage: Stage, release: Path) -> dict[str, int]:
    """Writes `<config>/<split>-*.parquet`, and returns the rows of each split that has any."""
    folder = release / table.name
    if table is RECIPES:
        # These are most of the release, and this stage wrote them: move them, do not copy.
        rows = {"train": stage.count(table)}
        folder.mkdir()
        filled = [f for f in stage.files(table) if len(parquet.scan([f]).head(1).collect())]
        for shard, file in enumerate(filled):
            shutil.move(file, folder / f"train-{shard:05}.parquet")
        shutil.rmtree(stage.draft / table.name)
        return rows
    rows = {}
    for split, frame in _splits(table, stage.scan(table)):
        if not frame.is_empty():
            parquet.write(frame, folder / f"{split}-00000.parquet")
            rows[split] = len(frame)
    return rows


def _splits(table: Table, rows: pl.LazyFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    if table is PAIRS:
        yield from ((split, rows.filter(split=split).collect()) for split in PARTITIONS)
    else:
        yield "test" if table is CRITIQUES else "train", rows.collect()
