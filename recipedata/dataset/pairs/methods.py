"""What a recipe's steps do, as a set of methods in the bits of one number.

Each line of the model-written `methods.txt` is a method, with the starts of the words that show it.
"""

from importlib.resources import files

import numpy as np
import polars as pl


def methods_of(steps: pl.Series) -> pl.Series:
    lines = (files(__package__) / "methods.txt").read_text("utf-8").splitlines()
    bits = {f" {start}": 1 << n for n, line in enumerate(lines) for start in line.split(", ")}
    bits |= {start.title(): bit for start, bit in bits.items()}
    said = (" " + steps.list.join(" ")).str.extract_many(list(bits)).to_arrow()
    starts = said.values.dictionary_encode()
    of_start = np.array([bits[start] for start in starts.dictionary.to_pylist()], np.uint64)
    methods, counts = np.zeros(len(steps), np.uint64), np.diff(said.offsets)
    found = of_start[starts.indices.to_numpy()]
    methods[counts > 0] = np.bitwise_or.reduceat(found, said.offsets.to_numpy()[:-1][counts > 0])
    return pl.Series("methods", methods)
