"""Edits a recipe by the votes of the nearest recipes that meet the diet. Nothing is trained."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recipedata.editing.fitting import Likeness, fit_steps, likeness
from recipedata.editing.interface import Recipe, Request
from recipedata.editing.neighbours import Nearest, Neighbours
from recipedata.editing.substitutions.rules import breaks_diet, may_stay, suits
from recipedata.ingredients.lexicon import Lexicon


class Voting(NamedTuple):
    """A purchase's share is the weight of the neighbours that have it, over that of them all."""

    #: A neighbour's weight is its cosine to this power.
    power: int = 8
    #: The share that keeps a food of the base.
    to_keep: float = 0.0
    #: The share that lets a food replace one that breaks the diet, if they only share a job.
    to_replace: float = 0.02
    #: Each further degree of likeness multiplies a replacement's share by this.
    for_likeness: int = 30
    #: The share that adds a food which replaces none.
    to_add: float = 0.7


VOTING = Voting()


def edit_by_consensus(
    requests: Sequence[Request], neighbours: Neighbours, lexicon: Lexicon, voting: Voting = VOTING
) -> list[Recipe]:
    edited = {}
    # One base is in several pairs.
    for request, nearest in dict(zip(requests, neighbours.nearest(requests), strict=True)).items():
        foods = _elected(request, _shares(nearest, voting.power), lexicon, voting)
        edited[request] = Recipe(request.recipe.title, foods, fit_steps(request, foods, lexicon))
    return [edited[request] for request in requests]


def _shares(nearest: Nearest, power: int) -> dict[str, float]:
    """Each purchase's share, largest first."""
    weights = [cosine**power for cosine in nearest.cosines.tolist()]
    lists = nearest.recipes["purchases"].gather(nearest.rows).to_list()
    votes: dict[str, float] = defaultdict(float)
    for weight, purchases in zip(weights, lists, strict=True):
        for purchase in purchases:
            votes[purchase] += weight
    total = sum(weights)
    return {name: votes[name] / total for name in sorted(votes, key=lambda n: (-votes[n], n))}


def _elected(
    request: Request, shares: Mapping[str, float], lexicon: Lexicon, voting: Voting
) -> list[str]:
    """The base's foods, each kept, replaced or dropped, and then the added ones."""
    base, diets = request.recipe.ingredients, request.diets
    bought = set(map(lexicon.purchase, base))
    offered = {
        name: share
        for name, share in shares.items()
        if name not in bought and all(suits(name, diet, lexicon) for diet in diets)
    }

    def outcome(food: str) -> str | None:
        if any(breaks_diet(food, diet, lexicon) for diet in diets):
            votes = {
                name: share * voting.for_likeness ** (alike - Likeness.same_job)
                for name, share in offered.items()
                if (alike := likeness(food, name, diets, lexicon))
            }
            if votes and votes[best := max(votes, key=votes.__getitem__)] >= voting.to_replace:
                return best
        is_wanted = shares.get(lexicon.purchase(food), 0) >= voting.to_keep
        return food if is_wanted and may_stay(food, diets, lexicon) else None

    added = [name for name, share in offered.items() if share >= voting.to_add]
    return list(dict.fromkeys([*filter(None, map(outcome, base)), *added]))
