"""Follows docs/tutorial.md as a reader would, with a stand-in for the Hub."""

import re
import shutil

from building import CHECKOUT, bytes_under, run
from release.hub import TOKEN
from ruamel.yaml import YAML

from recipedata.cli.pipelines import RECIPES
from recipedata.engine.workspace.params import editing

PAGE = (CHECKOUT / "docs" / "tutorial.md").read_text("utf-8")


def test_it_ends_with_a_published_release_and_a_ranked_editor(hub, tmp_path):
    here = tmp_path / "clone"
    shutil.copytree(CHECKOUT / "recipedata" / "sample", here / "recipedata" / "sample")
    env = {"HF_ENDPOINT": hub.url, "HF_TOKEN": TOKEN, "HF_HUB_DISABLE_XET": "1", "BROWSER": "true"}
    env |= {"HF_HOME": str(tmp_path / "hf"), "DVC_SITE_CACHE_DIR": str(tmp_path / "site")}
    # Otherwise `datasets` reports each load to its makers.
    env |= {"HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_HUB_DISABLE_TELEMETRY": "1"}

    for name, language, text in re.findall(r"(?s)(?:`(\S+)`:\n\n)?```(\w+)\n(.+?)```", PAGE):
        if language == "sh":
            *printed, folder = run("bash", "-ec", f"{text}pwd", cwd=here, **env).stdout.splitlines()
            here = tmp_path / folder
        elif language == "yaml":
            with editing(here / "params.yaml", RECIPES.settings) as params:
                params["corpora"]["cookbook"].update(YAML().load(text)["corpora"]["cookbook"])
        else:
            (here / name).write_text(text)

    release = {path.as_posix(): c for path, c in bytes_under(here / "release" / "cookbook").items()}
    assert hub.files("v1.0.0") == release
    assert b"license: cc-by-nc-4.0" in release["README.md"]
    ranked = re.findall(r"\b(oil|copy|rule)\b", "\n".join(printed).rpartition("---")[2])
    assert (ranked[0], sorted(ranked[1:3])) == ("rule", ["copy", "oil"])
