"""Tells a drink from a food, by its title, its steps and how much of it is liquid."""

from functools import lru_cache
from typing import Any

from recipedata.food.lexicon import Lexicon
from recipedata.recipe.patterns import Replace, Text, contains, lower, negated, rewritten

#: These name a drink wherever a title ends in them.
_DRINKS = (
    r"smoothie|shake|milkshake|lassi|frappe|frappé|frappuccino|slush(?:y|ie)?|drink|beverage|punch"
    r"|nog|eggnog|toddy|wassail|sangria|[a-z]*tini|margarita|mojito|daiquiri|colada|julep|mimosa"
    r"|bellini|spritz(?:er)?|fizz|cooler|refresher|shooter|liqueur|cordial|[a-z]*cello|lemonade"
    r"|limeade|[a-z]*-ade|tea|chai|coffee|latte|cappuccino|hot (?:[a-z]+ )?(?:chocolate|cocoa)"
    r"|cocktail|mocktail|cider"
    r"|juice|agua fresca|horchata|kombucha|bloody mary|float|soda|tonic|beer|ale|wine|vodka"
)
#: These do if it is mostly liquid: "Chia Seed Milk" may not be.
_MAYBE_DRINKS = r"milk|water|mocha|cocoa|shot|sour|rum|brandy|kefir|nectar"
_FOODS = (
    r"soup|broth|stock|gazpacho|bisque|chowder|sauce|gravy|syrup|dressing|vinaigrette|marinade"
    r"|brine|glaze|dip|jelly|jam|gel[eé]e|gelatin|jell-?o|pudding|mousse|custard|parfait|trifle"
    r"|sorbet|sherbet|granita|ice cream|gelato|ice|pop|popsicle|cube|yogh?urt|bowl|salad|dessert"
    r"|cake|pie|pickle|vinegar|extract|ceviche|compote|oat|oatmeal|syllabub|panna cotta"
    r"|(?:whipped|clotted|sour|snow) cream|butter|cheese|condensed milk|mix|sundae|fool"
)
_NO_DRINKS = {"fruit cocktail": "salad", "rotini": "pasta", "crostini": "toast"}
#: What follows the dish in a title: "Iced Tea with Mint II".
_AFTER_THE_DISH = (
    r"\([^()]*\)| (?:with|for|from|by|in|on|over|a la) .*|(?: (?:[ivx]+|#?[0-9]+|recipe))+\W*$"
)
_SERVED = (
    r"\b(?:pitcher|punch bowl|mugs?|teacups?|flutes?|tumblers?|goblets?"
    r"|glasses|over ice|with ice|drinks?|sip|straws?)\b"
    r"|\bglass(?:[.,;]|$| (?:with|and|filled|full|of|over|to|or)\b)"
)
_MIXED = r"\b(?:cocktail shaker|muddle|highball|(?:collins|rocks|old[- ]fashioned) glass)"
_SET_OR_COOKED = r"\b(?:bake|oven|gelatin|until set|until firm|ice cream maker|spoon into|jars)\b"
_HEATED = r"\b(?:boil|simmer|cook|heat)"
#: A drink has at least the first share of liquid if its steps show it, and the second if they
#: only do not deny it.
_MOSTLY, _NEARLY_ALL = 0.5, 0.95
#: Under this share, a solid food is a garnish.
_TRACE = 0.05


@lru_cache(maxsize=1 << 14)
def is_liquid(food: str, lexicon: Lexicon) -> bool:
    """Whether drinks are made of a food: water, ice, juice, milk, alcohol and the like."""
    return food in lexicon and "liquid" in lexicon.groups(food, "drinks")


@lru_cache(maxsize=1 << 14)
def is_solid(food: str, lexicon: Lexicon) -> bool:
    """Whether a food makes a recipe a dish, whatever its title: meat, flour or gelatin."""
    return food in lexicon and "solid" in lexicon.groups(food, "drinks")


def is_drink(title: Text, steps: Text, liquid_share: Any, solid_share: Any) -> Any:
    """A bool or an expression. The shares are those of the weight that `is_liquid`, `is_solid`."""
    dish, text = rewritten(lower(title), Replace(_AFTER_THE_DISH, ""), _NO_DRINKS), lower(steps)

    def ends_in(words: str) -> str:
        return rf"\b(?:{words})(?:e?s)?\W*$"

    is_poured = contains(text, _SERVED) | contains(dish, ends_in(_MAYBE_DRINKS))
    is_unheated = negated(contains(text, _HEATED))
    seems_one = (
        contains(text, _MIXED)
        | ((liquid_share >= _MOSTLY) & is_poured)
        | ((liquid_share >= _NEARLY_ALL) & is_unheated)
    )
    is_no_food = negated(contains(dish, ends_in(_FOODS)) | contains(text, _SET_OR_COOKED))
    return (solid_share < _TRACE) & (contains(dish, ends_in(_DRINKS)) | (seems_one & is_no_food))
