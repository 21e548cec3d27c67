"""Read ingredient lines into a table, or into dictionaries."""

import gc
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import starmap
from typing import Any, overload

import polars as pl

from recipedata.files.repair import repaired
from recipedata.food.lexicon import DIET_COLUMNS, Lexicon, built_in_lexicon
from recipedata.food.nutrients import Figures
from recipedata.recipe.amounts import read_amounts
from recipedata.recipe.amounts.slashes import sort_of
from recipedata.recipe.lines.grammar import Choice, Grammar, Reading
from recipedata.recipe.lines.judgement import entries, judge
from recipedata.recipe.lines.names import find_names
from recipedata.recipe.lines.phrases import Food
from recipedata.recipe.lines.references import cites_recipe, is_titled
from recipedata.recipe.lines.scanner import Scanner
from recipedata.recipe.lines.skeleton import hyphenated, numbered, skeletons
from recipedata.recipe.lines.weighing import weigh
from recipedata.tables.running import collector_paused, slices

#: A longer line is not read, and its verdicts are `unknown`.
MAX_LINE_LENGTH = 2000
_TOO_LONG = Reading("food", (Choice((Food("", f"a line of over {MAX_LINE_LENGTH} characters"),)),))
_BATCH = 20_000
_REMEMBERED_LINES = 400_000
_SEPARATOR = "\x1f"


class _Reader:
    """A lexicon's indexes, and what has been read with them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._scanner = Scanner(lexicon)
        self._protected = numbered(lexicon.spellings())
        self._hyphens = hyphenated(lexicon.spellings())
        keeps = (f"{diet}_keeps" for diet in lexicon.diets)
        self._lists = ["ingredients", "unrecognised", "named", *keeps]
        self._schema: dict[str, type[pl.DataType]] = {
            **dict.fromkeys(["kind", "ingredients", "unrecognised", "named"], pl.String),
            **dict.fromkeys(["optional", "alternatives"], pl.Boolean),
            **{f"{d}{end}": pl.String for d in lexicon.diets for end in DIET_COLUMNS},
        }
        self._forget()

    def _forget(self) -> None:
        self._read = cache(Grammar(self._lexicon, self._scanner).read)
        self._row = cache(self._describe)

    def read(self, lines: pl.Series, lost_slashes: bool) -> pl.DataFrame:
        if self._read.cache_info().currsize > _REMEMBERED_LINES:
            self._forget()
            gc.collect()
        fits = pl.col("line").str.len_chars() <= MAX_LINE_LENGTH
        table = lines.fill_null("").to_frame("line")
        texts = table.select(pl.when(fits).then("line")).to_series()
        line = pl.col("line").fill_null("")
        cues = texts.to_frame().select(cited=cites_recipe(line), titled=is_titled(line))
        numbers: dict[tuple[Reading, bool], int] = {}
        places = []
        for text, cited, titled in zip(
            skeletons(texts, self._protected, self._hyphens).to_list(),
            *(cue.to_list() for cue in cues),
            strict=True,
        ):
            reading = _TOO_LONG if text is None else self._read(text)
            is_recipe = cited or (titled and reading.is_composed)
            places.append(numbers.setdefault((reading, is_recipe), len(numbers)))
        # Lists cross from Python to polars many times faster as joined strings.
        readings = pl.DataFrame(list(starmap(self._row, numbers)), self._schema, orient="row")
        readings = readings.with_columns(pl.col(self._lists).str.extract_all(f"[^{_SEPARATOR}]+"))
        name = pl.when(pl.col("kind") == "food").then(find_names(texts.fill_null("")))
        table = table.hstack(readings[pl.Series(places, dtype=pl.UInt32)]).select(
            "line", "kind", name.otherwise(pl.lit("")).alias("name"), pl.exclude("line", "kind")
        )
        is_item = pl.col("kind").is_in(["food", "equipment"])
        items = table.select(pl.when(is_item).then(texts)).to_series()
        amounts = read_amounts(items, self._foods(table) if lost_slashes else None)
        return weigh(table.hstack(amounts), self._lexicon)

    def _foods(self, table: pl.DataFrame) -> pl.DataFrame:
        """What the repair of lost slashes needs to know of each line's first food."""
        first = table["ingredients"].list.first()
        sorts = {food: sort_of(self._lexicon.kinds(food)) for food in first.drop_nulls().unique()}
        return table.select("name", sort=first.replace(sorts))

    def _describe(self, reading: Reading, is_recipe: bool) -> tuple[str | bool | None, ...]:
        choices = reading.choices
        foods = [*(food for choice in choices for food in choice.foods), *reading.named]
        lacking = (food.unrecognised for food in foods)
        row: list[str | bool | None] = [
            reading.kind,
            _SEPARATOR.join(entries(choices)),
            _SEPARATOR.join(dict.fromkeys(lacking)),
            _SEPARATOR.join(dict.fromkeys(food.entry for food in reading.named)),
            bool(choices) and all(choice.optional for choice in choices),
            any(len(choice.foods) > 1 for choice in choices),
        ]
        for diet in self._lexicon.diets:
            verdict, reason, keeps, asked = judge(reading, is_recipe, diet, self._lexicon)
            row += [verdict.value, reason, _SEPARATOR.join(keeps), asked.value]
        return tuple(row)


_reader = lru_cache(maxsize=2)(_Reader)


def read_lines(lines: pl.Series, lexicon: Lexicon, lost_slashes: bool = False) -> pl.DataFrame:
    """One row for each line, in order. docs/ingredients.md describes the columns.

    With `lost_slashes`, the amounts of lines such as "12 cup milk" are repaired.
    """
    with collector_paused():
        batches = slices(lines.cast(pl.String), _BATCH)
        return pl.concat(_reader(lexicon).read(batch, lost_slashes) for batch in batches)


@overload
def parse(lines: str, lexicon: Lexicon | None = None) -> dict[str, Any]: ...  # type: ignore[overload-overlap]
@overload
def parse(lines: Iterable[str], lexicon: Lexicon | None = None) -> list[dict[str, Any]]: ...
def parse(
    lines: str | Iterable[str], lexicon: Lexicon | None = None
) -> dict[str, Any] | list[dict[str, Any]]:
    """Read an ingredient line into a dictionary, or many lines into a list of them.

    >>> parse("2 tbsp oil or bacon fat")["diets"]["vegetarian"]
    'depends'
    """
    lexicon = lexicon or built_in_lexicon()
    written = [lines] if isinstance(lines, str) else list(lines)
    # Polars holds no lone surrogate.
    texts = pl.Series(
        "line", [text.encode(errors="replace").decode() for text in written], pl.String
    )
    fits = texts.str.len_chars() <= MAX_LINE_LENGTH
    table = read_lines(repaired(texts.set(~fits, "")).zip_with(fits, texts), lexicon)
    answers = table.select(
        *("line", "name", "ingredients"),
        pl.struct(lexicon.diets).alias("diets"),
        pl.struct(pl.col(f"{diet}_reason").alias(diet) for diet in lexicon.diets).alias("reasons"),
        *("kind", "unrecognised", "optional", "alternatives", "amounts", "preparation"),
        "grams",
        pl.when(pl.col("calorie").is_not_null())
        .then(pl.struct(Figures._fields))
        .alias("nutrition"),
    ).to_dicts()
    for answer, line in zip(answers, written, strict=True):
        answer["line"] = line
    return answers[0] if isinstance(lines, str) else answers
