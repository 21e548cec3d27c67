"""Loads trained weights, on a GPU if there is one, and makes editors of them."""

import json
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file

from recipedata.editors.answer import Editor
from recipedata.editors.trained.editors import RecipeCritEditor, ShareEditor
from recipedata.editors.trained.fine_tuned.editor import FineTunedEditor
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.requests import TrainedEditor
from recipedata.editors.trained.settings import NETWORK, WEIGHTS, Design, Editing, FineTunedDesign
from recipedata.editors.trained.training import new_model
from recipedata.editors.trained.vocabulary import VOCABULARY, Foods, Vocabulary
from recipedata.food.lexicon import Lexicon

_EDITORS: dict[str, type[TrainedEditor]] = {"share": ShareEditor, "recipecrit": RecipeCritEditor}


def load(
    design: Design, weights: Path, vocabulary: Path, lexicon: Lexicon
) -> Callable[[Editing], Editor]:
    """From the folders that hold the weights and the vocabulary. Its editors share one model."""
    names = json.loads((vocabulary / VOCABULARY).read_bytes())
    foods = Foods(names["foods"])
    model: torch.nn.Module
    if isinstance(design, FineTunedDesign):
        # A path that is missing must not be looked up on the Hub.
        model = FineTuned(design, str((weights / NETWORK).resolve(strict=True)))
    else:
        model = new_model(design, known := Vocabulary.load(vocabulary))
        model.load_state_dict(load_file(weights / WEIGHTS))
        foods = known.terms if design.model == "recipecrit" else known.foods
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval().requires_grad_(False)
    editor = _EDITORS.get(design.model, FineTunedEditor)
    return lambda settings: editor(model, settings, names["diets"], foods, lexicon)
