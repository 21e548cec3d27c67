"""Jinja filters that format figures, reason codes and our own prose."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from markupsafe import Markup, escape

from recipedata.engine.gate.outcome import Outcome

SIGNIFICANT_DIGITS = 3
# Quoted text is matched first, so that the digits in it are passed over.
_NUMBER = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?<![\w.])(-?\d+\.\d+(?:e[-+]\d+)?)""")


def observed(outcome: Outcome) -> str:
    """What an expectation found, with its figures rounded."""
    text = outcome.observed
    if re.fullmatch(r"-?[1-9]\d*", text):
        return f"{int(text):,}"
    if not (_NUMBER.fullmatch(text) or text.startswith(("[", "{"))):
        return text
    bounds = [bound for bound in outcome.kwargs.values() if isinstance(bound, int | float)]
    return _NUMBER.sub(
        lambda found: _rounded(float(found[1]), bounds) if found[1] else found[0], text
    )


def _rounded(value: float, bounds: list[float]) -> str:
    """The value rounded, with enough digits to stay on the same side of each bound."""

    def sides(number: float) -> list[tuple[bool, bool]]:
        return [(number < bound, number > bound) for bound in bounds]

    whole_digits = len(f"{abs(value):.0f}")
    shorter = (float(f"{value:.{n}g}") for n in count(max(SIGNIFICANT_DIGITS, whole_digits)))
    return f"{next(n for n in shorter if sides(n) == sides(value)):,}".removesuffix(".0")


def prose(text: str) -> Markup:
    """Sets what stands between backticks as code. It is for our text, and not for a source's."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def breakable(code: str) -> Markup:
    """Lets a long name wrap after an underscore."""
    return Markup("_<wbr>").join(code.split("_"))


FILTERS: dict[str, Callable[..., Any]] = {
    "number": "{:,}".format,
    "percent": "{:.1%}".format,
    "words": lambda code: code.replace("_", " "),
    "observed": observed,
    "prose": prose,
    "breakable": breakable,
}
