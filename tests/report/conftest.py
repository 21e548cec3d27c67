import json
import os
import shutil
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from types import SimpleNamespace

import pytest
from building import build, recipe, workspace_of
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.engine.report.page import render
from recipedata.errors import RecipeDataError

QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)

SCRIPT = "</script><script>document.title='ran'</script><img src=x>"
MARKDOWN = "[link](x.html) **bold** | `code` $column {{ 7 * 7 }}"
FORMULA = "=SUM(1,2)"
RICH = "[red]red[/blue]"
ESCAPE = "\x1b[31m\x1b]0;title\x07"


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        # In CI, a skip would let a broken page through.
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("The browser tests need Chromium on PATH: apt-get install chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Opens a file. The test fails if a page asks for anything else, or logs an error."""
    context, files, faults = chromium.new_context(), set(), []

    def screen(route):
        if route.request.url in files:
            route.continue_()
        else:
            faults.append(f"request for {route.request.url}")
            route.abort()

    context.route("**/*", screen)
    context.on("console", lambda note: note.type == "error" and faults.append(note.text))
    context.on("weberror", lambda raised: faults.append(raised.error))
    context.set_default_timeout(10_000)

    def open_file(path):
        files.add(path.as_uri())
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_file
    context.close()
    assert faults == []


@pytest.fixture
def show(visit, tmp_path):
    """Renders a build's page, and opens it."""

    def open_page(built):
        (tmp_path / "page.html").write_bytes(render(built).encode())
        return visit(tmp_path / "page.html")

    return open_page


@pytest.fixture(scope="session")
def failed(demo, tmp_path_factory):
    """The demo, built once and then again with an expectation that demo_recipe1m fails."""
    root = shutil.copytree(demo, tmp_path_factory.mktemp("failed") / "demo")
    path = root / "expectations" / "vocabulary.json"
    suite = json.loads(path.read_text())
    suite["expectations"].append(
        {
            "description": "Nothing is salt.",
            "type": "expect_column_values_to_not_be_in_set",
            "kwargs": {"column": "ingredient", "value_set": ["salt"]},
        }
    )
    path.write_text(json.dumps(suite))
    with pytest.raises(RecipeDataError):
        build(root, "demo_recipe1m", first="vocabulary")
    return root


@pytest.fixture
def command(monkeypatch):
    """Runs `recipedata` in a workspace, and returns what it printed."""

    def run(root, *arguments):
        monkeypatch.chdir(root)
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="session")
def marked_up(tmp_path_factory):
    """A built corpus with markup in its titles, ids and lines, and what the build printed."""
    texts = (SCRIPT, MARKDOWN, FORMULA, RICH)
    recipes = [
        recipe(
            f"base{text}",
            f"{text} {dish}",
            ["1 lb beef", "1 onion", "1 carrot", f"1 cup {extra}"],
            [f"Brown the beef for the {dish}, with {extra}."],
        )
        for text, dish, extra in zip(
            texts,
            ("Chili", "Lasagna", "Goulash", "Moussaka"),
            ("corn", "peas", "celery", "leek"),
            strict=True,
        )
    ]
    recipes += [
        recipe(f"target{n}", base["title"], ["1 lb tofu", *base["ingredients"][1:]], tags=["vegan"])
        for n, base in enumerate(recipes)
    ]
    recipes += [
        recipe("conflict", SCRIPT, [f"2 anchovies ({MARKDOWN})"], tags=["vegetarian"]),
        # Ingest removes HTML's own tags from a line, but a browser runs any tag's handlers.
        recipe("unknown", f"{ESCAPE}Soup", ["1 cup zzqx <jug onclick=alert(1)>"]),
        recipe(
            "formula", "Punch", ['1 cup =cmd|"qqz, wwx"!A1', "2 Caesar-style zorblats dressing"]
        ),
        recipe(f"rejected{SCRIPT}{ESCAPE}", "Nothing", []),
    ]
    root = workspace_of(
        tmp_path_factory.mktemp("marked_up"),
        recipes,
        ingest={"max_rejected_share": 0.5},
        vocabulary={"min_recipes": 1},
    )
    # The first warning quotes the titles. The card quotes no recipe, but does show a description.
    path = root / "expectations" / "records.json"
    suite = json.loads(path.read_text())
    pies = {"severity": "warning", "kwargs": {"column": "title", "value_set": ["Pie"]}}
    suite["expectations"] += [
        {"type": "expect_column_most_common_value_to_be_in_set", **pies},
        {"type": "expect_column_values_to_be_in_set", "description": " ".join(texts), **pies},
    ]
    path.write_text(json.dumps(suite))
    with redirect_stdout(printed := StringIO()), redirect_stderr(printed):
        workspace = build(root)
    titles = [one["title"] for one in recipes[: len(texts)]]
    return SimpleNamespace(
        workspace=workspace, root=root, texts=texts, titles=titles, printed=printed.getvalue()
    )
