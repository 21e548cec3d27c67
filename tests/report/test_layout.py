"""Each kind of page fits a phone, a tablet and a desktop, with a large corpus's figures."""

import dataclasses
import shutil

import msgspec
import polars as pl
import pytest

from recipedata.cli.pipelines import RECIPES
from recipedata.engine.report.build import last_build
from recipedata.engine.summary import Summary
from recipedata.files import parquet

WIDTHS = (375, 800, 1000, 1280)
#: The demo's hundreds become millions.
SCALE = 9_973

FAULTS = """async () => {
  // The page answers a resize in the next frame.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = [], range = document.createRange(), width = document.documentElement.clientWidth;
  const boxes = document.querySelectorAll("html, body, body :not(svg, svg *, .stacked thead)");
  for (const one of boxes) {
    const scrolls = one.matches("html") || getComputedStyle(one).overflowX !== "visible";
    if (scrolls && one.scrollWidth > one.clientWidth + 1)
      faults.push(`scrolls or hides: ${one.outerHTML.slice(0, 80)}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("script, select, title, .stacked thead")) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect(), cell = parent.closest("td, th, dd, .number, figure");
    const room = cell?.getBoundingClientRect() ?? { left: 0, right: width };
    if (box.width && (box.left < room.left - 1 || box.right > room.right + 1))
      faults.push(`out of its place: ${text.data.trim()}`);
    if (range.getClientRects().length < 2) continue;
    for (const word of text.data.matchAll(/\\d[\\d,.]*\\d|[\\p{L}\\p{N}]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1)
        faults.push(`broken: ${word[0]}`);
    }
  }
  for (const cell of document.querySelectorAll(".stacked td:not(.name)"))
    if (getComputedStyle(cell, "::before").content.length < 3)
      faults.push(`unnamed: ${cell.innerText}`);
  return faults;
}"""


def faults(page, widths=WIDTHS):
    found = []
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        found += [f"{width} px, {fault}" for fault in page.evaluate(FAULTS)]
    return found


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
