import json

import pytest
from typer.testing import CliRunner

from recipedata import Recipe, edit
from recipedata.cli import app
from recipedata.editors.display import as_text


def edited(lines, *steps, title="Supper", **asked):
    return edit(Recipe(title, lines.split("; "), steps), **asked)


@pytest.mark.parametrize(
    ("diet", "lines", "step", "expected"),
    [
        (
            "dairy_free",
            "1 cup crumbs; 2 tbsp honey; 50 g butter",
            "Stir the crumbs, honey and softened butter together.",
            "Stir the crumbs, honey and softened dairy-free butter together.",
        ),
        (
            "dairy_free",
            "50 g butter",
            "Butter a deep, round tin.",
            "Grease (with dairy-free butter) a deep, round tin.",
        ),
        (
            "dairy_free",
            "50 g butter",
            "Line the tin, and butter parchment.",
            "Line the tin, and grease parchment with dairy-free butter.",
        ),
        (
            "vegetarian",
            "100 g pancetta or bacon",
            "Fry the pancetta or bacon until crisp.",
            "Fry the vegetarian bacon in the cooking oil until crisp.",
        ),
        (
            "dairy_free",
            "1 cup milk; 1 egg; 1 cup skim milk",
            "Whisk the milk, egg and skim milk.",
            "Whisk the soy milk and egg.",
        ),
        (
            "dairy_free",
            "1 cup half and half; 1 squash",
            "Cut the squash in half. Add the half and half.",
            "Cut the squash in half. Add the coconut milk.",
        ),
        (
            "vegetarian",
            "2 chicken breasts",
            "Fry until the chicken breasts are golden.",
            "Fry until the tofu pieces are golden.",
        ),
        (
            "vegetarian",
            "1 lb shrimp",
            "Cook until the shrimp is hot.",
            "Cook until the mushrooms are hot.",
        ),
        (
            "vegetarian",
            "2 chicken thighs",
            "Lay the chicken, skin side up, in a dish. A meat thermometer should read 165F.",
            "Lay the tofu in a dish.",
        ),
    ],
)
def test_a_rewritten_sentence_keeps_its_grammar_and_meaning(diet, lines, step, expected):
    assert edited(lines, step, diet=diet).recipe.steps == (expected,)


def test_removing_one_meat_keeps_the_test_of_another():
    step = "Fry the chicken and bacon until no longer pink."
    result = edited("1 lb chicken; 2 oz bacon", step, remove="bacon")
    assert result.recipe.steps == ("Fry the chicken until no longer pink.",)


@pytest.mark.parametrize(
    ("diet", "line", "expected"),
    [
        ("vegetarian", "100 g bacon or pancetta", "100 g vegetarian bacon"),
        ("gluten_free", "1 cup panko (Japanese breadcrumbs)", "1 cup gluten-free panko"),
        ("gluten_free", "4 slices French bread", "4 slices gluten-free French bread"),
        ("dairy_free", "1 cup cold unsalted butter", "1 cup cold dairy-free butter"),
        ("vegetarian", "1 cup gravy (not vegetarian)", "1 cup vegetarian gravy"),
        ("vegetarian", "1 tsp non-vegetarian bouillon", "1 tsp vegetable bouillon"),
    ],
)
def test_a_line_names_its_substitute_once(diet, line, expected):
    assert edited(line, "Cook.", diet=diet).recipe.ingredients == (expected,)


@pytest.mark.parametrize(
    ("line", "said"),
    [("oil, for brushing the trout", "trout is fish"), ("1 recipe salsa", "another recipe")],
)
def test_a_doubtful_line_gets_its_reason(line, said):
    assert any(said in caveat for caveat in edited(line, "Cook.", diet="vegetarian").caveats)


@pytest.mark.parametrize(
    ("title", "lines", "step", "asked", "named"),
    [
        ("Roast", "1 whole duck", "Roast the duck.", {"diet": "vegetarian"}, "duck"),
        ("Roast", "1 chicken", "Truss the chicken.", {"diet": "vegetarian"}, "chicken"),
        ("Bone Broth", "2 lb beef bones", "Boil the bones.", {"diet": "vegetarian"}, "beef bone"),
        ("Omelette", "3 eggs", "Fry the eggs.", {"diet": "vegan"}, "egg"),
        ("Slaw", "1 cabbage", "Toss the cabbage.", {"add": "200 g pork"}, "pork would be raw"),
    ],
)
def test_what_cannot_work_is_said_first_and_not_done(title, lines, step, asked, named):
    result = edited(lines, step, title=title, **asked)
    assert named in result.cannot_fit[0]
    assert (result.recipe.steps, result.changes) == ((step,), ())
    assert as_text(result).startswith("This cannot be made to fit")


def test_the_json_leads_with_what_cannot_work(tmp_path):
    (tmp_path / "duck.txt").write_text("Duck\n\n1 whole duck\n\nRoast the duck.")
    arguments = ["edit", str(tmp_path / "duck.txt"), "--diet", "vegetarian", "--json"]
    assert next(iter(json.loads(CliRunner().invoke(app, arguments).stdout))) == "cannot_fit"


def test_added_meat_is_cooked_unless_it_is_ready_to_eat():
    steps = ["Boil the rice.", "Toss the rice and peas."]
    raw = edited("1 cup rice; 1 cup peas", *steps, add="1 lb chicken")
    assert "Cook the chicken through" in " ".join(raw.recipe.steps)
    assert not edited("1 lettuce", "Toss the lettuce.", add="1 cup cooked chicken").cannot_fit


def test_a_very_long_sentence_is_rewritten_whole():
    step = "add the cheddar cheese and stir, " * 200 + "then serve."
    (rewritten,) = edited("1 cup cheddar cheese", step, diet="dairy_free").recipe.steps
    assert rewritten == step.replace("cheddar cheese", "dairy-free cheddar cheese")
