import json
from html import unescape

import polars as pl
import pytest
from building import CORPUS, build, configure, recipe, workspace_of
from huggingface_hub import DatasetCard
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recipedata.dataset.schemas.released import CONFIGS, OVERRIDES
from recipedata.errors import RecipeDataError
from recipedata.files.markdown import escaped
from recipedata.files.terminal import plain

MARKDOWN = MarkdownIt("gfm-like", {"linkify": False})


@pytest.fixture
def card(original):
    return (original / "README.md").read_text()


def test_it_describes_every_config_and_column(card):
    filled = [table for table in CONFIGS if table is not OVERRIDES]
    configs = DatasetCard(card).data["configs"]
    assert [config["config_name"] for config in configs] == [table.name for table in filled]
    html = MARKDOWN.render(card)
    for table in filled:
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
    assert "The source `foodcom` is laid out as Food.com" in card
    assert "Majumder" in card
    assert DatasetCard(card).data["license"] == "unknown"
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


def card_of(tmp_path, **settings):
    root = workspace_of(tmp_path, [recipe("1", "Soup", ["1 leek"])])
    configure(root, corpora={CORPUS: {"path": "recipes.jsonl", **settings}})
    return (build(root).release(CORPUS) / "README.md").read_text()


def test_a_labs_own_words_are_in_the_card_as_text(tmp_path):
    own = {
        "name": 'Soups: "the <b>best</b>" 🍲',
        "description": "One\nparagraph.\n\n---\n# Another <img src=x>\n\n2027. A year",
        "authors": ["A [lab](x)", "Another"],
        "license": "other",
        "license_name": "lab-1.0",
        "license_link": "LICENSE",
        "citation": "@misc{soups,\n```\n<img src=y>}",
    }
    card = DatasetCard(card_of(tmp_path, card=own, license="mit", terms="Ask | <a href=z>"))
    assert card.data["pretty_name"] == own["name"]
    for key in ("license", "license_name", "license_link"):
        assert card.data[key] == own[key]
    html = MARKDOWN.render(card.text)
    assert not [tag for tag in ("<img", "<b>", "<a ", "<hr", "<ol") if tag in html]
    shown = (own["name"], own["citation"], "<p>One paragraph.</p>", "By A [lab](x); Another")
    for text in (*shown, "<td>mit</td>", "<td>Ask | <a href=z></td>"):
        assert text in unescape(html)


def test_the_licence_is_the_sources_unless_another_is_given(tmp_path):
    assert DatasetCard(card_of(tmp_path, license="CC BY 4.0")).data["license"] == "cc-by-4.0"


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ({"license": "cc-by-4"}, "Did you mean cc-by-4.0"),
        ({"licence": "mit"}, "no setting 'licence'"),
        ({"license": "other"}, "go together"),
        ({"license": "other", "license_name": "Our Terms"}, "only lower-case"),
        ({"license_link": "javascript:alert(1)"}, "starts with https"),
        ({"name": " "}, "at least 1 character"),
    ],
)
def test_a_card_that_the_hub_would_refuse_is_refused_before_the_build(tmp_path, card, message):
    with pytest.raises(RecipeDataError, match=message):
        card_of(tmp_path, card=card)


@pytest.mark.parametrize(
    ("also", "license"), [([], "cc-by-nc-sa-3.0"), (["recipes.jsonl"], "unknown")]
)
def test_wikihows_licence_is_the_default_for_its_articles_alone(
    knowledge_copy, build_howto, also, license
):
    top = knowledge_copy.top
    articles = (top / "demo" / "wikihow" / "articles.jsonl").read_text("utf-8").splitlines()
    (top / "own.jsonl").write_text("\n".join(articles[:8]), "utf-8")
    (top / "recipes.jsonl").write_text(
        json.dumps(recipe("1", "Soup", ["1 leek"], ["Boil the leek."]))
    )
    knowledge_copy.add_corpus("own", {"path": ["own.jsonl", *also]})
    card = (build_howto(knowledge_copy, "own").release("own") / "README.md").read_text()
    assert DatasetCard(card).data["license"] == license
