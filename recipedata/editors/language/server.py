"""Asks a server that speaks OpenAI's chat interface, and keeps each answer that it has paid for."""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import openai
from platformdirs import user_cache_path
from tqdm import tqdm

from recipedata.editors.language.prompt import Messages
from recipedata.editors.language.settings import Decoding
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replace_file
from recipedata.files.terminal import plain

KEY = "OPENAI_API_KEY"


class Server:
    def __init__(self, address: str, model: str, decoding: Decoding) -> None:
        if not address.startswith(("http://", "https://")) or set("@?") & set(address):
            raise RecipeDataError(
                f"Give --server an address such as http://localhost:8080/v1, and any key in {KEY}."
            )
        self._address, self._model, self._decoding = address.rstrip("/"), model, decoding
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise RecipeDataError(f"{KEY} has a character that no key has. Set it again.")
        # The client insists on a key, and a server of one's own needs none.
        self._client = openai.OpenAI(
            base_url=self._address, api_key=self._key or "none", max_retries=decoding.retries
        )
        self._cache = user_cache_path("recipedata") / "answers"

    def __call__(self, chats: list[Messages]) -> list[str]:
        stopped = Event()

        def answer(chat: Messages) -> str:
            try:
                return "" if stopped.is_set() else self._answer(chat)
            except BaseException:
                stopped.set()
                raise

        # Requests under way are waited for, so that their answers reach the cache.
        with ThreadPoolExecutor(self._decoding.concurrency) as threads:
            try:
                return list(tqdm(threads.map(answer, chats), "answers", len(chats), delay=2))
            finally:
                stopped.set()

    def _answer(self, chat: Messages) -> str:
        decoding = self._decoding
        question = [self._address, self._model, chat, decoding.max_tokens, decoding.temperature]
        kept = self._cache / f"{hashlib.sha256(json.dumps(question).encode()).hexdigest()}.txt"
        if not kept.exists():
            replace_file(kept, self._without_key(self._ask(chat)))
        return kept.read_bytes().decode()

    def _ask(self, chat: Messages) -> str:
        try:
            reply = self._client.chat.completions.create(
                model=self._model,
                messages=[{"role": "user", "content": message["content"]} for message in chat],
                max_tokens=self._decoding.max_tokens,
                temperature=self._decoding.temperature,
            )
            return (reply.choices[0].message.content or "").encode(errors="replace").decode()
        except openai.OpenAIError as error:
            cause = str(error)
        except (AttributeError, IndexError, TypeError, ValueError):
            cause = "Its reply is no chat completion. Most addresses end in /v1."
        raise RecipeDataError(
            f"{self._address} gave no answer: {plain(self._without_key(cause))[:400]}\n"
            "The answers so far are kept, and the same command goes on from them."
        )

    def _without_key(self, text: str) -> str:
        """Some servers quote the key in an error. One that is too short to be a secret stays."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text
