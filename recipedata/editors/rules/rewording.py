"""Rewrites the words of a step for foods that are replaced or removed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from recipedata.editors.rules.excision import FOOD, HOLE, excise
from recipedata.editors.rules.verbs import as_verb
from recipedata.food.lexicon.stems import key
from recipedata.recipe.steps.actions import VERBS

#: Substitutes that end in one of these are bought, and spoken of, in the plural.
_PLURALS = (
    *("bean", "breadcrumb", "caper", "chickpea", "chip", "cracker", "lentil", "mushroom", "noodle"),
    *(" marshmallow", " oat", "portobello", " seed"),
)
#: Ends a substitute that takes the number of the words that it replaces.
EITHER_NUMBER = "(s)"
_FLESH_WORDS = re.compile(
    r"(?i)(?:\b(?:boneless|skinless|bone-in|skin-on|(?:extra[ -])?lean|deveined|shelled|jumbo)"
    r"(?:,| and)? )+$"
)
_CUTS = re.compile(r"(?i)(?: (?:breast|chop|fillet|filet|leg|meat|thigh|wing)s?\b| halves\b)+")
GRAIN = re.compile(r"(?i)\b(?:whole[ -]?)?(?:wheat|barley|rye) (?=\w)")
#: How hot a liquid must be, which holds for its substitute.
_HEAT = re.compile(r"(?i)(?:boiling(?:-hot)?|hot|(?:luke)?warm|cold) (?=water)")
_RENDERED = re.compile(r"(?i) (?:grease|drippings|fat)\b")
#: What stands between two items of a list, and what follows an item.
_LINK = re.compile(r"(?i)(?:,|,? (?:and/or|and|or|&)) (?:the )?|/")
_ITEM_END = re.compile(r"(?i)[,.;)]|$| (?:and|or|in|into|to|until|with|over|on|for|together|dry)\b")
_MEASURED = re.compile(
    r"(?i)(?:\d|\b(?:cups?|\w+spoons?|tbsp|tsp|g|ml|oz|half))(?: of)?(?: the)? $"
)
#: Nouns that a food's name describes: "the shrimp mixture".
_DESCRIBED = re.compile(
    r"(?i) (?:mixture|filling|salad|sauce|marinade|skewer|layer|slice|piece|strip|cube|chunk"
    r"|cake|patty|patties|roll|ball|dip|topping|packet|kabob|kebab|pur[eé]e)s?\b"
)
#: Two names that make one food: "brioche croutons".
_MARKED_TWICE = re.compile(r"\b(\w+-free) (?!(?:and|or) )(\w+) \1 ")
_SINGULAR_VERB = re.compile(r" (?:is|has|was|(?!as |plus |across |towards )[a-z]+s)\b")
_PLURAL_CUE = re.compile(r"(?i)^ (?:are|have|were|begin|turn|start)\b|\b(?:they|them|their)\b")


class Renaming(NamedTuple):
    """A food, and what takes its place: None if it is removed."""

    old: str
    new: str | None
    is_flesh: bool = False


class Place(NamedTuple):
    """Where a text names foods, and their swaps: none for foods that stay."""

    start: int
    end: int
    swaps: tuple[Renaming, ...] = ()

    @property
    def is_removed(self) -> bool:
        return bool(self.swaps) and not any(swap.new for swap in self.swaps)

    def moved(self, by: int) -> "Place":
        return Place(self.start + by, self.end + by, self.swaps)


def reword(step: str, places: Iterable[Place]) -> str:
    """The step after its swaps; empty if nothing of it is left."""
    places = _without_repeats(step, joined(step, places))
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
        elif place.is_removed and before == " or " and after.startswith((" and ", ", ")):
            # In "cream or yogurt and berries", the "or" goes with the yogurt.
            text = after
        else:
            verb = as_verb(step, place[:2], place.swaps[0].new, before, after)
            text = verb or _as_noun(step, place, before, after)
        stop = start
    return _MARKED_TWICE.sub(r"\1 \2 ", excise(text))


def worded(swap: Renaming, written: str, *, opens: bool) -> str:
    """A substitute in the number and the case of the words that it replaces.

    Where they open a sentence, their capital does not show a proper name.
    """
    assert swap.new is not None
    name = swap.new
    if name.endswith(EITHER_NUMBER):
        is_crumbs = written.lower().endswith(" crumbs")
        return name.replace(EITHER_NUMBER, " crumbs" if is_crumbs else "s" * written.endswith("s"))
    if name.endswith("bouillon") and written.lower() in ("broth", "stock"):
        # That is what the recipe has made of it.
        return written
    if (mark := _mark(name)) and name == f"{mark} {swap.old}" and written.lower() != "meat":
        written = GRAIN.sub("", written) if mark == "gluten-free" else written
        is_proper = not opens or written[1:] != written[1:].lower()
        name = f"{mark} {written if is_proper else written.lower()}"
    elif mark and name.startswith(f"{mark} {written.lower()} chip"):
        # Melted chocolate chips are "the chocolate".
        name = f"{mark} {written.lower()}"
    elif name.count(" ") > 2 and name.endswith(f" {written}"):
        # "The soup" need not say of what it is.
        name = written
    elif form := re.search(rf"(?i)\b{re.escape(name.split()[-1])}( (?:cube|slice)s?)$", written):
        name += form[1].lower()
    elif key(name)[-1:] == key(written)[-1:]:
        *first, last = name.split()
        name = " ".join(
            [*first, re.split(r"[\s-]", written)[-1].lower() if last.islower() else last]
        )
    else:
        name = plural_if_usual(name)
    if (heat := _HEAT.match(written)) and not swap.is_flesh and heat[0].lower() not in name.lower():
        name = heat[0].lower() + name
    return name.upper() if written.isupper() and not swap.is_flesh else name


def describes_next(step: str, start: int) -> bool:
    """Whether the food named just before `start` describes it, as no verb or plural does."""
    word = step[max(start - 20, 0) : start].rstrip().rpartition(" ")[2].lower()
    return word not in VERBS and not word.endswith("s")


def plural_if_usual(name: str) -> str:
    return f"{name}s" if name.endswith(_PLURALS) else name


def splice(before: str, words: str, after: str, *, is_flesh: bool) -> str:
    """Puts a substitute in, less the words around it that only suit meat."""
    if is_flesh:
        before = _FLESH_WORDS.sub("", before)
        after = after[cuts.end() :] if (cuts := _CUTS.match(after)) else after
    # A step may say "vegetable broth" already, of the chicken broth in its list.
    first, is_several, _ = words.lstrip(FOOD).partition(" ")
    before = before.removesuffix(f"{first} ") if is_several else before
    # "The egg mixture" is no "flax mixture mixture".
    after = after.removeprefix(f" {words.split()[-1]}") if after.startswith(" mixture") else after
    # Nor is "mascarpone cream" a "cream cheese cream".
    after = re.sub(rf"^ {re.escape(first)}(?=[.,;])", " mixture", after) if is_several else after
    article = "n " if words.lstrip(FOOD)[0].lower() in "aeiou" else " "
    return re.sub(r"(?<=\b[Aa])n? $", article, before) + words + after


def is_marked(name: str) -> bool:
    """Whether a substitute is the same kind of food, as "gluten-free flour" is."""
    return _mark(name) is not None


def _mark(name: str) -> str | None:
    first = name.partition(" ")[0]
    return (
        first
        if first.endswith(("-free", "-fat", "-carb", "-based", "vegan", "vegetarian"))
        else None
    )


def joined(step: str, places: Iterable[Place]) -> list[Place]:
    """The places in order. Neighbours that name one food, as "cheddar cheese", are one place."""
    found: list[Place] = []
    for place in sorted(places, key=lambda place: place[:2]):
        last = found[-1] if found else None
        if last and place.start < last.end:
            found[-1] = Place(last.start, max(last.end, place.end), last.swaps or place.swaps)
        elif last and step[last.end : place.start] == " " and _are_alike(last, place):
            found[-1] = Place(last.start, place.end, min(last.swaps, place.swaps, key=len))
        else:
            found.append(place)
    return found


def _are_alike(first: Place, second: Place) -> bool:
    if first.swaps and second.swaps and first.swaps[0].is_flesh and second.swaps[0].is_flesh:
        return True
    return not {swap.new for swap in first.swaps}.isdisjoint(
        swap.new for swap in second.swaps
    ) and (not first.is_removed or not set(first.swaps).isdisjoint(second.swaps))


def _without_repeats(step: str, places: list[Place]) -> list[Place]:
    """Removes each item of a list that would repeat an earlier one: "bacon or pancetta"."""
    kept: list[Place] = []
    listed: dict[tuple[str, ...], bool] = {}
    became: dict[str | None, tuple[str, str]] = {}
    for place in places:
        if not (kept and _LINK.fullmatch(step, kept[-1].end, place.start)):
            listed, became = {}, {}
        written = step[place.start : place.end]
        names = [worded(swap, written, opens=False) for swap in place.swaps if swap.new]
        # Two flours that become the same one may still differ in their words.
        if len(names) == 1 and (twin := became.get(place.swaps[0].new)):
            names = [twin[1]] if twin[0] != place.swaps[0].old else names
        elif len(names) == 1:
            became[place.swaps[0].new] = place.swaps[0].old, names[0]
        name = key(" ".join(names) or written)
        is_new = bool(names)
        if name in listed and (is_new or listed[name]) and _ITEM_END.match(step, place.end):
            kept.append(place._replace(swaps=(Renaming(written, None),)))
        else:
            kept.append(place)
        # In "1 cup of milk and the buttermilk", the amount is not that of both.
        is_measured = _MEASURED.search(step[max(place.start - 30, 0) : place.start])
        if not is_measured or re.match(r",? or ", step[place.end : place.end + 5]):
            listed[name] = is_new or listed.get(name, False)
    return kept


def _in_number(words: str, written: str, before: str, after: str) -> tuple[str, str]:
    """A substitute for meat and the text after it, made to agree with the rest of the sentence."""
    cuts = _CUTS.match(after)
    was_plural = (written + (cuts[0] if cuts else "")).lower().endswith("s")
    after = after[cuts.end() :] if cuts else after
    rest = re.split(r"[.!?](?: |$)", after)[0]
    is_one = bool(re.search(r"(?i)\b(?:an?|each|every|one|1) $", before))
    if words.removesuffix("s").endswith(_PLURALS):
        agreeing = re.match(r" (is|has)\b(?!.*\bits?\b)", rest)
        if agreeing and not is_one:
            return words, {"is": " are", "has": " have"}[agreeing[1]] + after[agreeing.end() :]
        is_single = not was_plural and (_SINGULAR_VERB.match(rest) or re.search(r"\bits?\b", rest))
        return words.removesuffix("s") if is_one or is_single or _DESCRIBED.match(
            rest
        ) else words, after
    if _DESCRIBED.match(rest):
        return words, after
    if is_one or re.search(r"(?i)\beach \w+ed $", before):
        return f"piece of {words}", after
    is_counted = re.search(r"(?i)(?:\d|\b(?:two|three|four|both|several)) $", before)
    is_plural = _PLURAL_CUE.search(rest) if was_plural else re.match(r" (?:are|have)\b", rest)
    return f"{words} pieces" if is_counted or is_plural else words, after


def _as_noun(step: str, place: Place, before: str, after: str) -> str:
    written = step[place.start : place.end]
    swaps = [swap for swap in place.swaps if swap.new]
    is_flesh = place.swaps[0].is_flesh
    if is_flesh and (rendered := _RENDERED.match(after)):
        return splice(before, "oil", after[rendered.end() :], is_flesh=False)
    if not swaps:
        return before + HOLE + after
    opens = bool(re.search(r"(?:^|[.!?:] )\(?$", step[: place.start]))
    names = list(dict.fromkeys(worded(swap, written, opens=opens) for swap in swaps))
    marks = {*map(_mark, names)}
    is_inside = before.endswith("-") or (before == " " and describes_next(step, place.start))
    if is_inside and not is_flesh and f" {written.lower()}" in names[0].lower():
        # No word can go inside a name: "cumin-butter", "mascarpone cream".
        words = written
    elif len(names) > 1 and len(marks) == 1 and None not in marks and not is_flesh:
        # "The cheeses" are several foods, and "the dairy-free cheeses" are still all of them.
        words = f"{_mark(names[0])} {written.lower()}"
    elif len(names) == 1 or all(map(_mark, names)) or after.startswith(" mixture"):
        words = names[0]
    else:
        words = " and ".join(dict.fromkeys(plural_if_usual(swap.new or "") for swap in swaps))
    if is_flesh and not _mark(words):
        words, after = _in_number(words, written, _FLESH_WORDS.sub("", before), after)
    elif (
        written.endswith("s")
        and not words.endswith("s")
        and not re.search(r"(?:and|,) (?:the )?$", before)
    ):
        after = re.sub(r"^ (are|have)\b", lambda verb: " is" if verb[1] == "are" else " has", after)
    # "Parmesan and mozzarella cheeses" shared a noun, which their substitutes do not.
    if words.endswith(" cheeses") and before.endswith("and ") and written.count(" "):
        words = words.removesuffix("s")
    if written[0].isupper() and opens:
        words = words[0].upper() + words[1:]
    return splice(before, FOOD + words, after, is_flesh=is_flesh)
