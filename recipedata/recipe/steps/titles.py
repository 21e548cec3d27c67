"""The foods that a title says a recipe has in it."""

import re
from collections.abc import Iterator
from functools import lru_cache

import polars as pl
import pyarrow as pa

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import Words, key
from recipedata.food.lexicon.verdicts import Verdict
from recipedata.recipe.steps import screening, usage
from recipedata.recipe.steps.phrases import Phrasebook, Text, phrasebook, stems_of
from recipedata.tables.running import collector_paused

_MADE = frozenset({"baked good", "prepared dish", "ice cream"})
#: A sandwich or a toast is put together from bought bread, which a list may well leave out.
_BOUGHT = usage.BOUGHT | {"bruschetta", "crostini", "imitation meat", "sandwich", "toast"}
_PLANTS = frozenset({"vegetable", "fruit", "legume", "grain", "tree nut", "seed", "imitation meat"})
#: After a plant, these only name its form: "lentil burgers", "eggplant caviar".
_FORMS = frozenset(
    (word,)
    for word in key("bisque burger butter caviar lasagna meatball meatloaf milk noodle pâté ragù")
)
_USES = r"brine|frosting|glaze|icing|marinade|rub|seasoning"
# What a rub or a sauce goes on is no part of it: "Turkey Brine", "Raisin Sauce for Ham".
_PURPOSE = re.compile(
    rf"(?i)\b((?:{_USES}|butter|dip|dressing|gravy|mix|salsa|sauce|syrup)s?\W+)for\b.*"
)
_ONLY_A_USE = re.compile(
    rf"(?i)(?!.*\b(?:with|in|on)\b).*\b(?:{_USES}|dipping sauce)(?: [ivx]+)?\W*\d*"
)
_ABSENT_BEFORE = re.compile(r"""(?i)(?:\b(?:no|non|without|sans|imitation)[ -]|(?:^|\s)["'“‘])$""")
_ABSENT_AFTER = re.compile(r"(?i)[ -](?:free|less|style)\b")
_ROASTED = re.compile(r"(?i)(^|\b(?:and|to|with) )roast (?!(?:and|in|with)\b)")
_POSSESSIVE = re.compile(r"(?i)['’]s$")


@collector_paused()
def title_foods(titles: pl.Series, lexicon: Lexicon) -> pl.Series:
    """`foods_in_title` for each title."""
    texts = titles.cast(pl.String).fill_null("")
    foods = {title: foods_in_title(title, lexicon) for title in texts.unique()}
    return pl.Series(titles.name, pa.array([foods[t] for t in texts], pa.list_(pa.string())))


def may_name_banned(titles: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """A quick screen for each diet, which passes every title with a food that violates it."""
    book = phrasebook(lexicon)
    signs = screening.shorthand(book).of_texts(titles)
    return pl.DataFrame(
        {diet: signs.str.contains_any(_banned_spellings(diet, book)) for diet in lexicon.diets}
    )


@lru_cache(maxsize=64)
def _banned_spellings(diet: str, book: Phrasebook) -> list[str]:
    return [
        screening.shorthand(book).of_stems(words)
        for words, food in book.entries.items()
        if book.lexicon.verdict(food, diet)[0] is Verdict.violates
        and not _is_made(words, food, False, book.lexicon)
    ]


def foods_in_title(title: str, lexicon: Lexicon) -> list[str]:
    """The entries that a title names as ingredients, in order.

    What the recipe makes is none of them: "Carrot Cake" names carrot, and the list says whether
    the cake has flour. Diet wording anywhere in a title holds for all its foods, and shows on those
    whose verdict it changes: "Vegan Chicken and Rice" names vegan chicken and rice.
    """
    book = phrasebook(lexicon)
    marks = book.marks_in(stems_of(title))
    title = _PURPOSE.sub(r"\1", _ROASTED.sub(r"\1roasted ", title))
    foods = list(_named(title, book))
    if _ONLY_A_USE.fullmatch(title):
        foods = [food for food in foods if not lexicon.kinds(food) & usage.CARRIERS]
    return list(dict.fromkeys(_marked(food, marks, lexicon) for food in foods))


def _named(title: str, book: Phrasebook) -> Iterator[str]:
    text, after_plant = Text(title), False
    for phrase in book.phrases(text):
        first = phrase.stop - len(phrase.words)
        start, end = text.span(first, phrase.stop)
        absent = _ABSENT_BEFORE.search(title[:start][-12:]) or _ABSENT_AFTER.match(title, end)
        if absent or _POSSESSIVE.search(text.tokens[phrase.stop - 1]):
            continue
        food = book.entries[phrase.words]
        if _is_made(phrase.words, food, after_plant, book.lexicon):
            inside = _named(" ".join(text.tokens[first : phrase.stop - 1]), book)
            foods = [name for name in inside if _may_be_in(name, food, book.lexicon)]
        else:
            foods = [food]
        after_plant |= any(book.lexicon.kinds(name) & _PLANTS for name in foods)
        yield from foods


def _is_made(words: Words, food: str, after_plant: bool, lexicon: Lexicon) -> bool:
    """Whether a phrase is what the recipe makes, and not something that the cook buys."""
    kinds, noun = lexicon.kinds(food), words[-1:]
    if kinds & _BOUGHT:
        return False
    if noun in _FORMS:
        return after_plant and words == noun
    return bool(kinds & _MADE) or noun in usage.DISHES or noun in usage.ACCOMPANIMENTS


def _may_be_in(food: str, dish: str, lexicon: Lexicon) -> bool:
    """There is meat in a meat sauce, but no spaghetti in a spaghetti sauce."""
    if "prepared dish" in lexicon.kinds(dish) and key(dish)[-1:] not in usage.ACCOMPANIMENTS:
        return True
    pairs = zip(_verdicts(food, lexicon), _verdicts(dish, lexicon), strict=True)
    return all(
        of_dish is Verdict.violates for of_food, of_dish in pairs if of_food is Verdict.violates
    )


def _marked(food: str, marks: list[str], lexicon: Lexicon) -> str:
    for mark in marks:
        if _concerns(f"{mark} {food}", lexicon) != _concerns(food, lexicon):
            food = f"{mark} {food}"
    return food


def _concerns(food: str, lexicon: Lexicon) -> dict[str, Verdict]:
    return {concern: verdict for concern, (verdict, _) in lexicon.concerns(food).items()}


def _verdicts(food: str, lexicon: Lexicon) -> list[Verdict]:
    return [lexicon.verdict(food, diet)[0] for diet in lexicon.diets]
