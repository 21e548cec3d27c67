"""The demo's release, as its users meet it."""

import json
import re
import shutil

import polars as pl
import pytest
from building import released
from typer.testing import CliRunner

from recipedata.cli import app
from recipedata.errors import RecipeDataError
from recipedata.howto.knowledge import expand_query
from recipedata.release.manifest import read_manifest, seal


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
    shown = howto("use a keybord")
    assert shown.startswith("No article is a sure match")
    music, computers = sorted(shown.split("\n\n")[-2:], key=lambda s: "Music" not in s)
    assert "As written: Use a keyboard." in music
    assert "Before it: hum melody" in music
    assert "After it: learn shortcut" in computers
    assert "1 more" in howto("use a keyboard", "--senses", 1)
    assert "Tools: sandpaper" not in howto("How do I color a wall?")
    assert "Tools: sandpaper" in howto("How do I color a wall?", "--senses", 1)
    with pytest.raises(RecipeDataError, match="No title or step is like 'juggle flamingos'"):
        howto("juggle flamingos")


def test_a_sense_has_steps_only_if_they_are_for_all_of_the_question(knowledge):
    def steps(question):
        found = json.loads(howto(question, knowledge.release("demo"), "--json"))
        assert found["articles"] == []
        return [method["steps"] for method in found["senses"][0]["methods"]]

    assert steps("use vinegar") == [
        ["Mix vinegar and water in a bottle.", "Spray the glass.", "Wipe the glass with a cloth."]
    ]
    assert steps("make a pumpkin spice coffee") == []


def test_an_article_is_shown_as_it_was_written(knowledge):
    assert howto("What's the best way to clean my windows?", knowledge.release("demo")).startswith(
        """How to Clean a Window
  Category: Home and Garden > Housekeeping > Cleaning
  You need: vinegar, spray bottle, dish soap, bucket
  Method 1: Using Vinegar
    You need: vinegar, spray bottle
    1. Mix vinegar and water in a bottle.
    2. Spray the glass.
    3. Wipe the glass with a cloth.
  Method 2: Using Soap
    You need: dish soap, bucket
    1. Fill a bucket with warm water.
    2. Wash the glass with a sponge.
    3. Dry the frame with a cloth.
  Source: record 8 of articles.jsonl, in the release demo
"""
    )


def test_json_has_the_article_and_is_printed_even_when_nothing_matches(knowledge):
    release = knowledge.release("demo")
    (article,) = json.loads(howto("how do I mend a flat tyre", release, "--json"))["articles"]
    assert (article["title"], article["match"]) == ("How to Fix a Flat Tire", "sure")
    assert article["needs"] == ["wrench", "tire levers", "patch kit", "pump"]
    assert article["methods"][0]["steps"][-1] == "Do not pinch the tube."
    assert article["source"] == {"url": None, "file": "articles.jsonl", "record": 18}
    nothing = json.loads(howto("juggle flamingos", release, "--json"))
    assert nothing["articles"] == nothing["near"] == nothing["senses"] == []


def test_a_near_match_is_offered_without_its_steps(knowledge):
    shown = howto("how do I wash a cat", knowledge.release("demo"))
    assert shown.startswith("No article is a sure match")
    assert "shampoo" not in shown
    assert "- How to Fix a Flat Tire (" in howto("tires", knowledge.release("demo"))


@pytest.mark.parametrize("question", ["", "how do I", "?!", "paint " * 100])
def test_a_question_must_name_one_task(knowledge, question):
    with pytest.raises(RecipeDataError, match="Ask about one task"):
        howto(question, knowledge.release("demo"))


def test_a_release_without_headings_gives_the_steps_that_have_tasks(knowledge_copy):
    release = knowledge_copy.release("demo")
    assert "6. A wet dog is a happy dog." in howto("wash a dog", release)
    whole = json.loads(howto("clean a window", release, "--json"))["articles"][0]["methods"]
    shutil.rmtree(release / "headings")
    seal(release, read_manifest(release))
    shown = howto("wash a dog", release)
    assert "5. Give the dog a treat.\n  Steps may be missing" in shown
    older = json.loads(howto("clean a window", release, "--json"))["articles"][0]["methods"]
    assert [(m["name"], m["steps"]) for m in older] == [(m["name"], m["steps"]) for m in whole]


def test_a_damaged_release_is_named(knowledge_copy):
    (knowledge_copy.release("demo") / "headings" / "train-00000.parquet").write_text("damaged")
    with pytest.raises(RecipeDataError, match="changed: 'headings/train"):
        howto("wash a dog", knowledge_copy.release("demo"))


def test_a_query_is_expanded_with_what_surrounds_its_task(knowledge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    release = knowledge.release("demo")
    assert set(expand_query("dig a hole", release)) >= {"spade", "plant tree", "choose sunny spot"}
    assert expand_query("dig a hole", str(release), 2) == expand_query("dig a hole", release)[:2]
    assert expand_query("juggle flamingos", release) == expand_query("", release) == []
    with pytest.raises(RecipeDataError, match="is not a release"):
        expand_query("dig a hole", tmp_path)


def test_the_report_explains_every_total_and_every_count_of_the_funnel(knowledge):
    page = knowledge.report("demo").read_text()
    totals = re.findall(r"<dt>.*?</dt>", page.split('class="totals"')[1].split("</dl>")[0], re.S)
    assert [total.count('class="aside"') for total in totals] == [1] * 5
    assert page.count('<p class="note">') == page.count('<span class="kept">') == 7


def test_recipes_are_tasks_and_their_text_stays_text(knowledge_copy, build_howto):
    # Ingest removes the tags that HTML defines, and a browser runs any other's handlers too.
    hostile = "Stir the <spoon onclick=alert(1)> \x1b[31m milk."
    recipe = {"title": "Macaroni and Cheese", "ingredients": ["2 cups macaroni", "1 cup milk"]}
    steps = {"steps": ["Boil the macaroni. Drain it.", hostile], "url": "https://example.org/m"}
    (knowledge_copy.top / "mine.json").write_text(json.dumps([recipe | steps]))
    knowledge_copy.add_corpus("mine", {"path": "mine.json"})
    build_howto(knowledge_copy, "mine")

    shown = howto("make macaroni and cheese", knowledge_copy.release("mine"))
    assert "1. Boil the macaroni. Drain it.\n" in shown
    assert "You need: macaroni, milk" in shown
    assert "Source: https://example.org/m (record 1 of mine.json" in shown
    assert "<spoon onclick=alert(1)>" in shown
    assert "\x1b" not in shown
    page = knowledge_copy.report("mine").read_text()
    assert "alert(1)" in page
    assert "<spoon" not in page
