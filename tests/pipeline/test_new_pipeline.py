"""A pipeline of one package and one graph gets its gate, release, diff and report."""

import json
import sys
import textwrap
from importlib import import_module

import pytest
from building import write_files
from typer.testing import CliRunner

from recipedata.cli import app, pipelines
from recipedata.errors import RecipeDataError

FILES = {
    "toy/__init__.py": "",
    "toy/pipeline.py": """
        from pathlib import Path
        from recipedata.engine.pipeline import Pipeline
        from recipedata.engine.settings import PipelineSettings

        class Settings(PipelineSettings):
            shortest: int

        PIPELINE = Pipeline(
            module=__name__,
            folder="words",
            scripts=Path(__file__).parents[1] / "scripts",
            settings=Settings,
            inputs="toy.parts:input_files",
            tables="toy.parts:TABLES",
            release="toy.parts:RELEASE",
            report="toy.parts:REPORT",
            facts={"split": "toy.parts:FACTS"},
        )
    """,
    "toy/parts.py": """
        from pathlib import Path
        import polars as pl
        from recipedata.engine.releasing.assemble import Config, ReleasePlan
        from recipedata.engine.report.topic import Section, Topic
        from recipedata.tables.declaration import TEXT, Column, Table

        WORDS = Table("words", "split", "Words.", ("word",), {"word": Column(TEXT, "A word.")})
        TABLES = [WORDS]
        FACTS = {WORDS: lambda rows, _: rows.with_columns(letters=pl.col("word").str.len_chars())}
        RELEASE = ReleasePlan("words", [Config(WORDS)], Path(__file__).with_name("card.md.jinja"))
        LIST = Section("all", "All words", "split", lambda build: build.figures("split"))
        REPORT = Topic(Path(__file__).with_name("report.html"), opening=[LIST])

        def input_files(workspace, corpus):
            return {"text": workspace.source_paths(corpus)}
    """,
    "toy/card.md.jinja": '{% extends "base.md.jinja" %}{% block title %}Words{% endblock %}',
    "toy/report.html": "{% macro all(count) %}There are {{ count }} words.{% endmacro %}",
    "scripts/split.py": """
        import polars as pl
        from toy.parts import WORDS

        def run(stage):
            (file,) = stage.workspace.source_paths(stage.corpus)
            words = pl.DataFrame({"word": file.read_text().split()})
            is_long = pl.col("word").str.len_chars() >= stage.settings.shortest
            stage.write(WORDS, words.filter(is_long))
            short = words.lazy().filter(~is_long).with_columns(reason=pl.lit("too_short"))
            stage.account("words", len(words), stage.count(WORDS), short)
            stage.measure(count=stage.count(WORDS))
    """,
    "scripts/finish.py": """
        from recipedata.engine.releasing.assemble import write_release

        def run(stage):
            stage.account("words", 0, 0)
            write_release(stage)
    """,
    "workspace/poem.txt": "a cat on the mat",
    "workspace/words/params.yaml": "corpora: {poem: {path: poem.txt}}\nshortest: 2\n",
    "workspace/words/dvc.yaml": """
        stages:
          prepare: {cmd: recipedata stage prepare}
          split:
            foreach: ${corpora}
            do: {cmd: "recipedata stage split ${key}", params: [shortest], meta: {inputs: [text]}}
          finish:
            foreach: ${corpora}
            do: {cmd: "recipedata stage finish ${key}"}
    """,
    "workspace/expectations/words.json": json.dumps(
        {
            "expectations": [
                {
                    "description": "A word is short.",
                    "type": "expect_column_values_to_be_between",
                    "kwargs": {"column": "letters", "max_value": 5},
                }
            ]
        }
    ),
}


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def build():
    for arguments in (["prepare"], ["split", "poem"], ["finish", "poem"]):
        command("stage", *arguments)


@pytest.fixture
def root(tmp_path, monkeypatch):
    write_files(tmp_path / "workspace", {})
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text))
    monkeypatch.syspath_prepend(tmp_path)
    toy = import_module("toy.pipeline").PIPELINE
    monkeypatch.setattr(pipelines, "PIPELINES", [*pipelines.PIPELINES, toy])
    monkeypatch.chdir(tmp_path / "workspace" / "words")
    yield tmp_path / "workspace" / "words"
    for name in ("toy", "toy.pipeline", "toy.parts"):
        sys.modules.pop(name, None)


def test_it_is_built_checked_released_compared_and_reported(root):
    build()
    release = root / "release" / "poem"
    assert "matches its manifest" in command("verify", release)
    assert "| split | words | 5 | 4 | 1 `too_short` |" in (release / "README.md").read_text()
    assert "There are 4 words." in (root / "reports" / "poem.html").read_text()

    first = release.rename(root / "first")
    (root / "params.yaml").write_text("corpora: {poem: {path: poem.txt}}\nshortest: 3\n")
    build()
    diff = json.loads(command("diff", first, release, "--json"))
    assert diff["configs"] == {"words": {"added": 0, "removed": 1, "changed": 0}}
    assert diff["settings"] == {"shortest": {"old": 2, "new": 3}}

    (root.parent / "poem.txt").write_text("a caterpillar")
    with pytest.raises(RecipeDataError, match=r"A word is short.*'caterpillar'"):
        build()
    page = command("report", "--no-open").strip()
    assert "Failed at split" in (root / page).read_text()
