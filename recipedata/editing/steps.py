"""Brings a recipe's steps in line with its edited list. Steps keep their places, even if empty."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

from recipedata.editing.dish import Dish, mentions, stood_in_for
from recipedata.editing.rewording import Place, Swap, plural_if_usual, reword
from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.lexicon.stems import key
from recipedata.ingredients.mentions.phrases import inflections
from recipedata.ingredients.mentions.recipe import Mention

#: What a food becomes: itself, another, or None.
Fates = Callable[[str], str | None]

#: With a food gone, other words may mean another: "the cheese", "the meat". So steps are reread.
_READINGS = 4
_FLESH = frozenset({"meat", "seafood"})
_EATEN_COOKED = _FLESH | {"egg", "grain", "legume"}
_PUTS_IN = re.compile(r"(?i)\b(?:add|blend|combine|mix|(?:beat|fold|stir|whisk) in|toss)\b")
_SENTENCE_END = re.compile(r"[.!?](?= [A-Z])|$")


def rewrite_steps(dish: Dish, fate: Fates, lexicon: Lexicon, words: str | None = None) -> Dish:
    """The dish once each food, listed or not, has met its fate. The pattern `words` goes too."""
    kept = tuple(sorted({new for food in dish.foods if (new := fate(food))}))

    def later_fate(food: str) -> str | None:
        return food if food in kept else fate(food)

    for reading in range(_READINGS + 1):
        places = [
            _places(found, later_fate if reading else fate, lexicon) + _places_of(words, step)
            for step, found in zip(dish.steps, mentions(dish, lexicon), strict=True)
        ]
        is_done = [not any(place.swaps for place in some) for some in places]
        if all(is_done) and dish.foods == kept:
            break
        if reading < _READINGS:
            steps = tuple(map(reword, dish.steps, places))
        else:
            # A step that no rewording makes safe is better lost.
            steps = tuple(s if done else "" for s, done in zip(dish.steps, is_done, strict=True))
        dish = Dish(dish.title, kept, steps)
    return dish


def loses_flesh(old: str, new: str | None, lexicon: Lexicon) -> bool:
    """Whether meat or fish gives way to a food that has no bones, and is never pink."""
    if _FLESH.isdisjoint(lexicon.kinds(old)):
        return False
    kinds = lexicon.kinds(new or "")
    return _FLESH.isdisjoint(kinds) or "imitation meat" in kinds


def pattern_of(names: Sequence[str]) -> str | None:
    """Matches any of the names, in either number: for foods that the lexicon may lack."""
    forms = [
        r"[\s-]".join(
            f"(?:{'|'.join(map(re.escape, inflections(word) or [word]))})" for word in words
        )
        for name in names
        if (words := key(name.replace("_", " ")))
    ]
    return rf"(?i)\b(?:{'|'.join(forms)})\b" if forms else None


def _places(found: Sequence[Mention], fate: Fates, lexicon: Lexicon) -> list[Place]:
    places = []
    for span, some in groupby(found, key=lambda mention: (mention.start, mention.end)):
        swaps = [_swap(mention, fate, lexicon) for mention in some]
        # "The cheeses" still holds if one of them stays.
        places.append(Place(*span, tuple(filter(None, swaps)) if all(swaps) else ()))
    return places


def _places_of(words: str | None, step: str) -> list[Place]:
    found = re.finditer(words, step) if words else ()
    return [Place(*match.span(), (Swap(match[0], None),)) for match in found]


def _swap(mention: Mention, fate: Fates, lexicon: Lexicon) -> Swap | None:
    old, new = mention.ingredient, fate(mention.ingredient)
    if new != old:
        return Swap(old, new, loses_flesh(old, new, lexicon))
    # The list has margarine, and the step calls it butter.
    said = _stood_in_for(mention.text, old, lexicon)
    return Swap(said, old) if said and fate(said) != said else None


@lru_cache(maxsize=1 << 14)
def _stood_in_for(text: str, food: str, lexicon: Lexicon) -> str | None:
    return stood_in_for(Mention(text, food, True, "used", 0, len(text)), lexicon)


def add_to_steps(dish: Dish, foods: Sequence[str], wording: str, lexicon: Lexicon) -> Dish:
    """Adds a food where the most like it goes in, or else as late as it can and still be cooked."""
    kinds = lexicon.kinds(foods[0])
    openings = [
        (max((len(kinds & lexicon.kinds(m.ingredient)) for m in near), default=0), number, end)
        for number, (step, found) in enumerate(
            zip(dish.steps, mentions(dish, lexicon), strict=True)
        )
        for verb in _PUTS_IN.finditer(step)
        if (stop := _SENTENCE_END.search(step, verb.end())) and (end := stop.end())
        if (near := [mention for mention in found if verb.start() < mention.start < end])
    ]
    steps, sentence = list(dish.steps), f"Add the {plural_if_usual(wording)}."
    is_early = not kinds.isdisjoint(_EATEN_COOKED)
    if openings:
        _, number, end = max(openings[:: 1 if is_early else -1], key=lambda opening: opening[0])
        head = steps[number][:end].rstrip()
        head += "" if head.endswith((".", "!", "?")) else "."
        steps[number] = f"{head} {sentence}{steps[number][end:]}"
    elif steps:
        number = min(1, len(steps) - 1) if is_early else len(steps) - 1
        steps[number] = f"{sentence} {steps[number]}".rstrip()
    return Dish(dish.title, tuple(sorted({*dish.foods, *foods})), tuple(steps) or (sentence,))
