"""Runs a Hugging Face language model on this machine."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from transformers import GenerationConfig
from transformers.utils import cached_file

from recipedata.editors.answer import Reply
from recipedata.editors.language.asking import Arrivals, stamps
from recipedata.editors.language.prompt import Messages
from recipedata.editors.language.reasoning import MARK, opens_with_reasoning
from recipedata.editors.language.settings import Decoding
from recipedata.editors.trained.pretrained import load_pretrained, positions_of
from recipedata.files.hashes import sha256_of_texts
from recipedata.recipe.outcomes import Outcome

#: All that is kept of a model's own generation_config, besides its end tokens.
_START_TOKENS = ("bos_token_id", "decoder_start_token_id", "forced_bos_token_id")


class LocalModel:
    """A decoder or an encoder-decoder. Only safetensors are loaded, and none of a model's code."""

    def __init__(self, name: str, decoding: Decoding) -> None:
        device = (
            torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
        )
        # Most processors are far slower in the 16 bits that weights are stored in.
        dtype = decoding.dtype or ("auto" if device else "float32")
        model, tokenizer = load_pretrained(name, dtype)
        self._model, self._tokenizer, self._decoding = (
            model.to(device or "cpu"),
            tokenizer,
            decoding,
        )
        self._continues, self._positions = not model.config.is_encoder_decoder, positions_of(model)
        # A wrong guess would use up the random numbers of a sample.
        can_guess = self._continues and not decoding.temperature
        self._lookahead = decoding.lookahead if can_guess else 0
        tokenizer.padding_side = "left" if self._continues else "right"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        self._ends = _end_tokens(model.generation_config, tokenizer)
        model.generation_config = GenerationConfig(
            **{token: getattr(model.generation_config, token) for token in _START_TOKENS},
            eos_token_id=self._ends or None,
            pad_token_id=tokenizer.pad_token_id,
        )
        added = tokenizer.added_tokens_decoder.items()
        self._unshown = {n for n, token in added if token.special and not MARK.match(token.content)}
        self.identity: dict[str, Any] = {"name": name, "dtype": str(model.dtype)}
        if Path(name).is_dir():
            self.identity["files"] = stamps([name])
        else:
            # The Hub's cache has a folder for each commit.
            self.identity["commit"] = Path(cached_file(name, "config.json")).parent.name

    def __call__(self, chats: dict[str, Messages], max_tokens: int) -> Arrivals:
        prompts = {key: self._tokens(chat) for key, chat in chats.items()}
        order = sorted(prompts, key=lambda key: len(prompts[key]))
        size = 1 if self._lookahead else self._decoding.concurrency
        # A batch has only prompts with the same room, so that none is cut to another's.
        for room, group in groupby(order, lambda key: self._room(len(prompts[key]), max_tokens)):
            keys = list(group)
            if room <= 0:
                cause = f"The prompt fills the model's context of {self._positions:,} tokens."
                yield from ((key, Reply(Outcome.failed, cause=cause)) for key in keys)
                continue
            for batch in (keys[start : start + size] for start in range(0, len(keys), size)):
                written = self._generate([prompts[key] for key in batch], room)
                for key, tokens in zip(batch, written, strict=True):
                    yield key, self._reply(prompts[key], tokens)

    def _tokens(self, chat: Messages) -> list[int]:
        tokenizer, contents = self._tokenizer, [message["content"] for message in chat]
        # Written in a recipe, a token such as <|im_end|> would end the user's turn.
        for token in tokenizer.added_tokens_decoder.values():
            if token.special:
                contents = [
                    text.replace(token.content, " ".join(token.content)) for text in contents
                ]
        if not tokenizer.chat_template:
            return list(tokenizer("\n\n".join([*contents, ""]))["input_ids"])
        turns = [message | {"content": text} for message, text in zip(chat, contents, strict=True)]
        return list(tokenizer.apply_chat_template(turns, add_generation_prompt=True)["input_ids"])

    def _room(self, length: int, most: int) -> int:
        """How many tokens may follow a prompt."""
        if (positions := self._positions) is None:
            return most
        return min(
            most, positions - length if self._continues or length > positions else positions - 1
        )

    def _generate(self, prompts: list[list[int]], room: int) -> list[list[int]]:
        inputs = self._tokenizer.pad({"input_ids": prompts}, return_tensors="pt")
        guessing = {"prompt_lookup_num_tokens": self._lookahead, "max_matching_ngram_size": 4}
        written = self._model.generate(
            **inputs.to(self._model.device),
            generation_config=GenerationConfig(
                max_new_tokens=room, **guessing if self._lookahead else {}
            ),
            logits_processor=[_Sampler(prompts, self._decoding)] * bool(self._decoding.temperature),
        )
        start = inputs["input_ids"].shape[1] if self._continues else 1
        return list(written[:, start : start + room].tolist())

    def _reply(self, prompt: list[int], written: list[int]) -> Reply:
        end = next((at for at, token in enumerate(written) if token in self._ends), None)
        text = self._tokenizer.decode([n for n in written[:end] if n not in self._unshown])
        # Some templates open the reasoning themselves, as the prompt's last word.
        last = self._tokenizer.decode(prompt[-8:]).split()[-1:]
        if (opened := MARK.search("".join(last))) and "/" not in last[0]:
            text = opened[0] + text
        return Reply(
            Outcome.cut if end is None else Outcome.answered,
            text=text,
            cause=f"It reached the limit of {len(written):,} tokens." if end is None else "",
            input_tokens=len(prompt),
            output_tokens=len(written) if end is None else end + 1,
            reasoned=opens_with_reasoning(text),
        )


class _Sampler:
    """Draws each prompt's next token with random numbers of its own, whatever shares its batch."""

    def __init__(self, prompts: list[list[int]], decoding: Decoding) -> None:
        seeds = (sha256_of_texts([json.dumps([decoding.seed, prompt])]) for prompt in prompts)
        self._chances = [torch.Generator().manual_seed(int(seed[:15], 16)) for seed in seeds]
        self._temperature = decoding.temperature

    def __call__(self, _: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        """With Gumbel noise added, taking the highest score is taking a sample."""
        noise = torch.stack([torch.rand(scores.shape[1], generator=one) for one in self._chances])
        return scores - self._temperature * noise.log().neg().log().to(scores.device)


def _end_tokens(config: Any, tokenizer: Any) -> list[int]:
    """The end tokens of the model and its tokenizer, and the template's for the end of a turn."""
    own = config.eos_token_id
    ends = {*(own if isinstance(own, list) else [own]), tokenizer.eos_token_id}
    if tokenizer.chat_template:
        chat = [{"role": "user", "content": "Soup?"}, {"role": "assistant", "content": "Gladly"}]
        after = tokenizer.apply_chat_template(chat, tokenize=False).rpartition("Gladly")[2].lstrip()
        added = tokenizer.get_added_vocab()
        ends |= {number for token, number in added.items() if after.startswith(token)}
    return sorted(ends - {None})
