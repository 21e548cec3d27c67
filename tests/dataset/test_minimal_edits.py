"""The minimal edits: how a base is derived, what is left out, and the released rows."""

import shutil

import polars as pl
import pytest
from building import CHECKOUT, build, built, configure, recipe, released

from recipedata import Recipe, check, label, score
from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.minimal_edits.deriving import derive
from recipedata.dataset.textless.patches import patched, patches_of
from recipedata.dataset.textless.wordlist import WordList
from recipedata.food.lexicon import built_in_lexicon

CORPUS = "demo_recipe1m"
LIMITS = RECIPES.at(CHECKOUT).settings.nutrition
SOUP = "Vegan Leek Soup | 4 leeks; 4 cups vegetable broth | Simmer leeks in vegetable broth 1 hour."
BEANS = "Beans | 2 cups cooked beans; 1 tbsp coconut oil | Cook the beans in the oil in a pot."
HASH = "Hash | 1 lb ground turkey; 5 oz cheddar | Brown the turkey for 10 minutes. Add the cheddar."
DIP = "Light Dip | 1 cup nonfat sour cream; 1 tbsp dill | Stir the dill into the sour cream."


def derived(diet, text):
    title, lines, steps = text.split(" | ")
    row = {"recipe_id": "a", "split": "train", "diet": diet, "target_title": title}
    row |= {"target_lines": lines.split("; "), "target_steps": [steps]}
    return derive(pl.DataFrame([row]), built_in_lexicon(), LIMITS).row(0, named=True)


@pytest.mark.parametrize(
    ("diet", "real", "base"),
    [
        (
            "vegetarian",
            SOUP,
            "Leek Soup | 4 leeks; 4 cups chicken broth | Simmer leeks in chicken broth 1 hour.",
        ),
        (
            "low_fat",
            DIP,
            "Dip | 1 cup sour cream; 1 tbsp dill | Stir the dill into the sour cream.",
        ),
        (
            "dairy_free",
            "Leeks (Vegan, Quick) | 4 leeks; 1 tbsp coconut oil (such as Palmo®) | "
            "Heat the oil in a pot. Cook the leeks for 10 minutes.",
            "Leeks | 4 leeks; 1 tbsp butter | "
            "Melt the butter in a pot. Cook the leeks for 10 minutes.",
        ),
        (
            "gluten_free",
            "GF Crepes | 1 cup gluten-free flour; 1/4 tsp xanthan gum; 2 eggs; 1 cup milk | "
            "Whisk the flour, xanthan gum, eggs and milk. Fry in a pan for 2 minutes.",
            "Crepes | 1 cup all-purpose flour; 2 eggs; 1 cup milk | "
            "Whisk the flour, eggs and milk. Fry in a pan for 2 minutes.",
        ),
        (
            "low_fat",
            "Omelet | 3/4 cup egg substitute; 1 tomato | "
            "Cook the egg substitute and tomato in a pan for 5 minutes.",
            "Omelet | 3 eggs; 1 tomato | Cook the eggs and tomato in a pan for 5 minutes.",
        ),
        (
            "low_fat",
            "Slaw | 4 cups cabbage; 1/2 cup plain Greek yogurt | Toss the cabbage with the yogurt.",
            "Slaw | 4 cups cabbage; 1/2 cup mayonnaise | Toss the cabbage with the mayonnaise.",
        ),
        (
            "vegetarian",
            "Tofu Stir-Fry | 1 (16 ounce) package firm tofu, cubed; 2 carrots; 1 tbsp oil | "
            "Fry the tofu and carrots in the oil until browned, 12 minutes.",
            "Chicken Stir-Fry | 1 pound boneless, skinless chicken breast, cubed; 2 carrots; "
            "1 tbsp oil | Fry the chicken and carrots in the oil until browned, 12 minutes.",
        ),
    ],
)
def test_the_usual_food_is_put_back_in_title_list_and_steps(diet, real, base):
    row = derived(diet, real)
    assert row["reason"] is None
    assert " | ".join([row["base_title"], "; ".join(row["base_lines"]), *row["base_steps"]]) == base


@pytest.mark.parametrize(
    ("reason", "diet", "real"),
    [
        ("diet_shows", "vegetarian", f"{SOUP} Vegans love it."),
        ("diet_shows", "vegetarian", SOUP.replace("4 leeks", "4 leeks; 4 oz tempeh")),
        ("diet_shows", "dairy_free", "Almond Shake | 1 cup almond milk; 1 banana | Blend it all."),
        ("unclear_wording", "vegetarian", SOUP.replace("cups", "cups beef broth or")),
        ("unclear_wording", "low_fat", DIP.replace("Light", "De-'light'-ful")),
        ("unclear_amount", "low_fat", "Eggs | 6 tbsp egg substitute | Cook it for 5 minutes."),
        ("diet_shows", "vegetarian", SOUP.replace("Leek Soup", "Haggis")),
        ("other_use", "vegetarian", "Tofu | 1 lb firm tofu, cubed | Press, and fry tofu to brown."),
        ("base_meets_diet", "low_fat", DIP.replace("1 tbsp dill", "4 lb cucumbers")),
        ("barely_lighter", "low_fat", DIP.replace("1 tbsp dill", "2 cups mayonnaise")),
        ("barely_lighter", "low_fat", DIP.replace("1 tbsp dill", "1 tbsp dill; 3 cups cheddar")),
        (None, "low_fat", HASH),
        ("barely_lighter", "low_fat", HASH.replace("Add", "Drain the fat. Add")),
        ("target_doubtful", "vegetarian", SOUP.replace("4 leeks", "4 leeks; 2 tbsp Parmesan")),
        (None, "dairy_free", BEANS),
        ("target_doubtful", "dairy_free", f"{BEANS} Grease a dish with butter, and fill it."),
        ("target_doubtful", "dairy_free", BEANS.replace("beans;", "beans; feta (optional);")),
        ("unclear_wording", "low_fat", DIP.replace("cream;", "cream such as Zorbo;")),
        (
            "unclear_wording",
            "low_fat",
            DIP.replace("1 tbsp dill", "1 tbsp dill; 1 tbsp sour cream"),
        ),
        ("unclear_wording", "low_fat", "Eggs | 1 cup egg substitute | Fry egg substitute, egg."),
        ("diet_shows", "gluten_free", "Stew | 1 tbsp tamari; 1 can beef broth | Boil it all."),
        ("check_doubt", "vegetarian", SOUP.replace("4 leeks", "4 leeks; 1 carrot")),
        (
            "check_fault",
            "low_fat",
            "Wrap | 1 lb ground turkey; 1 lettuce | Wrap turkey in lettuce.",
        ),
    ],
)
def test_what_cannot_be_turned_back_cleanly_is_left_out(reason, diet, real):
    assert derived(diet, real)["reason"] == reason


def test_a_real_recipe_that_is_unsafe_is_left_out_though_its_base_is_safe():
    loaf = "Loaf | 1 lb ground turkey; 1 egg | Mix turkey and egg. Bake at 350°F for 1 hour, until "
    loaf += "a thermometer in the center reads {}°F."
    reasons = [derived("low_fat", loaf.format(heat))["reason"] for heat in (165, 160)]
    assert reasons == [None, "check_fault"]


def test_a_base_that_copies_a_recipe_of_another_split_is_left_out(tmp_path):
    def soup(id_, broth, partition, step):
        lines = ["4 leeks", f"4 cups {broth}"]
        return recipe(id_, f"Dish {id_}", lines, [step.format(broth)], partition=partition)

    simmer = "Simmer the leeks in the {} for 1 hour."
    recipes = [
        soup("a", "vegetable broth", "train", simmer),
        soup("b", "chicken broth", "test", simmer),
        soup("c", "vegetable stock", "train", "Boil {}, add sliced leeks, and cook 20 minutes."),
    ]
    read = built(tmp_path, recipes, last="critiques", vocabulary={"min_recipes": 1})
    assert sorted(read("derived")["recipe_id"]) == ["a", "c"]
    assert read("minimal_edits")["recipe_id"].to_list() == ["c"]


def test_each_released_row_is_sound_and_in_its_recipes_split(demo):
    edits = released(demo, CORPUS, "minimal_edits")
    texts = pl.col("title", "lines", "steps").name.prefix("target_")
    real = released(demo, CORPUS, "recipes").select("split", texts, recipe_id="id")
    assert len(edits.join(real, on=real.columns)) == len(edits) > 5
    for row in edits.head(8).iter_rows(named=True):
        base, target = (
            Recipe(row[f"{side}_title"], row[f"{side}_lines"], row[f"{side}_steps"])
            for side in ("base", "target")
        )
        assert label(base).diets[row["diet"]] == "violates"
        assert "fault" not in {finding.severity for finding in check(base)}
        assert score(base, target, diet=row["diet"]).value > 0.6
    assert "The bases are derived" in (demo / "release" / CORPUS / "README.md").read_text()


def test_a_pinned_row_outlasts_the_seed_and_the_cap(demo_copy):
    key = ["recipe_id", "diet", "split"]
    pinned = released(demo_copy, CORPUS, "minimal_edits").remove(split="train")
    shutil.copytree(demo_copy / "release" / CORPUS, demo_copy / "v1")
    cap = {"max_tried": len(pinned)}
    configure(demo_copy, seed=5, splits={"pinned": {CORPUS: "v1"}}, minimal_edits=cap)
    workspace = build(demo_copy, CORPUS, first="pairs", last="critiques")
    kept = workspace.scan(CORPUS, "minimal_edits").collect()
    assert sorted(kept[key].rows()) == sorted(pinned[key].rows())


def test_patches_hold_no_word_of_the_source_and_give_the_base_back():
    real = pl.Series([["1 cup zorblat {milk}", "Add gum.", ""], ["Stir."]])
    base = pl.Series([["1 cup {milk} zorblat", ""], ["Stir."]])
    words = WordList([real.explode()])
    patches = patches_of(base, real, words.mask)
    assert "zorblat" not in str(patches.to_list())
    assert patched(patches, real, words.unmask).equals(base)
