"""PPLM's bag-of-words steering of a decoder (Dathathri et al., 2020).

Before each token, the cached keys and values are moved along the gradient that makes the wanted
words likelier and the unwanted ones less likely. The token is then chosen from a geometric mean of
the steered and the plain distributions.
"""

import copy
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from recipedata.editors.trained.fine_tuned.decoding import CACHE
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.settings import Steering

#: The foods that one request adds, and those that it removes.
Bags = tuple[Sequence[str], Sequence[str]]
#: One row's wanted and unwanted tokens.
_Tokens = tuple[list[int], list[int]]


class Steered:
    """A `Step` of decoding."""

    def __init__(self, model: FineTuned, bags: Sequence[Bags], settings: Steering) -> None:
        self._network, self._form, self._settings = model.network, model.form, settings
        self._bags = [(self._bag(wanted), self._bag(unwanted)) for wanted, unwanted in bags]

    def _bag(self, foods: Iterable[str]) -> list[int]:
        """The first token of each word."""
        words = (word for food in foods for word in food.replace("_", " ").split())
        return sorted({token for word in words for token in self._form.tokens(f" {word}")[:1]})

    def __call__(self, inputs: dict[str, Any], written: dict[int, list[int]]) -> Tensor:
        # A wanted word leaves its bag once it is written, or the model would write nothing else.
        bags = [
            ([token for token in self._bags[row][0] if token not in tokens], self._bags[row][1])
            for row, tokens in written.items()
        ]
        weights = [self._settings.fusion * any(both) for both in bags]
        steered = self._steered(inputs, bags) if any(weights) else None
        # The cache itself takes the token unsteered, so the moves do not pile up.
        plain: Tensor = self._network(**inputs).logits[:, -1].log_softmax(-1)
        return plain if steered is None else plain.lerp(steered, plain.new_tensor(weights)[:, None])

    def _steered(self, inputs: dict[str, Any], bags: Sequence[_Tokens]) -> Tensor:
        settings, layers = self._settings, inputs[CACHE].layers
        past = [part for layer in layers for part in (layer.keys, layer.values)]
        moves = [torch.zeros_like(part[:, :, -settings.window :]) for part in past]
        plain = None
        for _ in range(settings.iterations):
            with torch.enable_grad():
                steered = self._moved(inputs, past, [move.requires_grad_() for move in moves])
                plain = steered.detach() if plain is None else plain
                drift = (steered.exp() * (steered - plain)).sum()
                gain = _gain(steered, bags) - settings.kl_scale * drift
                gradients = torch.autograd.grad(gain, moves)
            moves = [
                move + settings.step_size * _unit(gradient)
                for move, gradient in zip(moves, gradients, strict=True)
            ]
        return self._moved(inputs, past, moves)

    def _moved(self, inputs: dict[str, Any], past: list[Tensor], moves: list[Tensor]) -> Tensor:
        """The next token's log-probabilities, from a copy of the cache with its end moved."""
        parts = (
            torch.cat([part[:, :, : -move.shape[2]], part[:, :, -move.shape[2] :] + move], 2)
            for part, move in zip(past, moves, strict=True)
        )
        cache = copy.copy(inputs[CACHE])
        cache.layers = [copy.copy(layer) for layer in cache.layers]
        for layer in cache.layers:
            layer.keys, layer.values = next(parts), next(parts)
        logits: Tensor = self._network(**inputs | {CACHE: cache}).logits[:, -1]
        return logits.log_softmax(-1)


def _gain(log_probabilities: Tensor, bags: Sequence[_Tokens]) -> Tensor:
    """Summed over the rows: the wanted bag's log-probability, less the unwanted bag's."""
    gain = log_probabilities.new_zeros(())
    for row, both in zip(log_probabilities, bags, strict=True):
        for sign, bag in zip((1, -1), both, strict=True):
            if bag:
                gain = gain + sign * row[bag].logsumexp(0)
    return gain


def _unit(gradient: Tensor) -> Tensor:
    """Of length 1 in each row, so that no row's move depends on the others in its batch."""
    length: Tensor = torch.linalg.vector_norm(gradient, dim=(1, 2, 3), keepdim=True)
    return gradient / (length + 1e-12)
