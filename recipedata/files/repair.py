"""Repairs mojibake, HTML entities and stray control characters."""

import re

import ftfy
import polars as pl
from ftfy.fixes import unescape_html

# ftfy would unescape without bound, which is quadratic: see `repair`. NFKC would turn 1½ into 11⁄2.
_OPTIONS = ftfy.TextFixerConfig(unescape_html=False, normalization="NFC", explain=False)

# Mojibake comes in runs, so one of these between ASCII characters is just what it looks like.
EVERYDAY = "°º®™©½¼¾⅓⅔⅛⅜⅝⅞⁄×–—•…áàâäçéèêëíîïñóôöúùûü"
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "\xa0": " "}


def _beyond(harmless: str) -> str:
    return rf"[^\x20-\x7e\n\t{harmless}]|[^\x00-\x7f]{{2}}|&#?[0-9A-Za-z]+;"


_UNUSUAL = re.compile(_beyond(EVERYDAY))


def repair(text: str) -> str:
    if not _UNUSUAL.search(text):
        return text
    # Twice, as scrapers often escape what was already escaped.
    return ftfy.fix_text(unescape_html(unescape_html(text)), _OPTIONS).replace("\xa0", " ")


def repaired(texts: pl.Series) -> pl.Series:
    """Repairs and trims strings, or lists of them. ftfy is slow, so it sees few, each once."""
    nested = texts.dtype == pl.List
    strings = texts.explode() if nested else texts
    unusual = strings.filter(strings.str.contains(_UNUSUAL.pattern)).unique()
    suspicious = unusual.str.contains(_beyond(EVERYDAY + "".join(_TYPOGRAPHY)))
    typeset = unusual.filter(~suspicious)
    changes = dict(zip(typeset, typeset.str.replace_many(_TYPOGRAPHY), strict=True))
    changes |= {text: repair(text) for text in unusual.filter(suspicious)}

    def mended(text: pl.Expr) -> pl.Expr:
        return (text.replace(changes) if changes else text).str.strip_chars()

    column = pl.col(texts.name)
    whole = column.list.eval(mended(pl.element())) if nested else mended(column)
    return texts.to_frame().select(whole).to_series()
