"""Estimates how much an edit lowers a soft diet's nutrient, though it may state no amounts."""

from collections.abc import Iterable

from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import SOFT_DIETS, Figures
from recipedata.scoring.changes import Changes, is_seasoning
from recipedata.scoring.lists import Amount, Item

#: The fall that meets a diet in full. It is the default of `candidates.min_reduction`.
FULL_REDUCTION = 0.3
#: The grams of a food of which nothing gives the amount.
_SEASONING_GRAMS, _FAT_GRAMS, _OTHER_GRAMS = 3.0, 50.0, 120.0
#: An intense sweetener is used at this share of the weight of the sugar that it replaces, at most.
_INTENSE_SHARE = 0.1


def lowered(changes: Changes) -> float:
    """The fall in the nutrient, as a share of `FULL_REDUCTION`, from 0 to 1.

    As for a pair, the nutrient's share of the energy must also fall, by half as much.
    """
    request = changes.request
    nutrient = SOFT_DIETS[request.diet]
    before = _total(_amount(item, request.lexicon) for item in request.base.items)
    after = _total(_edited_amounts(changes))
    if not getattr(before, nutrient) or not before.calorie or not after.calorie:
        return 0.0
    left = getattr(after, nutrient) / getattr(before, nutrient)
    falls = [1 - left]
    if nutrient != "calorie":
        falls.append(2 * (1 - left * before.calorie / after.calorie))
    return min(max(round(float(min(falls)), 6) / FULL_REDUCTION, 0.0), 1.0)


def _edited_amounts(changes: Changes) -> list[Amount]:
    """For a batch of the base's size. A name has its weight in the base, or that of its swap."""
    lexicon, batch = changes.request.lexicon, changes.batch

    def stated(item: Item) -> Amount | None:
        return _scaled(item.amount, 1 / batch) if item.amount and item.amount.figures else None

    amounts, counted = [], set()
    for old in changes.request.base.items:
        present = [changes.items[p] for p in old.purchases if p in changes.items]
        weighed = [item for item in present if stated(item)]
        if present and not weighed:
            was = _amount(old, lexicon)
            is_first = old.purchases[0] in changes.items
            amounts.append(was if is_first else _weighed(present[0].name, was.grams, lexicon))
        amounts += [amount for i in weighed if i not in counted and (amount := stated(i))]
        counted.update(weighed)
    for new in changes.added:
        replaced = [_amount(swap.old, lexicon) for swap in changes.swaps if swap.new == new]
        amount = stated(new)
        if _is_invented(new.name, lexicon):
            grams = amount.grams if amount else sum(old.grams for old in replaced)
            amounts.append(_weighed(lexicon.plain_form(new.name), grams, lexicon))
        elif amount:
            amounts.append(amount)
        elif not replaced:
            amounts.append(_amount(new, lexicon))
        else:
            share = _INTENSE_SHARE if lexicon.has_trait(new.name, "intense sweetener") else 1
            amount = _weighed(new.name, share * sum(old.grams for old in replaced), lexicon)
            # A substitute that has no figures is not taken to be any lighter.
            amounts += [amount] if amount.figures else replaced
    return amounts


def _is_invented(name: str, lexicon: Lexicon) -> bool:
    """Whether a mark is put on a food that no shop sells so: fat-free oil, or sugar-free sugar."""
    is_listed = name in lexicon.spellings() or name in lexicon.rulebook.offered
    if lexicon.plain_form(name) == name or is_listed:
        return False
    return not lexicon.has_trait(name, "sold lighter")


def _amount(item: Item, lexicon: Lexicon) -> Amount:
    if item.amount:
        return item.amount
    if item.is_optional or is_seasoning(item.name, lexicon):
        return _weighed(item.name, _SEASONING_GRAMS, lexicon)
    is_fat = lexicon.portion(item.name).role == "fat"
    return _weighed(item.name, _FAT_GRAMS if is_fat else _OTHER_GRAMS, lexicon)


def _weighed(name: str, grams: float, lexicon: Lexicon) -> Amount:
    food = lexicon.portion(name)
    if food.calorie is None:
        return Amount(grams, None)
    per_100_g = Figures(*(getattr(food, nutrient) for nutrient in Figures._fields))
    return _scaled(Amount(100, per_100_g), grams / 100)


def _scaled(amount: Amount, factor: float) -> Amount:
    figures = amount.figures and Figures(*(figure * factor for figure in amount.figures))
    return Amount(amount.grams * factor, figures)


def _total(amounts: Iterable[Amount]) -> Figures:
    figures = [amount.figures for amount in amounts if amount.figures]
    return Figures(*map(sum, zip(Figures(0, 0, 0, 0), *figures, strict=True)))
