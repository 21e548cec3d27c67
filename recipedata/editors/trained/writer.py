"""The step decoder of both models: a Transformer that may copy its ingredients' tokens."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipedata.editors.trained.layers import (
    Cache,
    Embedding,
    Memory,
    Transformer,
    device_of,
    padded,
)
from recipedata.editors.trained.settings import Decoding, Writer
from recipedata.editors.trained.tokens import BREAK, END, MASK, PAD, Tokens, as_sentence

#: Training reads this many tokens of a recipe's steps, and of its list.
MAX_STEP_TOKENS, MAX_LIST_TOKENS = 384, 192
#: The likeliest tokens are tried first, and the others only if all of these are refused.
_FIRST_TRIED = 8

Guard = Callable[[str, bool], bool]
"""Whether a sentence may be written, given its text so far and whether that is all of it."""


def list_tokens(lists: Iterable[Iterable[str]], tokens: Tokens) -> list[list[int]]:
    return [tokens.of_list(foods)[-MAX_LIST_TOKENS:] for foods in lists]


def list_batch(lists: Iterable[Iterable[str]], tokens: Tokens) -> Tensor:
    return padded(list_tokens(lists, tokens), PAD)


def step_batch(steps: Iterable[Sequence[int]]) -> Tensor:
    """Each recipe's step tokens between two `END`s. One that is too long loses the last `END`."""
    return padded([[END, *tokens, END][: MAX_STEP_TOKENS + 1] for tokens in steps], PAD)


class StepWriter(nn.Module):
    """With `latent`, it also attends to a vector of that size."""

    def __init__(self, shape: Writer, tokens: int, copies: bool, latent: int | None = None) -> None:
        super().__init__()
        width = shape.width
        self.embedding = Embedding(tokens, shape.embedding or width)
        self.widen = nn.Linear(shape.embedding, width) if shape.embedding else nn.Identity()
        self.narrow = nn.Linear(width, shape.embedding) if shape.embedding else nn.Identity()
        self.encoder = Transformer(shape, ordered=True)
        self.decoder = Transformer(shape, ordered=True, decoder=True)
        self.from_latent = nn.Linear(latent, width) if latent else None
        self.copy_query = nn.Linear(width, width, bias=False) if copies else None
        self.gate = nn.Linear(width, 1) if copies else None

    def forward(self, names: Tensor, steps: Tensor, latent: Tensor | None = None) -> Tensor:
        """The mean cross-entropy of the steps' tokens."""
        return -self.log_likelihoods(names, steps, latent).sum() / (steps[:, 1:] != PAD).sum()

    def log_likelihoods(self, names: Tensor, steps: Tensor, latent: Tensor | None = None) -> Tensor:
        """Of each token after the first, as `distribution` would give them. Padding has 0."""
        memory = self.encode(names, latent)
        states, wanted = self.decode(steps[:, :-1], memory), steps[:, 1:]
        logits = self._logits(states).flatten(0, 1)
        log_p = -functional.cross_entropy(logits, wanted.flatten(), reduction="none")
        log_p = log_p.view_as(wanted)
        if self.gate:
            gate, attention = self._copying(states, names, memory)
            copied = (attention * (names[:, None] == wanted[..., None])).sum(-1)
            log_p = torch.logaddexp(
                functional.logsigmoid(gate) + log_p,
                functional.logsigmoid(-gate) + (copied + 1e-20).log(),
            )
        return log_p.masked_fill(wanted == PAD, 0)

    def encode(self, names: Tensor, latent: Tensor | None) -> Memory:
        present = names != PAD
        states = self.encoder(self.widen(self.embedding(names)), present)
        if self.from_latent:
            states = torch.cat([states, self.from_latent(latent)[:, None]], 1)
            present = functional.pad(present, (0, 1), value=True)
        return Memory(states, present)

    def decode(self, steps: Tensor, memory: Memory, cache: Cache | None = None) -> Tensor:
        states: Tensor = self.decoder(self.widen(self.embedding(steps)), None, memory, cache)
        return states

    def distribution(self, states: Tensor, names: Tensor, memory: Memory) -> Tensor:
        """SHARE's equation 5: p_gen times the vocabulary's, plus the rest times the attention."""
        generated = self._logits(states).softmax(-1)
        if not self.gate:
            return generated
        gate, attention = self._copying(states, names, memory)
        p_gen, sources = gate.sigmoid()[..., None], names[:, None].expand_as(attention)
        return (p_gen * generated).scatter_add(-1, sources, (1 - p_gen) * attention)

    def _logits(self, states: Tensor) -> Tensor:
        return functional.linear(self.narrow(states), self.embedding.weight).float()

    def _copying(self, states: Tensor, names: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The logit of p_gen, and the attention over the list's tokens."""
        assert self.gate
        assert self.copy_query
        keys = memory.states[:, : names.shape[1]]
        scores = (self.copy_query(states) @ keys.transpose(1, 2)).float() * keys.shape[-1] ** -0.5
        attention = scores.masked_fill((names == PAD)[:, None], -torch.inf).softmax(-1)
        return self.gate(states)[..., 0].float(), attention

    @torch.no_grad()
    def write(
        self,
        sources: Sequence[Sequence[int]],
        tokens: Tokens,
        settings: Decoding,
        guards: Sequence[Guard | None] | None = None,
        latent: Tensor | None = None,
    ) -> list[list[str]]:
        """Sentences for each source. Each token is the likeliest that its draft accepts."""
        drafts = [Draft(tokens, settings, guard) for guard in guards or [None] * len(sources)]
        names = padded(sources, PAD).to(device_of(self))
        memory, cache, rows = self.encode(names, latent), Cache(settings.max_tokens), drafts
        for position in range(settings.max_tokens):
            cache.position = position
            last = names.new_tensor([[draft.tokens[-1]] for draft in rows])
            likelihoods = self.distribution(self.decode(last, memory, cache), names, memory)[:, 0]
            for at, first in enumerate(likelihoods.topk(_FIRST_TRIED).indices.tolist()):
                if not rows[at].is_done:
                    rows[at].extend(_ranked(first, likelihoods, at))
            going = [at for at, draft in enumerate(rows) if not draft.is_done]
            if not going:
                break
            # Dropping rows copies the cache, so it waits until a quarter of them are done.
            if 4 * len(going) <= 3 * len(rows):
                kept, rows = names.new_tensor(going), [rows[at] for at in going]
                names, memory = names[kept], Memory(memory.states[kept], memory.present[kept])
                cache.keep(kept)
        return [draft.sentences for draft in drafts]


def _ranked(first: list[int], likelihoods: Tensor, row: int) -> Iterator[int]:
    yield from first
    yield from likelihoods[row].argsort(descending=True, stable=True).tolist()


class Draft:
    """One recipe's steps during decoding. `sentences` has the finished ones that may be kept."""

    def __init__(self, tokens: Tokens, settings: Decoding, guard: Guard | None) -> None:
        self._pieces, self._no_repeat, self._guard = tokens.pieces, settings.no_repeat, guard
        self._text, self.tokens, self.is_done = "", [END], False
        self._seen: set[tuple[int, ...]] = set()
        self.sentences: list[str] = []

    def extend(self, candidates: Iterable[int]) -> None:
        token = next(filter(self._accepts, candidates), END)
        self._seen.add(self._run(token))
        self.tokens.append(token)
        self.is_done = token == END
        sentence = as_sentence(self._text) if token == BREAK else ""
        if sentence and (not self._guard or self._guard(sentence, True)):
            self.sentences.append(sentence)
        self._text = "" if token == BREAK else self._text + self._pieces[token]

    def _run(self, token: int) -> tuple[int, ...]:
        return (*self.tokens[1 - self._no_repeat :], token) if self._no_repeat else ()

    def _accepts(self, token: int) -> bool:
        if token in (PAD, MASK, END):
            return token == END and not self._text and bool(self.sentences)
        if token == BREAK:
            return bool(self._text.strip())
        # A full stop is always allowed, as refusing it would make a sentence run on.
        if self._no_repeat and self._run(token) in self._seen and self._pieces[token] != ".":
            return False
        return not self._guard or self._guard(self._text + self._pieces[token], False)
