"""RecipeCrit (Antognini et al., 2023): a denoising auto-encoder, edited in its latent space."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from recipedata.editors.trained.layers import (
    Embedding,
    Memory,
    SetLogits,
    SetOutput,
    Transformer,
    device_of,
    multi_hot,
    padded,
    set_losses,
    top_foods,
)
from recipedata.editors.trained.loop import Batch, Phase
from recipedata.editors.trained.reviser import Reviser
from recipedata.editors.trained.settings import RecipeCritDesign, RecipeCritEditing
from recipedata.editors.trained.tables import Encoded, by_split
from recipedata.editors.trained.tokens import MASK, PAD, split_sentences
from recipedata.editors.trained.vocabulary import Vocabulary
from recipedata.editors.trained.writer import MAX_STEP_TOKENS, StepWriter, list_batch, step_batch
from recipedata.errors import RecipeDataError

#: The encoder reads this many ingredients and steps, and this many tokens of each.
MAX_FOODS, MAX_STEPS, MAX_SENTENCE = 20, 20, 32
#: The set predictor's positions, which leave room for additions.
SLOTS = MAX_FOODS + 4
#: The set predictor reads the latent vector as this many vectors.
_VIEWS = 4
#: Sentences are encoded in this many groups of like length, to save padding.
_GROUPS = 6
#: In early stopping, a difference that falls below this is no further progress.
_NEAR_ENOUGH = 0.05


class Input(NamedTuple):
    """A recipe for the encoder. A masked ingredient or step is None."""

    title: Sequence[int]
    foods: Sequence[str | None]
    steps: Sequence[Sequence[int] | None]


class AutoEncoder(nn.Module):
    """The hierarchical encoder and the set predictor."""

    def __init__(self, design: RecipeCritDesign, vocabulary: Vocabulary) -> None:
        super().__init__()
        shape, latent, foods = design.sizes.list_network, design.sizes.latent, len(vocabulary.terms)
        self.words = Embedding(len(vocabulary.tokens), shape.width)
        self.of_sentence = Transformer(shape, ordered=True)
        self.of_ingredients = Transformer(shape, ordered=False)
        self.of_steps = Transformer(shape, ordered=True)
        self.project = nn.Linear(3 * shape.width, latent)
        self.views = nn.Linear(latent, _VIEWS * shape.width)
        self.slots = Embedding(SLOTS, shape.width)
        self.decoder = Transformer(shape, ordered=False, decoder=True)
        self.output = SetOutput(shape.width, foods)
        self.shortcut = Embedding(foods, latent, 3.0) if design.training.food_shortcut else None

    def encode(
        self, sentences: Tensor, title: Tensor, ingredients: Tensor, steps: Tensor, shown: Tensor
    ) -> Tensor:
        """z = tanh(W [title, ingredients, steps]). Those three are rows of `sentences`, or -1."""
        vectors = torch.cat([self._sentence_vectors(group) for group in sentences.chunk(_GROUPS)])
        parts = [vectors[title]]
        for rows, encoder in ((ingredients, self.of_ingredients), (steps, self.of_steps)):
            states = encoder(nn.functional.embedding(rows.clamp(min=0), vectors), rows >= 0)
            # A sum tells how many there are, which the set predictor needs and a mean would hide.
            parts.append((states * (rows >= 0)[..., None]).sum(1) / MAX_FOODS)
        mixed: Tensor = self.project(torch.cat(parts, 1))
        return (mixed + shown @ self.shortcut.weight if self.shortcut else mixed).float().tanh()

    def _sentence_vectors(self, sentences: Tensor) -> Tensor:
        sentences = sentences[:, : int((sentences != PAD).sum(1).max())]
        present = sentences != PAD
        states: Tensor = self.of_sentence(self.words(sentences), present)
        return (states * present[..., None]).sum(1) / present.sum(1, keepdim=True)

    def predict(self, latent: Tensor) -> SetLogits:
        views = self.views(latent).view(len(latent), _VIEWS, -1)
        present = latent.new_ones(len(latent), SLOTS, dtype=torch.bool)
        slots = self.slots(torch.arange(SLOTS, device=latent.device)) + views[:, :1]
        states = self.decoder(slots, present, Memory(views, present[:, :_VIEWS]))
        logits: SetLogits = self.output(states, present)
        if not self.shortcut:
            return logits
        return SetLogits(logits.foods + latent @ self.shortcut.weight.T, logits.stops)

    def forward(self, target: Tensor, **recipe: Tensor) -> Tensor:
        return _losses(self.predict(self.encode(**recipe)), target).mean()


def _losses(logits: SetLogits, foods: Tensor) -> Tensor:
    """The stop is 1 from the set's size onwards."""
    stops = torch.arange(SLOTS, device=foods.device) >= foods.sum(1, keepdim=True)
    return set_losses(logits, foods, stops)


def _chosen(logits: SetLogits) -> list[list[int]]:
    """The top k foods, where k is the first position with a positive stop."""
    return top_foods(logits.foods, (logits.stops <= 0).cumprod(1).sum(1))


class RecipeCrit(nn.Module):
    def __init__(self, design: RecipeCritDesign, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.design, self.vocabulary = design, vocabulary
        self.autoencoder = AutoEncoder(design, vocabulary)
        sizes, copies = design.sizes, design.training.copy_attention
        self.writer = StepWriter(sizes.step_network, len(vocabulary.tokens), copies, sizes.latent)
        self.reviser = Reviser(sizes.reviser, vocabulary.tokens) if sizes.reviser else None

    @torch.no_grad()
    def encode(self, recipes: Sequence[Input]) -> Tensor:
        batch = {name: x.to(device_of(self)) for name, x in self._batch(recipes).items()}
        return self.autoencoder.encode(**batch)

    @torch.no_grad()
    def ingredients(self, latent: Tensor) -> list[list[int]]:
        return _chosen(self.autoencoder.predict(latent))

    def critique(
        self,
        latent: Tensor,
        add: Sequence[Collection[int]],
        remove: Sequence[Collection[int]],
        settings: RecipeCritEditing,
    ) -> Tensor:
        """Moves each latent vector until its predicted set has `add` and lacks `remove`."""
        size = len(self.vocabulary.terms)
        predicted, added, removed = (
            multi_hot(sets, size).to(latent.device)
            for sets in (self.ingredients(latent), add, remove)
        )
        desired, critiqued = torch.maximum(predicted, added) * (1 - removed), added + removed

        latent, best = latent.clone(), latent.clone()
        least = latent.new_full((len(latent),), torch.inf)
        waited = torch.zeros_like(least)
        rows = torch.arange(len(latent), device=latent.device)
        for iteration in range(settings.max_iterations + 1):
            with torch.enable_grad():
                moving = latent[rows].requires_grad_()
                logits = self.autoencoder.predict(moving)
                (gradient,) = torch.autograd.grad(_losses(logits, desired[rows]).sum(), moving)
            gaps = (logits.foods.detach().sigmoid() - desired[rows]).abs()
            # Of several critiqued foods, the one that is furthest from its aim counts.
            difference = (gaps * critiqued[rows]).amax(1)
            if settings.stopping == "early":
                difference = difference.clamp(min=_NEAR_ENOUGH)
                is_better = difference < least[rows]
                better = rows[is_better]
                best[better], least[better] = latent[better], difference[is_better]
                waited[rows] = torch.where(is_better, 0, waited[rows] + 1)
                goes_on = waited[rows] < settings.patience
            else:
                best[rows] = latent[rows]
                is_l1 = settings.stopping == "l1"
                goes_on = gaps.sum(1) >= settings.l1 if is_l1 else difference >= settings.difference
            step = settings.step_size * settings.decay**iteration
            latent[rows] -= step * nn.functional.normalize(gradient)
            if not len(rows := rows[goes_on]):
                break
        return best

    def phases(self, data: Encoded) -> Iterator[Phase]:
        """First the ingredients. Then the steps, from the true ingredients and a frozen encoder."""
        sizes = self.design.sizes
        fit = data.recipes.filter("within_limits", pl.col("terms").list.len() > 0)
        recipes, held = by_split(fit)
        if recipes.is_empty():
            raise RecipeDataError(
                "RecipeCrit learns from train recipes that are `within_limits`, and this release "
                "has none. Raise the limits under `critiques` in params.yaml, and build it again."
            )
        tokens = (pl.col("steps").list.len() + 1).clip(upper_bound=MAX_STEP_TOKENS)
        examples = recipes, held, tokens
        yield Phase("ingredients", self.autoencoder, sizes.ingredients, *examples, self._set_batch)
        yield Phase("steps", self.writer, sizes.steps, *examples, self._step_batch)
        if self.reviser:
            yield self.reviser.phase(data.revisions)

    def _masked(self, recipes: pl.DataFrame, random: np.random.Generator) -> list[Input]:
        """Masks foods and steps. The share varies by recipe, as a critique masks few or none."""
        mean, masked = self.design.training.masked_share, []
        for title, foods, tokens in recipes.select("title", "terms", "steps").iter_rows():
            share = mean + min(mean, 1 - mean) * random.uniform(-1, 1)
            steps = [None if random.random() < share else s for s in split_sentences(tokens)]
            masked.append(
                Input(title, [None if random.random() < share else f for f in foods], steps)
            )
        return masked

    def _batch(self, recipes: Sequence[Input]) -> Batch:
        """Each distinct sentence once, shortest first, and each recipe as rows of them."""
        terms, of_name = self.vocabulary.terms, self.vocabulary.tokens.of_name

        def cut(sentences: Sequence[Sequence[int] | None], most: int) -> list[tuple[int, ...]]:
            return [tuple(s[:MAX_SENTENCE]) if s else (MASK,) for s in sentences[:most] or [None]]

        names = ([of_name(food) if food else None for food in r.foods] for r in recipes)
        parts = {
            "title": [cut([recipe.title], 1) for recipe in recipes],
            "ingredients": [cut(foods, MAX_FOODS) for foods in names],
            "steps": [cut(recipe.steps, MAX_STEPS) for recipe in recipes],
        }
        distinct = dict.fromkeys(s for part in parts.values() for some in part for s in some)
        row_of = {sentence: at for at, sentence in enumerate(sorted(distinct, key=len))}
        batch = {
            name: padded([[row_of[sentence] for sentence in some] for some in part], -1)
            for name, part in parts.items()
        }
        shown = [terms.ids(filter(None, recipe.foods[:MAX_FOODS])) for recipe in recipes]
        return batch | {
            "title": batch["title"][:, 0],
            "sentences": padded(list(row_of), PAD),
            "shown": multi_hot(shown, len(terms)),
        }

    def _set_batch(self, recipes: pl.DataFrame, random: np.random.Generator) -> Batch:
        terms = self.vocabulary.terms
        targets = [terms.ids(foods[:MAX_FOODS]) for foods in recipes["terms"].to_list()]
        masked = self._batch(self._masked(recipes, random))
        return masked | {"target": multi_hot(targets, len(terms))}

    def _step_batch(self, recipes: pl.DataFrame, random: np.random.Generator) -> Batch:
        return {
            "names": list_batch(recipes["terms"].to_list(), self.vocabulary.tokens),
            "steps": step_batch(recipes["steps"].to_list()),
            "latent": self.encode(self._masked(recipes, random)),
        }
