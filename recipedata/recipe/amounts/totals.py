"""Relate a line's phrases to each other: sums, packages, and two measures of one amount."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from recipedata.recipe.amounts.phrases import Phrase, find_phrases, implies_one
from recipedata.recipe.amounts.slashes import Food, with_slashes
from recipedata.recipe.amounts.tokens import Token, outline_tokens, shape_of
from recipedata.recipe.amounts.units import GRAMS, LENGTHS, MEASURES, METRIC, ML, PACKAGES, PARTS

# As in phrases.py, these match one letter for each token.
_OPENING = re.compile(r"[-x(:+hsa]*")
_JOINING = re.compile(r"[-x/(),:+&mhrel]*")
#: What may stand between a sign and a further measure of the same food.
_RESTATING = re.compile(r".*(?:[(,:/-][hel]*|\(r?h+|h)|[^ir&+(]*_")
_ENDING = re.compile(r"[hsel]*(?:$|[(),/:+r-]|[ft])")
_TRAILING_PART = re.compile(r"[_hsk-]*_u(?=$|[(,f-])")
#: "An onion and a half".
_TRAILING_HALF = re.compile(r"_+&a(?P<part>q)(?=$|[(,f])")
#: A metric volume within this factor of a cup or spoon says which country's it is.
_REGIONAL_FACTOR = 1.5
_SIGNS = {"+": 1, "&": 1, "m": -1}
_CLOSING = re.compile(r"[hel]*\)|e")


class Amount(NamedTuple):
    """`quantity` is None for "a few", and `unit` for a bare count."""

    quantity: float | None
    up_to: float | None
    unit: str | None


#: Under "grams", "ml" and "pieces".
Totals = dict[str, float]


class Stated(NamedTuple):
    """The amounts of a line's first food, and what they come to."""

    amounts: tuple[Amount, ...] = ()
    grams: float | None = None
    ml: float | None = None
    pieces: float | None = None
    #: The word in which the pieces are counted, such as "clove" or "large".
    piece: str | None = None


def _amount(phrase: Phrase) -> Amount:
    is_known = phrase.quantity is not None and not math.isnan(phrase.quantity)
    return Amount(phrase.quantity if is_known else None, phrase.up_to, phrase.unit)


def _unit_size(phrase: Phrase) -> float:
    return MEASURES.get(phrase.unit or "", 1)


def _continues(first: Phrase, second: Phrase) -> bool:
    """Whether they are one amount, as "1 lb 9 oz" is and "1 cup 250 ml" is not."""
    rest = (second.middle or 0) * _unit_size(second)
    is_one_system = (first.unit in METRIC) == (second.unit in METRIC)
    return is_one_system and _column(first) == _column(second) and rest < _unit_size(first)


def _is_metric_for(first: Phrase, second: Phrase, ratio: float) -> bool:
    """Whether the second gives a volume again and more exactly, as in "1 tbsp (20 ml)"."""
    is_metric = first.unit not in METRIC and second.unit in METRIC and second.unit in ML
    # "1/2 tsp (2 ml)" is only rounded.
    is_exact = (second.middle or 0) * _unit_size(second) > ML["tsp"]
    is_near = 1 / _REGIONAL_FACTOR < ratio < _REGIONAL_FACTOR
    return first.unit in ML and is_metric and is_exact and is_near


def _column(phrase: Phrase) -> str:
    return "grams" if phrase.unit in GRAMS else "ml" if phrase.unit in ML else "pieces"


class _Line:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.shape = shape_of(tokens)
        self.phrases = find_phrases(tokens, self.shape)

    def is_bare(self, phrase: Phrase) -> bool:
        """Whether it is a unit without a number."""
        return phrase.quantity is None and self.shape[phrase.start] != "v"

    def ends_clause(self, phrase: Phrase) -> bool:
        return bool(_ENDING.match(self.shape, phrase.end))

    def can_lead(self, phrase: Phrase) -> bool:
        before, first = self.shape[: phrase.start], self.shape[phrase.start]
        opens = bool(_OPENING.fullmatch(before))
        sign = before.rstrip("h")[-1:]
        if self.is_bare(phrase):
            is_singular = self.tokens[phrase.end - 1].value != 2
            is_placed = opens or (sign in "(,:-" and self.ends_clause(phrase))
            return is_placed and is_singular and implies_one(phrase, self.shape)
        if opens:
            return first != "v" or bool(phrase.unit)
        if phrase.unit in LENGTHS:
            return sign in ":-" and "i" not in before
        if re.search(r"[i+][^(,:-]*$|[frt]h*$", before):
            return False
        if phrase.unit:
            return first != "a" or sign in "(,:-o"
        if first in "av":
            return first == "a" and before == "_o"
        if sign in "o:":
            return True
        return self.ends_clause(phrase) and (sign in "(,-x" or (first in "nF" and sign in "_)us"))

    def first_group(self) -> tuple[list[Phrase], int, list[Phrase]]:
        """The first amount with the phrases joined to it, where they end, and the later phrases."""
        at = next((n for n, phrase in enumerate(self.phrases) if self.can_lead(phrase)), None)
        if at is None:
            return [], 0, []
        lead = self.phrases[at]
        if self.is_bare(lead):
            lead.quantity = 1
        group, end, later = [lead], lead.end, self.phrases[at + 1 :]
        while later and _JOINING.fullmatch(gap := self.shape[end : later[0].start]):
            phrase = later[0]
            if self.is_bare(phrase):
                if not self._names_piece(group, phrase, gap):
                    break
            elif not phrase.unit and not self.ends_clause(phrase):
                break
            else:
                group.append(phrase)
            end = later.pop(0).end
        if self._opens_bracket(lead.start, end):
            end = closing.end() if (closing := _CLOSING.match(self.shape, end)) else end
        return group, end, later

    def read(self) -> Stated:
        group, end, later = self.first_group()
        if not group:
            return Stated()
        self._describe_count(group[0], end)
        group += self._restatements(end, later)
        totals = self._sum(group, end)
        counted = next((p for p in group if p.is_count), group[0])
        piece = (counted.unit or counted.size) if "pieces" in totals else None
        return Stated(tuple(map(_amount, group)), **totals, piece=piece)

    def _names_piece(self, group: list[Phrase], noun: Phrase, gap: str) -> bool:
        """Take in the unit that follows a size: "2 (14 oz) cans", "400 g tin"."""
        lead = group[0]
        if set(gap) & set("+&r(") or (lead.unit and not noun.is_count):
            return False
        if not lead.unit:
            lead.unit, lead.size = noun.unit, lead.size or noun.size
            return True
        is_one = self.tokens[noun.end - 1].value != 2
        if not lead.is_count and is_one and (noun.unit in PACKAGES or lead.unit in LENGTHS):
            group.append(Phrase(noun.start, noun.end, 1, None, noun.unit))
            return True
        return False

    def _describe_count(self, lead: Phrase, end: int) -> None:
        if not lead.unit and (part := _TRAILING_PART.match(self.shape, end)):
            unit = self.tokens[part.end() - 1].text
            lead.unit = unit if unit in PARTS or unit == "sprig" else None
        if lead.is_count and lead.quantity and (half := _TRAILING_HALF.match(self.shape, end)):
            lead.quantity += self.tokens[half.start("part")].value

    def _restatements(self, end: int, later: list[Phrase]) -> list[Phrase]:
        """The phrases after the food that measure it again, or add to it."""
        found: list[Phrase] = []
        for phrase in later:
            if self.is_bare(phrase) or phrase.quantity is None or phrase.unit in LENGTHS:
                continue
            gap = self.shape[end : phrase.start]
            is_hedged = gap.endswith("h") and "(" in gap
            is_closed = self.ends_clause(phrase) or self.shape[phrase.end :][:1] in ("n", "F")
            is_sum = gap.rstrip("h")[-1:] == "+"
            is_joined = bool(found and _JOINING.fullmatch(gap))
            if not is_joined and re.search(r"[r&+]h*$", gap) and not (is_sum and is_closed):
                if "(" not in gap:
                    break
                continue
            if self.shape[phrase.start] == "a" or re.search("i[^(,]*$", gap):
                continue
            is_measure = not phrase.is_count
            is_placed = is_sum or is_joined or _RESTATING.fullmatch(gap)
            is_plain_count = is_closed and gap.rstrip("h")[-1:] in ("(", "+")
            if is_placed and (is_closed or is_hedged if is_measure else is_plain_count):
                found.append(phrase)
                end = phrase.end
        return found

    def _opens_bracket(self, start: int, end: int) -> bool:
        return self.shape.count("(", start, end) > self.shape.count(")", start, end)

    def _sign(self, last: Phrase, phrase: Phrase) -> int:
        """1 if the phrase is added to the last, -1 if it is taken from it, and otherwise 0."""
        return _SIGNS.get(self.shape[last.end : phrase.start].rstrip("h")[-1:], 0)

    def _sum(self, group: list[Phrase], end: int) -> Totals:
        """Add up the terms that "plus", "and" and "minus" part."""
        terms = [(1, [group[0]])]
        for last, phrase in pairwise(group):
            factor = self._sign(last, phrase)
            if factor and not self._opens_bracket(group[0].start, phrase.start):
                terms.append((factor, []))
            terms[-1][1].append(phrase)
        totals = self._term(terms[0][1], end)
        for factor, phrases in terms[1:]:
            term = self._term(phrases, end)
            shared = [column for column in totals if column in term]
            if phrases[0].is_count and phrases[0].unit != group[0].unit:
                shared = [column for column in shared if column != "pieces"]
            if not shared:
                # A weight plus a volume has no total. What is added after the food is a garnish.
                totals = totals if phrases[0].start >= end else {}
                continue
            # A column that only the last term has measures the whole sum.
            growth = 1 + factor * term[shared[0]] / totals[shared[0]]
            totals = (term if phrases[0].start < end else {}) | {
                column: total + factor * term[column] if column in shared else total * growth
                for column, total in totals.items()
            }
            if growth <= 0:
                return {}
        return {column: total for column, total in totals.items() if total > 0}

    def _term(self, phrases: list[Phrase], end: int) -> Totals:
        """Fill each column from its first phrase, and a smaller unit next to it: "1 lb 9 oz"."""
        lead, totals = phrases[0], Totals()
        last, times = None, 1.0
        for phrase in phrases:
            column, value = _column(phrase), phrase.middle
            is_thickness = "thick" in (t.text for t in self.tokens[phrase.end : phrase.end + 2])
            if value is None or (phrase.unit in LENGTHS and (len(phrases) > 1 or is_thickness)):
                continue
            value *= _unit_size(phrase)
            if last and (sign := self._sign(last, phrase)):
                # A sum in brackets: "2 sticks (3/4 cup plus 4 tbsp)".
                if column == _column(last):
                    totals[column] += sign * value * times
                elif last is not lead:
                    del totals[_column(last)]
                last = None
            elif column not in totals:
                is_size = lead.is_count and phrase.start < end
                is_each = not phrase.is_count and self._is_each(phrase, lead, is_size, end)
                last, times = phrase, totals.get("pieces", 1) if is_each else 1
                totals[column] = value * times
            elif last and _is_metric_for(last, phrase, value * times / totals[column]):
                last, totals[column] = None, value * times
            elif last and self.shape[last.end : phrase.start] in ",":
                totals[column] += value * times * _continues(last, phrase)
            else:
                last = None
        return totals

    def _is_each(self, measure: Phrase, lead: Phrase, is_size: bool, end: int) -> bool:
        """Whether a weight or volume is that of each piece, and not of them all."""
        after = re.match(r"[-/(hnFut]*\)?([el]?)", self.shape[measure.end :])
        said = after[1] if after else ""
        if said or re.search("e[h(]*$", self.shape[: measure.start]):
            return said != "l"
        if lead.unit in PACKAGES:
            is_whole = (lead.quantity or 1) >= 1
            return is_size or (is_whole and measure.unit != "cup")
        before = self.shape[lead.start : measure.start]
        is_before_noun = is_size and "u" not in re.split("[(x]|(?<=.)n|(?<=[^n&-])F", before)[0]
        is_hyphenated = "-u" in self.shape[measure.start : measure.end]
        is_after_food = lead.start > 0 and end == len(self.shape)
        is_total = self.shape[measure.start - 1] == "h" or is_after_food
        return (is_before_noun and not is_total) or (is_size and is_hyphenated)


@lru_cache(maxsize=1 << 17)
def stated_amounts(outlined: str, food: Food | None = None) -> Stated:
    """Reads a line's outline. If its `food` is given, lost slashes are restored first."""
    tokens = outline_tokens(outlined)
    return _Line(with_slashes(tokens, food) if food else tokens).read()


def opening_amounts(tokens: Sequence[Token]) -> tuple[int, int, list[Amount]] | None:
    """The amounts before the food, with their first token and the one after their last."""
    line = _Line(tokens)
    group, end, _ = line.first_group()
    if not group or not _OPENING.fullmatch(line.shape, 0, group[0].start):
        return None
    # A size that ends the amount describes the food: "2 large eggs".
    end = len(line.shape[:end].rstrip("hsk-"))
    return group[0].start, end, [_amount(phrase) for phrase in group]
