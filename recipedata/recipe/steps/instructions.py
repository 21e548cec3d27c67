"""Whether a step tells the cook to put a food in, and whether it is part of the main method."""

import re

from recipedata.food.lexicon.stems import Words, key
from recipedata.recipe.steps import usage
from recipedata.recipe.steps.context import ASIDES, Context, unbracketed

_TOKEN = re.compile(r"[^\W\d_]+(?:['’]\w+)?|\d+|[,:(&*]")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DETERMINERS = _words("a an the some your each all both this these its their my")
_CONNECTIVES = _words(", and & plus")
#: Prepositions whose object joins the dish, and those whose object does not.
_JOINING = _words("with in into on onto to over through per atop among around between under")
_APART = _words("for from about without")
#: These start a clause that describes, or belong to one.
_DESCRIBING = _words(
    "until till til like than as because which that when while once whether "
    "is are was were be been has have had it's"
)
#: After these, a verb is a noun or adjective, or tells what others do.
_NO_ORDER = _words("a an the some your each its their my of with on in into they he she who people")
_OPENERS = _words(", : and then now next first meanwhile")
_BEFORE_GERUND = _OPENERS | _words("before after by while keep continue start begin")
_FUNCTION_WORDS = (
    _DETERMINERS
    | _CONNECTIVES
    | _JOINING
    | _APART
    | _DESCRIBING
    | _OPENERS
    | _words("( or of at if so but by off out up down across along inside before after it you")
)
#: What may follow the last word of a food's name.
_AFTER_NAME = (_FUNCTION_WORDS - _words("your is are was were has have")) | _words(
    "again alone aside away back bit cold dry fine first half here hot just last little next now "
    "one only open overnight right separately slow thick thin together too twice very well whole"
)

_FORMS = usage.PIECES | usage.FORMS

_STATEMENT = re.compile(
    r"\W*(?:the|this|these|it|they)\b.*\b(?:can|could|should|may|will|is|are|was|were)\b"
)
_COMES_IN = re.compile(r"\b(?:in go(?:es)?|(?:next|then) comes?|followed by)(?: [\w/]+){0,3} $")
_GOES_IN = re.compile(
    r"(?: \w+){0,3}? (?:(?:go(?:es)?|comes?) (?:in|into|on top|next|last)\b"
    r"|(?:(?:should|must|needs? to|has to) be|is|are|gets?)(?: then| now| next| first| \w+ly)? "
    r"(?P<participle>\w+ed|put|cut|spread)\b)"
)
_SUBJECT = re.compile(
    r"[\W\d]*(?:(?:then|now|next|finally),? |(?:while|when|once) [^,]+, )?(?:the (?:\w+ )?)?"
)
_AMOUNT = re.compile(r"\W*\d[\d/ ]*(?: ?[a-z-]+){0,4} $")
_IS_SUBJECT = re.compile(r" (?:is|are|was|were|has|have|works?)\b")
#: An aside that ends before the list goes on: "add the onion when hot, then the beef".
_CLOSED_CLAUSE = re.compile(r"\b(?:when|once|as|until|till|which)\b[^,]*,(?= (?:and|then)\b)")
_TAKEN_FROM = re.compile(r" (?:from|off)\b")


def _forms(verbs: frozenset[str], ending: str) -> frozenset[str]:
    """Every way in which the verbs may be spelled with an ending. Some are no words."""
    stems = (stem for v in verbs for stem in (v, v.rstrip("e"), v + v[-1], v[:-1] + "i"))
    return frozenset(stem + ending for stem in stems)


_GERUNDS = _forms(usage.PUTTING, "ing")
PARTICIPLES = _forms(usage.PUTTING, "ed") | usage.PUTTING
_VERBS = usage.PUTTING | usage.HANDLING


def is_ordered(context: Context, *, is_flesh: bool) -> bool:
    """Whether a sentence tells the cook to put this food in or on something, or to cook it.

    To move a food shows only that it is there, and the recipe may have made it. None makes flesh,
    so for that any order will do.
    """
    before = unbracketed(context.before)
    if _COMES_IN.search(before[-50:]) or _is_subject_of_order(before, context.after):
        return True
    if _IS_SUBJECT.match(context.after) or (_TAKEN_FROM.match(context.after) and not is_flesh):
        return False
    words = _TOKEN.findall(_CLOSED_CLAUSE.sub(",", before))
    is_statement = _STATEMENT.match(before)
    preposition, is_item = None, False
    for at in reversed(range(len(words))):
        word = words[at]
        if _is_order(words, at) and (not is_statement or words[at - 1] in _OPENERS | {"to"}):
            if _is_alternative(words, at):
                return False
            return word not in usage.HANDLING or is_flesh or preposition not in (None, "over")
        if word in _DESCRIBING and (preposition is None or word not in ("until", "till", "as")):
            return False
        if word in _CONNECTIVES:
            is_item = True
        elif preposition is None and word in _JOINING:
            preposition = word
        elif preposition is None and word in _APART and not is_item:
            return False
    # An ingredient line among the steps.
    return preposition is None and bool(_AMOUNT.match(before))


def ends_name(context: Context) -> bool:
    """Whether a food word is the noun of its phrase, unlike in "milk jug" and "salmon pink"."""
    following = _TOKEN.search(context.after)
    if following is None or context.after[0] not in " -" or _GOES_IN.match(context.after):
        return True
    word = following[0]
    if word.isdigit() or word in _AFTER_NAME or key(word) in _FORMS:
        return True
    return key(word) not in usage.PARTS and (word in _VERBS or word.endswith(("ly", "ed", "ing")))


def _is_order(words: list[str], at: int) -> bool:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    previous = next((w for w in reversed(words[:at]) if not w.endswith("ly")), ",")
    if word in _VERBS:
        return previous not in _NO_ORDER and following not in ("of", "bought")
    if word in _GERUNDS:
        return previous in _BEFORE_GERUND
    # A verb that the lists lack shows by its place: "Anoint the rice", "Then gild with butter".
    opens = all(w in _OPENERS or w.isdigit() or w.endswith("ly") for w in words[:at])
    is_plain = word.isalpha() and not word.endswith(("s", "ed", "ing"))
    takes_object = following in _DETERMINERS or following in ("in", "") or "with" in words[at:]
    return opens and is_plain and takes_object and word not in _FUNCTION_WORDS


def _is_alternative(words: list[str], at: int) -> bool:
    """As in "dust with sugar or dip in chocolate", but not "stir or whisk in the cream"."""
    return words[at - 1 : at] == ["or"] and _VERBS.isdisjoint(words[at - 2 : at - 1])


def _is_subject_of_order(before: str, after: str) -> bool:
    """As in "the chicken goes in next" and "the prawns are then added"."""
    found = _SUBJECT.fullmatch(before) and _GOES_IN.match(after)
    return bool(found and (found["participle"] or "add") in PARTICIPLES)


_OPENS_ASIDE = re.compile(rf"(?i)\W*(?:[\w'’]+ ){{0,2}}{ASIDES}\s*:")
_ASIDE_HEADING = re.compile(
    rf"(?i)\W*(?:(?:[\w'’]+ )?{ASIDES}\W*$|variations?\b|for an? [^.:,]{{1,50}}:)"
)
_LABEL = re.compile(r"\W*([A-Z][^.:,]{1,60}):")
_SERVED = re.compile(
    r"(?i)(?:[.!\n]\s*(?:serve|enjoy)\b(?! (?:half|some)\b)|\b(?:and|then) serve\b)[^.!\n]*[.!\n]"
)
_PURPOSE = re.compile(r"[\W\d]*for (?!(?:the|each|every|this|these|best|about|\d+)\b)([^,:]+),")


def opens_aside(step: str) -> bool:
    """Whether a step is a note, and no part of the method."""
    return bool(_OPENS_ASIDE.match(step))


def heads_asides(step: str, dish: Words) -> bool:
    """Whether this step and all after it are notes or variations."""
    return bool(_ASIDE_HEADING.match(step)) or _names_another(step, dish)


def _names_another(step: str, dish: Words) -> bool:
    """Whether a step is headed by another dish of the recipe's kind: "Olive Bread:"."""
    label = _LABEL.match(step)
    if not label or not dish:
        return False
    words = label[1].lower().split()
    is_stage = words[0] in _VERBS or words[0] in _FUNCTION_WORDS or words[0].endswith("ing")
    return len(words) > 1 and not is_stage and key(label[1])[-1:] == dish


def until_served(text: str) -> str | None:
    """The method up to where the dish is served, if it is."""
    # Few texts have either word, and looking for them is many times quicker than the pattern.
    lower = text.lower()
    served = _SERVED.search(text) if "serve" in lower or "enjoy" in lower else None
    return text[: served.end()] if served else None


def purpose(context: Context) -> Words:
    """What a sentence is limited to by an opening such as "for quick lunches,"."""
    found = _PURPOSE.match(context.before)
    return key(found[1]) if found else ()
