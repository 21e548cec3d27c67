"""The row that the page offers for an unknown food can be pasted into `overrides.csv`."""

import csv
import shutil

import pytest
from building import CORPUS

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.report.unknown import could_be_a_food, spelling, unknown
from recipedata.engine.report.build import last_build
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import read_lexicon
from recipedata.food.lexicon.entries import read_entries
from recipedata.recipe.lines import parse


def test_a_pasted_and_filled_row_teaches_the_lexicon_its_line(marked_up, visit, tmp_path):
    page = visit(marked_up.workspace.report(CORPUS))
    offered = page.locator("#unknown tr:has(.paste)")
    lines, rows = offered.locator("td:nth-child(3)").all_inner_texts(), []
    for row in offered.locator(".paste").all():
        row.click()
        rows.append(page.evaluate("getSelection().toString()"))
    assert "caesar style zorblats dressing,KIND,,,,,," in rows
    assert any("=cmd" in line for line in lines)
    for name, *others in csv.reader(rows, strict=True):
        assert name.replace(" ", "").isalnum()
        assert others == ["KIND", *[""] * 6]

    overrides = tmp_path / "overrides.csv"
    overrides.write_text(marked_up.workspace.overrides.read_text() + "\n".join(rows))
    with pytest.raises(RecipeDataError, match="refers to 'kind', which is not in the lexicon"):
        read_lexicon(overrides)
    overrides.write_text(overrides.read_text().replace("KIND", "fish"))
    lexicon = read_lexicon(overrides)
    for line in lines:
        assert parse(line, lexicon)["diets"]["vegetarian"] == "violates", line


@pytest.mark.parametrize(
    ("text", "header", "is_in_file"),
    [
        ("My foods\nReason;Is a;Name\n", "reason;is_a;name", True),
        ("name\tsynonyms\n", "name\tsynonyms\tis_a", False),
        ("", "name,is_a,synonyms,contains,may_contain,free_of,high,reason", False),
    ],
)
def test_the_row_follows_the_files_own_header(marked_up, tmp_path, text, header, is_in_file):
    workspace = RECIPES.at(shutil.copytree(marked_up.root, tmp_path / "copy"))
    workspace.overrides.write_text(text)
    section = unknown(last_build(workspace, CORPUS))
    found = section["header"]
    assert (found.delimiter.join(found.columns), found.is_in_file) == (header, is_in_file)
    [row] = [food["row"] for food in section["foods"] if "zorblat" in food["name"]]
    workspace.overrides.write_text((text if is_in_file else f"{header}\n") + row)
    [entry] = read_entries(workspace.overrides)
    assert (entry.name, entry.is_a) == ("caesar style zorblats dressing", ("kind",))


@pytest.mark.parametrize(
    ("name", "line", "spelled"),
    [
        ("zorb sauce", "1 cup Zorb-style hot sauce, or other sauce", "zorb style hot sauce"),
        ("butter zorb", "1 head Bibb zorb", "butter zorb"),
        ("unnamed food", "(about 2 cups)", ""),
        ("=@", "=@", ""),
    ],
)
def test_a_row_names_the_food_as_the_line_spells_it(name, line, spelled):
    assert spelling(name, line) == spelled


@pytest.mark.parametrize(
    ("line", "is_offered"),
    [
        ("2-inch pieces", False),
        ("slices", False),
        ("N/A", False),
        ("(about 2 cups)", False),
        ("2 zorb slices", True),
    ],
)
def test_no_row_is_offered_for_a_line_that_names_no_food(line, is_offered):
    [name] = parse(line)["unrecognised"]
    assert could_be_a_food(name) == is_offered
