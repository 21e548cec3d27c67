"""The trained editors' page, for answers that stand in for models'. Nothing is trained."""

import re
import shutil

import polars as pl
import pytest
from browsing import faults, hidden_from_the_keyboard

from recipedata import evaluate, load_lexicon
from recipedata.cli.pipelines import MODELS
from recipedata.cli.training_run import enter
from recipedata.editors.predicting import predictions_of
from recipedata.editors.trained import settings
from recipedata.editors.trained.scoring import score, variants
from recipedata.editors.trained.shown_answers import with_findings
from recipedata.editors.trained.standings import Place
from recipedata.editors.trained.tables import PREDICTIONS, SCORES, SHOWN_ANSWERS
from recipedata.engine.report.build import Build
from recipedata.engine.summary import Summary
from recipedata.files import parquet
from recipedata.release import Release

DEMO = "demo_foodcom"
MARKUP = "Serve <img src=x> with `{{ 7 * 7 }}`."
#: For each task, the baseline whose answers each editor gives.
STAND_INS = {
    "pairs": {
        "share": "copy",
        "share steps=reworded": "delete",
        "delete": "delete",
        "rule": "rule",
    },
    "critiques": {"recipecrit": "copy", "rule": "rule"},
}


@pytest.fixture(scope="module")
def built(demo, tmp_path_factory):
    top = shutil.copytree(demo, tmp_path_factory.mktemp("editors") / "workspace")
    enter(top, DEMO, "tiny", ["share", "recipecrit"], None)
    workspace, release = MODELS.at(top), Release(top / "release" / DEMO)
    predictions = pl.concat(
        PREDICTIONS.conform(
            predictions_of(release.folder, baseline, task, limit=20).with_columns(
                pl.col("steps").list.concat(pl.lit(MARKUP)) if baseline == "copy" else "steps",
                task=pl.lit(task),
                editor=pl.lit(editor),
                example=pl.first(),
            )
        )
        for task, editors in STAND_INS.items()
        for editor, baseline in editors.items()
    )
    scores, p_values = score(predictions, release, load_lexicon())
    shown = with_findings(predictions, release, load_lexicon())
    for table, rows in ((PREDICTIONS, predictions), (SCORES, scores), (SHOWN_ANSWERS, shown)):
        (folder := workspace.output(DEMO, table.stage) / table.name).mkdir(parents=True)
        parquet.write(rows, folder / "00000.parquet")
    return Build(workspace, DEMO, {"score": Summary(figures={"p_values": p_values})})


def test_it_says_which_is_best_with_the_figures_that_evaluate_gives(built, show):
    page, release = show(built), built.workspace.top / "release" / DEMO
    assert "This is a trial." in page.inner_text("header")
    assert "rule with recipedata check" in page.inner_text("#choosers")
    diets, additions, removals = page.locator("#verdicts .card").all_inner_texts()

    def compared(task, other):
        ours, theirs = (predictions_of(release, name, task, limit=20) for name in ("rule", other))
        return evaluate(release, ours, against=theirs, limit=20)

    pairs, by_action = compared("pairs", "delete"), compared("critiques", "copy")["by_action"]
    for said, result in ((diets, pairs), (additions, by_action["add"])):
        assert f"rule\xa0† is best, with {100 * result['edit_score']:.1f}." in said
    p = pairs["against"]["edit_score"]["p_value"]
    chance = "a real gap" if p < 0.05 else "may be chance"
    assert f"above share steps=reworded ({chance}, p = {p:.3f}), the best trained editor" in diets
    assert re.search(r"\nshare is [\d.]+ below delete", diets)
    assert "recipecrit loses most in “Request met”" in removals
    names = page.locator(".standings").first.locator("td.name").all_inner_texts()
    assert [name.split()[0] for name in names] == ["1.", "2.", "2.", "4."]
    assert "Lower is better" in page.locator("#scores tr", has_text="NTED").first.inner_text()


def test_an_answer_is_a_change_whose_findings_add_up_to_its_score(built, show):
    page = show(built)
    for answer in page.locator(".answer").all():
        lost = [float(one[1:]) for one in answer.locator(".losses b").all_text_contents()]
        left = float(answer.locator(".score").text_content())
        assert left + sum(lost) == pytest.approx(100, abs=0.05 * (len(lost) + 1) + 1e-9)
    unchanged = page.locator(".example[open] .answer").filter(has_text=re.compile("recipecrit"))
    assert unchanged.locator("ins, del").all_inner_texts() == [MARKUP] * 2
    assert page.locator("img").count() == 0


def test_it_fits_a_phone_and_works_by_keyboard(built, show):
    page = show(built)
    closed = page.locator(".example").nth(1)
    assert not closed.locator(".answer").first.is_visible()
    closed.locator("summary").first.press("Enter")
    assert closed.locator(".answer").first.is_visible()
    assert faults(page) == []
    assert hidden_from_the_keyboard(page, 800) == hidden_from_the_keyboard(page, 375) == []


def test_every_model_and_variant_is_explained(built):
    for model in settings.MODELS:
        for name, _ in variants(model, built.workspace.settings.editing(model)):
            assert "=" not in Place(1, name, {}, "").summary
