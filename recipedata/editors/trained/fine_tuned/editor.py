"""Makes an `Editor` of a fine-tuned model. It writes the list, and then the steps for that list."""

from collections.abc import Iterator, Sequence

from recipedata.editors.trained.fine_tuned.decoding import write
from recipedata.editors.trained.fine_tuned.forms import GAP
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.fine_tuned.pplm import Bags, Steered
from recipedata.editors.trained.lists import foods_of, read_lists
from recipedata.editors.trained.requests import in_batches, masked_steps, sentences_of
from recipedata.editors.trained.settings import MODELS, FineTunedEditing, PplmEditing
from recipedata.editors.trained.vocabulary import Names
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, diet_names
from recipedata.recipe.lines import Line
from recipedata.recipe.request import Recipe, Request


class FineTunedEditor:
    """The pairs' baselines apply several diets in order. They have no guard."""

    def __init__(
        self, model: FineTuned, settings: FineTunedEditing, names: Names, lexicon: Lexicon
    ) -> None:
        self.model, self.settings, self._names, self._lexicon = model, settings, names, lexicon

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        checked = list(map(self._checked, requests))
        return in_batches(self._in_turns, checked, self.model.design.model, self.settings.batch)

    def _checked(self, request: Request) -> Request:
        name, is_critique = self.model.design.model, bool(request.add or request.remove)
        if MODELS[name].task == "critiques":
            if request.diets or not is_critique:
                raise RecipeDataError(f"{name} adds and removes foods, and takes no diet.")
            return request
        if is_critique or not request.diets:
            raise RecipeDataError(f"{name} edits a recipe for a diet, and adds or removes no food.")
        what = "diet, of those that this model learned, named"
        return Request(request.recipe, diet_names(request.diets, self._names.diets, what))

    def _in_turns(self, requests: Sequence[Request]) -> Iterator[Recipe]:
        edited = self._edit(requests)
        rest = {
            at: Request(edited[at], r.diets[1:]) for at, r in enumerate(requests) if r.diets[1:]
        }
        again = dict(zip(rest, self._in_turns(list(rest.values())) if rest else (), strict=True))
        return (again.get(at, recipe) for at, recipe in enumerate(edited))

    def _edit(self, requests: Sequence[Request]) -> list[Recipe]:
        """For each request's first diet, or its critique."""
        form, settings = self.model.form, self.settings
        parts = self._read([p for r in requests for p in (r.recipe.ingredients, r.add, r.remove)])
        bases, added, removed = parts[::3], parts[1::3], list(map(foods_of, parts[2::3]))
        for items, gone in zip(added, removed, strict=True):
            for both in set(foods_of(items)).intersection(gone):
                raise RecipeDataError(f"{both!r} cannot be both added and removed.")
        shown = [
            (next(iter(request.diets), None), self._masked(request.recipe, foods_of(base), gone))
            for request, base, gone in zip(requests, bases, removed, strict=True)
        ]
        step = None
        if isinstance(settings, PplmEditing):
            step = Steered(self.model, list(map(Bags, map(foods_of, added), removed)), settings)
        end, no_repeat = form.tokenizer.eos_token_id, settings.no_repeat

        starts = [form.for_list(*one) for one in shown]
        tokens = write(self.model, starts, form.list_tokens, (form.list_end, end), no_repeat, step)
        lists = self._read(list(map(form.foods, tokens)))
        if not step:
            lists = list(map(forced, lists, added, removed))

        starts = [
            form.for_steps(*one, foods_of(items)) for one, items in zip(shown, lists, strict=True)
        ]
        tokens = write(self.model, starts, settings.max_tokens, (end,), no_repeat, step)
        return [
            Recipe(r.recipe.title, _worded(items, base + new), sentences_of([form.text(steps)]))
            for r, items, base, new, steps in zip(
                requests, lists, bases, added, tokens, strict=True
            )
        ]

    def _read(self, lists: Sequence[Sequence[str]]) -> list[list[Line]]:
        return read_lists(lists, self._names.foods, self._lexicon)

    def _masked(self, recipe: Recipe, foods: Sequence[str], removed: Sequence[str]) -> Recipe:
        """By its foods' names, with gaps for the removed foods and the sentences that name them."""
        steps = masked_steps(recipe, foods, removed, removed.__contains__, self._lexicon)
        listed = [GAP if food in removed else food for food in foods]
        return Recipe(recipe.title, listed, [GAP if step is None else step for step in steps])


def forced(written: Sequence[Line], added: Sequence[Line], removed: Sequence[str]) -> list[Line]:
    """The list with the critique forced on it, as RecipeCrit's paper does for its baselines."""
    kept = [item for item in written if not set(item.foods).intersection(removed)]
    return kept + [item for item in added if not set(item.foods) <= set(foods_of(kept))]


def _worded(written: Sequence[Line], own: Sequence[Line]) -> list[str]:
    """A line of the user's `own` whose foods are all listed keeps its wording and amount."""
    listed = set(foods_of(written))
    kept = [line for line in own if set(line.foods) <= listed]
    texts: list[str] = []
    for item in written:
        lines = [line for line in kept if set(line.foods).intersection(item.foods)]
        is_covered = item.foods and set(item.foods) <= set(foods_of(lines))
        texts += [line.text for line in lines] if is_covered else [item.text]
    return list(dict.fromkeys(texts))
