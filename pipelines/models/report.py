"""Write each model's folder, with its card, and the report."""

from recipedata.engine.stage import Stage
from recipedata.files.hashes import sha256
from recipedata.models.card import write_folder
from recipedata.models.folder import Config, Origin
from recipedata.models.inputs import release_of
from recipedata.models.settings import WEIGHTS, ModelSettings
from recipedata.models.tables import SCORES
from recipedata.models.vocabulary import TOKENIZER, VOCABULARY
from recipedata.release.manifest import MANIFEST, read_manifest
from recipedata.report.page import replacing_report


def run(stage: Stage[ModelSettings]) -> None:
    workspace, corpus, settings = stage.workspace, stage.corpus, stage.settings
    records, designs = stage.summaries["train"].figures, settings.designs(corpus)
    stage.account("models", len(records), len(designs))
    stage.validate()

    manifest = read_manifest(release := release_of(workspace, corpus))
    origin = Origin(
        corpus=manifest.corpus,
        manifest_sha256=sha256(release / MANIFEST),
        recipedata=manifest.built_from.recipedata,
    )
    common = {"preset": settings.corpora[corpus].preset, "seed": settings.seed, "release": origin}
    vocabulary = [workspace.output(corpus, "encode") / name for name in (TOKENIZER, VOCABULARY)]
    with replacing_report(stage):
        for design in designs:
            name, folder = design.model, workspace.root / "trained" / corpus / design.model
            config = Config.model_validate(
                common | {"design": design, "editing": settings.editing(name)}
            )
            files = [workspace.output(corpus, "train") / name / WEIGHTS, *vocabulary]
            write_folder(folder, config, files, records[name], stage.scan(SCORES).collect())
            print(f"Trained {folder.relative_to(workspace.top).as_posix()}")
    print(f"Report: {workspace.report(corpus).relative_to(workspace.top).as_posix()}")
