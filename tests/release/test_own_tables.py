"""Runs the worked example of docs/own-tables.md."""

import re

import polars as pl
import pytest
from building import CHECKOUT, build, bytes_under, released
from datasets import load_dataset

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.releasing.own_splits import with_splits
from recipedata.engine.releasing.provenance import fresh_release
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"
PAGE = (CHECKOUT / "docs" / "own-tables.md").read_text("utf-8")
EXAMPLE = dict(re.findall(r"(?s)`(\S+)`:\n\n```\w+\n(.+?)```", PAGE))
SCRIPT, SUITE = EXAMPLE


@pytest.fixture
def with_example(demo_copy):
    def built(old="", new="", names=EXAMPLE):
        (demo_copy / "stages").mkdir(exist_ok=True)
        assert any(old in text for text in EXAMPLE.values())
        for name, text in zip(names, EXAMPLE.values(), strict=False):
            (demo_copy / name).write_text(text.replace(old, new))
        return build(demo_copy, CORPUS, first="release").release(CORPUS)

    return built


def test_the_table_is_a_config_with_its_recipes_splits(with_example, demo_copy, command, tmp_path):
    release = with_example()
    timings = load_dataset(str(release), "timings", cache_dir=tmp_path / "cache")
    split = dict(released(demo_copy, CORPUS, "recipes")["id", "split"].rows())
    for name in ("train", "validation", "test"):
        assert {split[id_] for id_ in timings[name]["recipe_id"]} == {name}
    assert set(timings["train"]["pace"]) == {"quick", "slow"}
    assert "| `minutes` | The sum of the minutes" in (release / "README.md").read_text()
    assert "between a minute and a week" in (demo_copy / "reports" / f"{CORPUS}.html").read_text()

    command("strip", release, "--to", tmp_path / "bare")
    assert pl.read_parquet(tmp_path / "bare" / "timings").equals(
        pl.read_parquet(release / "timings")
    )
    command("fill", tmp_path / "bare", demo_copy / "demo" / "recipe1m", "--to", tmp_path / "full")
    assert bytes_under(tmp_path / "full") == bytes_under(release)

    assert fresh_release(RECIPES.at(demo_copy), CORPUS) == release
    (demo_copy / SCRIPT).write_text(EXAMPLE[SCRIPT].replace("30", "20"))
    with pytest.raises(RecipeDataError, match=r"changed: inputs\.stages"):
        fresh_release(RECIPES.at(demo_copy), CORPUS)


def test_any_column_of_ids_gives_a_split_and_is_no_text(with_example, command, tmp_path):
    release = with_example("recipe_id", "target_id")
    assert (release / "timings" / "test-00000.parquet").exists()
    command("strip", release, "--to", tmp_path / "bare")


def test_ids_give_a_split_whatever_their_column_is_named(with_example, demo_copy):
    timings = pl.read_parquet(with_example("recipe_id", "recipe") / "timings" / "test-*.parquet")
    tested = released(demo_copy, CORPUS, "recipes").filter(split="test")
    assert len(timings)
    assert set(timings["recipe"]) <= set(tested["id"])


SPLITS = ["train", "validation", "test"]


def split_as_own(ids, exempt=(), **columns):
    """The splits that a table gets, where each of three recipes is in another split."""
    recipes = pl.DataFrame(
        {"id": ids, "source_id": ["a7", "a8", "a9"], "split": SPLITS, "title": ["A", "B", "C"]}
    ).with_columns(url="x.org/" + pl.col("title"), steps=pl.concat_list("Cook " + pl.col("title")))
    keys = recipes.select("split", key="id", config=pl.lit("recipes"))
    rows, _ = with_splits(pl.DataFrame(columns), keys, recipes.lazy(), exempt)
    return rows["split"].to_list() if "split" in rows else None


HASHES, NUMBERS, SMALL = ["a1f", "b2f", "c3f"], ["1001", "1002", "1003"], ["1", "2", "3"]


@pytest.mark.parametrize(
    ("ids", "columns", "splits"),
    [
        (NUMBERS, {"about": NUMBERS}, SPLITS),
        (HASHES, {"about": ["none", None, "other", "c3f"]}, ["train"] * 3 + ["test"]),
        (HASHES, {"seen": [["b2f"], [], ["c3f", "c3f"]]}, ["validation", "train", "test"]),
        (HASHES, {"meta": [{"n": 1, "of": ["c3f"]}]}, ["test"]),
        (HASHES, {"about": pl.Series(HASHES, dtype=pl.Categorical)}, SPLITS),
        (SMALL, {"recipe_id": SMALL, "minutes": [3, 1, 2]}, SPLITS),
        (SMALL, {"size": ["3", "small", "large"]}, None),
        (SMALL, {"size": SMALL, "exempt": ["size"]}, None),
        (HASHES, {"name": ["A", "C"], "split": ["train", "test"]}, ["train", "test"]),
    ],
)
def test_a_row_takes_the_split_of_the_ids_anywhere_in_it(ids, columns, splits):
    assert split_as_own(ids, **columns) == splits


@pytest.mark.parametrize(
    ("ids", "columns", "message"),
    [
        (HASHES, {"id": ["a1f"], "like": [["c3f"]]}, "in train by 'id' and in test by 'like'"),
        (HASHES, {"about": ["c3f"], "split": ["train"]}, "in test by 'about' and in train"),
        (SMALL, {"recipe": [1, 3]}, "holds recipes' `id`, and a row in train has '3'"),
        (NUMBERS, {"id": ["1001"], "like": [1003]}, "holds recipes' `id`"),
        (HASHES, {"theirs": ["a7", "a9"]}, "`source_id`"),
        (HASHES, {"name": ["A", "C"]}, "`title`"),
        (HASHES, {"text": ["Cook C"]}, "`steps`"),
        (HASHES, {"id": ["a1f"], "page": ["x.org/C"]}, "`url`"),
    ],
)
def test_a_row_that_would_leak_is_refused(ids, columns, message):
    with pytest.raises(RecipeDataError, match=message):
        split_as_own(ids, **columns)


def test_text_that_is_not_declared_a_label_is_not_shared(with_example, command, tmp_path):
    release = with_example('LABELS = ["pace"]', "")
    assert "under LABELS" in command("strip", release, "--to", tmp_path / "bare", fails=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("10080", "5"), "timings.*between a minute and a week"),
        (('["recipe_id"]', '["pace"]'), "Two rows have the key {'pace'"),
        (('recipe_id="id"', 'recipe_id="title"'), "is not an id in `recipes`"),
        (("pace=pace", 'pace=pace, split=pl.lit("train")'), "that of its recipe"),
        (("pace=pace", "pace=pace, more=1"), "does not say what 'more' means"),
        (('tables["recipes"]', 'tables["dishes"]'), r"timings.py, line \d+: KeyError"),
        (("    spans = ", "    raise SystemExit(0)\n    spans = "), r"line \d+: SystemExit: 0"),
        (("LABELS = ", "import sys; sys.exit()\nLABELS = "), r"line \d+: SystemExit"),
        (("A recipe takes", r"A \ud83d takes"), "timings.json has half of a character"),
        (("def run", "def go"), "run: Field required"),
        (("", "", [SCRIPT]), "needs a suite"),
        (("", "", ["stages/pairs.py"]), "that no table of recipedata has"),
    ],
)
def test_a_faulty_script_stops_the_build_and_replaces_nothing(
    with_example, demo, demo_copy, change, message
):
    with pytest.raises(RecipeDataError, match=message):
        with_example(*change)
    assert bytes_under(demo_copy / "release") == bytes_under(demo / "release")
