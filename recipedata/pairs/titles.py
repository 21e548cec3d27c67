"""Reads a title: which of its words are a name, and which of those name the dish."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import polars as pl

from recipedata.ingredients.words import stem

# "Chef John's", and "mom s" in Food.com's titles, which have lost their punctuation.
_POSSESSIVE = r"\b((chef|aunt|auntie|uncle|grandma|mrs|mr) )?[a-z]+(['’`]| )s\b"
# Possessives that are part of a dish's name.
_NAMED_FOR = (
    r"\b(shepherd|devil|general tso|baker|farmer|hunter|ploughman|monk|angel)(?:['’` ])?s\b"
)
_ASIDE = r"\([^)]*\)|\[[^\]]*\]"
_NUMBERING = r"(?: (?:no )?\d+| [ivx]+)+$"


@cache
def title_words(kind: str) -> frozenset[str]:
    """One list of `title_words.toml`, folded as titles are."""
    lists = tomllib.loads((files(__package__) / "title_words.toml").read_text("utf-8"))
    return frozenset(_stemmed(_plain(pl.Series(lists[kind].split(",")))))


def plain_names(titles: pl.Series) -> pl.DataFrame:
    """The paper's reading: the `name` is all the title's words, and so is the `dish`."""
    name = _plain(titles)
    return pl.DataFrame({"name": name, "dish": name, "label": name})


def read_titles(titles: pl.Series, diet_wording: Iterable[str]) -> pl.DataFrame:
    """Each title's `name` and the `dish` that the name starts with, as stemmed words.

    "Mom's Best Vegan Pancakes with Figs II" is named "pancake with fig", and is a "pancake".
    The `label` is the dish in real words.
    """
    text = (
        titles.str.to_lowercase()
        .str.replace_all(_ASIDE, " ")
        .str.replace_all(r"\bs['’` ]?mores?\b", "smore")
        .str.replace_all(_NAMED_FOR, "$1")
        .str.replace_all(_POSSESSIVE, " ")
    )
    words = _plain(text).str.replace(_NUMBERING, "")
    claimed = _stemmed(_plain(pl.Series(diet_wording, dtype=pl.String)))
    dropped = dict.fromkeys([*title_words("praise"), *title_words("diet"), *claimed], "")
    kept = {phrase: phrase for phrase in title_words("accompaniment")}
    joined = {phrase: phrase.replace(" ", "_") for phrase in title_words("compounds")}
    name = _replace_phrases(_stemmed(words), dropped | kept | joined)
    # "Quick and Easy Chili" has left an "and" behind.
    name = name.str.replace(r"^((and|or) )+", "").str.replace(r"( (and|or))+$", "")

    accompaniment = "|".join(sorted(title_words("accompaniment")))
    dish = name.str.replace(f" ({accompaniment})( .*)?$", "")
    return pl.DataFrame({"name": name, "dish": dish, "label": _unstemmed(dish, words)})


def _plain(text: pl.Series) -> pl.Series:
    return (
        text.str.to_lowercase()
        .str.normalize("NFKD")
        .str.replace_all(r"\p{M}|['’`]", "")
        .str.replace_all(r"&|\bn\b", " and ")
        .str.replace_all(r"[^\p{L}\d]+", " ")
        .str.strip_chars()
    )


def _stemmed(text: pl.Series) -> pl.Series:
    words = text.str.split(" ")
    stems = {word: stem(word) for word in words.explode().unique()}
    return words.list.eval(pl.element().replace(stems)).list.join(" ")


def _unstemmed(stemmed: pl.Series, titles: pl.Series) -> pl.Series:
    """Spells each stem as the titles most often do."""
    counts = titles.str.split(" ").explode().alias("word").value_counts().sort("count", "word")
    spelling = {stem(word): word for word in counts["word"]}
    words = stemmed.str.replace_all("_", " ", literal=True).str.split(" ")
    return words.list.eval(pl.element().replace(spelling)).list.join(" ")


def _replace_phrases(text: pl.Series, replacements: dict[str, str]) -> pl.Series:
    """Replaces whole words, longest phrase first. Doubled spaces let neighbouring phrases match."""

    def padded(phrase: str) -> str:
        return f" {phrase.replace(' ', '  ')} "

    phrases = sorted(replacements, key=lambda phrase: (-len(phrase), phrase))
    spaced = " " + text.str.replace_all(" ", "  ", literal=True) + " "
    replaced = spaced.str.replace_many(
        [padded(phrase) for phrase in phrases],
        [padded(replacements[phrase]) for phrase in phrases],
        leftmost=True,
    )
    return replaced.str.replace_all(" +", " ").str.strip_chars()
