"""Renders Markdown templates, with filters that escape users' text."""

import json
import re
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from recipedata.files.markdown import escaped
from recipedata.files.terminal import plain


def _paragraphs(text: str) -> str:
    lines = (escaped(" ".join(paragraph.split())) for paragraph in re.split(r"\n\s*\n", text))
    # A number and a full stop would start a list.
    return "\n\n".join(re.sub(r"^(\d+)([.)])", r"\1\\\2", line) for line in lines)


def _fenced(text: str) -> str:
    fence = "`" * (1 + max([2, *map(len, re.findall("`+", text))]))
    return "\n".join([fence, *map(plain, text.expandtabs(2).splitlines()), fence])


def render(template: Path, **facts: object) -> str:
    """The template may extend "base.md.jinja", which every card does."""
    templates = Environment(
        loader=FileSystemLoader([template.parent, Path(__file__).parent]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "text": escaped,
        "paragraphs": _paragraphs,
        "fenced": _fenced,
        # A JSON string is a YAML string too.
        "quoted": partial(json.dumps, ensure_ascii=False),
        "number": "{:,}".format,
        "percent": "{:.1%}".format,
        "score": _score,
    }
    return templates.get_template(template.name).render(facts)


def _score(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
