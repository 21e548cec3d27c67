"""Takes a release to a language model and back: `prompt`, `export`, and the `editor`.

The editor gets its answers from a `local` model or from a `server`.
"""
