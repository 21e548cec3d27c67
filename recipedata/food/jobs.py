"""The jobs that foods do in a dish. One food can replace another only if they share a job."""

from recipedata.food.lexicon import Lexicon

#: The kinds of food that can do each job in a dish.
_JOBS = {
    "fat": "fat",
    "milk": "milk|cream|buttermilk|yogurt|plant milk|coconut milk|coconut cream",
    "cheese": "cheese|plant cheese|nutritional yeast",
    "broth": "broth|bouillon",
    "protein": "meat|seafood|imitation meat|tofu|tempeh|bean|chickpea|lentil|mushroom|eggplant",
    "flour": "flour|starch|cornmeal|almond flour|coconut flour|rice flour|oat flour|sorghum flour",
    "crumb": "breadcrumb|cracker|oat|cornmeal|almond flour",
    "staple": "pasta|noodle|rice|quinoa|barley|couscous|bulgur|farro|cauliflower",
    "root": "potato|cauliflower|turnip|rutabaga|celery root",
    "bread": "bread|tortilla|taco shell",
    "sweetener": "sweetener",
    "savoury sauce": "soy sauce|fish sauce|oyster sauce|coconut aminos|liquid aminos",
    "setting agent": "gelatin|agar|pectin",
    "chocolate": "chocolate|cocoa powder",
}


def jobs_of(name: str, lexicon: Lexicon) -> set[str]:
    """The food's jobs, and its plain form as one more: gluten-free beer does that of beer."""
    # A spray greases a pan, but cannot be creamed or poured.
    kinds = frozenset() if "cooking spray" in lexicon.kinds(name) else lexicon.kinds(name)
    listed = {job for job, able in _JOBS.items() if not kinds.isdisjoint(able.split("|"))}
    return listed | {plain_form(name, lexicon)}


def plain_form(name: str, lexicon: Lexicon) -> str:
    """The name without its mark: flour for gluten-free flour."""
    mark, _, rest = name.partition(" ")
    return rest if mark in lexicon.marks else name
