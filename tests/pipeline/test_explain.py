import pytest
from building import CORPUS, build, recipe, run, workspace_of

from recipedata.dataset.explain import explanation
from recipedata.errors import RecipeDataError

CHILI = ["1 onion", "2 cups kidney beans", "1 can tomatoes"]
STEPS = ["Simmer everything in a wide pot until it is thick and dark."]
RECIPES = [
    recipe("base", "Chili", ["For the pot:", "1 lb ground beef", *CHILI], STEPS),
    recipe("repost", "Mom's Chili", ["1 lb ground beef", *CHILI], STEPS),
    recipe("target", "Vegetarian Chili", [*CHILI, "1 tsp Worcestershire sauce"]),
    recipe("distant", "Green Chili", ["2 cups lentils", "1 lime", "4 tomatillos"]),
    recipe("fishy", "Slaw", ["1 cabbage", "2 tsp fish sauce"], tags=["vegetarian"]),
    recipe("buttered", "Baked Apples", ["4 apples"], ["Butter the dish, and bake the apples."]),
    recipe("twin", "Baked Apples II", ["6 apples", "1 cup zorblat"]),
    recipe("\x1b[31mbad", "", ["1 egg"]),
    recipe("stewed", "Stewed Plums", ["plums"]),
    recipe("restewed", "Stewed Plums II", ["plums", "cloves"]),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("explain")
    settings = {"ingest": {"max_rejected_share": 0.5}, "vocabulary": {"min_recipes": 2}}
    return build(workspace_of(root, RECIPES, **settings))


@pytest.mark.parametrize(
    ("subject", "said"),
    [
        ("base", "From recipes.jsonl, record 1"),
        ("base", "For the pot: -> (heading, skipped)"),
        ("base", "1 lb ground beef -> ground beef\n      vegetarian violates: ground beef is"),
        ("base", "Repost: Mom's Chili (repost)"),
        (
            "base",
            "Base of Vegetarian Chili (target): vegetarian, by name, overlap 0.60, closeness 0.",
        ),
        ("base", "turned away (low_overlap)"),
        ("base", "low_fat: no, as neither a tag nor the title claims it"),
        ("target", "vegetarian: yes, by its title\n      Caveat: 1 tsp Worcestershire sauce"),
        ("target", "gluten_free: no, as no tag or title claims it and not every line is ok"),
        ("fishy", "claimed by its tags, and withdrawn (violating_line)\n      2 tsp fish sauce"),
        ("fishy", "read as 'slaw', which neither contains another recipe's name nor"),
        ("buttered", "dairy_free: no (violating_step)\n      Butter the dish"),
        ("buttered", "turned away (unmeasured)"),
        ("buttered", "728 g: 182 g each; as Apples"),
        ("buttered", "In 100 g, by the estimate: 52 kcal"),
        ("stewed", "which matches that of 1 recipes"),
        ("twin", "zorblat (not recognised)"),
        (
            "\x1b[31mbad",
            "\\x1b[31mbad in test\n  From recipes.jsonl, record 8\n  Rejected (no_title",
        ),
        ("Minced Beef", "vegetarian: violates: ground beef is"),
        ("ground beef", "2 recipes have it. Its vocabulary index is"),
        ("ground beef", "0 pairs add it, and 6 remove it."),
        ("zorblat", "vegetarian: unknown"),
        ("lime", "under vocabulary.min_recipes"),
        ("saffron", "No recipe has it."),
    ],
)
def test_explain_says(workspace, subject, said):
    assert said in explanation(workspace, subject, CORPUS)


def test_an_unknown_subject_is_an_error(workspace):
    with pytest.raises(RecipeDataError, match="'404' is neither a recipe's id in test"):
        explanation(workspace, "404", None)


def test_the_command_needs_no_corpus(workspace):
    assert (
        "Slaw (fishy in test)" in run("recipedata", "explain", "fishy", cwd=workspace.root).stdout
    )
