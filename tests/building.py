"""Builds workspaces in this process, which spares each test DVC's start and a slow import."""

import json
import os
import subprocess
import sys
from pathlib import Path

import polars as pl

from recipedata.cli import new_workspace
from recipedata.cli.pipelines import RECIPES
from recipedata.engine.runner import prepare, run_stage
from recipedata.engine.workspace.params import editing

CHECKOUT = Path(__file__).resolve().parents[1]
CORPUS = "test"
STAGES = list(RECIPES.at(CHECKOUT).stages)


def write_files(root, corpora):
    """A workspace without git or DVC. With no corpora of recipes, it has the demo's."""
    new_workspace.write_files(root, {RECIPES: corpora or new_workspace.DEMOS})


def build(root, corpus=CORPUS, first=STAGES[0], last=STAGES[-1]):
    workspace = RECIPES.at(root)
    prepare(workspace)
    for name in STAGES[STAGES.index(first) : STAGES.index(last) + 1]:
        run_stage(workspace, name, corpus)
    return workspace


def configure(root, **sections):
    """configure(root, pairs={"min_overlap": 0.5}) changes that one setting."""
    with editing(root / "params.yaml", RECIPES.settings) as params:
        for section, values in sections.items():
            if isinstance(values, dict):
                params[section].update(values)
            else:
                params[section] = values


def recipe(id, title, ingredients, directions=None, **fields):
    """A JSON Lines record. Unless steps are given, it gets some that no other recipe has."""
    directions = directions or [f"Cook {id}a {id}b {id}c {id}d {id}e."]
    return {"id": id, "title": title, "ingredients": ingredients, "directions": directions} | fields


def workspace_of(root, recipes, **settings):
    write_files(root, {CORPUS: {"path": "recipes.jsonl"}})
    (root / "recipes.jsonl").write_text("".join(json.dumps(one) + "\n" for one in recipes))
    configure(root, **settings)
    return root


def built(root, recipes, last=STAGES[-1], **settings):
    """Builds the recipes, and returns a function that reads a table."""
    workspace = build(workspace_of(root, recipes, **settings), last=last)
    return lambda table: workspace.scan(CORPUS, table).collect()


def released(root, corpus, config):
    return pl.read_parquet(root / "release" / corpus / config / "*.parquet")


def bytes_under(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def run(*command, cwd, check=True, programs=Path(sys.executable).parent, **env):
    """Runs a command as a user would, with this environment's programs first on PATH."""
    git = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in GIT_IDENTITY.items()}
    env = os.environ | git | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"} | env
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


GIT_IDENTITY = {"NAME": "tests", "EMAIL": "tests@example.org"}
