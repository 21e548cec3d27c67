"""Makes a title say what the dish now is."""

import re
from collections.abc import Iterator

from recipedata.editors.rules.proofreading import cuts_in
from recipedata.editors.rules.rewording import (
    EITHER_NUMBER,
    GRAIN,
    Place,
    Renaming,
    is_marked,
    joined,
    worded,
)
from recipedata.editors.rules.steps import Outcomes, is_flesh, loses_flesh, places_in
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines import read_line
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.removal import pattern_of

#: A soft diet's result is lower than the original, and may not be low.
_OPENINGS = {
    "low_calorie": "Lighter",
    "low_carb": "Lower-Carb",
    "low_fat": "Lower-Fat",
    "low_sugar": "Lower-Sugar",
    "removal": "",
}
_CUTS = re.compile(
    r"(?i)(?: (?:breasts?|thighs?|legs?|wings?|drumsticks?|chops?|fill?ets?|(?:tender)?loins?"
    r"|shoulder|shanks?|(?:short |spare ?|back )?ribs?|brisket|tails?|meat|halves))*\b"
)
_OF_MEAT = re.compile(
    r"(?i)\b(?:(?:boneless|skinless|bone-in|ground|baby back|canned|butterflied"
    r"|alaskan?|atlantic|maine|pacific|leftover|whole|(?:rack|leg) of),? )+$"
)
#: The end of a food's name that, in a title, says what the dish is.
_DISH = re.compile(r"(?i) (?:stew|roast|burgers?|kabobs?|cakes?)$")
#: In a title these describe the dish, whatever it is made with: "Cream Pie".
_STYLES = frozenset({"cream", "creme", "milk", "sugar"})
_ANIMAL = re.compile(
    r"(?i)\b(beef|chicken|lamb|pork|turkey|veal|venison) (?=(?:bacon|ham|sausages?|meat)$)"
)
_MEATY = re.compile(r"(?i)\b(?:beefy|meaty|fishy|porky|crabby|meat[- ]lover'?s'?),? (?!and )")
#: A substitute's word beside the same word of the title: "Smoked Smoked Tofu".
_TWICE = re.compile(r"\b(Meat|Smoked) (?=\1)")
_GLOSS = re.compile(r" ?\([^()]*\)")
_SLAB = re.compile(r"(?i)(?:chop|steak|fill?et)s?$")
_LINK = r"(?:,? (?:and|&|'n'?|with|in|on)\b|,)"


def retitled(recipe: ParsedRecipe, said: Outcomes, goal: str) -> str:
    """With each food as the steps now call it, and the diet's name unless a new food shows it."""
    title = _without_gloss(recipe, said)
    old, places = title, _places(recipe, title, said)
    for place in reversed(places):
        title = _renamed(title, place)
    # "Sausage and Mushroom Soup" does not show that its sausage is vegetarian.
    meats = [place.swaps[0].new or "" for place in places if place.swaps[0].is_flesh]
    shows_it = "Plant-Based" in title or (meats and title != old and not any(map(is_marked, meats)))
    if goal in ("vegetarian", "vegan"):
        title = _MEATY.sub("", title)
    title = _TWICE.sub("", title) if meats else title
    if goal == "gluten_free":
        title = GRAIN.sub("", title)
    opening = _OPENINGS.get(goal, goal.replace("_", "-").title())
    if goal not in _OPENINGS and any(line.unrecognised for line in recipe.lines):
        # A food that we do not know may break the diet.
        return title
    if not title or opening.lower() in title.lower() or (shows_it and goal == "vegetarian"):
        return title
    return re.sub(
        r"^(?:The )?(?:Best (?:Ever )?)?", lambda found: f"{found[0]}{opening} ", title, count=1
    )


def _without_gloss(recipe: ParsedRecipe, said: Outcomes) -> str:
    """The title less brackets that name its meat again, and would only repeat the substitute."""
    title = recipe.title
    for gloss in _GLOSS.finditer(title):
        meats = [one.start for one in _places(recipe, title, said) if one.swaps[0].is_flesh]
        if meats and meats[0] < gloss.start() < meats[-1] < gloss.end():
            return title.replace(gloss[0], "")
    return title


def _places(recipe: ParsedRecipe, title: str, said: Outcomes) -> list[Place]:
    """Where the title names a listed food that changes, or the animal that it comes from."""
    lexicon = recipe.lexicon
    (read,) = ParsedRecipe("", recipe.lines, (title,), lexicon).steps
    listed = {mention.start for mention in read.foods if mention.listed}
    named = places_in(read, said, lexicon)
    places = [p for p in named if p.swaps and p.start in listed]
    kept = [p for p in named if not p.swaps and p.start in listed and " " in title[p.start : p.end]]
    for found, swap in _other_names(recipe, title, said):
        if not any(found.start() < p.end and p.start < found.end() for p in (*places, *kept)):
            places.append(Place(*found.span(), (swap,)))
    # In "Bacon Chicken", each word is a food of its own.
    is_apart = len({place.swaps[0].new for place in places}) == len(places)
    return sorted(places) if is_apart and len(places) > 1 else joined(title, places)


def _other_names(
    recipe: ParsedRecipe, title: str, said: Outcomes
) -> Iterator[tuple[re.Match[str], Renaming]]:
    """The title's words that may mean a changed food and are not its name, the surest first."""
    lexicon = recipe.lexicon
    changed = {food: said(food) for food in recipe.foods if said(food) != food}
    for food, new in changed.items():
        swap = Renaming(food, new, loses_flesh(food, new, lexicon))
        names = sorted(lexicon.kinds(food) - {"meat", "roast"}) if swap.is_flesh else [food]
        lines = " ".join(line.text for line in recipe.lines if swap.is_flesh and food in line.foods)
        for words in (pattern_of(names), cuts_in(lines)):
            yield from ((found, swap) for found in re.finditer(words or "$^", title))
    # "Oatmeal" is no listed food, and goes with the quick oats.
    for word in re.finditer(r"\w+", title):
        food = next(iter(read_line(word[0], lexicon).foods), "")
        new = said(food) if food and food not in recipe.foods else None
        if new and new != food and new in changed.values() and not is_flesh(food, lexicon):
            yield word, Renaming(food, new)
    # A "Chicken Soup" may have only the broth of one.
    for food, new in changed.items():
        animal = food.partition(" ")[0]
        if is_flesh(animal, lexicon) and animal not in (new or ""):
            words = rf"(?i)\b{re.escape(animal)}(?:[ -]flavored)?(?= )"
            yield from ((found, Renaming(food, None)) for found in re.finditer(words, title))


def _renamed(title: str, place: Place) -> str:
    before, written, after = (
        title[: place.start],
        title[place.start : place.end],
        title[place.end :],
    )
    swap = place.swaps[0]
    new = swap.new
    after = after.lstrip("®™")
    if swap.is_flesh:
        if written.lower() == "hamburgers":
            return f"{before}{written[3:].capitalize()}{after}"
        if dish := _DISH.search(written):
            written, after = written[: dish.start()], dish[0] + after
        rest = _CUTS.sub("", after, count=1) if after.startswith(" ") else after
        before, written, after = _OF_MEAT.sub("", before), written + after.removesuffix(rest), rest
    if new == "cauliflower" and (wings := re.search(r"(?i) wings$", written)):
        after = wings[0] + after
    if new and is_marked(new):
        return _marked(before, written, after, swap) or title
    if new and " " in new and key(after)[:1] == key(new)[-1:]:
        # "Peanut Butter Cookies" keep their "Butter".
        return before + new.rpartition(" ")[0].title() + after
    if (
        not new
        or new.startswith("soured ")
        or key(new.removesuffix(EITHER_NUMBER))[-1] in key(f"{before} {after}")
    ):
        return _closed(before, after) or title
    if {*key(written)} <= {*key(new)} or written.lower() in _STYLES:
        return title
    # In "Mushroom and Leek Spring Rolls", the food describes the dish.
    describes = re.match(r"(?i) (?:and|&)(?: (?!(?:with|in|on|and)\b)\w+){2}", after)
    if not describes and re.match(rf"(?i)$|{_LINK}| [(ivx]+\b| ?\)", after):
        is_slab = _SLAB.search(written) and new in ("tofu", "seitan")
        new = f"{new} steaks" if is_slab else worded(swap, written, opens=False)
    words = new.removesuffix(EITHER_NUMBER).title().replace(" Of ", " of ")
    return before + words + after


def _marked(before: str, written: str, after: str, swap: Renaming) -> str:
    """The title for a substitute such as "vegetarian ham". Empty if it can stay as it is."""
    new = swap.new or ""
    mark, _, plain = new.title().partition(" ")
    is_named = {*key(written)} <= {*key(new)} or new.endswith(swap.old)
    if not swap.is_flesh:
        # The diet's name opens the title, and stands for the mark.
        return "" if is_named or not plain.endswith("Cheese") else before + plain + after
    opens_list = not (is_named or before) and re.match(r"(?i),| and | & ", after)
    if opens_list or re.search(rf"(?i){_LINK} $", before):
        return f"{before}{mark} {written if is_named else plain}{after}"
    if re.match(r"(?i:-(?:wrapped|stuffed|crusted|topped))| (?:e|y|con) ", after) and not is_named:
        return before + plain + after
    is_named = is_named or {*key(plain)} <= {*key(written)}
    # "Vegetarian Sausage Rolls" have vegetarian sausage, but "Beef Tacos" have no beef.
    if is_named and (other := _ANIMAL.search(before + written)) and other[1].lower() not in new:
        return _ANIMAL.sub("", before + written) + after
    return "" if is_named else _closed(before, after) or f"{before}{mark} {plain}{after}"


def _closed(before: str, after: str) -> str:
    """The title without the food that stood between these parts. Empty if that names no dish."""
    if listed := re.match(r"(?i)(?:,? (?:and|or|&)|,) |-(?:and-)?", after):
        after = after[listed.end() :]
        before = re.sub(r", $", " and ", before) if "and" in listed[0].lower() else before
    elif re.search(r"(?i)(?:and|&|,) $|-$", before) or re.match(rf"(?i)$|{_LINK}", after):
        if not (link := re.search(rf"(?i)(?:{_LINK} |-)$", before)):
            return ""
        before = before[: link.start()]
    return re.sub(" +", " ", before + (after.lstrip() if before.endswith(' "') else after)).strip()
