"""Read the source's files. Each record becomes a recipe, or a reject with its reason."""

from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.schemas.build import DETECTIONS, RECORDS
from recipedata.schemas.released import REJECTS
from recipedata.settings.recipes import Settings
from recipedata.sources.files import list_corpus
from recipedata.sources.reading import read_corpus
from recipedata.sources.unread import announce


def run(stage: Stage[Settings]) -> None:
    files, unread = list_corpus(stage.workspace.source_paths(stage.corpus))
    batches = read_corpus(files, stage.settings.corpora[stage.corpus], unread)
    received = 0
    for shard, batch in enumerate(stage.progress(batches, "records", total=None)):
        stage.write(RECORDS, batch.records, shard)
        stage.write(REJECTS, batch.rejects, shard)
        stage.write(DETECTIONS, batch.detections, shard)
        received += batch.received
    stage.warn(*announce(unread, stage.draft), private=True)

    rejects = stage.scan(REJECTS)
    stage.account("records", received, stage.count(RECORDS), rejects)
    limit = stage.settings.ingest.max_rejected_share
    if (rejected := stage.count(REJECTS)) > limit * received:
        examples = rejects.select("file", "position", "detail").head(5).collect().iter_rows()
        raise RecipeDataError(
            f"{rejected:,} of {received:,} records were rejected, which is more than "
            f"ingest.max_rejected_share ({limit}) allows. Correct the source or raise the setting."
            + "".join(f"\n  {file}, record {position}: {why}" for file, position, why in examples)
        )
