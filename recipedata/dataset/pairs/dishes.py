"""What dish each recipe is, and whether two are versions of one dish."""

import polars as pl

from recipedata.dataset.pairs.containment import containments
from recipedata.dataset.pairs.profiles import Profiles
from recipedata.dataset.pairs.titles import read_titles, title_words
from recipedata.dataset.settings.build import Settings
from recipedata.food.lexicon import Lexicon
from recipedata.tables.reasons import first_true
from recipedata.tables.running import in_threads, slices

#: Up to this much of sweet foods, about two teaspoons, does not make a dish sweet.
SEASONING_GRAMS = 10
MATCHES_AT_ONCE = 250_000


def read_dishes(titles: pl.Series, settings: Settings) -> pl.DataFrame:
    """Each title's `name`, `dish` and `label`, without the wording that claims a diet."""
    return read_titles(
        titles, [text for claims in settings.claims.values() for text in claims.titles]
    )


def tastes(profiles: Profiles) -> pl.Series:
    """True for a sweet recipe, false for a savoury one, and null for one of both or neither."""
    grams, has_trait = profiles.baskets.all_named(), profiles.lexicon.has_trait
    sweet = pl.Series(grams @ profiles.where(has_trait, "sweet") > SEASONING_GRAMS)
    savoury = pl.Series(grams @ profiles.where(has_trait, "savoury") > 0)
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
    dish, is_bare = pl.col("dish"), pl.col("name") == pl.col("dish")
    head = dish.str.extract(r"([^ _]+)$")
    bases = dishes.select(
        base=" " + dish,
        is_raw=dish.is_in(_raw_foods(lexicon)),
        is_side=head.is_in(list(title_words("sides"))),
        is_vague=is_bare & dish.is_in(list(title_words("vague"))),
        is_one_word=is_bare & (head == dish),
    )
    targets = dishes.select(target=" " + dish, unstyled=_unstyled(" " + dish))

    def faults(some: pl.DataFrame) -> pl.DataFrame:
        return bases[some["base"]].hstack(targets[some["target"]]).select(fault=_dish_fault())

    return named.hstack(pl.concat(in_threads(faults, slices(matches, MATCHES_AT_ONCE))))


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
    spellings = [
        spelling
        for spelling, entry in lexicon.spellings().items()
        if lexicon.has_trait(entry, "raw") and not lexicon.has_trait(entry, "prepared")
    ]
    return read_titles(pl.Series(spellings), ())["name"].to_list()
