"""What each baseline reads and writes, as tokens of its base model.

Every answer is a list of foods that ends in a full stop, and then the steps. Each part is tokenized
by itself, so a list that is forced on a model has the tokens that it had in training.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from recipedata.editors.trained.settings import FineTunedName
from recipedata.recipe.request import Recipe

#: Stands for a food or a sentence that the model is to restore.
GAP = "?"
_MAX_TITLE_TOKENS = 32


class Example(NamedTuple):
    """The loss is taken on the answer alone. In decoding, the answer is the part that is given."""

    prompt: list[int]
    answer: list[int]


@dataclass(frozen=True)
class Form:
    name: FineTunedName
    tokenizer: Any
    context: int
    """The most tokens of a prompt with its answer. The base recipe takes at most half of them."""

    def examples(self, diet: str | None, base: Recipe, target: Recipe) -> list[Example]:
        """The training examples for a base and its target, or a masked recipe and its original."""
        prompt, listed = self.for_steps(diet, base, target.ingredients)
        steps = [*self.tokens(_spaced(target.steps)), self.tokenizer.eos_token_id]
        steps = steps[: self.context - len(prompt) - len(listed)]
        if self.name != "gpt_multitask":
            return [Example(prompt, listed + steps)]
        first = Example(self.for_list(diet, base).prompt, self._list(target.ingredients))
        return [first, Example(prompt + listed, steps)]

    def for_list(self, diet: str | None, base: Recipe) -> Example:
        """The prompt after which the model writes the list."""
        shown = self._opening(diet, base)
        if self.name == "gpt_end_to_end":
            return Example(shown + self.tokens("\nIngredients:"), [])
        if self.name != "gpt_multitask":
            shown += self.tokens("\nIngredients:") + self._list(base.ingredients)
        shown += self.tokens("\nSteps:") + self.tokens(_spaced(base.steps))
        return Example(shown[: self.context // 2] + self.tokens("\n\nEdited\nIngredients:"), [])

    def for_steps(self, diet: str | None, base: Recipe, foods: Sequence[str]) -> Example:
        """The prompt and the finished list, after which the model writes the steps."""
        listed = self._list(foods) + self.tokens("\nSteps:")
        if self.name == "gpt_multitask":
            return Example(self._opening(diet, base) + self.tokens("\nIngredients:"), listed)
        return Example(self.for_list(diet, base).prompt, listed)

    @property
    def list_tokens(self) -> int:
        """The most tokens of a list."""
        return self.context // 8

    @property
    def list_end(self) -> int:
        return self.tokens(".")[-1]

    def tokens(self, text: str) -> list[int]:
        """A text's tokens. A control token in it, such as <|endoftext|>, stays text."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return list(self.tokenizer(text, **options)["input_ids"])

    def text(self, tokens: Sequence[int]) -> str:
        return " ".join(self.tokenizer.decode(tokens, skip_special_tokens=True).split())

    def foods(self, tokens: Sequence[int]) -> list[str]:
        """The foods of a list that the model wrote, each once."""
        names = (name.strip() for name in self.text(tokens).split(","))
        return list(dict.fromkeys(name for name in names if any(map(str.isalpha, name))))

    def _opening(self, diet: str | None, base: Recipe) -> list[int]:
        wish = f"Diet: {diet.replace('_', '-')}\n" if diet else ""
        title = self.tokens(_spaced([base.title]))[: min(_MAX_TITLE_TOKENS, self.list_tokens)]
        return self.tokens(f"{wish}Title:") + title

    def _list(self, foods: Sequence[str]) -> list[int]:
        names = ",".join(_spaced([re.sub(r"[_,.]", " ", food)]) for food in foods)
        return self.tokens(names)[: self.list_tokens] + self.tokens(".")


def _spaced(texts: Sequence[str]) -> str:
    """On one line, with a space before each word."""
    return "".join(f" {word}" for text in texts for word in text.split())
