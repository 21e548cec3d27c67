"""Finds where a text gives a recipe's title or address, however it is spelt."""

import polars as pl

from recipedata.dataset.takedowns.listing import address


def words(text: pl.Expr) -> pl.Expr:
    """Its words between single spaces, without case or accents: `Plum-Cake` is ` plum cake `."""
    plain = text.str.normalize("NFD").str.to_lowercase().str.replace_all(r"[\p{M}'’]", "")
    plain = plain.str.replace_all(r"[-_ ]s\b", "s")  # Slugs spell Mom's as moms or as mom-s.
    return pl.format(" {} ", plain.str.extract_all(r"[\p{L}\d]+").list.join(" ")).name.keep()


def names_of(recipes: pl.DataFrame) -> pl.Series:
    """The `words` of each `title` and `url`."""
    both = recipes.select(words(pl.col("title")), words(address(pl.col("url"))))
    names = pl.concat(both.get_columns()).unique()
    return names.filter(names.str.strip_chars() != "")


def mentions(text: pl.Expr, names: pl.Series) -> pl.Expr:
    """Whether the text has one of the `names`, which `names_of` gives."""
    return words(text).str.contains_any(pl.lit(names).implode()).fill_null(False)
