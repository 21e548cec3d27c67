"""Rewrites a recipe's steps to match its edited list. An emptied step keeps its position."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from recipedata.editors.rules.rewording import Place, Renaming, is_marked, plural_if_usual, reword
from recipedata.food.kitchen import function_of
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import Mention, Step
from recipedata.recipe.steps.short_forms import stood_in_for
from recipedata.recipe.steps.step import between

#: What a food becomes: itself, another, or None.
Outcomes = Callable[[str], str | None]

#: With a food gone, other words may mean another: "the cheese", "the meat". So steps are reread.
_PASSES = 4
FLESH = frozenset({"meat", "seafood"})
_SAUSAGES = frozenset({"hot dog", "sausage"})
#: These hold for a substitute too.
_GROUPS = frozenset({"fruit", "fruits", "vegetables", "veggies"})
#: Short forms that are far more often ordinary words: "cut in half" has no half-and-half.
NO_FOODS = frozenset({"half", "halves"})
#: A food's name that is a command here: "Roll dough", "and roast, basting".
_COMMAND = re.compile(
    r"(?i)(?:^|[.;] )roll |(?:^|[.;,] |\band |\bthen )(?:roast|stew|chop|rub|wrap|toast)"
    r"(?=, (?:\w+ing|(?:un)?covered)| (?:for|until|about|at|\d))"
)
_UNIT = re.compile(r"(?i)\d (?:cups|sticks) (?=\w)")
_PUTS_IN = re.compile(r"(?i)\b(?:add|blend|combine|mix|(?:beat|fold|stir|whisk) in|toss)\b")


def rewrite_steps(recipe: ParsedRecipe, outcome: Outcomes) -> ParsedRecipe:
    """Replaces or removes each food, listed or not, however the sentences then read."""
    kept, lexicon = {new for food in recipe.foods if (new := outcome(food))}, recipe.lexicon

    def later_outcome(food: str) -> str | None:
        return food if food in kept else outcome(food)

    for attempt in range(_PASSES + 1):
        places = [
            places_in(s, later_outcome if attempt else outcome, lexicon) for s in recipe.steps
        ]
        is_done = [not any(place.swaps for place in some) for some in places]
        if all(is_done) and set(recipe.foods) == kept:
            break
        if attempt < _PASSES:
            steps = list(map(reword, recipe.step_texts, places))
        else:
            # A step that still names a removed food is dropped.
            steps = [s if done else "" for s, done in zip(recipe.step_texts, is_done, strict=True)]
        recipe = ParsedRecipe.of_foods(recipe.title, sorted(kept), steps, lexicon)
    return recipe


def loses_flesh(old: str, new: str | None, lexicon: Lexicon) -> bool:
    """Whether meat or fish is removed, or replaced by a food that is neither."""
    if FLESH.isdisjoint(lexicon.kinds(old)):
        return False
    return not is_flesh(new or "", lexicon)


def is_flesh(food: str, lexicon: Lexicon) -> bool:
    """Whether a food is meat or fish, and no imitation."""
    kinds = lexicon.kinds(food)
    return not FLESH.isdisjoint(kinds) and "imitation meat" not in kinds


def is_contradiction(food: str, lexicon: Lexicon) -> bool:
    """Whether a name has an animal's and a mark that denies it, and is no imitation meat."""
    mark, *words = food.split()
    is_denied = mark in ("vegetarian", "vegan") and FLESH.isdisjoint(lexicon.kinds(food))
    return is_denied and any(is_flesh(word, lexicon) for word in words)


def names_food(step: str, start: int, end: int) -> bool:
    """Whether a mention's words are a food here, and not a command, a measure or a half."""
    near = max(start - 6, 0), end + 20
    others = (found for words in (_COMMAND, _UNIT) for found in words.finditer(step, *near))
    is_other = any(found.start() <= start < found.end() for found in others)
    return not is_other and step[start:end].lower() not in NO_FOODS


def places_in(
    step: Step, outcome: Outcomes, lexicon: Lexicon, words: str | None = None
) -> list[Place]:
    """Where the step has a mention, or a match of the regex `words`, which is to be removed."""
    places = []
    for span, some in groupby(step.foods, key=lambda mention: (mention.start, mention.end)):
        if not names_food(step.text, *span):
            continue
        if _ends_another_name(step, *span, lexicon):
            places.append(Place(*span))
            continue
        swaps = [_swap(mention, outcome, lexicon) for mention in _likeliest([*some], lexicon)]
        # "The cheeses" still holds if one of them stays, and "the cream" if both become creams.
        news = {(swap.new or "") if swap else "" for swap in swaps}
        is_alike = len(news) > 1 and all(new.endswith(step.text[slice(*span)]) for new in news)
        is_true = not all(swaps) or (is_alike and not all(map(is_marked, news)))
        places.append(Place(*span, () if is_true else tuple(filter(None, swaps))))
    matches = re.finditer(words, step.text) if words else ()
    return places + [Place(*match.span(), (Renaming(match[0], None),)) for match in matches]


def without_sausages(meant: Iterable[Mention], lexicon: Lexicon) -> list[Mention]:
    """Of a word's meanings: beside ground beef, "the beef" is no beef hot dog."""
    meant = list(meant)
    kinds = [lexicon.kinds(one.ingredient) for one in meant]
    plain = [one for one, own in zip(meant, kinds, strict=True) if own.isdisjoint(_SAUSAGES)]
    return plain if plain and all(one.text.lower() in one.ingredient for one in meant) else meant


def _likeliest(meant: list[Mention], lexicon: Lexicon) -> list[Mention]:
    """Of a word's meanings: "the cream" is no ice cream, and "the nuts" are no peanut butter."""
    meant, word = without_sausages(meant, lexicon), meant[0].text.lower()
    singular = word.removesuffix("s")
    job = function_of(singular, lexicon) if singular in lexicon.entries else None
    meant = [one for one in meant if word in one.ingredient.split()] or meant
    meant = [one for one in meant if one.ingredient.endswith(word)] or meant
    meant = [one for one in meant if word in lexicon.kinds(one.ingredient)] or meant
    return [one for one in meant if function_of(one.ingredient, lexicon) == job] or meant


def _ends_another_name(step: Step, start: int, end: int, lexicon: Lexicon) -> bool:
    """As "butter" does in "almond butter", which the recipe makes of its almonds."""
    before = (one for one in between(step.foods, start - 20, start) if one.end == start - 1)
    names = (step.text[one.start : end].lower() for one in before)
    return any(n in lexicon.entries and step.text[start:end] not in lexicon.kinds(n) for n in names)


def _swap(mention: Mention, outcome: Outcomes, lexicon: Lexicon) -> Renaming | None:
    old, new = mention.ingredient, outcome(mention.ingredient)
    if new and mention.text.lower() in _GROUPS and not is_flesh(old, lexicon):
        return None
    if new != old:
        return Renaming(old, new, loses_flesh(old, new, lexicon))
    # The list has margarine, and the step calls it butter.
    said = stood_in_for(mention.text, old, lexicon)
    return Renaming(said, old) if said and outcome(said) != said else None


def add_to_steps(
    recipe: ParsedRecipe, foods: Sequence[str], wording: str, template: str = "Add the {}."
) -> ParsedRecipe:
    """Inserts a sentence where the most similar food is added, or else in time to cook it."""
    lexicon = recipe.lexicon
    kinds = lexicon.kinds(foods[0])
    openings = [
        (max(len(kinds & lexicon.kinds(m.ingredient)) for m in near), number, sentence.end)
        for number, step in enumerate(recipe.steps)
        for sentence in step.sentences
        if (verb := _PUTS_IN.search(step.text, sentence.start, sentence.end))
        if (near := [mention for mention in sentence.foods if verb.start() < mention.start])
    ]
    steps, added = list(recipe.step_texts), template.format(plural_if_usual(wording))
    is_early = lexicon.has_trait(foods[0], "eaten cooked")
    if openings:
        _, number, end = max(openings[:: 1 if is_early else -1], key=lambda opening: opening[0])
        head = steps[number][:end]
        head += "" if head.rstrip(")").endswith((".", "!", "?")) else "."
        steps[number] = f"{head} {added}{steps[number][end:]}"
    elif steps:
        number = min(1, len(steps) - 1) if is_early else len(steps) - 1
        steps[number] = f"{added} {steps[number]}".rstrip()
    return ParsedRecipe.of_foods(recipe.title, (*recipe.foods, *foods), steps or [added], lexicon)
