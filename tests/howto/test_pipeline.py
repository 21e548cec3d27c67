import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from building import CHECKOUT, bytes_under, run
from datasets import load_dataset
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.cli.new_workspace import create
from recipedata.cli.pipelines import HOWTO, RECIPES
from recipedata.engine import stage
from recipedata.engine.runner import prepare
from recipedata.errors import RecipeDataError
from recipedata.howto.extraction import sentences
from recipedata.howto.language import resources
from recipedata.sample import SAMPLE


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_dvc_builds_the_articles_that_init_was_given(knowledge, build_howto, tmp_path):
    create(tmp_path, {"demo": [SAMPLE / "wikihow"], "mine": [SAMPLE / "foodcom"]})
    assert list(RECIPES.at(tmp_path).settings.corpora) == ["mine"]
    run("dvc", "repro", "howto/dvc.yaml:ingest", cwd=tmp_path)
    # A process for each stage would take a minute. DVC commits only if all that it names is there.
    build_howto(HOWTO.at(tmp_path), stages=list(knowledge.stages)[1:])
    run("dvc", "commit", "--force", "howto/dvc.yaml", cwd=tmp_path)
    for built in ("release", "reports"):
        assert bytes_under(tmp_path / "howto" / built) == bytes_under(knowledge.root / built)
    assert not (tmp_path / "build").exists()


def test_init_names_the_corpora_it_was_given_and_the_command_for_each(tmp_path):
    articles, recipes = (
        f"--corpus=tasks={SAMPLE / 'wikihow'}",
        f"--corpus=mine={SAMPLE / 'foodcom'}",
    )
    for_articles = [
        "To build tasks, run `recipedata fetch language` and `dvc repro howto/dvc.yaml` there.",
        "The settings are in howto/params.yaml.",
    ]
    assert command("init", tmp_path / "one", articles).splitlines()[1:] == for_articles
    assert command("init", tmp_path / "both", articles, recipes).splitlines()[1:] == [
        "To build mine, run `dvc repro` there.",
        "The settings are in params.yaml.",
        *for_articles,
    ]


def test_an_unused_pipeline_does_not_trouble_dvc(tmp_path):
    create(tmp_path, {})
    run("dvc", "checkout", "howto/dvc.yaml", cwd=tmp_path)
    with pytest.raises(RecipeDataError, match=r"names no corpus.*demo/wikihow"):
        prepare(HOWTO.at(tmp_path))


def test_shards_change_no_row(knowledge, knowledge_copy, build_howto, monkeypatch):
    monkeypatch.setattr(sentences, "SHARD", 50)
    monkeypatch.setattr("recipedata.howto.clustering.bottom_up.SHARD", 50)
    monkeypatch.setattr("recipedata.engine.executor.MAX_WORKERS", 1)
    build_howto(knowledge_copy, stages=["extract", "frames", "vectors", "cluster"])
    for table in ("extractions", "memberships"):
        assert len(knowledge_copy.files("demo", table)) > 1
        sharded, whole = (w.scan("demo", table).collect() for w in (knowledge_copy, knowledge))
        assert sharded.equals(whole)


def test_the_release_loads_and_verifies(knowledge, tmp_path):
    release = knowledge.release("demo")
    tasks = load_dataset(str(release), "tasks", split="train", cache_dir=tmp_path)
    assert sum(tasks["frames"]) == len(knowledge.scan("demo", "frames").collect())
    assert "matches its manifest" in command("verify", release)


def test_a_new_threshold_makes_it_stale_and_shows_in_a_diff(
    knowledge, knowledge_copy, build_howto, monkeypatch
):
    monkeypatch.chdir(knowledge_copy.root)
    monkeypatch.setattr("recipedata.engine.releasing.publishing.get_token", lambda: None)
    publish = ("publish", "owner/tasks", "v1", "--dry-run")
    assert "upload tasks/train-00000.parquet" in command(*publish)
    replace(knowledge_copy.root / "params.yaml", " min_similarity: 0.6", " min_similarity: 0.99")
    with pytest.raises(RecipeDataError, match=r"stale.*clusters\.min_similarity"):
        command(*publish)

    build_howto(knowledge_copy, stages=["cluster", "release"])
    diff = json.loads(command("diff", knowledge.release("demo"), "release/demo", "--json"))
    assert diff["configs"]["frames"] == {"added": 0, "removed": 0, "changed": 0}
    assert diff["configs"]["tasks"]["added"] > 0


def first(column, value):
    spoilt = pl.when(pl.int_range(pl.len()) == 0).then(value).otherwise(column)
    return lambda rows: rows.with_columns(spoilt.alias(column))


FAULTS = [
    ("articles", first("title", None), "An article has a title"),
    ("headings", first("under", 0), "stands under an earlier one"),
    ("sentences", lambda rows: rows.filter(pl.col("tasks") > 0), "rows received equal"),
    ("extractions", first("strong", pl.lit("?")), "begin with the verb"),
    ("frames", first("next", ["f0"]), "relations are all to frames"),
    ("frames", lambda rows: rows.with_columns(next="previous"), "next after its previous"),
    ("vectors", first("vector", [0.5]), "has length 1"),
    ("memberships", lambda rows: rows.with_columns(group="frame_id"), "one bottom-up group"),
    ("tasks", first("frames", 99), "matches the memberships table"),
    ("tasks", first("parents", ["t0"]), "relations are all to tasks"),
]


@pytest.mark.parametrize(("table", "fault", "message"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_spoilt_table_stops_its_stage(
    knowledge_copy, build_howto, monkeypatch, table, fault, message
):
    write, name = stage._write_shard, HOWTO.at(CHECKOUT).tables[table].stage

    def write_spoilt(written, frame, *where):
        write(written, fault(frame) if written.name == table else frame, *where)

    monkeypatch.setattr(stage, "_write_shard", write_spoilt)
    with pytest.raises(RecipeDataError, match=message):
        build_howto(knowledge_copy, stages=[name])
    monkeypatch.chdir(knowledge_copy.root)
    assert f"Failed at {name}" in Path(command("report", "--no-open").strip()).read_text()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("min_count:", "min_cont:", "howto/params.yaml.*Did you mean 'min_count'"),
        ("parser:", "parser: absent #", "model is not in .*absent.*recipedata fetch language"),
        ("wordnet:", "wordnet: absent #", "WordNet is not in .*absent.*recipedata fetch language"),
    ],
)
def test_a_wrong_setting_is_named_before_work_starts(knowledge_copy, right, wrong, message):
    replace(knowledge_copy.root / "params.yaml", right, wrong)
    with pytest.raises(RecipeDataError, match=f"(?s){message}"):
        prepare(knowledge_copy)


def test_without_the_extra_the_message_names_it(knowledge_copy, monkeypatch):
    monkeypatch.setattr(resources, "find_spec", lambda name: None)
    prepare(RECIPES.at(knowledge_copy.top))
    with pytest.raises(RecipeDataError, match=r"\.\[howto\]"):
        prepare(knowledge_copy)


def test_too_many_rejects_fail_the_build(knowledge_copy, build_howto):
    with (knowledge_copy.top / "demo" / "wikihow" / "articles.jsonl").open("a") as articles:
        articles.write('{"title": "How to Wait", "steps": []}\n' * 5)
    with pytest.raises(RecipeDataError, match=r"(?s)5 of 27.*record 23: It has no steps"):
        build_howto(knowledge_copy)


def test_each_pipeline_points_to_the_other(knowledge_copy, monkeypatch):
    monkeypatch.chdir(knowledge_copy.top)
    with pytest.raises(RecipeDataError, match=r"demo is built in .*howto"):
        command("report", "demo")
    monkeypatch.chdir(knowledge_copy.root)
    with pytest.raises(RecipeDataError, match="demo_foodcom has no table"):
        command("review", "demo_foodcom")
    shutil.rmtree(knowledge_copy.root / "release")
    with pytest.raises(RecipeDataError, match="not built yet"):
        command("howto", "paint a wall")


def test_substitutes_for_a_diet_of_the_recipes_do_not_stop_ingest(knowledge_copy, build_howto):
    knowledge_copy.overrides.write_text("name,substitutes\nbacon,no_pork: tempeh\n")
    workspace = build_howto(knowledge_copy, stages=["ingest"])
    assert len(workspace.scan("demo", "articles").collect())
