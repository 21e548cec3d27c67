"""Splits a text at its line breaks, whether they are characters, bullets, entities or HTML."""

import re
from html.parser import HTMLParser

from recipedata.files.repair import repair
from recipedata.recipe.formats import limits

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "legend", "summary"}
_BLOCKS = _HEADINGS | {
    *("article", "blockquote", "body", "br", "center", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "header", "hr", "html", "li", "ol", "p", "pre"),
    *("section", "table", "tbody", "tfoot", "thead", "tr", "ul"),
}
_CELLS = {"img", "input", "label", "td", "th"}
_CODE = {"script", "style"}
_INLINE = {
    *("a", "abbr", "b", "big", "button", "cite", "code", "del", "em", "font", "i", "iframe"),
    *("ins", "link", "mark", "meta", "nobr", "noscript", "o:p", "picture", "s", "small"),
    *("source", "span", "strike", "strong", "sub", "sup", "time", "u", "video", "wbr"),
}
_ELEMENTS = "|".join(sorted(_BLOCKS | _CELLS | _CODE | _INLINE))
_ATTRIBUTES = (
    r"""(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)|itemscope|checked))*+"""
)
# Any other `<` is the writer's own: "(<1 oz)", "<optional>", "<a little ham>".
_NO_TAG = re.compile(rf"(?i)<(?!/?(?:{_ELEMENTS}){_ATTRIBUTES}\s*+/?>|!--[^<>]*-->)")

_BULLETS = "•‣⁃▪▫■□▢☐●○◦►▶"
_BREAKS = rf"[\n\r\v\f{chr(0x2028)}{chr(0x2029)}{_BULLETS}]|\\r\\n|\\n"
_BREAK = re.compile(rf"{_BREAKS}|(?:^|\s)·\s")
_NUMBER = r"[\d¼-¾⅐-⅞]"
# An indented line in lower case, after a long one.
_WRAP = re.compile(r"(?<=[^\n]{30})(?<![:.])\r?\n[ \t]++(?=[a-z(])")
_LISTED = re.compile(rf"\n[ \t]*+{_NUMBER}")

MEASURED = re.compile(rf"\W*+{_NUMBER}")
"""The start of a line that has an amount."""
AMOUNT = re.compile(
    rf"(?i)(?:{_NUMBER}|[\s/⁄.,–-])*+(?:(?:k?g|gram|m?l|oz|ounce|lb|pound|cup|tsp|tbsp|teaspoon"
    r"|tablespoon|slice|piece|can|pinch)e?s?\.?)?"
)
"""A quantity, a common unit or both, and no food."""
MAY_BREAK = rf"{_BREAKS}|·|<[a-zA-Z/!]|&#?[0-9A-Za-z]+;|â€¢"
"""A pattern, for Python and polars alike, that every text which `broken` changes matches."""
_MAY_BREAK = re.compile(MAY_BREAK)


def broken(text: str) -> list[str]:
    """The text's lines, without markup. A text with nothing to break at is its own one line."""
    if not _MAY_BREAK.search(text):
        return [text]
    # A longer one is rejected unless it has plain breaks, and repair is slow.
    if len(text) <= limits.STEP_CHARACTERS:
        text = text if text.isascii() and "&" not in text else repair(text)
        if "<" in text:
            text = _Markup().text_of(text)
    lines: list[str] = []
    for line in filter(None, map(str.strip, _BREAK.split(text))):
        if lines and _awaits_food(lines[-1]) and not MEASURED.match(line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def broken_item(item: str) -> list[str]:
    """The lines of a list's item, which may be one long line that was wrapped."""
    is_wrapped = "\n" in item and not _LISTED.search(item)
    return broken(_WRAP.sub(" ", item) if is_wrapped else item)


def _awaits_food(line: str) -> bool:
    return bool(MEASURED.match(line) and AMOUNT.fullmatch(line)) and not line.endswith(".")


def heading(name: str) -> str:
    """The name as a heading line, which ends in a colon."""
    name = name.strip()
    return name if not name or name.endswith(":") else f"{name}:"


class _Markup(HTMLParser):
    """Turns HTML into text, with a line for each block."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces = [""]
        self._is_code = False
        self._tags = 0  # Since the last text.

    def text_of(self, html: str) -> str:
        self.feed(_NO_TAG.sub("&lt;", html.replace("&", "&amp;")))
        self.close()
        # An element such as a script, left open, holds back the rest.
        return "".join(self._pieces) + self.rawdata

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_code, self._tags = tag in _CODE, self._tags + 1
        if tag in _BLOCKS:
            self._pieces.append("\n")
        elif tag in _CELLS or (tag == "sup" and self._pieces[-1][-1:].isdigit()):
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._is_code, self._tags = False, self._tags + 1
        if tag in _HEADINGS and self._pieces[-1].rstrip()[-1:] not in ":.!":
            self._pieces[-1] = f"{self._pieces[-1].rstrip()}:"
        if tag in _BLOCKS:
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._is_code:
            # In "<span>rice</span><span>flour</span>" only a style sheet parts the words.
            is_apart = self._tags > 1 and self._pieces[-1][-1:].isalnum() and data[:1].isalpha()
            self._pieces.append(f" {data}" if is_apart else data)
            self._tags = 0
