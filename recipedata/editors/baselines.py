"""Declares the editors that need no training. `predict` runs each, and the build scores most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import ceil
from typing import NamedTuple

import polars as pl

from recipedata.editors.answer import Editor
from recipedata.editors.neighbours.consensus import edit_by_consensus
from recipedata.editors.neighbours.retrieval import retrieve
from recipedata.editors.neighbours.search import Neighbours
from recipedata.editors.rules.editor import RuleEditor
from recipedata.editors.rules.fitting import fit_lines, fit_steps
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, Rule, Rulebook
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request

#: Neighbours come from this many shards of 25,000 recipes, evenly spaced. The build's stage reruns
#: whenever the pairs change, so its time must not grow with the corpus.
MAX_SHARDS = 4
_CHECK, _LABELS = "recipedata check", "the diet labels"


def _no_release(config: str) -> Sequence[pl.LazyFrame]:
    raise RecipeDataError(
        f"This editor reads a release's {config}. Run it with `recipedata predict RELEASE`."
    )


@dataclass(frozen=True)
class Corpus:
    """What editors are made from: a lexicon, and the configs of a release or of a build."""

    lexicon: Lexicon
    #: Gives the shards of the config with that name.
    shards: Callable[[str], Sequence[pl.LazyFrame]] = _no_release

    @cached_property
    def neighbours(self) -> Neighbours:
        shards = self.shards("recipes")
        chosen = pl.concat(shards[:: ceil(len(shards) / MAX_SHARDS)])
        return Neighbours(chosen.filter("trainable"), self.lexicon)


class Baseline(NamedTuple):
    #: For the report.
    summary: str
    make: Callable[[Corpus], Editor]
    tasks: tuple[str, ...] = ("pairs", "requests")
    #: The tasks in which trained models are compared with it.
    beside_models: tuple[str, ...] = ()
    #: The part of the edit score with which it chooses its answers, if any. Rankings say so.
    chooses_with: str | None = None
    #: Whether the dataset's build scores it.
    in_build: bool = True


def copy(requests: Sequence[Request]) -> list[Recipe]:
    return [request.written for request in requests]


def delete(requests: Sequence[Request], lexicon: Lexicon) -> list[Recipe]:
    """Takes each food that breaks a diet out of the list and the steps, and adds nothing."""

    def edit(request: Request) -> Recipe:
        recipe = request.recipe
        if not request.lines:
            named = replace(recipe, ingredients=tuple(ParsedRecipe.read(recipe, lexicon).foods))
            request = replace(request, recipe=named, lines=tuple(recipe.ingredients))
        foods, diets = request.recipe.ingredients, request.diets
        kept = [food for food in foods if not any(lexicon.breaks(food, diet) for diet in diets)]
        return Recipe(
            recipe.title, fit_lines(request, kept, lexicon), fit_steps(request, kept, lexicon)
        )

    return list(map(edit, requests))


def _mined(corpus: Corpus) -> Editor:
    mined = pl.concat(corpus.shards("substitutions")).filter(source="mined").collect()
    rules = map(Rule._make, mined.select(Rule._fields).rows())
    return RuleEditor(corpus.lexicon, Rulebook(rules, corpus.lexicon.with_every_diet))


BASELINES = {
    "copy": Baseline(
        "Returns the recipe unchanged.",
        lambda _: copy,
        tasks=("pairs", "critiques", "requests"),
        beside_models=("pairs",),
    ),
    "delete": Baseline(
        "Deletes the foods that break the diet, and puts nothing in their place.",
        lambda corpus: partial(delete, lexicon=corpus.lexicon),
        beside_models=("pairs",),
        chooses_with=_LABELS,
        in_build=False,
    ),
    "rule": Baseline(
        "Replaces, adds or removes foods in the list and the steps, by rules that a language "
        "model wrote and no cook has tested.",
        lambda corpus: RuleEditor(corpus.lexicon),
        tasks=("pairs", "critiques", "requests"),
        beside_models=("pairs", "critiques"),
        chooses_with=_CHECK,
    ),
    "mined": Baseline(
        "Works like rule, but with the substitutes that the train pairs suggest.",
        _mined,
        chooses_with=_CHECK,
    ),
    "retrieval": Baseline(
        "Returns the most similar train recipe that meets the diet.",
        lambda corpus: partial(retrieve, neighbours=corpus.neighbours),
        chooses_with=_LABELS,
    ),
    "consensus": Baseline(
        "Changes the recipe's foods by a vote of the most similar train recipes that meet the "
        "diet.",
        lambda c: partial(edit_by_consensus, neighbours=c.neighbours, lexicon=c.lexicon),
        beside_models=("pairs",),
        chooses_with=_LABELS,
    ),
}
