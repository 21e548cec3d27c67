"""What an editor gives back, and the one function through which every editor is asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import polars as pl
from ftfy.fixes import fix_surrogates

from recipedata.errors import RecipeDataError
from recipedata.recipe.request import Recipe, Request, request_of
from recipedata.tables.declaration import TEXT, TEXTS


@dataclass(frozen=True)
class Change:
    """An ingredient line or a step. `before` is None if it is new, and `after` if it is gone."""

    part: Literal["ingredient", "step"]
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Answer:
    """An edited recipe, with all else that its editor says of it."""

    recipe: Recipe
    #: A language model's own words, from which `recipe` was read.
    text: str | None = None
    #: Why the request cannot be met, if so. The recipe is then unchanged.
    cannot_fit: tuple[str, ...] = ()
    #: None if the editor does not say what became of each line and step.
    changes: tuple[Change, ...] | None = None
    caveats: tuple[str, ...] = ()
    #: The words in the steps that go against the request, and that a caveat speaks of already.
    explained: frozenset[str] = frozenset()


#: Edits a batch, and gives a recipe or a whole answer for each request, in order.
Editor: TypeAlias = Callable[[Sequence[Request]], Iterable[Recipe | Answer]]
#: Rows of `pairs` or of `critiques`.
Examples: TypeAlias = pl.DataFrame | Iterable[Mapping[str, Any]]


def ask(editor: Editor, requests: Sequence[Request]) -> list[Answer]:
    """The editor's answer to each request."""
    given = editor(requests)
    edited = list(given) if isinstance(given, Iterable) else [given]
    if len(edited) != len(requests) or not all(isinstance(one, Recipe | Answer) for one in edited):
        raise RecipeDataError(
            f"The editor must give one Recipe for each of its {len(requests):,} requests. "
            f"It gave {len(edited):,} of {sorted({type(one).__name__ for one in edited})}."
        )
    return [one if isinstance(one, Answer) else Answer(one) for one in edited]


def predictions(editor: Editor, examples: Examples) -> pl.DataFrame:
    """Each example's id, with `ingredients` and `steps` or with a language model's `text`."""
    try:
        rows = examples.to_dicts() if isinstance(examples, pl.DataFrame) else list(examples)
        key = "critique_id" if rows and "critique_id" in rows[0] else "pair_id"
        ids, requests = [row[key] for row in rows], list(map(request_of, rows))
    except (KeyError, TypeError) as error:
        raise RecipeDataError(
            "The examples must be the rows of one split of `pairs` or `critiques`, with all "
            "their columns, as in load_dataset(RELEASE, 'pairs', split='test')."
        ) from error
    answers = ask(editor, requests)
    if answers and all(answer.text is not None for answer in answers):
        return pl.DataFrame({key: ids, "text": [answer.text for answer in answers]})
    # A model may stop in the middle of an emoji, and polars refuses half of one.
    lists = [list(map(fix_surrogates, answer.recipe.ingredients)) for answer in answers]
    columns = [ids, lists, [list(map(fix_surrogates, answer.recipe.steps)) for answer in answers]]
    return pl.DataFrame(columns, {key: TEXT, "ingredients": TEXTS, "steps": TEXTS}, orient="col")
