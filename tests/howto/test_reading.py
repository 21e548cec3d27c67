import csv
import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata.dataset.sources.files import locate
from recipedata.engine.settings import Corpus
from recipedata.errors import RecipeDataError
from recipedata.files.records import RecordError
from recipedata.food.lexicon import read_lexicon
from recipedata.howto.reading.articles import read_articles
from recipedata.howto.reading.needs import things_in
from recipedata.howto.reading.wikihow import page_of

TITLE, STEPS = "How to Oil a Hinge", ["Open the door.", "Oil the hinge, then wipe it."]
HEADLINES = [{"headline": step, "description": "Not read."} for step in STEPS]
ARTICLE = {"title": TITLE, "method": None, "steps": STEPS, "cate_hierarchy": ["Home", "Doors"]}


@pytest.fixture
def read(tmp_path):
    def read(**files):
        for name, records in files.items():
            with (tmp_path / name.replace("_", ".")).open(
                "w", encoding="utf-8", newline=""
            ) as file:
                if name.endswith("csv"):
                    csv.writer(file).writerows([records[0], *map(dict.values, records)])
                else:
                    json.dump(records, file)
        return list(read_articles(locate([tmp_path]), Corpus(path="."), read_lexicon()))

    return read


@pytest.mark.parametrize(
    "files",
    [
        {"tasks_json": [ARTICLE]},
        {"zhang_json": {"title": TITLE, "category_hierarchy": ["Home"], "steps": HEADLINES}},
        {"all_csv": [{"headline": "\n" + ",\n".join(STEPS), "title": f"{TITLE}1", "text": ""}]},
        {"sep_csv": [{"headline": s, "sectionLabel": "Steps", "title": TITLE} for s in STEPS]},
    ],
    ids=lambda files: next(iter(files)),
)
def test_every_layout_gives_the_same_headings(read, files):
    (shelf,) = read(**files)
    assert shelf.headings.select("under", "level", "text").rows() == [
        (None, "article", TITLE),
        *((0, "step", step) for step in STEPS),
    ]


def test_the_records_of_one_title_are_its_methods(read):
    records = [ARTICLE | {"method": name} for name in ("Using Oil", "Using Soap")]
    (shelf,) = read(tasks_json=records)
    assert shelf.articles["category"].to_list() == [["Home", "Doors"]]
    assert shelf.headings["under"].to_list() == [None, 0, 1, 1, 0, 4, 4]
    assert (shelf.received, shelf.kept) == (2, 2)


def test_lists_give_things_to_their_article_and_method(read):
    lists = [
        {"title": "oil a hinge", "result": "• A rag\nUsing Oil\n• 2 tbsp light oil (optional)"},
        {"title": "Oil a Hinge", "result": "1. Open the door."},
        {"title": "Sail", "result": "• Boat"},
    ]
    (shelf,) = read(tasks_json=[ARTICLE | {"method": "Using Oil"}], lists_csv=lists)
    assert shelf.headings["things"].to_list()[:2] == [["rag", "light oil"], ["light oil"]]
    assert shelf.unused_lists == ["no_things", "no_article"]


def test_an_icon_leaves_its_heading_and_stays_as_an_image(read):
    icon = r'{"smallUrl":"s.png","bigUrl":"https:\/\/example.org\/i.png","licensing":"<a x=\"}\">"}'
    (shelf,) = read(tasks_json=[ARTICLE | {"steps": [f"Tap {icon} twice."], "url": "u"}])
    assert shelf.headings.select("text", "images").row(1) == (
        "Tap twice.",
        ["https://example.org/i.png"],
    )
    assert shelf.articles["url"].to_list() == ["u"]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (ARTICLE | {"title": " "}, "no_title"),
        (ARTICLE | {"title": "x" * 2000}, "title_too_long"),
        (ARTICLE | {"steps": ["1.", ""]}, "no_steps"),
        (ARTICLE | {"steps": ["Go."] * 2000}, "too_many_steps"),
        (ARTICLE | {"steps": ["x" * 200_000]}, "step_too_long"),
        (ARTICLE | {"methods": "Using Oil"}, "wrong_type"),
        (7, "malformed_record"),
    ],
)
def test_a_bad_record_is_rejected_and_the_others_are_kept(read, record, reason):
    (shelf,) = read(tasks_json=[ARTICLE, record])
    assert shelf.rejects.select("position", "reason").rows() == [(2, reason)]
    assert (shelf.received, shelf.kept, len(shelf.articles)) == (2, 1, 1)


def test_recipes_are_read_beside_articles_and_links(read):
    toast = {
        "title": "Toast",
        "ingredients": ["2 slices bread", "1 tsp butter"],
        "steps": ["Toast."],
    }
    links = {"Oil the hinge": "Oil a Hinge"}
    articles, recipes = read(tasks_json=[ARTICLE], links_json=links, recipes_json=[toast])
    assert articles.received == 1
    title = recipes.headings.filter(pl.col("level") == "recipe").row(0, named=True)
    assert (title["text"], title["things"]) == ("Toast", ["bread", "butter"])


def test_a_list_finds_its_article_however_an_accent_is_encoded(read):
    (shelf,) = read(
        tasks_json=[ARTICLE | {"title": "How to Saute\u0301"}],
        lists_csv=[{"title": "Saut\u00e9", "result": "• Skillet"}],
    )
    assert shelf.headings["things"][0].to_list() == ["skillet"]


def test_a_header_without_articles_is_refused(read, tmp_path):
    (tmp_path / "all.csv").write_text("headline,title,text\n")
    with pytest.raises(RecipeDataError, match=r"all\.csv has no records"):
        read()


def test_a_file_of_neither_kind_is_named(read):
    with pytest.raises(RecipeDataError, match=r"prices\.csv"):
        read(prices_csv=[{"item": "hinge", "price": 3}])


FIELDS = "title headline steps methods parts name result method catehierarchy url img"
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS.split()), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(FIELDS.split()), VALUES))
def test_any_record_is_read_or_rejected(fields):
    try:
        assert page_of({"title": TITLE} | fields).title
    except RecordError as error:
        detail = error.detail
    else:
        return
    assert detail


@given(st.text(alphabet="•- \n(1a,:to"))
def test_a_thing_is_never_blank(text):
    assert all(thing.strip() for things in things_in(text).values() for thing in things)


@pytest.mark.parametrize(
    ("written", "titles"),
    [
        (["Work at UPS5", "Work at UPS6"], ["Work at UPS"]),
        (["Use Windows 81", "Use Windows 82"], ["Use Windows 8"]),
        (["Fix a TV1", "Fix a TV2", "Fix a TV10"], ["Fix a TV"]),
        (["Nap9", "Nap10"], ["Nap"]),
        (["Reset a PS3", "Reset a PS4", "Use HTML5", "Use iOS 9"], None),
    ],
)
def test_the_numbered_methods_of_a_title_are_one_article(tmp_path, written, titles):
    rows = "".join(f"Do step {n}.,{title}\n" for n, title in enumerate(written))
    (tmp_path / "a.csv").write_text(f"headline,title\n{rows}")
    (shelf,) = read_articles(locate([tmp_path]), Corpus(path="unused"), read_lexicon())
    assert shelf.articles["title"].to_list() == (titles or written)
