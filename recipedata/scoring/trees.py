"""Ingredient-action trees, and the normalized edit distance between two."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import CACHED_RECIPES


class Node(NamedTuple):
    """An action. Its children are the foods that it brings in, then the action before it."""

    verb: str
    foods: list[str]


@lru_cache(maxsize=CACHED_RECIPES)
def workflow(recipe: ParsedRecipe) -> list[Node]:
    """A tree's actions in order, and last its root, which takes the foods that no verb did.

    A food joins at its first mention: the last verb before it in its sentence, or else the next.
    """
    nodes: list[Node] = []
    waiting: list[str] = []
    seen: set[str] = set()
    for sentence in (sentence for step in recipe.steps for sentence in step.sentences):
        used = (m for m in sentence.foods if m.listed or m.use == "used")
        events = [(start, False, verb) for start, verb in sentence.actions]
        joining = waiting
        for _, is_food, name in sorted([*events, *((m.start, True, m.ingredient) for m in used)]):
            if not is_food:
                nodes.append(Node(name, waiting))
                joining, waiting = waiting, []
            elif name not in seen:
                seen.add(name)
                joining.append(name)
    return [Node(verb, sorted(foods)) for verb, foods in (*nodes, ("", waiting))]


def nted(predicted: list[Node], target: list[Node]) -> float:
    """The fewest insertions, deletions and renamings, over the nodes of both less their roots.

    In preorder, an action of these trees is an ancestor of all that follows, and a food of nothing.
    So an edit is an alignment of the two preorders that pairs actions with actions and foods with
    foods, save that its last pair may be mixed. Against deleting one node and inserting the other,
    a pair saves one edit, and a second if the labels are equal. With each node spelled as its kind
    and then its label, the greatest saving is a longest common subsequence. That is exact, and over
    a hundred times quicker than a general tree library in Python; a test holds it to APTED.
    """
    if predicted == target:
        return 0.0
    one, other = _symbols(predicted), _symbols(target)
    saved = max(LCSseq.similarity(one, other), LCSseq.similarity(one[:-2], other[:-2]) + 1)
    nodes = (len(one) + len(other)) // 2
    return (nodes - saved) / (nodes - 2)


def _symbols(nodes: list[Node]) -> list[str]:
    """Two symbols for each node, in preorder."""
    symbols = []
    for verb, foods in reversed(nodes):
        symbols += ["action", f"action {verb}"]
        for food in foods:
            symbols += ["food", f"food {food}"]
    return symbols
