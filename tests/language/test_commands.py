"""`predict`, `evaluate` and `edit` with a language model behind a stand-in server."""

import json
import shutil
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from threading import Event

import polars as pl
import pytest

from recipedata import RecipeDataError, evaluate
from recipedata.release import Release

TOAST = "Toast\n\nIngredients:\n- 2 slices bread\n- 1 tbsp butter\n\nSteps:\n1. Spread the butter."


def ended(text, ending):
    choice = {"message": {"content": text}, "finish_reason": ending}
    usage = {"prompt_tokens": 10, "completion_tokens": 1}
    return 200, {"choices": [choice], "usage": usage, "model": "any-2"}


@pytest.fixture
def predict(release, stand_in):
    editor = ("--editor", "any", "--server", stand_in.address)
    return ("predict", release, *editor, "--task", "pairs", "--out", "out", "--limit", 6)


@pytest.fixture
def edit(stand_in, tmp_path):
    (tmp_path / "toast.txt").write_text(TOAST)
    editor = ("--editor", "any", "--server", stand_in.address)
    return ("edit", "toast.txt", "--diet", "dairy_free", *editor)


def test_a_server_that_repeats_the_recipe_scores_as_copy(command, predict, release):
    assert "Outcomes: 6 answered." in command(*predict)
    command("predict", release, "--editor", "copy", "--task", "pairs", "--out", "copy")
    result = evaluate(release, "out", against="copy", limit=6)
    assert (result["iou"] > 0, result["warnings"]) == (True, [])
    assert [result["against"][metric]["difference"] for metric in ("iou", "rouge_l")] == [0, 0]


def test_every_outcome_is_recorded_and_counted(command, predict, release, stand_in):
    answer, endings = stand_in.reply, ("stop", "length", "refusal", "content_filter", "error")
    responses = iter([*(ended(TOAST, ending) for ending in endings), ended("No.", "stop")])
    stand_in.reply = lambda *_: next(responses)
    counts = "Outcomes: 1 answered, 1 cut, 1 refused, 1 filtered, 1 failed, 1 unreadable."
    printed = command(*predict, "--set", "concurrency=1", status=3)
    assert counts in printed
    assert "1 failed: finish_reason: error" in printed
    assert "60 in, 6 out" in printed
    assert counts in command("evaluate", release, "out", "--limit", 6)
    header, _, row, *_ = command("evaluate", release, "out", "out", "--limit", 6).splitlines()
    assert header.split()[-6:] == ["Answered", "Cut", "Refused", "Filtered", "Failed", "Unreadable"]
    assert row.split()[-6:] == ["1"] * 6

    stand_in.reply = answer
    assert "Outcomes: 5 answered, 1 unreadable." in command(*predict)
    assert len(stand_in.asked) == 6 + 4


def test_a_file_records_how_it_was_made(command, predict, release, stand_in, tmp_path):
    stand_in.reply = lambda *_: ended(TOAST, "stop")
    (tmp_path / "prompt").write_text("Edit {{ recipe }} {{ request }}")
    command(*predict, "--prompt", "prompt", "--set", "seed=4")
    row = pl.read_ndjson("out").row(-1, named=True)
    assert (row["text"], row["model"], row["input_tokens"]) == (TOAST, "any-2", 10)
    made = row["made_with"]
    assert (made["recipedata"], made["editor"]) == (version("recipedata"), "any")
    assert (made["model"]["server"], made["settings"]["seed"]) == (stand_in.address, 4)
    assert made["prompt"] == "Edit {{ recipe }} {{ request }}"

    copy = shutil.copytree(release, tmp_path / "copy")
    (copy / "manifest.json").unlink()
    assert evaluate(copy, "out", limit=6)["warnings"] == []
    file = copy / "pairs" / "test-00000.parquet"
    pl.read_parquet(file.read_bytes()).with_columns(base_title=pl.lit("Soup")).write_parquet(file)
    assert "a different release" in evaluate(copy, "out", limit=6)["warnings"][0]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
def test_ctrl_c_waits_for_no_server_and_keeps_the_answers(command, predict, stand_in, tmp_path):
    answer, stuck, over = stand_in.reply, Event(), Event()
    stand_in.wait, turns = "100000", iter(["answer", "busy", "silent"])

    def reply(*given):
        if (turn := next(turns)) == "silent":
            stuck.set()
            over.wait(120)
        return answer(*given) if turn == "answer" else (503, "Busy")

    stand_in.reply = reply
    program = Path(sys.executable).with_name("recipedata")
    arguments = [program, *map(str, predict), "--set", "concurrency=2"]
    # A shell starts background jobs with Ctrl-C ignored, and that is inherited.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, before)
        while process.poll() is None and not (stuck.is_set() and any(tmp_path.rglob("*.json"))):
            over.wait(0.02)
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=60)[1]
    over.set()
    assert (process.returncode, len(stand_in.asked)) == (130, 3)
    assert ("Stopped." in printed, "Traceback" in printed) == (True, False)
    stand_in.reply = answer
    command(*predict)
    assert len(stand_in.asked) == 3 + 5


def test_nothing_is_sent_to_an_address_that_only_the_environment_names(
    command, release, stand_in, monkeypatch
):
    monkeypatch.setenv("OPENAI_BASE_URL", stand_in.address)
    with pytest.raises(RecipeDataError, match="There is no editor"):
        command("predict", release, "--editor", "some-model", "--task", "pairs", "--out", "out")
    assert stand_in.asked == []


def test_edit_checks_what_a_language_model_leaves(command, edit):
    assert "butter" in command(*edit).partition("Caveats")[2]


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ((200, "I would rather not."), "unreadable. It said: I would rather not"),
        (ended(TOAST, "content_filter"), "filtered. finish_reason: content_filter"),
        ((400, "Too long"), "failed. HTTP 400: Too long"),
    ],
)
def test_edit_says_why_there_is_no_recipe(command, edit, stand_in, response, message):
    stand_in.reply = lambda *_: response
    with pytest.raises(RecipeDataError, match=message):
        command(*edit)


def test_edit_says_first_that_an_answer_is_cut(command, edit, stand_in):
    stand_in.reply = lambda *_: ended(TOAST[:-9], "length")
    assert command(*edit).startswith("The model's answer is cut short")
    assert json.loads(command(*edit, "--json"))["outcome"] == "cut"


def test_edit_shows_escape_codes_as_text(command, edit, stand_in):
    codes = "\x1b]0;title\x07 \x1b[2J \x9b1m \u202e"
    recipe = {"title": codes, "ingredients": [f"bread {codes}"], "steps": [f"Toast {codes}."]}
    stand_in.reply = lambda *_: (200, json.dumps(recipe))
    printed = command(*edit)
    assert (printed.replace("\n", "").isprintable(), r"\x1b]0;title" in printed) == (True, True)


def test_a_leaderboard_says_what_it_ranks_and_asks_a_model_once(command, release, stand_in):
    run = ("leaderboard", release, "copy", "our/model", "rule", "--server", stand_in.address)
    command(*run, "--limit", 2)
    shown = command(*run, "--limit", 3)
    assert len(stand_in.asked) == 3
    rows = [line.split("|") for line in shown.splitlines()[2:5]]
    assert [row[2].strip() for row in rows] == ["rule †", "copy", "our/model"]
    scored = evaluate(release, "predictions/rule.jsonl", limit=3)
    assert rows[0][3].split()[0] == f"{100 * scored['edit_score']:.1f}"
    assert "no independent judgement: rule with recipedata check." in shown
    for fact in ("a sample of 3 of", "score is version", Release(release).sha256()[:12]):
        assert fact in shown
    stand_in.reply = lambda *_: (400, "No.")
    assert "Failed" in command(*run, "--limit", 4, status=3)
