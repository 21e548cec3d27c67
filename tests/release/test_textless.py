import gzip
import json
import re
import shutil

import datasets
import polars as pl
import pytest
from building import CORPUS, build, bytes_under, configure, recipe, workspace_of
from hypothesis import given
from hypothesis import strategies as st

from recipedata.dataset.releasing.configs import RELEASE
from recipedata.dataset.textless.stand_ins import is_opaque
from recipedata.dataset.textless.withholding import rules_for
from recipedata.dataset.textless.wordlist import WordList
from recipedata.errors import RecipeDataError
from recipedata.release.manifest import Keys

MARKER = "zq"
"""Every piece of the marked corpus's text has it, and no word of ours does."""


def cells_of(release):
    """All the text in a release's tables."""
    for file in release.glob("*/*.parquet"):
        for column in pl.read_parquet(file):
            cells = column.explode() if column.dtype == pl.List else column
            if cells.dtype == pl.String:
                yield from cells.drop_nulls()


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A workspace whose source's words reach names, dishes, caveats, conflicts and warnings."""
    sides = ["1 zqa onion", "1 carrot", "1 tsp Worcestershire sauce (zqb)"]
    recipes = [
        recipe("1", "Zqc Stew", ["1 lb beef", "2 zqd {flakes}", *sides], ["Brown zqe. Serve zqf."]),
        recipe("2", "Vegetarian Zqc Stew", ["1 lb tofu", *sides[1:]], ["Fry the zqg tofu."]),
        recipe("3", "Vegan Zqh Toast", ["2 anchovies, zqi"], ["Toast zqj."]),
        recipe("4", "Vegan Zqk Dip", ["1 cup Zqléa's zqms"], ["Stir zqn."]),
        recipe("5", "Zqo", ["1 egg"], ["Boil zqp."], partition="zqq"),
    ]
    root = workspace_of(
        tmp_path_factory.mktemp("marked"),
        recipes,
        ingest={"max_rejected_share": 0.5},
        vocabulary={"min_recipes": 1},
    )
    path = root / "expectations" / "records.json"
    suite = json.loads(path.read_bytes())
    quotes_titles = {
        "type": "expect_column_most_common_value_to_be_in_set",
        "severity": "warning",
        "kwargs": {"column": "title", "value_set": ["Pie"]},
    }
    path.write_text(json.dumps(suite | {"expectations": [*suite["expectations"], quotes_titles]}))
    build(root)
    return root


@pytest.fixture
def bare(command, marked, tmp_path):
    command("strip", marked / "release" / CORPUS, "--to", tmp_path / "bare", cwd=marked)
    return tmp_path / "bare"


def test_no_word_of_the_source_is_left(marked, bare):
    full = marked / "release" / CORPUS
    for config, column in (("pairs", "dish"), ("pairs", "caveats"), ("conflicts", "text")):
        assert MARKER in str(pl.read_parquet(full / config)[column].to_list())
    assert "Zqc Stew" in (marked / "build" / CORPUS / "ingest" / "summary.json").read_text()

    pages = [(bare / name).read_text() for name in ("README.md", "manifest.json")]
    assert not [text for text in (*cells_of(bare), *pages) if MARKER in text.lower()]
    assert "none of the source's text" in pages[0]


def test_ids_and_labels_stay_and_datasets_loads_them(marked, bare, tmp_path):
    recipes = datasets.load_dataset(str(bare), "recipes", cache_dir=str(tmp_path / "cache"))[
        "train"
    ]
    full = pl.read_parquet(marked / "release" / CORPUS / "recipes")
    for column in ("id", "diets", "partition", "family"):
        assert list(recipes[column]) == full[column].to_list()
    beef, unknown, *_ = recipes[0]["ingredients"]
    assert beef == "beef"
    assert re.match(r"\{\d+", unknown)


def test_it_is_filled_from_a_copy_that_is_named_packed_and_ordered_otherwise(
    command, marked, bare, tmp_path
):
    records = (marked / "recipes.jsonl").read_bytes().splitlines()
    records.append(json.dumps(recipe("6", "A Later Pie", ["1 quince"])).encode())
    (source := tmp_path / "mine.jsonl.gz").write_bytes(gzip.compress(b"\n".join(records[::-1])))
    command("fill", bare, source, "--to", tmp_path / "full")
    assert bytes_under(tmp_path / "full") == bytes_under(marked / "release" / CORPUS)


@pytest.mark.parametrize("layout", ["foodcom", "recipe1m"])
def test_the_demo_loses_its_text_and_gets_it_back_byte_for_byte(command, demo, tmp_path, layout):
    full, bare = demo / "release" / f"demo_{layout}", tmp_path / "bare"
    command("strip", full, "--to", bare, cwd=tmp_path)
    command("verify", bare)
    recipes, left = pl.read_parquet(full / "recipes"), "\n".join(set(cells_of(bare)))
    assert not [step for step in recipes["steps"].explode().unique() if step in left]
    assert "of the same kind" in command("diff", full, bare, fails=True)

    command("fill", bare, demo / "demo" / layout, "--to", tmp_path / "full")
    assert bytes_under(tmp_path / "full") == bytes_under(full)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Serve zqf", "Serve hot", "The source's text is not what"),
        ("zqd", "chili", "The source's text is not what"),
        ('"id": "3"', '"id": "33"', "lacks 1 of the release's 4 recipes, such as '3'"),
    ],
)
def test_another_source_is_refused(command, marked, bare, tmp_path, old, new, message):
    source = tmp_path / "other.jsonl"
    source.write_text((marked / "recipes.jsonl").read_text().replace(old, new))
    printed = command("fill", bare, source, "--to", tmp_path / "full", fails=True)
    assert message in printed
    assert "built from 'recipes.jsonl'" in printed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bare", "other.jsonl"]


def test_mistaken_arguments_lose_nothing(command, marked, bare, tmp_path):
    full = shutil.copytree(marked / "release" / CORPUS, tmp_path / "full")
    source, new, before = marked / "recipes.jsonl", tmp_path / "new", bytes_under(tmp_path)
    for arguments, message in {
        ("strip", full, "--to", full): "is in use",
        ("strip", full, "--to", full / "bare"): "lies inside",
        ("strip", bare, "--to", new): "not a full release",
        ("fill", bare, source, "--to", bare): "is in use",
        ("fill", full, source, "--to", new): "has its text already",
        ("fill", bare, tmp_path / "absent.csv", "--to", new): "absent.csv does not exist",
    }.items():
        assert message in command(*arguments, fails=True)
    assert bytes_under(tmp_path) == before


@pytest.mark.parametrize(
    "table", [config.table for config in RELEASE.configs], ids=lambda table: table.name
)
def test_every_column_of_text_has_a_rule_and_a_new_one_is_refused(table):
    rules = rules_for(table.name, Keys(key=[]), table.schema, table.columns)
    assert {*rules.ours, *rules.withheld} <= table.columns.keys()
    with pytest.raises(RecipeDataError, match=f"{table.name}.blurb holds the source's text"):
        rules_for(
            table.name, Keys(key=[]), pl.Schema({**table.schema, "blurb": pl.List(pl.String)}), ()
        )


TEXT = st.text("abÉé1 {}:_½'") | st.text()


@given(st.lists(TEXT, min_size=1), TEXT)
def test_any_phrase_is_unmasked_as_it_was(source, phrase):
    words = WordList([pl.Series(source)])
    assert words.unmask(words.mask(phrase)) == phrase


@pytest.mark.parametrize("layout", ["addresses", "files"])
def test_no_title_leaves_in_an_id_or_a_files_name(command, tmp_path, layout):
    slugs = ["zqa-stew", "vegan-zqa-stew", "zqb-pie"]
    lines = [["1 lb beef", "1 leek"], ["1 lb tofu", "1 leek"], []]
    recipes = [
        recipe(
            f"https://example.org/{slug}", slug.replace("-", " ").title(), listed, [f"Cook {n}x."]
        )
        for n, (slug, listed) in enumerate(zip(slugs, lines, strict=True))
    ]
    root = workspace_of(tmp_path / "w", recipes, ingest={"max_rejected_share": 0.5})
    source = root / "recipes.jsonl"
    if layout == "files":
        (source := root / "each").mkdir()
        for slug, one in zip(slugs, recipes, strict=True):
            (source / f"{slug}.json").write_text(json.dumps([one]))
        (source / "zqc-tart.docx").write_text("Unread.")
        configure(root, corpora={CORPUS: {"path": "each"}})
    full, bare = build(root).release(CORPUS), tmp_path / "bare"
    assert len(pl.read_parquet(full / "pairs")) > 0

    command("strip", full, "--to", bare)
    pages = [(bare / name).read_text() for name in ("README.md", "manifest.json")]
    assert not [text for text in (*cells_of(bare), *pages) if MARKER in text.lower()]
    ids = pl.read_parquet(bare / "recipes")["id"]
    assert pl.read_parquet(bare / "pairs")["base_id"].is_in(ids.implode()).all()
    command("fill", bare, source, "--to", tmp_path / "filled")
    assert bytes_under(tmp_path / "filled") == bytes_under(full)


@pytest.mark.parametrize(
    ("id_", "is_kept"),
    [
        *[(id_, True) for id_ in ("17", "000018c8a5", "r0f3a9b2c4d5e6f70~2", "recipe-9", "a1")],
        *[(id_, False) for id_ in ("pie", "pie-1", "Pad Thai", "麻婆豆腐", "https://a.b/c")],
    ],
)
def test_only_an_id_that_spells_nothing_is_kept(id_, is_kept):
    assert pl.select(is_opaque(pl.lit(id_))).item() == is_kept
