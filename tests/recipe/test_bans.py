"""A user's ban reaches all that is made of the food, and nothing else."""

import pytest

from recipedata.food.lexicon import HardDiet, read_lexicon
from recipedata.recipe.lines import parse

#: For each ban, the lines that get each verdict.
BANS = {
    "pork": {
        "violates": "pepperoni|andouille|salami|bratwurst|black pudding|lard|pork pie|wild boar"
        "|hot water crust pastry|chitterlings|toad in the hole|ham stock",
        "depends": "hot dogs|gelatin|marshmallows|gummy bears|shortcrust pastry|liver|meatballs"
        "|mince|chicken sausage|pâté",
        "ok": "turkey pepperoni|beef hot dogs|chicken frankfurters|beef salami|sucuk|ox tongue"
        "|chicken livers|turkey bacon|duck fat|chicken stock|filo pastry|agar",
    },
    "beef": {
        "violates": "suet|veal|beef hot dogs|ox tongue|cottage pie|beef consommé|pastrami",
        "depends": "gelatin|hot dogs|pepperoni|mincemeat|rennet|tripe",
        "ok": "turkey pepperoni|pork sausage|lard|chicken stock|lamb kidney",
    },
    "lamb": {
        "violates": "haggis|merguez|shepherd's pie|scotch broth",
        "depends": "mutton|gosht|keema|doner meat",
        "ok": "beef liver|chicken keema|goat meat",
    },
    "chicken": {
        "violates": "schmaltz|murgh|butter chicken|chicken liver pâté",
        "depends": "hot dogs|giblets|stuffing mix|drumsticks",
        "ok": "beef hot dogs|turkey liver|beef stock",
    },
    "fish": {
        "violates": "fish sauce|dashi|isinglass|ilish|surmai|kedgeree|crab sticks",
        "depends": "worcestershire sauce|gelatin",
        "ok": "chingri|kombu dashi",
    },
    "shellfish": {
        "violates": "chingri|belacan|oyster sauce|prawn crackers|har gow|mixed seafood",
        "depends": "thai red curry paste|crab sticks|fish pie mix",
        "ok": "rohu|tikka paste",
    },
    "egg": {
        "violates": "mayonnaise|meringue|lemon curd|angel food cake|lemon bars|advocaat",
        "depends": "quorn|naan|ice cream|fried chicken",
        "ok": "eggless mayonnaise|chapati|custard powder",
    },
    "soy": {
        "violates": "hoisin sauce|teriyaki sauce|gochujang|soya chaap|ramen eggs",
        "depends": "margarine|vegetable oil|mayonnaise|dark chocolate|bread|worcestershire sauce",
        "ok": "olive oil|butter|rice paper|coconut aminos",
    },
    "tree nut": {
        "violates": "marzipan|pesto|baklava|kaju katli|bakewell tart|battenberg|nutella",
        "depends": "korma paste|mortadella|peshwari naan|barfi|almond extract",
        "ok": "peanut oil|digestive biscuits|coconut oil",
    },
    "peanut": {
        "violates": "satay sauce|groundnut oil|peanut chikki|pad thai|snickers",
        "depends": "bombay mix|chili crisp|massaman paste|mole",
        "ok": "marzipan|sesame oil",
    },
    "sesame": {
        "violates": "hummus|halva|gingelly oil|simit|prawn toast",
        "depends": "bagels|bread|teriyaki sauce|falafel",
        "ok": "tzatziki|mustard oil",
    },
    "honey": {
        "violates": "mead|honey mustard|drambuie|cranachan",
        "depends": "baklava|nougat|graham crackers",
        "ok": "golden syrup|jaggery",
    },
    "alcohol": {
        "violates": "mirin|rum cake|brandy butter|beer batter|zabaglione|sherry trifle|coq au vin",
        "depends": "vanilla extract|vanilla paste|tiramisu|dijon mustard|teriyaki sauce|fruitcake",
        "ok": "ginger beer|root beer|red wine vinegar|vanilla pod",
    },
}
#: The same for the built-in diets, on dishes and on foods under their local names.
DIETS = {
    "vegetarian": {
        "violates": "gosht|mutton keema|murgh|chingri|rohu|karimeen|shepherd's pie|lardy cake",
        "depends": "drumsticks|baked lasagna|curry dish|stir-fry|kofta",
        "ok": "dahi|khoa|hung curd|sambar|vegetable curry|soya chaap|gulkand|baby spinach",
    },
    "gluten_free": {
        "violates": "fried chicken|lemon bar mix|baked lasagna|thepla|rava idli|malt loaf",
        "depends": "dhokla|jowar roti|fried onions",
        "ok": "akki roti|labneh|schmaltz|pastis",
    },
    "dairy_free": {
        "violates": "malai|chhena|shrikhand|kadhi|rasmalai|baked lasagna|eton mess|milk stout",
        "depends": "fried chicken|lemon bar mix|kaju katli|cooked dal",
        "ok": "jaggery syrup|vegenaise",
    },
}


def cases(table):
    return [
        (diet, line, verdict)
        for diet, verdicts in table.items()
        for verdict, lines in verdicts.items()
        for line in lines.split("|")
    ]


@pytest.fixture(scope="module")
def banning():
    return read_lexicon(diets={ban: HardDiet((ban,)) for ban in BANS})


@pytest.mark.parametrize(("diet", "line", "verdict"), cases(BANS) + cases(DIETS))
def test_a_ban_reaches_what_is_made_of_the_food(banning, diet, line, verdict):
    answer = parse(f"100 g {line}", banning)
    assert answer["diets"][diet] == verdict, answer["reasons"].get(diet)
