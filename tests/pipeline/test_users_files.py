"""No command overwrites, deletes or ignores what a user wrote."""

import pytest
from building import build, built, bytes_under, recipe, run

from recipedata.cli.new_workspace import create
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"


def write(path, text="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("name", ["NOTES.md", ".git/HEAD", "README.md", "pairs/extra.parquet"])
def test_a_file_in_the_release_folder_stops_the_build(demo_copy, name):
    write(demo_copy / "release" / CORPUS / name)
    before = bytes_under(demo_copy / "release")
    with pytest.raises(RecipeDataError, match=f"{name} was added or edited after the build"):
        build(demo_copy, CORPUS, first="release")
    assert bytes_under(demo_copy / "release") == before


def test_a_damaged_release_is_built_again(demo, demo_copy):
    for name in ("manifest.json", "pairs/test-00000.parquet", ".DS_Store"):
        write(demo_copy / "release" / CORPUS / name)
    build(demo_copy, CORPUS, first="release")
    assert bytes_under(demo_copy / "release") == bytes_under(demo / "release")


@pytest.mark.parametrize(
    "name", ["demo/foodcom/RAW_recipes.csv", "reports/demo_foodcom.html", "metrics/demo_foodcom/a"]
)
def test_init_writes_over_nothing(tmp_path, name):
    write(tmp_path / name)
    with pytest.raises(RecipeDataError, match="already has"):
        create(tmp_path, {})
    assert list(bytes_under(tmp_path).values()) == [b"mine"]


def test_a_clone_for_windows_has_the_same_sources(tmp_path):
    create(root := tmp_path / "ours", {})
    run("git", "add", "--all", cwd=root)
    run("git", "commit", "--message", "Start", cwd=root)
    run("git", "clone", "--config", "core.autocrlf=true", root, "theirs", cwd=tmp_path)
    assert b"\r\n" in (tmp_path / "theirs" / "params.yaml").read_bytes()
    assert bytes_under(tmp_path / "theirs" / "demo") == bytes_under(root / "demo")


def test_redirected_output_holds_any_character(tmp_path):
    built(tmp_path, [recipe("1", "Żurek", ["⅓ cup rye flour"])])
    done = run("recipedata", "explain", "1", cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert "Żurek" in done.stdout
