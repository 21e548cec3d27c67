"""What every trained editor does with its requests: checks them, reads them and batches them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from tqdm import tqdm

from recipedata.editors.trained.settings import MODELS
from recipedata.editors.trained.vocabulary import Foods
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, diet_names
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines import Line, read_names_or_lines
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe, Request
from recipedata.recipe.steps.sentences import spans


class Asked(NamedTuple):
    """A request whose lists have been read. `base` is the recipe's own."""

    recipe: Recipe
    diets: tuple[str, ...]
    base: list[Line]
    added: list[Line]
    removed: list[str]


@dataclass(eq=False)
class TrainedEditor(ABC):
    """`diets` and `foods` are those that the model learned."""

    model: Any
    settings: Any
    diets: Sequence[str]
    foods: Foods
    lexicon: Lexicon

    @abstractmethod
    def _edit(self, batch: Sequence[Asked]) -> Iterable[Recipe]: ...

    @property
    def _batch_size(self) -> int:
        return 128

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        """Each distinct request is edited once, beside others of like length."""
        written = (Request(r.written, r.diets, r.add, r.remove) for r in requests)
        checked, size = list(map(self._checked, written)), self._batch_size
        distinct = sorted(dict.fromkeys(checked), key=lambda r: len(r.recipe.ingredients))
        edited: dict[Request, Recipe] = {}
        starts = range(0, len(distinct), size)
        for start in tqdm(starts, self.model.design.model, unit=" batches", delay=5, leave=False):
            batch = distinct[start : start + size]
            edited.update(zip(batch, self._edit(list(self._asked(batch))), strict=True))
        return [edited[request] for request in checked]

    def _checked(self, request: Request) -> Request:
        """The request with its diets' proper names, if it is one for this model's task."""
        name, is_critique = self.model.design.model, bool(request.add or request.remove)
        if MODELS[name].task == "critiques":
            if request.diets or not is_critique:
                raise RecipeDataError(
                    f"{name} adds and removes foods, and takes no diet. For a diet, use SHARE."
                )
            return request
        if is_critique or not request.diets:
            raise RecipeDataError(
                f"{name} edits a recipe for a diet. To add or remove a food, use RecipeCrit."
            )
        what = "diet, of those that this model learned, named"
        return Request(request.recipe, diet_names(request.diets, self.diets, what))

    def _asked(self, batch: Sequence[Request]) -> Iterator[Asked]:
        lists = self._read([p for r in batch for p in (r.recipe.ingredients, r.add, r.remove)])
        bases, adds, removals = lists[::3], lists[1::3], map(foods_of, lists[2::3])
        for request, base, added, removed in zip(batch, bases, adds, removals, strict=True):
            for both in self.foods.among(foods_of(added), removed):
                raise RecipeDataError(f"{both!r} cannot be both added and removed.")
            yield Asked(request.recipe, request.diets, base, added, removed)

    def _read(self, lists: Sequence[Sequence[str]]) -> list[list[Line]]:
        lines = read_names_or_lines(chain(*lists), self.lexicon, set(self.foods.names))
        return [[lines[text] for text in texts] for texts in lists]

    def _masked(self, asked: Asked) -> tuple[list[str | None], list[str | None]]:
        """The foods and the sentences. A removed food, or a sentence that names one, is None."""
        foods, steps, masked = foods_of(asked.base), sentences_of(asked.recipe.steps), set()
        if removed := asked.removed:
            spaced = (food.replace("_", " ") for food in foods)
            read = ParsedRecipe.of_foods(asked.recipe.title, spaced, steps, self.lexicon).steps
            named = ([mention.ingredient for mention in step.foods] for step in read)
            masked = {at for at, some in enumerate(named) if self.foods.among(some, removed)}
            # The lexicon may not know the food.
            names = [f" {' '.join(key(food))} " for food in removed]
            words = (f" {' '.join(key(step))} " for step in steps)
            masked = masked or {at for at, w in enumerate(words) if any(n in w for n in names)}
        gone = self.foods.among(foods, removed)
        return (
            [None if food in gone else food for food in foods],
            [None if at in masked else step for at, step in enumerate(steps)],
        )


def foods_of(lines: Iterable[Line]) -> list[str]:
    return list(dict.fromkeys(food for line in lines for food in line.foods))


def sentences_of(steps: Sequence[str]) -> list[str]:
    return [step[start:end] for step in steps for start, end in spans(step)]
