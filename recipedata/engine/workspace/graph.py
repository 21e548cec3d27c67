"""Reads a pipeline's `dvc.yaml`, the one place that lists its stages and their order."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from recipedata.engine.workspace.params import parse

PREPARE = "prepare"


class Declaration(NamedTuple):
    """What a stage reads besides code and tables."""

    params: tuple[str, ...]
    """Dotted names of settings, in which `${key}` is the corpus and `${item.NAME}` is its own."""
    inputs: tuple[str, ...]
    """From `meta.inputs`: `overrides`, or a role of the pipeline's input files."""

    def params_of(self, corpus: str, entry: Mapping[str, Any]) -> list[str]:
        """`params`, with the variables filled in for one corpus, whose settings are `entry`."""
        values = {"key": corpus} | {f"item.{name}": str(value) for name, value in entry.items()}
        return [re.sub(r"\$\{(.+?)}", lambda found: values[found[1]], name) for name in self.params]


def read_graph(path: Path) -> dict[str, Declaration]:
    """Our stages that run for each corpus, in order."""
    stages = parse(path, YAML(typ="safe")).get("stages") or {}
    ours = {
        name: body["do"] for name, body in stages.items() if is_ours(name, body) and "do" in body
    }
    return {
        name: Declaration(tuple(do.get("params", ())), tuple(do.get("meta", {}).get("inputs", ())))
        for name, do in ours.items()
    }


def is_ours(name: str, stage: Any) -> bool:
    """Whether a stage does nothing but run our script of its name."""
    command = f"recipedata stage {name}"
    return stage.get("do", stage).get("cmd") in (command, f"{command} ${{key}}")
