"""Changes a recipe's steps as methods.toml says: for the new food, before its name is put in."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from recipedata.editors.rules.cues import Tests, recued
from recipedata.editors.rules.excision import without_clauses
from recipedata.editors.rules.situations import Setting
from recipedata.editors.rules.steps import names_food, without_sausages
from recipedata.food.lexicon import Lexicon
from recipedata.food.swaps import Method, Rewrite, pattern
from recipedata.recipe.dish import Dish
from recipedata.recipe.method import Move
from recipedata.recipe.steps import Mention
from recipedata.recipe.steps.conditions import times_in

# While a sentence is rewritten, each listed food in it is one private-use character.
_OWN, _OTHER, _ROOM = 0xF0000, 0x100000, 0xFFFD
_SIGNS = {"#": f"[{chr(_OWN)}-{chr(_OWN + _ROOM)}]", "@": f"[{chr(_OTHER)}-{chr(_OTHER + _ROOM)}]"}
#: A longer sentence is left as it is, which bounds the time.
_LONGEST = 600
_ANY_FLESH = re.compile(r"(?i)meats?|fish|fill?ets?|seafood")
#: The subject of a test of the replaced food.
_THE_FOOD = r"(?:all )?(?:the )?(?:#(?: and #| pieces| strips)?|meat|fish)(?= (?!and|mix|sauce))"
#: The amount in "1 cup of the flour mixture" is not the flour's.
_MADE_OF_IT = re.compile(r" (?:mixture|liquid|water|sauce)\b")
_GREASES = re.compile(r"(?i)\bgrease|^(?:lightly |generously )?(?:butter|oil|flour)\b|\bpreheat")
_NO_OBJECT = re.compile(r"(?i)(?:place|arrange|lay|put|transfer|turn)(?:,| (?:it|them|this)\b)")
_BETWEEN_ITEMS = re.compile(
    r"(?:,|,? and|,? or) (?:the )?(?:[\d/ ]+\w+ (?:of )?)?(?:(?:\w+ed|remaining) )?"
)
_ENDS_AN_ITEM = re.compile(r"(?i)[.;]|$| (?:in|into|to|until|over|on|together|and|with|for|at)\b")


@dataclass
class Passage:
    """A sentence in pieces: words, and the words for a listed food with the foods they mean."""

    step: int
    pieces: list[tuple[str, frozenset[str]]]
    #: What followed it in its step.
    gap: str = " "
    move: Move | None = None

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.pieces)

    @property
    def mixes(self) -> bool:
        """Whether it mixes or cooks its foods."""
        is_worked = self.move and (self.move.cooks or "mix" in self.move.techniques)
        return bool(is_worked) and not _GREASES.search(self.text)

    def after(self, at: int) -> str:
        return "".join(words for words, _ in self.pieces[at + 1 :])

    def is_about(self, foods: Collection[str]) -> bool:
        """Whether it names one of the foods, or may go on with one: "Turn them, and add salt"."""
        has_none = not any(meant for _, meant in self.pieces)
        return self.names(foods) or has_none or bool(_NO_OBJECT.match(self.text))

    def names(self, foods: Collection[str]) -> bool:
        return any(not meant.isdisjoint(foods) for _, meant in self.pieces)

    def masked(self, foods: Collection[str]) -> str:
        return "".join(
            chr(at + (_OWN if _is_theirs(words, meant, foods) else _OTHER)) if meant else words
            for at, (words, meant) in enumerate(self.pieces)
        )

    def unmask(self, text: str, food: str) -> None:
        """Takes the masked text back. A character that stands for no piece is `food`."""
        old, self.pieces = self.pieces, []
        for at, part in enumerate(re.split(f"({'|'.join(_SIGNS.values())})", text)):
            if at % 2 == 0:
                self.pieces.append((part, frozenset()))
            else:
                place = ord(part) % 0x10000
                self.pieces.append(old[place] if place < len(old) else (food, frozenset({food})))


class Steps:
    """A recipe's steps, to be changed a sentence at a time. An emptied step keeps its position."""

    def __init__(self, dish: Dish) -> None:
        self._dish, self._setting = dish, Setting(dish)
        moves = {(move.step, move.sentence.start): move for move in dish.moves}
        self.passages: list[Passage] = []
        for number, step in enumerate(dish.recipe.steps):
            starts = [sentence.start for sentence in step.sentences] + [len(step.text)]
            self.passages.append(Passage(number, [(step.text[: starts[0]], frozenset())], ""))
            for one, following in zip(step.sentences, starts[1:], strict=True):
                pieces = list(_pieces(step.text, one.start, one.end, one.foods, dish.lexicon))
                gap, move = step.text[one.end : following], moves.get((number, one.start))
                self.passages.append(Passage(number, pieces, gap, move))

    @property
    def texts(self) -> list[str]:
        texts = [""] * len(self._dish.recipe.steps)
        for one in self.passages:
            texts[one.step] += one.text + one.gap if one.text else ""
        was = self._dish.recipe.step_texts
        return [new if new == old else new.strip() for old, new in zip(was, texts, strict=True)]

    def entry(self, foods: Collection[str]) -> Passage | None:
        """The first sentence that puts one of the foods in, or else the first that names one."""
        named = [one for one in self.passages if one.move and one.names(foods)]
        named.sort(key=lambda one: bool(_GREASES.search(one.text)))
        return next((one for one in named if one.mixes), named[0] if named else None)

    def insert(self, text: str, beside: Passage, *, before: bool = False) -> None:
        at = next(at for at, one in enumerate(self.passages) if one is beside)
        if before:
            self.passages.insert(at, Passage(beside.step, [(text, frozenset())]))
            return
        if not beside.text.rstrip(")").endswith((".", "!", "?")):
            beside.pieces.append((".", frozenset()))
        self.passages.insert(at + 1, Passage(beside.step, [(text, frozenset())], beside.gap))
        beside.gap = " "

    def join(self, name: str, foods: Collection[str], one: Passage | None = None) -> bool:
        """Names a new food beside one of `foods` where that goes in. False if it would not read."""
        if not (one := one or self.entry(foods)):
            return False
        at = next(at for at, (_, meant) in enumerate(one.pieces) if not meant.isdisjoint(foods))
        before, after = one.pieces[at - 1][0], one.after(at)
        is_listed = at + 2 < len(one.pieces) and _BETWEEN_ITEMS.fullmatch(one.pieces[at + 1][0])
        if after.startswith(" or ") or re.match(r"[^.;]{0,30} at a time", after):
            return False
        if is_listed or re.match(r", (?:and )?(?:salt|pepper|water)\b", after):
            one.pieces[at + 1] = (f", {name}{one.pieces[at + 1][0]}", frozenset())
        elif last := re.search(r",? and ((?:the )?)$", before) if at > 1 else None:
            one.pieces[at - 1] = (f"{before[: last.start()]}, {name} and {last[1]}", frozenset())
        elif _ENDS_AN_ITEM.match(after) or re.match(r", (?:and |then |\w+ing\b)", after):
            one.pieces[at + 1] = (f" and {name}{one.pieces[at + 1][0]}", frozenset())
        else:
            return False
        return True

    def claim(self, words: re.Pattern[str], food: str) -> None:
        """Takes each match of `words`, outside the names of listed foods, for this food."""
        for one in self.passages:
            if words.search(text := one.masked([food])):
                one.unmask(words.sub(chr(_OWN + _ROOM), text), food)

    def narrow(self, foods: Sequence[str]) -> None:
        """Where "the meat" stands for several of these foods, it becomes the first of them."""
        for one in self.passages:
            for at, (words, meant) in enumerate(one.pieces):
                if len(meant) > 1 and meant <= {*foods} and _ANY_FLESH.fullmatch(words):
                    food = next(food for food in foods if food in meant)
                    one.pieces[at] = (food, frozenset({food}))

    def reword(self, foods: set[str], change: Callable[[str, str], str]) -> None:
        """Gives `change` the words before each mention of a food, and the mention, for new ones."""
        for one in self.passages:
            for at, (words, meant) in enumerate(one.pieces):
                if meant and meant <= foods and not _MADE_OF_IT.match(one.pieces[at + 1][0]):
                    one.pieces[at - 1] = (change(one.pieces[at - 1][0], words), frozenset())

    def drop_repeats(self) -> None:
        """Empties each new sentence that only repeats the one before it."""
        previous, was = "", self._dish.recipe.step_texts
        for one in (one for one in self.passages if one.text.strip()):
            if f" {previous}".endswith(f" {one.text}") and one.text not in was[one.step]:
                one.pieces = [("", frozenset())]
            previous = one.text or previous

    def follow(self, method: Method, foods: list[str]) -> bool:
        """Applies a method to the sentences about `foods`. False if it lacks a `needed` one."""
        is_found = not method.needed or any(
            signed(method.needed).search(one.masked(foods)[:_LONGEST]) for one in self.passages
        )
        entry = next((at for at, one in enumerate(self.passages) if one.names(foods)), 0)
        for rewrite in (one for one in method.rewrites if self._setting.is_in(one.when)):
            for at, one in enumerate(self.passages):
                if not self._is_for(rewrite, at, foods, is_in=at >= entry):
                    continue
                text = one.masked(foods)
                if (new := _rewritten(text, rewrite, one.move, foods)) != text:
                    one.unmask(new, foods[0])
                    if rewrite.once:
                        break
        return is_found

    def _is_for(self, rewrite: Rewrite, at: int, foods: list[str], *, is_in: bool) -> bool:
        one = self.passages[at]
        if not 0 < len(text := one.masked(foods)) <= _LONGEST:
            return False
        if rewrite.find and not rewrite.passes and not signed(rewrite.find).search(text):
            return False
        if rewrite.unless and signed(rewrite.unless).search(text):
            return False
        if rewrite.doing and not (one.move and one.move.techniques & {*rewrite.doing}):
            return False
        previous = "".join(other.text[:_LONGEST] for other in self.passages[max(at - 2, 0) : at])
        if rewrite.not_after and signed(rewrite.not_after).search(previous):
            return False
        following = (other.text[:_LONGEST] for other in self.passages[at + 1 :])
        if rewrite.later and not any(map(signed(rewrite.later).search, following)):
            return False
        if rewrite.over or (rewrite.once and not is_in):
            return is_in
        return rewrite.anywhere or one.is_about(foods)

    def leftover(self, method: Method, foods: list[str]) -> str | None:
        """A sentence that still has words which only suit the old food."""
        # Before the food is first named, "rub the skin off" is of another.
        entry = next((at for at, one in enumerate(self.passages) if one.names(foods)), 0)
        for one in self.passages[entry:] if method.leftover else ():
            text = one.masked(foods)[:_LONGEST]
            if one.is_about(foods) and signed(method.leftover).search(text):
                return one.text
        return None


def _is_theirs(words: str, meant: frozenset[str], foods: Collection[str]) -> bool:
    """Whether a mention is of these foods. "The vegetables" are not, if they are others too."""
    return meant <= {*foods} if words.endswith("s") else not meant.isdisjoint(foods)


def _pieces(
    step: str, start: int, end: int, mentions: Collection[Mention], lexicon: Lexicon
) -> Iterator[tuple[str, frozenset[str]]]:
    """Words and foods in turn, with words at both ends."""
    listed = (m for m in mentions if m.listed and names_food(step, m.start, m.end))
    for (first, last), same in groupby(listed, key=lambda mention: (mention.start, mention.end)):
        if first >= start:
            yield step[start:first], frozenset()
            yield step[first:last], frozenset(m.ingredient for m in without_sausages(same, lexicon))
            start = last
    yield step[start:end], frozenset()


@cache
def signed(words: str) -> re.Pattern[str]:
    """A pattern of methods.toml, with the characters that # and @ stand for."""
    ranges = {ord(sign): span[1:-1] for sign, span in _SIGNS.items()}
    return pattern(
        re.sub(
            r"\[[^]]*\]|[#@]",
            lambda found: _SIGNS.get(found[0]) or found[0].translate(ranges),
            words,
        )
    )


def _rewritten(text: str, rewrite: Rewrite, move: Move | None, foods: list[str]) -> str:
    if rewrite.over:
        return _shortened(text, rewrite, move)
    if rewrite.passes:
        tests = Tests(signed(_THE_FOOD), signed(rewrite.passes), signed(rewrite.find))
        return recued(text, tests, rewrite.put)
    if rewrite.drop == "sentence":
        return ""
    if rewrite.drop:
        # A clause that brings another food in is not the old food's alone.
        brings = move and move.new.difference(foods)
        return without_clauses(text, signed(rewrite.find), signed("@" if brings else "$^"))

    def put(found: re.Match[str]) -> str:
        words = found.expand(rewrite.put.replace("#", chr(_OWN + _ROOM)))
        opens = found[0][:1].isupper() and text[: found.start()].endswith(". ")
        return words[:1].upper() + words[1:] if opens else words

    new = signed(rewrite.find).sub(put, text)
    return new[:1].upper() + new[1:] if text[0].isupper() else new


def _shortened(text: str, rewrite: Rewrite, move: Move | None) -> str:
    """With `put` for each time of the rewrite's techniques that is `over` so many minutes."""
    spans = move.spans if move else ()
    if not any(span.technique in rewrite.doing and span.high > rewrite.over for span in spans):
        return text
    for time in reversed([time for time in times_in(text) if time.high > min(rewrite.over, 59)]):
        # "1 hour 20 minutes" and "45 minutes to 1 hour" are one time.
        before = re.sub(r"\d[\d /]* (?:minutes|hours?) (?:to|or) $", "", text[: time.start])
        after = text[time.start + len(time.text) :]
        after = re.sub(r"^(?:,? (?:and |to )?\d[\d /]* (?:minutes|hours?))+", "", after)
        text = before + rewrite.put + after
    return text
