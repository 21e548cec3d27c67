"""Give each line that has been read its grams and nutrition."""

from itertools import starmap

import polars as pl

from recipedata.food.lexicon import Lexicon, Portion
from recipedata.food.nutrients import Figures
from recipedata.recipe.lines.cues import cues, texts

#: The columns that `weigh` adds.
COLUMNS = ("grams", *Figures._fields, "weighing", "is_minor")
#: Food takes up all of this much frying fat, or this share of it if that is more.
_FRYING_GRAMS, _FRYING_SHARE = 55.0, 0.1
#: From these amounts on, oil is for deep-frying, water for boiling, and salt for a brine or crust.
_DEEP_OIL_GRAMS, _BOILING_WATER_GRAMS, _BRINE_SALT_GRAMS = 640, 3500, 100
_MARINADE_SHARE = 0.25
_BONE_IN_SHARE = 0.75
#: In grams or millilitres: two tablespoons.
_SMALL = 30
#: More than this in one line is taken for a misreading.
_MAX_GRAMS = 25_000
_MANY, _LOAF_GRAMS = 6, 400
_KEY = ("entry", "mark", "form", "piece")
_SCHEMA = {
    name: pl.String if name in ("role", "description") else pl.Float64 for name in Portion._fields
}


def weigh(readings: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The readings with `COLUMNS` added. The figures are those of each line's first food."""
    lines = (
        readings.lazy()
        .with_columns(**texts(pl.col("line")))
        .select(
            *("kind", "optional", "stated_grams", "stated_ml", "pieces", "piece"),
            entry=pl.col("ingredients").list.first().fill_null(""),
            **cues(),
        )
        .with_columns(piece=_counted_word())
        .collect()
    )
    keys = lines.select(_KEY).unique()
    foods = pl.DataFrame(list(starmap(lexicon.portion, keys.rows())), _SCHEMA, orient="row")
    weighed = (
        lines.lazy()
        .join(keys.hstack(foods).lazy(), _KEY, "left", maintain_order="left")
        .with_columns(_first_of(_measured(), "measured", "how"))
        .with_columns(_first_of(_eaten(), "grams", "rule"))
        .select(
            pl.col("grams").round(2),
            *map(_nutrient, Figures._fields),
            weighing=pl.concat_str("rule", "description", separator="; as ", ignore_nulls=True),
            is_minor=_nutrient("calorie").is_null() & _is_small(),
        )
    )
    return readings.hstack(weighed.collect())


def _counted_word() -> pl.Expr:
    """The word that a line counts in: "8 small lettuce leaves" are leaves, and "2 eggs" whole."""
    piece = pl.col("piece")
    is_vague = piece.is_null() | piece.is_in(["small", "medium", "large"])
    part = pl.when(is_vague & pl.col("pieces").is_not_null()).then("part")
    return pl.coalesce(part, piece.replace("tin", "can"), pl.lit("whole"))


#: When a rule applies, the grams that it gives, and its words.
_Rule = tuple[pl.Expr, pl.Expr | float | None, pl.Expr | str]


def _first_of(rules: list[_Rule], grams: str, words: str) -> list[pl.Expr]:
    """Two columns with the grams and the words of the first rule that applies."""
    weight, text = pl.lit(None, pl.Float64), pl.lit(None, pl.String)
    for applies, value, wording in reversed(rules):
        weight = pl.when(applies).then(value).otherwise(weight)
        said = pl.lit(wording) if isinstance(wording, str) else wording
        text = pl.when(applies).then(said).otherwise(text)
    return [weight.alias(grams), text.alias(words)]


def _measured() -> list[_Rule]:
    """The edible grams that the line asks for."""
    stated, ml, pieces, piece, each, density, edible = map(
        pl.col, ("stated_grams", "stated_ml", "pieces", "piece", "piece_grams", "density", "edible")
    )
    is_flesh, is_can = pl.col("role") == "flesh", piece.is_in(["can", "jar"])
    bone_in = pl.when(is_flesh & pl.col("has_bone") & (edible == 1)).then(_BONE_IN_SHARE)
    share = pl.when(~pl.col("is_trimmed") | pl.col("has_bone")).then(bone_in.otherwise(edible))
    packed = pl.coalesce(stated, pl.when(is_can).then(pl.coalesce(ml, pieces * each)))
    is_drained = pl.col("is_drained") & (pl.col("drained") < 1) & packed.is_not_null()
    counted = pl.format("{} g each", _shown(each))
    # "8 French bread" counts slices or rolls, and does not say which.
    is_unclear = (piece == "whole") & (pieces >= _MANY) & (each >= _LOAF_GRAMS)
    return [
        (is_drained, packed * pl.col("drained"), "drained weight"),
        (
            stated.is_not_null() & (share < 1),
            stated * share,
            "stated weight less bone, shell or peel",
        ),
        (stated.is_not_null(), stated, "stated weight"),
        ((ml * density).is_not_null(), ml * density, pl.format("{} g/ml", _shown(density))),
        ((pieces * each).is_not_null() & ml.is_null() & ~is_unclear, pieces * each, counted),
    ]


def _shown(number: pl.Expr) -> pl.Expr:
    return number.round_sig_figs(3).cast(pl.String).str.strip_suffix(".0")


def _is_unmeasured() -> pl.Expr:
    return pl.all_horizontal(pl.col("stated_grams", "stated_ml", "pieces").is_null())


def _eaten() -> list[_Rule]:
    """The grams that end in the dish."""
    role, measured, unmeasured = pl.col("role"), pl.col("measured"), _is_unmeasured()
    is_water, is_salt, is_fat = role == "water", role == "salt", role == "fat"
    is_oil = pl.col("description").str.starts_with("Oil")
    is_frying = is_fat & (pl.col("is_frying") | (is_oil & (measured >= _DEEP_OIL_GRAMS)))
    absorbed = pl.max_horizontal(measured * _FRYING_SHARE, _FRYING_GRAMS)
    is_bath = (
        ((is_water | is_salt) & pl.col("is_bath"))
        | (is_water & (measured >= _BOILING_WATER_GRAMS))
        | (is_salt & (measured >= _BRINE_SALT_GRAMS))
    )
    is_seasoning = is_water | is_salt | (role == "seasoning")
    is_discarded = pl.col("is_marinade") & (role != "flesh") & (measured > _SMALL)
    return [
        (pl.col("kind") != "food", 0.0, "no food"),
        (is_bath, 0.0, "for boiling, soaking or brining: not counted"),
        (measured > _MAX_GRAMS, None, "an implausible amount"),
        (is_frying & (unmeasured | (measured > absorbed)), absorbed, "frying fat that is absorbed"),
        (is_discarded, measured * _MARINADE_SHARE, "a quarter of a marinade or dredge"),
        (measured.is_not_null(), measured, pl.col("how")),
        (unmeasured & is_seasoning, 0.0, "negligible"),
        (unmeasured & (pl.col("is_to_taste") | pl.col("optional")), 0.0, "to taste: not counted"),
        (unmeasured & pl.col("is_side"), 0.0, "served beside the dish: not counted"),
        (unmeasured, None, "no amount"),
        (pl.col("description").is_null(), None, "no USDA food"),
        (pl.lit(True), None, "no weight for this measure"),
    ]


def _nutrient(name: str) -> pl.Expr:
    grams = pl.col("grams")
    return pl.when(grams == 0).then(0.0).otherwise(grams * pl.col(name) / 100).round(2).alias(name)


def _is_small() -> pl.Expr:
    """Whether a line would add little, whatever its figures are."""
    role, stated = pl.col("role"), pl.coalesce("stated_grams", "stated_ml")
    is_slight = role.is_in(["water", "salt", "seasoning", "accent"])
    is_touch = pl.col("is_trace") | (pl.col("description").str.starts_with("Oil"))
    is_pinch = pl.col("piece").is_in(["pinch", "dash", "drop", "splash", "sprig", "leaf"])
    unstated = is_slight | is_pinch | (_is_unmeasured() & is_touch)
    return pl.when(stated.is_null()).then(unstated).otherwise(stated <= _SMALL).fill_null(False)
