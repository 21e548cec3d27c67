"""Reads ingredient lines. A build, `parse` and `ParsedRecipe` all use this reader."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import polars as pl

from recipedata.files.repair import repair
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.amounts import slashes
from recipedata.recipe.amounts.preparation import preparation
from recipedata.recipe.amounts.tokens import outline
from recipedata.recipe.amounts.totals import Stated, stated_amounts
from recipedata.recipe.lines.cues import Cues, cues_in
from recipedata.recipe.lines.grammar import Choice, Grammar, Reading
from recipedata.recipe.lines.judgement import allergens_in, entries, judge, unrecognised
from recipedata.recipe.lines.line import Line
from recipedata.recipe.lines.names import find_names
from recipedata.recipe.lines.phrases import Food
from recipedata.recipe.lines.references import cites_recipe, is_titled
from recipedata.recipe.lines.scanner import Scanner
from recipedata.recipe.lines.skeleton import hyphenated, numbered, skeleton
from recipedata.recipe.lines.weighing import NO_FOOD, weigh
from recipedata.recipe.patterns import Text

#: A longer line is not read, and its verdicts are `unknown`.
MAX_LINE_LENGTH = 2000
#: From this many lines on, polars matches the patterns sooner than Python does.
MANY_LINES = 500
_TOO_LONG = Reading("food", (Choice((Food("", f"a line of over {MAX_LINE_LENGTH} characters"),)),))
_REMEMBERED_LINES = 400_000


class LineReader:
    """Holds a lexicon's indexes, and remembers the foods of the lines that it has read."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._scanner = Scanner(lexicon)
        self._numbers = numbered(lexicon.spellings())
        self._hyphens = hyphenated(lexicon.spellings())
        self.of_name = lru_cache(maxsize=1 << 16)(self._of_name)
        self._forget()

    def _forget(self) -> None:
        self._reading = cache(Grammar(self._lexicon, self._scanner).read)
        self._foods = cache(self._foods_of)

    def read(self, texts: Sequence[str], lost_slashes: bool = False) -> Iterator[Line]:
        """With `lost_slashes`, the amounts of lines such as "12 cup milk" are repaired."""
        if self._reading.cache_info().currsize > _REMEMBERED_LINES:
            self._forget()
            gc.collect()
        short = [text if len(text) <= MAX_LINE_LENGTH else "" for text in texts]
        for text, name, found in zip(texts, find_names(short), self._matched(short), strict=True):
            bare, is_cited, titled, outlined, prepared, *cues = found
            reading = self._reading(bare) if len(text) <= MAX_LINE_LENGTH else _TOO_LONG
            foods = self._foods(reading, is_cited or (titled and reading.is_composed))
            first = foods.ingredients[0] if foods.ingredients else ""
            name = name if foods.kind == "food" else ""
            stated, weight = Stated(), NO_FOOD
            if foods.kind in ("food", "equipment"):
                food = None
                if lost_slashes and slashes.SUSPECT.search(outlined):
                    food = slashes.food_of(text, name, self._lexicon.kinds(first))
                stated = stated_amounts(outlined, food)
            else:
                prepared = ""
            if foods.kind == "food":
                weight = weigh(first, stated, Cues(*cues), foods.is_optional, self._lexicon)
            yield foods._replace(
                text=text, name=name, stated=stated, preparation=prepared or None, weight=weight
            )

    def _matched(self, texts: Sequence[str]) -> Iterable[Iterable[Any]]:
        """The values of `_patterns` for each line."""
        if len(texts) < MANY_LINES:
            return (self._patterns(text).values() for text in texts)
        found = pl.LazyFrame({"line": texts}).select(**self._patterns(pl.col("line"))).collect()
        return zip(*(column.to_list() for column in found), strict=True)

    def _patterns(self, line: Text) -> dict[str, Any]:
        """All that regular expressions find in a line, or in a column of lines."""
        return {
            "skeleton": skeleton(line, self._numbers, self._hyphens),
            "is_cited": cites_recipe(line),
            "is_titled": is_titled(line),
            "outline": outline(line),
            "preparation": preparation(line),
            **cues_in(line),
        }

    def _foods_of(self, reading: Reading, is_recipe: bool) -> Line:
        """A line with its foods and verdicts, and as yet no text or amount."""
        choices, lexicon = reading.choices, self._lexicon
        return Line(
            text="",
            kind=reading.kind,
            ingredients=entries(choices),
            unrecognised=unrecognised(reading),
            named=tuple(dict.fromkeys(food.entry for food in reading.named if food.entry)),
            warned=tuple(dict.fromkeys(food.entry for food in reading.warned if food.entry)),
            is_optional=bool(choices) and all(choice.optional for choice in choices),
            has_alternatives=any(len(choice.foods) > 1 for choice in choices),
            diets={diet: judge(reading, is_recipe, diet, lexicon) for diet in lexicon.diets},
            allergens=allergens_in(reading, is_recipe, lexicon),
            name="",
        )

    def _of_name(self, name: str) -> Line:
        food = Food(name) if name in self._lexicon else Food("", name)
        return self._foods(Reading("food", (Choice((food,)),)), False)._replace(
            text=name, name=name
        )


line_reader = lru_cache(maxsize=2)(LineReader)


def read_lines(texts: Iterable[str], lexicon: Lexicon, lost_slashes: bool = False) -> list[Line]:
    """Reads lines as a user gave them. Each is first repaired as a build repairs its source."""
    given = list(texts)
    # Neither polars nor a UTF-8 file holds a lone surrogate.
    valid = (text.encode(errors="replace").decode() for text in given)
    mended = [repair(text).strip() if len(text) <= MAX_LINE_LENGTH else text for text in valid]
    lines = line_reader(lexicon).read(mended, lost_slashes)
    return [line._replace(text=text) for text, line in zip(given, lines, strict=True)]


def read_line(text: str, lexicon: Lexicon) -> Line:
    return read_lines([text], lexicon)[0]


def read_names(names: Iterable[str], lexicon: Lexicon) -> list[Line]:
    """For each name, the line that is just that food, whether or not the lexicon has it."""
    return list(map(line_reader(lexicon).of_name, names))


def read_names_or_lines(
    texts: Iterable[str], lexicon: Lexicon, names: Collection[str] = (), lost_slashes: bool = False
) -> dict[str, Line]:
    """Reads each distinct text of lists that may hold names, as a release's `ingredients` do.

    A text that is a lexicon entry, or one of `names`, is that food. Any other is read as a line.
    """
    distinct, spellings = set(texts), lexicon.spellings()
    known = {text for text in distinct if text in names or spellings.get(text) == text}
    free = sorted(distinct - known)
    lines = read_lines((text.replace("_", " ") for text in free), lexicon, lost_slashes)
    read = {text: line._replace(text=text) for text, line in zip(free, lines, strict=True)}
    return read | {line.text: line for line in read_names(known, lexicon)}
