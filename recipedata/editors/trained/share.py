"""SHARE (Li et al., 2022): an ingredient editor, and a step generator that reads only its list."""

from collections.abc import Iterable, Iterator, Sequence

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
)
from recipedata.editors.trained.loop import Batch, Phase
from recipedata.editors.trained.noise import Noise
from recipedata.editors.trained.reviser import Reviser
from recipedata.editors.trained.settings import Network, ShareDesign
from recipedata.editors.trained.tables import IS_MINIMAL, Encoded, by_split
from recipedata.editors.trained.tokens import PAD
from recipedata.editors.trained.vocabulary import Vocabulary
from recipedata.editors.trained.writer import MAX_STEP_TOKENS, StepWriter, list_batch, step_batch
from recipedata.errors import RecipeDataError

#: The editor reads this many of a base's foods, and this many tokens of its title.
MAX_FOODS, MAX_TITLE = 40, 16
#: Blank positions after the base's foods. A list can grow by one less than this.
BLANKS = 5


class IngredientEditor(nn.Module):
    """The encoder reads the diet and the title, and the decoder the base's foods."""

    def __init__(self, shape: Network, vocabulary: Vocabulary, copy_bias: bool) -> None:
        super().__init__()
        width, self.blank = shape.width, len(vocabulary.foods)
        self.diets = Embedding(len(vocabulary.diets), width)
        self.words = Embedding(len(vocabulary.tokens), width, 0.3)
        self.foods = Embedding(self.blank + 1, width, 0.3)
        #: By the distance from the end of the base, near which most lists stop.
        self.positions = Embedding(MAX_FOODS + BLANKS, width, 0.1)
        self.encoder = Transformer(shape, ordered=True)
        self.decoder = Transformer(shape, ordered=False, decoder=True)
        self.output = SetOutput(width, self.blank)
        self.copy_bias = nn.Linear(width, 1) if copy_bias else None

    def logits(self, diet: Tensor, title: Tensor, base: Tensor) -> SetLogits:
        """`base` has each example's foods, then its blanks, then -1."""
        asked = torch.cat([self.diets(diet)[:, None], self.words(title)], 1)
        is_asked = nn.functional.pad(title != PAD, (1, 0), value=True)
        memory = Memory(self.encoder(asked, is_asked), is_asked)

        present = base >= 0
        foods = base.masked_fill(~present, self.blank)
        to_end = present.flip(1).cumsum(1).flip(1).sub(1).clamp(min=0)
        states = self.decoder(self.foods(foods) + self.positions(to_end), present, memory)
        logits: SetLogits = self.output(states, present)
        if not self.copy_bias:
            return logits
        # It starts by undoing the prior, so that a base's food is as likely to stay as to go.
        bias = self.copy_bias(states)[..., 0].float() - SetOutput.PRIOR
        raised = nn.functional.pad(logits.foods, (0, 1)).scatter_add(1, foods, bias)
        return SetLogits(raised[:, :-1], logits.stops)

    def forward(self, diet: Tensor, title: Tensor, base: Tensor, target: Tensor) -> Tensor:
        """The loss of the pooled foods, and the cardinality loss: 1 at the target's size alone."""
        size = torch.minimum(target.sum(1).long(), (base >= 0).sum(1) - 1)
        stops = nn.functional.one_hot(size, base.shape[1])
        return set_losses(self.logits(diet, title, base), target, stops).mean()


class Share(nn.Module):
    def __init__(self, design: ShareDesign, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.design, self.vocabulary = design, vocabulary
        sizes, training = design.sizes, design.training
        self.editor = IngredientEditor(sizes.list_network, vocabulary, training.copy_bias)
        self.writer = StepWriter(
            sizes.step_network, len(vocabulary.tokens), training.copy_attention
        )
        self.reviser = Reviser(sizes.reviser, vocabulary.tokens) if sizes.reviser else None

    @torch.no_grad()
    def judge_foods(
        self,
        diets: Sequence[str],
        titles: Sequence[Sequence[int]],
        bases: Sequence[Sequence[int]],
        refused: Sequence[Iterable[int]],
        keep_bias: float,
    ) -> SetLogits:
        """The logits for each base. A food that is `refused` has minus infinity."""
        device, size = device_of(self), len(self.vocabulary.foods)
        batch = {name: x.to(device) for name, x in self._asked(diets, titles, bases).items()}
        logits = self.editor.logits(**batch)
        foods = logits.foods + keep_bias * multi_hot(bases, size).to(device)
        foods = foods.masked_fill(multi_hot(refused, size).bool().to(device), -torch.inf)
        return SetLogits(foods, logits.stops)

    def phases(self, data: Encoded) -> Iterator[Phase]:
        sizes, training = self.design.sizes, self.design.training
        edits = data.pairs if training.minimal_edits else data.pairs.remove(IS_MINIMAL)
        (pairs, held_pairs), (recipes, held) = by_split(edits), by_split(data.recipes)
        if pairs.is_empty():
            raise RecipeDataError(
                "SHARE learns from pairs, and this release has no train pairs. Build it from more "
                "recipes, or train RecipeCrit alone with `--model recipecrit`."
            )
        if training.paired_only:
            paired = pl.concat([pairs["base_id"], pairs["target_id"]])
            recipes = recipes.filter(pl.col("id").is_in(paired.implode()))
        if training.close_pairs_only and pairs["close"].any():
            pairs = pairs.filter("close")

        targets = self._targets(recipes)
        noise = Noise(recipes, data.substitutions) if training.denoising and len(targets) else None

        def denoising(rows: pl.DataFrame, random: np.random.Generator) -> Batch:
            assert noise
            return self._pair_batch(noise.as_pairs(rows, random))

        def pairing(rows: pl.DataFrame, random: np.random.Generator) -> Batch:
            # Pairs are of few dishes. Alone, they make it forget the others and drop their foods.
            if noise and rows["split"][0] == "train":
                made = noise.as_pairs(
                    targets[random.integers(len(targets), size=len(rows))], random
                )
                rows = pl.concat([rows.select(made.columns), made])
            return self._pair_batch(rows)

        if noise:
            foods = pl.col("ingredients").list.len()
            examples = targets, self._targets(held)
            yield Phase("denoising", self.editor, sizes.denoising, *examples, foods, denoising)

        foods = pl.col("base").list.len() + 1
        yield Phase("pairs", self.editor, sizes.pairs, pairs, held_pairs, foods, pairing)

        tokens = (pl.col("steps").list.len() + 1).clip(upper_bound=MAX_STEP_TOKENS)
        yield Phase("steps", self.writer, sizes.steps, recipes, held, tokens, self._step_batch)
        if self.reviser:
            yield self.reviser.phase(data.revisions)

    def _targets(self, recipes: pl.DataFrame) -> pl.DataFrame:
        """The recipes that meet a diet that the model has."""
        diets = pl.col("diets").list.filter(pl.element().is_in(self.vocabulary.diets))
        return recipes.select("title", "ingredients", diets).filter(pl.col("diets").list.len() > 0)

    def _asked(
        self, diets: Iterable[str], titles: Iterable[Sequence[int]], bases: Iterable[Sequence[int]]
    ) -> Batch:
        # Sorted, so that the order of the base's list does not count.
        blanks = [self.editor.blank] * BLANKS
        return {
            "diet": torch.tensor([self.vocabulary.diets.index(diet) for diet in diets]),
            "title": padded([title[:MAX_TITLE] for title in titles], PAD),
            "base": padded([sorted(base)[:MAX_FOODS] + blanks for base in bases], -1),
        }

    def _pair_batch(self, pairs: pl.DataFrame) -> Batch:
        foods = self.vocabulary.foods
        bases, targets = (list(map(foods.ids, pairs[s].to_list())) for s in ("base", "target"))
        asked = self._asked(pairs["diet"], pairs["title"].to_list(), bases)
        return asked | {"target": multi_hot(targets, len(foods))}

    def _step_batch(self, recipes: pl.DataFrame, _: object) -> Batch:
        names = list_batch(recipes["ingredients"].to_list(), self.vocabulary.tokens)
        return {"names": names, "steps": step_batch(recipes["steps"].to_list())}
