"""Finds the sentence in which, or beside which, an added food goes into a dish."""

import re
from collections.abc import Iterator
from itertools import takewhile

from recipedata.editors.rules.method import Passage, Steps
from recipedata.food.kitchen import has_trait
from recipedata.food.swaps import Addition, covers, pattern
from recipedata.recipe.dish import Dish

#: So much of a sentence is searched, which bounds the time.
_LONGEST = 600
_STORED = re.compile(
    r"(?i)^\W*(?:(?:to )?store|keep|makes|enjoy|do[- ]ahead|photograph|adapted|serves)\b"
    r"|leftover|can be (?:made|stored)"
)
_PUTS_IN = re.compile(
    r"(?i)\b(?:season|sprinkle|pour|cut in|crumble|pinch|work|rub|melt|heat|blend)\b"
    r"|\b(?:put|place)\b.{0,200} in(?:to)?\b"
)
_NO_PLACE = re.compile(
    r"(?i)\b(?:grease|spray|unopened|garnish|(?<!and )serve|frost\b|(?:half|third|\d/\d|quarter) of"
    r"|deep[- ]?fr|(?:in|into) (?:the )?hot oil.*\bdrain)"
    r"|\b(?:peaks|meringue|whites|dust|floured)\b|^(?:lightly |generously )?(?:butter|oil|flour)\b"
)
_IN_WATER = re.compile(r"(?i)\b(?:water|blanch|boil|soak|rinse)")
_POURED_OFF = re.compile(
    r"(?i)\b(?:drain|strain|blanch|slotted|salted water|(?:pot|full|pan|bowl) of (?:\w+ ){0,2}water"
    r"|water to cover|cover with (?:\w+ )?water|(?:over|of) (?:\w+ )?simmering water|double boiler)"
)
_STIRS = re.compile(r"(?i)\b(?:add|beat|blend|combine|melt|mix|stir|toss|whisk)")
_ON_THE_STOVE = re.compile(r"(?i)\b(?:stir|simmer|cook|saut[eé]|boil|fry|heat)")
_LEFT_OUT = re.compile(r"(?i)room temperature.*(?:hours|overnight)|\brise.*overnight")
_AGAIN = re.compile(r"(?i)\b(?:repeat|continue|more|longer|another|additional)\b")
#: After these, a mixture is closed up or has left its bowl, and nothing more can be stirred in.
_PUT_AWAY = re.compile(
    r"(?i)\b(?:pour|spread|press|spoon|transfer)\b.{0,60}(?:pan|dish|crust)\b|sprinkle mixture"
    r"|\bon top\b|\b(?:seal|wrap|refrigerate|chill|marinate|freeze|store)\b"
)
#: In "white and brown sugars", two foods share a noun, and nothing can stand between them.
_SHARES_NOUN = re.compile(
    r"(?i)\b(?:white|brown|granulated|powdered|red|green|yellow|black|light|dark|fresh|dried) and "
)
#: The words before the last food of a list, if they describe it.
_LAST_DESCRIBED = re.compile(r",? and ((?:the )?(?:fresh|ground|\w+ed) )$")
_AND_SERVE = re.compile(r"(?:,? and|,? then|;) serve((?: \w+){0,2}\.)$")
_ALL = re.compile(r"(?i)\b(?:all|remaining|rest)(?: (?:of|the|other|remaining))* ingredients\b")
#: A sentence that serves by putting the dish together: "Serve the sauce over the pasta".
_ASSEMBLES = re.compile(r"(?i)serve\b(?:(?! with )[^,.])*\b(?:in|on|over|atop)\b")


def steps_with(dish: Dish, way: Addition, food: str, name: str) -> list[str] | None:
    """The steps with a food in them, or None if they have no such place as this way needs."""
    steps, sentence = Steps(dish), way.step.format(food=name)
    moves = [one for one in steps.passages if one.move]
    first = [way.first.format(food=name)] * bool(way.first)
    if not moves:
        return [*first, sentence, *steps.texts] if way.at == "end" and not way.beside else None
    # What is cooked first, or by its own sentence, needs no later heat.
    is_raw = has_trait(food, "eaten cooked", dish.lexicon) or dish.lexicon.purchase(food) == "egg"
    needs_heat = is_raw and not first and (bool(way.beside) or way.at == "mixing")
    open_ = [
        one
        for at, one in enumerate(moves)
        if _suits(one, way)
        and _keeps(moves, at)
        and (not needs_heat or _is_cooked(moves, at, dish))
    ]
    catch_all = next((o for o in moves if _ALL.search(o.text) and not _AGAIN.search(o.text)), None)
    if way.beside:
        company = list(_company(dish, way, open_))
        if catch_all and catch_all in open_ and not sentence and _is_unnamed(dish, way, moves):
            _qualify(catch_all, f", including the {name},")
            return [*first, *steps.texts]
        if not company:
            return None
        if sentence or not any(_join(steps, name, *pair) for pair in company[:2]):
            stirred = [one for _, one in company if sentence or _is_open(one)]
            if not stirred:
                return None
            steps.insert(sentence or f"Mix in the {name}.", stirred[0])
    elif place := _place(steps, open_, way.at):
        is_before = way.at in ("start", "baking") or (
            place.text.lower().startswith("serve") and not _ASSEMBLES.match(place.text)
        )
        if not is_before and (served := _AND_SERVE.search(place.text)):
            place.pieces = [(place.text[: served.start()], frozenset())]
            sentence += f" Serve{served[1]}" * (served[1] != ".")
        steps.insert(sentence, place, before=is_before)
    else:
        return None
    if catch_all and sentence and "for serving" not in way.line:
        # Once the food is in, "all the ingredients" are right to have it.
        earlier = takewhile(lambda one: one.move or name not in one.text, steps.passages)
        if any(one is catch_all for one in earlier):
            _qualify(catch_all, f" except the {name}")
    return [*first, *steps.texts]


def _suits(one: Passage, way: Addition) -> bool:
    text = one.text[:_LONGEST]
    is_barred = _NO_PLACE.search(text) or (way.unless and pattern(way.unless).search(text))
    return not is_barred and bool(pattern(way.find).search(text))


def _is_open(one: Passage) -> bool:
    """Whether more can be stirred in after a sentence."""
    return bool(_STIRS.search(one.text)) and not _PUT_AWAY.search(one.text)


def _keeps(moves: list[Passage], at: int) -> bool:
    """Whether what goes in here stays in the dish, and out of any egg whites being whipped."""
    if at and re.search(r"(?i)\bwhites\b", moves[at - 1].text) and "beat" in moves[at].text.lower():
        return False
    reach = 6 if "boiling water" in moves[at].text else 3
    near = " ".join(one.text[:_LONGEST] for one in moves[at : at + reach])
    return not (_IN_WATER.search(moves[at].text) and _POURED_OFF.search(near))


def _is_cooked(moves: list[Passage], at: int, dish: Dish) -> bool:
    """Whether what goes in here is cooked, without first standing in the warm for hours."""
    for later, one in enumerate(moves[at:]):
        # A pan that is heated much later is for another part, unless it is a dough's only heat.
        is_ours = "bake" not in dish.techniques if dish.is_bake else later < 3
        is_next = later < 3 and one.move and "cook" in dict(one.move.sentence.actions).values()
        if _does(one, "bake") or is_next or (one.move and one.move.cooks and is_ours):
            return True
        if _LEFT_OUT.search(one.text[:_LONGEST]):
            return False
    return False


def _kinds(dish: Dish, way: Addition) -> Iterator[list[str]]:
    """The dish's foods of each kind that the way is `beside`, if it has any."""
    for kind in way.beside:
        if foods := [o.food for o in dish.ingredients if covers([kind], o.food, dish.lexicon)]:
            yield foods


def _is_unnamed(dish: Dish, way: Addition, moves: list[Passage]) -> bool:
    """Whether the best company is listed, and goes in only with "all the ingredients"."""
    foods = next(_kinds(dish, way), None)
    return foods is not None and not any(_is_put_in(one, foods) for one in moves)


def _company(
    dish: Dish, way: Addition, open_: list[Passage]
) -> Iterator[tuple[list[str], Passage]]:
    """Each kind of food that the way is `beside`, with the first sentence that puts it in."""
    for foods in _kinds(dish, way):
        if entry := next((one for one in open_ if _is_put_in(one, foods)), None):
            yield foods, entry


def _is_put_in(one: Passage, foods: list[str]) -> bool:
    """Not so in "stir until the sugar dissolves", or in "add to the flour mixture"."""
    at = next((at for at, (_, meant) in enumerate(one.pieces) if meant & {*foods}), None)
    if at is None or not (one.mixes or _does(one, "puree") or _PUTS_IN.search(one.text)):
        return False
    before = "".join(words for words, _ in one.pieces[:at])
    is_spoken_of = re.search(r"(?i)\b(?:until|to dissolve|when|once|while)\b[^,;]*$", before)
    return not is_spoken_of and not one.pieces[at + 1][0].startswith(" mixture")


def _join(steps: Steps, name: str, foods: list[str], one: Passage) -> bool:
    # "Melt the butter or margarine" has the food already, as a second choice.
    choice = rf"(?i)(?:(?<=\b{re.escape(name)})(?: or |/)|(?: or |/)(?={re.escape(name)}\b))"
    if re.search(choice, one.text):
        one.pieces = [(re.sub(choice, " and ", one.text), frozenset())]
        return True
    at = next(at for at, (_, meant) in enumerate(one.pieces) if meant & {*foods})
    before, words = one.pieces[at - 1][0].removesuffix("the "), one.pieces[at][0]
    if name.endswith(f" {words}") and not re.search(r"\d[^,]*$", before):
        # "The yogurt and Greek yogurt" would seem to name one food twice.
        one.pieces[at - 1] = (f"{before}both kinds of ", frozenset())
        return True
    start = sum(len(text) for text, _ in one.pieces[:at])
    shared = _SHARES_NOUN.finditer(one.text)
    if any(found.start() <= start <= found.end() for found in shared):
        return False
    if at > 1 and (last := _LAST_DESCRIBED.fullmatch(one.pieces[at - 1][0])):
        one.pieces[at - 1] = (f", {name} and {last[1]}", frozenset())
        return True
    # In "2 cups of broth and water", the amount would seem to be that of both.
    is_measured = re.search(r"\d[^,]*$", before) and not one.after(at).startswith((",", " and "))
    return steps.join(f"the {name}" if is_measured else name, foods, one)


def _qualify(one: Passage, words: str) -> None:
    """Puts words after "all the ingredients"."""
    text = _ALL.sub(lambda found: found[0] + words, one.text, count=1)
    text = re.sub(r"( except the [\w -]+?) (?:but|except)(?: for)? ", r"\1, ", text, count=1)
    one.pieces = [(re.sub(r",(?=[,.;])", "", text), frozenset())]


def _place(steps: Steps, open_: list[Passage], at: str) -> Passage | None:
    """The sentence beside which a food goes in, at a stage of the method."""
    moves = [one for one in steps.passages if one.move]
    if at == "start":
        return moves[0]
    if at == "end":
        moves = list(_method(steps.passages)) or moves
        serving = [one for one in moves[1:] if one.text.lower().startswith("serve")]
        return serving[-1] if serving else moves[-1]
    if at == "baking":
        # A glaze goes under what is sprinkled on.
        places = [at for at, one in enumerate(moves) if _starts_baking(one)]
        if places and places[-1] and moves[places[-1] - 1].text.startswith("Sprinkle"):
            return moves[places[-1] - 1]
        return moves[places[-1]] if places else None
    if at in ("simmering", "cooking"):
        heats = ("simmer",) if at == "simmering" else ("simmer", "fry", "cook")
        hot = [one for one in open_ if _does(one, *heats) and _ON_THE_STOVE.search(one.text)]
        return hot[-1] if hot else None
    # The last mixing before the dish is shaped or baked.
    mixed = None
    for one in moves:
        if mixed and _does(one, "shape", "bake", "rise", "freeze"):
            return mixed
        # A bare "Stir." is for whatever was last in hand.
        is_mixing = _does(one, "mix", "puree") and " " in one.text
        if is_mixing and one in open_ and not _PUT_AWAY.search(one.text):
            mixed = one
    return mixed


def _method(passages: list[Passage]) -> Iterator[Passage]:
    """The sentences that are no advice on storing, no part of a note, and no credit."""
    note = None
    for one in passages:
        note = one.step if one.text.lower().startswith(("do ahead", "*")) else note
        move = one.move
        does = move and (move.sentence.actions or (move.foods and move.text.endswith(".")))
        if does and one.step != note and not _STORED.search(one.text):
            yield one


def _starts_baking(one: Passage) -> bool:
    is_said = re.search(r"(?i)\b(?:bake|roast|oven|broil)", one.text)
    return _does(one, "bake") and bool(is_said) and not _AGAIN.search(one.text)


def _does(passage: Passage, *techniques: str) -> bool:
    return bool(passage.move and passage.move.techniques & {*techniques})
