"""Opens, verifies and reads a release, which is a Hugging Face dataset folder with a manifest."""

from recipedata.release.reader import Release

__all__ = ["Release"]
