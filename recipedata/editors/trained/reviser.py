"""Our addition to both models: a network that rewrites one line or sentence for one change."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl
import torch

from recipedata.editors.trained.layers import device_of, padded
from recipedata.editors.trained.loop import Batch, Phase
from recipedata.editors.trained.prompts import NOTHING, YES, Prompt
from recipedata.editors.trained.settings import Decoding, ReviserPreset
from recipedata.editors.trained.tables import TOKENS, by_split
from recipedata.editors.trained.tokens import PAD, Tokens, plain
from recipedata.editors.trained.writer import MAX_LIST_TOKENS, StepWriter, step_batch
from recipedata.errors import RecipeDataError

_DECODING = Decoding(max_tokens=MAX_LIST_TOKENS, no_repeat=None)
_BATCH = 256
_WORD = re.compile(r"[^\W\d_]+")


class Written(NamedTuple):
    text: str
    """Empty if the sentence should go."""
    yes: float
    """The log-probability of that answer, for a prompt that is a question."""


class Reviser(StepWriter):
    def __init__(self, sizes: ReviserPreset, tokens: Tokens) -> None:
        super().__init__(sizes.network, len(tokens), copies=True)
        self.schedule, self.tokens = sizes.schedule, tokens

    def phase(self, revisions: pl.DataFrame) -> Phase:
        if "train" not in revisions["split"]:
            raise RecipeDataError(
                "The reviser learns from train recipes that have their lines, and this release has "
                "none. Build it again, or set the preset's `reviser` to null in models/params.yaml."
            )
        rows = revisions.select(
            "split",
            prompt=pl.Series(self._read(revisions["prompt"].to_list()), dtype=TOKENS),
            written=pl.Series(self.tokens.of_texts(revisions["written"].to_list()), dtype=TOKENS),
        )

        def batch(rows: pl.DataFrame, _: object) -> Batch:
            names = padded(rows["prompt"].to_list(), PAD)
            return {"names": names, "steps": step_batch(rows["written"].to_list())}

        length = pl.col("prompt").list.len() + pl.col("written").list.len()
        return Phase("revisions", self, self.schedule, *by_split(rows), length, batch)

    @torch.no_grad()
    def revise(self, asked: Sequence[Prompt]) -> list[Written]:
        answers = []
        for some in (asked[start : start + _BATCH] for start in range(0, len(asked), _BATCH)):
            read = self._read(some)
            names = padded(read, PAD).to(device_of(self))
            yes = step_batch(self.tokens.of_texts([[YES]])).to(names).expand(len(some), -1)
            chances = self.log_likelihoods(names, yes).sum(1).tolist()
            written = self.write(read, self.tokens, _DECODING)
            for prompt, sentences, chance in zip(some, written, chances, strict=True):
                text = " ".join(sentence for sentence in sentences if sentence != NOTHING)
                answers.append(Written(_spelled_as_in(prompt[-1], text), chance))
        return answers

    def _read(self, asked: Sequence[Prompt]) -> list[list[int]]:
        return [tokens[:MAX_LIST_TOKENS] for tokens in self.tokens.of_texts(asked)]


def _spelled_as_in(source: str, text: str) -> str:
    """Gives words the capitals and accents that they had, which tokens lack."""
    spellings = {plain(word).strip(): word for word in _WORD.findall(source)[1:]}
    return _WORD.sub(lambda word: spellings.get(word[0], word[0]), text)
