"""Reads a recipe as people type or paste it: a title, the ingredients, then the steps."""

import re
from itertools import pairwise

from recipedata.editing.actions import VERBS
from recipedata.editing.interface import Recipe
from recipedata.errors import RecipeDataError

_HEADING = re.compile(
    r"(?i)(?:(?P<ingredients>ingredients?(?: list)?|(?:what )?you(?:'ll| will)? need)"
    r"|(?:cooking )?(?:directions?|instructions?)|method|steps|preparation|procedure|what to do)"
    r"(?: ?\([^()]*\)| for [^:.]{1,40})? ?(?::|$)"
)
_EMPHASIS = re.compile(r"^#+ ?|^> |\*\*|__|^[*_](?=\S.*[*_]$)|(?<=\S)_$")
_BULLET = re.compile(r"(?:[-*+–—](?= |[^\W_])|[•·▢□☐◦▪●‣]) ?(?:\[[ xX]?\] )?")
_NUMBER = re.compile(r"(?i)step \d+ ?[.:)-]?(?: |$)|\(?\d{1,3}(?:\)|\.(?!\d)| - (?=\D)) ?")
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]|\.\d")
_SENTENCE_END = re.compile(r"[.!?][\"')]?$")
_ADVICE = "Put a line 'Ingredients' above the ingredients, and a line 'Steps' above the steps."
#: A line as long as this may have been broken by the margin.
_WRAPPED = 50


def read_plain_text(text: str, name: str) -> Recipe:
    """What stands between the title and a heading for the ingredients is left out."""
    lines = [_EMPHASIS.sub("", " ".join(line.split())).strip() for line in text.splitlines()]
    lines = [line if re.search(r"[^\W_]", line) else "" for line in lines]
    headings = [found for line in lines if (found := _HEADING.match(line))]
    lists_are_headed = any(found["ingredients"] for found in headings)
    steps_are_headed = not all(found["ingredients"] for found in headings)

    title, is_under_heading = "", False
    listed: list[str] = []
    told: list[tuple[int, str]] = []
    section = None if lists_are_headed else "ingredients"
    for number, line in enumerate(lines, 1):
        if heading := _HEADING.match(line):
            section = "ingredients" if heading["ingredients"] else "steps"
            is_under_heading = True
            line = line[heading.end() :].strip()
            if section == "ingredients" and "," in line:
                raise RecipeDataError(
                    f"{name} has its ingredients on line {number}, where a comma may or may not "
                    "end one. Put each on its own line."
                )
        elif (
            line
            and not (title or listed or is_under_heading)
            and _is_title(lines[number - 1 :], section)
        ):
            title = re.sub(r"(?i)^(?:title|recipe|name): ", "", line)
            continue
        elif section == "ingredients" and listed and not steps_are_headed and _is_step(line):
            section = "steps"
        if section == "steps":
            told.append((number, line))
        elif section and line:
            listed += line.split("; ") if heading else [_unbulleted(line)]
    if not listed or not any(line for _, line in told):
        missing = "steps" if listed else "ingredients"
        raise RecipeDataError(f"{name} has no {missing} that could be told apart. {_ADVICE}")
    return Recipe(title, _unnumbered(listed), _steps(told, name))


def _is_title(lines: list[str], section: str | None) -> bool:
    """Whether the first line is. In doubt it is an ingredient, as a title is never checked."""
    first, second = [*lines, ""][:2]
    if section is None:
        return True
    if _BULLET.match(first) or (_AMOUNT.match(first) and second):
        return False
    return not second or (first[0].isupper() and bool(_AMOUNT.match(_unbulleted(second))))


def _is_step(line: str) -> bool:
    """A sentence that tells the cook to do something. "Brown sugar, to taste." is none."""
    text = _unbulleted(line)
    numbered = _NUMBER.match(text)
    words = re.findall(r"[\w'½¼¾-]+", text[numbered.end() if numbered else 0 :].lower())
    if not words or _AMOUNT.match(words[0]) or re.search(r"to taste\W*$", text[:40]):
        return bool(numbered and not words)
    is_sentence = bool(_SENTENCE_END.search(text))
    if words[0] in VERBS or words[0] in ("in", "first", "meanwhile"):
        return is_sentence or bool(numbered) or bool({"the", "until", "together"} & {*words[:8]})
    return is_sentence and len(words) > 9


def _steps(told: list[tuple[int, str]], name: str) -> list[str]:
    steps: list[str] = []
    for (_, above), (number, line) in pairwise([(0, ""), *told]):
        text = _unbulleted(line)
        marker = _NUMBER.match(text)
        text = text[marker.end() :] if marker else text
        is_marked = text != line
        if steps and text and not is_marked and _runs_on(above, text):
            steps[-1] += f" {text}"
        elif _AMOUNT.match(text) and not marker and not _SENTENCE_END.search(text[:_WRAPPED]):
            # Read as a step, an unrecognised ingredient would pass without a word.
            if len(text) < _WRAPPED and not re.search(r"(?i)\b(?:min|hour|serving|cal)", text):
                raise RecipeDataError(
                    f"{name} seems to have an ingredient among its steps, on line {number}: "
                    f"{text!r}. {_ADVICE} Both may be repeated."
                )
            steps.append(text)
        elif text:
            steps.append(text)
    return steps


def _runs_on(above: str, line: str) -> bool:
    is_open = bool(above) and not _SENTENCE_END.search(above) and not above.endswith(":")
    return is_open and (len(above) >= _WRAPPED or (line[0].islower() and above[0].isupper()))


def _unbulleted(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _unnumbered(lines: list[str]) -> list[str]:
    return [line[found.end() :] if (found := _NUMBER.match(line)) else line for line in lines]
