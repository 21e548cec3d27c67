"""The page of a build that passed, in a browser."""

import dataclasses
import re

import polars as pl
import pytest
from building import CORPUS, build, recipe, workspace_of

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.inputs import review_sheet
from recipedata.dataset.report import REPORT
from recipedata.engine.gate.outcome import Outcome
from recipedata.engine.report import charts
from recipedata.engine.report.build import last_build
from recipedata.engine.report.filters import observed
from recipedata.engine.report.page import render
from recipedata.engine.summary import Summary
from recipedata.recipe.formats.drafts import Reason
from recipedata.scoring.metrics import METRICS
from recipedata.scoring.score import PARTS

DEMO = "demo_foodcom"


def rows(page, section):
    """The cells' text, row by row."""
    return page.locator(f"{section} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )


def test_it_shows_what_the_stages_recorded(demo, visit):
    workspace = RECIPES.at(demo)
    summaries = [workspace.summary(DEMO, stage) for stage in workspace.stages]
    page = visit(workspace.report(DEMO))

    values = [row[2] for row in rows(page, "#expectations") if len(row) == 3]
    assert not [value for value in values if re.search(r"\.\d{4}", value)]
    assert values == [observed(one) for s in summaries for one in s.outcomes]
    warnings = [text for summary in summaries for text in summary.warnings]
    assert f"Passed with {len(warnings)} warning" in page.inner_text("h1")
    assert all(text in page.inner_text("#warnings") for text in warnings)

    funnel = page.inner_text("#funnel")
    reasons = [item for s in summaries for row in s.ledger.values() for item in row.reasons.items()]
    assert len(reasons) > 5
    for code, count in reasons:
        assert re.search(rf"−{count:,}\s+{re.escape(REPORT.reasons[code])}", funnel)

    scores = workspace.summary(DEMO, "baselines").figures["scores"]["pairs"]
    assert {row[0]: row[1] for row in rows(page, "#ranking")} == {
        editor: f"{100 * totals['edit_score']:.1f}" for editor, totals in scores.items()
    }

    close = workspace.scan(DEMO, "pairs").filter("close").collect()
    assert f"{len(close)} reach 0.78" in page.inner_text("#thresholds figure:has-text('closeness')")

    assert page.locator("#overview svg").count() == 3
    assert ["Pairs", str(workspace.scan(DEMO, "pairs").collect().height), "83K"] in rows(
        page, "#papers"
    )


def test_each_soft_diet_has_a_plot_with_its_threshold(demo, visit):
    workspace = RECIPES.at(demo)
    plots = visit(workspace.report("demo_recipe1m")).locator("#thresholds figure", has_text="Low ")
    assert plots.locator("svg", has_text="set to").count() == 4
    rows = workspace.scan("demo_recipe1m", "nutrition").collect()
    margin = rows["per_100g_from"].replace_strict({"estimate": 1.15}, default=1.0)
    fat, is_drink = rows["fat_per_100g"] * margin, rows["is_drink"]
    low = (fat.le(1.5) | (fat.le(3) & ~is_drink)).sum()
    note = f"Of the {fat.count()} recipes with a figure, {low} are within the limits"
    assert note in plots.filter(has_text="Low fat").inner_text()


def test_it_names_the_food_behind_an_edit_or_a_conflict(marked_up, visit):
    page = visit(marked_up.workspace.report(CORPUS))
    assert set(page.locator("article[data-diet=vegetarian] del b").all_inner_texts()) == {"beef"}
    [(claims, diet, cause, example)] = rows(page, "#conflicts")
    assert (claims, diet) == ("1", "vegetarian")
    assert "anchovy" in cause
    assert example.startswith("2 anchovies")
    assert "recipes.jsonl, record 12" in page.inner_text("#funnel")


def test_the_same_build_gives_the_same_bytes_anywhere(demo, demo_copy):
    again = render(last_build(RECIPES.at(demo_copy), DEMO))
    assert again.encode() == RECIPES.at(demo).report(DEMO).read_bytes()


def test_the_audit_and_the_review_show_where_present(demo_copy, visit, show):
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

    page = show(last_build(workspace, DEMO))
    assert "3 of the 4 published" in page.inner_text("#audit")
    [(diet, checked, *_, sound)] = rows(page, "#audit")
    assert (diet, checked, sound) == ("vegetarian", "3", "2 (66.7%)")
    assert "Row 4: 0 → 1" in page.inner_text("#funnel")
    assert "accepted, is 50.0%" in page.inner_text("#review")
    assert f"reviews/{DEMO}.csv says no to the pair {pairs[1, 0]}." in page.inner_text("#funnel")


def test_it_says_which_baseline_is_best_and_why(demo, show):
    full = dict.fromkeys(PARTS, 1.0)
    pairs = {
        "copy": full | {"edit_score": 0.1, "request_met": 0.0, "iou": 0.6},
        "mined": full | {"edit_score": 0.5, "same_dish": 0.8, "restraint": 0.9},
        "rule": full | {"edit_score": 0.8, "request_met": 0.9, "iou": 0.4},
    }
    critiques = {
        "copy (add, 2 of 9)": {"edit_score": 0.1},
        "rule (add, 2 of 9)": {"edit_score": 0.5},
    }
    scored = Summary(figures={"scores": {"pairs": pairs, "critiques": critiques}})
    built = last_build(RECIPES.at(demo), DEMO)
    page = show(dataclasses.replace(built, finished=built.finished | {"baselines": scored}))

    best = page.inner_text("#best-baseline")
    assert best.startswith("rule is the best, with an edit score of 80.0.")
    assert "“Same dish”, where rule has 100.0 and mined has 80.0" in best
    assert "In “Request met”, mined is ahead, with 100.0 against 90.0." in best
    assert [(row[0], row[3].splitlines()[0]) for row in rows(page, "#ranking")] == [
        ("rule", "Request met: 90.0 of 100"),
        ("mined", "Same dish: 80.0, where rule has 100.0"),
        ("copy", "Request met: 0.0, where rule has 90.0"),
    ]
    [iou] = [row for row in rows(page, "#baselines") if row[0].startswith("IoU")]
    assert iou == [f"IoU\n{REPORT.glossary['pairs']['iou']}", "40.0", "–", "60.0"]
    assert "the best is rule with 50.0. To save time, 2 of 9" in page.inner_text("#baselines")


def test_every_metric_has_a_line():
    glossary = REPORT.glossary
    on_pairs = {name for name, one in METRICS.items() if one.of_pair} | {"distinct_2"}
    assert {name.removeprefix("best_") for name in on_pairs} == glossary["pairs"].keys()
    assert {n for n, one in METRICS.items() if one.of_critique} == glossary["critiques"].keys()


def test_words_are_explained_where_they_appear(demo, visit):
    page = visit(RECIPES.at(demo).report(DEMO))
    for section, words in (("pairs", "Base Target Hard"), ("baselines", "Editor Metric Hard")):
        terms = page.locator(f"#{section} .terms dt").all_inner_texts()
        assert all(any(term.startswith(word) for term in terms) for word in words.split())
    assert page.locator("#funnel .note", has_text="recipedata explain ID").count() == 2


def test_the_index_leads_to_each_stages_expectations(demo, visit):
    built = last_build(RECIPES.at(demo), DEMO)
    page = visit(built.workspace.report(DEMO))
    links = page.locator("#expectations .stages a")
    assert links.all_inner_texts() == [
        f"{stage}: {sum(one.success for one in outcomes)} of {len(outcomes)}"
        for stage, outcomes in built.outcomes.items()
    ]
    links.filter(has_text="diets").click()
    assert page.locator(":target .badge").count() == len(built.outcomes["diets"])
    nav = page.locator("nav").bounding_box()
    assert nav["y"] + nav["height"] <= page.locator(":target").bounding_box()["y"] < 200


@pytest.mark.parametrize(
    ("value", "bounds", "shown"),
    [
        ("9.405596220025126", {}, "9.41"),
        ("73228", {}, "73,228"),
        ("123456.789", {}, "123,457"),
        ("0.000012345", {}, "1.23e-05"),
        ("0.99996", {"min_value": 1}, "0.99996"),
        (
            "{'values': [0.33333], 'of': '0.33333 cups'}",
            {},
            "{'values': [0.333], 'of': '0.33333 cups'}",
        ),
        ("an error: polars 1.23456", {}, "an error: polars 1.23456"),
        ("nan", {}, "nan"),
    ],
)
def test_an_observed_value_is_rounded_but_not_onto_its_bound(value, bounds, shown):
    assert observed(Outcome("t", "type", bounds, "", "critical", True, value=value)) == shown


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


def test_a_histogram_counts_each_value_once_and_the_large_ones_last():
    values = pl.LazyFrame({"fat": [0.0, 0.5, 20.0, 40.0, 900.0, 900.0, None]})
    outline = re.search(r' d="([^"]+)"', charts.histogram(values, 40, 3, "recipes", "Fat"))[1]
    floor, *tops = map(float, re.findall(r"[\d.]+", outline)[1::2])
    heights = [floor - top for top in tops[:-1:2]]
    counts = {place: round(3 * one / max(heights)) for place, one in enumerate(heights) if one}
    assert counts == {0: 2, 20: 1, 39: 3}
