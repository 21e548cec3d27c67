"""Hashes that stay the same in every version, unlike polars' own `hash` and `sample`."""

import polars as pl
import polars_hash as plh


def stable_hash(*parts: str | pl.Expr, seed: int = 0) -> pl.Expr:
    """A 64-bit hash of the columns. Sorting by it is a shuffle whose order new rows keep."""
    return plh.concat_str(*parts, separator="\x1f").nchash.xxh3_64(seed=seed)


def stable_id(prefix: str, *parts: str) -> pl.Expr:
    """An id hashed from the columns. The prefix stops spreadsheets reading it as a number."""
    digest = plh.concat_str(*parts, separator="\x1f").chash.sha2_256()
    return pl.lit(prefix) + digest.str.head(16)
