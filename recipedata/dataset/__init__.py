"""The pipeline that builds a release from a corpus of recipes."""
