"""A file that is saved during a build never gives a release that claims it."""

import pytest
from building import build, bytes_under, configure

from recipedata.cli.pipelines import RECIPES
from recipedata.engine import fingerprints, session, stage
from recipedata.engine.runner import prepare, run_stage
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"
FILES = [
    ("overrides.csv", "normalize", "zorblat,fish\n"),
    ("demo/recipe1m/layer1.json", "ingest", "\n"),
    ("expectations/groups.json", "deduplicate", "\n"),
]


def append(path, text):
    path.write_text(path.read_text() + text)


@pytest.fixture
def in_one_run(monkeypatch):
    monkeypatch.setattr(session, "current_run", lambda: None)
    monkeypatch.setattr(session, "is_prepared", lambda _: True)


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize(("file", "name", "text"), FILES)
def test_a_file_saved_while_a_stage_reads_it_fails_the_stage(
    demo_copy, monkeypatch, file, name, text, undone
):
    write, original = stage._write_shard, (demo_copy / file).read_text()

    def save_then_write(*arguments):
        (demo_copy / file).write_text(original if undone else original + text)
        write(*arguments)

    monkeypatch.setattr(stage, "_write_shard", save_then_write)
    with pytest.raises(RecipeDataError, match=f"{file} was saved while"):
        build(demo_copy, CORPUS, first=name, last=name)


@pytest.mark.parametrize(("file", "name", "text"), FILES)
def test_a_file_saved_after_prepare_fails_its_stage_and_the_release(
    demo_copy, in_one_run, file, name, text
):
    prepare(RECIPES.at(demo_copy))
    release = bytes_under(demo_copy / "release")
    append(demo_copy / file, text)
    for later in (name, "release"):
        with pytest.raises(RecipeDataError, match="changed during the build"):
            run_stage(RECIPES.at(demo_copy), later, CORPUS)
    assert bytes_under(demo_copy / "release") == release


def test_a_setting_saved_after_prepare_stops_only_the_stages_that_read_it(demo_copy, in_one_run):
    prepare(RECIPES.at(demo_copy))
    configure(demo_copy, pairs={"min_overlap": 0.5})
    run_stage(RECIPES.at(demo_copy), "deduplicate", CORPUS)
    for name in ("pairs", "release"):
        with pytest.raises(RecipeDataError, match=r"pairs\.min_overlap changed during the build"):
            run_stage(RECIPES.at(demo_copy), name, CORPUS)


def test_stages_run_by_themselves_make_a_release_only_when_all_are_up_to_date(demo_copy):
    configure(demo_copy, pairs={"min_overlap": 0.5})
    with pytest.raises(RecipeDataError, match="`pairs` is not up to date"):
        run_stage(RECIPES.at(demo_copy), "release", CORPUS)
    for name in ("pairs", "critiques", "baselines", "release"):
        run_stage(RECIPES.at(demo_copy), name, CORPUS)
    assert '"min_overlap": 0.5' in (demo_copy / "release" / CORPUS / "manifest.json").read_text()


def test_windows_line_ends_change_no_fingerprint(demo_copy):
    before = fingerprints.fingerprints(RECIPES.at(demo_copy), CORPUS)
    for name in ("overrides.csv", "params.yaml", "dvc.yaml", "expectations/pairs.json"):
        (demo_copy / name).write_bytes((demo_copy / name).read_bytes().replace(b"\n", b"\r\n"))
    assert fingerprints.fingerprints(RECIPES.at(demo_copy), CORPUS) == before


def test_the_checksums_of_a_folder_are_stored_once(demo_copy, monkeypatch):
    for number in range(50):
        (demo_copy / "demo" / "recipe1m" / f"{number}.json").write_text("[]")
    stored = []
    monkeypatch.setattr(fingerprints, "replace_json", lambda path, _: stored.append(path))
    fingerprints._checksums((demo_copy / "demo" / "recipe1m").iterdir(), RECIPES.at(demo_copy))
    assert len(stored) == 1
