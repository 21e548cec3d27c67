"""The allergens of the lexicon's foods, and diets that ban an allergen or a food's every form."""

import pytest

from recipedata import Recipe, edit
from recipedata.food.data_files import read_toml
from recipedata.food.lexicon import ALLERGENS, HardDiet, Verdict, read_lexicon
from recipedata.food.lexicon.verdicts import ALLERGEN_ENTRIES
from recipedata.recipe.lines import parse

#: For each allergen, the foods that contain it, those that may, and those that do not have it.
FOODS = {
    "gluten": (
        "soy sauce|rolled oat|beer|malt vinegar|spelt|wheat-free oat",
        "grain|plant milk|bouillon|vegan yogurt",
        "gluten-free oat|gluten-free bread|buckwheat|whiskey|glucose syrup",
    ),
    "wheat": ("couscous|seitan|kamut", "tamari|gravy", "rye|gluten-free pasta|oat"),
    "crustaceans": (
        "shrimp paste|shellfish stock|prawn cracker|xo sauce",
        "shellfish|seafood|imitation crab|red curry paste|kimchi",
        "oyster|squid|vegan shrimp",
    ),
    "molluscs": ("oyster sauce|squid ink pasta|snail|clamato", "shellfish|paella", "crab|cod"),
    "fish": (
        "imitation crab|caesar dressing|dashi",
        "worcestershire sauce|seafood|broth",
        "vegan fish sauce|fish sauce substitute|kombu dashi|wine",
    ),
    "egg": ("mayonnaise|quail egg|lysozyme", "gluten-free bread|pasta", "vegan mayonnaise"),
    "milk": (
        "lactose-free milk|goat milk|ghee|pesto|whey|vegetarian parmesan",
        "dark chocolate|margarine|nondairy creamer",
        "vegan cheese|coconut milk|cocoa butter",
    ),
    "peanuts": ("peanut oil|peanut sauce", "nut|mole|curry dish", "almond|nutmeg"),
    "tree_nuts": (
        "pesto|pine nut|marzipan|almond cookie|walnut milk",
        "vegan cheese|vegan butter|dairy-free ranch dressing|chestnut|ginkgo nut|mixed seeds",
        "coconut|nutmeg|water chestnut|peanut|nut-free pesto",
    ),
    "soy": (
        "tofu|miso|hoisin sauce|soy lecithin",
        "chocolate|soybean oil|vegan cheese|vegan fish sauce|gluten-free pasta",
        "olive oil|soy-free vegan cheese",
    ),
    "sesame": ("hummus|sesame dressing|za'atar", "bread|seed|sauce", "perilla seed"),
    "celery": (
        "celery root|celery salt|mirepoix|old bay",
        "broth|chicken bouillon|soup|ketchup|spice blend",
        "dashi|pumpkin pie spice",
    ),
    "mustard": (
        "dry mustard|mustard oil|piccalilli|dijon mustard|mustard greens",
        "mayonnaise|curry powder|salad dressing|dill pickle|sausage",
        "garam masala|turmeric",
    ),
    "lupin": ("lupin flour|lupin pasta", "gluten-free bread|veggie burger", "flour|lentil"),
    "sulphites": (
        "red wine|sherry vinegar|balsamic glaze|dried apricot|campden tablet",
        "raisin|bottled lemon juice|shredded coconut|beer",
        "lemon juice|white vinegar|vodka|apricot",
    ),
}
BANS = {
    "mustard": "dry mustard|mustard seeds|mustard oil|Dijon|piccalilli",
    "celery": "celeriac|celery salt|celery seed",
    "Tree nuts": "pesto|marzipan",
    "tree_nuts": "almonds",
    "molluscs": "oyster sauce|calamari",
    "sulfites": "white wine",
    "milk": "cheddar|butter",
    "cow's milk": "yogurt",
    "nuts": "walnuts|peanut butter",
    "soybeans": "tofu",
    "garlic": "garlic powder|garlic salt|aioli",
    "tomato": "tomato paste|ketchup|marinara sauce",
    "onion": "onion powder|French-fried onions|shallots",
    "corn": "cornstarch|polenta|corn syrup|popcorn|corn tortillas",
    "coconut": "coconut oil|coconut water|macaroons",
    "mushroom": "cream of mushroom soup|porcini",
    "apple": "apple cider|applesauce|apple cider vinegar",
    "lemon": "lemon juice|lemon zest|lemon curd|limoncello",
    "coffee": "espresso powder|tiramisu",
    "chocolate": "cocoa powder|brownies|Nutella",
}


@pytest.mark.parametrize("allergen", ALLERGENS)
def test_foods_have_their_allergens(lexicon, allergen):
    for foods, verdict in zip(FOODS[allergen], ("violates", "depends", "ok"), strict=True):
        for food in foods.split("|"):
            found, reason = lexicon.allergens(food).get(allergen, ("ok", ""))
            assert found == verdict, (food, reason)


def test_a_reason_gives_the_path(lexicon):
    assert lexicon.allergens("aioli")["egg"][1] == (
        "aioli is a kind of mayonnaise, which contains egg"
    )
    assert lexicon.allergens("chestnut")["tree_nuts"][1].endswith("but the law exempts it")


def test_an_unlisted_food_may_have_any_allergen(lexicon):
    found = lexicon.allergens("zorblat")
    assert {name: verdict for name, (verdict, _) in found.items()} == dict.fromkeys(
        ALLERGENS, Verdict.unknown
    )


def test_the_tables_name_only_entries(lexicon):
    named = [
        *ALLERGEN_ENTRIES.values(),
        *read_toml("allergens.toml")["exempt"].values(),
        *([name, *foods] for name, foods in read_toml("diets.toml")["also_meant"].items()),
        *(
            [rule["replaces"], *rule["products"], *rule["may_contain"]]
            for rule in read_toml("compounds.toml")["stand_ins"]
        ),
    ]
    assert {name for names in named for name in names} <= set(lexicon.entries)


def test_an_override_changes_allergens(tmp_path):
    (path := tmp_path / "overrides.csv").write_text("name,may_contain\nmayonnaise,-mustard seed\n")
    assert "mustard" not in read_lexicon(path).allergens("aioli")


@pytest.fixture(scope="module")
def banning():
    return read_lexicon(diets={f"no {ban}": HardDiet((ban,)) for ban in BANS})


@pytest.mark.parametrize("ban", BANS)
def test_a_ban_reaches_every_form(banning, ban):
    for answer in parse(BANS[ban].split("|"), banning):
        assert answer["diets"][f"no {ban}"] == "violates", answer["line"]
    assert parse("1 cup water", banning)["diets"][f"no {ban}"] == "ok"


@pytest.mark.parametrize(
    ("ban", "food", "substitute"),
    [
        ("egg", "egg", "egg replacer"),
        ("egg", "egg noodle", "rice noodle"),
        ("egg", "mayonnaise", "vegan mayonnaise"),
        ("peanuts", "peanut butter", "sunflower seed butter"),
        ("tree_nuts", "walnut", "pumpkin seed"),
        ("milk", "parmesan", "nutritional yeast"),
        ("wheat", "flour", "gluten-free flour"),
        ("fish", "fish sauce", "soy sauce"),
    ],
)
def test_an_own_diet_has_the_built_in_substitutes(ban, food, substitute):
    lexicon = read_lexicon(diets={"mine": HardDiet((ban,))})
    assert lexicon.substitutes(food, "mine")[0].name == substitute


def test_an_egg_ban_gives_pancakes_the_vegan_substitute():
    pancakes = Recipe(
        "Pancakes",
        ("1 cup flour", "1 egg", "1 cup milk"),
        ("Whisk the flour, egg and milk.", "Fry in a hot pan."),
    )
    lexicon = read_lexicon(diets={"no_egg": HardDiet(("egg",))})
    lines = edit(pancakes, diet="no_egg", lexicon=lexicon).recipe.ingredients
    assert "egg replacer" in lines[1]
    assert lines[2] == "1 cup milk"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("red colouring (E120)", "violates"),
        ("yogurt (E441)", "violates"),
        ("1 tsp E904", "violates"),
        ("E542", "violates"),
        ("emulsifier (E471)", "depends"),
        ("fish sauce substitute", "ok"),
        ("250 g vegetable mince", "ok"),
        ("vegetarian Parmesan", "ok"),
        ("cheddar", "ok"),
    ],
)
def test_additives_and_imitations(line, verdict):
    assert parse(line)["diets"]["vegetarian"] == verdict


@pytest.mark.parametrize(
    ("line", "allergen"), [("E220", "sulphites"), ("E 224", "sulphites"), ("E1105", "egg")]
)
def test_an_additive_may_be_an_allergen(line, allergen):
    assert parse(line)["allergens"][allergen] == "contains"


@pytest.mark.parametrize("cheese", ["Parmesan", "pecorino romano", "Gorgonzola", "Gruyère"])
def test_a_cheese_that_is_made_with_rennet_depends(cheese):
    answer = parse(f"50 g {cheese}")
    assert answer["diets"]["vegetarian"] == "depends"
    assert "rennet" in answer["reasons"]["vegetarian"]
