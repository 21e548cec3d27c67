"""Turns the listed recipes and their copies into rejects that say nothing of them."""

import sys
from pathlib import Path, PurePath

import polars as pl

from recipedata.dataset.schemas.build import DETECTIONS, RECORDS
from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.sources.rejects import REASONS
from recipedata.dataset.takedowns.copies import with_copies
from recipedata.dataset.takedowns.listing import listed_ids
from recipedata.dataset.takedowns.mentions import mentions, names_of, words
from recipedata.dataset.textless.stand_ins import is_opaque
from recipedata.engine.gate.facts import among
from recipedata.engine.stage import Stage
from recipedata.recipe.formats.drafts import Reason

IS_EXCLUDED = pl.col("reason") == Reason.EXCLUDED.value
_PLACE = ["file", "position"]
_SHOWN = 20
_COPY = "It is a copy of a recipe on the corpus's list of recipes to exclude."


def take_down(stage: Stage[Settings], sheet: Path) -> None:
    """Rewrites the tables that `ingest` has drafted."""
    records, rejects = stage.scan(RECORDS), stage.scan(REJECTS)
    every = pl.concat([records.select("id", "url"), rejects.select("id")], how="diagonal")
    if (listed := listed_ids(sheet, every)).is_empty():
        return
    copies = with_copies(listed, stage.shards(RECORDS), stage.settings.duplicates)
    is_listed, is_gone = among("id", listed), among("id", pl.concat([listed, copies]))
    gone = records.filter(is_gone).select("id", "title", "url", "file").collect()
    names = names_of(gone)
    namesakes = records.filter(~is_gone, among(words(pl.col("title")), names)).head(_SHOWN)
    _tell(stage, "excluded as a copy", gone.remove(is_listed))
    _tell(stage, "kept, with an excluded title and other text", namesakes.collect())

    files = pl.concat([records, rejects], how="diagonal").filter(is_gone).select("file")
    emptied = files.join(records.remove(is_gone), on="file", how="anti")
    telling = pl.concat([files, rejects.select("file")]).filter(mentions(pl.col("file"), names))
    private = pl.concat([emptied, telling]).unique().collect()["file"].sort()
    stage.summary.private_files += [PurePath(file).name for file in private]
    stand_ins = {file: f"withheld-{number}" for number, file in enumerate(private, 1)}

    for shard in range(len(stage.files(RECORDS))):
        # Copied, as the rows that polars has read may still lie in the file that is rewritten.
        kept, rejected, detections = (
            pl.DataFrame(stage.shards(table)[shard].collect().to_arrow())
            for table in (RECORDS, REJECTS, DETECTIONS)
        )
        places = [rows.filter(is_gone).select(*_PLACE, "id") for rows in (kept, rejected)]
        detail = pl.when(is_listed).then(pl.lit(REASONS["excluded"])).otherwise(pl.lit(_COPY))
        excluded = pl.concat(places).with_columns(reason=pl.lit("excluded"), detail=detail)
        rejected = pl.concat([rejected.remove(is_gone), excluded]).sort(_PLACE)
        stage.write(RECORDS, kept.remove(is_gone), shard)
        stage.write(REJECTS, _without_names(rejected, names, stand_ins), shard)
        stage.write(
            DETECTIONS, detections.join(excluded, _PLACE, "anti", maintain_order="left"), shard
        )


def _tell(stage: Stage[Settings], what: str, recipes: pl.DataFrame) -> None:
    """In the terminal only, as a warning would put the titles in the report."""
    for id_, title in recipes["id", "title"].iter_rows():
        print(f"{stage.corpus}: {what}: {id_!r}, {title!r}", file=sys.stderr)


def _without_names(rejects: pl.DataFrame, names: pl.Series, files: dict[str, str]) -> pl.DataFrame:
    """A copy that was rejected for a fault of its own may give the names too."""
    id_, detail = pl.col("id"), pl.col("detail")
    may_tell = IS_EXCLUDED & ~is_opaque(id_.str.replace(r"^[\w-]+:", ""))
    in_general = pl.col("reason").replace(REASONS)
    return rejects.with_columns(
        pl.col("file").replace(files),
        id=pl.when(~may_tell & ~mentions(id_, names)).then(id_),
        detail=pl.when(mentions(detail, names) & ~IS_EXCLUDED).then(in_general).otherwise(detail),
    )
