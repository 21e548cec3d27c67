"""Escapes other people's text for Markdown."""

import html
import re

from recipedata.files.terminal import plain

# An underscore within a word is no emphasis, and an address with a broken prefix is no link.
_MARKUP = re.compile(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+]", re.I)


def escaped(text: object) -> str:
    """One line that Markdown shows as it is, in a table's cell too."""
    return html.escape(_MARKUP.sub(r"\\\g<0>", plain(text)), quote=False)
