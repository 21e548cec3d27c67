"""Gives each imperative a subject, as a parser trained on news reads "Heat oil" as a noun.

The paper's prefix is "You". Ours is "you should", which also rules out a compound noun, and it
goes before every command of a sentence: "In a pan, you should heat oil and you should add salt."
"""

import re

from recipedata.howto.language import words
from recipedata.howto.language.wordnet import WordNet

SUBJECT = ("you", "should")
# Past this, a text is no instruction, and parsing it would only cost time.
MAX_WORDS = 250

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\bhttps?://")
_LABEL = re.compile(r"^\W*(?:(?:step|part|method)\s*)?\d+\s*[.):]\s+|^\W+|^how to\s+", re.I)
_TOKEN = re.compile(r"\d[\d,]*(?:[./:]\d+)*(?:[-\w/]*\w)?|\w+(?:[-/.]\w+)*|'s\b|[,;:.!?&]|--")
_TYPOGRAPHY = str.maketrans({"’": "'", "‐": "-", "‑": "-", "—": " ; ", "–": "-"})
_CONTRACTIONS = {
    r"\b(?:don't|do not|never|try not to)\b": "not",
    r"\bcan't|\bcannot": "can not",
    r"\bwon't": "will not",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ll\b": " will",
    r"'ve\b": " have",
    r"'d\b": " would",
    r"\b(?:be|make) (?:sure|careful|certain) (?:to|(?:that )?you)\b|\bnot forget to\b": "",
}
_BREAKS = frozenset({";", ":", ".", "!", "?", "--"})


def with_subjects(text: str, wordnet: WordNet) -> tuple[list[str], list[int]]:
    """The words to parse, and the indices of those that are certainly imperatives."""
    tokens = _tokens(text, wordnet)
    written: list[str] = []
    commands: list[int] = []
    opening, fronted = True, False
    for place, token in enumerate(tokens):
        word, rest = token.lower(), [t.lower() for t in tokens[place + 1 : place + 7]]
        before = [t.lower() for t in written[-2:]]
        if opening and _opens(word, rest, wordnet):
            written.append(word)
            continue
        verb = None
        if opening:
            verb = _opening_verb(word, rest, wordnet, first=written in ([], ["not"]))
            fronted = verb is None
        elif before[-1] in words.CONJUNCTIONS or before[-1] in (",", "then"):
            clause = [t.lower() for t in written[commands[-1] + 1 if commands else 0 :]]
            expected = _expects_verb(clause, rest, fronted)
            verb = word if token.islower() and _continues(word, rest, expected, wordnet) else None
        elif fronted and _lacks_its_comma(rest, written):
            verb = word if _continues(word, [], False, wordnet) else None
        if verb:
            negated = written[-1:] == ["not"]
            written[len(written) - negated :] = [*SUBJECT, *["not"] * negated, verb]
            commands.append(len(written) - 1)
            fronted = False
        else:
            written.append(word if opening and word in words.STOP_WORDS else token)
        follows_pause = bool(before) and before[-1] in (",", "and", "but") and not verb
        opening = token in _BREAKS or (follows_pause and _is_manner(word, rest, wordnet))
    return written, commands


def _tokens(text: str, wordnet: WordNet) -> list[str]:
    text = _LABEL.sub("", _ASIDE.sub(" ", text.translate(_TYPOGRAPHY)).strip())
    for pattern, spelled in _CONTRACTIONS.items():
        text = re.sub(pattern, spelled, text, flags=re.I)
    tokens = _TOKEN.findall(text)[:MAX_WORDS]
    long = [token for token in tokens if len(token) > 4 and token.isalpha()]
    if not any(map(str.islower, long)):
        # Capitals in a heading would make every word a name.
        tokens = [t.lower() if wordnet.knows(t.lower()) or len(t) < 5 else t for t in tokens]
    # The full stop of "1 tsp. salt" ends nothing.
    return [
        token
        for before, token in zip(["", *tokens], tokens, strict=False)
        if token != "." or before.lower().removesuffix("s") not in words.UNITS
    ]


def _opens(word: str, rest: list[str], wordnet: WordNet) -> bool:
    """Whether the word only leads up to the verb, as "then" and "gently" do."""
    return word in (",", "not") or word in words.OPENERS or _is_manner(word, rest, wordnet)


def _is_manner(word: str, rest: list[str], wordnet: WordNet) -> bool:
    adverb = word == "not" or (word.endswith("ly") and wordnet.has(word, "adv"))
    return adverb and bool(rest) and (rest[0] == "," or wordnet.has(rest[0], "verb"))


def _opening_verb(word: str, rest: list[str], wordnet: WordNet, first: bool) -> str | None:
    if word in words.STOP_WORDS - {"using", "like"} or not word[0].isalpha():
        return None
    if word == "using" and "," in rest:
        return None
    for later in rest[:3]:
        if later in words.AUXILIARIES - {"can"}:
            return None  # "Water is ..." tells, and does not instruct.
        if later in words.STOP_WORDS or later in ("sure", "there", ","):
            break
    if wordnet.has(word, "verb"):
        return word
    if word.endswith("ing") and first and wordnet.has(verb := wordnet.lemma(word, "verb"), "verb"):
        return verb  # The heading of a method: "Making the Sauce".
    is_new = not wordnet.knows(word) and not word.endswith(("s", "ed", "ing"))
    takes_object = bool(rest) and (rest[0] in words.DETERMINERS or rest[0] in words.PRONOUNS)
    is_compound = "-" in word and wordnet.has(word.rpartition("-")[2], "verb")
    return word if (is_new and rest) or is_compound or (takes_object and first) else None


def _expects_verb(clause: list[str], rest: list[str], fronted: bool) -> bool:
    """Whether a verb, and not another list item, is likely after this "and" or comma."""
    if fronted:
        return clause[-1] in (",", "then")
    joins_two_clauses = clause[-2:] == [",", "and"] and clause.count(",") == 1
    takes_complement = clause[-1] == "," and rest[:1] in (["with"], ["until"])
    return len(clause) == 1 or clause[-1] == "then" or joins_two_clauses or takes_complement


def _lacks_its_comma(rest: list[str], written: list[str]) -> bool:
    """As in "In a bowl combine the eggs"."""
    last_break = max((n + 1 for n, token in enumerate(written) if token in _BREAKS), default=0)
    opens_with_place = written[last_break].lower() in words.PLACE_PREPOSITIONS
    return opens_with_place and bool(rest) and written[-1].lower() not in words.STOP_WORDS


def _continues(word: str, rest: list[str], expected: bool, wordnet: WordNet) -> bool:
    """Whether a word after "and" or a comma is surely a verb. The parser judges the others."""
    if not wordnet.has(word, "verb") or word in words.STOP_WORDS or word in words.OPENERS:
        return False
    if rest[:1] and rest[0] in words.AUXILIARIES:
        return False
    if rest and words.is_food(f"{word} {wordnet.lemma(rest[0], 'noun')}", wordnet):
        return False
    if expected or not any(wordnet.has(word, part) for part in ("noun", "adj")):
        return wordnet.lemma(word, "verb") == word or not wordnet.has(word, "adj")
    if rest and (rest[0] in words.DETERMINERS - {"that", "each"} or rest[0] in ("it", "them")):
        return True
    if words.is_food(word, wordnet) and wordnet.uses(word, "verb") < 10:
        return False
    otherwise = wordnet.uses(word, "noun") + wordnet.uses(word, "adj")
    return wordnet.uses(word, "verb") > 2 * otherwise and wordnet.lemma(word, "verb") == word
