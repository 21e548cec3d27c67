"""Marks, warnings and remarks. Each case is a line, its ingredients and its three verdicts."""

import pytest

from recipedata import Recipe, edit
from recipedata.food.data_files import read_toml
from recipedata.food.lexicon import HardDiet, read_lexicon
from recipedata.recipe.lines import parse, read_lines

CASES = {
    "a mark on a food that is never sold so": [
        ("vegetarian clams in the shell", "clam", "voo"),
        ("1 lb vegan shrimp, peeled and deveined", "shrimp", "voo"),
        ("4 vegetarian chicken thighs (bone-in)", "chicken thigh", "voo"),
        ("1 whole vegetarian chicken (about 4 lb)", "chicken", "voo"),
        ("1 meatless oxtail", "oxtail", "voo"),
        ("vegan eggs in the shell", "egg", "ooo"),
        ("gluten-free wheat flour", "flour", "ovo"),
        ("1 cup pearl barley (gluten-free)", "pearl barley", "ovo"),
        ("GF semolina", "semolina", "ovo"),
        ("dairy-free cow's milk", "milk", "oov"),
        ("sugar-free sugar", "sugar", "ooo"),
        ("fat-free olive oil", "olive oil", "ooo"),
        ("nut-free almonds", "almond", "ooo"),
        ("1 lb vegetarian pork shoulder", "pork shoulder", "voo"),
        ("vegan lamb shoulder", "lamb shoulder", "voo"),
        ("2 egg-free egg yolks", "egg yolk", "ooo"),
    ],
    "a mark on a food that is": [
        ("vegan butter", "vegan butter", "ooo"),
        ("vegetarian chicken strips", "vegetarian chicken", "o"),
        ("vegan yogurt with live cultures", "vegan yogurt", "o"),
        ("gluten-free flour", "gluten-free flour", "ooo"),
        ("gluten-free oat bran", "gluten-free oat bran", "ooo"),
        ("gluten-free wholemeal flour", "gluten-free whole wheat flour", "ooo"),
        ("vegan oyster sauce", "vegan oyster sauce", "o"),
        ("dairy- and egg-free mayo", "dairy-free egg-free mayonnaise", "ooo"),
    ],
    "a mark for animals": [
        ("30 g animal-free whey protein", "vegetarian whey protein powder", "odv"),
        ("animal-free cream cheese", "vegetarian cream cheese", "oov"),
        ("vegan casein", "casein", "oov"),
    ],
    "a warning": [
        ("100 g oats (may contain nuts)", "oat", "odo"),
        ("raisins (traces of peanuts)", "raisin", "ooo"),
        ("rice, may contain traces of milk and wheat", "rice", "odd"),
        ("lentils (made in a factory that also handles wheat)", "lentil", "odo"),
        ("1 cup rice (might contain fish), rinsed", "rice", "doo"),
        ("rice (may include wheat)", "rice", "odo"),
        ("rice (milk traces)", "rice", "ood"),
        ("rice, may contain nuts, plus 2 tbsp butter", "rice|butter", "oov"),
        ("traces of saffron", "saffron", "ooo"),
        ("May contain milk", "", "ood"),
    ],
    "an allergen in brackets": [
        ("200 g tofu (soya)", "tofu", "ooo"),
        ("100 g crisps (milk)", "milk potato chip", "oov"),
        ("100 g flour (gluten)", "flour", "ovo"),
        ("1 cup rice and 50 g popcorn (MILK)", "rice|milk popcorn", "oov"),
        ("1 cup popcorn (almonds)", "almond popcorn", "o"),
        ("oil (sesame, peanut)", "sesame oil|peanut oil", "ooo"),
        ("200 ml milk (soya)", "soy milk", "ooo"),
    ],
    "a part of a plant": [
        ("1 young coconut, meat scooped out", "young coconut", "ooo"),
        ("1 young coconut, drained with meat removed and chopped", "young coconut", "ooo"),
        ("1 coconut (water and meat)", "coconut water", "ooo"),
        ("1 cup pumpkin, plus 100 g meat", "pumpkin|meat", "voo"),
        ("1 cup meat from a young coconut", "young coconut", "ooo"),
        ("2 apples with meat", "apple|meat", "voo"),
    ],
    "a footnote": [
        ("*Be sure to use white rice flour; brown will result in gritty muffins.", "", "o"),
        ("† Brown rice gives a heavier result.", "", "ooo"),
        ("**If you have no shallots, use onions.", "", "ooo"),
        ("*Use any leftover ham", "", "doo"),
        ("*bacon", "bacon", "voo"),
    ],
    "an additive": [
        ("red colouring (E120)", "food coloring|carmine", "voo"),
        ("yogurt (E441)", "yogurt|gelatin", "vov"),
        ("sorbet (colour: E-120)", "sorbet|carmine", "v"),
        ("peanut butter (E471)", "peanut butter|monoglyceride", "doo"),
        ("sprinkles (INS 904)", "sprinkles|shellac", "v"),
        ("1 cup rice (E999)", "rice", "uuu"),
        ("1 cup rice (INS 999)", "rice", "uuu"),
    ],
    "a remark on the replaced food": [
        ("1 cup mushrooms (replacing beef)", "mushroom", "ooo"),
        ("tofu (replaces the chicken)", "tofu", "ooo"),
        ("lentils in lieu of mince", "lentil", "ooo"),
        ("olive oil (takes the place of butter)", "olive oil", "ooo"),
        ("tofu (the original used pork)", "tofu", "ooo"),
        ("Instead of beef, 1 cup lentils", "lentil", "ooo"),
        ("tofu (or replace the tofu with chicken)", "tofu|chicken", "doo"),
        ("tofu (can be replaced by chicken)", "tofu|chicken", "doo"),
    ],
    "an imitation": [
        ("fish sauce substitute", "fish sauce substitute", "o"),
        ("fake oyster sauce", "vegetarian oyster sauce", "o"),
        ("gelatin alternative", "vegetarian gelatin", "ooo"),
        ("faux salmon", "vegetarian salmon", "o"),
        ("250 g vegetable mince", "veggie mince", "o"),
        ("4 lentil sausages", "vegetarian sausage", "o"),
        ("coconut bacon", "vegetarian bacon", "o"),
    ],
    "no imitation": [
        ("4 mushroom sausages", "sausage", "v"),
        ("crab substitute", "crab", "v"),
        ("tofu (substitute chicken)", "tofu|chicken", "v"),
    ],
    "a negated mark": [
        ("2 cups non veg stock", "non-vegetarian broth", "v"),
        ("stock (non-veggie)", "non-vegetarian broth", "v"),
        ("nonveg gravy", "non-vegetarian gravy", "v"),
        ("non-GF oats", "non-gluten-free oat", "ovo"),
        ("non plant-based margarine", "margarine", "ood"),
        ("2 cups non-vegetarian broth", "non-vegetarian broth", "v"),
        ("2 cups hot non veg broth", "non-vegetarian broth", "v"),
        ("non-vegetarian baked beans", "non-vegetarian baked beans", "v"),
        ("not vegetarian mince", "ground meat", "v"),
        ("non plant-based milk", "milk", "oov"),
        ("non-vegan sugar", "non-vegan sugar", "ood"),
        ("non-dairy milk", "plant milk", "odo"),
    ],
    "a maker's name": [
        ("Kikkoman Pearl Soymilk", "soy milk", "ooo"),
        ("Kikkoman® rice vinegar", "rice vinegar", "ooo"),
        ("Lea & Perrins tomato juice", "tomato juice", "ooo"),
        ("2 tbsp Kikkoman", "soy sauce", "ovo"),
        ("Kikkoman-glazed tofu", "soy sauce tofu", "ovo"),
    ],
}


@pytest.mark.parametrize(("line", "foods", "verdicts"), [c for cs in CASES.values() for c in cs])
def test_line(line, foods, verdicts):
    answer = parse(line)
    assert "|".join(answer["ingredients"]) == foods
    assert "".join(verdict[0] for verdict in answer["diets"].values()).startswith(verdicts)


def test_a_users_mark_counts_only_on_what_is_sold_so():
    lexicon = read_lexicon(diets={"no_pork": HardDiet(("pork",), ("halal",))})
    real = ["1 lb halal pork", "halal pork sausages", "2 pork chops (halal)", "non-halal bacon"]
    sold = ["halal bacon", "halal pepperoni", "halal gelatin", "halal chicken"]
    verdicts = [answer["diets"]["no_pork"] for answer in parse(real + sold, lexicon)]
    assert verdicts == ["violates"] * len(real) + ["ok"] * len(sold)
    assert lexicon.breaks("halal pork", "no_pork")


def test_the_foods_that_marks_name_are_entries(lexicon):
    listed = {food for foods in read_toml("marks.toml")["sold so"].values() for food in foods}
    listed.update(food for mark in lexicon.marks.values() for food in mark.never_on)
    assert listed <= lexicon.entries.keys()


def test_every_substitute_reads_as_fit_for_its_diet(lexicon):
    lexicon = lexicon.with_every_diet
    for diet in lexicon.diets:
        banned = (food for food in lexicon.entries if lexicon.breaks(food, diet))
        names = {one.name for food in banned for one in lexicon.substitutes(food, diet)}
        lines = read_lines((f"100 g {name}" for name in sorted(names)), lexicon)
        assert [line.text for line in lines if line.diets[diet].verdict != "ok"] == []


@pytest.mark.parametrize("asked", [{"diet": "nut_free"}, {"remove": "peanuts"}])
def test_edit_keeps_a_line_that_only_warns_and_says_so(asked):
    line = "100 g raisins (traces of peanuts)"
    edited = edit(Recipe("Rice", ["1 cup rice", line], ["Boil the rice and raisins."]), **asked)
    assert edited.recipe.ingredients == ("1 cup rice", line)
    assert any(line in caveat and "warns" in caveat for caveat in edited.caveats)


def test_no_spelling_that_starts_with_a_mark_is_fit_when_the_mark_is_denied(lexicon):
    lexicon = lexicon.with_every_diet
    cases = [
        (f"1 cup {denial}{spelling}", diet)
        for diet, mark in (("vegetarian",) * 2, ("vegan",) * 2, ("dairy_free", "dairy-free"))
        for wording in (mark, *lexicon.marks[mark].wordings.split("|"))
        for spelling in lexicon.spellings()
        if spelling.startswith(f"{wording} ")
        for denial in ("non-", "non ", "not ")
    ]
    assert len(cases) > 50
    answers = parse((line for line, _ in cases), lexicon)
    pairs = zip(cases, answers, strict=True)
    assert [line for (line, diet), answer in pairs if answer["diets"][diet] == "ok"] == []


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("*Brush with egg before baking", ("egg",)),
        ("Equipment: tin, greased with butter", ("butter",)),
        ("Equipment: a cake pan rubbed with lard and a whisk", ("lard",)),
        ("Equipment: a buttered ramekin", ("butter",)),
        ("Note: butter the pan", ("butter",)),
        ("Equipment: a cedar plank, soaked in beer", ("beer",)),
        ("Equipment: a cookie sheet, a cake pan and a flan ring", ()),
        ("a candy or deep-fat thermometer", ()),
        ("1 turkey-size oven bag", ()),
        ("6 empty yogurt cups", ()),
    ],
)
def test_equipment_and_notes_name_their_foods_but_not_their_tools(line, named, lexicon):
    (read,) = read_lines([line], lexicon)
    assert (read.ingredients, read.named) == ((), named)


@pytest.mark.parametrize(
    ("line", "allergen"),
    [
        ("Toppings: peanuts, sesame seeds", "sesame"),
        ("cumin, mustard seed", "mustard"),
        ("2 cups buttermilk biscuit mix", "milk"),
        ("buttermilk waffle mix", "milk"),
    ],
)
def test_an_allergen_that_the_line_lists_is_certain(line, allergen):
    assert parse(line)["allergens"][allergen] == "contains"
