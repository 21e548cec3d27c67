"""What `--set` can change for a language model."""

from pydantic import NonNegativeFloat

from recipedata.engine.settings import Positive, Section


class Decoding(Section):
    max_tokens: Positive = 1024
    #: At 0 the likeliest token is taken.
    temperature: NonNegativeFloat = 0
    #: The requests that a server gets at once, or a local model in one batch.
    concurrency: Positive = 8
    #: How often a request that may yet succeed is sent again, with growing waits.
    retries: Positive = 6
