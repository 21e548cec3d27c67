"""Ingredient-action trees, and the normalized edit distance between two."""

from functools import lru_cache
from typing import NamedTuple

from edist.ted import standard_ted

from recipedata.benchmark.scoring.actions import actions
from recipedata.benchmark.scoring.steps import REMEMBERED_RECIPES, Dish, mentions
from recipedata.ingredients import Lexicon

#: The distance takes time and memory for each pair of nodes, so later actions are left out.
MAX_ACTIONS = 1000


class Node(NamedTuple):
    """An action. Its children are the foods that it brings in, then the action before it."""

    verb: str
    foods: list[str]


@lru_cache(maxsize=REMEMBERED_RECIPES)
def workflow(dish: Dish, lexicon: Lexicon) -> list[Node]:
    """A tree's actions in order, and last its root, which takes the foods that no verb did.

    A food joins at its first mention: the last verb before it in its sentence, or else the next.
    """
    nodes: list[Node] = []
    waiting: list[str] = []
    seen: set[str] = set()
    for step, found in zip(dish.steps, mentions(dish, lexicon), strict=True):
        in_foods = {place for mention in found for place in range(mention.start, mention.end)}
        events = [(start, False, verb or "") for start, verb in actions(step, in_foods)]
        events += [(m.start, True, m.ingredient) for m in found if m.listed or m.use == "used"]
        joining = waiting
        for _, is_food, name in sorted(events):
            if is_food and name not in seen:
                seen.add(name)
                joining.append(name)
            elif not is_food and name:
                nodes.append(Node(name, waiting))
                joining, waiting = waiting, []
            elif not is_food:
                joining = waiting
    return [Node(verb, sorted(foods)) for verb, foods in (*nodes[:MAX_ACTIONS], ("", waiting))]


def nted(predicted: list[Node], target: list[Node]) -> float:
    """The fewest insertions, deletions and renamings, over the nodes of both less their roots."""
    if predicted == target:
        return 0.0
    (labels, children), (other_labels, other_children) = _preorder(predicted), _preorder(target)
    distance: int = standard_ted(labels, children, other_labels, other_children)
    return distance / (len(labels) + len(other_labels) - 2)


def _preorder(nodes: list[Node]) -> tuple[list[str], list[list[int]]]:
    """Labels and children. edist is quickest when the deepest child is the last."""
    labels: list[str] = []
    children: list[list[int]] = []
    for earlier, (verb, foods) in reversed(list(enumerate(nodes))):
        first = len(labels) + 1
        labels += [f"to {verb}", *foods]
        children += [list(range(first, len(labels) + bool(earlier))), *([] for _ in foods)]
    return labels, children
