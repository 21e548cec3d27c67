"""Answers with the nearest recipe that already meets the diet."""

from collections.abc import Sequence

from recipedata.editors.neighbours.search import Neighbours
from recipedata.recipe.request import Recipe, Request


def retrieve(requests: Sequence[Request], neighbours: Neighbours) -> list[Recipe]:
    """A request with no neighbour gets its own recipe back."""
    nearest = {
        request: found.recipes.row(int(found.rows[0]), named=True)
        for request, found in zip(requests, neighbours.nearest(requests), strict=True)
        if len(found.rows)
    }
    steps = neighbours.steps([row["id"] for row in nearest.values()])
    found = {r: Recipe(n["title"], n["ingredients"], steps[n["id"]]) for r, n in nearest.items()}
    return [found.get(request, request.recipe) for request in requests]
