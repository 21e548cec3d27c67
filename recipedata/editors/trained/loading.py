"""Loads trained weights, on a GPU if there is one, and makes editors of them."""

from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn

from recipedata.editors.answer import Editor
from recipedata.editors.trained.editors import editor_of
from recipedata.editors.trained.fine_tuned.editor import FineTunedEditor
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.settings import (
    NETWORK,
    WEIGHTS,
    Design,
    Editing,
    FineTunedDesign,
    FineTunedEditing,
)
from recipedata.editors.trained.training import new_model
from recipedata.editors.trained.vocabulary import Names, Vocabulary
from recipedata.food.lexicon import Lexicon


def load(
    design: Design, weights: Path, vocabulary: Path, lexicon: Lexicon
) -> Callable[[Editing], Editor]:
    """From the folders that hold the weights and the vocabulary. Its editors share one model."""
    if not isinstance(design, FineTunedDesign):
        model = new_model(design, Vocabulary.load(vocabulary))
        model.load_state_dict(load_file(weights / WEIGHTS))
        _make_ready(model)
        return lambda settings: editor_of(model, settings, lexicon)

    # A path that is missing must not be looked up on the Hub.
    tuned = FineTuned(design, str((weights / NETWORK).resolve(strict=True)))
    names = Names.load(vocabulary)
    _make_ready(tuned)

    def editor(settings: Editing) -> Editor:
        assert isinstance(settings, FineTunedEditing)
        return FineTunedEditor(tuned, settings, names, lexicon)

    return editor


def _make_ready(model: nn.Module) -> None:
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval().requires_grad_(False)
