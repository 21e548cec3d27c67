"""The release: a Hugging Face dataset folder, and what is done with one."""
