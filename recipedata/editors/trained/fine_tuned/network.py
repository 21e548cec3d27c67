"""A pretrained model with its form: the loss on an answer, and the one phase of training."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from recipedata.editors.trained.fine_tuned.forms import GAP, Example, Form
from recipedata.editors.trained.layers import padded
from recipedata.editors.trained.loop import Batch, Phase
from recipedata.editors.trained.pretrained import load_pretrained, positions_of
from recipedata.editors.trained.settings import MODELS, FineTunedDesign
from recipedata.editors.trained.tables import IS_MINIMAL, Encoded, by_split
from recipedata.errors import RecipeDataError
from recipedata.recipe.request import Recipe
from recipedata.recipe.steps.sentences import sentences

#: The label of a position that has no loss.
IGNORED = -100
#: The tokens in a character are measured on this many rows, as tokenizing all would take long.
_SAMPLE = 200


class FineTuned(nn.Module):
    def __init__(self, design: FineTunedDesign, source: str) -> None:
        """`source` is the base model, or the folder in which a fine-tuned one was saved."""
        super().__init__()
        self.design, (self.network, tokenizer) = design, load_pretrained(source, torch.float32)
        self.has_encoder: bool = self.network.config.is_encoder_decoder
        setting = MODELS[design.model].base
        if self.has_encoder != (setting == "encoder_decoder") or tokenizer.eos_token_id is None:
            raise RecipeDataError(
                f"{design.model} cannot be trained from {source}. Set fine_tuning.bases.{setting} "
                f"in models/params.yaml to a pretrained {setting.replace('_', '-')}."
            )
        context = design.training.context
        self.form = Form(
            design.model, tokenizer, min(context, positions_of(self.network) or context)
        )

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.form.tokenizer.save_pretrained(folder)

    def train(self, mode: bool = True) -> Self:
        return super().train(mode and self.design.schedule.dropout)

    def forward(self, labels: Tensor, **inputs: Tensor) -> Tensor:
        """Only the answers' positions go through the output layer, which is half of the work."""
        scored = labels != IGNORED
        head = self.network.get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, given: given[0][scored]):
            logits = self.network(**inputs, use_cache=False).logits
        return nn.functional.cross_entropy(logits.float(), labels[scored])

    def batch(self, examples: Sequence[Example]) -> Batch:
        """A label is the token that follows its position."""
        if self.has_encoder:
            written = padded([[self.start, *answer[:-1]] for _, answer in examples])
            labels = padded([answer for _, answer in examples], IGNORED)
            return {**self.encoder_inputs(examples), "decoder_input_ids": written, "labels": labels}
        # No position attends to the padding, as that comes last.
        return {
            "input_ids": padded([prompt + answer[:-1] for prompt, answer in examples]),
            "labels": padded([[IGNORED] * (len(p) - 1) + a for p, a in examples], IGNORED),
        }

    @property
    def start(self) -> int:
        """An encoder-decoder's first token."""
        return int(self.network.generation_config.decoder_start_token_id)

    def encoder_inputs(self, examples: Sequence[Example]) -> Batch:
        tokenizer = self.form.tokenizer
        first = [] if tokenizer.bos_token_id is None else [tokenizer.bos_token_id]
        prompts = [[*first, *prompt, tokenizer.eos_token_id] for prompt, _ in examples]
        mask = padded([[1] * len(prompt) for prompt in prompts])
        return {"input_ids": padded(prompts), "attention_mask": mask}

    def phases(self, data: Encoded) -> Iterator[Phase]:
        task = MODELS[self.design.model].task
        name, rows = ("pairs", self._pairs) if task == "pairs" else ("denoising", self._recipes)
        train, held = by_split(rows(data))
        if train.is_empty():
            raise RecipeDataError(
                f"{self.design.model} has nothing to learn from, as this release has no train "
                f"{'pairs' if task == 'pairs' else 'recipes that are `within_limits`'}."
            )

        def collate(rows: pl.DataFrame, random: np.random.Generator) -> Batch:
            return self.batch(self.examples(rows, random))

        yield Phase(name, self, self.design.schedule, train, held, self._length(train), collate)

    def examples(self, rows: pl.DataFrame, random: np.random.Generator) -> list[Example]:
        examples = []
        for row in rows.iter_rows(named=True):
            target = Recipe(row["title"], row["target"], row["target_steps"])
            if diet := row.get("diet"):
                base = Recipe(row["title"], row["base"], row["base_steps"])
            else:
                base = self._masked(target, random)
            examples += self.form.examples(diet, base, target)
        return examples

    def _pairs(self, data: Encoded) -> pl.DataFrame:
        # The base of a minimal edit is no recipe of `texts`.
        pairs = data.pairs.remove(IS_MINIMAL).drop("title")
        if self.design.training.close_pairs_only and pairs.filter(split="train")["close"].any():
            pairs = pairs.filter("close")
        bases = data.texts.select("title", base_id="id", base_steps="steps")
        targets = data.texts.select(target_id="id", target_steps="steps")
        pairs = pairs.join(bases, "base_id", maintain_order="left")
        return pairs.join(targets, "target_id", maintain_order="left")

    def _recipes(self, data: Encoded) -> pl.DataFrame:
        """The recipes that RecipeCrit also learns from, with their text."""
        recipes = data.recipes.filter("within_limits").select("id", "split", target="ingredients")
        texts = data.texts.select("id", "title", target_steps=sentences(pl.col("steps")))
        return recipes.join(texts, "id", maintain_order="left")

    def _masked(self, recipe: Recipe, random: np.random.Generator) -> Recipe:
        """As for RecipeCrit, each recipe draws its own share to mask."""
        mean = self.design.training.masked_share
        share = mean + min(mean, 1 - mean) * random.uniform(-1, 1)
        parts = (recipe.ingredients, recipe.steps)
        foods, steps = ([GAP if random.random() < share else x for x in part] for part in parts)
        return Recipe(recipe.title, foods, steps)

    def _length(self, rows: pl.DataFrame) -> pl.Expr:
        """A row's tokens, estimated from its characters."""
        parts = [name for name in rows.columns if name.endswith(("base", "target", "steps"))]
        if self.design.model == "gpt_end_to_end":
            parts = [name for name in parts if name.startswith("target")]
        characters = pl.concat_list(parts).list.join(" ").str.len_chars()
        sample = rows.gather_every(max(1, len(rows) // _SAMPLE))
        examples = self.examples(sample, np.random.default_rng(0))
        tokens = sum(len(prompt) + len(answer) for prompt, answer in examples)
        ratio: Any = tokens / sample.select(characters.sum()).item()
        return (characters * float(ratio)).cast(pl.Int64).clip(1, self.form.context)
