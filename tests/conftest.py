import shutil

import pytest
from building import build
from hypothesis import settings

from recipedata.quality import gate
from recipedata.workspace.create import write_files

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _validate_equal_tables_once():
    """Small builds repeat many tables, and Great Expectations takes most of their time."""
    validate, answers = gate._validate, {}

    def remembering(rows, suite):
        question = (str(rows.schema), repr(rows.rows()), suite.read_bytes())
        if question not in answers:
            answers[question] = validate(rows, suite)
        return answers[question]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gate, "_validate", remembering)
        yield


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The folder of the built demo. Tests that change anything use `demo_copy`."""
    root = tmp_path_factory.mktemp("demo")
    write_files(root, {})
    for corpus in ("demo_foodcom", "demo_recipe1m"):
        build(root, corpus)
    return root


@pytest.fixture
def demo_copy(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "demo")
