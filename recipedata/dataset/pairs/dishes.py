"""What dish each recipe is, and whether two are versions of one dish."""

from collections.abc import Iterable

import polars as pl

from recipedata.dataset.pairs.containment import containments
from recipedata.dataset.pairs.profiles import Profiles
from recipedata.dataset.pairs.titles import read_titles, title_words
from recipedata.dataset.settings.build import Settings
from recipedata.food.lexicon import Lexicon
from recipedata.tables.reasons import first_true
from recipedata.tables.running import in_threads, slices

# A title that is one of these alone ("Dale's Lamb") says what is cooked, but not into what.
RAW_FOODS = ("fruit", "legume", "meat", "pasta", "seafood", "vegetable")
MADE_FOODS = ("meatball", "pickled vegetable", "stuffed pasta")
SAVOURY = ("cheddar", "chive", "garlic", "goat cheese", "meat", "onion", "parmesan", "seafood")
SWEET = ("sweet", "sweetener")
#: This much of them, about two teaspoons, seasons a dish and does not sweeten it.
SEASONING_GRAMS = 10
MATCHES_AT_ONCE = 250_000


def read_dishes(titles: pl.Series, settings: Settings) -> pl.DataFrame:
    """Each title's `name`, `dish` and `label`, without the wording that claims a diet."""
    return read_titles(
        titles, [text for claims in settings.claims.values() for text in claims.titles]
    )


def tastes(profiles: Profiles) -> pl.Series:
    """True for a sweet recipe, false for a savoury one, and null for one of both or neither."""
    grams = profiles.baskets.all_named()
    sweet = pl.Series(grams @ profiles.of_kinds(SWEET) > SEASONING_GRAMS)
    savoury = pl.Series(grams @ profiles.of_kinds(SAVOURY) > 0)
    return pl.select(taste=pl.when(sweet != savoury).then(sweet)).to_series()


def head_of(dish: pl.Expr) -> pl.Expr:
    """The dish's last word that is not a style, or null: "saffron rice pilaf" gives "rice"."""
    return _unstyled(" " + dish).str.extract(r"([^ ]+)$").fill_null(dish.replace("", None))


def match_names(recipes: pl.DataFrame, lexicon: Lexicon, settings: Settings) -> pl.DataFrame:
    """Each `base_name` and `target_name` that contains it, with any `fault`.

    Names are given as their `name_number`.
    """
    dishes = recipes.select("name_number", "name", "dish").unique("name_number")
    dishes = dishes.sort("name_number").rechunk()
    matches = containments(dishes["name"], dishes["name"])
    named = matches.select(base_name="base", target_name="target")
    if settings.candidates.containment == "plain":
        return named.with_columns(fault=pl.lit(None, pl.String))
    bases, targets = _as_bases(dishes, _raw_foods(lexicon)), _as_targets(dishes)

    def faults(some: pl.DataFrame) -> pl.DataFrame:
        return bases[some["base"]].hstack(targets[some["target"]]).select(fault=_dish_fault())

    return named.hstack(pl.concat(in_threads(faults, slices(matches, MATCHES_AT_ONCE))))


def _as_bases(dishes: pl.DataFrame, raw_foods: list[str]) -> pl.DataFrame:
    dish, is_bare = pl.col("dish"), pl.col("name") == pl.col("dish")
    head = dish.str.extract(r"([^ _]+)$")
    return dishes.select(
        base=" " + dish,
        is_raw=dish.is_in(raw_foods),
        is_side=head.is_in(list(title_words("sides"))),
        is_vague=is_bare & dish.is_in(list(title_words("vague"))),
        is_one_word=is_bare & (head == dish),
    )


def _as_targets(dishes: pl.DataFrame) -> pl.DataFrame:
    target = " " + pl.col("dish")
    return dishes.select(target=target, unstyled=_unstyled(target))


def _unstyled(dish: pl.Expr) -> pl.Expr:
    return dish.str.replace(f" ({'|'.join(sorted(title_words('styles')))})$", "")


def _dish_fault() -> pl.Expr:
    """Why the `target` dish is not a version of the `base` dish, or null if it is."""
    base, target, is_raw = pl.col("base"), pl.col("target"), pl.col("is_raw")
    # In English the last word names the dish: a carrot cake is a cake.
    ending = pl.when(target.str.ends_with(base) | is_raw).then(target).otherwise("unstyled")
    follows_and = (ending.str.strip_suffix(base) + " ").str.contains(" and ", literal=True)
    return first_true(
        other_dish=~ending.str.ends_with(base),
        side_dish=pl.col("is_side") & follows_and,
        vague_dish=pl.col("is_vague") | (is_raw & pl.col("is_one_word") & (base != target)),
    )


def _raw_foods(lexicon: Lexicon) -> list[str]:
    """The spellings of the raw foods, normalised as titles are."""
    entry_of = lexicon.spellings()
    entries = set(entry_of.values())
    raw = set(_of(entries, RAW_FOODS, lexicon)) - set(_of(entries, MADE_FOODS, lexicon))
    spellings = pl.Series([spelling for spelling, entry in entry_of.items() if entry in raw])
    return read_titles(spellings, ())["name"].to_list()


def _of(names: Iterable[str], kinds: Iterable[str], lexicon: Lexicon) -> list[str]:
    return [name for name in names if name in lexicon and not lexicon.kinds(name).isdisjoint(kinds)]
