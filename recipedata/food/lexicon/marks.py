"""Wording that makes another product of any food: "gluten-free", "vegan", "low-fat"."""

from typing import NamedTuple


class Mark(NamedTuple):
    """Other wordings of a mark, the classes that it rules out, and the nutrients that it lowers.

    A mark also rules out the bans of each hard diet that lists it. A food of which it is denied
    ("not vegetarian") contains `if_denied`.
    """

    wordings: str = ""
    free_of: tuple[str, ...] = ()
    lowers: tuple[str, ...] = ()
    if_denied: str = ""


def _without(*things: str) -> str:
    forms = ("no {}", "with no {}", "without {}", "free of {}", "free from {}", "contains no {}")
    return "|".join(form.format(thing) for thing in things for form in forms)


MARKS = {
    "vegan": Mark(
        f"plant-based|non-animal|animal-free|{_without('animal products')}", ("egg", "honey")
    ),
    "vegetarian": Mark(
        "meatless|meat-free|non-meat|meatfree|free from meat|free of meat",
        if_denied="animal by-product",
    ),
    "gluten-free": Mark(
        f"gf|glutenfree|non-gluten|glutenless|{_without('gluten')}", if_denied="gluten"
    ),
    "dairy-free": Mark(
        f"non-dairy|nondairy|dairyfree|milk-free|pareve|parve|{_without('dairy')}",
        if_denied="dairy",
    ),
    "wheat-free": Mark(_without("wheat"), ("wheat",), if_denied="wheat"),
    "egg-free": Mark(f"eggless|{_without('egg')}", ("egg",), if_denied="egg"),
    "nut-free": Mark(_without("nut"), ("tree nut", "peanut")),
    "soy-free": Mark(_without("soy"), ("soy",), if_denied="soy"),
    "fat-free": Mark("nonfat|non-fat|no-fat|fatfree|zero fat", lowers=("fat", "calorie")),
    "low-fat": Mark(
        "lowfat|reduced-fat|lower-fat|less-fat|half-fat|part-skim|fat-reduced",
        lowers=("fat", "calorie"),
    ),
    "sugar-free": Mark(
        "sugarless|sugarfree|no-sugar|no-sugar-added|no added sugar|zero sugar",
        lowers=("sugar", "carb", "calorie"),
    ),
    "low-sugar": Mark("reduced-sugar|lower-sugar|less-sugar", lowers=("sugar",)),
    "low-carb": Mark("low-carbohydrate|reduced-carb|keto", lowers=("carb", "sugar")),
    "low-calorie": Mark("reduced-calorie|low-cal|calorie-free|diet", lowers=("calorie",)),
}
