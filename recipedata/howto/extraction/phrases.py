"""Reads the words around a verb as noun phrases, grouped under their prepositions.

The small model often hangs the items of a long list on the wrong heads. So its labels say what
each word is, and the order of the words says which of them belong together.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recipedata.howto.language import words
from recipedata.howto.language.parser import Word
from recipedata.howto.language.wordnet import WordNet

_FINITE = ("VBZ", "VBP", "VBD", "MD")
_NEVER_HEADS = words.TIME_ADVERBS | words.OPENERS | {"his"}


class Phrase(NamedTuple):
    text: str
    """Without determiners and amounts, and with its head in the singular: "bedroom wall"."""

    head: str
    amount: str = ""
    """As written, which a time keeps: "5 minutes"."""

    is_recipient: bool = False


class Group(NamedTuple):
    preposition: str
    """Empty for the phrases that follow the verb directly."""

    phrases: list[Phrase]


def with_nouns_restored(sentence: list[Word], wordnet: WordNet) -> list[Word]:
    """Retags nouns that the parser mistakes: "oven" as an adverb, "baking powder" as a clause."""
    restored = []
    for word, following in zip(sentence, [*sentence[1:], *sentence[:1]], strict=True):
        noun = wordnet.lemma(word.text, "noun")
        if word.tag.startswith(("NN", "CD")) or word.text in words.STOP_WORDS:
            pass
        elif word.tag == "ADD" or word.text.endswith((".com", ".org", ".gov")):
            word = word._replace(tag="NNP")
        elif word.tag == "VBG" and wordnet.has(f"{word.text} {following.text}", "noun"):
            word = word._replace(tag="NN", relation="compound")
        elif wordnet.has(noun, "noun") and len(noun) > 2:
            verb = wordnet.lemma(word.text, "verb")
            others = (wordnet.has(word.text, "adj"), wordnet.has(word.text, "adv"))
            is_subject = word.tag == "VB" and word.relation == "nsubj"
            if is_subject or not (any(others) or wordnet.has(verb, "verb")):
                word = word._replace(tag="NN")
        restored.append(word)
    return restored


def groups_of(clause: Sequence[Word], wordnet: WordNet) -> list[Group]:
    """The clause's phrases, up to the first clause within it."""
    runs: list[tuple[str, list[Word]]] = [("", [])]
    for place, word in enumerate(clause):
        following = clause[place + 1] if place + 1 < len(clause) else None
        if _starts_clause(word, following, clause[place - 1] if place else None):
            break
        in_range = word.text == "to" and following and _is_number(following) and place > 0
        if word.text in words.PREPOSITIONS and not (in_range and _is_number(clause[place - 1])):
            runs.append((word.text, []))
        else:
            runs[-1][1].append(word)
    groups = []
    for preposition, run in runs:
        # A second phrase with no comma before it is no further item: "boil eggs 5 minutes".
        for number, items in enumerate(_lists(run, wordnet)):
            phrases = [phrase for item in items if (phrase := noun_phrase(item, wordnet))]
            groups.append(Group(preposition if number == 0 else "", phrases))
    return groups


def _starts_clause(word: Word, following: Word | None, before: Word | None) -> bool:
    if word.text in words.SUBORDINATORS or word.text in (";", ".", "!", "?", "--"):
        return True
    if word.text == "that":
        is_subject = following is not None and following.tag in _FINITE
        return word.relation != "det" or is_subject
    if word.text == "you":
        return word.relation.startswith("nsubj")
    if word.text == "to":
        return following is not None and following.tag == "VB"
    if word.text in ("before", "after", "as", "since"):
        return word.relation == "mark" or (following is not None and following.tag == "VBG")
    if word.tag == "VBG" and word.text != "using" and word.text not in words.FILLERS:
        is_modifier = word.relation in ("amod", "compound")
        return before is not None and before.text in (",", "by") and not is_modifier
    return word.text in words.AUXILIARIES and word.tag in _FINITE and word.text != "can"


def _lists(run: list[Word], wordnet: WordNet) -> Iterator[list[list[Word]]]:
    items: list[list[Word]] = [[]]
    for word in run:
        item = items[-1]
        if word.text in words.CONJUNCTIONS or word.text in (",", ":"):
            if item and not _awaits_noun(item[-1], wordnet):
                items.append([])
        elif item and _ends_noun(item[-1]) and _starts_phrase(word, item):
            yield items
            items = [[word]]
        else:
            item.append(word)
    yield items


def _awaits_noun(word: Word, wordnet: WordNet) -> bool:
    """As in "red or green peppers", where the list is of modifiers."""
    if _is_number(word):
        return True
    is_food = words.is_food(word.text, wordnet)
    return word.tag in ("JJ", "VBN") and word.relation == "amod" and not is_food


def _ends_noun(word: Word) -> bool:
    return word.tag.startswith("NN") or (word.text in words.PRONOUNS and word.text != "one")


def _starts_phrase(word: Word, item: list[Word]) -> bool:
    if _is_number(word):
        return not _is_number(item[0]) and item[-1].text not in words.UNITS
    return word.text in words.DETERMINERS or word.text == "several" or item[-1].tag == "PRP"


def _is_number(word: Word) -> bool:
    return word.tag == "CD" or word.text[0].isnumeric()


def noun_phrase(item: Sequence[Word], wordnet: WordNet) -> Phrase | None:
    texts = [word.text for word in item]
    if "of" in texts:
        cut = texts.index("of")
        whole, part = noun_phrase(item[cut + 1 :], wordnet), noun_phrase(item[:cut], wordnet)
        if part is None or (whole and _is_portion(part.head, wordnet)):
            return whole
        return part._replace(text=f"{part.text} of {whole.text}") if whole else part

    end = _head_place(item, wordnet)
    if end is None:
        return None
    last = item[end]
    head = wordnet.lemma(last.text, "noun") if last.tag != "NNP" else last.text
    if head.endswith("s") and last.tag == "NNS" and not wordnet.has(head, "noun"):
        head = head.removesuffix("s")
    modifiers = [word.text for word in item[:end] if _describes(word)]
    counted = [w.text for w in item[: end + 1] if w.tag != "RB" and w.text not in ("the", "your")]
    return Phrase(" ".join([*modifiers, head]), head, " ".join(counted), last.relation == "dative")


def _head_place(item: Sequence[Word], wordnet: WordNet) -> int | None:
    """The last noun before any participle or adverb that follows a noun."""
    found = None
    for place, word in enumerate(item):
        is_last = place == len(item) - 1
        if _is_number(word) or word.text in _NEVER_HEADS:
            continue
        if word.tag.startswith("NN") or word.tag in ("PRP", "FW"):
            found = place
        elif found is not None and (word.relation in ("acl", "relcl") or word.tag == "RB"):
            break
        elif is_last and _is_mistagged_noun(word, item[place - 1] if place else None, wordnet):
            found = place
    return found


def _is_mistagged_noun(word: Word, before: Word | None, wordnet: WordNet) -> bool:
    lemma = wordnet.lemma(word.text, "noun")
    if word.text in words.STOP_WORDS or word.tag.startswith("RB"):
        return False
    if before is not None and before.text in words.DETERMINERS:
        return word.text.isalpha()
    if word.tag.startswith("JJ") or word.tag == "VBG":
        return "food" in words.kinds_of(lemma, wordnet, 2) or not wordnet.knows(word.text)
    return word.tag in ("VB", "VBP", "VBZ") and wordnet.has(lemma, "noun")


def _describes(word: Word) -> bool:
    plain = word.text.removesuffix("s")
    unwanted = word.text in words.STOP_WORDS or word.text in words.FILLERS or plain in words.UNITS
    return word.text[0].isalpha() and not (unwanted or _is_number(word) or word.tag == "RB")


def _is_portion(noun: str, wordnet: WordNet) -> bool:
    listed = noun in words.PORTIONS or noun in words.UNITS
    return listed or "unit" in words.kinds_of(noun, wordnet, 2)


def phrase_kinds(phrase: Phrase, wordnet: WordNet, senses: int = 1) -> frozenset[str]:
    """The kinds of the last two words if WordNet has them ("baking sheet"), else of the head."""
    compound = " ".join(phrase.text.split()[-2:])
    is_known = compound.endswith(phrase.head) and wordnet.has(compound, "noun")
    return words.kinds_of(compound if is_known else phrase.head, wordnet, senses)
