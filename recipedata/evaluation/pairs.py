"""SHARE's metrics: how near an edited recipe is to its target, and whether it keeps the diet."""

from collections.abc import Collection, Mapping
from itertools import chain
from typing import Any

import polars as pl

from recipedata.editing.dish import Dish, mentions, stood_in_for
from recipedata.editing.items import Item, distinct, read_items
from recipedata.evaluation.matching import matched
from recipedata.evaluation.sets import agreement
from recipedata.evaluation.statistics import means, rounded
from recipedata.evaluation.text_metrics import distinct_bigrams, rouge_l, tokens
from recipedata.evaluation.trees import nted, workflow
from recipedata.ingredients.lexicon import Lexicon, Verdict

METRICS = (
    *("iou", "f1", "insertion_precision", "insertion_f1", "deletion_precision", "deletion_f1"),
    *("rouge_l", "nted", "list_violations", "list_unknown", "step_violations"),
)


def score_pairs(
    pairs: pl.DataFrame, predictions: pl.DataFrame, lexicon: Lexicon, known: Collection[str] = ()
) -> dict[str, float | None]:
    """Each metric over all pairs. `known` names stand for themselves, as the pairs' own do."""
    predictions = matched(pairs, predictions, "pair_id")
    return means(pair_scores(pairs, predictions, lexicon, known)) | diversity(predictions)


def diversity(predictions: pl.DataFrame) -> dict[str, float | None]:
    """The one metric that is of a set of predictions, and no mean."""
    return {"distinct_2": rounded(distinct_bigrams(map(tokens, predictions["steps"].to_list())))}


def pair_scores(
    pairs: pl.DataFrame, predictions: pl.DataFrame, lexicon: Lexicon, known: Collection[str] = ()
) -> pl.DataFrame:
    """A row of metrics for each pair and the prediction in the same place."""
    known = distinct(pairs["base_ingredients"], pairs["target_ingredients"]).union(known)
    items = read_items(predictions["ingredients"], known, lexicon)
    edits = predictions.select("ingredients", "steps").iter_rows()
    rows = [
        _score(pair, [items[text] for text in texts], tuple(steps), lexicon)
        for pair, (texts, steps) in zip(pairs.iter_rows(named=True), edits, strict=True)
    ]
    return pl.DataFrame(rows, schema=dict.fromkeys(METRICS, pl.Float64))


def _score(
    pair: Mapping[str, Any], items: list[Item], steps: tuple[str, ...], lexicon: Lexicon
) -> dict[str, float]:
    diet, title = pair["diet"], pair["base_title"]
    base, wanted = set(pair["base_ingredients"]), set(pair["target_ingredients"])
    foods = {food for item in items for food in item.keeps.get(diet, item.foods)}
    edited = Dish(title, tuple(sorted(foods)), steps)
    target = Dish(title, tuple(sorted(wanted)), tuple(pair["target_steps"]))

    whole = agreement(foods, wanted)
    inserted = agreement(foods - base, wanted - base)
    deleted = agreement(base - foods, base - wanted)
    scores = {
        "iou": whole.iou,
        "f1": whole.f1,
        "insertion_precision": inserted.precision,
        "insertion_f1": inserted.f1,
        "deletion_precision": deleted.precision,
        "deletion_f1": deleted.f1,
        "rouge_l": rouge_l(tokens(steps), tokens(target.steps)),
        "nted": nted(workflow(edited, lexicon), workflow(target, lexicon)),
    }
    if diet in lexicon.diets:
        verdicts = {item.verdicts[diet] for item in items}
        # A target may list "oil or butter" and go on to say "butter". What the reference
        # answer says is not held against a prediction, unless that lists the food too.
        excused = banned_in_steps(target, diet, lexicon) - foods
        scores["list_violations"] = float(Verdict.violates in verdicts)
        scores["list_unknown"] = float(Verdict.unknown in verdicts)
        scores["step_violations"] = float(bool(banned_in_steps(edited, diet, lexicon) - excused))
    return scores


def banned_in_steps(dish: Dish, diet: str, lexicon: Lexicon) -> set[str]:
    """The foods that break the diet and that the steps call for. A mere suggestion is no call."""
    found = [m for m in chain(*mentions(dish, lexicon)) if m.listed or m.use == "used"]
    foods = {mention.ingredient for mention in found}
    foods |= {food for m in found if m.use == "used" and (food := stood_in_for(m, lexicon))}
    return {food for food in foods if lexicon.verdict(food, diet)[0] is Verdict.violates}
