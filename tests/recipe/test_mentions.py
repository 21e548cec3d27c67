import polars as pl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from recipedata.food.lexicon import HardDiet, read_lexicon
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import (
    is_accounted_for,
    may_name_banned,
    title_foods,
    unlisted_foods,
    usage,
)

LEXICON = read_lexicon()


def recipe(*steps, listed=(), title="Supper", diets=LEXICON.diets):
    lists = {"ingredients": listed, "steps": steps, "concerns": diets}
    return pl.DataFrame({"id": ["r"], "title": [title]} | {k: [[*v]] for k, v in lists.items()})


def find_mentions(texts, lexicon):
    """What the single-recipe reader finds, in the form of `unlisted_foods`."""
    rows = [
        (id_, number, *mention)
        for id_, title, foods, steps, _ in texts.iter_rows()
        for number, step in enumerate(ParsedRecipe.of_foods(title, foods, steps, lexicon).steps)
        for mention in step.foods
    ]
    return pl.DataFrame(rows, SCHEMA, orient="row")


SCHEMA = unlisted_foods(recipe("Stir."), LEXICON).schema


def unlisted(step, **fields):
    return unlisted_foods(recipe(step, **fields), LEXICON).select("ingredient", "use").rows()


def meant(step, listed):
    found = find_mentions(recipe(step, listed=listed), LEXICON)
    return found.filter("listed")["ingredient"].to_list()


@pytest.mark.parametrize(
    ("step", "listed", "expected"),
    [
        ("Grate the cheese.", ["cheddar", "onion"], ["cheddar"]),
        ("Grate the cheeses.", ["cheddar", "parmesan"], ["cheddar", "parmesan"]),
        ("Warm the milk.", ["soy milk"], ["soy milk"]),
        ("Warm the milk.", ["milk", "coconut milk"], ["milk"]),
        ("Sift the flour.", ["almond flour"], ["almond flour"]),
        ("Flour a board.", ["gluten-free flour"], ["gluten-free flour"]),
        (
            "sift flours together",
            ["rice flour", "tapioca starch"],
            ["rice flour", "tapioca starch"],
        ),
        ("Add to flour mixture.", ["oat flour"], ["oat flour"]),
        ("Drain the noodles.", ["spaghetti"], ["spaghetti"]),
        ("Boil the penne.", ["gluten-free pasta"], ["gluten-free pasta"]),
        ("Melt the butter.", ["margarine"], ["margarine"]),
        ("Melt butter.", ["plant butter"], ["plant butter"]),
        ("Melt the butter.", ["unsalted butter", "peanut butter"], ["unsalted butter"]),
        ("Add the vanilla.", ["vanilla extract"], ["vanilla extract"]),
        ("Beat in the sugar.", ["sugar", "brown sugar"], ["sugar"]),
        ("Beat in the sugars.", ["sugar", "brown sugar"], ["brown sugar", "sugar"]),
        ("Cream the butter.", ["butter", "heavy cream"], ["butter"]),
        ("add the milk , cream and salt", ["heavy cream"], ["heavy cream"]),
        ("Pour off the bacon grease.", ["bacon"], ["bacon"]),
        ("Brush with garlic butter.", ["garlic", "butter"], ["garlic", "butter"]),
        ("Add the JALAPENOS.", ["jalapeño"], ["jalapeño"]),
        ("Slice the purple zorblat.", ["purple zorblat"], ["purple zorblat"]),
        ("Slice the zorblats.", ["purple zorblat"], ["purple zorblat"]),
        ("Stuff the peppers.", ["black pepper", "red bell pepper"], ["red bell pepper"]),
        ("Add salt and pepper.", ["red bell pepper"], []),
        ("Cool the cake.", ["cake flour"], []),
        ("Simmer the sauce.", ["soy sauce"], []),
        ("Roll into walnut-sized balls.", ["walnut"], []),
    ],
)
def test_a_short_form_means_the_listed_ingredient(step, listed, expected):
    assert meant(step, listed) == expected


@pytest.mark.parametrize(
    ("step", "listed", "foods"),
    [
        ("Butter the pan.", [], ["butter"]),
        ("butter pan", ["peanut butter"], ["butter"]),
        ("Flour a board.", ["almond flour"], ["flour"]),
        ("Pour into a greased and floured tin.", [], ["flour"]),
        ("Butter and flour a 9-inch cake pan.", [], ["butter", "flour"]),
        ("Dust with gluten-free flour and dot with butter.", [], ["butter"]),
        ("Add the chicken.", ["chicken broth"], ["chicken"]),
        ("Add the beef broth.", ["broth", "vegetable broth"], ["beef broth"]),
        ("Stir in the soy sauce.", ["tofu"], ["soy sauce"]),
        ("Stir in the half & half.", [], ["half-and-half"]),
        ("Stir in the crème fraîche.", [], ["crème fraîche"]),
        ("Pour into a pie shell.", ["pecan", "egg"], ["pie crust"]),
        ("Frost with cream cheese frosting.", ["flour"], ["cream cheese frosting"]),
        ("cook until soft then add the bacon", [], ["bacon"]),
        ("When it is not thick add flour.", [], ["flour"]),
        ("Add a good pinch of salt and dredge in flour.", [], ["flour"]),
        ("Dust with flour and walnuts (optional).", [], ["flour"]),
        ("Bake. Brush with butter. Serve with rice.", [], ["butter"]),
        ("Serve the rice with dal.Fry the bacon.", [], ["bacon"]),
        ("Butter cake pans.", [], ["butter"]),
        ("Let cool and frost cream cheese frosting.", ["flour"], ["cream cheese frosting"]),
        ("Swirl the cream cheese frosting on top.", ["flour"], ["cream cheese frosting"]),
        ("Remove roast and pour its drippings into the tin.", ["flour"], ["roast"]),
        ("Bake the sponge cake as directed.", ["sugar"], ["sponge cake"]),
        ("Add chili con carne.", [], ["chili con carne"]),
        ("Poach the sole for a minute.", [], ["sole"]),
        ("Stir in 50 g chopped speck.", [], ["speck"]),
    ],
)
def test_a_step_uses_an_unlisted_food(step, listed, foods):
    assert unlisted(step, listed=listed) == [(food, "used") for food in foods]


@pytest.mark.parametrize(
    "step",
    [
        "Serve with bacon.",
        "Great with a little bacon!",
        "Top with bacon, if desired.",
        "Add bacon (optional).",
        "You can add bacon.",
        "Bacon may be added.",
        "Add mushrooms or bacon.",
        "add mushrooms / bacon",
        "Bake until any bacon is crisp.",
        "Smoked bacon is traditional.",
        "Variation: Halve the salt. Stir in bacon.",
        "A smoky version is quick. Stir in bacon.",
        "For a richer soup, stir in bacon.",
        "Make it a feast and stir in bacon.",
        "Replace the olives with bacon.",
        "If necessary, stir in bacon.",
        "i usually add bacon",
        "Meat lovers should stir in bacon.",
        "Surround with bacon.",
        "Bacon, olives and capers all work well.",
        "Once the bacon is done, stir.",
        "*A relish made from bacon.",
        "Bacon:",
        "Stir well.Serve the dal along with bacon and rice.",
        "Pack the dal along with bacon.",
        "Plate it next to Smoky Bacon Fry Recipe.",
    ],
)
def test_a_suggestion_is_not_a_use(step):
    assert unlisted(step) == [("bacon", "suggested")]


@pytest.mark.parametrize(
    "step",
    [
        "Cream the sugar and oil.",
        "in a large bowl , cream shortening and sugar",
        "Add the seeds and toast until fragrant.",
        "Roll dough into balls.",
        "Fish out the bay leaf.",
        "Line a cookie sheet and a jelly roll pan.",
        "Check with a meat thermometer.",
        "Use a pastry brush, a butter knife or an ice cream scoop.",
        "Rub until it resembles coarse bread crumbs.",
        "Beat to the consistency of heavy cream.",
        "Use oil instead of butter.",
        "Do not flour the pan.",
        "Pour the batter in, bake the cake and spread the frosting.",
        "Grill the burgers.",
        "Grind the seeds into a fine flour.",
        "Remove the ribs from the peppers.",
        "Shake until frosty.",
        "Decorate the lamb cake.",
        "Photograph by Ann Bacon",
        'Cut the cabbage in four and grill the "steaks".',
        "Pluck out the thyme.",
        "Lay the figs in a starburst.",
        "Add a speck of salt.",
        "Stir til smooth.",
        "Freeze in small yogurt cups.",
        "Put it in a casserole.",
        "Flip the fritter.",
        "Fry the cutlets, grill the kebabs and simmer the curry until the gravy is thick.",
        "Boil the drumsticks with the dal.",
        "Scoop the meat out of the melon.",
        "Roll the dough into sausages.",
        "Blend 1/2 cup of the seeds to a flour.",
        "Tuck it in as if it were a hot dog.",
        "Pour in the cheese mixture.",
        "Roll out on a floured (rice flour) board.",
    ],
)
def test_a_food_word_is_not_always_a_food(step):
    assert unlisted(step, listed=["shortening"]) == []


def test_what_the_recipe_makes_is_no_further_food():
    assert unlisted("Fill the crust.", listed=["almond flour", "coconut oil"]) == []
    assert unlisted("Toss with the pesto.", title="Rice with Parsley Pesto") == []
    assert unlisted("Sear the steaks.", title="Cauliflower Steaks") == []
    assert unlisted("Pour the Welsh rabbit.", title="Welsh Rabbit") == []
    assert unlisted("Slice the chicken.", title="Vegan Chicken") == []
    assert unlisted("Sear the chicken.", title="Lemon Chicken") == [("chicken", "used")]


def uses(*steps, **fields):
    return unlisted_foods(recipe(*steps, **fields), LEXICON).select("ingredient", "use").rows()


def test_earlier_steps_can_make_a_food():
    assert uses("Grind the seeds into a flour.", "Stir in the flour.") == []
    assert uses("Press the dates into a tin.", "Fill the pie crust.") == []
    assert uses("Chop the dates.", "Fill the pie crust.") == [("pie crust", "used")]


def test_earlier_steps_can_make_a_food_an_option():
    assert uses("Bake.", "Variations", "Stir in bacon.") == [("bacon", "suggested")]
    assert uses("You can add bacon.", "Dice the bacon.") == [("bacon", "suggested")] * 2
    assert uses("You can add bacon. Dice 2 oz bacon.") == [("bacon", "suggested")] * 2
    assert uses("Bake.", "Note: it will sink.", "Stir in bacon.") == [("bacon", "used")]


def test_a_stuffing_is_made_of_its_bread_and_cooked_in_its_bird():
    assert unlisted("Dry the bread cubes.", title="Sage Stuffing") == [("bread", "used")]
    assert unlisted("Stuff the turkey.", title="Sage Dressing") == [("turkey", "used")]


def test_a_cake_from_another_recipe_is_a_further_food():
    step = "Make Party Cake I as directed."
    assert unlisted(step, title="Party Cake II", listed=["sugar"]) == [("cake", "used")]
    assert unlisted(step, title="Party Cake II", listed=["gluten-free cake mix"]) == []
    assert unlisted("Cool the sponge cake.", listed=["zorblat cake"]) == []


def test_the_first_word_of_another_name_withdraws_nothing():
    assert unlisted("Add oyster and button mushrooms.", listed=["oyster mushroom"]) == []
    assert unlisted("Start the Hare Pyaz Sabzi.", title="Hare Pyaz Sabzi") == []
    assert ("butter", "used") not in unlisted("Bake the butter squash.")


def test_a_gluten_free_recipe_flours_its_pan_with_its_own_flour():
    fields = {"listed": ["rice flour", "peanut butter"], "title": "Gluten-Free Bread"}
    assert unlisted("Butter and flour the pan.", **fields) == [("butter", "used")]


def test_a_sauce_is_not_made_of_what_it_goes_on():
    steps = "Melt the butter. Pour over the chicken."
    assert unlisted(steps, title="Best Lemon Sauce Ever") == [
        ("butter", "used"),
        ("chicken", "suggested"),
    ]
    assert unlisted(steps, title="Supper in Lemon Sauce")[1] == ("chicken", "used")


@pytest.mark.parametrize(
    ("food", "title", "listed", "expected"),
    [
        ("tuna", "Seared Tuna", ["olive oil"], False),
        ("fish", "Supper", ["tuna"], True),
        ("pasta", "Supper", ["gluten-free spaghetti"], True),
        ("chicken", "Supper", ["chicken broth"], False),
        ("bread", "Garlic Bread", ["butter", "flour"], True),
        ("bread", "Tomato Soup", ["butter"], False),
        ("dough", "Supper", ["rice flour"], True),
        ("cake", "Torte", ["almond"], True),
        ("meatball", "Supper", ["olive oil"], False),
        ("meatball", "Supper", ["ground beef"], True),
        ("steak", "Cauliflower Steaks", ["cauliflower"], True),
        ("chicken", "Lemon Marinade", ["lemon"], True),
        ("zorblat", "Supper", [], False),
    ],
)
def test_a_food_named_in_passing_may_be_accounted_for(food, title, listed, expected):
    assert is_accounted_for(food, title, listed, LEXICON) is expected


def test_diet_wording_gives_the_derived_entry():
    found = find_mentions(recipe("Dust with gluten free flour."), LEXICON)
    assert found.select("text", "ingredient").rows() == [("gluten free flour", "gluten-free flour")]


def test_a_further_diet_is_checked_too():
    lexicon = read_lexicon(diets={"no_honey": HardDiet(("honey",))})
    assert unlisted_foods(recipe("Drizzle with honey."), lexicon).is_empty()
    texts = recipe("Drizzle with honey.", diets=["no_honey"])
    assert unlisted_foods(texts, lexicon)["ingredient"].to_list() == ["honey"]


def test_diet_wording_can_raise_a_doubt_of_its_own():
    assert unlisted("Add bacon.", diets=["gluten_free"]) == []
    assert unlisted("Add vegan bacon.", diets=["gluten_free"]) == [("vegan bacon", "used")]


def test_rows_give_the_place_of_each_mention():
    texts = recipe("Sauté ½ the Cheese.", "", "Butter a tin.", listed=["cheddar"])
    assert find_mentions(texts, LEXICON).rows() == [
        ("r", 0, "Cheese", "cheddar", True, "used", 12, 18),
        ("r", 2, "Butter", "butter", False, "used", 0, 6),
    ]


def test_missing_and_empty_input_keeps_the_schema():
    full = recipe("Butter a tin.", listed=["egg"])
    blank = pl.DataFrame({"id": ["r"], "title": [None], "ingredients": [None], "steps": [[None]]})
    blank = blank.with_columns(concerns=None)
    for texts in (full.clear(), blank, recipe()):
        assert unlisted_foods(texts, LEXICON).schema == unlisted_foods(full, LEXICON).schema
        assert unlisted_foods(texts, LEXICON).is_empty()


@pytest.mark.parametrize(
    ("title", "foods"),
    [
        ("Vegan Chicken and Rice", ["vegan chicken", "rice"]),
        ("Spaghetti (Gluten Free) with Bacon", ["gluten-free spaghetti", "bacon"]),
        ("low fat chicken", ["chicken"]),
        ("Mock Duck", ["seitan"]),
        ("Eggplant with Peanut Butter", ["eggplant", "peanut butter"]),
        ("Lentils without Ham", ["lentil"]),
        ("Weeknight Special", []),
        (None, []),
    ],
)
def test_a_title_names_foods(title, foods):
    assert title_foods(pl.Series([title]), LEXICON).to_list() == [foods]


@pytest.mark.parametrize(
    ("step", "diet", "food"),
    [
        ("Mash in the cookies butter.", "gluten_free", "cookie butter"),
        ("Turn the geese over.", "vegetarian", "goose"),
    ],
)
def test_any_plural_passes_the_screen(step, diet, food):
    assert unlisted(step, diets=[diet]) == [(food, "used")]


def test_the_word_lists_refer_to_entries():
    kinds = {*usage.BOUGHT, *usage.CARRIERS, *usage.FLOURS, *usage.STAND_INS, *usage.MAKINGS}
    kinds.update(*usage.MAKINGS.values())
    assert kinds - set(LEXICON.spellings().values()) == set()


FOODS = ["butter", "peanut butter", "almond flour", "flour", "cheddar", "gluten-free pasta", "egg"]
GLUE = ["the", "with", "serve with", "add", "or", ",", ".", "vegan", "floured", "Cream", "pan", "&"]
GLUE += ["frost", "remove", "make cake as directed", "cream cheese frosting", "kebab", "roast"]
WORDS = st.sampled_from(sorted(LEXICON.spellings())) | st.sampled_from(FOODS + GLUE)


@settings(derandomize=True, max_examples=8, deadline=None, phases=[Phase.generate])
@given(
    st.lists(st.lists(WORDS, max_size=8).map(" ".join), min_size=30),
    st.sets(WORDS, max_size=4),
    st.sets(st.sampled_from(LEXICON.diets), min_size=1),
)
def test_the_fast_searches_find_what_the_full_one_does(steps, listed, diets):
    texts = pl.concat(
        recipe(*steps[at : at + 2], listed=sorted(listed), diets=diets).with_columns(id=pl.lit(at))
        for at in range(0, len(steps), 2)
    )
    full = find_mentions(texts, LEXICON)
    expected, violated = [], set()
    for row in full.filter(~pl.col("listed")).rows():
        id_, _, _, food, _, use, *_ = row
        verdicts = {d: LEXICON.verdict(food, d)[0] for d in diets if (id_, d) not in violated}
        expected += [row] if set(verdicts.values()) - {"ok"} else []
        violated |= {(id_, d) for d in verdicts if (verdicts[d], use) == ("violates", "used")}
    assert unlisted_foods(texts, LEXICON).rows() == expected


@settings(derandomize=True, max_examples=8, deadline=None, phases=[Phase.generate])
@given(st.lists(st.lists(WORDS, max_size=4).map(" ".join), min_size=50))
def test_the_screen_passes_every_title_with_a_banned_food(written):
    titles = pl.DataFrame({"title": [*written, "Beef Stew", "Heinz 57 Sauce Beans"]})
    named = title_foods(titles["title"], LEXICON)
    passed = may_name_banned(titles["title"], LEXICON)
    for diet in LEXICON.diets:
        banned = [any(LEXICON.verdict(f, diet)[0] == "violates" for f in some) for some in named]
        assert titles.filter(banned, ~passed[diet]).is_empty()


def test_a_spelling_may_have_a_number_in_it():
    assert unlisted("Add Heinz 57 sauce.") == [("steak sauce", "used")]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.text(), st.text())
def test_any_text_is_read_and_mentions_can_be_cut_out_of_it(title, name, noise):
    step = f"{noise}. Melt the butter. {noise}"
    found = find_mentions(recipe(step, listed=["butter", name], title=title), LEXICON)
    assert "butter" in found["ingredient"]
    for text, start, end in found.select("text", "start", "end").rows():
        assert step[start:end] == text


def test_a_bought_part_is_found_though_the_list_could_make_it():
    assert unlisted("Top with chocolate glaze.", listed=["cocoa powder"]) == [("ganache", "used")]
