"""Reads a title: which of its words are a name, and which of those name the dish."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files

import polars as pl

from recipedata.food.lexicon.stems import stem
from recipedata.tables.running import in_threads, slices

TITLES_AT_ONCE = 100_000

# "Chef John's", "Lina and Jens'", and "mom s" in Food.com's titles, which have no punctuation.
_POSSESSIVE = (
    r"(^[a-z]+ (and|&) +|\b)((chef|aunt|auntie|uncle|grandma|mrs|mr) )?"
    r"[a-z]+((['’`]| )s\b|s['’`] )"
)
# Possessives that are part of a dish's name.
_NAMED_FOR = (
    r"\b(shepherd|devil|general tso|baker|farmer|hunter|ploughman|monk|angel)(?:['’` ])?s\b"
)
# Initials that own the dish, alone or with a surname: "J.W.'s", "P. F. Chang's".
_INITIALS = r"(?i)(^|[ (])(?:[a-z]\. ?)+[a-z]*['’`]s\b"
# Letters with full stops are one word: "B.L.T." is "BLT".
_DOTTED = r"(?i)\b([a-z])\. ?([a-z])\b(?:\. ?([a-z])\b)?(?:\. ?([a-z])\b)?\.?"
_LONE_INITIAL = r"(^| )[A-Z]\.( |$)"
_ASIDE = r"\([^)]*\)|\[[^\]]*\]"
_NUMBERING = r"(?: (?:no )?\d+| [ivx]+)+$"


@cache
def title_words(kind: str) -> frozenset[str]:
    """One list of `title_words.toml`, in lower case and stemmed, as titles are."""
    lists = tomllib.loads((files(__package__) / "title_words.toml").read_text("utf-8"))
    return frozenset(_stemmed(_plain(pl.Series(lists[kind].split(",")))))


def plain_names(titles: pl.Series) -> pl.DataFrame:
    """As in SHARE's paper, the `name`, `dish` and `label` are all of the title's words."""
    name = _plain(titles)
    return pl.DataFrame({"name": name, "dish": name, "label": name})


def read_titles(titles: pl.Series, diet_wording: Iterable[str]) -> pl.DataFrame:
    """Each title's `name` and the `dish` that the name starts with, as stemmed words.

    "Mom's Best Vegan Pancakes with Figs II" is named "pancake with fig", and is a "pancake".
    The `label` is the dish in real words.
    """
    words = _in_slices(_words, titles)
    claimed = _stemmed(_plain(pl.Series(diet_wording, dtype=pl.String)))
    dropped = dict.fromkeys([*title_words("praise"), *title_words("diet"), *claimed], "")
    kept = {phrase: phrase for phrase in title_words("accompaniment")}
    joined = {phrase: phrase.replace(" ", "_") for phrase in title_words("compounds")}
    accompaniment = "|".join(sorted(title_words("accompaniment")))
    stems, spellings = _stems(words)

    def name_of(some: pl.Series) -> pl.Series:
        name = _replace_phrases(_respelled(some, stems), dropped | kept | joined)
        # "Quick and Easy Chili" has left an "and" behind.
        return name.str.replace(r"^((and|or) )+", "").str.replace(r"( (and|or))+$", "")

    def label_of(some: pl.Series) -> pl.Series:
        return _respelled(some.str.replace_all("_", " ", literal=True), spellings)

    name = _in_slices(name_of, words)
    dish = name.str.replace(f" ({accompaniment})( .*)?$", "")
    return pl.DataFrame({"name": name, "dish": dish, "label": _in_slices(label_of, dish)})


def _in_slices(work: Callable[[pl.Series], pl.Series], texts: pl.Series) -> pl.Series:
    return pl.concat(in_threads(work, slices(texts, TITLES_AT_ONCE)))


def _words(titles: pl.Series) -> pl.Series:
    text = (
        titles.str.replace_all(_INITIALS, "${1}someone's")
        .str.replace_all(_DOTTED, "$1$2$3$4 ")
        .str.replace_all(_LONE_INITIAL, " ")
        .str.to_lowercase()
        .str.replace_all(_ASIDE, " ")
        .str.replace_all(r"\bs['’` ]?mores?\b", "smore")
        .str.replace_all(_NAMED_FOR, "$1")
        .str.replace_all(_POSSESSIVE, " ")
    )
    return _plain(text).str.replace(_NUMBERING, "")


def _plain(text: pl.Series) -> pl.Series:
    return (
        text.str.to_lowercase()
        .str.normalize("NFKD")
        .str.replace_all(r"\p{M}|['’`]", "")
        .str.replace_all(r"&|\bn\b", " and ")
        .str.replace_all(r"[^\p{L}\d]{2,}|[^\p{L}\d ]", " ")
        .str.strip_chars()
    )


def _stemmed(text: pl.Series) -> pl.Series:
    return _respelled(text, _stems(text)[0])


def _stems(text: pl.Series) -> tuple[dict[str, str], dict[str, str]]:
    """The stem of each word, and the word that most often spells each stem."""
    counts = text.str.split(" ").explode().alias("word").value_counts().sort("count", "word")
    stems = {word: stem(word) for word in counts["word"]}
    return stems, {stemmed: word for word, stemmed in stems.items()}


def _respelled(text: pl.Series, words: dict[str, str]) -> pl.Series:
    return text.str.split(" ").list.eval(pl.element().replace(words)).list.join(" ")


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
    return replaced.str.replace_all("  +", " ").str.strip_chars()
