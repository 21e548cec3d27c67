"""Writes a build's tables as a release, which replaces the previous one."""

import re
import shutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from recipedata.engine.fingerprints import recorded
from recipedata.engine.releasing.card import CARD, Listing, contents
from recipedata.engine.releasing.markdown import render
from recipedata.engine.releasing.provenance import provenance
from recipedata.engine.report.page import replacing_report
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.atomic import replacing_folder
from recipedata.files.hashes import sha256
from recipedata.release.manifest import MANIFEST, Keys, Manifest, Provenance, read_manifest, seal
from recipedata.tables.declaration import Table
from recipedata.tables.running import in_threads

#: Ours even where the manifest is lost, and what desktops leave in any folder.
_OURS = re.compile(r"\w+/\w+-\d{5}\.parquet|(.*/)?(\.DS_Store|Thumbs\.db|desktop\.ini)")


class Config(NamedTuple):
    table: Table
    splits: tuple[str, ...] = ("train",)
    """With several, the table's column `split` says which a row is in."""
    verdicts: str | None = None
    is_listed_whole: bool | None = None
    labels: list[str] | None = None
    references: Sequence[str] = ()
    """In a workspace's own config: the columns that hold other configs' keys."""
    finish: Callable[[pl.LazyFrame, Stage[Any]], pl.LazyFrame] = lambda rows, _: rows
    """For an earlier stage's table: adds the columns that that stage could not know."""

    def rows(self, stage: Stage[Any]) -> pl.LazyFrame:
        return self.finish(stage.scan(self.table), stage)

    @property
    def keys(self) -> Keys:
        shared = {name: getattr(self, name) for name in self._fields if name in Keys.model_fields}
        return Keys(key=list(self.table.key), **shared)


class ReleasePlan(NamedTuple):
    """What a pipeline releases."""

    kind: str
    configs: Sequence[Config]
    card: Path
    """A template that extends `base.md.jinja`."""
    card_facts: Callable[[Stage[Any], Provenance], Mapping[str, object]] = lambda *_: {}
    """What the card needs besides `corpus`, `card`, `configs`, `summaries` and `built_from`."""
    lexicon: Sequence[Path] = ()
    """The files whose hash the manifest gives as `lexicon`."""


def write_release(stage: Stage[Any], further: Sequence[Config] = ()) -> None:
    """Ends a pipeline's last stage: checks its tables, and writes the report and the release."""
    stage.validate()
    workspace, corpus, summaries = stage.workspace, stage.corpus, stage.summaries
    release: ReleasePlan = workspace.pipeline.load_release()
    checked = {outcome.table for summary in summaries.values() for outcome in summary.outcomes}
    fingerprint = recorded(workspace, corpus, stage.name)
    names = {name for summary in summaries.values() for name in summary.private_files}
    private = {f["sha256"] for f in chain(*fingerprint["inputs"].values()) if f["file"] in names}
    built_from = provenance(workspace, fingerprint, checked, private)
    with replacing_report(stage), replacing_folder(workspace.release(corpus)) as draft:
        written = [(one, _write_config(one, stage, draft)) for one in (*release.configs, *further)]
        # `datasets` refuses a split with no rows.
        written = [(config, rows) for config, rows in written if rows]
        listings = [Listing(config.table, rows) for config, rows in written]
        card = render(
            release.card,
            corpus=corpus,
            card=workspace.settings.corpora[corpus].card,
            built_from=built_from,
            configs=listings,
            contents=contents(draft),
            summaries=summaries,
            warnings=[text for summary in summaries.values() for text in summary.public_warnings],
            **release.card_facts(stage, built_from),
        )
        (draft / CARD).write_bytes(card.encode())
        keys = {config.table.name: config.keys for config, _ in written}
        seal(draft, Manifest(kind=release.kind, corpus=corpus, built_from=built_from, configs=keys))
        _refuse_users_files(workspace.release(corpus))

    print(f"Built {workspace.release(corpus).relative_to(workspace.root).as_posix()}")
    for listing in listings:
        print(f"  {listing.table.name:<18} {listing.size}")
    for warning in (text for summary in summaries.values() for text in summary.warnings):
        print(f"  Warning: {warning}")
    print(f"Report: {workspace.report(corpus).relative_to(workspace.root).as_posix()}")


def _refuse_users_files(release: Path) -> None:
    """Raises an error if the folder, which will be replaced, has files that a user wrote."""
    ours = {}
    with suppress(RecipeDataError):
        ours = read_manifest(release).files
    found = (file.relative_to(release) for file in sorted(release.rglob("*")) if file.is_file())
    for file in found:
        name = file.as_posix()
        is_edited = name == CARD and CARD in ours and sha256(release / file) != ours[CARD].sha256
        if is_edited or not (name in (*ours, CARD, MANIFEST) or _OURS.fullmatch(name)):
            raise RecipeDataError(
                f"{release / file} was added or edited after the build, and a new release would "
                f"replace it. Move {file.parts[0]} out of that folder, and run `dvc repro` again."
                + " Put your own text under the corpus's `card` in params.yaml."
                * is_edited
            )


def _write_config(config: Config, stage: Stage[Any], release: Path) -> dict[str, int]:
    """Writes `<config>/<split>-*.parquet`, and returns the rows of each split that has any."""
    table, splits = config.table, config.splits
    # The last stage's own tables are the large ones, and are never in memory whole.
    is_own = table.stage == stage.name
    shards = [parquet.scan([f]) for f in stage.files(table)] if is_own else [config.rows(stage)]

    def divide(shard: int) -> Counter[str]:
        rows, counts = shards[shard].collect(), Counter[str]()
        for split in splits:
            if len(part := rows.filter(split=split) if len(splits) > 1 else rows):
                parquet.write(part, release / table.name / f"{split}-{shard:05}.parquet")
                counts[split] = len(part)
        return counts

    total = sum(in_threads(divide, range(len(shards))), Counter[str]())
    if is_own:
        shutil.rmtree(stage.draft / table.name)
    return {split: total[split] for split in splits if total[split]}
