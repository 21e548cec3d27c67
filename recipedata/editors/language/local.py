"""Runs a Hugging Face language model on this machine."""

import torch
from tqdm import tqdm

from recipedata.editors.language.prompt import Messages
from recipedata.editors.language.settings import Decoding
from recipedata.editors.trained.pretrained import load_pretrained, positions_of


class LocalModel:
    """A decoder or an encoder-decoder. Only safetensors are loaded, and none of a model's code."""

    def __init__(self, name: str, decoding: Decoding) -> None:
        device = torch.accelerator.current_accelerator(check_available=True)
        # Most processors are far slower in the 16 bits that weights are stored in.
        model, self._tokenizer = load_pretrained(name, "auto" if device else torch.float32)
        self._model, self._decoding = model.to(device or "cpu"), decoding
        self._continues, self._positions = not model.config.is_encoder_decoder, positions_of(model)
        self._tokenizer.padding_side = "left" if self._continues else "right"
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token

    def __call__(self, chats: list[Messages]) -> list[str]:
        prompts = list(map(self._tokens, chats))
        # A prompt that fills the model's context has no room for an answer, and gets none.
        fitting = [at for at, ids in enumerate(prompts) if self._room(len(ids)) > 0]
        order, size = sorted(fitting, key=lambda at: len(prompts[at])), self._decoding.concurrency
        answers = [""] * len(chats)
        torch.manual_seed(0)
        with tqdm(desc="answers", total=len(order), delay=2) as progress:
            for batch in (order[start : start + size] for start in range(0, len(order), size)):
                for at, text in zip(
                    batch, self._generate([prompts[at] for at in batch]), strict=True
                ):
                    answers[at] = text
                progress.update(len(batch))
        return answers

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

    def _room(self, length: int) -> int:
        """How many tokens may follow a prompt."""
        most, positions = self._decoding.max_tokens, self._positions
        if positions is None:
            return most
        return min(
            most, positions - length if self._continues or length > positions else positions - 1
        )

    def _generate(self, prompts: list[list[int]]) -> list[str]:
        inputs = self._tokenizer.pad({"input_ids": prompts}, return_tensors="pt")
        length, temperature = inputs["input_ids"].shape[1], self._decoding.temperature
        written = self._model.generate(
            **inputs.to(self._model.device),
            max_new_tokens=self._room(length),
            pad_token_id=self._tokenizer.pad_token_id,
            do_sample=temperature > 0,
            **({"temperature": temperature} if temperature else {}),
        )
        answers = written[:, length:] if self._continues else written
        return list(self._tokenizer.batch_decode(answers, skip_special_tokens=True))
