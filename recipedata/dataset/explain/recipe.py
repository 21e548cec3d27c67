"""One recipe: where it came from, how it was read, its diets and its copies."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from recipedata.dataset.diets.labels import weigh_diets, weigh_soft_diets
from recipedata.dataset.explain.outline import first_few
from recipedata.dataset.explain.pairing import explain_pairs
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.normalize.contents import Readings, damaged_sources
from recipedata.dataset.schemas.build import (
    CONTENTS,
    GROUPS,
    HELD_OUT,
    LABELS,
    NUTRITION,
    READINGS,
    RECORDS,
    REFERENCES,
)
from recipedata.dataset.schemas.released import CRITIQUES, MINIMAL_EDITS, REJECTS, REQUESTS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report.build import Build
from recipedata.files.terminal import Note
from recipedata.recipe.lines import Line
from recipedata.recipe.nutrition import weights
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe
from recipedata.recipe.steps import Sentence

_UNITS = {"calorie": "kcal", "carb": "g of carbohydrate", "fat": "g of fat", "sugar": "g of sugar"}
EVIDENCE = {
    "tag": "its tags",
    "title": "its title",
    "ingredients": "every line being ok",
    "nutrition": "its figures",
}


def explain_recipe(build: Build[Settings], id_: str) -> Iterator[Note]:
    """A note for each source record that has the id."""
    for reject in build.rows(REJECTS, id=id_):
        why = f"Rejected ({reject['reason']}): {reject['detail']}"
        yield Note(f"{id_} in {build.corpus}", [_origin(reject), why])
    recipe = build.scan(RECORDS).filter(id=id_).collect()
    if recipe.is_empty():
        return
    recipe = recipe.join(build.scan(CONTENTS).filter(id=id_).collect(), on="id")
    recipe = recipe.join(build.scan(NUTRITION).filter(id=id_).collect(), on="id")
    record, (group,) = recipe.row(0, named=True), build.rows(GROUPS, id=id_)
    parsed = _parsed(build, record)
    chosen_by = "the source" if record["partition"] else "a hash of its family"
    held_out = build.rows(HELD_OUT, family=group["family"])
    critiques = [f"{c['action']} {c['ingredient']}" for c in build.rows(CRITIQUES, recipe_id=id_)]
    requests = [" and ".join(one["diets"]) for one in build.rows(REQUESTS, recipe_id=id_)]
    edits = [one["diet"] for one in build.rows(MINIMAL_EDITS, recipe_id=id_)]
    yield Note(
        f"{record['title']} ({id_} in {build.corpus})",
        [
            _origin(record),
            f"Source: {record['source']}, where its id is {record['source_id']}",
            *([f"Address: {record['url']}"] if record["url"] else []),
            f"Partition: {group['partition']}, by {chosen_by}",
            f"Split: {held_out[0]['split'] if held_out else 'train'}",
            Note("Lines", _lines(parsed)),
            Note("Steps", [_sentence(one) for step in parsed.steps for one in step.sentences]),
            Note("Nutrition", list(_nutrition(record))),
            Note("Diets", list(_diets(build, recipe))),
            Note("Duplicates", _copies(build, group) or ["None."]),
            Note("Pairs", explain_pairs(build, id_)),
            f"Critiques: {', '.join(critiques) or 'none'}",
            f"Requests: {', '.join(requests) or 'none'}",
            f"Minimal edits: {', '.join(edits) or 'none'}",
        ],
    )


def _origin(record: dict[str, Any]) -> str:
    return f"From {record['file']}, record {record['position']:,}"


def _parsed(build: Build[Settings], record: dict[str, Any]) -> ParsedRecipe:
    recipe = Recipe(record["title"], record["lines"], record["steps"])
    is_damaged = bool(damaged_sources(build.scan(RECORDS).filter(source=record["source"])))
    return ParsedRecipe.read(recipe, lexicon_of(build.workspace), is_damaged)


def _lines(parsed: ParsedRecipe) -> list[Note]:
    """Each line with its weight as it is eaten, and then what the steps add."""
    eaten = weights(parsed)
    listed = [_line(line._replace(weight=w)) for line, w in zip(parsed.lines, eaten, strict=False)]
    more = (
        Note("From the steps", [f"{w.grams:g} g: {w.explanation}"]) for w in eaten[len(listed) :]
    )
    return [*listed, *more]


def _line(line: Line) -> Note:
    foods = [*line.ingredients, *(f"{name} (not recognised)" for name in line.unrecognised)]
    doubts = [f"{d} {one.verdict}: {one.reason}" for d, one in line.diets.items() if one.reason]
    if line.kind != "food":
        return Note(f"{line.text} -> ({line.kind}, skipped)", doubts)
    grams = "not weighed" if line.grams is None else f"{line.grams:g} g"
    read_as = ", ".join(foods) or "not recognised"
    return Note(f"{line.text} -> {read_as}", [*doubts, f"{grams}: {line.weight.explanation}"])


def _sentence(sentence: Sentence) -> Note:
    parts = {
        "Foods": [
            food.ingredient + ("" if food.listed else f" (not listed, {food.use})")
            for food in sentence.foods
        ],
        "Actions": [action.verb for action in sentence.actions],
        "Times": [time.text for time in sentence.times],
        "Temperatures": [heat.text for heat in sentence.temperatures],
    }
    found = (f"{part}: {', '.join(dict.fromkeys(some))}" for part, some in parts.items() if some)
    return Note(sentence.text, list(filter(None, ["; ".join(found)])))


def _nutrition(record: dict[str, Any]) -> Iterator[str]:
    for per, words in (("per_100g", "In 100 g"), ("per_serving", "In a serving")):
        figures = ((record[f"{name}_{per}"], unit) for name, unit in _UNITS.items())
        if known := ", ".join(f"{value:g} {unit}" for value, unit in figures if value is not None):
            yield f"{words}, by the {record[f'{per}_from']}: {known}"
    yield f"{record['nutrition_cover']:.0%} of its food lines could be weighed."
    if record["is_drink"]:
        yield "It is judged by the limits for drinks."


def _diets(build: Build[Settings], recipe: pl.DataFrame) -> Iterator[Note]:
    lexicon, claims = lexicon_of(build.workspace), build.workspace.settings.claims
    labels = {label["diet"]: label for label in build.rows(LABELS, id=recipe["id"].item())}
    references = build.scan(REFERENCES).collect()
    readings = Readings(build.scan(READINGS).filter(pl.col("line").is_in(recipe["lines"])))
    findings = weigh_diets(recipe, readings, references, lexicon, claims)
    soft = weigh_soft_diets(recipe, claims, build.workspace.settings.nutrition)
    found = {finding["diet"]: finding for finding in (*findings.to_dicts(), *soft.to_dicts())}
    for diet in dict.fromkeys((*lexicon.diets, *claims)):
        if label := labels.get(diet):
            evidence = " and ".join(EVIDENCE[kind] for kind in label["evidence"])
            yield Note(f"{diet}: yes, by {evidence}", _caveats(label))
        else:
            yield _lost(diet, found.get(diet))


def _caveats(label: dict[str, Any]) -> list[str]:
    pairs = zip(label["caveats"], label["caveat_reasons"], strict=True)
    return [f"Caveat: {text} ({reason})" for text, reason in pairs]


def _lost(diet: str, finding: dict[str, Any] | None) -> Note:
    if finding is None:
        return Note(f"{diet}: no, as neither a tag nor the title claims it, and no figure shows it")
    if not finding["reason"]:
        doubt = "the title names a banned food" if finding["lines_ok"] else "not every line is ok"
        return Note(f"{diet}: no, as no tag or title claims it and {doubt}", _caveats(finding))
    claim = next((kind for kind in ("tag", "title") if finding[kind]), None)
    outcome = f"claimed by {EVIDENCE[claim]}, and withdrawn" if claim else "no"
    cause = ": ".join(filter(None, (finding.get("text"), finding["detail"])))
    return Note(f"{diet}: {outcome} ({finding['reason']})", [cause])


def _copies(build: Build[Settings], group: dict[str, Any]) -> list[str]:
    copies = (
        build.scan(GROUPS)
        .filter(pl.col("id") != group["id"], family=group["family"])
        .join(build.scan(RECORDS).select("id", "title"), on="id")
        .select("id", "title", edited=pl.col("cluster") != group["cluster"])
        .sort("edited", "id")
        .collect()
    )
    lines = (
        f"{'Edited copy' if edited else 'Repost'}: {title} ({id_})"
        for id_, title, edited in copies.iter_rows()
    )
    return first_few(lines, len(copies))
