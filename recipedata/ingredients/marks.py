"""Wording that makes another product of any food: "gluten-free", "vegan", "low-fat"."""

from typing import NamedTuple


class Mark(NamedTuple):
    """Other wordings of a mark, the classes that it rules out, and the nutrients that it lowers.

    A mark also rules out the bans of each hard diet that lists it.
    """

    wordings: str = ""
    free_of: tuple[str, ...] = ()
    lowers: tuple[str, ...] = ()


MARKS = {
    "vegan": Mark("plant-based", free_of=("egg", "honey")),
    "vegetarian": Mark("meatless|meat-free|non-meat|meatfree"),
    "gluten-free": Mark("gf|glutenfree|no gluten|non-gluten|glutenless|free of gluten"),
    "dairy-free": Mark("non-dairy|nondairy|dairyfree|no dairy|milk-free|pareve|parve"),
    "wheat-free": Mark(free_of=("wheat",)),
    "egg-free": Mark("eggless|no egg", free_of=("egg",)),
    "nut-free": Mark("no nut", free_of=("tree nut", "peanut")),
    "soy-free": Mark(free_of=("soy",)),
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
