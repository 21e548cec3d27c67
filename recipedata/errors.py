"""The one exception that is meant for users to read."""


class RecipeDataError(Exception):
    """A problem that the user can fix. The message names the cause and what to do next."""
