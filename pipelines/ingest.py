"""Read the sources' files. Each record becomes a recipe, or a reject with its reason."""

import polars as pl

from recipedata.dataset import inputs
from recipedata.dataset.schemas.build import DETECTIONS, RECORDS
from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.sources.exclusions import Exclusions
from recipedata.dataset.sources.files import list_corpus
from recipedata.dataset.sources.reading import read_parts
from recipedata.dataset.sources.unread import announce
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.recipe.formats.drafts import Reason


def run(stage: Stage[Settings]) -> None:
    workspace, corpus = stage.workspace, stage.corpus
    unread = list_corpus(workspace.source_paths(corpus)).unread
    exclusions = Exclusions(inputs.exclusion_list(workspace, corpus))
    batches = map(exclusions.apply, read_parts(inputs.source_files(workspace, corpus), unread))
    received = 0
    for shard, batch in enumerate(stage.progress(batches, "records", total=None)):
        stage.write(RECORDS, batch.records, shard)
        stage.write(REJECTS, batch.rejects, shard)
        stage.write(DETECTIONS, batch.detections, shard)
        received += batch.received
    exclusions.refuse_unmatched()
    stage.warn(*announce(unread, stage.draft), private=True)
    stage.account("records", received, stage.count(RECORDS), stage.scan(REJECTS))
    stage.tally("by_source", stage.scan(RECORDS), "source")

    faulty = stage.scan(REJECTS).filter(pl.col("reason") != Reason.EXCLUDED.value).collect()
    if len(faulty) > (limit := stage.settings.ingest.max_rejected_share) * received:
        examples = faulty.select("file", "position", "detail").head(5).iter_rows()
        raise RecipeDataError(
            f"{len(faulty):,} of {received:,} records were rejected, which is more than "
            f"ingest.max_rejected_share ({limit}) allows. Correct the source or raise the setting."
            + "".join(f"\n  {file}, record {position}: {why}" for file, position, why in examples)
        )
