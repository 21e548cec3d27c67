"""Rewrites the words of a step for foods that are replaced or removed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from recipedata.editing.excision import FOOD, HOLE, excise
from recipedata.ingredients.lexicon.stems import key
from recipedata.ingredients.mentions.context import Context

#: Substitutes that end in one of these are bought, and spoken of, in the plural.
_PLURALS = ("bean", "breadcrumb", "caper", "chickpea", "lentil", "mushroom", "noodle", "seed")
_FLESH_WORDS = re.compile(
    r"(?i)(?:\b(?:boneless|skinless|bone-in|skin-on|(?:extra[ -])?lean|deveined|shelled|jumbo)"
    r"(?:,| and)? )+$"
)
_CUTS = re.compile(r"(?i)(?: (?:breast|chop|fillet|filet|leg|meat|thigh|wing)s?\b| halves\b)+")
_RENDERED = re.compile(r"(?i) (?:grease|drippings|fat)\b")
#: "Chicken broth or vegetable broth" has become one food twice.
_REPEATED = re.compile(
    rf"({FOOD}[\w -]{{1,40}}),? (?:and|or) (?:the )?\1(?=[,.;]| (?:in|to|and)\b)"
)
_CLAUSE_END = re.compile(r"(?i)\s*(?:[,;!]|\.(?!\d)|$)| and (?=\w+ (?:the|it|with|aside)\b)")
_DUSTED = re.compile(
    r"(?i)\b(?:board|counter|countertop|dish|fingers|hands|pans?|pin|sheets?|surface|tins?)\b"
)
#: Signs that meat is done, and what to look for instead.
_DONENESS = {
    re.compile(
        r"no longer pink(?: (?:in|at) the (?:center|middle|bone)| inside)?"
        r"(?:,? and (?:the )?juices run clear)?"
    ): "heated through",
    re.compile(r"(?:just )?turns? (?:bright )?pink"): "brown lightly",
}
#: What stands for a food's verb when the food is another, and when there is none.
_VERBS = {"butter": ("coat", "grease"), "oil": ("coat", "grease"), "flour": ("dust", None)}
_PARTICIPLES = {"buttered": "greased", "oiled": "greased", "buttering": "greasing"}


class Swap(NamedTuple):
    """A food, and what takes its place: None if it is removed."""

    old: str
    new: str | None
    is_flesh: bool = False


class Place(NamedTuple):
    """Where a text names foods, and their swaps: none for foods that stay."""

    start: int
    end: int
    swaps: tuple[Swap, ...] = ()


def reword(step: str, places: Iterable[Place]) -> str:
    """The step after its swaps; empty if nothing of it is left."""
    places = _joined(step, sorted(places, key=lambda place: place[:2]))
    if not any(place.swaps for place in places):
        return step
    # From the end, so that the places before each one still hold.
    text, stop = "", len(step)
    for number, place in reversed(list(enumerate(places))):
        start = places[number - 1].end if number else 0
        before, written = step[start : place.start], step[place.start : place.end]
        after = step[place.end : stop] + text
        if not place.swaps:
            text = f"{before}{FOOD}{written}{after}"
        else:
            text = _as_verb(step, place, before, after) or _as_noun(step, place, before, after)
        stop = start
    if any(swap.is_flesh for place in places for swap in place.swaps):
        for sign, other in _DONENESS.items():
            text = sign.sub(other, text)
    return excise(_REPEATED.sub(r"\1", text))


def worded(swap: Swap, written: str) -> str:
    """A substitute in the number and the case of the words that it replaces."""
    assert swap.new is not None
    name = swap.new
    if (mark := _mark(name)) and name == f"{mark} {swap.old}":
        name = f"{mark} {written if written[1:] != written[1:].lower() else written.lower()}"
    elif key(name)[-1:] == key(written)[-1:]:
        name = " ".join([*name.split()[:-1], re.split(r"[\s-]", written)[-1].lower()])
    else:
        name = plural_if_usual(name)
    return name.upper() if written.isupper() else name


def plural_if_usual(name: str) -> str:
    return f"{name}s" if name.endswith(_PLURALS) else name


def splice(before: str, words: str, after: str, *, is_flesh: bool) -> str:
    """Puts a substitute in, less the words around it that only suit meat."""
    if is_flesh:
        before = _FLESH_WORDS.sub("", before)
        after = after[cuts.end() :] if (cuts := _CUTS.match(after)) else after
    article = "n " if words.lstrip(FOOD)[0].lower() in "aeiou" else " "
    return re.sub(r"(?<=\b[Aa])n? $", article, before) + words + after


def _mark(name: str) -> str | None:
    first = name.partition(" ")[0]
    return first if first.endswith(("-free", "-fat", "-carb", "vegan", "vegetarian")) else None


def _joined(step: str, places: list[Place]) -> list[Place]:
    """Neighbours that name one food, as "cheddar" and "cheese" do, are one place."""
    joined: list[Place] = []
    for place in places:
        last = joined[-1] if joined else None
        if last and place.start < last.end:
            joined[-1] = Place(last.start, max(last.end, place.end), last.swaps or place.swaps)
        elif last and step[last.end : place.start] == " " and set(last.swaps) & set(place.swaps):
            joined[-1] = Place(last.start, place.end, min(last.swaps, place.swaps, key=len))
        else:
            joined.append(place)
    return joined


def _as_noun(step: str, place: Place, before: str, after: str) -> str:
    written = step[place.start : place.end]
    swaps = [swap for swap in place.swaps if swap.new]
    is_flesh = place.swaps[0].is_flesh
    if is_flesh and (rendered := _RENDERED.match(after)):
        return splice(before, "oil", after[rendered.end() :], is_flesh=False)
    if not swaps:
        return before + HOLE + after
    names = list(dict.fromkeys(worded(swap, written) for swap in swaps))
    # "The meat" may be several foods, and "the vegetarian meat" is still all of them.
    is_one = all(map(_mark, names)) or after.startswith(" mixture")
    words = names[0] if is_one else " and ".join(names)
    if written[0].isupper() and re.search(r"(?:^|[.!?:] )$", before):
        words = words[0].upper() + words[1:]
    return splice(before, FOOD + words, after, is_flesh=is_flesh)


def _as_verb(step: str, place: Place, before: str, after: str) -> str | None:
    """For "butter the pan" and "a floured board". None where the word is a noun."""
    written = step[place.start : place.end]
    word, new = written.lower(), place.swaps[0].new

    def put(other: str) -> str:
        return before + (other.capitalize() if written[0].isupper() else other)

    if word in _PARTICIPLES:
        return put(_PARTICIPLES[word]) + after
    if word in ("floured", "flouring") and new:
        dusted = put("dusted" if word == "floured" else "dusting")
        noun = _DUSTED.search(after[:50])
        at = noun.end() if noun else 0
        hint = f" (use {FOOD}{new})" if new.endswith(("flour", "starch", "meal")) else ""
        return dusted + after[:at] + hint + after[at:]
    if word in ("floured", "salted", "sugared"):
        return re.sub(r"(?i)(?:(?:lightly|well)[ -]|,? and |, )$", " ", before).rstrip() + after
    context = Context.around(step, place.start, place.end)
    follows_verb = bool(re.search(r"\b(?:grease|butter|oil) and (?:lightly )?$", context.before))
    follows_verb &= not re.search(r"\b(?:the|with|of|in|add|melt|heat)\b", context.before[-30:])
    is_listed = context.before.endswith((", ", "and ", "or ")) and not context.after.startswith(
        (" the ", " a ", " an ", " your ", " each ")
    )
    if word not in _VERBS or not (
        follows_verb or (not is_listed and context.is_verb(food_before=False, food_after=False))
    ):
        return None
    replaced, removed = _VERBS[word]
    if new and not after.startswith(" and "):
        return put(replaced) + _with(new, after)
    if removed:
        return put(removed) + after
    return re.sub(r" and (?:lightly )?$", "", before) + after if follows_verb else None


def _with(food: str, clause: str) -> str:
    end = _CLAUSE_END.search(clause)
    assert end is not None
    return f"{clause[: end.start()]} with {FOOD}{food}{clause[end.start() :]}"
