"""Makes an `Editor` of a fine-tuned model. It writes the list, and then the steps for that list."""

from collections.abc import Sequence

from recipedata.editors.trained.fine_tuned.decoding import write
from recipedata.editors.trained.fine_tuned.forms import GAP
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.fine_tuned.pplm import Steered
from recipedata.editors.trained.requests import Asked, TrainedEditor, foods_of, sentences_of
from recipedata.editors.trained.settings import FineTunedEditing, PplmEditing
from recipedata.recipe.lines import Line
from recipedata.recipe.request import Recipe, Request


class FineTunedEditor(TrainedEditor):
    """The pairs' baselines apply several diets in order. They have no guard."""

    model: FineTuned
    settings: FineTunedEditing

    @property
    def _batch_size(self) -> int:
        return self.settings.batch

    def _edit(self, batch: Sequence[Asked]) -> list[Recipe]:
        turns = list(zip(self._edit_once(batch), (one.diets[1:] for one in batch), strict=True))
        again = iter(self([Request(recipe, further) for recipe, further in turns if further]))
        return [next(again) if further else recipe for recipe, further in turns]

    def _edit_once(self, batch: Sequence[Asked]) -> list[Recipe]:
        """For each request's first diet, or its critique."""
        form, settings, step = self.model.form, self.settings, None
        shown = [(next(iter(asked.diets), None), self._with_gaps(asked)) for asked in batch]
        if isinstance(settings, PplmEditing):
            step = Steered(self.model, [(foods_of(a.added), a.removed) for a in batch], settings)
        end, no_repeat = form.tokenizer.eos_token_id, settings.no_repeat

        starts = [form.for_list(*one) for one in shown]
        tokens = write(self.model, starts, form.list_tokens, (form.list_end, end), no_repeat, step)
        lists = self._read(list(map(form.foods, tokens)))
        if not step:
            lists = list(map(_forced, lists, batch))

        starts = [
            form.for_steps(*one, foods_of(items)) for one, items in zip(shown, lists, strict=True)
        ]
        tokens = write(self.model, starts, settings.max_tokens, (end,), no_repeat, step)
        return [
            Recipe(asked.recipe.title, _worded(items, asked), sentences_of([form.text(steps)]))
            for asked, items, steps in zip(batch, lists, tokens, strict=True)
        ]

    def _with_gaps(self, asked: Asked) -> Recipe:
        foods, steps = ([GAP if x is None else x for x in part] for part in self._masked(asked))
        return Recipe(asked.recipe.title, foods, steps)


def _forced(written: Sequence[Line], asked: Asked) -> list[Line]:
    """The list with the critique forced on it, as RecipeCrit's paper does for its baselines."""
    kept = [item for item in written if not set(item.foods).intersection(asked.removed)]
    return kept + [item for item in asked.added if not set(item.foods) <= set(foods_of(kept))]


def _worded(written: Sequence[Line], asked: Asked) -> list[str]:
    """A line of the user's whose foods are all listed keeps its wording and amount."""
    listed = set(foods_of(written))
    kept = [line for line in asked.base + asked.added if set(line.foods) <= listed]
    texts: list[str] = []
    for item in written:
        lines = [line for line in kept if set(line.foods).intersection(item.foods)]
        is_covered = item.foods and set(item.foods) <= set(foods_of(lines))
        texts += [line.text for line in lines] if is_covered else [item.text]
    return list(dict.fromkeys(texts))
