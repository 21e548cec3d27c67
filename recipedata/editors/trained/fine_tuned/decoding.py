"""Greedy decoding of a batch, with a key-value cache.

`transformers` has `generate`, but it cannot give the rows of an encoder-decoder beginnings of
different lengths, nor let PPLM change the cache, and its ban on repeats forbids copying the prompt.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache

from recipedata.editors.trained.fine_tuned.forms import Example
from recipedata.editors.trained.fine_tuned.network import FineTuned, padded

#: Gives the next token's logits, from the network's inputs and, by the number of each row that is
#: still in the batch, what that row has written.
Step = Callable[[dict[str, Any], dict[int, list[int]]], Tensor]


@torch.no_grad()
def write(
    model: FineTuned,
    examples: Sequence[Example],
    most: int,
    stops: Collection[int],
    no_repeat: int | None,
    step: Step | None = None,
) -> list[list[int]]:
    """Up to `most` tokens that go on from each example, without the stop that ends them."""
    run = (_EncoderDecoder if model.has_encoder else _Decoder)(model, examples)
    rooms = [min(most, model.form.context - len(p) - len(a)) for p, a in examples]
    written: list[list[int]] = [[] for _ in examples]
    rows = list(range(len(examples)))
    while rows:
        inputs, so_far = run.inputs(), {row: written[row] for row in rows}
        logits = step(inputs, so_far) if step else model.network(**inputs).logits[:, -1]
        going, tokens = [], []
        for at, row in enumerate(rows):
            if run.given[row]:
                token = run.given[row].pop(0)
            else:
                logits[at, _repeats(written[row], no_repeat)] = -torch.inf
                if (token := int(logits[at].argmax())) in stops:
                    continue
                written[row].append(token)
            if len(written[row]) < rooms[row]:
                going.append(at)
                tokens.append(token)
        rows = [rows[at] for at in going]
        if rows:
            run.advance(going, tokens)
    return written


def _repeats(tokens: list[int], size: int | None) -> list[int]:
    """The tokens that would end a run of `size` for the second time."""
    if not size:
        return []
    tail, starts = tokens[1 - size :], range(len(tokens) - size + 1)
    return [tokens[at + size - 1] for at in starts if tokens[at : at + size - 1] == tail]


class _Run:
    """A batch between two steps. `mask` covers a decoder's own tokens, or else the encoder's."""

    tokens: Tensor
    mask: Tensor
    cache: Any
    #: For each row, the tokens that it must still take before it chooses any.
    given: list[list[int]]

    def advance(self, rows: list[int], tokens: list[int]) -> None:
        """Drops the rows that have ended."""
        if len(rows) < len(self.mask):
            self.mask = self.mask[rows]
            self.cache.batch_select_indices(torch.tensor(rows, device=self.mask.device))
        self.tokens = torch.tensor(tokens, device=self.mask.device)[:, None]


class _Decoder(_Run):
    def __init__(self, model: FineTuned, examples: Sequence[Example]) -> None:
        starts, device = [p + a for p, a in examples], model.network.device
        tokens = padded(starts, left=True).to(device)
        self.mask = padded([[1] * len(start) for start in starts], left=True).to(device)
        self.cache = model.network.base_model(
            input_ids=tokens[:, :-1],
            attention_mask=self.mask[:, :-1],
            position_ids=(self.mask.cumsum(1) - 1).clamp(min=0)[:, :-1],
            use_cache=True,
        ).cache
        self.tokens, self.given = tokens[:, -1:], [[] for _ in examples]

    def inputs(self) -> dict[str, Any]:
        return {
            "input_ids": self.tokens,
            "attention_mask": self.mask,
            "position_ids": self.mask.sum(1, keepdim=True) - 1,
            "cache": self.cache,
            "use_cache": True,
        }

    def advance(self, rows: list[int], tokens: list[int]) -> None:
        super().advance(rows, tokens)
        self.mask = torch.cat([self.mask, torch.ones_like(self.tokens)], 1)


class _EncoderDecoder(_Run):
    def __init__(self, model: FineTuned, examples: Sequence[Example]) -> None:
        device = model.network.device
        inputs = {name: x.to(device) for name, x in model.encoder_inputs(examples).items()}
        self.mask = inputs["attention_mask"]
        self.encoded = model.network.get_encoder()(**inputs).last_hidden_state
        self.cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        self.tokens = torch.full((len(examples), 1), model.start, device=device)
        self.given = [list(answer) for _, answer in examples]

    def inputs(self) -> dict[str, Any]:
        return {
            "decoder_input_ids": self.tokens,
            "attention_mask": self.mask,
            "encoder_outputs": (self.encoded,),
            "cache": self.cache,
            "use_cache": True,
        }

    def advance(self, rows: list[int], tokens: list[int]) -> None:
        if len(rows) < len(self.encoded):
            self.encoded = self.encoded[rows]
        super().advance(rows, tokens)
