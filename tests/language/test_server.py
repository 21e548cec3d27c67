from threading import Barrier

import pytest
from building import bytes_under

from recipedata import RecipeDataError, evaluate

KEY = "sk-a-key-for-this-test"


@pytest.fixture
def predict(command, release, stand_in):
    def run(*more):
        editor = ("--editor", "any", "--server", stand_in.address)
        command("predict", release, *editor, "--task", "pairs", "--out", "out", "--limit", 8, *more)

    return run


def test_a_server_that_repeats_the_recipe_scores_as_copy(predict, command, release, tmp_path):
    predict()
    command("predict", release, "--editor", "copy", "--task", "pairs", "--out", "copy")
    result = evaluate(release, tmp_path / "out", against=tmp_path / "copy", limit=8)
    assert result["iou"] > 0
    assert [result["against"][metric]["difference"] for metric in ("iou", "rouge_l")] == [0, 0]


def test_requests_are_sent_together(predict, stand_in):
    two = Barrier(2, timeout=60)
    stand_in.reply = lambda *_: (200, str(len(stand_in.asked) > 2 or two.wait()))
    predict("--set", "retries=1")
    assert not two.broken


def test_a_busy_server_is_asked_again(predict, stand_in):
    stand_in.reply = lambda prompt, _: (429 if stand_in.asked.count(prompt) < 3 else 200, "Busy")
    predict()
    assert len(stand_in.asked) == 3 * len(set(stand_in.asked))


def test_a_stopped_run_goes_on_and_pays_for_nothing_twice(predict, stand_in, tmp_path):
    answer = stand_in.reply
    stand_in.reply = lambda *given: (400, "No") if len(stand_in.asked) == 3 else answer(*given)
    with pytest.raises(RecipeDataError, match="answers so far are kept"):
        predict("--set", "concurrency=1")
    assert (len(stand_in.asked), (tmp_path / "out").exists()) == (3, False)
    predict()
    predict()
    assert len(stand_in.asked) == len(set(stand_in.asked)) + 1


def test_a_key_is_sent_and_is_neither_printed_nor_stored(predict, stand_in, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    stand_in.reply = lambda _, headers: (401, f"Wrong: {headers['Authorization']}")
    with pytest.raises(RecipeDataError, match=r"Wrong: Bearer \[key\]"):
        predict()
    stand_in.reply = lambda _, headers: (200, headers["Authorization"])
    predict()
    stored = b"".join(bytes_under(tmp_path).values())
    assert (b"Bearer [key]" in stored, KEY.encode() in stored) == (True, False)


def test_nothing_is_sent_to_an_address_that_only_the_environment_names(
    command, release, stand_in, monkeypatch
):
    monkeypatch.setenv("OPENAI_BASE_URL", stand_in.address)
    with pytest.raises(RecipeDataError, match="There is no editor"):
        command("predict", release, "--editor", "some-model", "--task", "pairs", "--out", "out")
    assert stand_in.asked == []


def test_edit_checks_what_a_language_model_leaves(command, stand_in, tmp_path):
    (tmp_path / "toast.txt").write_text(
        "Toast\n\n2 slices bread\n1 tbsp butter\n\nSpread the butter on it."
    )
    edit = ("edit", "toast.txt", "--diet", "dairy_free", "--server", stand_in.address, "--editor")
    assert "butter" in command(*edit, "lazy").partition("Caveats")[2]
    stand_in.reply = lambda *_: (200, "I would rather not.")
    with pytest.raises(RecipeDataError, match="It said: I would rather not"):
        command(*edit, "unwilling")
