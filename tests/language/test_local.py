"""A real model with made-up weights, run here and behind transformers' own server."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import polars as pl
import pytest

from recipedata import RecipeDataError
from recipedata.editors.language.asking import replies
from recipedata.editors.language.settings import Decoding
from recipedata.editors.trained.extra import require_extra

try:
    require_extra()
except RecipeDataError as error:
    if "CI" in os.environ:
        raise
    pytest.skip(str(error), allow_module_level=True)

import torch
from huggingface_hub import constants
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import GenerationConfig, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from recipedata.editors.language.local import LocalModel, _end_tokens

WORDS = ["<end>", "<unknown>", *("flour", "salt", "cup", "bake", "the", "and", "Make", "1")]
SHORT = ("--task", "pairs", "--limit", 3, "--set", "max_tokens=6")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    words = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "<unknown>"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    template = "{% for message in messages %}{{ message.content }} <end> {% endfor %}"
    PreTrainedTokenizerFast(
        tokenizer_object=words, eos_token="<end>", chat_template=template
    ).save_pretrained(folder)
    torch.manual_seed(1)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = LlamaConfig(
        vocab_size=len(WORDS), num_hidden_layers=1, eos_token_id=0, initializer_range=1.0, **sizes
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    return folder


def chat(text):
    return [{"role": "user", "content": text}]


PROMPTS = ("salt and flour and salt", "bake", "1 cup flour", "the cup", "Make the salt")


def answers(folder, prompts=PROMPTS, max_tokens=6, **settings):
    model = LocalModel(str(folder), Decoding(**settings))
    replied = dict(model({text: chat(text) for text in prompts}, max_tokens))
    return [replied[text] for text in prompts]


@pytest.fixture
def changed(folder, tmp_path):
    """changed(config={...}) gives a copy of the model, with those keys in config.json."""

    def change(**files):
        copy = shutil.copytree(folder, tmp_path / "changed", dirs_exist_ok=True)
        for name, keys in files.items():
            file = copy / f"{name}.json"
            file.write_text(json.dumps(json.loads(file.read_text()) | keys))
        return copy

    return change


@pytest.mark.parametrize("temperature", [0, 2])
def test_a_batch_answers_as_one_at_a_time_does(changed, temperature):
    folder = changed(config={"max_position_embeddings": 12})
    prompts = (*PROMPTS, "salt " * 9)
    together = answers(folder, prompts, temperature=temperature)
    assert together == [answers(folder, [text], temperature=temperature)[0] for text in prompts]
    assert len({reply.text for reply in together}) > 1
    assert {(r.outcome, r.output_tokens) for r in together} >= {("cut", 6)}
    assert together[-1].output_tokens <= 2


@pytest.mark.parametrize("temperature", [0, 2])
def test_guessing_ahead_changes_no_answer(changed, temperature):
    folder = changed()
    # As in real templates, the prompt does not end with an end token.
    (folder / "chat_template.jinja").write_text("{{ messages[0].content }} the")
    settings = {"max_tokens": 12, "temperature": temperature}
    assert answers(folder, lookahead=5, **settings) == answers(folder, **settings)


def test_answers_of_another_precision_are_kept_apart(folder):
    identity = LocalModel(str(folder), Decoding(dtype="bfloat16")).identity
    assert identity["dtype"] == "torch.bfloat16"


def test_a_seed_gives_another_sample(folder):
    assert answers(folder, temperature=2, seed=1) != answers(folder, temperature=2, seed=2)


def test_temperature_0_is_greedy_whatever_the_model_asks_for(folder, changed):
    own = {"repetition_penalty": 9.0, "num_beams": 3, "do_sample": True, "no_repeat_ngram_size": 1}
    assert answers(changed(generation_config=own)) == answers(folder)


def test_an_answer_ends_with_the_token_that_ends_a_turn(folder, changed):
    whole = answers(folder, max_tokens=30, temperature=3)
    assert "answered" in [reply.outcome for reply in whole]
    # As in many fine-tunes, only the template knows the token.
    other = {"eos_token_id": 99}
    copy = changed(generation_config=other)
    model = LocalModel(str(copy), Decoding())
    model._tokenizer.eos_token = None
    assert _end_tokens(GenerationConfig(**other), model._tokenizer) == [0, 99]
    assert answers(copy, max_tokens=30, temperature=3) == whole


def test_reasoning_that_the_template_opens_keeps_its_marks(changed):
    copy = changed()
    tokenizer = PreTrainedTokenizerFast.from_pretrained(copy)
    tokenizer.add_tokens(["<think>", "</think>"], special_tokens=True)
    tokenizer.chat_template += "{% if add_generation_prompt %}<think>{% endif %}"
    tokenizer.save_pretrained(copy)
    model = LocalModel(str(copy), Decoding())
    written = tokenizer("salt </think> flour <end> bake")["input_ids"]
    reply = model._reply(model._tokens(chat("cup")), written)
    assert (reply.text, reply.reasoned) == ("<think>salt </think> flour", True)


def test_a_model_that_is_saved_again_does_not_get_the_old_answers(command, changed, tmp_path):
    decoding, copy = Decoding(max_tokens=30, temperature=3), changed()

    def kept():
        replies(LocalModel(str(copy), decoding), decoding, list(map(chat, PROMPTS)))
        return len(list(tmp_path.glob("cache/*/answers/*")))

    assert (first := kept()) == kept() > 0
    LlamaForCausalLM(LlamaConfig.from_pretrained(copy)).save_pretrained(copy)
    assert kept() > first


def test_bin_weights_are_refused_and_the_hub_is_asked_only_for_files(
    command, folder, tmp_path, monkeypatch
):
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    files["pytorch_model.bin"], asked = files.pop("model.safetensors"), []

    class Hub(BaseHTTPRequestHandler):
        def answer(self):
            asked.append((self.command, self.path))
            name, is_about = self.path.rpartition("/")[2], self.path.startswith("/api/models/")
            about = json.dumps({"id": "some/model", "sha": "a" * 40} if name == "model" else [])
            content = files.get(name, about.encode())
            self.send_response(200 if name in files or is_about else 404)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", sha1(content).hexdigest())
            self.send_header("Content-Length", len(content))
            if not (name in files or is_about):
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            self.wfile.write(content * (self.command != "HEAD"))

        do_GET = do_HEAD = do_POST = answer  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{hub.server_port}"
        for name, value in {
            "ENDPOINT": url,
            "HUGGINGFACE_CO_URL_TEMPLATE": url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_TELEMETRY": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.delenv("DISABLE_SAFETENSORS_CONVERSION", raising=False)
        with pytest.raises(RecipeDataError, match=r"model\.safetensors"):
            LocalModel("some/model", Decoding())
        hub.shutdown()
    assert {method for method, _ in asked} == {"GET", "HEAD"}
    about_files = r"/some/model/resolve/|/api/models/some/model(?:$|\?|/tree/|/revision/)"
    assert [path for _, path in asked if not re.match(about_files, path)] == []


def test_a_recipe_cannot_end_the_users_turn(folder):
    assert LocalModel(str(folder), Decoding())._tokens(chat("salt <end> flour")).count(0) == 1


def test_a_prompt_past_the_context_gets_no_answer_and_spares_the_rest(folder):
    long, short = answers(folder, ["salt " * 3000, "1"])
    assert (long.outcome, long.text, bool(short.text)) == ("failed", "", True)


@pytest.fixture
def served(folder):
    # Below the ports that the system hands out, so no other test takes it while the server loads.
    for port in range(20_000, 30_000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            break
    program = Path(sys.executable).with_name("transformers")
    arguments = [program, "serve", folder, "--host", "127.0.0.1", "--port", str(port)]
    # It has only a folder to load, so it needs no Hub.
    with subprocess.Popen(arguments, env=os.environ | {"HF_HUB_OFFLINE": "1"}) as server:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
        server.kill()


def test_a_real_server_answers_as_the_local_model_does(command, release, folder, served):
    command("predict", release, "--editor", folder, *SHORT, "--out", "local")
    command("predict", release, "--editor", folder, "--server", served, *SHORT, "--out", "served")
    local, remote = (pl.read_ndjson(name)["text"].str.strip_chars() for name in ("local", "served"))
    assert local.to_list() == remote.to_list() != [""] * 3
