"""What a recipe's steps do, as a set of methods in the bits of one number.

Each line of the model-written `methods.txt` is a method, with the starts of the words that show it.
"""

from importlib.resources import files

import polars as pl

_LINES = (files(__package__) / "methods.txt").read_text("utf-8").splitlines()
#: Each method's bit, by its first words.
BITS = {line.split(", ")[0]: 1 << n for n, line in enumerate(_LINES)}


def methods_of(steps: pl.Series) -> pl.Series:
    bits = {f" {start}": 1 << n for n, line in enumerate(_LINES) for start in line.split(", ")}
    bits |= {f" {start[1:].capitalize()}": bit for start, bit in bits.items()}
    said = (" " + steps.list.join(" ")).str.extract_many(list(bits), overlapping=True)
    each = pl.element().replace_strict(bits, return_dtype=pl.UInt64)
    return said.list.agg(each.bitwise_or()).fill_null(0).alias("methods")
