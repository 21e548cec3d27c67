"""Each parser agrees with the writer of its format, and each fast path with the slow one."""

import json

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from recipedata.files import documents
from recipedata.files.records import RecordError
from recipedata.files.repair import EVERYDAY, repair, repaired
from recipedata.files.streams import Source
from recipedata.recipe.formats.cells import texts_of
from recipedata.recipe.formats.figures import grams_of, kilocalories_of

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


PUNCTUATION = made_of(*"'\"\\,[]{}() \nan", "', '", "NA", "\\u", "é", "🍋")
ITEMS = st.lists(PUNCTUATION | st.text(max_size=8), max_size=5)


def r_vector(items):
    escaped = (i.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") for i in items)
    cells = [f'"{item}"' for item in escaped]
    return {0: "character(0)", 1: "".join(cells)}.get(len(cells), f"c({', NA, '.join(cells)})")


WRITERS = {
    "python": repr,
    "tuple": lambda items: repr(tuple(items)),
    "json": json.dumps,
    "compact json": lambda items: json.dumps(items, ensure_ascii=False, separators=",:"),
    "numpy": lambda items: str(np.array(items, dtype=object)),
    "r": r_vector,
    "python objects": lambda items: repr([{"text": item} for item in items]),
    "json objects": lambda items: json.dumps([{"text": item} for item in items]),
}


@pytest.mark.parametrize("writer", WRITERS)
@seeded
@given(ITEMS)
def test_list_cells_agree_with_their_writers(writer, items):
    assert texts_of(WRITERS[writer](items)) == items


@seeded
@given(ITEMS.filter(bool), st.data())
def test_a_list_cell_that_is_cut_short_is_never_read(items, data):
    cell = repr(items)
    with pytest.raises(RecordError):
        texts_of(cell[: data.draw(st.integers(1, len(cell) - 1))])


@pytest.mark.parametrize("cell", ["[Optional] 1 egg", '"Best" eggs', "(about) 1 egg", "NA"])
def test_plain_text_is_not_taken_for_a_list(cell):
    assert texts_of(cell) == [cell]


@pytest.mark.parametrize(
    ("figure", "grams", "calories"),
    [
        ("12.5 g", 12.5, None),
        ("12,5", 12.5, 12.5),
        ("1,250", 1.25, 1250),
        ("1,250.5", 1250.5, 1250.5),
        ("1.250,5", 1250.5, 1250.5),
        ("1\u202f250,5 kcal", None, 1250.5),
        ("1800 kJ", None, 430.21),
        ("1.800 kJ", None, 430.21),
        ("2,092 kilojoules", None, 500),
        ("1800 kJ / 431 kcal", None, 431),
        ("1.250 kcal", None, 1250),
        ("245.678 kcal", None, 245.678),
        ("320 calories per serving", None, 320),
        ("500 mg", 0.5, None),
        ("1,200 milligrams", 1.2, None),
        ("1.250 g", 1.25, None),
        ("2 oz", 56.699, None),
        *((unreadable, None, None) for unreadable in ("9 %", "1.2.3 g", "-1", "nan", "", None)),
    ],
)
def test_nutrient_figures(figure, grams, calories):
    assert (grams_of(figure), kilocalories_of(figure)) == (grams, calories)


JSON_VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | PUNCTUATION,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(PUNCTUATION, inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.lists(JSON_VALUES, max_size=4), st.integers(1, 30), st.sampled_from([None, 1]))
def test_an_array_splits_alike_wherever_its_blocks_end(write, monkeypatch, values, block, indent):
    monkeypatch.setattr(documents, "BLOCK", block)
    monkeypatch.setattr(documents, "HEAD", block)
    path = write("a.json", json.dumps(values, indent=indent, ensure_ascii=False))
    assert list(documents.read_values(Source("a.json", path), "utf-8", "array")) == values


@seeded
@given(st.lists(st.booleans(), min_size=3, max_size=9), st.integers(1, 200))
def test_what_opens_as_a_record_does_is_not_cut_out_of_one(write, monkeypatch, nested, block):
    monkeypatch.setattr(documents, "BLOCK", block)
    monkeypatch.setattr(documents, "HEAD", block)
    inner = {"ingredient_lines": "egg"}
    values = [{"ingredient_lines": [inner, inner] if deep else "egg"} for deep in nested]
    path = write("a.json", json.dumps(values))
    assert list(documents.read_values(Source("a.json", path), "utf-8", "array")) == values


@settings(seeded, max_examples=500)
@given(st.lists(made_of(*EVERYDAY, *"‘’“”\xa0Ã±Â€\r\x00ﬁ", *"aZ1?. " * 8, "&amp;"), max_size=4))
@example([f"{a}{character}{z}" for character in EVERYDAY for a in " aZ" for z in " a?"])
def test_skipping_ftfy_never_changes_the_result(texts):
    expected = [repair(text).strip() for text in texts]
    assert repaired(pl.Series("t", texts, pl.String)).to_list() == expected
    assert repaired(pl.Series("t", [texts], pl.List(pl.String))).to_list() == [expected]


def test_what_repair_mends_and_what_it_leaves():
    texts = ["jalapeÃ±os", "salt &amp;amp; pepper", "baker’s\xa0yeast", " 1½ cups <3 "]
    assert repaired(pl.Series("t", texts)).to_list() == [
        "jalapeños",
        "salt & pepper",
        "baker's yeast",
        "1½ cups <3",
    ]
