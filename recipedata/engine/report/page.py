"""Renders a build's report."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from recipedata.engine.report.build import Build
from recipedata.engine.report.filters import FILTERS
from recipedata.engine.report.topic import Example, Section, Topic
from recipedata.engine.stage import Stage
from recipedata.files.atomic import drafting, replace_file

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= FILTERS


@contextmanager
def replacing_report(stage: Stage[Any]) -> Iterator[None]:
    """Renders the report in the last stage. The file is kept only if the block succeeds."""
    with drafting(stage.workspace.report(stage.corpus)) as draft:
        draft.write_bytes(render(Build(stage.workspace, stage.corpus, stage.summaries)).encode())
        yield


def page_of(build: Build[Any]) -> Path:
    """The page that a complete build wrote, or else a new one, outside DVC's outputs."""
    written = build.workspace.report(build.corpus)
    if build.is_complete and written.exists():
        return written
    page = build.workspace.failure(build.corpus).with_name("report.html")
    replace_file(page, render(build))
    return page


def render(build: Build[Any]) -> str:
    topic: Topic = resolve_name(build.workspace.pipeline.report)
    style, script = asset("report.css"), asset("page.js")
    return TEMPLATES.get_template("page.html").render(
        build=build,
        findings=[found for find in topic.findings if (found := find(build))],
        opening=list(_sections(build, topic, topic.opening)),
        topic=topic,
        examples=_examples(build, topic),
        details=list(_sections(build, topic, topic.details)),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        version=version("recipedata"),
    )


def asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text("utf-8"))


def _examples(
    build: Build[Any], topic: Topic
) -> dict[tuple[str, str], Mapping[str, Sequence[Example]]]:
    """Rejected rows by stage and subject, and then by reason. A failed stage has left none."""
    return {
        (stage, subject): find(build, list(account.reasons))
        for (stage, subject), find in topic.examples.items()
        if (account := build.account(stage, subject)) and account.reasons
    }


def _sections(build: Build[Any], topic: Topic, sections: Iterable[Section]) -> Iterator[object]:
    source = topic.template.read_text("utf-8")
    macros = TEMPLATES.from_string(source, {"glossary": topic.glossary}).module
    for name, title, stage, gather in sections:
        if build.has(stage) and (arguments := gather(build)) is not None:
            yield {"name": name, "title": title, "html": getattr(macros, name)(**arguments)}


def _hash(inline: str) -> str:
    """The hash by which a Content-Security-Policy allows an inline style sheet or script."""
    return f"sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}"
