"""What `--set` can change for a language model."""

from typing import Annotated, Any, Literal

from pydantic import Field

from recipedata.engine.settings import Positive, Section

#: Without `max_tokens`: the limit on an answer, and on one that needs more because it reasons.
TOKENS, TOKENS_WITH_REASONING = 1024, 16_384

_Count = Annotated[int, Field(ge=0, lt=2**31, strict=True)]


class Decoding(Section):
    max_tokens: Positive | None = None
    #: At 0 the likeliest token is taken.
    temperature: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    seed: _Count = 0
    #: The requests that a server gets at once, or a local model in one batch.
    concurrency: Positive = 8
    #: A local model's precision. By default 32 bits on a processor, and its own on a GPU.
    dtype: Literal["float32", "bfloat16", "float16"] | None = None
    #: How many tokens a local model guesses at once from its prompt. It then takes no batches.
    lookahead: _Count = 0
    #: How often a request that may yet succeed is sent again, with growing waits.
    retries: _Count = 6
    #: The seconds for which a silent server is waited for.
    timeout: Annotated[float, Field(gt=0, le=1e6)] = 600
    #: The environment variable that holds the server's key.
    api_key_env: str | None = None

    def deciding(self) -> dict[str, Any]:
        """The settings that can change an answer."""
        return self.model_dump(include={"max_tokens", "temperature", "seed"})
