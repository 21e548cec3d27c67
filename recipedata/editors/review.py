"""Reads any editor's answer, and says what a cook must still check in it."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from recipedata.editors.answer import Answer
from recipedata.editors.findings import worded
from recipedata.editors.rules.overlooked import passed_over
from recipedata.editors.rules.steps import NO_FOODS
from recipedata.editors.rules.terms import Terms
from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.lines import Line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.scoring.score import Score

_BY_A_MODEL = (
    "A model made this edit. It may drop what the dish needs, and steps that it writes "
    "may have wrong times and temperatures. Compare it with the original before you cook."
)


def caveats(
    answer: Answer, result: ParsedRecipe, notes: Sequence[str], terms: Terms, score: Score | None
) -> list[str]:
    """What in the answer may go against the request, and then the editor's own caveats.

    `result` is the answer's recipe, and `notes` are the user's, which no editor changes. A model's
    answer has a `score`, whose findings come first.
    """
    headings = result.with_steps(line.text for line in result.lines if not line.foods)
    # `_uncertain_foods` speaks of the same brands, and gives a food to use instead.
    findings = [one for one in score.findings if one.kind != "brand"] if score else []
    return [
        *[f"This cannot be made to fit. {' '.join(answer.cannot_fit)}"] * bool(answer.cannot_fit),
        *worded(sorted(findings, key=lambda one: -one.cost), answer.recipe),
        *_unrecognised(result, terms),
        *_uncertain_foods(result, terms),
        *(caveat for line in result.lines for caveat in _doubts(line, terms)),
        *_banned_words(result, "A step", terms, answer.explained),
        *_banned_words(headings, "A heading or remark", terms),
        *_banned_words(result.with_steps(notes), "A note", terms),
        *answer.caveats,
        *[_BY_A_MODEL] * bool(score),
    ]


def _unrecognised(result: ParsedRecipe, terms: Terms) -> Iterator[str]:
    asked = " or ".join([*terms.diets, *(removal.name for removal in terms.removals)])
    for line in result.lines:
        if asked and line.unrecognised:
            yield f"Not recognised, so not checked for {asked}: {line.text}"
    for removal in terms.removals:
        if not removal.is_recognised:
            yield f"{removal.name!r} is not a food that we know, so only its words were looked for."


def _doubts(line: Line, terms: Terms) -> Iterator[str]:
    """If the line breaks a diet, speaks or warns of a banned food, or stands for another recipe."""
    for food in filter(terms.removes, line.warned):
        yield f"The line {line.text!r} warns of {food}, which was to be removed. It was kept."
    for diet in terms.hard_diets:
        if (judged := line.diets[diet]).verdict is Verdict.ok:
            continue
        verdicts = [terms.lexicon.verdict(food, diet) for food in line.ingredients]
        if banned := [why for verdict, why in verdicts if verdict is Verdict.violates]:
            yield f"The line {line.text!r} is not {diet}: {'; '.join(banned)}."
        elif not line.unrecognised and all(why != judged.reason for _, why in verdicts):
            yield f"Check the line {line.text!r} for {diet}: {judged.reason}."


def _uncertain_foods(result: ParsedRecipe, terms: Terms) -> Iterator[str]:
    """Foods of the list or the steps that may still break a diet or hold a removed food."""
    lexicon = terms.lexicon
    for food in dict.fromkeys(chain(result.foods, (m.ingredient for m in result.mentions()))):
        for diet in terms.hard_diets:
            verdict, reason = lexicon.verdict(food, diet)
            if verdict is Verdict.depends:
                sure = terms.lexicon.rulebook.substitute(food, diet)
                advice = f"Check its label for {diet}{f', or use {sure.name}' if sure else ''}"
                yield f"{_sentence(reason)} {advice}."
        for trace in filter(None, (removal.trace_in(food) for removal in terms.removals)):
            yield f"{_sentence(trace)} It was kept."
    for diet in (diet for diet in terms.diets if diet in SOFT_DIETS):
        high = sorted(food for food in result.foods if lexicon.breaks(food, diet))
        left = f" The main sources of {SOFT_DIETS[diet]} are now {', '.join(high)}."
        yield f"The result was not checked against a limit for {diet}.{left if high else ''}"


def _banned_words(
    texts: ParsedRecipe, part: str, terms: Terms, explained: Collection[str] = ()
) -> Iterator[str]:
    """The banned foods that are still named in the steps of `texts`, which `part` describes."""
    for step in texts.steps:
        for mention in step.foods:
            if mention.text in explained or (said := mention.text.lower()) in NO_FOODS:
                continue
            if why := terms.why_banned(mention.ingredient):
                yield f"{part} still says {said!r}: {why}."
            elif terms.removes(mention.ingredient):
                yield f"{part} still says {said!r}, which was to be removed."
        for said, food in _damaged_names(terms.lexicon).items():
            is_said = said in step.text.lower() and re.search(
                rf"(?i)\b{re.escape(said)}\b", step.text
            )
            if is_said and (why := terms.why_banned(food)):
                yield f"{part} says {said!r}, which may be {food}: {why}."
        for said, food, *_ in passed_over(step, terms.lexicon):
            if why := terms.why_banned(food):
                yield f"{part} says {said!r}. If that is bought, check it: {why}."


@lru_cache(maxsize=4)
def _damaged_names(lexicon: Lexicon) -> dict[str, str]:
    """Foods by their names less the accented letters, which some sites lose: "crme frache"."""
    spellings = lexicon.spellings()
    names = {name.encode("ascii", "ignore").decode(): name for name in sorted(spellings.values())}
    return {
        short: name
        for short, name in names.items()
        if short != name and len(short) > 5 and short not in spellings
    }


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
