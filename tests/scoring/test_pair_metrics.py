import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from recipedata.scoring.metrics import score_pairs
from recipedata.scoring.similarity import distinct_bigrams, rouge_l, tokens


def near(value):
    return pytest.approx(value, abs=1e-6)


@pytest.fixture(scope="module")
def score(table, shortbread, lexicon):
    def scored(ingredients=(), steps=(), **changes):
        prediction = {"pair_id": "p1", "ingredients": list(ingredients), "steps": list(steps)}
        pairs = table("pairs", shortbread | changes)
        return score_pairs(pairs, pl.DataFrame([prediction]), lexicon).totals()

    return scored


def test_the_target_scores_perfectly(score, shortbread):
    scores = score(shortbread["target_ingredients"], shortbread["target_steps"])
    del scores["distinct_2"]
    lowest = {"nted", "best_nted", "list_violations", "list_unknown", "step_violations"}
    assert scores == {metric: float(metric not in lowest) for metric in scores}


def test_ingredient_metrics_of_a_worked_example(score):
    scores = score(["flour", "margarine", "milk", "sugar", "salt", "egg"])
    assert scores["iou"] == near(3 / 7)
    assert scores["f1"] == near(6 / 10)
    # Inserted margarine, salt and egg, for margarine and water.
    assert scores["insertion_precision"] == near(1 / 3)
    assert scores["insertion_f1"] == near(2 / 5)
    # Deleted butter, for butter and milk.
    assert scores["deletion_precision"] == 1
    assert scores["deletion_f1"] == near(2 / 3)


def test_inserting_nothing_is_right_only_where_the_target_does(score):
    assert score(["flour"])["insertion_precision"] == 0
    assert score(["flour"], target_ingredients=["flour", "sugar"])["insertion_f1"] == 1


def test_free_text_is_read_and_repeats_count_once(score):
    lines = ["For the dough:", "2 cups Flour, sifted", "flour", "", "½ cup butter or margarine"]
    scores = score([*lines, "2 tbsp cold water", "1 cup sugar"])
    assert (scores["iou"], scores["list_violations"]) == (1, 0)


def test_an_unrecognised_name_of_the_release_stands_for_itself(score):
    odd = ["flour", "blorp or zib", "2 quux"]
    assert score(odd, target_ingredients=odd)["iou"] == 1


@pytest.mark.parametrize(
    ("item", "violations", "unknown"),
    [("butter", 1, 0), ("1 cup grated cheddar", 1, 0), ("peanut butter", 0, 0), ("blorp", 0, 1)],
)
def test_a_list_violates_or_is_unknown(score, item, violations, unknown):
    scores = score(["flour", item])
    assert (scores["list_violations"], scores["list_unknown"]) == (violations, unknown)


@pytest.mark.parametrize(
    ("ingredients", "step", "violates"),
    [
        (["butter"], "Melt the butter.", 1),
        (["butter"], "Bake.", 0),
        (["flour"], "Stir in the cheddar.", 1),
        (["flour"], "Butter the pan.", 1),
        (["margarine"], "Melt the butter.", 1),
        (["almond milk"], "Warm the milk.", 0),
        (["peanut butter"], "Spread the peanut butter.", 0),
        (["oil"], "Use oil instead of butter.", 0),
        (["flour"], "Serve with ice cream, if you like.", 0),
    ],
)
def test_steps_violate_by_calling_for_a_banned_food(score, ingredients, step, violates):
    assert score(ingredients, [step])["step_violations"] == violates


def test_what_the_target_says_is_excused_unless_it_is_listed_too(score):
    steps = ["Melt the butter."]
    assert score(["margarine"], steps, target_steps=steps)["step_violations"] == 0
    assert score(["butter"], steps, target_steps=steps)["step_violations"] == 1


def test_a_soft_diet_has_no_violation_rate(score):
    scores = score(["sugar"], ["Add the sugar."], diet="low_sugar")
    assert scores["list_violations"] is scores["step_violations"] is None


def test_an_empty_prediction_scores(score):
    scores = score()
    assert [scores[name] for name in ("iou", "f1", "rouge_l", "nted")] == [0, 0, 0, 1]
    assert scores["distinct_2"] is None


def test_rouge_l_of_a_worked_example(score):
    # "rub the into the flour bake": 6 of the prediction's 7 words and the target's 12.
    assert score([], ["Rub the oil into the flour; BAKE!"])["rouge_l"] == near(12 / 19)


WORDS = st.sampled_from(["mix", "Mix", "the", "1/2", "a", "sauté", "it's", "İ", ".", "x_y", "\n"])
STEPS = st.lists(st.lists(WORDS | st.text(max_size=4), max_size=50).map(" ".join), max_size=3)


@settings(max_examples=150)
@given(STEPS, STEPS)
def test_rouge_l_agrees_with_the_rouge_score_package(predicted, target):
    theirs = RougeScorer(["rougeL"]).score(" ".join(target), " ".join(predicted))["rougeL"]
    assert rouge_l(tokens(predicted), tokens(target)) == pytest.approx(theirs.fmeasure)


def test_bigrams_are_distinct_across_recipes_and_never_span_two():
    assert distinct_bigrams([tokens(["Mix the eggs."]), tokens(["Mix the oil"])]) == 3 / 4
