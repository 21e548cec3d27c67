"""Read the sources' files. Each record becomes a recipe, or a reject with its reason."""

from recipedata.dataset import inputs
from recipedata.dataset.schemas.build import DETECTIONS, RECORDS
from recipedata.dataset.schemas.released import REJECTS
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.sources.files import list_corpus
from recipedata.dataset.sources.reading import read_parts
from recipedata.dataset.sources.unread import announce
from recipedata.dataset.takedowns.removal import IS_EXCLUDED, take_down
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError


def run(stage: Stage[Settings]) -> None:
    workspace, corpus = stage.workspace, stage.corpus
    unread = list_corpus(workspace.source_paths(corpus)).unread
    batches = read_parts(inputs.source_files(workspace, corpus), unread)
    received = 0
    for shard, batch in enumerate(stage.progress(batches, "records", total=None)):
        stage.write(RECORDS, batch.records, shard)
        stage.write(REJECTS, batch.rejects, shard)
        stage.write(DETECTIONS, batch.detections, shard)
        received += batch.received
    if (sheet := inputs.exclusion_list(workspace, corpus)).exists():
        take_down(stage, sheet)
    stage.warn(*announce(unread, stage.draft), private=True)
    stage.account("records", received, stage.count(RECORDS), stage.scan(REJECTS))
    stage.tally("by_source", stage.scan(RECORDS), "source")

    faulty = stage.scan(REJECTS).remove(IS_EXCLUDED).collect()
    if len(faulty) > (limit := stage.settings.ingest.max_rejected_share) * received:
        examples = faulty.select("file", "position", "detail").head(5).iter_rows()
        raise RecipeDataError(
            f"{len(faulty):,} of {received:,} records were rejected, which is more than "
            f"ingest.max_rejected_share ({limit}) allows. Correct the source or raise the setting."
            + "".join(f"\n  {file}, record {position}: {why}" for file, position, why in examples)
        )
