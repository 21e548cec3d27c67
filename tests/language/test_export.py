import json
from runpy import run_path

import polars as pl
import pytest
from building import CHECKOUT
from datasets import load_dataset

from recipedata import (
    Recipe,
    RecipeDataError,
    Request,
    evaluate,
    label,
    load_lexicon,
    parse_recipe,
    reward,
    score,
)
from recipedata.editors.language.prompt import GAP, Prompt
from recipedata.editors.language.teaching import MISTAKES, Edit, with_mistakes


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


MASH = Recipe(
    "Mashed Potatoes",
    ["2 pounds potatoes", "2 tablespoons butter", "1 cup milk", "1 teaspoon salt"],
    ["Boil the potatoes for 20 minutes, and drain.", "Mash with the butter, milk and salt."],
)
GOOD = Recipe(
    "Dairy-Free Mashed Potatoes",
    ["2 pounds potatoes", "2 tablespoons olive oil", "1 cup soy milk", "1 teaspoon salt"],
    [MASH.steps[0], "Mash with the olive oil, soy milk and salt."],
)
SALAD = Recipe("Potato Salad", ["1 pound potatoes", "1 cup vinegar"], ["Boil, dress and chill."])


def stored(folder, config, *targets, base=MASH, **columns):
    """Writes the train split of a release's config, with a row for each target."""
    rows = [
        {"diet": "dairy_free", "recipe_id": f"r{at}", "pair_id": f"p{at}", **columns}
        | {
            f"{side}_{name}": value
            for side, one in (("base", base), ("target", target))
            for name, value in {
                "title": one.title,
                "lines": list(one.ingredients),
                "ingredients": list(one.ingredients),
                "steps": list(one.steps),
            }.items()
        }
        for at, target in enumerate(targets)
    ]
    (folder / "release" / config).mkdir(parents=True, exist_ok=True)
    pl.DataFrame(rows).write_parquet(folder / "release" / config / "train-00000.parquet")


@pytest.mark.parametrize("config", ["minimal_edits", "pairs"])
def test_by_default_only_the_best_good_answer_to_a_request_is_taught(command, tmp_path, config):
    stored(tmp_path, config, SALAD, GOOD, GOOD, MASH)
    command("export", "release", "--to", "chats")
    (row,) = load_dataset("chats", cache_dir="datasets")["train"]
    assert (row["config"], row["id"][1:]) == (config, "1")
    assert row["prompt"] == Prompt().messages(Request(MASH, ("dairy_free",)))
    assert [(one["role"], parse_recipe(one["content"])) for one in row["completion"]] == [
        ("assistant", GOOD)
    ]


@pytest.mark.parametrize(("target", "close"), [(SALAD, True), (GOOD, False)])
def test_a_release_with_no_good_close_pair_says_so(command, tmp_path, target, close):
    stored(tmp_path, "pairs", target, close=close)
    with pytest.raises(RecipeDataError, match=r"No target scores 0\.9"):
        command("export", "release", "--to", "chats")
    assert not (tmp_path / "chats").exists()


def test_a_rejected_answer_earns_less_reward_than_the_chosen(command, tmp_path):
    stored(tmp_path, "minimal_edits", GOOD)
    command("export", "release", "--task", "preferences", "--to", "chats")
    (row,) = chats(tmp_path / "chats/train.jsonl")
    columns = {name: [value] * 3 for name, value in row.items()}
    answers = [row["chosen"], row["rejected"][0]["content"], [{"role": "assistant"}]]
    chosen, rejected, silent = reward(completions=answers, trainer_state=None, **columns)
    assert chosen == score(MASH, GOOD, diet="dairy_free").value >= rejected + 0.2
    assert silent < 0.05


def test_every_kind_of_mistake_is_made():
    request = Request(MASH, ("dairy_free",))
    edits = [Edit("pairs", str(at), request, GOOD, 1.0) for at in range(40)]
    made = {name: worse for _, name, worse in with_mistakes(edits, load_lexicon())}
    assert set(made) == set(MISTAKES)
    meeting = {name for name, one in made.items() if label(one).diets["dairy_free"] != "violates"}
    assert meeting >= {"no_substitute", "lost_step", "wrong_amount"}
    assert "only_retitled" not in meeting


def test_the_harness_example_scores_an_exported_row(command, release, tmp_path):
    command("export", release, "--task", "requests", "--to", "prompts")
    row = chats(tmp_path / "prompts/test.jsonl")[0]
    answer = row["prompt"][0]["content"]
    scored = run_path(CHECKOUT / "examples/lm_eval/scoring.py")["process_results"](row, [answer])
    assert [scored["edit_score"]] == reward([answer], **{name: [row[name]] for name in row})


def test_a_built_release_exports_good_answers(command, release, tmp_path):
    command("export", release, "--to", "chats")
    rows = pl.read_ndjson(tmp_path / "chats/train.jsonl").to_dict(as_series=False)
    assert min(reward(rows["completion"], **rows)) >= 0.9
