"""Reads a recipe as people type or paste it: a title, the ingredients, then the steps."""

import re
from itertools import accumulate, pairwise

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.amounts import leading_amount
from recipedata.recipe.lines import read_line
from recipedata.recipe.request import Recipe
from recipedata.recipe.steps.actions import VERBS

HEADING = re.compile(
    r"(?i)(?:(?P<ingredients>ingredients?(?: list)?|(?P<needs>(?:what )?you(?:'ll| will)? need))"
    r"|(?:cooking )?(?:directions?|instructions?)|method|steps|preparation|procedure|what to do)"
    r"(?: ?(?P<remark>\([^()]*\))|(?P<part> for [^:.]{1,40}))? ?(?::|$)"
)
_EMPHASIS = re.compile(r"^#+ ?|^> |\*\*|__|^[*_](?=\S.*[*_]$)|(?<=\S)_$")
BULLET = re.compile(r"(?:[-*+–—](?= |[^\W_])|[•·▢□☐◦▪●‣]) ?(?:\[[ xX]?\] )?")
NUMBER = re.compile(r"(?i)step \d+ ?[.:)-]?(?: |$)|\(?\d{1,3}(?:\)|\.(?!\d)| - (?=\D)) ?")
_PART = re.compile(r"(?i)(?:for|to make) (?:the )?[^.]{1,40}$|[^.]{1,40}:$")
_FACT = re.compile(
    r"(?i)\W*(?:(?:serves|makes|yields?|servings?|prep|cook|total|ready|source|by)\b[^,]*[\d:]"
    r"|[\d -]+(?:min|hour|hr|serving|portion|people|k?cal|review|rating|star))"
)
_SENTENCE_END = re.compile(r"[.!?][\"')]?$")
_ADVICE = "Put a line 'Ingredients' above the ingredients, and a line 'Steps' above the steps."
#: A line as long as this may have been broken by the margin.
_WRAPPED = 50


def unstyled(line: str) -> str:
    """Without Markdown's emphasis. A line with no letter or digit, such as a rule, is empty."""
    line = _EMPHASIS.sub("", " ".join(line.split())).strip()
    return line if re.search(r"[^\W_]", line) else ""


def read_plain_text(
    text: str, name: str, lexicon: Lexicon, title: str = "", may_lack_steps: bool = False
) -> Recipe:
    """Each line goes to the title, the ingredients, the steps or the notes, or is a heading."""
    lines = list(map(unstyled, text.splitlines()))
    # By a line's number, the first line after it that is not blank.
    following = list(accumulate(reversed(lines), lambda later, line: line or later, initial=""))[
        ::-1
    ]
    headings = {n: found for n, line in enumerate(lines, 1) if (found := HEADING.match(line))}
    lists_are_headed = any(found["ingredients"] for found in headings.values())
    last_method = max((n for n, found in headings.items() if not found["ingredients"]), default=0)

    listed: list[str] = []
    told: list[tuple[int, str]] = []
    notes: list[str] = []
    section, is_under_heading = "notes", False
    for number, line in enumerate(lines, 1):
        heading, below = headings.get(number), following[number]
        if heading and heading["needs"] and section == "steps":
            # Within the method, it opens a list only if foods stand on the lines below it.
            is_list = heading.end() == len(line) and _is_listed(below, lexicon)
            heading = heading if is_list else None
        if heading:
            section = "ingredients" if heading["ingredients"] else "steps"
            is_under_heading = True
            label, line = f"{heading[0].rstrip(': ')}:", line[heading.end() :].strip()
            if heading["remark"]:
                notes.append(heading[0])
            elif section == "steps" and heading["part"]:
                told.append((number, label))
            elif heading["part"] or (heading["needs"] and listed):
                listed.append(label)
            if (
                section == "ingredients"
                and "," in line
                and any(_has_food(part, lexicon) for part in line.split(","))
            ):
                raise RecipeDataError(
                    f"{name} has its ingredients on line {number}, where a comma may or may not "
                    "end one. Put each on its own line."
                )
        elif line and section == "notes":
            is_first = not (title or notes)
            if is_first and _is_title(
                line, "".join(lines[number : number + 1]), lists_are_headed, lexicon
            ):
                title = re.sub(r"(?i)^(?:title|recipe|name): ", "", line)
                continue
            is_prose = _FACT.match(line) or (_SENTENCE_END.search(line) and " " in line[30:])
            opens_list = _is_listed(line, lexicon) or (
                _PART.match(line) and _is_listed(below, lexicon)
            )
            if opens_list or not (lists_are_headed or is_prose):
                section = "ingredients"
        elif section == "ingredients" and listed and _is_step(line):
            # Above a method's heading or among ingredients, a sentence is a remark on the list.
            is_remark = is_under_heading and number < last_method
            is_remark |= line.split()[0].lower() not in VERBS and _is_listed(below, lexicon)
            section = section if is_remark else "steps"
        elif section == "steps" and not is_under_heading and _PART.match(line):
            section = "ingredients" if _is_listed(below, lexicon) else section
        if section == "steps":
            told.append((number, line))
        elif line and section == "notes":
            notes.append(line)
        elif line:
            listed += line.split("; ") if heading else [_unbulleted(line)]
    if not listed or not (may_lack_steps or any(line for _, line in told)):
        missing = "steps" if listed else "ingredients"
        raise RecipeDataError(f"{name} has no {missing} that could be told apart. {_ADVICE}")
    listed = [line[found.end() :] if (found := NUMBER.match(line)) else line for line in listed]
    return Recipe(title, listed, _steps(told, name, lexicon), notes)


def _opens_with_figure(line: str) -> bool:
    """An amount in words does not count, as "A" and "One" also open titles and steps."""
    is_figure = line.removeprefix(".")[:1].isnumeric()
    return is_figure and leading_amount(line) is not None


def _has_food(line: str, lexicon: Lexicon) -> bool:
    return bool(read_line(line, lexicon).ingredients)


def _is_listed(line: str, lexicon: Lexicon) -> bool:
    """Whether a line that no heading marks is an ingredient: an amount, or a few words of food."""
    text = _unbulleted(line)
    if _FACT.match(text) or _is_step(line):
        return False
    if _opens_with_figure(text) and not NUMBER.match(text):
        return read_line(text, lexicon).kind == "food"
    return len(text.split()) <= 4 and not _SENTENCE_END.search(text) and _has_food(text, lexicon)


def _is_title(first: str, second: str, lists_are_headed: bool, lexicon: Lexicon) -> bool:
    """Whether the first line is. In doubt it is an ingredient, as a title is never checked."""
    if BULLET.match(first) or re.match(r"(?i)for the ", first):
        return False
    if _opens_with_figure(first):
        return (not second or bool(HEADING.match(second))) and first == first.title()
    is_above_amount = first[0].isupper() and _opens_with_figure(_unbulleted(second))
    return lists_are_headed or not second or is_above_amount or not _has_food(second, lexicon)


def _is_step(line: str) -> bool:
    """A sentence that tells the cook to do something. "Brown sugar, to taste." is none."""
    text = _unbulleted(line)
    numbered = NUMBER.match(text)
    words = re.findall(r"[\w'½¼¾-]+", text[numbered.end() if numbered else 0 :].lower())
    if not words or words[0][0].isnumeric() or re.search(r"to taste\W*$", text[:40]):
        return bool(numbered and not words)
    is_sentence = bool(_SENTENCE_END.search(text))
    if words[0] in VERBS or words[0] in ("in", "first", "meanwhile"):
        return is_sentence or bool(numbered) or bool({"the", "until", "together"} & {*words[:8]})
    return is_sentence and len(words) > 9


def _steps(told: list[tuple[int, str]], name: str, lexicon: Lexicon) -> list[str]:
    steps: list[str] = []
    for (_, above), (number, line) in pairwise([(0, ""), *told]):
        text = _unbulleted(line)
        marker = NUMBER.match(text)
        text = text[marker.end() :] if marker else text
        is_marked = text != line
        if steps and text and not is_marked and _runs_on(above, text):
            steps[-1] += f" {text}"
        elif _opens_with_figure(text) and not marker and not _SENTENCE_END.search(text[:_WRAPPED]):
            # Read as a step, an unrecognised ingredient would pass without a word.
            is_fact = re.search(r"(?i)\b(?:min|hour|serving|cal)", text)
            if len(text) < _WRAPPED and not is_fact and read_line(text, lexicon).kind == "food":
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
    return line[bullet.end() :] if (bullet := BULLET.match(line)) else line
