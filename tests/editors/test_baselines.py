import json
import math
from collections import Counter

import polars as pl
import pytest
from building import build, configure, released
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata import Recipe, Request
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset import baseline_scores
from recipedata.dataset.substitutions import table
from recipedata.editors import baselines
from recipedata.editors.neighbours.search import Neighbours
from recipedata.editors.rules.editor import RuleEditor
from recipedata.recipe.request import request_of

CORPUS = "demo_foodcom"
FOODS = st.lists(st.sampled_from(["rice", "salt", "leek", "oil", "pea"]), unique=True)
TITLES = st.lists(st.sampled_from(["rice", "soup", "stew"]), unique=True).map(" ".join)
ROWS = st.tuples(st.sampled_from(["vegetarian", "low_fat"]), TITLES, FOODS)
SCHEMA = {"diet": pl.String, "title": pl.String, "ingredients": pl.List(pl.String)}


def metrics(root, corpus=CORPUS):
    return json.loads((root / "metrics" / corpus / "baselines.json").read_text())


def vector(title, foods):
    return Counter(foods) + Counter({word.upper(): 2 for word in title.split()})


def corpus_of(lexicon, *shards):
    return baselines.Corpus(lexicon, {"recipes": shards}.__getitem__)


@settings(max_examples=40)
@given(st.lists(ROWS, min_size=1, max_size=4), st.lists(ROWS, min_size=1, max_size=9))
def test_retrieval_finds_the_highest_cosine_within_the_diet(lexicon, asked, stock):
    pool = pl.DataFrame(stock, SCHEMA, orient="row").with_row_index("id").cast({"id": pl.String})
    diets = pl.concat_list("diet")
    pool = pool.with_columns(lines="ingredients", steps=diets, diets=diets, trainable=True).lazy()
    requests = [Request(Recipe(title, foods, ["own"]), (diet,)) for diet, title, foods in asked]
    corpus = corpus_of(lexicon, pool.head(4), pool.slice(4))
    answers = baselines.BASELINES["retrieval"].make(corpus)(requests)
    for (diet, *query), answer in zip(asked, answers, strict=True):

        def nearness(*recipe, query=vector(*query)):  # noqa: B008
            other = vector(*recipe)
            return sum(query[f] * other[f] for f in other) / max(math.hypot(*other.values()), 1)

        best = max((nearness(*recipe) for met, *recipe in stock if met == diet), default=0)
        assert answer.steps == ((diet,) if best else ("own",))
        assert not best or nearness(answer.title, answer.ingredients) == pytest.approx(best)


def test_a_large_corpus_is_searched_in_evenly_spaced_shards(lexicon):
    row = {"diets": ["low_fat"], "title": ""}
    shards = [
        pl.LazyFrame(
            [row | {"id": n, "ingredients": [n], "lines": [n], "steps": [n], "trainable": n != "c"}]
        )
        for n in "abcdefgh"
    ]
    editor = baselines.BASELINES["retrieval"].make(corpus_of(lexicon, *shards))
    answers = editor([Request(Recipe("", [n], []), ("low_fat",)) for n in "abcdefgh"])
    assert [step for answer in answers for step in answer.steps] == ["a", "e", "g"]


def test_mining_and_the_search_see_no_family_of_an_evaluation_recipe(demo_copy, monkeypatch):
    seen, count_swaps = {}, table.count_swaps

    def mining(pairs, lexicon):
        seen["mining"] = {
            id_ for row in pairs.select("^.*(base|target)_id$").collect().rows() for id_ in row
        }
        return count_swaps(pairs, lexicon)

    def search(pool, lexicon):
        seen["neighbours"] = set(pool.collect()["id"])
        return Neighbours(pool, lexicon)

    monkeypatch.setattr(table, "count_swaps", mining)
    monkeypatch.setattr(baselines, "Neighbours", search)
    build(demo_copy, CORPUS, first="baselines", last="baselines")

    family = dict(released(demo_copy, CORPUS, "recipes").select("id", "family").rows())
    pairs = RECIPES.at(demo_copy).scan(CORPUS, "pairs").filter(pl.col("split") != "train").collect()
    evaluated = {family[id_] for id_ in (*pairs["base_id"], *pairs["target_id"])}
    assert set(pairs["split"]) == {"validation", "test"}
    for reader in ("mining", "neighbours"):
        assert seen[reader]
        assert evaluated.isdisjoint(family[id_] for id_ in seen[reader])


def test_the_editors_meet_the_hard_diets_that_copying_breaks(demo):
    scores = metrics(demo)["scores"]["pairs"]
    assert list(scores) == ["copy", "rule", "mined", "retrieval", "consensus"]
    assert scores["copy"]["list_violations"] == 1
    assert scores["copy"]["step_violations"] > 0.5
    assert scores["consensus"]["list_violations"] == scores["consensus"]["step_violations"] == 0
    # The rules return a recipe unchanged if it cannot be made to fit.
    for editor, most in (("rule", 0.1), ("mined", 0.2)):
        assert max(scores[editor]["list_violations"], scores[editor]["step_violations"]) < most


@pytest.mark.parametrize("corpus", ["demo_foodcom", "demo_recipe1m"])
def test_rule_meets_or_refuses_the_critiques_of_either_vocabulary(demo, corpus, lexicon):
    scores = metrics(demo, corpus)["scores"]["critiques"]
    success = [row["success"] for name, row in scores.items()]
    assert [name.split()[0] for name in scores] == ["copy", "rule"] * 2
    assert success[0] == success[2] == 0
    # In the coarse vocabulary, canola oil for olive oil is still "oil".
    assert success[3] > {"demo_foodcom": 0.9, "demo_recipe1m": 0.75}[corpus]

    additions = released(demo, corpus, "critiques").filter(action="add").to_dicts()
    answers = RuleEditor(lexicon)(list(map(request_of, additions)))
    refused = [row["ingredient"] for row, a in zip(additions, answers, strict=True) if a.cannot_fit]
    assert success[1] == pytest.approx(1 - len(refused) / len(additions), abs=1e-3)
    # Nothing in a salad or a drink would cook or melt these.
    assert set(refused) <= {"egg", "flour", "butter"}


def test_a_share_of_the_critiques_is_labelled_as_one(demo, lexicon, monkeypatch):
    critiques = released(demo, CORPUS, "critiques").filter(action="add").head(6)
    monkeypatch.setattr(baseline_scores, "MAX_CRITIQUES", 3)
    scores = baseline_scores.score_on_critiques(
        critiques, pl.DataFrame(), baselines.Corpus(lexicon)
    )
    assert list(scores) == ["copy (add, 3 of 6)", "rule (add, 3 of 6)"]


def test_scoring_can_be_switched_off_and_the_substitutions_stay(demo, demo_copy, monkeypatch):
    monkeypatch.delattr(baseline_scores, "predictions")
    configure(demo_copy, baselines={"score": False})
    build(demo_copy, CORPUS, first="baselines")
    assert "scores" not in metrics(demo_copy)
    for page in (f"release/{CORPUS}/README.md", f"reports/{CORPUS}.html"):
        assert "simple editors" in (demo / page).read_text().lower()
        assert "simple editors" not in (demo_copy / page).read_text().lower()
    before, after = (released(root, CORPUS, "substitutions") for root in (demo, demo_copy))
    assert after.equals(before)


def test_delete_takes_a_banned_food_out_of_a_users_lines_and_steps(lexicon):
    peas = Recipe("Peas", ["2 cups peas", "1 tbsp butter"], ["Boil the peas.", "Add the butter."])
    (answer,) = baselines.delete([Request(peas, diets=("dairy_free",))], lexicon)
    assert answer == Recipe("Peas", ["2 cups peas"], ["Boil the peas."])
