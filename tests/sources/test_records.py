"""All the text under a record's ingredients and steps is read, or the record is a reject."""

import json

import polars as pl
import pytest
from building import CORPUS, build, recipe, released, workspace_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recipedata.dataset.sources import drafting, sheets
from recipedata.files import columnar
from recipedata.recipe.formats.cells import lines_of, steps_of

RICE = ["1 cup rice", "2 cups flour"]
BREAKS = [
    *("\n", "\r\n", "\\n", " • ", "•", " · ", "<br>", "<BR />", "</li><li class='a'>", "</p><p>"),
    *("&lt;br&gt;", "&#10;", " &bull; ", " â€¢ ", "\N{LINE SEPARATOR}"),
]


@pytest.mark.parametrize("mark", BREAKS)
def test_a_break_parts_lines_in_a_cell_and_in_an_item(read, write, as_csv, mark):
    text = mark.join(RICE)
    cell = {"title": "Rice", "ingredients": text, "steps": f"Boil.{mark}Bake."}
    items = {"title": "Rice", "ingredients": [text], "steps": [{"text": cell["steps"]}]}
    for path in (write("a.csv", as_csv([cell])), write("a.json", [items])):
        assert read(path).records.select("lines", "steps").rows() == [(RICE, ["Boil.", "Bake."])]


def test_the_short_cut_for_regular_json_breaks_lines_too(read, write, monkeypatch):
    parse, tables = columnar.parse, []
    monkeypatch.setattr(sheets, "SAMPLE", 2)
    monkeypatch.setattr(drafting, "SAMPLE", 2)
    monkeypatch.setattr(columnar, "parse", lambda *a: tables.append(parse(*a)) or tables[-1])
    lists = [["salt"], ["rye"], ["<br>".join(RICE), "oil"], [], ["egg"], ["ham\nrum"]]
    result = read(write("a.jsonl", [recipe(str(n), "A", lines) for n, lines in enumerate(lists)]))
    assert list(map(len, tables)) == [4]
    assert result.records["lines"].to_list() == [
        ["salt"],
        ["rye"],
        [*RICE, "oil"],
        ["egg"],
        ["ham", "rum"],
    ]


@pytest.mark.parametrize(
    ("value", "lines"),
    [
        ("1 cup half &amp; half", ["1 cup half & half"]),
        ("2 jalape&ntilde;os (<1 oz);salt", ["2 jalapeños (<1 oz)", "salt"]),
        ("1 egg; beaten<br>salt", ["1 egg; beaten", "salt"]),
        ("rice <optional> <a little ham>", ["rice <optional> <a little ham>"]),
        ("<h3>Top</h3><ul><li>1<sup>1</sup>/2 <b>egg</b>s</ul>", ["Top:", "1 1/2 eggs"]),
        ("<tr><td>1 cup</td><td>rice</td></tr><!-- ad -->", ["1 cup rice"]),
        ("rice <style>ham", ["rice ham"]),
        (["1 cup\nrice"], ["1 cup rice"]),
        (
            ["1 ball of dough, made in a bread\n  machine"],
            ["1 ball of dough, made in a bread machine"],
        ),
        ([{"name": "ham", "facts": {"fat": 3}}], ["ham, 3 fat"]),
        ([{"name": "Rice", "list": RICE}], ["Rice:", *RICE]),
        ([{"title": "Rice", "whatever": RICE}], ["Rice:", *RICE]),
        ({"Base": RICE, "Top:": ["salt"]}, ["Base:", *RICE, "Top:", "salt"]),
        ([{"group": "Base", "text": line} for line in RICE], ["Base:", *RICE]),
        ([{"name": "pesto", "amount": "1 cup", "ingredients": ["ham"]}], ["1 cup pesto", "ham"]),
        ({"ham": "2 oz", "eggs": 3, "salt": "to taste"}, ["2 oz ham", "3 eggs", "salt: to taste"]),
        ({"ham": {"qty": 2, "unit": "oz"}, "rum": [1, "cup"]}, ["2 oz ham", "1 cup rum"]),
        ({"ham": None, "rum": ""}, ["ham", "rum"]),
        ([{"quantity": 2, "name": "onions", "note": "fried in lard"}], ["2 onions, fried in lard"]),
        ([{"qty": 3, "name": "eggs", "id": "e7", "optional": True}], ["3 eggs, optional"]),
        ([{"label": "2 leeks"}, {"name": "ham", "notes": ["diced"]}], ["2 leeks", "ham, diced"]),
        ([{"name": "rice", "cooked_in": "beef stock"}], ["rice, beef stock"]),
        ([{"text": "1/2 cup oats", "name": "oat", "quantity": 0.5}], ["1/2 cup oats"]),
        ([{"text": "1 graham cracker", "name": "ham"}], ["1 graham cracker, ham"]),
    ],
)
def test_lines(value, lines):
    assert lines_of(value) == lines


@pytest.mark.parametrize(
    ("value", "steps"),
    [
        ([{"name": "Step 1", "description": "Fry in lard."}], ["Fry in lard."]),
        ([{"step": 1, "text": "Fry.", "hint": "Use lard."}], ["Fry.", "Use lard."]),
        ([{"name": "Fry the...", "text": "Fry the rice.", "image": "a.png"}], ["Fry the rice."]),
        ([{"name": "Sauce", "steps": ["Stir.", "Stir."]}], ["Sauce:", "Stir.", "Stir."]),
        ({"1": "Boil.", "2": "Fry."}, ["Boil.", "Fry."]),
    ],
)
def test_steps(value, steps):
    assert steps_of(value) == steps


def test_what_may_be_a_food_or_a_group_is_a_reject(read, write):
    result = read(write("a.json", [recipe("a", "A", [{"name": "ham", "extra": ["diced"]}])]))
    assert result.reasons == [(1, "unclear_group")]
    assert "'ham' with a list under 'extra'" in result.rejects["detail"].item()


MARKER = "zorblat"
KEYS = st.sampled_from(
    [
        *("text", "name", "title", "label", "note", "description", "items", "list", "steps"),
        *("item", "food", "quantity", "unit", "section", "position", "type", "Base", "whatever"),
    ]
)
FILLERS = st.sampled_from(["1 cup rice", "salt", "Step 1", "Stir well.", "2", "", "Top:"])
OTHERS = FILLERS | st.none() | st.integers(0, 3) | st.lists(FILLERS, max_size=2)
MARKED_TEXTS = st.builds(
    lambda before, mark, own, after: mark.join([*before, own, *after]),
    st.lists(FILLERS, max_size=2),
    st.sampled_from([*BREAKS, " ", "; ", "|", " &amp; ", " <", "> "]),
    st.sampled_from([MARKER, f"2 {MARKER}", f"<b>{MARKER}</b>", f"Add the {MARKER}."]),
    st.lists(FILLERS, max_size=2),
)
MARKED = st.recursive(
    MARKED_TEXTS,
    lambda inner: (
        st.builds(lambda a, own, z: [*a, own, *z], st.lists(OTHERS), inner, st.lists(OTHERS))
        | st.builds(
            lambda rest, key, own: rest | {key: own},
            st.dictionaries(KEYS, OTHERS, max_size=3),
            KEYS,
            inner,
        )
    ),
    max_leaves=4,
)
SHAPES = {
    "plain": lambda lines, steps: {"title": "A", "ingredients": lines, "steps": steps},
    "cells": lambda lines, steps: SHAPES["plain"](json.dumps([lines]), json.dumps([steps])),
    "Mealie": lambda lines, steps: {
        "name": "A",
        "recipe_ingredient": lines,
        "recipe_instructions": steps,
    },
    "schema.org": lambda lines, steps: {
        "@type": "Recipe",
        "name": "A",
        "recipeIngredient": lines,
        "recipeInstructions": steps,
    },
    "Tandoor": lambda lines, steps: {
        "name": "A",
        "keywords": [],
        "steps": [{"instruction": steps, "ingredients": lines}],
    },
}


@settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(MARKED, st.sampled_from(list(SHAPES)))
def test_a_marker_is_in_the_records_or_its_record_is_a_reject(read, write, value, shape):
    records = [SHAPES[shape](value, ["Boil."]), SHAPES[shape](["salt"], value)]
    result = read(write("a.json", records), ingredient_separator=";")
    for position, column in enumerate(("lines", "steps"), 1):
        if position not in result.rejects["position"]:
            assert MARKER in " ".join(result.records.filter(position=position)[column].item())


def test_nested_foods_reach_the_release_and_its_diets(tmp_path):
    recipes = [
        recipe("group", "Pilaf", [{"name": "Rice", "list": ["1 cup rice", "1 lb chicken"]}]),
        recipe("heading", "Mash", {"Chicken": ["2 potatoes"]}),
        recipe("break", "Bake", [f"1 cup rice<br>2 cups flour<br>1 {MARKER}"]),
        recipe("note", "Onions", [{"quantity": 2, "name": "onions", "note": "fried in lard"}]),
        recipe("step", "Rice", ["rice"], [{"name": "Step 1", "description": "Fry in bacon fat."}]),
    ]
    build(workspace_of(tmp_path, recipes, vocabulary={"min_recipes": 1}))
    rows = released(tmp_path, CORPUS, "recipes")
    assert rows.filter(id="break")["lines"].item().to_list() == [*RICE, f"1 {MARKER}"]
    assert rows.filter(pl.col("diets").list.contains("vegetarian"))["id"].to_list() == ["heading"]
