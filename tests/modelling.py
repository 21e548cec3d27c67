"""What the models' tests share. Importing it skips a module where PyTorch is missing."""

import os

import polars as pl
import pytest
from building import CHECKOUT

from recipedata.editors.trained.extra import require_extra
from recipedata.editors.trained.settings import ModelSettings, Validation
from recipedata.editors.trained.tables import (
    TRAINING_PAIRS,
    TRAINING_RECIPES,
    TRAINING_REVISIONS,
    TRAINING_SUBSTITUTIONS,
    Encoded,
)
from recipedata.engine.workspace.params import parse
from recipedata.errors import RecipeDataError

try:
    require_extra()
except RecipeDataError as error:
    # In CI, a skip would leave the models untested.
    if "CI" in os.environ:
        raise
    pytest.skip(str(error), allow_module_level=True)

import torch
from accelerate import Accelerator

from recipedata.editors.trained import loop
from recipedata.editors.trained.tokens import Tokens
from recipedata.editors.trained.training import new_model
from recipedata.editors.trained.vocabulary import Foods, Vocabulary

RECIPES = {
    "Pancakes": (["flour", "milk", "egg"], ["Whisk the flour, milk and egg.", "Fry thinly."]),
    "Soy pancakes": (["flour", "soy milk", "egg"], ["Beat the egg into the soy milk and flour."]),
    "Toast": (["bread", "butter"], ["Toast the bread.", "Spread the butter on it."]),
    "Garlic toast": (["bread", "olive oil", "garlic"], ["Rub the bread with garlic and oil."]),
    "Meringue": (["egg", "sugar", "cream of tartar"], ["Whip the egg with cream of tartar."]),
    "Leek soup": (["leek", "butter", "water", "salt"], ["Soften the leek.", "Add water; boil."]),
    "Plain soup": (["leek", "water", "salt"], ["Simmer the leek in salted water for 20 minutes."]),
}
PAIRS = {"Pancakes": "Soy pancakes", "Toast": "Garlic toast", "Leek soup": "Plain soup"}
FOODS = Foods(sorted({food for foods, _ in RECIPES.values() for food in foods}))
TOKENS = Tokens.learn([t for k, (f, s) in RECIPES.items() for t in (k, *f, *s)], 256)
VOCABULARY = Vocabulary(TOKENS, FOODS, FOODS, ["dairy_free"])


def encoded():
    """The same few rows to train and to validate on."""
    recipes, pairs = [], []
    for split in ("train", "validation"):
        for title, (foods, steps) in RECIPES.items():
            words, diets = list(TOKENS.of_name(title)), ["dairy_free"] * (title not in PAIRS)
            (text,) = TOKENS.of_texts([steps])
            recipes.append((title, split, words, foods, foods, text, diets, True))
            if target := PAIRS.get(title):
                sides = (title, target, words, foods, RECIPES[target][0])
                pairs.append((title, split, "dairy_free", True, *sides))
    tables = {
        TRAINING_RECIPES: recipes,
        TRAINING_PAIRS: pairs,
        TRAINING_SUBSTITUTIONS: [("dairy_free", "milk", "soy milk")],
    }
    frames = (pl.DataFrame(rows, table.schema, orient="row") for table, rows in tables.items())
    return Encoded(*frames, TRAINING_REVISIONS.empty())


def settings_of(steps=100, network=None, **training):
    """The shipped settings with the preset `tiny`, as the corpus `test`, and no reviser."""
    params = parse(CHECKOUT / "models" / "params.yaml")
    params["corpora"] = {"test": {"path": "", "preset": "tiny", "models": ["share", "recipecrit"]}}
    params["share"]["editing"]["min_substitute"] = None
    for name in ("share", "recipecrit"):
        params[name]["editing"]["steps"] = "generated"
        del params["presets"]["tiny"][name]["reviser"]
        own = params[name]["training"]
        own.update({key: value for key, value in training.items() if key in own})
        for key, part in params["presets"]["tiny"][name].items():
            if key.endswith("network"):
                part.update(network or {})
            elif key != "latent":
                part.update(steps=steps, batch=4)
    return ModelSettings.model_validate(params)


def untrained(name, **changes):
    torch.manual_seed(0)
    designs = {design.model: design for design in settings_of(**changes).designs("test")}
    return new_model(designs[name], VOCABULARY).eval()


def scrambled(model):
    """A new network's blocks add nothing, which would hide their faults."""
    for weights in model.parameters():
        weights.data += 0.2 * torch.randn_like(weights)
    return model


def train(phase, checkpoint, checks=2, patience=9):
    validation = Validation(checks=checks, patience=patience, examples=50)
    return loop.train(phase, Accelerator(cpu=True), validation, 0, checkpoint)


def trained(name, folder, **changes):
    model = untrained(name, **changes)
    for phase in model.phases(encoded()):
        train(phase, folder / f"{name}-{phase.name}.pt")
    return model.eval()
