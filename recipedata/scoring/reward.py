"""`reward`: the score in the form that TRL's trainers call."""

from collections.abc import Mapping, Sequence
from typing import Any

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.request import Recipe
from recipedata.scoring.score import score


def reward(
    completions: Sequence[str | Sequence[Mapping[str, Any]]],
    *,
    title: Sequence[str],
    lines: Sequence[Sequence[str]],
    steps: Sequence[Sequence[str]],
    diets: Sequence[Sequence[str]],
    lexicon: Lexicon | None = None,
    **_: object,
) -> list[float]:
    """The score of each completion, which is a text or a chat that ends with the answer.

    `title`, `lines`, `steps` and `diets` are those columns of `export`'s rows, with a value for
    each completion. Other arguments are ignored.
    """
    texts = (one if isinstance(one, str) else one[-1].get("content") or "" for one in completions)
    bases = (Recipe(*parts) for parts in zip(title, lines, steps, strict=True))
    return [
        score(base, text, diet=diet, lexicon=lexicon).value
        for base, text, diet in zip(bases, texts, diets, strict=True)
    ]
