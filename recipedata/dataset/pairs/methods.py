"""What a recipe's steps do, as a set of methods in the bits of one number.

Each line of the model-written `methods.txt` is a method, with the starts of the words that show it.
"""

from importlib.resources import files

import polars as pl


def methods_of(steps: pl.Series) -> pl.Series:
    lines = (files(__package__) / "methods.txt").read_text("utf-8").splitlines()
    bits = {f" {start}": 1 << n for n, line in enumerate(lines) for start in line.split(", ")}
    bits |= {start.title(): bit for start, bit in bits.items()}
    said = (" " + steps.list.join(" ")).str.extract_many(list(bits))
    each = pl.element().replace_strict(bits, return_dtype=pl.UInt64)
    return said.list.agg(each.bitwise_or()).fill_null(0).alias("methods")
