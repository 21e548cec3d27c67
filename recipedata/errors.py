"""Errors that are meant for users to read."""

import difflib
from collections.abc import Collection


class RecipeDataError(Exception):
    """A problem that the user can fix. The message names the cause and what to do next."""


def suggest(wrong: object, valid: Collection[str]) -> str:
    """Ends a sentence such as "there is no corpus ..." with the wrong name and the valid ones."""
    close = difflib.get_close_matches(str(wrong), valid, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"{wrong!r}.{guess} The valid ones are: {', '.join(valid)}."


def half_character(error: UnicodeEncodeError) -> str:
    """Names the lone surrogate that could not be written as UTF-8, and the text around it."""
    around = error.object[max(error.start - 20, 0) : error.end + 20]
    return f"half of a character (a lone surrogate) in {around!a}"
