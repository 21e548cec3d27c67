import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.howto.extraction.reader import read_dish
from recipedata.howto.extraction.sentences import tasks_in
from recipedata.howto.language.wordnet import load_wordnet


@pytest.fixture(scope="module")
def tasks(language):
    return lambda text: next(tasks_in([text], language))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Chop onions and leeks", ["chop onion", "chop leek"]),
        ("Heat oil", ["heat oil"]),
        ("Wash and dry the leeks.", ["wash leek", "dry leek"]),
        ("In a bowl, whisk the eggs and add the sugar.", ["whisk egg", "add sugar"]),
        ("Peel the pears. Slice the plums.", ["peel pear", "slice plum"]),
        ("Add 2 cups of flour, 1 tsp. salt and pepper.", ["add flour", "add salt", "add pepper"]),
        ("Bring the milk to a boil.", ["boil milk"]),
        ("Let the dough rise.", ["rise dough"]),
        ("Let the fence dry overnight.", ["dry fence"]),
        ("Go to https://example.org in a browser.", ["go to example.org"]),
        ("Now we need the eyes.", []),
        ("Let cake cool completely. Let stand 5 minutes.", ["cool cake", "stand"]),
        ("Turn the tap off.", ["turn off tap"]),
        ("Don’t pinch the tube.", ["not pinch tube"]),
        ("How to Get Rid of Wine Stains", ["get rid of wine stain"]),
        ("Painting the Ceiling", ["paint ceiling"]),
        ("3. Keep the wound dry", ["keep wound dry"]),
        ("Stay calm.", ["stay calm"]),
        ("Give the dog a treat.", ["give treat"]),
        ("Water is wet.", []),
        ("", []),
    ],
)
def test_the_tasks_of_an_instruction(tasks, text, names):
    assert [task.weak for task in tasks(text)] == names


def test_the_papers_example(tasks):
    hole, crack = tasks("Patch up any holes or breaks in the wall with compound or caulk")
    assert (hole.strong, crack.strong) == ("patch up hole", "patch up break")
    assert (hole.location, hole.objects) == ("wall", ["compound", "caulk"])


def test_the_two_normal_forms(tasks):
    (task,) = tasks("Paint the bedroom walls")
    assert (task.weak, task.strong) == ("paint bedroom wall", "paint wall")


@pytest.mark.parametrize(
    ("ending", "location", "time", "agents", "objects"),
    [
        ("at night", None, "night", [], []),
        ("in the kitchen", "kitchen", None, [], []),
        ("in the morning", None, "morning", [], []),
        ("for 20 minutes", None, "20 minutes", [], []),
        ("with a friend", None, None, ["friend"], []),
        ("with a sponge", None, None, [], ["sponge"]),
        ("in silence", None, None, [], []),
    ],
)
def test_wordnet_decides_a_role(tasks, ending, location, time, agents, objects):
    (task,) = tasks(f"Wash the dishes {ending}")
    assert (task.location, task.time) == (location, time)
    assert (task.agents, task.objects) == (agents, objects)


@pytest.mark.parametrize(
    ("title", "weak", "strong"),
    [
        ("Grandma's Oat Cookies II", "make grandma oat cookie", "make cookie"),
        ("Pasta with Peas (Quick)", "make pasta with peas", "make pasta"),
    ],
)
def test_a_recipes_title_is_one_thing_to_make(language, title, weak, strong):
    (task,) = read_dish(title, load_wordnet(language.wordnet)).tasks
    assert (task.weak, task.strong) == (weak, strong)


PIECES = "not and , . ; ( to of the let it up in sure make bring boil you 2 ½ 's -- é stir if using"


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES.split())).map(" ".join) | st.text(), max_size=20))
def test_any_text_gets_one_answer(language, texts):
    answers = list(tasks_in(texts, language))
    assert len(answers) == len(texts)
    assert all(task.weak.startswith(task.verb) for tasks in answers for task in tasks)


def test_the_command_answers_every_line(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["Paint the wall at night", "", "stir " * 5000]
    done = CliRunner().invoke(app, ["tasks"], input="\r\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["text"] for answer in answers] == lines
    (task,) = answers[0]["tasks"]
    contract = {"verb": "paint", "object": "wall", "location": None, "time": "night"}
    assert contract.items() <= task.items()
    assert answers[1]["tasks"] == []
