"""Read a recipe's steps against its own ingredient list, once however often it is scored."""

from functools import lru_cache
from typing import NamedTuple

from recipedata.ingredients.lexicon import Lexicon
from recipedata.ingredients.lexicon.stems import key
from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.phrases import phrasebook
from recipedata.ingredients.mentions.recipe import Mention, Recipe
from recipedata.ingredients.mentions.short_forms import Fit, handles

#: Enough for the targets of an evaluation split to outlast several editors' predictions.
REMEMBERED_RECIPES = 8192
_REMEMBERED_STEPS = 16 * REMEMBERED_RECIPES


class Dish(NamedTuple):
    """A recipe as it is scored. `foods` are canonical and sorted, so their order never counts."""

    title: str
    foods: tuple[str, ...]
    steps: tuple[str, ...]


def mentions(dish: Dish, lexicon: Lexicon) -> tuple[tuple[Mention, ...], ...]:
    """The mentions of each step."""
    return tuple(_in_step(step, dish.title, dish.foods, lexicon) for step in dish.steps)


# Reading is most of the time that scoring takes, and an edit leaves most steps as they were.
@lru_cache(maxsize=_REMEMBERED_STEPS)
def _in_step(
    step: str, title: str, foods: tuple[str, ...], lexicon: Lexicon
) -> tuple[Mention, ...]:
    return tuple(_recipe(title, foods, lexicon).mentions(step))


@lru_cache(maxsize=1)
def _recipe(title: str, foods: tuple[str, ...], lexicon: Lexicon) -> Recipe:
    return Recipe(title, foods, phrasebook(lexicon))


def stood_in_for(mention: Mention, lexicon: Lexicon) -> str | None:
    """Butter, if a step says "butter" and the list has margarine.

    A cook would guess what is meant, but an editor that writes this has left its steps unedited.
    """
    book, words = phrasebook(lexicon), key(mention.text)
    said = book.entries.get(words)
    if said is None or handles(mention.ingredient, book).get(said) is not Fit.stand_in:
        return None
    # "The milk" is short for almond milk, and an avocado does have "meat".
    is_fair = words[-1] in key(mention.ingredient) or words in usage.VAGUE | usage.SHAPES
    return None if is_fair else said
