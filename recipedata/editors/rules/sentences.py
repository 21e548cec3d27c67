"""Puts the new names into the steps, a sentence at a time, and takes removed foods out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice

from recipedata.editors.rules.overlooked import passed_over
from recipedata.editors.rules.rewording import (
    Place,
    Renaming,
    describes_next,
    is_marked,
    joined,
    reword,
)
from recipedata.editors.rules.steps import Outcomes, loses_flesh, places_in
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import Sentence, Step
from recipedata.recipe.steps.actions import VERBS, actions
from recipedata.recipe.steps.step import between

#: Each food is judged by its whole sentence, so the time would grow with the square of a long one.
_LONGEST = 1000
_GAP = re.compile(r"\s+")
_LAST_WORD = re.compile(r"(?<![\w'-])(?!(?:and|for|from|plus|the|with) )([^\W\d_]{3,})(?<!ed) $")
_HEATS = {
    "bake",
    "boil",
    "broil",
    "brown",
    "cook",
    "fry",
    "grill",
    "roast",
    "saute",
    "sear",
    "simmer",
}
_MAIN_HEATS = {"bake", "boil", "broil", "grill", "roast", "simmer"}
#: Such a sentence does nothing else to the foods that it names.
_SEASONS = re.compile(r"(?i)(?:\w+ly )?(?:season|sprinkle) (?:(?! and | then )[^,;])*")
#: After one that readies a removed food, such a sentence with no food goes on with that work.
_READIES = re.compile(
    r"(?i)(?:then |\w+ly )?(?:chop|core|cut|dice|grate|halve|pat|peel|quarter|rinse|slice|trim)\b"
)
_DANGLING = re.compile(
    r"(?i)\b(?:the|and|or|with|of|into|to|an?|add|until) ?(?:[.;]|$)|\b(?:the|and|or|of|add),"
    r"|\b(?:the|and) (?:and|or)\b|, ?[,.]|\(\)"
)


#: Substitutes that a pan or a board can be dusted with.
_DUSTS = re.compile(r"flour|starch|meal")
#: After a food's name, these show that a tool or a shape is meant: "cake stand", "pastry ring".
_NO_FOOD = re.compile(
    r"(?i) (?:rings?|bag|brush|blender|cutter|wheel|board|knife|pans?|tins?|thermometer"
    r"|machine|maker|mallet|grinder|scraper|masher|ricer|peeler|press|tester|plate|ingredients)\b"
)
_TO_COVER = re.compile(
    r"(?i)\b(?:enough|(?:cover|rinse)(?: \w+)? with|salted|soak[^.;]{0,60} in) (?:\w+ )?water"
    r"|\bwater(?= to cover)"
)
#: Around a <name>, these make it a verb, part of another, or water that only heats or washes.
_OTHER_SENSE = re.compile(
    r"(?i)(?: and|pan|oven|then) <(?:mix|toast)> (?:with|well|in|on|until)\b|\bice <cream>"
    r"|(?:(?:pot|pan|bowl) of (?:\w+ ){0,2}|(?:over|under) (?:\w+ ){1,2}|running )<[\w ]*water>"
    r"|\bunder <[\w ]*water>|\bover <(?:boiling|simmering|hot) water>"
    r"|water> bath|\bto <(?:blend|mix)>"
)


def rewrite_sentences(
    recipe: ParsedRecipe, outcome: Outcomes, words: str | None, names: Mapping[str, str]
) -> tuple[list[str], list[tuple[str, str]]]:
    """The steps in their places, and each removed food that had to stay, with its sentence.

    Matches of the regex `words` are removed. `names` are the list's own words for each food.
    """
    lexicon, steps, left = recipe.lexicon, [], []
    # Where each food that stays is first named.
    firsts = {
        mention.ingredient: (number, mention.start)
        for number, read in reversed(list(enumerate(recipe.steps)))
        for mention in reversed(read.foods)
        if mention.listed and outcome(mention.ingredient)
    }
    # Water "to cover" is the list's only if no step has another use for that.
    covers = sum(len(_TO_COVER.findall(step)) for step in recipe.step_texts)
    has_other_use = sum(one.ingredient == "water" for one in recipe.mentions()) > covers
    for number, read in enumerate(recipe.steps):
        step, places = read.text, places_in(read, outcome, lexicon, words)
        places += _overlooked(read, recipe, outcome)
        ends = {found.end() for found in _TO_COVER.finditer(step) if has_other_use}
        places = [place for place in places if place.end not in ends]
        if not any(place.swaps for place in places):
            steps.append(step)
            continue
        places = [_as_meat(step, place, recipe.foods, outcome, lexicon) for place in places]
        places = joined(step, (_as_flour(step, place, outcome) for place in places))
        places = joined(step, [_with_whole_name(step, place, places, names) for place in places])
        sentences = list(_short_sentences(read, places))
        starts = [sentence.start for sentence in sentences] + [len(step)]
        texts, is_readying = [step[: starts[0]]], False
        for sentence, following in zip(sentences, starts[1:], strict=True):
            inside = [p.moved(-sentence.start) for p in between(places, sentence.start, following)]
            brings = any(firsts.get(m.ingredient) == (number, m.start) for m in sentence.foods)
            text, undone = _rewritten(sentence, inside, brings=brings)
            if is_readying and not sentence.foods and _READIES.match(text):
                text = ""
            is_readying = not text and bool(_READIES.match(sentence.text))
            left += [(said, sentence.text) for said in undone]
            texts.append(text + step[sentence.end : following] if text else "")
        new = "".join(texts)
        steps.append(step if new == step else new.strip() if any(texts[1:]) else "")
    return steps, left


def _overlooked(step: Step, recipe: ParsedRecipe, outcome: Outcomes) -> Iterator[Place]:
    """Items of a list that were taken for verbs, and are a listed food, or meat or fish."""
    for word in (word for word in passed_over(step, recipe.lexicon) if word.is_item):
        listed = [food for food in recipe.foods if food.split()[-1] == word.said]
        old = listed[0] if listed else word.food
        is_flesh = loses_flesh(old, new := outcome(old), recipe.lexicon)
        if new != old and (listed or is_flesh):
            new = new if new in map(outcome, recipe.foods) else None
            yield Place(word.start, word.end, (Renaming(old, new, is_flesh),))


def _short_sentences(step: Step, places: list[Place]) -> Iterator[Sentence]:
    """The step's sentences. A long one is cut between foods, after punctuation if it has any."""
    in_foods = {at for place in places for at in range(place.start, place.end)}
    for sentence in step.sentences:
        start = sentence.start
        while sentence.end - start > _LONGEST:
            gaps = _GAP.finditer(step.text, start + _LONGEST // 2, sentence.end)
            free = (gap for gap in gaps if gap.start() not in in_foods)
            if not (near := list(islice(free, 50))):
                break
            gap = max(near, key=lambda gap: " ,;.".find(step.text[gap.start() - 1]))
            yield step.part(start, gap.start())
            start = gap.end()
        yield sentence if start == sentence.start else step.part(start, sentence.end)


def _as_meat(
    step: str, place: Place, foods: Sequence[str], outcome: Outcomes, lexicon: Lexicon
) -> Place:
    """Where the list has beef as well as bouillon, "the beef cubes" are the meat."""
    said = re.fullmatch(r"(\w+) cubes", step[place.start : place.end].lower())
    if said and any(swap.old.endswith("bouillon") for swap in place.swaps):
        for food in foods:
            new = outcome(food)
            if said[1] in lexicon.kinds(food) and loses_flesh(food, new, lexicon):
                return Place(place.start, place.start + said.end(1), (Renaming(food, new, True),))
    return place


def _as_flour(step: str, place: Place, outcome: Outcomes) -> Place:
    """A step's "flour" may be taken for the cake mix that the list has, and is plain flour."""
    is_flour = step[place.start : place.end].lower() in ("flour", "floured")
    if not is_flour or not all(swap.new and not _DUSTS.search(swap.new) for swap in place.swaps):
        return place
    if not place.swaps or any(_DUSTS.search(swap.old) for swap in place.swaps):
        return place
    new = outcome("flour")
    return place._replace(swaps=() if new == "flour" else (Renaming("flour", new),))


def _with_whole_name(
    step: str, place: Place, places: list[Place], names: Mapping[str, str]
) -> Place:
    """Takes in the words of the listed name, so that a mark goes before all of "amber beer".

    So it does before a food that only describes this one: "garlic butter".
    """
    if len(place.swaps) != 1:
        return place
    old, new, _ = place.swaps[0]
    if not new or not is_marked(new) or new.partition(" ")[2] != old:
        return place
    start, listed = place.start, names.get(old, "").lower().split()
    near = between(places, start - 100, start)
    first = max((one.end for one in near if one.swaps and one.end <= start), default=0)
    while found := _LAST_WORD.search(step, max(first, start - 30), start):
        word = found[1].lower()
        if word in VERBS or not get_close_matches(word, listed, cutoff=0.85):
            break
        start = found.start()
    for one in reversed(near):
        if not one.swaps and step[one.end : start] == " " and describes_next(step, start):
            start = one.start
    return place._replace(start=start)


def _rewritten(read: Sentence, places: list[Place], *, brings: bool) -> tuple[str, list[str]]:
    """The new sentence, and the words in it that should have gone.

    `brings` says whether it is the first to name a food that stays.
    """
    sentence = read.text
    places = [p._replace(swaps=()) if _is_no_food(sentence, p) else p for p in places]
    text = reword(sentence, places)
    # "Stir the garlic into the onions" is only about the garlic.
    is_only_its = not (
        brings or read.temperatures or _MAIN_HEATS & {one.verb for one in read.actions}
    )
    if (is_only_its and not _DANGLING.search(text)) or _keeps_the_rest(
        sentence, read, places, text
    ):
        return text, []
    kept = [place._replace(swaps=()) if place.is_removed else place for place in places]
    return reword(sentence, kept), [sentence[p.start : p.end] for p in places if p.is_removed]


def _is_no_food(sentence: str, place: Place) -> bool:
    """Whether the words are a tool or a verb, or in quotes: '"flour" the pan with cocoa'."""
    before, after = sentence[: place.start], sentence[place.end :]
    is_quoted = before.endswith(('"', "“")) and after.startswith(('"', "”"))
    written = sentence[place.start : place.end].lower()
    # "Butter pans" and "a floured board" do use the food.
    is_tool = _NO_FOOD.match(after) and not re.fullmatch(
        r"(?:butter|flour|oil)(?:ed|ing)?", written
    )
    is_other = _OTHER_SENSE.search(f"{before[-40:]}<{written}>{after[:15]}")
    return is_quoted or bool(is_other or is_tool)


def _keeps_the_rest(sentence: str, read: Sentence, places: list[Place], text: str) -> bool:
    """Whether a removal left the other foods, their cooking, its times and heat, and grammar."""
    if not any(place.is_removed for place in places):
        return True
    others = [sentence[p.start : p.end] if not p.swaps else "" for p in places if not p.is_removed]
    if not text:
        # "Scatter the nuts and bake" also bakes the dish, but "Toast the nuts" does not.
        return not others or bool(_SEASONS.fullmatch(sentence))
    needed = [*others, *(t.text for t in read.times), *(t.text for t in read.temperatures)]
    heats = _HEATS.intersection(action.verb for action in read.actions if others)
    if not heats <= {action.verb for action in actions(text, ())}:
        return False
    is_whole = len(_DANGLING.findall(text)) <= len(_DANGLING.findall(sentence))
    return is_whole and all(words.lower() in text.lower() for words in needed)
