"""Relate a line's phrases to each other: sums, packages, and two measures of one amount."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from recipedata.ingredients.amounts.phrases import Phrase, find_phrases, implies_one, shape_of
from recipedata.ingredients.amounts.tokens import Token
from recipedata.ingredients.amounts.units import GRAMS, LENGTHS, MEASURES, ML, PACKAGES, PARTS

# As in phrases.py, these match one letter for each token.
_OPENING = re.compile(r"[-x(:+hsa]*")
_JOINING = re.compile(r"[-x/(),:+&mhrel]*")
#: What may stand between a sign and a further measure of the same food.
_RESTATING = re.compile(r".*(?:[(,:/-][hel]*|\(r?h+|h)|[^ir&+(]*_")
_ENDING = re.compile(r"[hsel]*(?:$|[(),/:+r-]|[ft])")
_TRAILING_PART = re.compile(r"[_hsk-]*_u(?=$|[(,f-])")
_CLOSING = re.compile(r"[hel]*\)|e")


class Amount(NamedTuple):
    """`quantity` is None for "a few", and `unit` for a bare count."""

    quantity: float | None
    up_to: float | None
    unit: str | None


@dataclass
class Stated:
    """The amounts of a line's first food, and what they come to."""

    amounts: list[Amount] = field(default_factory=list)
    #: Under "grams", "ml" and "pieces".
    totals: dict[str, float] = field(default_factory=dict)
    piece: str | None = None
    #: The tokens of the first amount, with those that are joined to it.
    span: tuple[int, int] = (0, 0)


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
            is_singular = not self.tokens[phrase.end - 1].value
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
            return first == "a" and sign == "o" and "," not in before
        if sign in "o:":
            return True
        return self.ends_clause(phrase) and (sign in "(,-x" or (first in "nF" and sign in "_)us"))

    def read(self, is_lead_only: bool) -> Stated:
        at = next((n for n, phrase in enumerate(self.phrases) if self.can_lead(phrase)), None)
        if at is None:
            return Stated()
        lead = self.phrases[at]
        if self.is_bare(lead):
            lead.quantity = 1
        group, later = [lead], self.phrases[at + 1 :]
        end = lead.end
        while later and _JOINING.fullmatch(gap := self.shape[end : later[0].start]):
            phrase = later[0]
            if self.is_bare(phrase):
                if not self._names_piece(group, phrase, gap):
                    break
            elif not phrase.unit and not (self.ends_clause(phrase) or "+" in gap):
                break
            else:
                group.append(phrase)
            end = later.pop(0).end
        sizes = group[1:] if lead.is_count else []
        if self.shape[lead.start : end].count("(") > self.shape[lead.start : end].count(")"):
            end = closing.end() if (closing := _CLOSING.match(self.shape, end)) else end
        if not is_lead_only:
            self._describe_count(lead, end)
            group += self._restatements(end, later)
        stated = self._total(group, sizes, end)
        stated.span = (lead.start, end)
        return stated

    def _names_piece(self, group: list[Phrase], noun: Phrase, gap: str) -> bool:
        """Take in the unit that follows a size: "2 (14 oz) cans", "400 g tin"."""
        lead = group[0]
        if set(gap) & set("+&r(") or (lead.unit and not noun.is_count):
            return False
        if not lead.unit:
            lead.unit, lead.size = noun.unit, lead.size or noun.size
            return True
        is_one = not self.tokens[noun.end - 1].value
        if not lead.is_count and is_one and (noun.unit in PACKAGES or lead.unit in LENGTHS):
            group.append(Phrase(noun.start, noun.end, 1, None, noun.unit))
            return True
        return False

    def _describe_count(self, lead: Phrase, end: int) -> None:
        if not lead.unit and (part := _TRAILING_PART.match(self.shape, end)):
            unit = self.tokens[part.end() - 1].text
            lead.unit = unit if unit in PARTS or unit == "sprig" else None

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

    def _total(self, group: list[Phrase], sizes: list[Phrase], end: int) -> Stated:
        lead = group[0]
        stated = Stated([Amount(p.quantity, p.up_to, p.unit) for p in group])
        totals, last, is_open, times = stated.totals, lead, False, 1.0
        for phrase in group:
            column, value = _column(phrase), phrase.middle
            if value is None or (phrase.unit in LENGTHS and len(group) > 1):
                continue
            gap = self.shape[last.end : phrase.start].rstrip("h") if phrase is not lead else "^"
            value *= MEASURES.get(phrase.unit or "", 1)
            is_smaller = _unit_size(phrase) < _unit_size(last) and column == _column(last)
            is_sum = gap[-1:] in ("+", "&", "m") or (gap in ("", ",") and is_smaller)
            if is_sum and column == _column(lead) and gap[-1:] in ("+", "&", "m"):
                is_open, times = column != "pieces" or phrase.unit == lead.unit, 1
            if is_sum and is_open and column in totals:
                totals[column] += value * times * (-1 if gap[-1:] == "m" else 1)
            elif is_sum and gap[-1:] in ("+", "&", "m"):
                # A weight plus a volume has no total in either.
                if phrase.start < end and column != _column(last):
                    totals.clear()
                    break
            elif is_open := column not in totals:
                is_each = column != "pieces" and self._is_each(phrase, lead, phrase in sizes, end)
                times = totals.get("pieces", 1) if is_each else 1
                totals[column] = value * times
                if column == "pieces":
                    stated.piece = phrase.unit or phrase.size
            last = phrase
        if lead.unit in LENGTHS and lead.middle and not totals:
            totals["pieces"], stated.piece = lead.middle, lead.unit
        if any(total <= 0 for total in totals.values()):
            totals.clear()
        stated.piece = stated.piece if "pieces" in totals else None
        return stated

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
        is_before_noun = is_size and "u" not in re.split("[(x]|(?<=.)[nF]", before)[0]
        is_hyphenated = "-u" in self.shape[measure.start : measure.end]
        is_total = self.shape[measure.start - 1] == "h" or (
            lead.start > 0 and end == len(self.shape)
        )
        return (is_before_noun and not is_total) or (is_size and is_hyphenated)


def _unit_size(phrase: Phrase) -> float:
    return MEASURES.get(phrase.unit or "", 1)


def stated_amounts(tokens: Sequence[Token], is_lead_only: bool = False) -> Stated:
    return _Line(tokens).read(is_lead_only)
