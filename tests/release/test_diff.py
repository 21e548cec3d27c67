import json
import re
import shutil
from html import unescape

import pandas as pd
import polars as pl
import pytest
from building import build
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recipedata.engine.releasing.diff import compare
from recipedata.files import parquet
from recipedata.release import Release
from recipedata.release.manifest import Keys, read_manifest, seal

UNCHANGED = {"added": 0, "removed": 0, "changed": 0}
FIRST = pl.int_range(pl.len()) == 0


def first_is(column, value):
    return lambda rows: rows.with_columns(
        pl.when(FIRST).then(value).otherwise(column).alias(column)
    )


@pytest.fixture
def diff(command, original, release):
    """Compares the original with `release` as it now is."""
    return lambda: json.loads(command("diff", original, release, "--json"))


def test_a_copy_has_no_changes(diff):
    found = diff()
    assert found["bump"] == "none"
    assert all(counts == UNCHANGED for counts in found["configs"].values())
    assert {"recipes", "pairs", "critiques"} <= found["configs"].keys()


def test_rows_are_matched_by_key_whatever_their_order(diff, edit):
    def change(recipes):
        new = recipes.head(1).with_columns(id=pl.lit("new"))
        retitled = recipes[5:7].with_columns(title=pl.lit("Other"))
        return pl.concat([new, retitled, recipes[7:]]).reverse()

    edit("recipes/train", change)
    found = diff()
    assert found["configs"]["recipes"] == {"added": 1, "removed": 5, "changed": 2}
    assert found["details"]["recipes"]["changed_by_column"] == {"title": 2}
    assert found["details"]["recipes"]["examples"]["added"] == [["new"]]
    assert found["configs"]["pairs"] == UNCHANGED
    assert found["bump"] == "minor"


def test_files_that_pandas_wrote_back_have_the_same_rows(diff, release):
    for file in release.glob("*/*.parquet"):
        pd.read_parquet(file).to_parquet(file)
    (release / "manifest.json").unlink()
    assert diff()["bump"] == "patch"


def test_a_pair_that_moves_between_splits_is_neither_added_nor_removed(diff, edit, original):
    moved = pl.read_parquet(original / "pairs" / "test-00000.parquet").head(2)
    edit("pairs/test", lambda pairs: pairs[2:])
    edit("pairs/train", lambda pairs: pl.concat([pairs, moved.with_columns(split=pl.lit("train"))]))
    found = diff()
    assert found["configs"]["pairs"] == {"added": 0, "removed": 0, "changed": 2}
    assert found["details"]["pairs"]["moved"] == [{"old": "test", "new": "train", "rows": 2}]
    assert found["bump"] == "major"


def test_a_recipe_moves_with_its_file(diff, edit, original):
    moved = pl.read_parquet(original / "recipes" / "test-00000.parquet").head(1)
    edit("recipes/test", lambda recipes: recipes[1:])
    edit("recipes/train", lambda recipes: pl.concat([recipes, moved]))
    assert diff()["details"]["recipes"]["moved"] == [{"old": "test", "new": "train", "rows": 1}]


def test_verdicts_are_counted_as_gained_and_lost(diff, edit):
    def swap_diet(recipes):
        has = pl.col("diets").list.contains("vegetarian")
        swapped = pl.col("diets").list.eval(pl.element().replace("vegetarian", "vegan"))
        return first_is("diets", swapped)(recipes.sort(has, descending=True))

    edit("recipes/train", swap_diet)
    edit("banned/train", lambda b: first_is("status", pl.lit("depends"))(b.sort("status")[::-1]))
    details, gained, lost = diff()["details"], {"gained": 1, "lost": 0}, {"gained": 0, "lost": 1}
    assert details["recipes"]["verdicts"] == {"vegan": gained, "vegetarian": lost}
    assert details["banned"]["verdicts"] == {"depends": gained, "violates": lost}


@pytest.mark.parametrize(
    ("file", "change", "bump"),
    [
        ("pairs/train", lambda rows: rows[1:], "minor"),
        ("pairs/test", lambda rows: rows[1:], "major"),
        ("critiques/test", first_is("title", pl.lit("Other")), "major"),
        ("vocabulary/train", lambda rows: rows.with_columns(stars=5), "minor"),
        ("recipes/train", lambda rows: rows.drop("family"), "major"),
        ("recipes/train", lambda rows: rows.reverse(), "patch"),
    ],
)
def test_the_bump_follows_from_the_change(diff, edit, file, change, bump):
    edit(file, change)
    assert diff()["bump"] == bump


def test_a_lost_config_is_major_and_a_new_one_minor(command, diff, original, release):
    rows = len(pl.read_parquet(original / "banned"))
    shutil.rmtree(release / "banned")
    seal(release, read_manifest(release))
    found = diff()
    assert (found["bump"], found["configs"]["banned"]["removed"]) == ("major", rows)
    assert "minor (banned is new)" in command("diff", release, original)


def test_folders_without_a_manifest_are_compared_by_the_declared_keys(command, release, edit):
    (release / "manifest.json").unlink()
    old = shutil.copytree(release, release.with_name("old"))
    edit("recipes/train", first_is("title", pl.lit("Other")))
    found = json.loads(command("diff", old, release, "--json"))
    assert found["configs"]["recipes"] == {"added": 0, "removed": 0, "changed": 1}


def test_keys_stay_text_in_a_terminal_and_in_markdown(command, original, release, edit):
    keys = ["<b>x</b> | [a](b) `c` *d* &lt;", "\x1b[31m\n# e"]
    edit("recipes/train", lambda r: pl.concat([r, r.head(2).with_columns(id=pl.Series(keys))]))
    shown = [keys[0], r"\x1b[31m\n# e"]

    terminal = command("diff", original, release)
    assert all(key in terminal for key in shown)
    assert "\x1b" not in terminal

    markdown = command("diff", original, release, "--markdown")
    html = MarkdownIt("gfm-like", {"linkify": False}).render(markdown)
    assert all(key in unescape(html) for key in shown)
    assert not [tag for tag in ("<b>", "<a ", "<code", "<em", "<h1") if tag in html]
    assert "Version bump: <strong>minor</strong>" in html


def test_bad_input_is_named(command, original, release, edit, tmp_path):
    assert "not both" in command("diff", original, release, "--json", "--markdown", fails=True)
    assert "nowhere is not a release's folder" in command(
        "diff", original, "nowhere", cwd=tmp_path, fails=True
    )
    edit("banned/train", lambda rows: rows.drop("diet"))
    assert "lacks the key column 'diet'" in command("diff", original, release, fails=True)
    (release / "manifest.json").unlink()
    (release / "recipes" / "train-00000.parquet").write_text("version https://git-lfs")
    assert "train-00000.parquet cannot be read" in command("diff", original, release, fails=True)


WORDS = st.text('a,"\\', max_size=2)
TABLES = st.dictionaries(st.tuples(WORDS, WORDS), st.none() | st.lists(WORDS, max_size=2))


@settings(max_examples=30)
@given(TABLES, TABLES)
def test_the_counts_are_those_of_two_dictionaries(tmp_path_factory, old, new):
    folders = [tmp_path_factory.mktemp("side") for _ in range(2)]
    schema = {"a": pl.String, "b": pl.String, "value": pl.List(pl.String)}
    for folder, table in zip(folders, (old, new), strict=True):
        rows = pl.DataFrame([(*key, value) for key, value in table.items()], schema, orient="row")
        parquet.write(rows, folder / "things" / "train-00000.parquet")
    found = compare(*map(Release, folders), {"things": Keys(key=["a", "b"])})
    assert found["configs"]["things"] == {
        "added": len(new.keys() - old.keys()),
        "removed": len(old.keys() - new.keys()),
        "changed": sum(old[key] != new[key] for key in old.keys() & new.keys()),
    }


def test_examples_show_before_and_after_and_every_changed_override(command, demo_copy, original):
    foods = [f"zorblat {letter}" for letter in "abcdefg"]
    rows = ["name,is_a,contains", "garlic,,pork", *(f"{food},herb," for food in foods)]
    (demo_copy / "overrides.csv").write_text("\n".join(rows))
    new = build(demo_copy, "demo_recipe1m", first="normalize").release("demo_recipe1m")

    details = json.loads(command("diff", original, new, "--json"))["details"]
    assert [row["after"]["name"] for row in details["overrides"]["example_rows"]["added"]] == [
        "garlic",
        *foods,
    ]
    examples = details["recipes"]["examples"]["changed"]
    for (id_,), row in zip(examples, details["recipes"]["example_rows"]["changed"], strict=True):
        assert row["before"]["id"] == row["after"]["id"] == id_
        assert row["before"] != row["after"]
    printed = command("diff", original, new)
    assert re.search(r"Changed overrides\n.*\n.*\ngarlic +facts +– +contains: pork", printed)
    assert re.search(r"diets .*vegetarian", printed.partition("Examples from recipes")[2])
