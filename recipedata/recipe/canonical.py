"""A recipe with canonical foods, and the cached mentions of foods in its steps."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.steps import usage
from recipedata.recipe.steps.mentions import Mention, Recipe
from recipedata.recipe.steps.phrases import phrasebook
from recipedata.recipe.steps.short_forms import Fit, handles

#: Enough to keep an evaluation split's targets cached while several editors are scored.
CACHED_RECIPES = 8192
_CACHED_STEPS = 16 * CACHED_RECIPES


class CanonicalRecipe(NamedTuple):
    """A recipe as it is edited and scored. `foods` are sorted, so their order never counts."""

    title: str
    foods: tuple[str, ...]
    steps: tuple[str, ...]

    @classmethod
    def of(cls, title: str, foods: Iterable[str], steps: Iterable[str]) -> Self:
        return cls(title, tuple(sorted(set(foods))), tuple(steps))


def mentions(recipe: CanonicalRecipe, lexicon: Lexicon) -> tuple[tuple[Mention, ...], ...]:
    """The mentions of each step."""
    return tuple(_in_step(step, recipe.title, recipe.foods, lexicon) for step in recipe.steps)


# Reading is most of the time that scoring takes, and an edit leaves most steps as they were.
@lru_cache(maxsize=_CACHED_STEPS)
def _in_step(
    step: str, title: str, foods: tuple[str, ...], lexicon: Lexicon
) -> tuple[Mention, ...]:
    return tuple(_recipe(title, foods, lexicon).mentions(step))


@lru_cache(maxsize=1)
def _recipe(title: str, foods: tuple[str, ...], lexicon: Lexicon) -> Recipe:
    return Recipe(title, foods, phrasebook(lexicon))


@lru_cache(maxsize=1 << 14)
def stood_in_for(text: str, listed: str, lexicon: Lexicon) -> str | None:
    """The food that a step names in place of a listed one: butter, where the list has margarine.

    A cook would guess what is meant, but an editor that writes this has left its steps unedited.
    """
    book, words = phrasebook(lexicon), key(text)
    said = book.entries.get(words)
    if said is None or handles(listed, book).get(said) is not Fit.stand_in:
        return None
    # "The milk" is short for almond milk, and an avocado does have "meat".
    is_fair = words[-1] in key(listed) or words in usage.VAGUE | usage.SHAPES
    return None if is_fair else said
