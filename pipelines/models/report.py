"""Write each model's folder, with its card, and the report."""

from recipedata.editors.trained.card import write_folder
from recipedata.editors.trained.folder import Config, Origin
from recipedata.editors.trained.inputs import release_of
from recipedata.editors.trained.settings import FINE_TUNED, MODELS, NETWORK, WEIGHTS, ModelSettings
from recipedata.editors.trained.tables import SCORES
from recipedata.editors.trained.vocabulary import TOKENIZER, VOCABULARY
from recipedata.engine.report.page import replacing_report
from recipedata.engine.stage import Stage
from recipedata.files.hashes import sha256
from recipedata.release.manifest import MANIFEST


def run(stage: Stage[ModelSettings]) -> None:
    workspace, corpus, settings = stage.workspace, stage.corpus, stage.settings
    records, designs = stage.summaries["train"].figures, settings.designs(corpus)
    stage.account("models", len(records), len(designs))
    stage.validate()

    release = release_of(workspace, corpus)
    origin = Origin(
        corpus=release.manifest.corpus,
        manifest_sha256=sha256(release.folder / MANIFEST),
        recipedata=release.manifest.built_from.recipedata,
    )
    common = {"preset": settings.corpora[corpus].preset, "seed": settings.seed, "release": origin}
    encoded, trained = workspace.output(corpus, "encode"), workspace.output(corpus, "train")
    with replacing_report(stage):
        for design in designs:
            name, folder = design.model, workspace.root / "trained" / corpus / design.model
            config = Config.model_validate(
                common | {"design": design, "editing": settings.editing(name)}
            )
            files = [trained / name / WEIGHTS, encoded / TOKENIZER, encoded / VOCABULARY]
            if name in FINE_TUNED:
                files = [trained / name / NETWORK, encoded / VOCABULARY]
            record = records[name] | {"test_rows": settings.test_rows(corpus, MODELS[name].task)}
            write_folder(folder, config, files, record, stage.scan(SCORES).collect())
            print(f"Trained {folder.relative_to(workspace.top).as_posix()}")
    print(f"Report: {workspace.report(corpus).relative_to(workspace.top).as_posix()}")
