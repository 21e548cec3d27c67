"""Reads the recipe in a language model's answer, and writes a recipe in the form that is asked for.

The chat around the recipe is cut away here. The recipe itself is read as `plain_text` reads a file.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, given_or_built_in
from recipedata.recipe.formats.plain_text import BULLET, HEADING, NUMBER, read_plain_text, unstyled
from recipedata.recipe.request import Recipe
from recipedata.recipe.steps.actions import VERBS

MAX_CHARACTERS = 100_000

FENCE = re.compile(r"(?<![^\r\n]) *(?:```|~~~).*")
_THOUGHT = re.compile(r"(?s)\A.*</think>|\A\s*<think>.*")
_LIST_KEY = re.compile(r'(?i)"(?:recipe)?_?ingredients?"\s*:')
_STEP_KEYS = ("steps", "instructions", "directions", "method", "recipeinstructions")
_PICTURES = re.compile(r"^[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f ]+")
#: A heading as a model words it: "Revised Ingredients:", "Step-by-step instructions".
_QUALIFIED = re.compile(
    r"(?i)^(?:\d\. )?(?:the )?(?:updated|revised|modified|adjusted|new|edited|recipe|step.by.step"
    r"|[a-z]+[- ]free|low[- ][a-z]+|vegetarian|vegan) (?=(?:ingredients|instructions|steps"
    r"|directions|method):?$)"
)
#: A sentence that does a heading's work: "The ingredients are:", "Here are the steps:".
_ANNOUNCING = re.compile(
    r"(?i)(?:^|(?<=[.!?] ))[^.!?:]{1,200} (ingredients|steps|instructions|directions)"
    r"(?: are| include)?(?: as follows)?:"
)
_REMARKS = re.compile(
    r"(?i)(?:(?:[\w'-]+ ){0,2}(?:notes?|tips?|changes|substitutions|swaps|variations|explanation"
    r"|modifications|nutrition|summary)\b[^.:]{0,30}|why [^.:]{0,40}|what (?:I )?changed)(?::|$)"
)
_TITLE_WORDS = 14
#: The objects that may hold the recipe, from the nearest to its list outward.
_MAX_STARTS = 20


def recipe_text(recipe: Recipe) -> str:
    """A title, a list with dashes and numbered steps. Each text is put on one line."""
    listed = (f"- {line}" for line in _on_one_line(recipe.ingredients))
    told = (f"{number}. {step}" for number, step in enumerate(_on_one_line(recipe.steps), 1))
    title = " ".join(recipe.title.split())
    return "\n".join([title, "", "Ingredients:", *listed, "", "Steps:", *told])


def parse_recipe(text: str, *, lexicon: Lexicon | None = None) -> Recipe:
    """Read the recipe in a language model's answer: plain text, Markdown or JSON.

    A preamble and closing remarks go to `notes`. An answer that is cut short may have no steps.

    >>> parse_recipe("Sure!\\n## Toast\\n**Ingredients**\\n* bread\\n**Method**\\n1. Toast it.")
    Recipe(title='Toast', ingredients=('bread',), steps=('Toast it.',), notes=('Sure!',))
    """
    if not isinstance(text, str):
        raise RecipeDataError(f"An answer must be a string, not {text!r:.80}.")
    if len(text) > MAX_CHARACTERS:
        raise RecipeDataError(f"The answer has over {MAX_CHARACTERS:,} characters. Cut it short.")
    text = _THOUGHT.sub("", "\n".join(text.splitlines()))
    lines = list(_lines(_headed(FENCE.sub("", text))))
    return _from_json(text) or _from_lines(lines, given_or_built_in(lexicon))


def _on_one_line(texts: Sequence[str]) -> Iterator[str]:
    return filter(None, (" ".join(text.split()) for text in texts))


def _from_json(text: str) -> Recipe | None:
    if not (key := _LIST_KEY.search(text)):
        return None
    starts = [brace.start() for brace in re.finditer(r"\{", text[: key.start()])]
    for start in starts[::-1][:_MAX_STARTS]:
        with suppress(ValueError):
            value = from_json(FENCE.split(text[start:])[0], allow_partial="trailing-strings")
            fields = {name.lower().replace("_", ""): part for name, part in value.items()}
            if listed := _texts(fields.get("ingredients") or fields.get("recipeingredient")):
                told = _texts(next(filter(None, map(fields.get, _STEP_KEYS)), None))
                title = " ".join(_texts(fields.get("title") or fields.get("name")))
                return Recipe(
                    title, listed, [NUMBER.sub("", s, 1) if NUMBER.match(s) else s for s in told]
                )
    return None


def _texts(value: Any) -> list[str]:
    """An object in a list is one text, with its amount first. Lists in groups are run together."""
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    if not isinstance(value, dict):
        return list(_on_one_line(str(value or "").splitlines()))
    if groups := [part for part in value.values() if isinstance(part, list)]:
        return _texts(groups)
    order = {"quantity": 0, "amount": 0, "unit": 1}
    parts = sorted(value.items(), key=lambda part: order.get(part[0], len(order)))
    said = [part for name, part in parts if name in order or isinstance(part, str)]
    return list(_on_one_line([" ".join(_texts(said))]))


def _headed(text: str) -> str:
    """With headings for the sentences that announce a part, if the list has no heading."""
    lines = text.splitlines()
    headings = (HEADING.match(line) for line in _lines(text))
    if any(heading and heading["ingredients"] for heading in headings):
        return text
    return "\n".join(x if _is_marked(x) else _ANNOUNCING.sub(r"\n\1:", x) for x in lines)


def _lines(text: str) -> Iterator[str]:
    """Without their styling, and with a list that follows its heading on lines of its own."""
    for written in text.splitlines():
        line = _QUALIFIED.sub("", _PICTURES.sub("", unstyled(written)))
        heading = HEADING.match(line)
        if heading and heading["ingredients"] and (rest := line[heading.end() :].strip()):
            yield heading[0]
            items = re.split(r"; " if ";" in rest else ", ", rest.removesuffix("."))
            yield from (f"- {item.removeprefix('and ')}" for item in items)
        else:
            # An indented line belongs to the item above it, and so starts no remark.
            yield line if not written[:1].isspace() or _is_marked(line) else line and f"- {line}"


def _from_lines(lines: list[str], lexicon: Lexicon) -> Recipe:
    headings = {at: found for at, line in enumerate(lines) if (found := HEADING.match(line))}
    lists = [at for at, found in headings.items() if found["ingredients"]]
    if not lists:
        recipe = read_plain_text("\n".join(lines), "The answer", lexicon)
        if all(map(_is_prose, recipe.ingredients)):
            raise RecipeDataError("The answer has steps, and no ingredients above them.")
        return recipe
    start = min(headings)
    method = next(
        (at for at in headings if at > lists[0] and not headings[at]["ingredients"]), None
    )
    # A model that rambles starts on a second recipe, and only the first is its answer.
    again = (at for at in lists if method and at > method and not headings[at]["part"])
    stop = next(again, len(lines))
    end = _end(lines[:stop], method + 1) if method else stop

    above = [line for line in lines[:start] if line]
    title = next(filter(_is_title, above), "")
    body = "\n".join(lines[start:end])
    recipe = read_plain_text(body, "The answer", lexicon, title or "-", may_lack_steps=True)
    notes = [*(line for line in above if line != title), *recipe.notes, *filter(None, lines[end:])]
    return replace(recipe, title=re.sub(r"(?i)^(?:title|recipe): ", "", title), notes=notes)


def _end(lines: list[str], first: int) -> int:
    """Where the steps end: at a heading of remarks, or at a paragraph after the last marked one."""
    end = next((at for at in range(first, len(lines)) if _REMARKS.match(lines[at])), len(lines))
    last = max((at for at in range(first, end) if _is_marked(lines[at])), default=None)
    if last is None:
        return end
    # "Step 3" or "3. Bake:" only heads the paragraph below it.
    is_label = len(lines[last].split()) <= 5 and not lines[last].endswith((".", "!"))
    last = next((at for at in range(last + is_label, end) if lines[at]), last)
    return next((at for at in range(last, end) if not lines[at]), end)


def _is_marked(line: str) -> bool:
    return bool(BULLET.match(line) or NUMBER.match(line))


def _is_prose(line: str) -> bool:
    """Whether it introduces something, or tells the cook to do something."""
    is_order = line.endswith(".") and line.partition(" ")[0].lower() in VERBS
    return is_order or line.endswith(":")


def _is_title(line: str) -> bool:
    is_sentence = line.endswith((".", "!", "?", ":"))
    return not is_sentence and len(line.split()) <= _TITLE_WORDS and any(map(str.isalpha, line))
