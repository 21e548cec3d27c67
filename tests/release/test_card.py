import json
from html import unescape

import polars as pl
import pytest
from building import CORPUS, build, configure, recipe, workspace_of
from huggingface_hub import DatasetCard
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recipedata.release.markdown import escaped
from recipedata.schemas.released import CONFIGS
from recipedata.terminal import plain

MARKDOWN = MarkdownIt("gfm-like", {"linkify": False})


@pytest.fixture
def card(original):
    return (original / "README.md").read_text()


def test_it_describes_every_config_and_column(card):
    configs = DatasetCard(card).data["configs"]
    assert [config["config_name"] for config in configs] == [table.name for table in CONFIGS]
    html = MARKDOWN.render(card)
    for table in CONFIGS:
        for column in table.columns.values():
            assert f"<td>{MARKDOWN.renderInline(column.description)}</td>" in html
    assert "Diet labels are not medical advice" in card


def test_it_sets_the_banned_lists_beside_the_papers(card, original):
    banned = pl.read_parquet(original / "banned").filter(status="violates")
    for diet, published in {"vegetarian": 252, "gluten_free": 137, "dairy_free": 112}.items():
        ours = len(banned.filter(diet=diet))
        assert f"| Banned for {diet} | {ours} | {published} | SHARE |" in card


def test_it_has_the_baselines_and_the_funnel_that_the_build_measured(card, demo):
    metrics = demo / "metrics" / "demo_recipe1m"
    scores = json.loads((metrics / "baselines.json").read_bytes())["scores"]
    for task, metric in (("pairs", "iou"), ("critiques", "success")):
        assert f"| On `{task}` | {' | '.join(scores[task])} |" in card
        cells = " | ".join(f"{editor[metric]:.3f}" for editor in scores[task].values())
        assert f"| `{metric}` | {cells} |" in card
    records = json.loads((metrics / "ingest.json").read_bytes())["records"]
    assert f"| ingest | records | {records['received']} | {records['kept']} |" in card


def test_a_known_layout_brings_its_terms_and_unscored_baselines_are_left_out(demo_copy):
    source = demo_copy / "demo" / "foodcom" / "RAW_recipes.csv"
    source.write_bytes(source.read_bytes() + b"\n")
    configure(demo_copy, baselines={"score": False})
    workspace = build(demo_copy, "demo_foodcom", first="baselines")
    card = (workspace.release("demo_foodcom") / "README.md").read_text()
    assert "The source is laid out as Food.com" in card
    assert "Majumder" in card
    assert "This is a demo" not in card
    assert "## Baselines" not in card


def test_a_file_name_stays_text_and_no_folder_is_named(tmp_path):
    name = "<img src=x> [a](b) **c** | `d`.jsonl"
    recipes = [recipe("1", "<script>alert(1)</script> Soup", ["1 leek"]), recipe("2", "Air", [])]
    root = workspace_of(tmp_path / "here", recipes, ingest={"max_rejected_share": 0.5})
    source = (root / "recipes.jsonl").rename(tmp_path / name)
    configure(root, corpora={CORPUS: {"path": str(source)}})
    release = build(root).release(CORPUS)

    card, manifest = ((release / name).read_text() for name in ("README.md", "manifest.json"))
    assert pl.read_parquet(release / "rejects")["file"].to_list() == [name]
    assert tmp_path.name not in card + manifest
    html = MARKDOWN.render(card)
    assert f"<td>{name}</td>" in unescape(html)
    assert not [tag for tag in ("<img", "<script", "<a ") if tag in html]


@given(st.text("a1 \\`*_[]()<>!|~#&;-+=:/\n\x1b") | st.text())
def test_any_text_reads_the_same_in_a_cell_of_a_table(text):
    tokens = MARKDOWN.parse(f"| Text |\n|---|\n| {escaped(text)} |")
    _, cell = (token for token in tokens if token.type == "inline")
    assert {child.type for child in cell.children} <= {"text"}
    assert "".join(child.content for child in cell.children) == plain(text).strip()
