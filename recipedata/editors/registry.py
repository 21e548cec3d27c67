"""The baseline editors by name, and their scores on the test pairs and the critiques."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

import polars as pl

from recipedata.editors.neighbours.consensus import edit_by_consensus
from recipedata.editors.neighbours.retrieval import retrieve
from recipedata.editors.neighbours.search import Neighbours
from recipedata.editors.rules.coarse_rule import edit_coarse
from recipedata.editors.rules.editor import RuleEditor
from recipedata.food.lexicon import Lexicon, Rule, Rulebook
from recipedata.recipe.request import Editor, copy, predict
from recipedata.scoring.metrics import Totals, score_critiques, score_pairs
from recipedata.tables.running import collector_paused

Scores = dict[str, Totals]

# The stage reruns whenever the pairs change, so its time must not grow with the corpus.
#: Neighbours come from this many shards of 25,000 recipes, evenly spaced.
MAX_SHARDS = 4
#: For each action, this many critiques are scored, evenly spread over the ingredients.
MAX_CRITIQUES = 200


@dataclass(frozen=True)
class Corpus:
    """What editors are made from: the configs of a release, or of a build on its way to one."""

    #: Gives the shards of the config with that name.
    shards: Callable[[str], Sequence[pl.LazyFrame]]
    lexicon: Lexicon

    def scan(self, config: str) -> pl.LazyFrame:
        return pl.concat(self.shards(config))

    @cached_property
    def neighbours(self) -> Neighbours:
        shards = self.shards("recipes")
        chosen = pl.concat(shards[:: ceil(len(shards) / MAX_SHARDS)])
        return Neighbours(chosen.filter("trainable"), self.lexicon)

    @cached_property
    def coarse(self) -> pl.DataFrame | None:
        """The coarse vocabulary, if the critiques are in it."""
        is_coarse = self.scan("critiques").select(pl.col("vocabulary").eq("coarse").any())
        return self.scan("coarse_vocabulary").collect() if is_coarse.collect().item() else None


def _copy(_: Corpus) -> Editor:
    return copy


def _rule(corpus: Corpus) -> Editor:
    return RuleEditor(corpus.lexicon.rulebook, corpus.lexicon)


def _rule_for_critiques(corpus: Corpus) -> Editor:
    if corpus.coarse is None:
        return _rule(corpus)
    return partial(edit_coarse, vocabulary=corpus.coarse, lexicon=corpus.lexicon)


def _mined(corpus: Corpus) -> Editor:
    mined = corpus.scan("substitutions").filter(source="mined").collect()
    rules = map(Rule._make, mined.select(Rule._fields).rows())
    return RuleEditor(Rulebook(rules, corpus.lexicon), corpus.lexicon)


def _retrieval(corpus: Corpus) -> Editor:
    return partial(retrieve, neighbours=corpus.neighbours)


def _consensus(corpus: Corpus) -> Editor:
    return partial(edit_by_consensus, neighbours=corpus.neighbours, lexicon=corpus.lexicon)


#: For each baseline, the tasks that it does, and what makes its editor for each.
BASELINES: dict[str, dict[str, Callable[[Corpus], Editor]]] = {
    "copy": {"pairs": _copy, "critiques": _copy},
    "rule": {"pairs": _rule, "critiques": _rule_for_critiques},
    "mined": {"pairs": _mined},
    "retrieval": {"pairs": _retrieval},
    "consensus": {"pairs": _consensus},
}


def _editors(task: str, corpus: Corpus) -> dict[str, Editor]:
    return {name: tasks[task](corpus) for name, tasks in BASELINES.items() if task in tasks}


@collector_paused()
def score_on_pairs(pairs: pl.DataFrame, corpus: Corpus) -> Scores:
    if pairs.is_empty():
        return {}
    return {
        name: score_pairs(pairs, predict(editor, pairs), corpus.lexicon).totals()
        for name, editor in _editors("pairs", corpus).items()
    }


@collector_paused()
def score_on_critiques(critiques: pl.DataFrame, corpus: Corpus) -> Scores:
    editors, scores = _editors("critiques", corpus), {}
    for (action,), every in critiques.sort("action").group_by("action", maintain_order=True):
        count = min(len(every), MAX_CRITIQUES)
        spread = [len(every) * at // count for at in range(count)]
        some = every.sort("ingredient", "critique_id")[spread]
        share = f", {len(some):,} of {len(every):,}" if len(some) < len(every) else ""
        for name, editor in editors.items():
            scored = score_critiques(some, predict(editor, some), corpus.lexicon, corpus.coarse)
            scores[f"{name} ({action}{share})"] = scored.totals()
    return scores
