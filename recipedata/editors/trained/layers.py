"""The Transformer that every network is made of, and the output layer that predicts a set."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from recipedata.editors.trained.settings import Network


def padded(rows: Sequence[Sequence[int]], fill: int = 0) -> Tensor:
    """A matrix with at least one column, whose shorter rows end in `fill`."""
    matrix = np.full((len(rows), max(1, *map(len, rows))), fill, np.int64)
    for at, row in enumerate(rows):
        matrix[at, : len(row)] = row
    return torch.from_numpy(matrix)


def multi_hot(sets: Sequence[Iterable[int]], size: int) -> Tensor:
    matrix = np.zeros((len(sets), size), np.float32)
    for at, members in enumerate(sets):
        matrix[at, list(members)] = 1
    return torch.from_numpy(matrix)


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


class Embedding(nn.Module):
    """Its rows have length 1 at first, which suits an output layer that is tied to them."""

    def __init__(self, count: int, width: int, spread: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(count, width) * spread * width**-0.5)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.weight) * float(self.weight.shape[1] ** 0.5)


class Memory(NamedTuple):
    """An encoder's output, and which of its positions are not padding."""

    states: Tensor
    present: Tensor


@dataclass
class Cache:
    """Each attention layer's keys and values, for decoding one position at a time."""

    capacity: int
    position: int = 0
    stored: dict[nn.Module, Tensor] = field(default_factory=dict)

    def keep(self, rows: Tensor) -> None:
        self.stored = {layer: stored[:, rows] for layer, stored in self.stored.items()}


@lru_cache(maxsize=1024)
def _turns(start: int, length: int, size: int, device: torch.device) -> Tensor:
    speeds = 1000.0 ** -torch.linspace(0, 1, size // 2, device=device)
    angles = torch.outer(torch.arange(start, start + length, device=device), speeds)
    return torch.polar(torch.ones_like(angles), angles)[:, None]


def _rotated(heads: Tensor, start: int) -> Tensor:
    """Rotary positions, for (batch, position, head, feature)."""
    pairs = torch.view_as_complex(heads.float().view(*heads.shape[:-1], -1, 2))
    turns = _turns(start, heads.shape[1], heads.shape[-1], heads.device)
    return torch.view_as_real(pairs * turns).flatten(-2).type_as(heads)


class Attention(nn.Module):
    def __init__(self, shape: Network) -> None:
        super().__init__()
        self.heads, self.norm = shape.heads, nn.LayerNorm(shape.width)
        self.query, self.key, self.value, self.out = (
            nn.Linear(shape.width, shape.width, bias=False) for _ in range(4)
        )
        nn.init.zeros_(self.out.weight)

    def to_itself(
        self, x: Tensor, present: Tensor | None, ordered: bool, cache: Cache | None
    ) -> Tensor:
        """Without `present` it is causal."""
        x = self.norm(x)
        query, key, value = (self._split(layer(x)) for layer in (self.query, self.key, self.value))
        start = cache.position if cache else 0
        if ordered:
            query, key = _rotated(query, start), _rotated(key, start)
        key, value = key.transpose(1, 2), value.transpose(1, 2)
        if cache:
            if not start:
                cache.stored[self] = key.new_empty(2, *key.shape[:2], cache.capacity, key.shape[3])
            cache.stored[self][..., start : start + 1, :] = torch.stack([key, value])
            key, value = cache.stored[self][..., : start + 1, :]
        return self._attend(query, key, value, present, causal=present is None and not cache)

    def to_memory(self, x: Tensor, memory: Memory, cache: Cache | None) -> Tensor:
        if cache and self in cache.stored:
            key, value = cache.stored[self]
        else:
            key, value = (
                self._split(layer(memory.states)).transpose(1, 2)
                for layer in (self.key, self.value)
            )
            if cache:
                cache.stored[self] = torch.stack([key, value])
        query = self._split(self.query(self.norm(x)))
        return self._attend(query, key, value, memory.present, causal=False)

    def _split(self, x: Tensor) -> Tensor:
        return x.view(*x.shape[:2], self.heads, -1)

    def _attend(
        self, query: Tensor, key: Tensor, value: Tensor, present: Tensor | None, causal: bool
    ) -> Tensor:
        mask = None if present is None else present[:, None, None]
        mixed = functional.scaled_dot_product_attention(
            query.transpose(1, 2), key, value, mask, is_causal=causal
        )
        out: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return out


class Block(nn.Module):
    def __init__(self, shape: Network, ordered: bool, has_memory: bool) -> None:
        super().__init__()
        self.ordered, self.dropout = ordered, nn.Dropout(shape.dropout)
        self.own = Attention(shape)
        self.cross = Attention(shape) if has_memory else None
        down = nn.Linear(4 * shape.width, shape.width, bias=False)
        nn.init.zeros_(down.weight)
        up = nn.Linear(shape.width, 4 * shape.width, bias=False)
        self.feed = nn.Sequential(nn.LayerNorm(shape.width), up, nn.ReLU(inplace=True), down)

    def forward(
        self, x: Tensor, present: Tensor | None, memory: Memory | None, cache: Cache | None
    ) -> Tensor:
        x = x + self.dropout(self.own.to_itself(x, present, self.ordered, cache))
        if self.cross and memory:
            x = x + self.dropout(self.cross.to_memory(x, memory, cache))
        out: Tensor = x + self.dropout(self.feed(x))
        return out


class Transformer(nn.Module):
    """An encoder, or a `decoder` that attends to one. Unless `ordered`, it knows no positions."""

    def __init__(self, shape: Network, *, ordered: bool, decoder: bool = False) -> None:
        super().__init__()
        layers = shape.decoder_layers if decoder else shape.encoder_layers
        self.blocks = nn.ModuleList(Block(shape, ordered, decoder) for _ in range(layers))
        self.norm = nn.LayerNorm(shape.width)

    def forward(
        self,
        x: Tensor,
        present: Tensor | None,
        memory: Memory | None = None,
        cache: Cache | None = None,
    ) -> Tensor:
        """Each position attends to those that are `present`, or else to those up to itself."""
        for block in self.blocks:
            x = block(x, present, memory, cache)
        states: Tensor = self.norm(x)
        return states


class SetLogits(NamedTuple):
    foods: Tensor
    """(batch, food): whether the set has it."""
    stops: Tensor
    """(batch, position): the end-of-set logit. A stop at position K means K foods."""


class SetOutput(nn.Module):
    """Gives each food the highest of its logits over all positions, so order does not count."""

    #: The logit at first. A recipe has few of the foods.
    PRIOR = -6.0

    def __init__(self, width: int, foods: int) -> None:
        super().__init__()
        self.foods, self.stop = Embedding(foods, width, 0.3), nn.Linear(width, 1)
        self.bias = nn.Parameter(torch.full((foods,), self.PRIOR))

    def forward(self, states: Tensor, present: Tensor) -> SetLogits:
        # Padding repeats the first position, which is cheaper than masking each of its logits.
        states = torch.where(present[..., None], states, states[:, :1])
        pooled = functional.linear(states, self.foods.weight).max(dim=1).values
        stops = self.stop(states)[..., 0].float().masked_fill(~present, -1e4)
        return SetLogits(pooled.float() + self.bias, stops)


def set_losses(logits: SetLogits, foods: Tensor, stops: Tensor) -> Tensor:
    """Each example's binary cross-entropy of the foods, plus that of the stops."""
    loss = functional.binary_cross_entropy_with_logits
    of_foods = loss(logits.foods, foods, reduction="none").sum(1)
    return of_foods + loss(logits.stops, stops.float(), reduction="none").sum(1)


def top_foods(logits: Tensor, sizes: Tensor) -> list[list[int]]:
    """Each example's likeliest foods, as many as its size. One at minus infinity is never taken."""
    best = logits.topk(min(int(sizes.max()), logits.shape[1]))
    counts = torch.minimum(sizes, best.values.isfinite().sum(1))
    return [row[:count] for row, count in zip(best.indices.tolist(), counts.tolist(), strict=True)]
