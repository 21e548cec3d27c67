"""Each kind of page fits a phone, a tablet and a desktop, with a large corpus's figures."""

import dataclasses
import shutil

import msgspec
import polars as pl
import pytest
from browsing import faults, hidden_from_the_keyboard

from recipedata.cli.pipelines import RECIPES
from recipedata.engine.report.build import last_build
from recipedata.engine.summary import Summary
from recipedata.files import parquet

#: The demo's hundreds become millions.
SCALE = 9_973


def enlarged(built):
    """The build with every count that its stages recorded multiplied."""

    def grown(value):
        if isinstance(value, dict):
            return {name: one if name == "kwargs" else grown(one) for name, one in value.items()}
        if isinstance(value, list):
            return list(map(grown, value))
        return value * SCALE if type(value) is int else value

    summaries = msgspec.convert(grown(msgspec.to_builtins(built.finished)), dict[str, Summary])
    return dataclasses.replace(built, finished=summaries)


@pytest.fixture
def many_pairs(demo, tmp_path):
    """The table of the pairs' totals is counted from the pairs themselves."""
    workspace = RECIPES.at(shutil.copytree(demo, tmp_path / "demo"))
    [file] = workspace.files("demo_foodcom", "pairs")
    pairs = pl.read_parquet(file).drop("^.*_(lines|steps)$")
    copies = pairs.join(pl.DataFrame({"copy": range(100_000 // len(pairs) + 1)}), how="cross")
    parquet.write(copies.with_columns(pair_id=pl.format("{}{}", "pair_id", "copy")), file)
    return last_build(workspace, "demo_foodcom")


def test_the_page_of_a_large_corpus(many_pairs, show):
    built = enlarged(many_pairs)
    page = show(built)
    assert built.account("ingest", "records").kept > 1_000_000
    assert f"{built.account('ingest', 'records').kept:,}" in page.inner_text("#overview")
    assert page.locator("#ranking tbody tr").count() == 5
    assert faults(page) == []
    # A table that was stacked is a table again once there is room.
    assert page.locator(".stacked").count() == 0


def test_the_menu_hides_no_focus_and_a_phone_has_a_way_back_to_it(demo, visit):
    page = visit(RECIPES.at(demo).report("demo_foodcom"))
    assert hidden_from_the_keyboard(page, 800) == hidden_from_the_keyboard(page, 375) == []
    page.locator("nav").get_by_text("rejected").click()
    assert page.evaluate("scrollY") > 1000
    page.get_by_role("link", name="Top").press("Enter")
    assert page.evaluate("scrollY") < 50


def test_the_page_of_a_failed_build(failed, show):
    page = show(enlarged(last_build(RECIPES.at(failed), "demo_recipe1m")))
    assert "Nothing is salt." in page.inner_text("#failure")
    assert faults(page) == []


def test_the_page_of_howtokb(knowledge, show):
    page = show(enlarged(last_build(knowledge, "demo")))
    assert page.inner_text("h1 .verdict").startswith("Passed")
    assert page.locator("#overview svg").count() > 0
    assert page.locator("#funnel .rejection li").count() > 0
    assert page.locator("main table:not(.outcomes) tbody tr").count() > 5
    assert faults(page) == []


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        ("#unknown", "min-width: 500px", "scrolls or hides: <html"),
        (".outcomes", "min-width: 500px", "scrolls or hides: <section"),
        ("#failure h2", "width: 20px", "broken: failed"),
    ],
)
def test_a_bad_layout_would_be_found(failed, show, selector, style, fault):
    page = show(last_build(RECIPES.at(failed), "demo_recipe1m"))
    page.locator(selector).last.evaluate("(one, style) => one.style.cssText = style", style)
    assert any(fault in found for found in faults(page, [375]))
