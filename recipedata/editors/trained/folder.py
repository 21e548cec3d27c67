"""A trained model's folder: safetensors weights and JSON, so loading it runs no code of its own."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from recipedata.editors.answer import Editor
from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.integrity import changed_files, signs_of_damage
from recipedata.editors.trained.settings import MODELS, Design, Editing
from recipedata.engine.workspace.params import describe
from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import Lexicon, given_or_built_in
from recipedata.release.manifest import Member

CONFIG = "config.json"
_ADVICE = "Restore the folder with `dvc checkout`, or copy it again."


class Origin(BaseModel):
    """The release that a model was trained on."""

    corpus: str
    manifest_sha256: str
    recipedata: str


class Config(BaseModel):
    format: Literal[1, 2] = 2
    design: Annotated[Design, Field(discriminator="model")]
    editing: Editing
    preset: str
    seed: int
    release: Origin
    files: dict[Member, str] = {}
    """The SHA-256 of each of the folder's other files. Format 1 has none."""

    @model_validator(mode="after")
    def _editing_is_the_models(self) -> Self:
        if type(self.editing) is not MODELS[self.design.model].editing:
            raise ValueError(f"`editing` has settings that are not those of {self.design.model}")
        return self


def read_config(folder: Path) -> Config:
    if not (path := folder / CONFIG).is_file():
        raise RecipeDataError(
            f"{folder} is not a trained model, as it has no {CONFIG}. Give a folder that "
            "`recipedata train` wrote, such as models/trained/CORPUS/share."
        )
    try:
        return Config.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise RecipeDataError(
            f"{path} is not the config of a model that this recipedata can load: "
            f"{describe(error.errors()[0]):.200}. {_ADVICE}"
        ) from error


def load_editor(
    folder: str | os.PathLike[str], *, lexicon: Lexicon | None = None, **settings: Any
) -> Editor:
    """The editor in a folder that `recipedata train` wrote.

    `settings` replace those under `editing` in its config, as in `steps="reworded"`.
    """
    config = read_config(path := Path(folder))
    try:
        editing = type(config.editing).model_validate(config.editing.model_dump() | settings)
    except ValidationError as error:
        raise RecipeDataError(f"{config.design.model}: {describe(error.errors()[0])}") from error
    require_extra()
    from recipedata.editors.trained.loading import load

    lexicon = given_or_built_in(lexicon).with_every_diet
    try:
        damage = changed_files(path, config.files) if config.files else signs_of_damage(path)
        if fault := next(damage, None):
            raise RecipeDataError(fault)
        editor = load(config.design, path, path, lexicon)
    # safetensors and tokenizers raise plain exceptions.
    except Exception as error:
        cause = " ".join(str(error).split())
        raise RecipeDataError(f"{path} cannot be loaded: {cause:.300}. {_ADVICE}") from error
    return editor(editing)
