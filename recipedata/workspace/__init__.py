"""The folder that `dvc repro` runs in, and the frame that runs a stage there."""

from recipedata.workspace.folder import Workspace, current_lexicon

__all__ = ["Workspace", "current_lexicon"]
