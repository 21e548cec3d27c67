"""Each kind of edit that a cook could not follow is now whole, or refused."""

import pytest

from recipedata import Recipe, edit

GLUTEN, DAIRY, VEG = ({"diet": diet} for diet in ("gluten_free", "dairy_free", "vegetarian"))
CAKE = "2 cups flour; 1 cup sugar; 1/2 cup butter; 2 tsp baking powder; 1/2 cup milk"
DOUGH = "3 cups flour; 2 tsp yeast; 1 tsp salt; 1 cup water"
MOUSSE = "2 tsp gelatin; 2 tbsp water; 1 cup mango juice; 1 cup heavy cream"


def edited(title, lines, steps, request):
    return edit(Recipe(title, lines.split("; "), [steps]), **request)


@pytest.mark.parametrize(
    ("request_", "line", "expected"),
    [
        (GLUTEN, "1 cup breadcrumbs made from stale bread", "1 cup gluten-free breadcrumbs"),
        (GLUTEN, "1 small pumpernickel loaf", "1 small loaf gluten-free bread"),
        (GLUTEN, "2 bagels, toasted and buttered", "2 gluten-free bagels, toasted and buttered"),
        (GLUTEN, "Garnish: couscous", "Garnish: gluten-free couscous (made of corn)"),
        (DAIRY, "9 oz 3-cheese ravioli", "9 oz dairy-free 3-cheese ravioli"),
        (DAIRY, "1 cup heavy cream, whipped", "1 cup dairy-free whipping cream, whipped"),
        (DAIRY, "1 cup milk (plus more to thin)", "1 cup unsweetened soy milk (plus more to thin)"),
        (
            DAIRY,
            "Naan or pita, mint, limes, and yogurt",
            "dairy-free Naan or pita, mint, limes, and soy yogurt",
        ),
    ],
)
def test_a_line_keeps_its_amount_and_its_purpose(request_, line, expected):
    result = edited("Supper", f"{line}; 1 apple", "Mix all ingredients.", request_)
    assert result.recipe.ingredients[0] == expected


@pytest.mark.parametrize(
    ("request_", "title", "lines", "steps", "expected"),
    [
        (
            {"remove": "egg"},
            "Tea Cake",
            f"{CAKE}; 1 egg plus 1 egg yolk",
            "Beat the egg and milk. Stir the egg mixture into the flour, sugar, butter and baking "
            "powder. Bake the batter for 30 minutes.",
            ["1 1/2 tbsp ground flaxseed;", "Stir the flax mixture into"],
        ),
        (
            {"remove": "egg"},
            "Baked Batter",
            "1/3 cup flour; 3 eggs; 1 cup milk; 1/2 cup sugar; 2 cups plums",
            "Whisk the flour, eggs, milk and sugar. Pour over the plums. Bake until set.",
            ["egg replacer"],
        ),
        (
            VEG,
            "Mango Mousse",
            MOUSSE,
            "Sprinkle the gelatin over the water. Warm the juice. Stir in the softened gelatin "
            "until dissolved. Chill until cold. Whip the cream, and fold it in. Chill until set.",
            ["stirring. Stir in the hot agar", "only until lukewarm, stirring. Whip", "until set."],
        ),
        (
            VEG,
            "Mango Mousse",
            MOUSSE.replace("2 tsp", "1 1/4-ounce envelope"),
            "Soften the gelatin in the water. Heat until the gelatin melts. Add juice and cream.",
            ["1 tsp agar powder"],
        ),
        (
            GLUTEN,
            "Rolls",
            DOUGH,
            "Mix the flour and next 2 ingredients. Add the water. Shape into a ball. Let rise "
            "(it may not double). Bake for 20 minutes.",
            ["gum); 2 tsp yeast; 1 tsp salt;", "next 2 ingr", "soft. Shape", "may not double"],
        ),
        (
            GLUTEN,
            "Crackers",
            "1 cup all-purpose flour; 1 cup whole wheat flour; 1/2 cup water",
            "Mix the all-purpose flour, whole wheat flour and water. Bake for 15 minutes.",
            ["Mix the gluten-free all-purpose flour and water."],
        ),
        (
            DAIRY,
            "Corn",
            "1/4 cup butter; 1 clove garlic; 4 ears corn",
            "Mash the butter and garlic. Boil the corn. Spread with the garlic butter.",
            ["the dairy-free garlic butter"],
        ),
        (
            DAIRY,
            "Cocoa",
            "2 cups whole milk; 1/4 cup milk powder; 2 tbsp cocoa",
            "Heat the milk, milk powder and cocoa.",
            ["Heat the soy milk, dairy-free milk powder and cocoa."],
        ),
        (
            {"diet": "low_carb"},
            "Swirl Buns",
            f"{DOUGH}; 1/2 cup sugar",
            "Dissolve the yeast in the water. Add the flour and salt. Let rise for 1 hour. Roll up "
            "with the sugar. Bake for 20 minutes.",
            ["Dissolve the yeast and honey in"],
        ),
        (
            {"diet": "low_carb"},
            "Tea Cake",
            f"{CAKE}; 2 eggs",
            "Cream the butter, sugar and 1 egg. Add the second egg, milk, flour and baking powder. "
            "Bake the batter for 30 minutes.",
            ["2 eggs"],
        ),
        (
            {"diet": "low_sugar"},
            "Pudding",
            "1 (3 oz) box chocolate pudding mix; 2 cups milk",
            "Boil the pudding mix and milk in a saucepan. Chill.",
            ["cook-and-serve sugar-free"],
        ),
        (
            {"remove": "sugar"},
            "Onion Muffins",
            "2 cups flour; 1/3 cup sugar; 1 tbsp baking powder; 1 cup milk; 1 egg; 1 onion",
            "Sift the flour, sugar and baking powder. Stir in the milk, egg and onion. Bake the "
            "batter for 20 minutes.",
            ["Sift the flour and baking powder.", "the milk, honey, egg"],
        ),
        (
            {"remove": "sugar"},
            "Slaw",
            "1 head cabbage; 1 onion; 2 tbsp sugar; 1/4 cup vinegar",
            "Whisk the sugar and vinegar. Toss with the cabbage and onion.",
            ["Whisk the honey and vinegar."],
        ),
        (
            {"remove": "corn syrup"},
            "Brittle",
            "1 cup sugar; 1/2 cup corn syrup; 1 cup peanuts",
            "Boil the sugar and corn syrup until it turns light brown. Stir in the peanuts.",
            ["clear glucose syrup"],
        ),
        (
            {"remove": "graham cracker"},
            "Icebox Bars",
            "8 graham crackers; 1 cup melted chocolate",
            "Line a pan with the graham crackers. Spread with the chocolate.",
            ["rectangular tea biscuits"],
        ),
        (
            {"remove": "water"},
            "Ribs",
            "3 lb pork ribs; 1 cup water; 1 cup ketchup",
            "Boil the ribs in enough water to cover, and drain. Simmer with the water and ketchup.",
            ["enough water to cover", "with the vegetable broth"],
        ),
        (
            {"remove": "pear"},
            "Skillet Fruit",
            "3 pears; 2 tbsp butter",
            "Slice the pears. Arrange peaxs in a pan. Melt the butter over peaxs.",
            ["Arrange apples", "over apples"],
        ),
        (
            {"add": "egg"},
            "Ham Waffles",
            "2 cups pancake mix; 1 cup milk; 1/2 cup ham",
            "Whisk the pancake mix and milk. Add the ham. Cook in a hot waffle iron for 5 minutes.",
            ["pancake mix, egg and milk"],
        ),
        (
            {"add": "water"},
            "Steak",
            "1 lb steak; 2 cloves garlic; 1 tbsp oil",
            "Whisk the garlic and oil. Mix with the steak in a bag, and seal it. Grill the steak.",
            ["oil. Stir in the water."],
        ),
        (
            {"add": "sugar"},
            "Chocolate Paste",
            "1 cup chocolate chips; 1/4 cup corn syrup",
            "Melt the chocolate chips. Stir in the corn syrup.",
            ["powdered sugar"],
        ),
        (
            {"add": "pudding mix"},
            "Caramel Cups",
            "1 can sweetened condensed milk; 2 bananas",
            "Put the unopened can of condensed milk in water. Simmer 3 hours. Serve on bananas.",
            ["can of condensed milk in water"],
        ),
        (
            {"add": "yogurt"},
            "Carrots",
            "1 lb carrots; 1 tbsp oil",
            "Fry the carrots in the oil. DO AHEAD: Cook a day before. Cover and chill.",
            ["oil. Top each serving"],
        ),
        (
            {"add": "water"},
            "Rice",
            "1 cup rice; 2 cups broth",
            "Pour 2 cups broth into a pan. Add the rice, and simmer for 20 minutes.",
            ["2 cups broth and the water"],
        ),
        (
            {"remove": "radish"},
            "Radish Sandwiches",
            "4 slices bread; 4 radishes, sliced",
            "Top half of the bread with the radishes, and close.",
            ["with the jicama"],
        ),
        (
            {"remove": "onion"},
            "Potato Layers",
            "3 lb potatoes; 1 onion; 1 tbsp flour; 2 cups milk",
            "Layer the potatoes and onion. Dust the onion with the flour. Add milk. Bake 1 hour.",
            ["Dust the fennel"],
        ),
        (
            GLUTEN,
            "Sauce",
            "1 tbsp butter; 1 tbsp flour; 1 cup wine",
            "Mix butter and flour in a bowl to form a paste. Whisk it into the hot wine.",
            ["Mix butter and gluten-free flour in a bowl"],
        ),
        (
            DAIRY,
            "Rolls",
            "6 rolls; 2 tbsp butter",
            "Brush with the butter, and bake until golden brown.",
            ["bake until golden brown"],
        ),
        (
            {"add": "egg"},
            "Shortbread Rounds",
            "2 cups flour; 1 cup butter; 1/2 cup sugar",
            "Rub the flour, butter and sugar to a dough, and roll out. Bake for 9 minutes. Leave "
            "on a rack to cook completely, 20 minutes.",
            ["beaten egg. Bake for"],
        ),
        (
            {"remove": "onion"},
            "Soup",
            "1 onion; 2 cloves garlic; 1 tbsp oil; 4 cups broth",
            "Cook the onion and garlic in the oil for 8 minutes. Add the broth to the vegetables.",
            ["the celery and garlic", "to the vegetables"],
        ),
        (
            {"add": "pear"},
            "Punch",
            "4 cups red wine; 1 cup orange juice; 1/4 cup raisins",
            "Mix all ingredients except the raisins. Serve in glasses with the raisins.",
            ["except the pear, the raisins.", "raisins. Garnish each serving"],
        ),
    ],
)
def test_the_edit_can_be_followed(request_, title, lines, steps, expected):
    recipe = edited(title, lines, steps, request_).recipe
    text = "; ".join((*recipe.ingredients, " ".join(recipe.steps)))
    assert [words for words in expected if words not in text] == [], text


@pytest.mark.parametrize(
    ("request_", "title", "lines", "steps", "reason"),
    [
        (
            {"remove": "egg"},
            "Plum Bake",
            "1/2 cup flour; 3 eggs; 1 cup milk; 1/3 cup sugar",
            "Whisk the flour, eggs, milk and sugar. Bake until puffed.",
            "puff and set",
        ),
        (
            VEG,
            "Mango Custard",
            f"{MOUSSE}; 2 eggs",
            "Blend the gelatin, water and juice. Add the eggs. Cook gently. Fold in the cream.",
            "Agar must boil",
        ),
        (
            {"diet": "low_fat"},
            "Fritters",
            f"{CAKE}; 2 cups oil for frying",
            "Mix the flour, sugar, butter, baking powder and milk to a dough. Heat the oil to "
            "375°F. Fry spoonfuls until golden.",
            "deep-fried",
        ),
        (
            {"add": "water"},
            "Cocoa Mix",
            "1 cup sugar; 1 cup milk powder; 1/2 cup cocoa",
            "Mix the sugar, milk powder and cocoa. Store in a jar.",
            "stored dry",
        ),
    ],
)
def test_a_dish_that_would_fail_is_refused(request_, title, lines, steps, reason):
    assert reason in " ".join(edited(title, lines, steps, request_).cannot_fit)
