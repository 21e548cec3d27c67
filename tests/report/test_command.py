"""`recipedata report`, after builds that passed, failed or stopped."""

import shutil
import webbrowser
from pathlib import Path

import pytest
from building import bytes_under, run, write_files

from recipedata.cli.pipelines import RECIPES
from recipedata.engine.report.build import last_build

FAILING, OTHER = "demo_recipe1m", "demo_foodcom"


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def test_it_opens_the_page_that_the_build_wrote(demo, command, opened):
    page = RECIPES.at(demo).report(OTHER)
    assert command(demo, "report", OTHER, "--no-open").stdout == f"{page}\n"
    assert opened == []
    command(demo, "report", OTHER)
    assert opened == [page.as_uri()]


def test_with_no_name_it_opens_every_corpus(demo, command, opened):
    command(demo, "report")
    assert opened == [RECIPES.at(demo).report(corpus).as_uri() for corpus in (OTHER, FAILING)]


def test_a_failure_comes_first_and_stale_stages_are_left_out(failed, command, opened, visit):
    outputs = bytes_under(failed / "reports")
    first, second = map(Path, command(failed, "report").stdout.splitlines())
    assert opened == [first.as_uri()]
    assert second == RECIPES.at(failed).report(OTHER)
    assert bytes_under(failed / "reports") == outputs

    page = visit(first)
    assert "Failed at vocabulary" in page.inner_text("h1")
    assert page.locator("h2").first.inner_text() == "Why it failed"
    for text in ("Nothing is salt.", "1 unexpected of", "such as salt"):
        assert text in page.inner_text("#failure table")
    assert page.locator("#unknown").count() == 1
    assert page.locator("#pairs, #conflicts, #papers, #overview svg").count() == 0
    assert "It is not known whether anything leaks" in page.inner_text(".finding")
    assert page.inner_text("#expectations .stages .failed").startswith("vocabulary: ")


def test_data_docs_show_every_expectation_and_mark_the_failed_one(failed, command, visit):
    printed = command(failed, "report", FAILING, "--data-docs", "--no-open").stdout
    page = visit(Path(printed.strip()))
    [row] = page.locator("tr:has(.fa-times)").all_inner_texts()
    assert "Nothing is salt." in row
    assert "1 unexpected values found" in row
    recorded = last_build(RECIPES.at(failed), FAILING).outcomes.values()
    assert page.locator(".fa-check-circle, .fa-times").count() == sum(map(len, recorded))


def test_a_failure_is_over_once_dvc_has_restored_the_stage(failed, tmp_path, command):
    workspace = RECIPES.at(shutil.copytree(failed, tmp_path / "copy"))
    workspace.output(FAILING, "vocabulary").touch()
    result = command(workspace.root, "report", FAILING, "--no-open")
    assert result.stdout == f"{workspace.report(FAILING)}\n"


def test_an_interrupted_build_is_not_shown_as_passed(demo_copy, command, visit):
    shutil.rmtree(RECIPES.at(demo_copy).output(OTHER, "pairs"))
    page = visit(Path(command(demo_copy, "report", OTHER, "--no-open").stdout.strip()))
    assert "Stopped before pairs" in page.inner_text("h1")
    assert page.locator("#conflicts").count() == 1


def test_a_missing_source_is_reported_though_no_stage_ran(tmp_path, command, visit):
    write_files(tmp_path, {"mine": {"path": "absent.csv"}})
    page = visit(Path(command(tmp_path, "report", "--no-open").stdout.strip()))
    assert "Failed at prepare" in page.inner_text("h1")
    assert "absent.csv" in page.inner_text("#failure")
    assert "5 did not run" in page.inner_text(".finding")


def test_with_no_build_it_says_what_to_do(tmp_path):
    write_files(tmp_path, {})
    done = run("recipedata", "report", "--no-open", cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: There is no build of demo_foodcom or demo_recipe1m")
