"""A real model with made-up weights, run here and behind transformers' own server."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest

from recipedata import RecipeDataError
from recipedata.editors.language.settings import Decoding
from recipedata.editors.trained.extra import require_extra

try:
    require_extra()
except RecipeDataError as error:
    if "CI" in os.environ:
        raise
    pytest.skip(str(error), allow_module_level=True)

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from recipedata.editors.language.local import LocalModel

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


def test_a_batch_answers_as_one_at_a_time_does(folder):
    chats = [chat("salt and flour and salt"), chat("bake"), chat("1 cup flour")]
    alone, together = (
        LocalModel(str(folder), Decoding(max_tokens=6, concurrency=size))(chats) for size in (1, 3)
    )
    assert alone == together
    assert len(set(alone)) > 1


def test_a_recipe_cannot_end_the_users_turn(folder):
    assert LocalModel(str(folder), Decoding())._tokens(chat("salt <end> flour")).count(0) == 1


def test_a_prompt_past_the_context_gets_no_answer_and_spares_the_rest(folder):
    long, short = LocalModel(str(folder), Decoding(max_tokens=6))([chat("salt " * 3000), chat("1")])
    assert (long, bool(short)) == ("", True)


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
