"""What a model's inputs and outputs are numbered by: tokens, foods and diets."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from tokenizers import Tokenizer

from recipedata.editors.trained.tokens import Tokens
from recipedata.files.atomic import replace_file, replace_json
from recipedata.food.coarse import coarse_entry, coarse_names

TOKENIZER, VOCABULARY = "tokenizer.json", "vocabulary.json"


class Foods:
    """The foods that a set predictor chooses from. `members` are given for a coarse vocabulary."""

    def __init__(self, names: Sequence[str], members: Mapping[str, str] | None = None) -> None:
        self.names, self.members = list(names), dict(members or {})
        self._ids = {name: at for at, name in enumerate(names)}
        self.id = cache(self._id)

    def __len__(self) -> int:
        return len(self.names)

    def ids(self, names: Iterable[str]) -> list[int]:
        """The ids of those names that the vocabulary has, each once."""
        return list(dict.fromkeys(at for at in map(self.id, names) if at is not None))

    def among(self, names: Iterable[str], others: Sequence[str]) -> list[str]:
        """The names that are in `others`, or have the id of one of those."""
        ids = self.ids(others)
        return [name for name in names if name in others or self.id(name) in ids]

    def _id(self, name: str) -> int | None:
        if name in self._ids or not self.members:
            return self._ids.get(name)
        return self._ids.get(coarse_entry(coarse_names([name])[name], self.members) or "")


@dataclass(frozen=True)
class Vocabulary:
    tokens: Tokens
    foods: Foods
    """SHARE's: the fine vocabulary."""
    terms: Foods
    """RecipeCrit's: the vocabulary of the release's critiques."""
    diets: Sequence[str]
    """Those of the release's pairs."""

    def save(self, folder: Path) -> None:
        replace_file(folder / TOKENIZER, self.tokens.tokenizer.to_str())
        names = {"diets": list(self.diets), "foods": self.foods.names, "terms": self.terms.names}
        replace_json(folder / VOCABULARY, names | {"members": self.terms.members})

    @classmethod
    def load(cls, folder: Path) -> Self:
        names = json.loads((folder / VOCABULARY).read_bytes())
        tokens = Tokens(Tokenizer.from_str((folder / TOKENIZER).read_text("utf-8")))
        terms = Foods(names["terms"], names["members"])
        return cls(tokens, Foods(names["foods"]), terms, names["diets"])
