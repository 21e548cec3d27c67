"""What programs may rely on: the exported names, and a command that starts at once."""

import sys

import pytest
from building import CHECKOUT, run

import recipedata


@pytest.mark.parametrize("name", recipedata.__all__)
def test_each_exported_name_is_there_and_is_documented(name):
    assert getattr(recipedata, name)
    pages = (CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md"))
    assert any(name in page.read_text("utf-8") for page in pages)


def test_the_command_imports_no_heavy_library_before_it_must():
    listing = "import sys, recipedata.cli; print(*sys.modules)"
    loaded = run(sys.executable, "-c", listing, cwd=CHECKOUT).stdout.split()
    assert {"polars", "pydantic", "great_expectations", "dvc", "numpy"}.isdisjoint(loaded)
