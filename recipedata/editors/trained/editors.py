"""Makes an `Editor` of a trained model: from requests to tensors, and back to recipes.

A food that a model's vocabulary lacks cannot be predicted, so it stays in the list.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from recipedata.editors.answer import Editor
from recipedata.editors.rules.fitting import fit_steps
from recipedata.editors.safety import SafetyFilter
from recipedata.editors.trained import recipecrit, share
from recipedata.editors.trained.blocking import Blocker
from recipedata.editors.trained.lists import as_chosen, foods_of, read_lists
from recipedata.editors.trained.recipecrit import Input, RecipeCrit
from recipedata.editors.trained.requests import in_batches, masked_steps
from recipedata.editors.trained.settings import Editing, RecipeCritEditing, ShareEditing
from recipedata.editors.trained.share import Share
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, diet_names
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.lines import Line
from recipedata.recipe.request import Recipe, Request


def editor_of(model: Share | RecipeCrit, settings: Editing, lexicon: Lexicon) -> Editor:
    if isinstance(model, Share):
        assert isinstance(settings, ShareEditing)
        return ShareEditor(model, settings, lexicon)
    assert isinstance(settings, RecipeCritEditing)
    return RecipeCritEditor(model, settings, lexicon)


class ShareEditor:
    """Edits for diets. It applies several in order, each under the guards of all."""

    def __init__(self, model: Share, settings: ShareEditing, lexicon: Lexicon) -> None:
        self.model, self.settings, self._lexicon = model, settings, lexicon
        self._foods, self._tokens = model.vocabulary.foods, model.vocabulary.tokens
        self._refused = cache(self._refused_foods)

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        return in_batches(self._edit, list(map(self._checked, requests)), "share")

    def _checked(self, request: Request) -> Request:
        if request.add or request.remove or not request.diets:
            raise RecipeDataError(
                "SHARE edits a recipe for a diet. To add or remove a food, use RecipeCrit."
            )
        known = self.model.vocabulary.diets
        diets = diet_names(request.diets, known, "diet, of those that this model learned, named")
        for diet in (d for d in diets if d not in (*self._lexicon.diets, *SOFT_DIETS)):
            raise RecipeDataError(
                f"The guards cannot check {diet}, as this lexicon has no such diet. Run this "
                "inside the workspace whose params.yaml has it under further_diets."
            )
        return Request(request.recipe, diets)

    def _hard(self, request: Request) -> tuple[str, ...]:
        return tuple(diet for diet in request.diets if diet in self._lexicon.diets)

    def _kept(self, texts: Sequence[str], diets: Sequence[str]) -> Sequence[str]:
        for diet in diets if self.settings.filter else ():
            texts = texts and SafetyFilter(diet, lexicon=self._lexicon).keep(texts)
        return texts

    def _refused_foods(self, diets: tuple[str, ...]) -> set[int]:
        return set(range(len(self._foods))) - {
            *self._foods.ids(self._kept(self._foods.names, diets))
        }

    def _edit(self, requests: Sequence[Request]) -> Iterator[Recipe]:
        given = [request.recipe.ingredients for request in requests]
        bases = read_lists(given, self._foods.names, self._lexicon)
        lists = self._filtered(self._predicted(bases, requests), requests)
        foods = list(map(foods_of, lists))
        if self.settings.steps == "reworded":
            steps = [
                fit_steps(_by_name(request, base), new, self._lexicon)
                for request, base, new in zip(requests, bases, foods, strict=True)
            ]
        else:
            guards = [
                Blocker(self._hard(request), request.recipe.title, listed, self._lexicon)
                if self.settings.block and self._hard(request)
                else None
                for request, listed in zip(requests, foods, strict=True)
            ]
            steps = self.model.writer.write(foods, self._tokens, self.settings, guards)
        for request, items, written in zip(requests, lists, steps, strict=True):
            yield Recipe(request.recipe.title, [item.text for item in items], written)

    def _predicted(self, bases: list[list[Line]], requests: Sequence[Request]) -> list[list[Line]]:
        """The filter acts before the top foods are taken, so the next likeliest fill the gaps."""
        read = [sorted(self._foods.ids(foods_of(base)))[: share.MAX_FOODS] for base in bases]
        chosen = list(read)
        for turn in range(max(len(request.diets) for request in requests)):
            rows = [at for at, request in enumerate(requests) if turn < len(request.diets)]
            edited = self.model.edit_lists(
                [requests[at].diets[turn] for at in rows],
                [self._tokens.of_name(requests[at].recipe.title) for at in rows],
                [chosen[at] for at in rows],
                [self._refused(self._hard(requests[at])) for at in rows],
                self.settings.keep_bias,
            )
            for at, ids in zip(rows, edited, strict=True):
                chosen[at] = ids
        return [
            as_chosen(*one, self._foods, self._lexicon)
            for one in zip(bases, read, chosen, strict=True)
        ]

    def _filtered(self, lists: list[list[Line]], requests: Sequence[Request]) -> list[list[Line]]:
        """Filters what the model did not choose: the lines' wording, and foods that it lacks."""
        for diets in dict.fromkeys(map(self._hard, requests)):
            rows = [at for at, request in enumerate(requests) if self._hard(request) == diets]
            texts = dict.fromkeys(item.text for at in rows for item in lists[at])
            kept = set(self._kept(list(texts), diets))
            for at in rows:
                lists[at] = [item for item in lists[at] if item.text in kept]
        return lists


def _by_name(request: Request, items: Sequence[Line]) -> Request:
    recipe = request.recipe
    return Request(Recipe(recipe.title, foods_of(items), recipe.steps), request.diets)


class RecipeCritEditor:
    """Adds and removes foods, several at once too. Nothing forces the result to comply."""

    def __init__(self, model: RecipeCrit, settings: RecipeCritEditing, lexicon: Lexicon) -> None:
        self.model, self.settings, self._lexicon = model, settings, lexicon
        self._terms, self._tokens = model.vocabulary.terms, model.vocabulary.tokens

    def __call__(self, requests: Sequence[Request]) -> list[Recipe]:
        if any(request.diets or not (request.add or request.remove) for request in requests):
            raise RecipeDataError(
                "RecipeCrit adds and removes foods. To edit a recipe for a diet, use SHARE."
            )
        return in_batches(self._edit, requests, "recipecrit")

    def _edit(self, requests: Sequence[Request]) -> Iterator[Recipe]:
        terms, model = self._terms, self.model
        parts = [part for r in requests for part in (r.recipe.ingredients, r.add, r.remove)]
        lists = read_lists(parts, terms.names, self._lexicon)
        bases, added, removed = lists[::3], lists[1::3], list(map(foods_of, lists[2::3]))
        add, remove = list(map(self._to_add, added)), list(map(terms.ids, removed))
        for ids, others in zip(add, remove, strict=True):
            for both in set(ids).intersection(others):
                raise RecipeDataError(f"{terms.names[both]!r} cannot be both added and removed.")

        inputs = [
            self._masked(request.recipe, foods_of(base), gone)
            for request, base, gone in zip(requests, bases, removed, strict=True)
        ]
        latent = model.critique(model.encode(inputs), add, remove, self.settings)
        lists = []
        for at, chosen in enumerate(model.ingredients(latent)):
            read = terms.ids(foods_of(bases[at])[: recipecrit.MAX_FOODS]) + remove[at]
            items = as_chosen(bases[at], read, chosen, terms, self._lexicon, removed[at])
            as_asked = {terms.id(item.foods[0]): item for item in added[at] if len(item.foods) == 1}
            lists.append(
                [i if i in bases[at] else as_asked.get(terms.id(i.foods[0]), i) for i in items]
            )
        foods = list(map(foods_of, lists))
        steps = model.writer.write(foods, self._tokens, self.settings, latent=latent)
        for request, items, written in zip(requests, lists, steps, strict=True):
            yield Recipe(request.recipe.title, [item.text for item in items], written)

    def _to_add(self, items: Sequence[Line]) -> list[int]:
        for item in items:
            if not item.foods or None in map(self._terms.id, item.foods):
                raise RecipeDataError(
                    f"This model cannot add {item.text!r}, which is not among the "
                    f"{len(self._terms):,} foods in its vocabulary.json. Add it by the rules."
                )
        return self._terms.ids(foods_of(items))

    def _masked(self, recipe: Recipe, foods: Sequence[str], removed: Sequence[str]) -> Input:
        """The recipe without the removed foods, or the sentences that name them."""
        ids = self._terms.ids(removed)

        def is_removed(food: str) -> bool:
            return food in removed or self._terms.id(food) in ids

        steps = masked_steps(recipe, foods, removed, is_removed, self._lexicon)
        tokens = [text[:-1] for text in self._tokens.of_texts([step or ""] for step in steps)]
        return Input(
            self._tokens.of_name(recipe.title),
            [None if is_removed(food) else food for food in foods],
            [None if step is None else ids for step, ids in zip(steps, tokens, strict=True)],
        )
