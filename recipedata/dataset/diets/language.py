"""Whether a recipe's steps are in English, the only language in which we can read them."""

import tomllib
from pathlib import Path

import polars as pl

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ENGLISH: list[str] = _WORDS["english"].split()
_SHARED: list[str] = _WORDS["shared"].split()
_PARTICLES: list[str] = _WORDS["particles"].split()
_FOREIGN: list[str] = " ".join(_WORDS["foreign"].values()).split()

_OTHER_SCRIPT = r"[\p{L}--[\p{Latin}\p{Common}]]"
#: So many lower-case words in a row: too many for a heading, a list of foods or a credit.
_CLAUSE = r"(?:\b\p{Ll}+ ){5}\p{Ll}"


def _any_of(words: list[str]) -> str:
    """A pattern for a quick screen. Only ASCII letters bound a word, so it may pass too much."""
    forms = (form for word in words for form in (word, word.capitalize(), word.upper()))
    return f"(?:^|[^a-zA-Z])(?:{'|'.join(forms)})(?:[^a-zA-Z]|$)"


def is_english(methods: pl.Series) -> pl.Series:
    """For each list of steps, whether all of it is English. True if it has no words."""
    text = pl.col("text")
    steps = (
        methods.cast(pl.List(pl.String))
        .to_frame("text")
        .with_row_index()
        .explode("text")
        .filter(text.str.contains(r"\p{L}{2}"))
        .with_columns(has_english=text.str.contains(_any_of(_ENGLISH)))
    )
    unknown = (
        steps.group_by("index").agg(pl.col("has_english").any()).filter(~pl.col("has_english"))
    )
    suspects = steps.filter(
        ~pl.col("has_english")
        | text.str.contains(_any_of(_FOREIGN))
        | text.str.contains(_OTHER_SCRIPT)
    )
    others = pl.concat([unknown["index"], _with_foreign_sentence(suspects)])
    return ~pl.int_range(len(methods), dtype=pl.UInt32, eager=True).is_in(others.implode())


def _with_foreign_sentence(steps: pl.DataFrame) -> pl.Series:
    """The `index` of each sentence that has more of another language than of English."""
    text, words = pl.col("text"), pl.col("words")

    def count(known: list[str]) -> pl.Expr:
        return words.list.eval(pl.element().is_in(known)).list.sum()

    english, foreign, particles = count(_ENGLISH), count(_FOREIGN), count(_PARTICLES)
    is_clause = text.str.contains(_CLAUSE) & (count(_SHARED) == 0)
    return (
        steps.select("index", text.str.extract_all(r"[^.!?;\n。।]+"))
        .explode("text")
        .with_columns(words=text.str.to_lowercase().str.extract_all(r"[\p{L}\p{M}]+"))
        .lazy()
        .filter(
            ((foreign > 0) & (2 * foreign + particles > 2 * english))
            | ((english == 0) & (is_clause | (particles > 2)))
            | (text.str.count_matches(_OTHER_SCRIPT) > 2 + 8 * english)
        )
        .collect()["index"]
    )
