"""Gets a model's reply to each chat, and keeps the finished ones for later runs."""

import json
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Protocol

import msgspec
from platformdirs import user_cache_path
from tqdm import tqdm

from recipedata.editors.answer import Reply
from recipedata.editors.language.prompt import Messages
from recipedata.editors.language.settings import TOKENS, TOKENS_WITH_REASONING, Decoding
from recipedata.files.hashes import sha256_of_texts
from recipedata.recipe.outcomes import Outcome

#: Replies as they come, each with the name of its chat.
Arrivals = Generator[tuple[str, Reply]]
_MODEL_FILES = (".safetensors", ".gguf", ".bin", ".json", ".jinja")


class Model(Protocol):
    @property
    def identity(self) -> dict[str, Any]:
        """What tells this model from any other, as values for JSON."""

    def __call__(self, chats: dict[str, Messages], max_tokens: int) -> Arrivals:
        """One reply for each named chat. Once the generator is closed, nothing more is asked."""


def replies(model: Model, decoding: Decoding, chats: Sequence[Messages]) -> list[Reply]:
    """A reply for each chat, which may have any number of turns. Equal chats are asked once."""
    try:
        return _replies(model, decoding, chats)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the answers so far.", file=sys.stderr)
        raise


def stamps(paths: Iterable[object]) -> list[str]:
    """The size and time of change of a model's files: those among the paths, or directly in one."""
    found = []
    for path in (Path(path) for path in paths if path and isinstance(path, str)):
        with suppress(OSError, ValueError):
            for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                if file.suffix in _MODEL_FILES:
                    found.append(f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}")
    return found


def _replies(model: Model, decoding: Decoding, chats: Sequence[Messages]) -> list[Reply]:
    cache = user_cache_path("recipedata") / "answers"
    questions = ([model.identity, decoding.deciding(), chat] for chat in chats)
    keys = [sha256_of_texts([json.dumps(question, sort_keys=True)]) for question in questions]
    named = dict(zip(keys, chats, strict=True))
    found = {key: reply for key in named if (reply := _kept(cache / f"{key}.json"))}
    waiting = {key: chat for key, chat in named.items() if key not in found}
    with closing(_ask(model, decoding, waiting)) as arrivals:
        for key, reply in tqdm(arrivals, "answers", len(named), initial=len(found), delay=2):
            if _is_final(reply, decoding):
                _keep(cache / f"{key}.json", reply)
            found[key] = reply
    return [found[key] for key in keys]


def _ask(model: Model, decoding: Decoding, chats: dict[str, Messages]) -> Arrivals:
    """A reply that reasons and is cut by the default limit is asked for again, with more room."""
    cramped = {}
    with closing(model(chats, decoding.max_tokens or TOKENS)) as arrivals:
        for key, reply in arrivals:
            if reply.outcome is Outcome.cut and reply.reasoned and not decoding.max_tokens:
                cramped[key] = reply
            else:
                yield key, reply
    with closing(model({key: chats[key] for key in cramped}, TOKENS_WITH_REASONING)) as arrivals:
        for key, reply in arrivals:
            read = cramped[key].input_tokens + reply.input_tokens
            written = cramped[key].output_tokens + reply.output_tokens
            yield key, replace(reply, input_tokens=read, output_tokens=written)


def _is_final(reply: Reply, decoding: Decoding) -> bool:
    """Whether asking again is of no use. A server that cut it early may get a longer context."""
    limit = decoding.max_tokens or (TOKENS_WITH_REASONING if reply.reasoned else TOKENS)
    is_full = reply.outcome is Outcome.cut and reply.output_tokens >= limit
    return is_full or reply.outcome is Outcome.answered


def _kept(file: Path) -> Reply | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=Reply)
    return None


def _keep(file: Path, reply: Reply) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Each draft has a name of its own, as another run may be writing the same answer.
    with NamedTemporaryFile(dir=file.parent, suffix=".partial", delete=False) as draft:
        draft.write(msgspec.json.encode(reply))
    Path(draft.name).replace(file)
