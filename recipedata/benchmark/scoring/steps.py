"""Read a recipe's steps against its own ingredient list, once however often it is scored."""

from functools import lru_cache
from typing import NamedTuple

from recipedata.ingredients import Lexicon
from recipedata.ingredients.mentions import usage
from recipedata.ingredients.mentions.phrases import phrasebook
from recipedata.ingredients.mentions.recipe import Mention, Recipe
from recipedata.ingredients.mentions.short_forms import Fit, handles
from recipedata.ingredients.words import key

#: Enough for the targets of an evaluation split to outlast several editors' predictions.
REMEMBERED_RECIPES = 8192


class Dish(NamedTuple):
    """A recipe as it is scored. `foods` are canonical and sorted, so their order never counts."""

    title: str
    foods: tuple[str, ...]
    steps: tuple[str, ...]


@lru_cache(maxsize=REMEMBERED_RECIPES)
def mentions(dish: Dish, lexicon: Lexicon) -> tuple[tuple[Mention, ...], ...]:
    """The mentions of each step."""
    recipe = Recipe(dish.title, dish.foods, phrasebook(lexicon))
    return tuple(tuple(recipe.mentions(step, lambda called, listed: True)) for step in dish.steps)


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
