"""Takes the source's text out of a release, and puts it back."""
