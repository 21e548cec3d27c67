"""One ingredient: what the lexicon says of it, and where the corpora have it."""

import difflib
from collections.abc import Iterator, Sequence

import polars as pl

from recipedata.dataset.explain.outline import first_few
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.schemas.build import RARE_INGREDIENTS, READINGS
from recipedata.dataset.schemas.released import CRITIQUES, PAIRS, SUBSTITUTIONS, VOCABULARY
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report.build import Build
from recipedata.errors import RecipeDataError
from recipedata.files.terminal import Note
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import parse


def find_ingredients(builds: Sequence[Build[Settings]], text: str) -> list[str]:
    """The text as a corpus's own name for a food, or else the lexicon's entries for it."""
    lexicon, name = lexicon_of(builds[0].workspace), text.lower()
    counted = (VOCABULARY, RARE_INGREDIENTS)
    if any(build.rows(table, ingredient=name) for build in builds for table in counted):
        return [name]
    if entries := list(parse(text, lexicon)["ingredients"]):
        return entries
    close = difflib.get_close_matches(name[:100], lexicon.spellings(), n=1, cutoff=0.75)
    raise RecipeDataError(
        f"{text!r} is neither a recipe's id in {', '.join(build.corpus for build in builds)} "
        "nor an ingredient that we know." + (f" Did you mean {close[0]!r}?" if close else "")
    )


def explain_ingredient(builds: Sequence[Build[Settings]], name: str) -> Note:
    lexicon = lexicon_of(builds[0].workspace)
    synonyms = [text for text, entry in lexicon.spellings().items() if entry == name != text]
    facts = {
        "A kind of": sorted(lexicon.kinds(name) - {name}),
        "Also called": sorted(synonyms),
        "High in": sorted(lexicon.high(name)),
        "Counts as the purchase": sorted({lexicon.purchase(name)} - {name}),
        "Jobs": sorted(lexicon.jobs(name) - {lexicon.plain_form(name)}),
        "In 100 g": list(_figures(name, lexicon)),
    }
    verdicts = [": ".join(filter(None, (d, *lexicon.verdict(name, d)))) for d in lexicon.diets]
    return Note(
        name if name in lexicon else f"{name} (not in the lexicon: add it to overrides.csv)",
        [
            *(f"{fact}: {', '.join(values)}" for fact, values in facts.items() if values),
            Note("Verdicts", verdicts),
            *(Note(f"In {build.corpus}", list(_uses(build, name))) for build in builds),
        ],
    )


def _figures(name: str, lexicon: Lexicon) -> Iterator[str]:
    if usual := lexicon.nutrition(name).get(""):
        yield "{:g} kcal, {:g} g fat, {:g} g carb, {:g} g sugar".format(*usual.figures)


def _uses(build: Build[Settings], name: str) -> Iterator[Note | str]:
    if entry := build.rows(VOCABULARY, ingredient=name):
        yield "{recipes:,} recipes have it. Its vocabulary index is {index}.".format(**entry[0])
    elif rare := build.rows(RARE_INGREDIENTS, ingredient=name):
        yield f"{rare[0]['recipes']:,} recipes have it, which is under vocabulary.min_recipes."
    else:
        yield "No recipe has it."
        return

    lines = (
        build.scan(READINGS)
        .filter(pl.concat_list("ingredients", "unrecognised").list.contains(name))
        .filter(pl.col("count") > 0)
        .select("count", "line")
        .sort("count", "line", descending=[True, False])
        .collect()
    )
    yield Note("Lines", first_few((f"{n:,} x {line}" for n, line in lines.iter_rows()), len(lines)))
    changes = build.scan(PAIRS).select(pl.col("added", "removed").list.contains(name).sum())
    yield "{:,} pairs add it, and {:,} remove it.".format(*changes.collect().row(0))
    if critiques := build.rows(CRITIQUES, ingredient=name):
        yield f"{len(critiques):,} critiques add or remove it."
    if swaps := build.rows(SUBSTITUTIONS, ingredient=name):
        listed = ("{diet}: {substitute} ({source}, support {support})".format(**s) for s in swaps)
        yield Note("Substitutes", first_few(listed, len(swaps)))
