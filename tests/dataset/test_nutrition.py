import pytest
from building import built, recipe

from recipedata.recipe.formats.figures import servings_of

MILK = ["500 g whole milk", "500 g water"]
SCHEMA_ORG = {
    "@type": "Recipe",
    "url": "https://example.org/1",
    "name": "Milk",
    "recipeIngredient": MILK,
    "recipeInstructions": ["Stir."],
    "recipeYield": ["2", "2 glasses"],
    "nutrition": {"calories": "99 kcal", "fatContent": "1 g"},
}
RECIPES = [
    recipe("milk", "Milk", ["For the drink:", *MILK], servings="Serves 4"),
    recipe("vague", "Stew", ["beef", *MILK, "1 g salt", "1 g sugar", "1 g pepper"]),
    recipe("false", "Low-Fat Spread", ["100 g butter", "50 g honey"], tags=["low-sugar"]),
    recipe("fair", "Low-Fat Mash", ["500 g potatoes", "30 g butter"]),
    recipe("salad", "Salad", ["200 g lettuce", "200 g cucumber"], tags=["low-carb"]),
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return built(tmp_path_factory.mktemp("nutrition"), RECIPES)


def row(rows, **key):
    return rows.filter(**key).row(0, named=True)


def test_a_recipe_has_its_lines_amounts_and_their_sum(table):
    milk = row(table("nutrition"), id="milk")
    assert milk["amounts"][1] == [{"quantity": 500, "up_to": None, "unit": "g"}]
    assert milk["grams"][1:] == [500, 500]
    # Whole milk has about 61 kcal and 3.3 g of fat in 100 g.
    assert (milk["calorie_per_100g"], milk["fat_per_100g"]) == pytest.approx((30.5, 1.6), rel=0.05)
    assert milk["calorie_per_serving"] == pytest.approx(2.5 * milk["calorie_per_100g"], rel=0.01)
    assert (milk["per_100g_from"], milk["per_serving_from"], milk["nutrition_cover"]) == (
        "estimate",
        "estimate",
        1,
    )


def test_an_estimate_that_misses_a_large_line_is_null(table):
    stew = row(table("nutrition"), id="vague")
    assert stew["nutrition_cover"] > 0.8
    assert (stew["calorie_per_100g"], stew["per_100g_from"]) == (None, None)


def test_the_sources_figures_come_first_and_are_never_mixed_with_ours(tmp_path):
    found = built(tmp_path, [SCHEMA_ORG], last="normalize")("nutrition").row(0, named=True)
    assert (found["per_serving_from"], found["per_100g_from"]) == ("source", "estimate")
    assert (found["calorie_per_serving"], found["sugar_per_serving"]) == (99, None)


def test_figures_are_evidence_for_a_soft_diet(table):
    assert row(table("labels"), id="salad", diet="low_fat")["evidence"] == ["nutrition"]


def test_only_a_claim_that_the_figures_plainly_contradict_is_withdrawn(table):
    conflicts = table("conflicts").sort("diet")
    assert conflicts.select("id", "diet", "reason").rows() == [
        ("false", "low_fat", "high_figure"),
        ("false", "low_sugar", "high_figure"),
    ]
    assert "g of fat in 100 g, and over 17.5 is high" in conflicts["detail"][0]
    assert row(table("labels"), id="fair", diet="low_fat")["evidence"] == ["title"]


@pytest.mark.parametrize(
    ("value", "servings"),
    [
        (4, 4),
        ("4-6 servings", 5),
        ("Serves 2", 2),
        (["1 loaf", "8"], 8),
        ("Serves four", 4),
        ("9-inch cake, serves 8", 8),
        ("Makes 1 loaf (twelve servings)", 12),
        ("Serves six to eight as a side", 7),
        ("twenty-four small portions", 24),
        ("Feeds a dozen", 12),
        ("2 cups; 4 (1/2-cup) servings", 4),
        ("4 serving(s)", 4),
        ("One 9-inch pie", None),
        ("two dozen cookies", None),
        ("2 cookies per person", None),
        ("24 cookies", None),
        (0, None),
        (None, None),
    ],
)
def test_servings(value, servings):
    assert servings_of(value) == servings
