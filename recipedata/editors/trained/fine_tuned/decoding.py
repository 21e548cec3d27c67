"""Greedy decoding of a batch, with a key-value cache.

`transformers` has `generate`, but it cannot give the rows of an encoder-decoder beginnings of
different lengths, nor let PPLM change the cache, and its ban on repeats forbids copying the prompt.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache
from transformers.modeling_outputs import BaseModelOutputWithPast

from recipedata.editors.trained.fine_tuned.forms import Example
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.layers import padded

#: transformers renamed it, and an older release silently ignores the new name.
CACHE = "cache" if hasattr(BaseModelOutputWithPast, "cache") else "past_key_values"

Inputs = dict[str, Any]
#: Gives the next token's logits, from the network's inputs and, by the number of each row that is
#: still in the batch, what that row has written.
Step = Callable[[Inputs, dict[int, list[int]]], Tensor]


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
    inputs = _first_inputs(model, examples)
    # An encoder-decoder takes the given part of its answer token by token, before it chooses any.
    given = [list(answer) if model.has_encoder else [] for _, answer in examples]
    rooms = [min(most, model.form.context - len(p) - len(a)) for p, a in examples]
    written: list[list[int]] = [[] for _ in examples]
    rows = list(range(len(examples)))
    while rows:
        so_far = {row: written[row] for row in rows}
        logits = step(inputs, so_far) if step else model.network(**inputs).logits[:, -1]
        going, tokens = [], []
        for at, row in enumerate(rows):
            if given[row]:
                token = given[row].pop(0)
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
            _advance(inputs, going, tokens)
    return written


def _repeats(tokens: list[int], size: int | None) -> list[int]:
    """The tokens that would end a run of `size` for the second time."""
    if not size:
        return []
    tail, starts = tokens[1 - size :], range(len(tokens) - size + 1)
    return [tokens[at + size - 1] for at in starts if tokens[at : at + size - 1] == tail]


def _first_inputs(model: FineTuned, examples: Sequence[Example]) -> Inputs:
    """Reads the prompts. A decoder also reads the given answers, up to their last token."""
    network = model.network
    if model.has_encoder:
        prompts = {name: x.to(network.device) for name, x in model.encoder_inputs(examples).items()}
        return {
            "decoder_input_ids": torch.full((len(examples), 1), model.start, device=network.device),
            "attention_mask": prompts["attention_mask"],
            "encoder_outputs": (network.get_encoder()(**prompts).last_hidden_state,),
            CACHE: EncoderDecoderCache(DynamicCache(), DynamicCache()),
            "use_cache": True,
        }
    # Padding goes on the left, so that every row ends in its last token.
    backwards = [(prompt + answer)[::-1] for prompt, answer in examples]
    tokens = padded(backwards).flip(1).to(network.device)
    mask = padded([[1] * len(row) for row in backwards]).flip(1).to(network.device)
    positions = (mask.cumsum(1) - 1).clamp(min=0)
    whole = {"input_ids": tokens, "attention_mask": mask, "position_ids": positions}
    read = network.base_model(**{name: x[:, :-1] for name, x in whole.items()}, use_cache=True)
    last = {"input_ids": tokens[:, -1:], "position_ids": positions[:, -1:]}
    return whole | last | {CACHE: read[CACHE], "use_cache": True}


def _advance(inputs: Inputs, rows: list[int], tokens: list[int]) -> None:
    """Keeps only these rows of the inputs, and gives each its next token."""
    mask = inputs["attention_mask"]
    if len(rows) < len(mask):
        inputs["attention_mask"] = mask = mask[rows]
        inputs[CACHE].batch_select_indices(mask.new_tensor(rows))
        if "encoder_outputs" in inputs:
            inputs["encoder_outputs"] = (inputs["encoder_outputs"][0][rows],)
    last = mask.new_tensor(tokens)[:, None]
    if "encoder_outputs" in inputs:
        inputs["decoder_input_ids"] = last
    else:
        inputs["input_ids"], inputs["position_ids"] = last, mask.sum(1, keepdim=True)
        inputs["attention_mask"] = torch.cat([mask, torch.ones_like(last)], 1)
