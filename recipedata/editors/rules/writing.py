"""Writes a plan out: the list, the steps and the title, with a reason for each change."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from recipedata.editors.answer import Change
from recipedata.editors.rules.conversion import amount_for, by_volume, converted, in_a_step
from recipedata.editors.rules.counts import has_counts, recounted
from recipedata.editors.rules.descriptions import kept_words
from recipedata.editors.rules.frying import cook_in
from recipedata.editors.rules.goals import Choice
from recipedata.editors.rules.lines import MADE_FOR, rewrite_line
from recipedata.editors.rules.method import Steps
from recipedata.editors.rules.plan import Plan, filled, unmet_needs
from recipedata.editors.rules.portions import count_of
from recipedata.editors.rules.proofreading import cuts_in, garbled, respelled, said_once
from recipedata.editors.rules.repeats import (
    Lines,
    Place,
    convert_asides,
    say_amount,
    without_repeats,
)
from recipedata.editors.rules.rewording import EITHER_NUMBER, is_marked
from recipedata.editors.rules.sentences import rewrite_sentences
from recipedata.editors.rules.steps import loses_flesh
from recipedata.editors.rules.titles import retitled
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon.substitutes import split_amount
from recipedata.food.swaps import NONE, covers, methods, pattern
from recipedata.recipe.dish import Ingredient
from recipedata.recipe.lines import Line, read_line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.removal import pattern_of
from recipedata.recipe.request import Recipe

#: What a step leaves out of an added line's words.
_FOR_THE_LIST = re.compile(r"^(?:(?:unsweetened|plain|fat-free|cold) )+|,.*")
#: What a line without an amount opens with, to say what its food is for.
_LABEL = re.compile(r"\w+: |Additional ")
#: The parts that are taken off meat or fish, which would be read as further foods.
_CLEANED = re.compile(r"(?i), (?:skin|bones|heads?|shells?)(?:,? [a-z]+){2,5} removed\b")
#: Words that a bare number can count: "tortillas", but not "tofu".
_COUNTABLE = re.compile(r"[^,]*(?:s\b|\(s\))")


class Draft(NamedTuple):
    recipe: Recipe
    changes: tuple[Change, ...] = ()
    caveats: tuple[str, ...] = ()
    #: What could not be written as it should be.
    faults: tuple[str, ...] = ()


def write(plan: Plan) -> Draft:
    recipe = plan.dish.recipe
    passages, unmerged, changes = Steps(plan.dish), _lines(plan), list[Change]()
    lines, apart = without_repeats(unmerged, passages, plan)
    for old, (alone, *_), (new, *added) in zip(recipe.lines, unmerged, lines, strict=True):
        why = plan.why(old) if alone != old.text else "Two lines of it are now one."
        changes += [Change("ingredient", old.text, new, why)] * (new != old.text)
        changes += (Change("ingredient", None, text, plan.why(old)) for text in added if text)

    firsts = (_first(food, plan, apart) for food in plan.by_food)
    first = " ".join(filter(None, dict.fromkeys(firsts)))
    changes += [Change("step", None, first, "The new foods need this first.")] * bool(first)
    steps, whys, faults = _steps(passages, plan, lines, apart)
    lines, last = _out_of_counts(lines, plan)
    steps = recounted(recipe, steps, [sum(map(bool, texts)) for texts in lines])
    for was, now, why in zip(recipe.step_texts, steps, whys, strict=True):
        changes += [Change("step", was, now or None, why or "It follows the list.")] * (now != was)

    title = retitled(recipe, plan.said, plan.goal.name) if changes else recipe.title
    listed = [text for texts in (*lines, last) for text in texts if text]
    edited = Recipe(title, listed, list(filter(None, [first, *steps])))
    notes = (
        f"{(c.new or food).capitalize()}: {c.note}" for food, c in plan.by_food.items() if c.note
    )
    return Draft(edited, tuple(changes), tuple(notes), (*faults, *unmet_needs(plan)))


def _out_of_counts(lines: Lines, plan: Plan) -> tuple[Lines, list[str | None]]:
    """Takes out the added lines that steps name, lest they be among "the next 6 ingredients"."""
    if not has_counts(recipe := plan.dish.recipe):
        return lines, []
    named = {food for move in plan.dish.moves for food in move.foods}
    kept, last = [], list[str | None]()
    for line, texts in zip(recipe.lines, lines, strict=True):
        foods = (food for food, _ in plan.added(line))
        is_named = any(plan.by_food[f].swap.first or plan.beside(f) & named for f in foods)
        kept.append(texts[:1] if is_named else texts)
        last += texts[1:] * is_named
    return kept, last


def _first(food: str, plan: Plan, apart: dict[Place, str]) -> str:
    """The step that a food's swap puts before all others. It says if it is for one line of two."""
    choice, number = plan.by_food[food], plan.dish.recipe.lines.index(plan.main_line(food))
    text = filled(choice.swap.first, food, choice)
    is_shared = sum(other.swap.first == choice.swap.first for other in plan.by_food.values()) > 1
    if choice.new and not is_shared and (amount := apart.get((number, 0))):
        return re.sub(
            rf"{re.escape(choice.new.split()[-1])}s?\b", rf"\g<0> ({amount})", text, count=1
        )
    return text


def _lines(plan: Plan) -> Lines:
    old = plan.dish.recipe.lines
    lines: Lines = []
    for line in old:
        text = _line(line, plan)
        others = (*(texts[0] for texts in lines), *(one.text for one in old))
        lines.append([None if not line.amounts and text != line.text and text in others else text])
        if old.index(line) == len(lines) - 1:
            lines[-1] += _companions(line, plan)
    return lines


def _line(line: Line, plan: Plan) -> str | None:
    if (unknown := plan.goal.unknown_words) and not (" and " in line.name or line.has_alternatives):
        return None if re.search(unknown, line.name) else line.text
    if (made := MADE_FOR.search(line.name)) and "recipe follows" in line.text.lower():
        # The recipe's own "rib-eye rub" has no rib-eye, and is no longer for one.
        meant = read_line(line.name[: made.start()], plan.lexicon).foods
        if meant and meant[0] in plan.flesh:
            return line.text.replace(line.name, f"Homemade{made[0]}")
    for named in filter(plan.goal.bars, line.named if plan.flesh else ()):
        # "Flour, for dredging the pork" speaks of a food that another line has.
        text = re.sub(pattern_of([named]) or "$^", plan.said(named) or "", line.text)
        line = read_line(text, plan.lexicon)
    if line.foods and line.foods[0] in plan.flesh and (cleaned := _CLEANED.search(line.text)):
        line = read_line(line.text.replace(cleaned[0], ""), plan.lexicon)
    choice, ratio = plan.by_food.get(next(iter(line.distinct_foods), "")), plan.ratio(line)
    if choice and choice.swap.amount == NONE and line == plan.only_line(line.distinct_foods[0]):
        return None
    line = by_volume(line, plan.lexicon) if ratio else line
    # "Drumsticks and thighs" become one food.
    is_meat = all(loses_flesh(food, plan.listed(food), plan.lexicon) for food in line.foods)
    is_meat = is_meat and len({*map(plan.listed, line.foods)} - {None}) == 1
    is_one = len(line.distinct_foods) == 1 or line.has_alternatives or is_meat
    if choice and choice.new and not is_one and (summed := _as_one_food(line, plan)):
        line, is_one = summed, True
    if (
        choice
        and (is_one or _is_named_once(line, choice, plan))
        and choice.swap.words
        and not MADE_FOR.search(line.name)
    ):
        return _in_own_words(line, choice, amount_for(line, ratio, metric=plan.is_metric))
    if ratio and (is_one or " with " in line.text):
        line = line._replace(text=converted(line, ratio, metric=plan.is_metric) or line.text)
    return rewrite_line(line, plan.listed, plan.lexicon)


def _as_one_food(line: Line, plan: Plan) -> Line | None:
    """A sum, "3 eggs plus 1 yolk", as one weight of its first food, if all become the same."""
    parts = [read_line(text, plan.lexicon) for text in line.text.split(" plus ")]
    if len(parts) == 1 or len({*map(plan.listed, line.foods)}) > 1:
        return None
    grams = [part.grams or 0 for part in parts]
    return read_line(f"{sum(grams):.0f} g {line.foods[0]}", plan.lexicon) if all(grams) else None


def _is_named_once(line: Line, choice: Choice, plan: Plan) -> bool:
    """Whether a line's other foods only describe its first: "syrup (sugar and water)"."""
    head = read_line(line.text.partition(" (")[0], plan.lexicon)
    return "{name}" in choice.swap.words or head.distinct_foods == line.distinct_foods[:1]


def _in_own_words(line: Line, choice: Choice, amount: str) -> str:
    """The line as its swap words it."""
    kept = kept_words(line)
    words = filled(
        choice.swap.words, line.distinct_foods[0], choice, count=count_of(line), **kept._asdict()
    )
    if choice.swap.amount or not is_marked(choice.new or ""):
        # Its pieces are not those of the old food.
        words = words.replace(", each ", ", ")
    if kept.cut and words.lower().count(kept.cut[2:]) > 1:
        words = words.removesuffix(kept.cut)
    if amount.isdigit() and not _COUNTABLE.match(words):
        piece = "slice" if "slice" in line.text else "link" if "sausage" in words else "portion"
        words = f"{piece}{EITHER_NUMBER} of {words}"
    words = words.replace(EITHER_NUMBER, "s" * (not re.fullmatch(r"1(?: \(.*\))?", amount)))
    text = f"{amount} {words}{'' if ', for ' in words else kept.purpose}".lstrip()
    return (label[0] if (label := _LABEL.match(line.text)) and not amount else "") + text


def _companions(line: Line, plan: Plan) -> Iterator[str]:
    added, line = plan.added(line), by_volume(line, plan.lexicon)
    for ratio, words in (split_amount(text) for _, text in added):
        amount = amount_for(line, ratio, metric=plan.is_metric, or_own=False)
        words = words.replace(EITHER_NUMBER, "s" * (amount != "1"))
        yield f"{amount} {words}" if amount else f"{words}, as needed"


def _steps(
    steps: Steps, plan: Plan, lines: Lines, apart: dict[Place, str]
) -> tuple[list[str], list[str], list[str]]:
    """The steps in their places, why the methods changed each, and what is wrong with them."""
    recipe, faults = plan.dish.recipe, []
    for one in plan.choices:
        if ratio := plan.ratio(plan.main_line(one.food)):
            convert = partial(in_a_step, ratio=ratio, only=plan.only_line(one.food))
            convert = partial(convert, lexicon=plan.lexicon, metric=plan.is_metric)
            steps.reword(one.foods, convert)
            convert_asides(steps, one.foods, convert)
    for food in plan.flesh:
        if cuts := cuts_in(plan.main_line(food).text):
            steps.claim(cuts, food)
    steps.narrow(plan.flesh)

    whys: list[dict[str, None]] = [{} for _ in recipe.steps]
    followed = [(methods()[name], foods) for name, foods in plan.methods().items()]
    for method, foods in followed:
        before = steps.texts
        if not steps.follow(method, foods):
            faults.append(f"The steps for the {foods[0]} could not be rewritten.")
        for why, old, new in zip(whys, before, steps.texts, strict=True):
            why |= {method.why: None} if new != old else {}
    steps.drop_repeats()
    for method, foods in followed:
        if sentence := steps.leftover(method, foods):
            faults.append(f"The method is written for {foods[0]}: “{sentence}”")
        if method.out_of_order and pattern(method.out_of_order).search(" ".join(steps.texts)):
            faults.append(f"The steps for the {foods[0]} would be out of order. {method.why}")
    for one in plan.choices:
        number = recipe.lines.index(plan.main_line(one.food))
        added = {
            split_amount(text)[1]: apart.get((number, part))
            for part, (food, text) in enumerate(plan.added(recipe.lines[number]), 1)
            if food == one.food and lines[number][part]
        }
        faults += _put_in(steps, one, added, plan)
    for (number, part), amount in apart.items():
        if not part:
            say_amount(steps, recipe.lines[number].distinct_foods, amount)

    names = {food: line.name for line in recipe.lines for food in line.distinct_foods}
    changed = {m.text for m in recipe.mentions() if m.ingredient in plan.by_food}
    read = ParsedRecipe.of_foods(recipe.title, names, respelled(steps.texts, changed), plan.lexicon)
    texts, left = rewrite_sentences(read, plan.said, plan.goal.unknown_words, names)
    texts = list(map(said_once, recipe.step_texts, texts))
    faults += (f"A step cannot do without the {words}: “{text}”" for words, text in left)
    faults += (f"A step would not read: “{text}”" for text in garbled(recipe.step_texts, texts))
    return texts, [" ".join(why) for why in whys], faults


def _put_in(steps: Steps, one: Ingredient, added: dict[str, str | None], plan: Plan) -> list[str]:
    """Names the lines that come with a substitute, each with its amount if `added` has one.

    Returns a fault for each egg that could only go in after the cooking.
    """
    faults = []
    swap, beside = plan.choices[one].swap, plan.beside(one.food)
    if swap.then and (entry := steps.entry(one.foods)):
        steps.insert(swap.then, entry)
    for words, amount in added.items():
        if plan.has_own_sentence(one.food, words):
            continue
        name = _FOR_THE_LIST.sub("", words.replace(EITHER_NUMBER, "s"))
        food = read_line(name, plan.lexicon).foods[0]
        name += f" ({amount})" if amount else ""
        if function_of(food, plan.lexicon) == "fat":
            cook_in(steps, name, one.foods)
        elif not steps.join(name, beside) and (entry := steps.entry(beside)):
            steps.insert(f"Mix in the {name}.", entry)
            if entry.move and entry.move.cooks and covers(["egg"], food, plan.lexicon):
                faults.append(f"The {name} would go in after the cooking.")
    return faults
