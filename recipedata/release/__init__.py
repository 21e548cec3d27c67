"""Opens, verifies and reads a release, which is a Hugging Face dataset folder with a manifest."""
