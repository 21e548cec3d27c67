"""Templates that write Markdown, in which other people's text stays text."""

import html
import re

from jinja2 import Environment, PackageLoader, StrictUndefined

# An underscore within a word is no emphasis, and an address with a broken prefix is no link.
_MARKUP = re.compile(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+]", re.I)


def plain(text: object) -> str:
    """One line that a terminal shows as it is."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def escaped(text: object) -> str:
    """One line that Markdown shows as it is, in a table's cell too."""
    return html.escape(_MARKUP.sub(r"\\\g<0>", plain(text)), quote=False)


def render(template: str, **facts: object) -> str:
    """`template` names a file in `templates/`."""
    templates = Environment(
        loader=PackageLoader(__package__, "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "text": escaped,
        "number": "{:,}".format,
        "percent": "{:.1%}".format,
        "score": _score,
    }
    return templates.get_template(template).render(facts)


def _score(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
