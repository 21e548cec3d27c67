"""The page of a build that passed, in a browser."""

import dataclasses
import re

import polars as pl
from building import CORPUS, build, recipe, workspace_of

from recipedata.engine.summary import Summary
from recipedata.files import parquet
from recipedata.pipelines import RECIPES
from recipedata.recipes.inputs import review_sheet
from recipedata.recipes.report import REPORT
from recipedata.report import charts
from recipedata.report.build import last_build
from recipedata.report.page import render
from recipedata.sources.drafts import Reason

DEMO = "demo_foodcom"


def rows(page, section):
    """The cells' text, row by row."""
    return page.locator(f"{section} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )


def saved(html, folder):
    (folder / "page.html").write_bytes(html.encode())
    return folder / "page.html"


def test_the_filter_narrows_the_sample(demo, visit):
    workspace = RECIPES.at(demo)
    pairs = workspace.scan(DEMO, "pairs").collect()
    page = visit(workspace.report(DEMO))
    shown = page.locator("#pairs article:visible")
    everything = shown.count()

    page.get_by_label("Diet").select_option("low_fat")
    assert 0 < shown.count() == min(len(pairs.filter(diet="low_fat")), 40) < everything
    assert page.inner_text("#pairs output") == str(shown.count())

    pair_id = shown.last.inner_text().split()[-1]
    pair = pairs.filter(pair_id=pair_id, diet="low_fat").row(0, named=True)
    page.get_by_label("Filter pairs").fill(f"{pair_id}  {pair['base_title'].upper()}")
    assert shown.count() == 1
    assert shown.locator("ins").all_inner_texts() == pair["added"]
    assert shown.locator("del").all_inner_texts() == pair["removed"]
    assert not page.get_by_text("No pair in the sample").is_visible()

    page.get_by_label("Diet").select_option("vegetarian")
    assert shown.count() == 0
    assert page.get_by_text("No pair in the sample").is_visible()

    page.get_by_label("Diet").select_option("")
    page.get_by_label("Filter pairs").clear()
    assert shown.count() == everything


def test_it_shows_what_the_stages_recorded(demo, visit):
    workspace = RECIPES.at(demo)
    summaries = [workspace.summary(DEMO, stage) for stage in workspace.stages]
    page = visit(workspace.report(DEMO))

    observed = [row[2] for row in rows(page, "#expectations") if len(row) == 3]
    assert observed == [one.observed for s in summaries for one in s.outcomes]
    warnings = [text for summary in summaries for text in summary.warnings]
    assert f"Passed with {len(warnings)} warning" in page.inner_text("h1")
    assert all(text in page.inner_text("#warnings") for text in warnings)

    funnel = page.inner_text("#funnel")
    reasons = [item for s in summaries for row in s.ledger.values() for item in row.reasons.items()]
    assert len(reasons) > 5
    for code, count in reasons:
        assert re.search(rf"−{count:,}\s+{re.escape(REPORT.reasons[code])}", funnel)

    copy, rule, *_ = workspace.summary(DEMO, "baselines").figures["scores"]["pairs"].values()
    iou = next(row for row in rows(page, "#baselines") if row[0] == "IoU")
    assert iou[1:3] == [f"{100 * editor['iou']:.1f}" for editor in (copy, rule)]

    assert page.locator("#overview svg").count() == 3
    assert ["Pairs", str(workspace.scan(DEMO, "pairs").collect().height), "83K"] in rows(
        page, "#papers"
    )
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_names_the_food_behind_an_edit_or_a_conflict(marked_up, visit):
    page = visit(marked_up.workspace.report(CORPUS))
    assert set(page.locator("article[data-diet=vegetarian] del b").all_inner_texts()) == {"beef"}
    [(claims, diet, cause, example)] = rows(page, "#conflicts")
    assert (claims, diet) == ("1", "vegetarian")
    assert "anchovy" in cause
    assert example.startswith("2 anchovies")
    assert "recipes.jsonl, record 11" in page.inner_text("#funnel")


def test_the_same_build_gives_the_same_bytes_anywhere(demo, demo_copy):
    again = render(last_build(RECIPES.at(demo_copy), DEMO))
    assert again.encode() == RECIPES.at(demo).report(DEMO).read_bytes()


def test_leakage_is_counted_from_the_pairs(demo_copy, visit):
    workspace = RECIPES.at(demo_copy)
    [file] = workspace.files(DEMO, "pairs")
    pairs = pl.read_parquet(file)
    leaked = pairs.filter(split="train").head(1).with_columns(split=pl.lit("test"))
    parquet.write(pl.concat([pairs, leaked]), file)
    page = visit(saved(render(last_build(workspace, DEMO)), demo_copy))
    shared = {row[0]: row[1] for row in rows(page, "#leakage")}
    assert (shared["train and validation"], shared["train and test"]) == ("0", "2")


def test_the_audit_and_the_review_show_where_present(demo_copy, visit, command):
    workspace = RECIPES.at(demo_copy)
    page = visit(workspace.report(DEMO))
    assert page.locator("#audit, #review").count() == 0

    pairs = workspace.scan(DEMO, "pairs").filter(diet="vegetarian").head(2).collect()
    bases, targets = pairs["base_id"].to_list(), pairs["target_id"].to_list()
    published = {"base": [*bases, targets[0], "0"], "target": [*targets, bases[0], "1"]}
    frame = pl.DataFrame(published).with_columns(categories=["vegetarian"])
    frame.write_parquet(demo_copy / "pairs.parquet")
    workspace.add_corpus(DEMO, {"path": "demo/foodcom", "pairs": "pairs.parquet"})
    review_sheet(workspace, DEMO).parent.mkdir()
    review_sheet(workspace, DEMO).write_text(
        "pair_id,verdict\n{},yes\n{},no\n".format(*pairs[:, 0])
    )
    build(demo_copy, DEMO, first="candidates", last="pairs")

    page = visit(saved(render(last_build(workspace, DEMO)), demo_copy))
    assert "3 of the 4 published" in page.inner_text("#audit")
    [(diet, checked, *_, sound)] = rows(page, "#audit")
    assert (diet, checked, sound) == ("vegetarian", "3", "2 (66.7%)")
    assert "Row 4: 0 → 1" in page.inner_text("#funnel")
    assert "precision is 50.0%" in page.inner_text("#review")


def test_the_baselines_scores_are_tabled(demo, tmp_path, visit):
    built = last_build(RECIPES.at(demo), DEMO)
    scores = {"pairs": {"copy": {"iou": 0.35}, "rules": {"iou": 0.4, "f1": 0.5}}, "critiques": {}}
    scored = Summary(figures={"scores": scores})
    built = dataclasses.replace(built, finished=built.finished | {"baselines": scored})
    page = visit(saved(render(built), tmp_path))
    assert rows(page, "#baselines") == [["IoU", "35.0", "40.0"], ["F1", "–", "50.0"]]


def test_a_corpus_too_small_for_any_dataset_has_a_page(tmp_path, visit):
    workspace = build(workspace_of(tmp_path, [recipe("1", "Toast", ["1 slice bread"])]))
    page = visit(workspace.report(CORPUS))
    assert "No pairs were found" in page.inner_text("#warnings")
    assert "This corpus gave no pairs" in page.inner_text("#pairs")
    assert "No tag or title claims a diet" in page.inner_text("#conflicts")
    assert page.locator("#overview dd").all_inner_texts() == ["1", "1", "0", "0", "0"]


def test_every_reason_to_reject_a_record_has_words():
    assert set(Reason) <= REPORT.reasons.keys()


def test_charts_keep_labels_as_text_and_count_in_whole_numbers():
    svg = charts.bars({"<b>salt": 1, "x" * 50: 1}, "Recipes")
    labels = re.findall(r">([^<]*)</text>", svg)
    assert sorted(filter(None, labels)) == ["&lt;b&gt;salt", *"01234", "x" * 19 + "…"]
