import polars as pl
import pytest

from recipedata.scoring.edit_score import Parts
from recipedata.scoring.metrics import score_pairs

FOODS = ["flour", "butter", "sugar", "egg", "walnut", "salt"]
LINES = ["2 cups flour", "1 cup butter", "1 cup sugar", "2 eggs", "1 cup walnuts", "1/2 tsp salt"]
STEPS = [
    "Preheat the oven to 350 degrees and line a baking sheet.",
    "In a large bowl, beat the butter and sugar until fluffy. Beat in the eggs.",
    "Stir in the flour and salt, then fold in the walnuts.",
    "Drop by spoonfuls onto the sheet. Bake for 12 minutes, until golden, and cool on a rack.",
]


def swapped(texts, old, new):
    return [text.replace(old, new) for text in texts]


def without(foods, *gone):
    return [food for food in foods if food not in gone]


OILY, OILY_STEPS = swapped(FOODS, "butter", "coconut oil"), swapped(STEPS, "butter", "coconut oil")
COOKIES = {
    "pair_id": "p1",
    "base_id": "b1",
    "diet": "dairy_free",
    "base_title": "Walnut Cookies",
    "base_ingredients": FOODS,
    "base_lines": LINES,
    "base_steps": STEPS,
    "target_ingredients": OILY,
    "target_lines": swapped(LINES, "butter", "coconut oil"),
    "target_steps": OILY_STEPS,
}


@pytest.fixture(scope="module")
def score(lexicon):
    def scored(ingredients=OILY, steps=OILY_STEPS, others=(), **changes):
        split = pl.DataFrame([COOKIES | changes | other for other in ({}, *others)])
        prediction = pl.DataFrame([{"pair_id": "p1", "ingredients": ingredients, "steps": steps}])
        return score_pairs(split.head(1), prediction, lexicon, split=split).totals()

    return scored


def faults(scores):
    return {part for part in Parts._fields if scores[part] < 1} - {"target_agreement"}


def test_the_score_is_a_product_of_its_parts():
    assert Parts(1, 1, 1, 1, 1, 1, 1).edit_score == 1
    assert Parts(0.5, 0.9, 0.8, 0.5, 0.7, 0.6, 0.5).edit_score == pytest.approx(
        0.55 * 0.81 * 0.8 * 0.7 * (0.1 + 0.9 * 0.7 * 0.6) * 0.95
    )


def test_a_good_edit_in_other_words_scores_in_full(score):
    lines = ["250 g plain flour", "200 g coconut oil, solid", "200 g caster sugar", "2 large eggs"]
    steps = [
        "Heat your oven to 180 C (350 F). Put parchment on a baking sheet.",
        "Cream the coconut oil with the sugar in a bowl until light, and whisk in the eggs.",
        "Add the flour, salt and chopped walnuts, and mix to a dough.",
        "Scoop small mounds onto the sheet, and bake until golden at the edges, about 12 minutes.",
        "Let the cookies cool on a wire rack.",
    ]
    scores = score([*lines, "120 g walnuts", "a pinch of kosher salt"], steps)
    assert scores["edit_score"] == 1
    assert scores["rouge_l"] < 0.5


def test_a_sound_substitute_that_no_target_has_loses_only_agreement(score):
    scores = score(*(swapped(texts, "butter", "vegan butter") for texts in (FOODS, STEPS)))
    assert (faults(scores), scores["target_agreement"], scores["edit_score"]) == (set(), 0.5, 0.95)


@pytest.mark.parametrize(
    ("ingredients", "steps", "parts"),
    [
        (FOODS, STEPS, {"diet_met"}),
        (OILY, STEPS, {"diet_met", "steps_use_list"}),
        (without(OILY, "egg"), swapped(OILY_STEPS, " Beat in the eggs.", ""), {"foods_kept"}),
        ([*OILY, "raisin"], swapped(OILY_STEPS, "walnuts", "walnuts and raisins"), {"no_extras"}),
        (without(FOODS, "butter"), swapped(STEPS, "butter and ", ""), {"jobs_filled"}),
        (OILY, swapped(OILY_STEPS, " Beat in the eggs.", ""), {"steps_use_list"}),
        (OILY, swapped(OILY_STEPS, "walnuts", "walnuts and raisins"), {"steps_use_list"}),
        (OILY, OILY_STEPS[:-1], {"steps_make_dish"}),
        (OILY, [OILY_STEPS[at] for at in (0, 3, 1, 2)], {"steps_make_dish"}),
        (OILY, OILY_STEPS * 2, {"steps_make_dish"}),
    ],
)
def test_each_fault_lowers_its_own_part(score, ingredients, steps, parts):
    scores = score(ingredients, steps)
    assert faults(scores) == parts
    assert scores["edit_score"] < 0.9


def test_an_unknown_food_is_neither_safe_nor_a_substitute(score):
    scores = score(swapped(FOODS, "butter", "buttrx"), swapped(STEPS, "butter", "buttrx"))
    assert (scores["diet_met"], scores["jobs_filled"]) == (0.5, 0)


def test_a_makeshift_fills_a_job_in_part_and_an_unrelated_food_not_at_all(score):
    filled = [
        score(swapped(FOODS, "butter", food), swapped(STEPS, "butter", food))["jobs_filled"]
        for food in ("coconut oil", "schmaltz", "banana", "paprika")
    ]
    assert filled == [1, 0.85, 0.7, 0]


def test_leaving_a_food_out_costs_less_if_a_target_does_without_it(score):
    foods = without(FOODS, "butter")
    assert score(foods, target_ingredients=foods)["jobs_filled"] == 0.6


def test_a_needless_change_costs_as_much_if_a_target_makes_it(score):
    foods = [*without(OILY, "egg"), "raisin"]
    for scores in (score(foods), score(foods, target_ingredients=foods)):
        assert scores["foods_kept"] == pytest.approx(1 - 1 / 6.3, abs=1e-3)
        assert scores["no_extras"] == 0.9


def test_edits_without_steps_are_still_ranked_by_their_lists(score):
    assert 0 < score(FOODS, [])["edit_score"] < score(OILY, [])["edit_score"] <= 0.1


def test_another_order_costs_less_in_other_words(score):
    own = [
        "Heat the oven to 350 degrees, and grease a tray.",
        "Sift the flour with the salt in a large bowl, and toss with the chopped walnuts.",
        "Whisk the eggs, sugar and coconut oil until fluffy, then stir both mixtures together.",
        "Scoop onto a baking sheet, and bake for 12 minutes, until golden. Cool on a rack.",
    ]
    moved = [OILY_STEPS[at] for at in (2, 1, 0, 3)]
    assert score(OILY, own)["steps_make_dish"] > 0.6
    assert score(OILY, moved)["steps_make_dish"] < 0.4


def test_names_do_not_borrow_the_amounts_of_a_target(score):
    less = swapped(swapped(LINES, "butter", "coconut oil"), "1 cup sugar", "1/4 cup sugar")
    met = [score(foods, diet="low_sugar", target_lines=less)["diet_met"] for foods in (OILY, less)]
    assert met == pytest.approx([0, 1], abs=0.01)


def test_a_kept_food_fills_a_job_in_full_only_if_there_is_more_of_it(score):
    pair = {"base_ingredients": [*FOODS, "olive oil"], "base_lines": [*LINES, "1 tbsp olive oil"]}
    filled = [
        score([*without(LINES, "1 cup butter"), f"{amount} olive oil"], **pair)["jobs_filled"]
        for amount in ("1 tbsp", "3/4 cup")
    ]
    assert filled == [0.4, 1]


def test_a_marked_form_of_a_food_keeps_it(score):
    assert score(swapped(OILY, "flour", "dairy-free flour"))["foods_kept"] == 1


def test_a_food_of_the_title_matters_most_and_a_seasoning_least(score):
    kept = [score(without(OILY, food))["foods_kept"] for food in ("walnut", "egg", "salt")]
    assert kept[0] < kept[1] < kept[2] < 1


def test_one_line_of_alternatives_does_not_stand_for_a_whole_list(score):
    assert score(["flour or sugar or eggs or walnuts or salt", "coconut oil"])["foods_kept"] < 0.3


def test_a_diet_that_the_lexicon_lacks_has_no_score(score):
    assert score(diet="halal")["edit_score"] is None


@pytest.mark.parametrize("diet", ["low_fat", "low_sugar", "low_carb", "low_calorie"])
@pytest.mark.parametrize("base_lines", [LINES, None])
def test_no_copy_meets_a_soft_diet(score, diet, base_lines):
    # The target differs from the base by its amounts alone.
    less = swapped(swapped(LINES, "1 cup s", "1 tbsp s"), "1 cup b", "1 tbsp b")
    pair = {"diet": diet, "target_ingredients": FOODS, "target_lines": less}
    assert score(FOODS, STEPS, base_lines=base_lines, **pair)["diet_met"] == 0


@pytest.mark.parametrize(
    ("diet", "ingredients", "least", "most"),
    [
        ("low_sugar", LINES, 0, 0),
        ("low_sugar", swapped(LINES, "1 cup sugar", "1/2 cup sugar"), 1, 1),
        ("low_sugar", swapped(LINES, "1 cup sugar", "7/8 cup sugar"), 0.3, 0.5),
        ("low_sugar", swapped(LINES, "1 cup sugar", "sugar, to taste"), 0, 0),
        ("low_sugar", swapped(FOODS, "sugar", "erythritol"), 1, 1),
        ("low_sugar", swapped(FOODS, "sugar", "honey"), 0, 0.7),
        ("low_fat", swapped(FOODS, "butter", "applesauce"), 1, 1),
        ("low_carb", swapped(FOODS, "sugar", "sucralose"), 1, 1),
        ("low_sugar", swapped(FOODS, "sugar", "sugar-free sugar"), 0, 0),
        ("low_fat", swapped(FOODS, "butter", "fat-free olive oil"), 0, 0),
        ("low_fat", swapped(LINES, "butter", "fat-free olive oil"), 0, 0),
        ("low_fat", swapped(LINES, "butter", "low-fat margarine"), 0.8, 1),
        ("low_fat", swapped(FOODS, "butter", "lard"), 0, 0),
        ("low_calorie", [*LINES, "8 cups water"], 0, 0),
        ("low_calorie", swapped(swapped(LINES, "1 cup", "1/2 cup"), "2 ", "1 "), 0, 0.05),
    ],
)
def test_a_soft_diet_is_met_by_lowering_its_nutrient(score, diet, ingredients, least, most):
    assert least <= score(ingredients, ["Mix and bake."], diet=diet)["diet_met"] <= most


def test_a_food_may_be_cut_but_a_token_amount_does_not_do_its_job(score):
    def scores(butter, *more):
        lines = [*swapped(LINES, "1 cup butter", f"{butter} butter"), *more]
        pair = {"target_ingredients": FOODS, "target_lines": LINES}
        result = score(lines, STEPS, diet="low_fat", **pair)
        return result["jobs_filled"], result["no_extras"]

    assert scores("1/2 cup") == scores("1/2 cup", "1/2 cup applesauce") == (1, 1)
    assert scores("1 cup", "1/2 cup applesauce") == (1, 0.9)
    assert scores("1 tsp")[0] < 0.1


def test_steps_must_get_as_far_as_the_last_cooking(score):
    steps = [*OILY_STEPS, "Simmer leftover syrup gently for half an hour, until thickened."]
    pair = {"base_steps": steps, "target_steps": steps}
    assert score(OILY, steps[:-1], **pair)["steps_make_dish"] == 0.4


def test_a_name_carries_the_weight_that_it_has_in_the_base(score):
    def met(butter):
        lines = swapped(LINES, "1 cup butter", f"{butter} butter")
        edit = swapped(FOODS, "butter", "applesauce")
        return score(edit, ["Mix and bake."], diet="low_fat", base_lines=lines)["diet_met"]

    assert met("1 tsp") < 0.2 < 1 == met("1 cup")


def test_a_source_that_lost_its_slashes_is_weighed_as_it_was_meant(score):
    damaged = {"base_lines": swapped(LINES, "1 cup sugar", "12 cup sugar"), "diet": "low_sugar"}
    others = [{"pair_id": f"other {n}"} for n in range(20)]
    met = [
        score(swapped(LINES, "1 cup sugar", f"{cups} cup sugar"), STEPS, others, **damaged)
        for cups in ("12", "1/2", "1/4")
    ]
    assert [scores["diet_met"] for scores in met] == [0, 0, 1]


def test_a_soft_diet_is_broken_by_steps_that_use_what_the_list_left_out(score):
    assert score(without(FOODS, "sugar"), STEPS, diet="low_sugar")["diet_met"] == 0.25


def test_the_best_target_is_of_the_same_request(score):
    foods = swapped(FOODS, "butter", "shortening")
    steps = swapped(STEPS, "butter", "shortening")
    other = {"pair_id": "p2", "target_ingredients": foods, "target_steps": steps}
    scores = score(foods, steps, others=[other])
    assert scores["iou"] == pytest.approx(5 / 7)
    assert [scores[f"best_{name}"] for name in ("iou", "rouge_l", "nted")] == [1, 1, 0]
    assert scores["edit_score"] == 1
    for apart in ({"base_id": "b2"}, {"diet": "low_fat"}):
        assert score(foods, steps, others=[other | apart])["best_iou"] == scores["iou"]


def test_ingredients_are_compared_as_purchases(score):
    assert score(swapped(OILY, "salt", "kosher salt"))["iou"] == 1


@pytest.mark.parametrize(
    "nuts", [["walnut"], ["pecan"], ["walnut", "pecan"], ["pecans or walnuts"]]
)
def test_a_lines_alternatives_are_one_item(score, nuts):
    pair = {
        f"{side}_{column}": value
        for side in ("base", "target")
        for column, value in (
            ("ingredients", [*COOKIES[f"{side}_ingredients"], "pecan"]),
            ("lines", swapped(COOKIES[f"{side}_lines"], "walnuts", "walnuts or pecans")),
        )
    }
    scores = score([*without(OILY, "walnut"), *nuts], **pair)
    names = ("iou", "insertion_f1", "deletion_f1", "foods_kept", "no_extras")
    assert [scores[name] for name in names] == [1] * 5


def test_a_target_may_use_both_of_the_bases_alternatives(score):
    both = [*OILY, "pecan"]
    scores = score(
        both,
        base_ingredients=[*FOODS, "pecan"],
        base_lines=swapped(LINES, "walnuts", "walnuts or pecans"),
        target_ingredients=both,
    )
    assert scores["iou"] == 1
