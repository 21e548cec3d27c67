"""A language model as an editor."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from recipedata.editors.answer import Answer, Editor
from recipedata.editors.language.prompt import Messages, Prompt
from recipedata.editors.language.settings import Decoding
from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.folder import CONFIG
from recipedata.engine.workspace.params import describe
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.formats.answers import parse_recipe
from recipedata.recipe.request import Recipe, Request

#: Marks the name of a model on the Hub, so that a mistyped folder is never looked up there.
HUB = "hf:"


def _edit(
    complete: Callable[[list[Messages]], list[str]],
    prompt: Prompt,
    lexicon: Lexicon,
    requests: Sequence[Request],
) -> list[Answer]:
    """`complete` gives a model's answer to each chat. A text with no recipe gives an empty one."""
    # One base is in several pairs, and is asked about once.
    distinct, answers = list(dict.fromkeys(requests)), {}
    for request, text in zip(distinct, complete(list(map(prompt.messages, distinct))), strict=True):
        try:
            answers[request] = Answer(parse_recipe(text, lexicon=lexicon), text)
        except RecipeDataError:
            answers[request] = Answer(Recipe("", [], []), text)
    return [answers[request] for request in requests]


def is_language_model(name: str) -> bool:
    """Whether it names a model on the Hub, or a folder that `transformers` saved."""
    if (config := Path(name) / CONFIG).is_file():
        with suppress(ValueError, TypeError):
            return "model_type" in json.loads(config.read_bytes())
    return name.startswith(HUB) or (not Path(name).exists() and _is_owned_name(name))


def _is_owned_name(name: str) -> bool:
    owner, _, model = name.partition("/")
    return bool(model) and "/" not in model and not Path(owner).exists()


def language_editor(
    name: str,
    server: str | None,
    template: Path | None,
    settings: Mapping[str, Any],
    lexicon: Lexicon,
) -> Editor:
    try:
        decoding = Decoding.model_validate(settings)
    except ValidationError as error:
        known = ", ".join(Decoding.model_fields)
        raise RecipeDataError(f"--set: {describe(error.errors()[0])} Use {known}.") from error
    prompt = Prompt(template)
    if server:
        from recipedata.editors.language.server import Server

        return partial(_edit, Server(server, name, decoding), prompt, lexicon)
    require_extra()
    from recipedata.editors.language.local import LocalModel

    return partial(_edit, LocalModel(name.removeprefix(HUB), decoding), prompt, lexicon)
