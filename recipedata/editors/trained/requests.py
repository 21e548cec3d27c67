"""What the models' editors share: batches of requests, and the sentences that a critique masks."""

from collections.abc import Callable, Iterator, Sequence

from tqdm import tqdm

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request
from recipedata.recipe.steps.sentences import spans


def in_batches(
    edit: Callable[[Sequence[Request]], Iterator[Recipe]],
    requests: Sequence[Request],
    name: str,
    size: int = 128,
) -> list[Recipe]:
    """Each distinct request is edited once, beside others of like length."""
    distinct = sorted(dict.fromkeys(requests), key=lambda request: len(request.recipe.ingredients))
    edited: dict[Request, Recipe] = {}
    for start in tqdm(range(0, len(distinct), size), name, unit=" batches", delay=5, leave=False):
        batch = distinct[start : start + size]
        edited.update(zip(batch, edit(batch), strict=True))
    return [edited[request] for request in requests]


def sentences_of(steps: Sequence[str]) -> list[str]:
    return [step[start:end] for step in steps for start, end in spans(step)]


def masked_steps(
    recipe: Recipe,
    foods: Sequence[str],
    removed: Sequence[str],
    is_removed: Callable[[str], bool],
    lexicon: Lexicon,
) -> list[str | None]:
    """The recipe's sentences, with None for each that names a removed food."""
    steps, masked = sentences_of(recipe.steps), set()
    if removed:
        spaced = (food.replace("_", " ") for food in foods)
        read = ParsedRecipe.of_foods(recipe.title, spaced, steps, lexicon).steps
        masked = {at for at, s in enumerate(read) if any(is_removed(m.ingredient) for m in s.foods)}
        # The lexicon may not know the food.
        names = [f" {' '.join(key(food))} " for food in removed]
        words = (f" {' '.join(key(step))} " for step in steps)
        masked = masked or {at for at, w in enumerate(words) if any(n in w for n in names)}
    return [None if at in masked else step for at, step in enumerate(steps)]
