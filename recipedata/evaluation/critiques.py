"""RecipeCrit's metrics: whether an edit does as asked, stays near its base and is coherent."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import polars as pl

from recipedata.editing import coarse_terms as coarse
from recipedata.editing.dish import Dish, mentions, stood_in_for
from recipedata.editing.items import distinct, read_items
from recipedata.errors import RecipeDataError
from recipedata.evaluation.matching import matched
from recipedata.evaluation.sets import agreement
from recipedata.evaluation.statistics import means
from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.mentions.phrases import stems_of

METRICS = (
    *("success", "list_success", "iou", "f1"),
    *("coherence_precision", "coherence_recall", "coherence_f1"),
)


class _Edit(NamedTuple):
    dish: Dish
    #: The list in the critiques' vocabulary, with the canonical foods behind each term.
    listed: dict[str, set[str]]


def score_critiques(
    critiques: pl.DataFrame,
    predictions: pl.DataFrame,
    lexicon: Lexicon,
    coarse_vocabulary: pl.DataFrame | None,
    known: Collection[str] = (),
) -> dict[str, float | None]:
    """Each metric over all critiques. `known` names stand for themselves, as their own do."""
    predictions = matched(critiques, predictions, "critique_id")
    return means(critique_scores(critiques, predictions, lexicon, coarse_vocabulary, known))


def critique_scores(
    critiques: pl.DataFrame,
    predictions: pl.DataFrame,
    lexicon: Lexicon,
    coarse_vocabulary: pl.DataFrame | None,
    known: Collection[str] = (),
) -> pl.DataFrame:
    """A row of metrics for each critique and the prediction in the same place."""
    vocabulary = _vocabulary(critiques, coarse_vocabulary)
    asked = critiques["ingredient"].implode()
    # Coarse entries are spelled as their source spelled them, so they need reading as lines do.
    own = distinct(critiques["ingredients"], asked) if vocabulary is None else set()
    items = read_items(pl.concat([predictions["ingredients"], asked]), own.union(known), lexicon)
    term_of_item = None if vocabulary is None else coarse.item_terms(items, vocabulary)

    edits = []
    answers = predictions.select("ingredients", "steps").iter_rows()
    for title, (texts, steps) in zip(critiques["title"], answers, strict=True):
        listed: dict[str, set[str]] = {}
        for text in texts:
            foods = items[text].foods
            for term in foods if term_of_item is None else term_of_item[text]:
                listed.setdefault(term, set()).update([term] if term_of_item is None else foods)
        edits.append(_Edit(Dish(title, _sorted(*listed.values()), tuple(steps)), listed))

    named = {m.ingredient for edit in edits for m in chain(*mentions(edit.dish, lexicon))}
    term_of = None if vocabulary is None else coarse.entries(named, vocabulary)
    rows = [
        _score(critique, items[critique["ingredient"]].foods, edit, term_of, lexicon)
        for critique, edit in zip(critiques.iter_rows(named=True), edits, strict=True)
    ]
    return pl.DataFrame(rows, schema=dict.fromkeys(METRICS, pl.Float64))


def _vocabulary(critiques: pl.DataFrame, given: pl.DataFrame | None) -> pl.DataFrame | None:
    if not critiques["vocabulary"].eq("coarse").any():
        return None
    if given is None or given.is_empty():
        raise RecipeDataError(
            "These critiques are in the coarse vocabulary, and the release has no "
            "coarse_vocabulary. Download or build the whole release again."
        )
    return given


def _score(
    critique: Mapping[str, Any],
    asked_foods: tuple[str, ...],
    edit: _Edit,
    term_of: Mapping[str, str] | None,
    lexicon: Lexicon,
) -> dict[str, float]:
    term, listed = critique["ingredient"], edit.listed.keys()
    in_steps = _terms_in_steps(edit, term_of, lexicon)
    if term_of is not None:
        # A coarse entry is all that has its word, and the lexicon may not know the food.
        words = _spaced("\n".join(edit.dish.steps))
        in_steps |= {name for name in (*listed, term) if _spaced(name.replace("_", " ")) in words}
    if critique["action"] == "add":
        in_list = term in listed
        success = in_list and term in in_steps
    else:
        in_list = term not in listed
        success = in_list and term not in in_steps and not _lingers(asked_foods, edit.dish, lexicon)

    fidelity = agreement(listed, set(critique["ingredients"]))
    # An empty recipe is not a coherent one.
    _, precision, recall, f1 = agreement(in_steps, listed) if listed else (0.0, 0.0, 0.0, 0.0)
    return {
        "success": float(success),
        "list_success": float(in_list),
        "iou": fidelity.iou,
        "f1": fidelity.f1,
        "coherence_precision": precision,
        "coherence_recall": recall,
        "coherence_f1": f1,
    }


def _terms_in_steps(edit: _Edit, term_of: Mapping[str, str] | None, lexicon: Lexicon) -> set[str]:
    """The listed terms that the steps mention, and the unlisted ones that they call for."""
    found = list(chain(*mentions(edit.dish, lexicon)))
    mentioned = {m.ingredient for m in found if m.listed}
    further = {m.ingredient for m in found if not m.listed and m.use == "used"}
    terms = {term for term, foods in edit.listed.items() if not foods.isdisjoint(mentioned)}
    if term_of is None:
        return terms | further
    # A food with no coarse entry is missing from the base's own list, so no edit need list it.
    return terms | {term_of[food] for food in further if food in term_of}


def _lingers(removed: tuple[str, ...], dish: Dish, lexicon: Lexicon) -> bool:
    """Whether some words can only mean a removed food: "the cheese", when no cheese is left."""
    restored = dish._replace(foods=_sorted(dish.foods, removed))
    gone = set(removed).difference(dish.foods)
    for before, after in zip(mentions(restored, lexicon), mentions(dish, lexicon), strict=True):
        if places := {mention.start for mention in before if mention.ingredient in gone}:
            explained = {
                m.start for m in after if m.listed and stood_in_for(m, lexicon) not in gone
            }
            if places - explained:
                return True
    return False


def _sorted(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(chain(*groups))))


def _spaced(text: str) -> str:
    return f" {' '.join(stems_of(text))} "
