"""Rewrites a food's name that a step uses as a verb: "butter the pan", "a floured board"."""

import re

from recipedata.editors.rules.excision import FOOD
from recipedata.recipe.steps.actions import VERBS
from recipedata.recipe.steps.context import Context

_CLAUSE_END = re.compile(
    rf"(?i)\s*(?:[,;!]|\.(?!\d)|$)| so | and (?=(?:{'|'.join(sorted(VERBS))}|then|tap)\b)"
)
_BEFORE_PARTICIPLE = re.compile(
    r"(?i)(?:,? and |, )?(?:(?:very )?(?:lightly|well|generously)[ -])?$"
)
_DUSTED = re.compile(
    r"(?i)\b(?:board|cloth|counter|countertop|dish|fingers|hands|pans?|peel|pin"
    r"|sheets?(?: pans?)?|surface|tins?|towel)\b"
)
VESSEL = re.compile(
    r"(?i)\b(?:bowl|casserole|cup|dish|foil|griddle|hand|mou?ld|pan|paper|parchment|plate|ramekin"
    r"|sheet|skillet|surface|tin|tray)(?:e?s)?\b"
)
#: What may stand before a command.
_CLAUSE_START = re.compile(r"(?:^|[,:(]|\b(?:and|or|then|to|now|first|next|not|well|\w+ly))\W*$")
#: After these, "butter and flour" are two foods.
_HAS_OBJECT = re.compile(
    r"\b(?:the|with|of|in|add|melt|heat|mix|combine|blend|stir|whisk|mash|\w+spoons?)\b.{0,25}$"
    r"|, \w+, butter"
)
#: What stands for a food's verb when the food is another, and when there is none.
_VERBS = {"butter": ("grease", "grease"), "oil": ("grease", "grease"), "flour": ("dust", None)}
_PARTICIPLES = {"buttered": "greased", "oiled": "greased", "buttering": "greasing"}


def as_verb(
    step: str, span: tuple[int, int], new: str | None, before: str, after: str
) -> str | None:
    """The text around `span`, with the food there made `new`. None where its word is a noun."""
    written = step[slice(*span)]
    word = written.lower()

    def put(other: str) -> str:
        return before + (other.capitalize() if written[0].isupper() else other)

    if word == "buttered" and new and not VESSEL.search(after[:40]):
        # Buttered bread is spread with whatever has replaced the butter.
        return put(word) + after if "butter" in new or "margarine" in new else put("oiled") + after
    if word in _PARTICIPLES:
        return put(_PARTICIPLES[word]) + after
    if word in ("floured", "flouring") and new:
        if word == "flouring" or not (noun := _DUSTED.search(after[:50])):
            dusted = "dusted" if word == "floured" else "dusting"
            return put(word if new.endswith("flour") else dusted) + after
        if noun[0].lower() == "pin" and new.endswith("flour"):
            # The board beside it has said which flour.
            return _BEFORE_PARTICIPLE.sub("", before).rstrip() + after
        dusted = f"{after[: noun.end()]} dusted with {FOOD}{new}{after[noun.end() :]}"
        return _BEFORE_PARTICIPLE.sub("", before).rstrip() + dusted
    if word in ("floured", "salted", "sugared"):
        return _BEFORE_PARTICIPLE.sub("", before).rstrip() + after
    context = Context.around(step, *span)
    follows_verb = bool(re.search(r"\b(?:grease|butter|oil) and (?:lightly )?$", context.before))
    follows_verb &= not _HAS_OBJECT.search(context.before[-40:])
    is_listed = context.before.endswith((", ", "and ", "or ")) and not context.after.startswith(
        (" the ", " a ", " an ", " your ", " each ")
    )
    is_command = (
        not is_listed
        and _CLAUSE_START.search(context.before)
        and not re.match(r" (?:together|to|into|in|should|will|is)\b|[,:)]|$", context.after)
        and context.is_verb(food_before=False, food_after=False)
    )
    # In "line the pans and butter parchment", the vessel is the object.
    is_command = is_command or (is_listed and bool(VESSEL.match(context.after, 1)))
    is_measured = re.search(r"(?i)\b(?:tbsp|tbs|tsp|oz)\. $", step[: span[0]][-6:])
    if word not in _VERBS or is_measured or not (follows_verb or is_command):
        return None
    replaced, removed = _VERBS[word]
    if word == "butter" and not VESSEL.search(
        re.split(r", (?:place|put|then|and)\b", after[:60])[0]
    ):
        if new and re.match(r" (?:the|each|both|one)\b", after):
            return f"{put('spread')} {FOOD}{new} on{after}"
        replaced = "spread"
    if new and not after.startswith(" and "):
        return put(replaced) + _with(new, after)
    if removed:
        return put(removed) + after
    return re.sub(r" and (?:lightly )?$", "", before) + after if follows_verb else None


def _with(food: str, clause: str) -> str:
    end = _CLAUSE_END.search(clause)
    assert end is not None
    # The comma of "a deep, round pan" ends no clause.
    is_adjective = end[0].strip() == "," and not re.match(
        r" (?:then|and|place|put|\w+ing)\b", clause[end.end() :]
    )
    if is_adjective and not VESSEL.search(clause[: end.start()].rpartition(" ")[2]):
        return f" (with {FOOD}{food}){clause}"
    return f"{clause[: end.start()]} with {FOOD}{food}{clause[end.start() :]}"
