"""The list of recipes to exclude: what goes with them, and what may still be said of them."""

import json
import re
import shutil

import polars as pl
import pytest
from building import CORPUS, build, bytes_under, configure, recipe, released, workspace_of

from recipedata.cli.pipelines import RECIPES
from recipedata.engine.releasing.provenance import fresh_release
from recipedata.errors import RecipeDataError

ADDRESS = "https://www.example.org/quaggle/17/"
LINES = ["4 plums", "2 cups flour", "1 cup sugar", "2 eggs"]
STEPS = ["Stone the plums and lay them in a tin.", "Beat all else, pour it over and bake an hour."]
#: A word of the title, of the address, of the repost's title and of the typed reason.
SECRETS = re.compile("zorblat|quaggle|frumious|lawyer", re.IGNORECASE)


@pytest.fixture(scope="module")
def taken_down(tmp_path_factory):
    """A workspace built before (`v1`) and after a takedown. One source has a file per recipe."""
    others = [
        recipe("7", "Frumious Bake", ["Four plums", *LINES[1:]], STEPS),
        recipe("8", "Almond Cake", [*LINES, "1 cup almonds"], STEPS),
        recipe("9", "As it was crawled", ["1 plum"], url="example.org/quaggle/17"),
        recipe("zorblat-cake-2", "Zorblat Cake", []),
        recipe("10", "Another Cake", LINES),
        recipe("11", "Leeks", []),
        recipe("12", "Zorblat cake", LINES[:3], ["Stone the plums and lay them out. Bake."]),
    ]
    root = workspace_of(tmp_path_factory.mktemp("takedown"), others, baselines={"score": False})
    (root / "site").mkdir()
    for name, one in {
        "zorblat": recipe("zorblat-cake", "Zorblat Cake", LINES, STEPS, url=ADDRESS),
        "soup": recipe("soup", "Soup", ["1 leek"]),
    }.items():
        (root / "site" / f"{name}.json").write_text(json.dumps(one))
    sources = {"site": "site", "other": "recipes.jsonl"}
    configure(root, corpora={CORPUS: {"sources": sources}}, ingest={"max_rejected_share": 0.5})
    shutil.copytree(build(root).release(CORPUS), root / "v1")
    (root / "exclusions").mkdir()
    sheet = "ID;Reason;Remarks\r\n site:zorblat-cake ;Her lawyer’s wish;Zorblat\r\n;;\r\n"
    (root / "exclusions" / f"{CORPUS}.csv").write_text(sheet, "utf-8-sig")
    return build(root)


def texts_under(folder):
    return "".join(
        pl.read_parquet(file).write_json() if file.suffix == ".parquet" else file.read_text("utf-8")
        for file in folder.rglob("*.*")
    )


def test_reposts_and_copies_in_any_source_go_with_it(taken_down):
    recipes, rejects = (released(taken_down.root, CORPUS, c) for c in ("recipes", "rejects"))
    assert set(recipes["id"]) == {"site:soup", "other:10"}
    assert set(rejects["file", "id", "reason"].rows()) == {
        ("withheld-1", None, "excluded"),
        *(("other/recipes.jsonl", f"other:{number}", "excluded") for number in (7, 8, 9, 12)),
        ("other/recipes.jsonl", None, "no_ingredients"),
        ("other/recipes.jsonl", "other:11", "no_ingredients"),
    }


def test_nothing_that_is_published_names_it(taken_down, command, tmp_path):
    release = fresh_release(taken_down, CORPUS)
    assert SECRETS.search(texts_under(taken_down.root / "v1"))
    command("strip", release, "--to", tmp_path / "bare")
    assert not SECRETS.findall(texts_under(release) + texts_under(tmp_path / "bare"))
    assert not SECRETS.findall(taken_down.report(CORPUS).read_text("utf-8"))
    assert not SECRETS.findall(texts_under(taken_down.root / "metrics"))
    sources = ("site=site", "other=recipes.jsonl")
    command("fill", tmp_path / "bare", *sources, "--to", tmp_path / "full", cwd=taken_down.root)
    assert bytes_under(tmp_path / "full") == bytes_under(release)


@pytest.mark.parametrize("form", [[], ["--markdown"], ["--json"]])
def test_no_diff_names_it(taken_down, command, form):
    sides = [taken_down.root / "v1", taken_down.release(CORPUS)]
    for old, new in (sides, sides[::-1]):
        printed = command("diff", old, new, *form)
        assert "recipes" in printed
        assert not SECRETS.findall(printed)


def test_no_diff_of_releases_without_text_has_its_id(taken_down, command, tmp_path):
    for name, release in (("old", taken_down.root / "v1"), ("new", taken_down.release(CORPUS))):
        command("strip", release, "--to", tmp_path / name)
    found = json.loads(command("diff", tmp_path / "old", tmp_path / "new", "--json"))
    assert found["configs"]["recipes"]["removed"] == 5
    assert found["details"]["recipes"]["example_rows"]["removed"] == []


def test_a_diff_hides_the_reason_that_an_earlier_version_published(taken_down, command, tmp_path):
    old = shutil.copytree(taken_down.release(CORPUS), tmp_path / "old")
    (old / "manifest.json").unlink()
    file = old / "rejects" / "train-00000.parquet"
    pl.read_parquet(file.read_bytes()).with_columns(detail=pl.lit("Lawyer")).write_parquet(file)
    found = json.loads(printed := command("diff", old, taken_down.release(CORPUS), "--json"))
    assert found["configs"]["rejects"]["changed"]
    assert not SECRETS.findall(printed)


@pytest.fixture
def exclude(tmp_path):
    """Ingests a corpus with this list, and returns the ids that are left."""
    recipes = [
        recipe("1", "Soup", ["1 leek"], partition="train", url="example.org"),
        recipe("2", "Stew", ["1 zorblat"], partition="train", url=ADDRESS),
        recipe("3", "Soup", ["1 zorblat"], partition="train", url="example.org"),
        recipe("4", "Nothing", []),
        recipe("5", "Salad", ["1 leek"], partition="train", url="example.org"),
    ]
    root = workspace_of(tmp_path, recipes, ingest={"max_rejected_share": 0.5})

    def left(text, name=f"exclusions/{CORPUS}.csv"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        return build(root, last="ingest").scan(CORPUS, "records").collect()["id"].to_list()

    return left


def test_no_later_stage_sees_an_excluded_recipe(exclude, tmp_path, capsys):
    assert exclude("3,,Asked\nid,url,reason\n,Example.org/quaggle/17,From a book\n") == ["1", "5"]
    assert "zorblat" not in texts_under(tmp_path / "build" / CORPUS)
    assert "kept, with an excluded title and other text: '1'" in capsys.readouterr().err


def test_a_record_that_is_no_recipe_may_be_listed(exclude, tmp_path):
    assert exclude("Takedowns\nid,reason\n4,Asked\n") == ["1", "2", "3", "5"]
    rejects = RECIPES.at(tmp_path).scan(CORPUS, "rejects").collect()
    assert rejects["id", "reason"].rows() == [("4", "excluded")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,reason\n1,Gone\n33,A slip", "does not have.*\n.*line 3: '33'"),
        ("id,reason\n3,", "line 2 needs a reason, and an id or a url"),
        ("3,\nid,reason\n2,Gone", r"line 1 \(above the header\) names a recipe"),
        ("id,reason\n3,Gone, for good", "Put the reason in quotes"),
        ("3\n2\n", "needs a header"),
    ],
)
def test_a_list_that_would_not_be_followed_stops_the_build(exclude, text, message):
    with pytest.raises(RecipeDataError, match=message):
        exclude(text)


@pytest.mark.parametrize(
    "name",
    [
        *("exclusions/renamed.csv", "exclusions/test.csv.txt", "exclusions/test"),
        *("exclusions/2026/test.csv", "exclusions.csv", "overrides.csv.txt"),
    ],
)
def test_a_sheet_under_another_name_stops_the_build(exclude, name):
    with pytest.raises(RecipeDataError, match=f"^{name} is not"):
        exclude("id,reason\n3,Gone", name)


@pytest.mark.parametrize("name", [".gitkeep", ".DS_Store", "~$test.xlsx", ".~lock.test.csv#"])
def test_what_other_programs_leave_in_the_folder_is_no_sheet(exclude, name):
    assert exclude("", f"exclusions/{name}") == ["1", "2", "3", "5"]
