"""Finds each frame's items in an array that holds all frames' lists one after another."""

import numpy as np
import polars as pl

from recipedata.howto.clustering.space import Places


class Ragged:
    def __init__(self, lists: pl.Series) -> None:
        self.lengths: Places = lists.list.len().to_numpy().astype(np.int64)
        self.starts: Places = np.cumsum(self.lengths) - self.lengths

    def items(self, frames: Places) -> tuple[Places, Places]:
        """The indices of these frames' items, and where each frame's begin among them."""
        lengths = self.lengths[frames]
        firsts = np.cumsum(lengths) - lengths
        return np.repeat(self.starts[frames] - firsts, lengths) + np.arange(lengths.sum()), firsts
