"""Regular expressions that apply alike to one string and to a polars column of strings.

A rule for reading lines is written once, with these functions. Given a string, they run in Python,
which is quickest for a few lines. Given an expression, they build a query, which is quickest for
many. Patterns and replacements are in polars' syntax.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import polars as pl
import regex

Text = TypeVar("Text", str, pl.Expr)


class Replace(NamedTuple):
    """Replaces each match of a pattern, or only the first. In `new`, `$1` is the first group."""

    pattern: str
    new: str
    once: bool = False


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """The pattern for Python, whose `$` would also match before a final line break."""
    return regex.compile(re.sub(r"(?<!\\)\$", r"\\Z", pattern).replace("(?-u:", "(?a:"))


@cache
def _template(new: str) -> str:
    return re.sub(r"\$\{?(\d)\}?", r"\\g<\1>", new)


def rewritten(text: Text, *rules: Replace | Mapping[str, str]) -> Text:
    """Applies the rules in order. A mapping replaces literal strings, and prefers earlier keys."""
    for rule in rules:
        if not isinstance(rule, Replace):
            text = _with_literals(text, rule)
        elif isinstance(text, str):
            text = compiled(rule.pattern).sub(_template(rule.new), text, int(rule.once))
        else:
            replace = text.str.replace if rule.once else text.str.replace_all
            text = replace(rule.pattern, rule.new)
    return text


def _with_literals(text: Text, new: Mapping[str, str]) -> Text:
    if not isinstance(text, str):
        return text.str.replace_many(dict(new), leftmost=True)
    present = "|".join(re.escape(old) for old in new if old in text)
    return re.sub(present, lambda found: new[found[0]], text) if present else text


def contains(text: Text, pattern: str) -> Any:
    """A bool or an expression. Both can be combined with `&` and `|`."""
    if isinstance(text, str):
        return compiled(pattern).search(text) is not None
    return text.str.contains(pattern)


def negated(truth: Any) -> Any:
    """The opposite of a bool or an expression."""
    return not truth if isinstance(truth, bool) else ~truth


def matches(
    text: Text, pattern: str, separator: str, change: Callable[[str], str] | None = None
) -> Text:
    """All matches, joined. `change` rewrites each one. The pattern may have no capturing group."""
    if isinstance(text, str):
        return separator.join(map(change or str, compiled(pattern).findall(text)))

    def changed(lists: pl.Series) -> pl.Series:
        new = {old: (change or str)(old) for old in lists.explode().drop_nulls().unique()}
        return lists.list.eval(pl.element().replace(new)) if new else lists

    found = text.str.extract_all(pattern)
    found = found.map_batches(changed, pl.List(pl.String)) if change else found
    return found.list.join(separator)


def lower(text: Text) -> Text:
    return text.lower() if isinstance(text, str) else text.str.to_lowercase()


def decomposed(text: Text) -> Text:
    """With each accent as a character of its own."""
    return (
        unicodedata.normalize("NFD", text) if isinstance(text, str) else text.str.normalize("NFD")
    )


def stripped(text: Text, characters: str | None = None) -> Text:
    return text.strip(characters) if isinstance(text, str) else text.str.strip_chars(characters)
