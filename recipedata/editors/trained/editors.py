"""The editors of SHARE and RecipeCrit: from requests to tensors, and back to recipes.

A food that a model's vocabulary lacks cannot be predicted, so it stays in the list.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from recipedata.editors.rules.fitting import fit_steps, likeness
from recipedata.editors.safety import SafetyFilter
from recipedata.editors.trained import recipecrit, share
from recipedata.editors.trained.blocking import Blocker
from recipedata.editors.trained.layers import top_foods
from recipedata.editors.trained.requests import Asked, TrainedEditor, foods_of
from recipedata.editors.trained.revising import revised
from recipedata.editors.trained.settings import RecipeCritEditing, ShareEditing
from recipedata.editors.trained.writer import list_tokens
from recipedata.errors import RecipeDataError
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.lines import Line, read_names
from recipedata.recipe.request import Recipe, Request


class _SetEditor(TrainedEditor):
    """For a model that chooses a set of foods from its vocabulary."""

    def __init__(self, *fields: Any) -> None:
        super().__init__(*fields)
        if self.settings.steps == "revised" and not self.model.reviser:
            raise RecipeDataError(
                "`steps: revised` needs a model with a reviser, and this one was trained without. "
                "Use `steps: generated`, or give the preset a `reviser` and train it again."
            )

    def _as_chosen(self, asked: Asked, read: Collection[int], chosen: Sequence[int]) -> list[Line]:
        """The base's list, once the model has `read` some of its foods and has `chosen` a set.

        What it did not read stays, unless that is to be removed. A line whose foods all stay keeps
        its text. New foods take the places of those that go.
        """

        def stays(food: str) -> bool:
            at = self.foods.id(food)
            return at in chosen if at in read else food not in asked.removed

        had = self.foods.ids(foods_of(asked.base))
        names = (self.foods.names[at].replace("_", " ") for at in chosen if at not in had)
        new, result = read_names(names, self.lexicon), []
        for line in asked.base:
            kept = read_names(filter(stays, line.foods), self.lexicon)
            if len(kept) == len(line.foods):
                result.append(line)
            elif kept:
                result += kept
            elif new:
                result.append(new.pop(0))
        return result + new


class ShareEditor(_SetEditor):
    """Edits for diets. It applies several in order, each under the guards of all."""

    model: share.Share
    settings: ShareEditing

    def __init__(self, *fields: Any) -> None:
        super().__init__(*fields)
        self._refused = cache(self._refused_foods)

    def _checked(self, request: Request) -> Request:
        request = super()._checked(request)
        for diet in (d for d in request.diets if d not in (*self.lexicon.diets, *SOFT_DIETS)):
            raise RecipeDataError(
                f"The guards cannot check {diet}, as this lexicon has no such diet. Run this "
                "inside the workspace whose params.yaml has it under further_diets."
            )
        return request

    def _edit(self, batch: Sequence[Asked]) -> Iterable[Recipe]:
        lists = list(map(self._filtered, self._predicted(batch), batch))
        if self.model.reviser and self.settings.steps == "revised":
            return revised(batch, lists, self.model.reviser, self.lexicon)
        foods = list(map(foods_of, lists))
        if self.settings.steps == "reworded":
            steps = list(map(self._reworded, batch, foods))
        else:
            tokens, guards = self.model.vocabulary.tokens, list(map(self._guard, batch, foods))
            steps = self.model.writer.write(
                list_tokens(foods, tokens), tokens, self.settings, guards
            )
        return map(_recipe, batch, lists, steps)

    def _predicted(self, batch: Sequence[Asked]) -> list[list[Line]]:
        """The filter acts before foods are chosen, so others fill the gaps."""
        read = [sorted(self.foods.ids(foods_of(asked.base)))[: share.MAX_FOODS] for asked in batch]
        chosen = list(read)
        for turn in range(max(len(asked.diets) for asked in batch)):
            rows = [at for at, asked in enumerate(batch) if turn < len(asked.diets)]
            logits = self.model.judge_foods(
                [batch[at].diets[turn] for at in rows],
                [self.model.vocabulary.tokens.of_name(batch[at].recipe.title) for at in rows],
                [chosen[at] for at in rows],
                [self._refused(batch[at].diets) for at in rows],
                self.settings.keep_bias,
            )
            if (least := self.settings.min_substitute) is None:
                edited = top_foods(logits.foods, logits.stops.argmax(1))
            else:
                both = zip(rows, logits.foods.sigmoid().tolist(), strict=True)
                edited = [self._swapped(chosen[at], p, batch[at].diets, least) for at, p in both]
            for at, ids in zip(rows, edited, strict=True):
                chosen[at] = ids
        return list(map(self._as_chosen, batch, read, chosen))

    def _swapped(
        self, base: list[int], chances: list[float], diets: tuple[str, ...], least: float
    ) -> list[int]:
        """The base's likely foods, and for each other the likeliest new one that does its job."""
        kept, names = [at for at in base if chances[at] > 0.5], self.foods.names
        new = [at for at, chance in enumerate(chances) if chance > least and at not in base]
        new.sort(key=lambda at: -chances[at])
        for old in (names[at] for at in base if at not in kept):
            kept += [at for at in new if likeness(old, names[at], diets, self.lexicon)][:1]
        return list(dict.fromkeys(kept))

    def _filtered(self, items: list[Line], asked: Asked) -> list[Line]:
        """Filters what the model did not choose: the lines' wording, and foods that it lacks."""
        kept = self._kept([item.text for item in items], asked.diets)
        return [item for item in items if item.text in kept]

    def _hard(self, diets: Sequence[str]) -> list[str]:
        return [diet for diet in diets if diet in self.lexicon.diets]

    def _kept(self, texts: Sequence[str], diets: Sequence[str]) -> Sequence[str]:
        for diet in self._hard(diets) if self.settings.filter else ():
            texts = SafetyFilter(diet, lexicon=self.lexicon).keep(texts)
        return texts

    def _refused_foods(self, diets: tuple[str, ...]) -> set[int]:
        kept = self.foods.ids(self._kept(self.foods.names, diets))
        return set(range(len(self.foods))).difference(kept)

    def _guard(self, asked: Asked, foods: Sequence[str]) -> Blocker | None:
        diets = self._hard(asked.diets) if self.settings.block else ()
        return Blocker(diets, asked.recipe.title, foods, self.lexicon) if diets else None

    def _reworded(self, asked: Asked, foods: Sequence[str]) -> list[str]:
        by_name = Recipe(asked.recipe.title, foods_of(asked.base), asked.recipe.steps)
        return fit_steps(Request(by_name, asked.diets), foods, self.lexicon)


class RecipeCritEditor(_SetEditor):
    """Adds and removes foods, several at once too. Nothing forces the result to comply."""

    model: recipecrit.RecipeCrit
    settings: RecipeCritEditing

    def _edit(self, batch: Sequence[Asked]) -> Iterable[Recipe]:
        terms, model = self.foods, self.model
        add, remove = list(map(self._to_add, batch)), [terms.ids(one.removed) for one in batch]
        latent = model.encode(list(map(self._input, batch)))
        latent = model.critique(latent, add, remove, self.settings)
        lists = list(map(self._list, batch, model.ingredients(latent)))
        if model.reviser and self.settings.steps == "revised":
            return revised(batch, lists, model.reviser, self.lexicon)
        names = list_tokens(map(foods_of, lists), tokens := model.vocabulary.tokens)
        steps = model.writer.write(names, tokens, self.settings, latent=latent)
        return map(_recipe, batch, lists, steps)

    def _to_add(self, asked: Asked) -> list[int]:
        for item in asked.added:
            if not item.foods or None in map(self.foods.id, item.foods):
                raise RecipeDataError(
                    f"This model cannot add {item.text!r}, which is not among the "
                    f"{len(self.foods):,} foods in its vocabulary.json. Add it by the rules."
                )
        return self.foods.ids(foods_of(asked.added))

    def _input(self, asked: Asked) -> recipecrit.Input:
        tokens, (foods, steps) = self.model.vocabulary.tokens, self._masked(asked)
        texts = [text[:-1] or None for text in tokens.of_texts([step or ""] for step in steps)]
        return recipecrit.Input(tokens.of_name(asked.recipe.title), foods, texts)

    def _list(self, asked: Asked, chosen: Sequence[int]) -> list[Line]:
        """An added food is worded as the request has it."""
        terms = self.foods
        read = terms.ids([*foods_of(asked.base)[: recipecrit.MAX_FOODS], *asked.removed])
        worded = {terms.id(item.foods[0]): item for item in asked.added if len(item.foods) == 1}
        items = self._as_chosen(asked, read, chosen)
        return [i if i in asked.base else worded.get(terms.id(i.foods[0]), i) for i in items]


def _recipe(asked: Asked, items: Sequence[Line], steps: Sequence[str]) -> Recipe:
    return Recipe(asked.recipe.title, [item.text for item in items], steps)
