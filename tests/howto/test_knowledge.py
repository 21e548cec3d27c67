"""The demo's release, as its users meet it."""

import json

import polars as pl
import pytest
from building import released
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.errors import RecipeDataError
from recipedata.howto.lookup import expand_query


@pytest.fixture(scope="module")
def frames(knowledge):
    frames, memberships, articles = (
        released(knowledge.root, "demo", name) for name in ("frames", "memberships", "articles")
    )
    titles = articles.select("article_id", "title")
    return frames.join(memberships, on="frame_id").join(titles, on="article_id")


def related(frames, weak, title, relation):
    ids = frames.filter(weak=weak, title=f"How to {title}")[relation].item()
    return [frames.filter(frame_id=id)["weak"].item() for id in ids]


def test_a_frame_knows_the_tasks_around_it(frames):
    assert related(frames, "sand wall", "Paint a Wall", "parents") == ["paint wall"]
    assert related(frames, "sand wall", "Paint a Wall", "next") == ["apply primer"]
    before = related(frames, "sand wall", "Paint a Wall", "previous")
    assert before == ["patch up hole", "patch up crack"]
    methods = related(frames, "clean window", "Clean a Window", "sub_tasks")
    assert methods == ["use vinegar", "use soap"]


def test_parts_follow_each_other_and_methods_do_not(frames):
    assert related(frames, "prepare hallway", "Refresh a Hallway", "next") == ["finish hallway"]
    assert related(frames, "use vinegar", "Clean a Window", "next") == []
    assert related(frames, "wipe glass", "Clean a Window", "next") == []


def test_painting_and_coloring_a_wall_are_one_task(frames):
    titles = frames.filter(pl.col("strong").is_in(["paint wall", "color wall"]), level="article")
    assert (len(titles), titles["task_id"].n_unique()) == (2, 1)
    assert frames.filter(task_id=titles["task_id"][0])["strong"].n_unique() == 2


def test_the_two_keyboards_stay_apart(frames):
    senses = frames.filter(strong="use keyboard").group_by("task_id").agg(pl.col("title").sort())
    assert sorted(senses["title"].to_list()) == [
        ["How to Learn Piano Chords", "How to Write a Song"],
        ["How to Type Faster", "How to Work Without a Mouse"],
    ]


def howto(*arguments):
    return CliRunner().invoke(app, ["howto", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_command_shows_each_sense(knowledge, monkeypatch):
    monkeypatch.chdir(knowledge.top)
    shown = howto("How do I color a wall?")
    assert "- sand wall\n" in shown
    assert "Tools: sandpaper" in shown
    music, computers = sorted(
        howto("use a keyboard").split("\n\n")[1:], key=lambda s: "Music" not in s
    )
    assert "Before it: hum melody" in music
    assert "After it: learn shortcut" in computers
    assert "1 more" in howto("use a keyboard", "--senses", 1)
    with pytest.raises(RecipeDataError, match="No task is named 'juggle flamingo'"):
        howto("juggle flamingos")


def test_a_query_is_expanded_with_what_surrounds_its_task(knowledge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    release = knowledge.release("demo")
    assert set(expand_query("dig a hole", release)) >= {"spade", "plant tree", "choose sunny spot"}
    assert expand_query("dig a hole", str(release), 2) == expand_query("dig a hole", release)[:2]
    assert expand_query("juggle flamingos", release) == expand_query("", release) == []
    with pytest.raises(RecipeDataError, match="not a release of HowToKB"):
        expand_query("dig a hole", tmp_path)


def test_recipes_are_tasks_and_their_text_stays_text(knowledge_copy, build_howto):
    # Ingest removes the tags that HTML defines, and a browser runs any other's handlers too.
    hostile = "Stir the <spoon onclick=alert(1)> \x1b[31m milk."
    recipe = {"title": "Macaroni and Cheese", "ingredients": ["2 cups macaroni", "1 cup milk"]}
    steps = {"steps": ["Boil the macaroni. Drain it.", hostile]}
    (knowledge_copy.top / "mine.json").write_text(json.dumps([recipe | steps]))
    knowledge_copy.add_corpus("mine", {"path": "mine.json"})
    build_howto(knowledge_copy, "mine")

    shown = howto("make macaroni and cheese", knowledge_copy.release("mine"))
    assert "- boil macaroni\n" in shown
    assert "Tools: macaroni, milk" in shown
    assert "\x1b" not in shown
    page = knowledge_copy.report("mine").read_text()
    assert "alert(1)" in page
    assert "<spoon" not in page
