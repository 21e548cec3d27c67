import os
import shutil

import pytest

from recipedata.errors import RecipeDataError
from recipedata.howto.language.resources import Language
from recipedata.workspace.create import write_files
from recipedata.workspace.howto import STAGES, HowToWorkspace
from recipedata.workspace.runner import prepare, run_stage


@pytest.fixture(scope="session")
def language():
    try:
        return Language.at().checked()
    except RecipeDataError as error:
        # In CI, a skip would leave all of HowToKB untested.
        return (pytest.fail if "CI" in os.environ else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def build_howto(language):
    def build(workspace, corpus="demo", stages=STAGES):
        workspace = HowToWorkspace(workspace.root)
        prepare(workspace)
        for name in stages:
            run_stage(workspace, name, corpus)
        return workspace

    return build


@pytest.fixture(scope="session")
def knowledge(tmp_path_factory, build_howto):
    """The built demo of articles. Tests that change anything use `knowledge_copy`."""
    write_files(top := tmp_path_factory.mktemp("knowledge"), {})
    workspace = HowToWorkspace(top / "howto")
    workspace.add_corpus("demo", {"path": "demo/wikihow"})
    return build_howto(workspace)


@pytest.fixture
def knowledge_copy(knowledge, tmp_path):
    return HowToWorkspace(shutil.copytree(knowledge.top, tmp_path / "copy") / "howto")
