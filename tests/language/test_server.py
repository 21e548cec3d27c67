"""What is sent to a server, and what is made of its replies."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier, Event

import pytest
from building import bytes_under
from hypothesis import given
from hypothesis import strategies as st

from recipedata import RecipeDataError
from recipedata.editors.language import connection, server
from recipedata.editors.language.asking import replies
from recipedata.editors.language.completions import reply_of
from recipedata.editors.language.settings import Decoding

KEY = "sk-a-key-for-this-test"


def said(content=None, ending="stop", usage=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": ending}
    return 200, {"choices": [choice], "usage": usage}


@pytest.mark.parametrize(
    ("response", "outcome", "cause"),
    [
        (said(None, "content_filter"), "filtered", "content_filter"),
        (said("Half a", "content_filter"), "filtered", "content_filter"),
        ((400, {"error": {"code": "content_filter", "message": "Policy"}}), "filtered", "Policy"),
        (said(refusal="I will not."), "refused", "I will not."),
        (said([{"type": "refusal", "refusal": "Never"}]), "refused", "Never"),
        (said("Half a", "error"), "failed", "error"),
        (said("Half a", "abort"), "failed", "abort"),
        (said(reasoning_content="Ingredients:\n- flour"), "failed", "no text"),
        ((200, {"error": {"message": "Upstream is down"}}), "failed", "Upstream is down"),
        ((200, {"choices": [{"error": {"message": "Lost"}}]}), "failed", "Lost"),
        ((200, {"choices": []}), "failed", "no chat completion"),
        ((200, b"<html>"), "failed", "no chat completion"),
        ((400, "Too long"), "failed", "HTTP 400: Too long"),
        ((413, b"<h1>\x1b[2J"), "failed", r"HTTP 413: <h1>\x1b[2J"),
        ((422, {"detail": [{"msg": "Bad"}]}), "failed", "Bad"),
        ((500, "Broken"), "failed", "Broken"),
        (said("Half a", "length"), "cut", "length"),
    ],
)
def test_an_unfinished_answer_has_its_cause_stops_no_other_and_is_asked_again(
    ask, stand_in, response, outcome, cause
):
    answer = stand_in.reply
    stand_in.reply = lambda prompt, body: response if prompt[-1] == "b" else answer(prompt, body)
    first, bad, last = ask("a", "b", "c", concurrency=1, retries=0)
    assert (first.text, bad.outcome, last.text) == ("a", outcome, "c")
    assert (cause in bad.cause, bad.text) == (True, "Half a" * (outcome == "cut"))
    stand_in.reply = answer
    assert [reply.text for reply in ask("a", "b", "c")] == ["a", "b", "c"]
    assert [prompt[-1] for prompt in stand_in.asked] == list("abcb")


FIELDS = ["error", "code", "message", "content", "refusal", "type", "text", "prompt_tokens"]
VALUES = st.recursive(
    st.none() | st.floats() | st.sampled_from(["", "stop", "length", "text", "\x1b"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=6,
)


@given(VALUES, VALUES)
def test_any_body_has_an_outcome(one, other):
    for body in (one, {"choices": [one], "usage": other}, said(one, usage=other)[1]):
        reply = reply_of(connection.Response(200, body))
        assert (
            bool(reply.text.strip()) if reply.outcome == "answered" else reply.cause.isprintable()
        )


def test_half_a_character_is_replaced(ask, stand_in):
    stand_in.reply = lambda *_: (200, "Soup \ud83d")
    assert ask()[0].text == "Soup \ufffd"


def test_requests_are_sent_together(ask, stand_in):
    two = Barrier(2, timeout=60)
    stand_in.reply = lambda *_: (200, str(two.wait()))
    assert {reply.text for reply in ask("a", "b", "a", retries=0)} == {"0", "1"}


def test_a_busy_server_is_asked_again(ask, stand_in):
    stand_in.reply = lambda prompt, _: (429 if stand_in.asked.count(prompt) < 3 else 200, "Busy")
    assert (ask()[0].outcome, len(stand_in.asked)) == ("answered", 3)


@pytest.mark.parametrize(("status", "sent"), [(503, 20), (400, 30)])
def test_only_a_server_that_is_down_is_given_up(ask, stand_in, status, sent):
    stand_in.reply = lambda *_: (status, "Sorry")
    failed = ask(*range(30), concurrency=1, retries=0)
    assert [(one.outcome, "Sorry" in one.cause) for one in failed] == [("failed", True)] * 30
    assert len(stand_in.asked) == sent


def test_a_wrong_key_ends_the_run_and_keeps_its_answers(ask, stand_in):
    stand_in.reply = lambda *_: (401, "Expired") if len(stand_in.asked) == 2 else (200, "Soup")
    with pytest.raises(RecipeDataError, match=r"Expired\n.*api_key_env"):
        ask("a", "b", "c", concurrency=1)
    ask("a", "b", "c", concurrency=1)
    assert [prompt[-1] for prompt in stand_in.asked] == list("abbc")


def test_a_silent_server_is_waited_for_as_long_as_the_setting_says(ask, stand_in):
    over = Event()
    stand_in.reply = lambda *_: (200, str(over.wait(60)))
    (reply,) = ask(timeout=0.5, retries=0)
    over.set()
    assert (reply.outcome, "Timeout" in reply.cause) == ("failed", True)


def test_a_server_that_is_not_there_is_a_short_error(ask):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(RecipeDataError, match="that the server is running"):
            ask(address=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", retries=0)


@pytest.mark.parametrize("address", ["localhost:80", "http://", "http://a:b", "http://u:p@a/v1"])
def test_a_faulty_address_is_refused(address):
    with pytest.raises(RecipeDataError, match="an address such as"):
        connection.Connection(address, Decoding())


def reasoning_model(_, body):
    for name in ("max_tokens", "temperature"):
        if name in body:
            return 400, {"error": {"message": f"Unsupported parameter: '{name}'", "param": name}}
    spent = min(body["max_completion_tokens"], 3000)
    usage = {"completion_tokens": spent, "completion_tokens_details": {"reasoning_tokens": spent}}
    return said("Soup", usage=usage) if spent == 3000 else said("", "length", usage)


def test_a_reasoning_model_needs_no_setting(ask, stand_in):
    stand_in.reply = reasoning_model
    for reply in ask("a", "b", concurrency=1):
        assert (reply.text, reply.left_out, reply.output_tokens) == ("Soup", ("temperature",), 4024)
    assert len(stand_in.asked) == 2 + 2 * 2


def test_what_the_user_set_is_not_changed_for_a_reasoning_model(ask, stand_in):
    stand_in.reply = reasoning_model
    assert "'temperature'" in ask(temperature=0.5)[0].cause
    assert ask(max_tokens=1024)[0].outcome == "cut"


@pytest.mark.parametrize(("written", "times"), [(50, 1), (49, 2)])
def test_an_answer_that_is_cut_at_our_limit_is_asked_for_once(ask, stand_in, written, times):
    stand_in.reply = lambda *_: said("Half a", "length", {"completion_tokens": written})
    assert [ask(max_tokens=50)[0].outcome for _ in range(2)] == ["cut", "cut"]
    assert len(stand_in.asked) == times


def test_a_reasoning_model_with_a_small_context_gets_all_of_it(ask, stand_in):
    by_limit = {1024: said("<think>Hm", "length"), None: said("Soup")}
    too_large = (400, "'max_tokens' is too large. The maximum context length is 8192.")
    stand_in.reply = lambda _, body: by_limit.get(body.get("max_tokens"), too_large)
    assert ask()[0].text == "Soup"


def test_a_server_that_ignores_the_newer_name_gets_max_tokens(ask, stand_in):
    ask(max_tokens=7, seed=5)
    sent = {name: value for name, value in stand_in.bodies[0].items() if name != "messages"}
    assert sent == {"model": "any", "max_tokens": 7, "temperature": 0, "seed": 5}


@pytest.mark.parametrize(
    "response",
    [
        said("Soup", reasoning_content="Stew"),
        said("Soup", reasoning="Stew"),
        said(
            [{"type": "thinking", "thinking": [{"text": "Stew"}]}, {"type": "text", "text": "Soup"}]
        ),
        said([{"type": "reasoning", "text": "Stew"}, "So", {"type": "text", "text": "up"}]),
    ],
)
def test_reasoning_is_no_part_of_the_answer(ask, stand_in, response):
    stand_in.reply = lambda *_: response
    assert ask()[0].text == "Soup"


def test_an_answer_is_kept_under_all_that_decides_it(ask, stand_in):
    stand_in.reply = lambda *_: (200, str(len(stand_in.asked)))
    others = ({"seed": 1}, {"temperature": 1}, {"temperature": 1, "seed": 1}, {"max_tokens": 9})
    same = ({"temperature": 0}, {"concurrency": 1, "retries": 1, "timeout": 99})
    assert [ask(**settings)[0].text for settings in ({}, *others, *same)] == list("1234511")


def test_a_later_turn_is_sent_and_kept_as_the_first_is(command, stand_in):
    chat = [{"role": role, "content": "a\n\nb"} for role in ("user", "assistant", "user")]
    model = server.Server(stand_in.address, "any", Decoding())
    for chats in ([chat[:1]], [chat], [chat[:1], chat]):
        replies(model, Decoding(), chats)
    assert [body["messages"] for body in stand_in.bodies] == [chat[:1], chat]


@pytest.mark.parametrize("kind", ["ollama", "vllm", "llamacpp"])
def test_other_weights_under_one_name_do_not_get_the_old_answers(
    ask, stand_in, tmp_path, monkeypatch, kind
):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    weights, clock = tmp_path / "model.gguf", count()
    entry = {
        "ollama": lambda: {"id": "any:latest", "created": weights.stat().st_size},
        "vllm": lambda: {"id": "any", "created": next(clock), "root": f"a/{weights.read_text()}"},
        "llamacpp": lambda: {"id": "other", "created": next(clock), "owned_by": "llamacpp"},
    }[kind]
    stand_in.pages["/v1/models"] = lambda: {"data": [entry()]}
    stand_in.pages["/props"] = lambda: {"model_path": str(weights)}
    stand_in.reply = lambda *_: (200, weights.read_text())
    for text in ("old", "newer"):
        weights.write_text(text)
        assert [ask()[0].text, ask()[0].text] == [text, text]
    assert len(stand_in.asked) == 2


def test_a_damaged_answer_in_the_cache_is_asked_for_again(ask, tmp_path):
    ask()
    next(tmp_path.glob("cache/*/answers/*")).write_bytes(b"")
    assert ask()[0].text == "a"


def test_two_runs_that_keep_one_answer_at_once_both_finish(ask, stand_in, monkeypatch):
    both, replace = Barrier(2, timeout=60), os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (both.wait(), replace(*paths)))
    with ThreadPoolExecutor(2) as runs:
        assert [reply.text for (reply,) in runs.map(ask, "aa")] == ["a", "a"]


@pytest.fixture
def openai_variables(command, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", "for-this-test")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "for-this-test")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: for-this-test")


def test_a_key_goes_only_to_its_service(ask, stand_in, openai_variables, monkeypatch):
    monkeypatch.setenv("MINE", "another-key-for-this-test")
    ask("a")
    ask("b", api_key_env="MINE")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{stand_in.address}/other")
    ask("c")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{stand_in.address}/")
    ask("d")
    sent = [
        {name.lower() for name, value in headers.items() if "for-this-test" in value}
        for headers in stand_in.headers
    ]
    all_four = {"authorization", "openai-organization", "openai-project", "x-gate"}
    assert sent == [set(), {"authorization"}, set(), all_four]
    assert stand_in.headers[1]["Authorization"] == "Bearer another-key-for-this-test"


@pytest.mark.parametrize(
    ("address", "is_openai"),
    [
        ("https://api.openai.com/v1", True),
        ("https://eu.api.openai.com/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example/v1", False),
    ],
)
def test_openai_is_known_by_its_address(openai_variables, address, is_openai):
    """Nothing is sent."""
    assert bool(connection._credentials(connection._url(address), None)) == is_openai


def test_a_key_is_neither_printed_nor_stored(ask, stand_in, tmp_path, monkeypatch):
    with pytest.raises(RecipeDataError, match="is not set") as raised:
        ask(api_key_env=KEY)
    assert KEY not in str(raised.value)
    monkeypatch.setenv("MINE", KEY)
    stand_in.reply = lambda *_: (401, f"Wrong: {stand_in.headers[-1]['Authorization']}")
    with pytest.raises(RecipeDataError, match=r"Wrong: Bearer \[key\]"):
        ask(api_key_env="MINE")
    stand_in.reply = lambda *_: (200, stand_in.headers[-1]["Authorization"])
    ask(api_key_env="MINE")
    stored = b"".join(bytes_under(tmp_path).values())
    assert (b"Bearer [key]" in stored, KEY.encode() in stored) == (True, False)


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "ALL_PROXY"])
@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_local_server_is_asked_directly(ask, monkeypatch, variable, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(variable, f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}")
        assert ask(retries=0)[0].text == "a"


def test_another_server_is_asked_through_the_proxy(ask, stand_in, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", stand_in.address.removesuffix("/v1"))
    assert ask(address="http://model.invalid/v1")[0].text == "a"
    monkeypatch.setenv("ALL_PROXY", stand_in.address.replace("http", "socks4"))
    with pytest.raises(RecipeDataError, match="The proxy in ALL_PROXY"):
        ask(address="http://model.invalid/v1")
