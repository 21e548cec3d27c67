import json

import polars as pl
import pytest
from datasets import load_dataset

from recipedata import Recipe, RecipeDataError, Request, evaluate
from recipedata.editors.language.prompt import GAP, Prompt


def chats(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_the_answers_of_the_pairs_score_as_their_targets(command, release, tmp_path):
    command("export", release, "--task", "pairs", "--to", "chats")
    pairs, rows = pl.read_parquet(release / "pairs/test-*"), chats(tmp_path / "chats/test.jsonl")
    question = rows[0]["messages"][0]["content"]
    assert pairs["base_lines"][0][0] in question
    assert pairs["diet"][0].replace("_", "-") in question
    result = evaluate(release, [row | {"text": row["messages"][-1]["content"]} for row in rows])
    assert (result["iou"], result["rouge_l"], result["unread"]) == (1, 1, 0)


def test_close_only_leaves_out_the_other_pairs(command, release, tmp_path):
    command("export", release, "--task", "pairs", "--to", "chats", "--close-only")
    train = pl.read_parquet(release / "pairs/train-*")
    written = [row["pair_id"] for row in chats(tmp_path / "chats/train.jsonl")]
    assert written == train.filter("close")["pair_id"].to_list() != train["pair_id"].to_list()


def test_critiques_train_on_restoring_trainable_recipes(command, release, tmp_path):
    command("export", release, "--task", "critiques", "--to", "chats")
    splits = load_dataset(str(tmp_path / "chats"), cache_dir=str(tmp_path / "datasets"))
    trainable = pl.read_parquet(release / "recipes").filter("trainable")["id"]
    assert set(splits["train"]["critique_id"]) == {f"denoise-{id_}" for id_ in trainable}
    question, answer = (message["content"] for message in splits["train"][0]["messages"])
    assert (f"- {GAP}" in question, GAP in answer) == (True, False)
    assert [message["role"] for message in splits["test"][0]["messages"]] == ["user"]


def test_an_export_is_not_written_into_its_release(command, release):
    with pytest.raises(RecipeDataError, match="lies inside"):
        command("export", release, "--task", "pairs", "--to", release / "chats")


def test_a_recipes_text_stays_text_in_a_users_template(tmp_path):
    (template := tmp_path / "prompt.txt").write_text("\ufeff{{ diets[0] }}: {{ title }} {as typed}")
    request = Request(Recipe("{{ 7 * 7 }} <b>", ["x"], ["y"]), ("low_fat",))
    (message,) = Prompt(template).messages(request)
    assert message["content"] == "low_fat: {{ 7 * 7 }} <b> {as typed}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{ recipy }}", "'recipy' is undefined"),
        ("{{ title", "end of"),
        ("{recipe}", "the same"),
        ("{{ recipe.index('zorblat') }}", "substring not found"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        (r"{{ recipe }} {{ '\ud83d' }}", "surrogates not allowed"),
    ],
)
def test_a_faulty_template_is_refused_with_its_cause(tmp_path, text, cause):
    (template := tmp_path / "prompt.txt").write_text(text)
    with pytest.raises(RecipeDataError, match=cause):
        Prompt(template)


def test_equal_scores_share_a_rank(command, release, tmp_path):
    for name, editor in (("one", "rule"), ("same", "rule"), ("worse", "copy")):
        command("predict", release, "--editor", editor, "--task", "pairs", "--out", name)
    lines = command("evaluate", release, "worse", "one", "same").splitlines()[2:5]
    assert [line.split()[:2] for line in lines] == [["1", "one"], ["1", "same"], ["3", "worse"]]


def test_several_files_are_ranked_and_unread_answers_are_counted(command, release, tmp_path):
    for editor in ("copy", "rule"):
        command("predict", release, "--editor", editor, "--task", "pairs", "--out", editor)
    refusals = [{"pair_id": row["pair_id"], "text": "No."} for row in chats(tmp_path / "copy")]
    (tmp_path / "[a](b).jsonl").write_text("\n".join(map(json.dumps, refusals)))
    files = ("[a](b).jsonl", "copy", "rule")

    ranked = json.loads(command("evaluate", release, *files, "--json"))
    assert [(one["editor"], one["unread"]) for one in ranked] == [
        *(("rule", 0), ("copy", 0)),
        ("[a](b)", len(refusals)),
    ]
    lines = command("evaluate", release, *files, "--markdown").splitlines()
    cells = [[cell.strip() for cell in line.split("|")[1:4]] for line in lines[2:5]]
    assert cells[2] == ["3", r"\[a\](b)", "1.0 (1.0 to 1.0)"]
    assert cells[0][2].startswith(f"{100 * ranked[0]['edit_score']:.1f} (")
