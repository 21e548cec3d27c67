"""Read a line's skeleton into the choices of food that it asks for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.verdicts import Verdict
from recipedata.recipe.lines import layout, notices
from recipedata.recipe.lines.asides import named_in, without_tools
from recipedata.recipe.lines.clauses import clause as read_clause
from recipedata.recipe.lines.ellipses import Ellipses
from recipedata.recipe.lines.imitations import without_false_marks
from recipedata.recipe.lines.phrases import Food, Phrases, is_firm
from recipedata.recipe.lines.placement import (
    FLESHY,
    Mention,
    find_head,
    is_category,
    is_component,
    is_equipment,
    is_gloss,
    is_medium,
    is_own_meat,
    is_tool,
    offers_ordinary,
    shares_noun,
    starts_own_choice,
)
from recipedata.recipe.lines.roles import ANIMALS, HOMONYMS, ORDINARY, SUBSTITUTES, Role
from recipedata.recipe.lines.scanner import Scanner, Tokens
from recipedata.recipe.lines.skeleton import AMOUNT, BRAND


class Choice(NamedTuple):
    """Foods of which the cook takes one, or if it is optional, none."""

    foods: tuple[Food, ...]
    optional: bool = False
    #: Whether the line may only speak of them: "salt (mix it in the batter)".
    is_passing: bool = False


class Reading(NamedTuple):
    kind: str
    choices: tuple[Choice, ...] = ()
    #: The foods that only a purpose or a note names.
    named: tuple[Food, ...] = ()
    #: Whether its food has more in its name than the lexicon lists: "saffron rice".
    is_composed: bool = False
    #: The foods of which it warns: "may contain nuts".
    warned: tuple[Food, ...] = ()
    #: The examples that break no diet or name a brand. Only their allergens count.
    examples: tuple[Food, ...] = ()
    #: The unknown words in brackets that were taken for other names of its food.
    glosses: tuple[str, ...] = ()

    @property
    def foods(self) -> list[Food]:
        """Those that it asks for."""
        return [food for choice in self.choices for food in choice.foods]


@dataclass(slots=True)
class _Group:
    """A choice being built. It is listed only if some verdict is as bad as `floor`."""

    foods: list[Food] = field(default_factory=list)
    floor: Verdict = Verdict.ok
    optional: bool = False
    is_passing: bool = False


#: The name of the unrecognised food in a line that has no words, only amounts or brands.
UNNAMED = "unnamed food"

_FRESH = frozenset({"fruit", "herb", "vegetable"})
_HEDGES = frozenset({Role.OR, Role.ASIDE, Role.WISH, Role.OPTIONAL, Role.EXAMPLE, Role.WITH})


class Grammar:
    """Reads skeletons against one lexicon, and remembers the phrases that it has seen."""

    def __init__(self, lexicon: Lexicon, scanner: Scanner) -> None:
        self._lexicon, self._kinds, self._scan = lexicon, lexicon.kinds, scanner.scan
        self._layout = layout.Layout(scanner.scan)
        self._phrases = Phrases(lexicon, scanner.foods)
        self._ellipses = Ellipses(self._phrases)
        self._food = cache(self._phrases.food)
        self._read = cache(self._read_parts)

    def read(self, skeleton: str) -> Reading:
        rest, warnings = notices.without_warnings(skeleton)
        reading = self._read_declared(rest)
        if not warnings:
            return reading
        warned = tuple(
            food
            for warning in warnings
            for food in self._on_label(warning.foods)
            if not (warning.is_general and self._is_marked_against(food, rest, reading))
        )
        kind = "note" if reading.kind in ("blank", "heading") else reading.kind
        return reading._replace(kind=kind, warned=warned)

    def _is_marked_against(self, food: Food, skeleton: str, reading: Reading) -> bool:
        """Whether a line has a mark that rules a food out, and all its foods keep to that mark."""
        lexicon = self._lexicon
        tokens = (t for text, *_ in layout.clause_texts(skeleton) for t in self._scan(text))
        marks = [lexicon.marks[token.value] for token in tokens if token.role is Role.MARK]
        return any(
            lexicon.how_it_has(food.entry, bans) is not None
            and not any(lexicon.how_it_has(one.entry, bans) for one in reading.foods)
            for bans in (frozenset(mark.free_of) for mark in marks)
        )

    def _on_label(self, text: str) -> list[Food]:
        """The foods in a label's list. Each word there is meant as it stands: soy is no sauce."""
        return [
            Food("", token.value) if token.role is Role.UNKNOWN else Food(entry)
            for token in self._scan(re.sub("[,;:*]", " and ", text))
            if (entry := self._phrases.foods.get(token.words, "")) or token.role is Role.UNKNOWN
            if token.role in (Role.FOOD, Role.UNKNOWN) or token.words in notices.CLASSES
        ]

    def _read_declared(self, skeleton: str) -> Reading:
        """Reads "crisps (milk)" as one food that has the other in it."""
        if not (found := notices.last_declaration(skeleton)):
            return self._read_plain(skeleton)
        rest, declaration = found
        reading, parts = self._read_declared(rest), self._on_label(declaration.foods)
        plain = self._read_plain(skeleton)
        if not reading.choices or not parts:
            return plain
        foods = reading.foods
        before = (food for food in self._read_declared(declaration.before).foods if food in foods)
        food = old = [foods[0], *before][-1]
        if declaration.may_narrow and self._are_kinds(old, parts, plain):
            return plain
        apart: list[Choice] = []
        for part in parts:
            both = part.entry and self._phrases.containing(food, part.entry)
            food, apart = (both, apart) if both else (food, [*apart, Choice((part,))])
        choices = (
            choice._replace(foods=tuple(food if one == old else one for one in choice.foods))
            for choice in reading.choices
        )
        return reading._replace(choices=(*choices, *apart))

    def _are_kinds(self, food: Food, parts: list[Food], plain: Reading) -> bool:
        """Whether words in brackets name kinds of a food, as in their `plain` reading."""

        def has(whole: Food, part: Food) -> bool:
            is_sure = not self._phrases.worsens(part.entry, whole.entry, Verdict.violates)
            return is_sure and bool(self._lexicon.how_it_has(whole.entry, frozenset({part.entry})))

        if not food.entry or food in plain.foods or any(has(food, part) for part in parts):
            return False
        return all(any(has(kind, part) for kind in plain.foods) for part in parts)

    def _read_plain(self, skeleton: str) -> Reading:
        """A note or equipment asks for no food, yet may name some: "a tin, greased with butter"."""
        reading = self._read_by_kind(skeleton)
        if reading.kind not in ("note", "equipment") or layout.is_container(skeleton):
            return reading
        texts = (text for text, *_ in layout.clause_texts(skeleton))
        clauses = (read_clause(without_tools(self._scan(text)), False) for text in texts)
        said = (list(p.tokens) for one in clauses for p in one.phrases if p.tokens)
        phrases = [phrase for tokens in said for phrase in named_in(tokens)]
        known = (Food(food.entry) for food in self._named(phrases) if food.entry)
        return reading._replace(named=tuple(dict.fromkeys((*reading.named, *known))))

    def _read_by_kind(self, skeleton: str) -> Reading:
        kind = layout.kind(skeleton)
        if kind == "food":
            for animal, unmarked in without_false_marks(skeleton, self._lexicon):
                real = self._read(self._layout.parts(unmarked))
                if real.choices and animal in self._kinds(real.foods[0].entry):
                    return real
            return self._read(self._layout.parts(skeleton))
        if kind not in ("note", "equipment"):
            return Reading(kind)
        clauses = [self._layout.clause(text, False) for text, *_ in layout.clause_texts(skeleton)]
        phrases = [phrase for clause in clauses for phrase in clause.named]
        if kind == "note":
            said = (list(p.tokens) for clause in clauses for p in clause.phrases if p.tokens)
            phrases += [phrase for tokens in said for phrase in named_in(tokens)]
        return Reading(kind, named=self._named(phrases))

    def _named(self, phrases: list[Tokens]) -> tuple[Food, ...]:
        foods = (self._food(phrase) for phrase in phrases if not is_tool(phrase))
        return tuple(dict.fromkeys(filter(None, foods)))

    def _read_parts(self, parts: tuple[layout.Part, ...]) -> Reading:
        clauses = [self._layout.clause(part.text, part.leading) for part in parts]
        mentions = [
            Mention(phrase.tokens, phrase.link, clause, part.bracketed, part.apart and not at)
            for part, clause in zip(parts, clauses, strict=True)
            for at, phrase in enumerate(clause.phrases)
        ]
        reading = self._read_mentions(mentions, " ".join(part.text for part in parts))
        for clause in clauses:
            if clause.named:
                reading = reading._replace(named=reading.named + self._named([*clause.named]))
            if clause.denied and reading.choices:
                first, *others = reading.choices
                foods = tuple(self._phrases.denied(food, clause.denied) for food in first.foods)
                reading = reading._replace(choices=(first._replace(foods=foods), *others))
        return reading

    def _read_mentions(self, mentions: list[Mention], text: str) -> Reading:
        self._fill_ellipses(mentions)
        for mention in mentions:
            mention.food = None if is_tool(mention.tokens) else self._food(mention.tokens)
        start = find_head(mentions)
        if start is None or is_medium(mentions, start) or self._is_equipment(mentions, start):
            return _without_food(mentions, text)
        head = mentions[start]
        assert head.food
        if is_component(mentions, start):
            entry = head.food.entry
            head.food = Food(entry if self._phrases.is_banned(entry) else "", _as_name(text))
        is_composed = self._phrases.is_composed(head.tokens, head.food.entry)
        choices, examples = self._choices(mentions, start)
        words = text.split()
        if "the" in words and AMOUNT not in words and "baked good" in self._kinds(head.food.entry):
            # "To brush on the dough" is about what the recipe makes.
            choices = tuple(choice._replace(is_passing=True) for choice in choices)
        glosses = tuple(
            mention.food.unrecognised
            for mention in mentions[start + 1 :]
            if mention.food and mention.food.unrecognised and mention.has(Role.UNKNOWN)
            if is_gloss(mention, head) and not mention.has(Role.BRAND)
        )
        glosses += tuple(f"{food.entry} mix" for food in self._mixes(mentions))
        return Reading("food", choices, (), is_composed, examples=examples, glosses=glosses)

    def _mixes(self, mentions: list[Mention]) -> Iterator[Food]:
        """The foods that name a packaged mix which the lexicon lacks, such as "wild rice mix"."""
        for mention in mentions:
            last, food = mention.tokens[-1:], mention.food
            is_mix = (
                food and food.entry and last[0].words == ("mix",) and last[0].role is Role.PLAIN
            )
            if food and is_mix and "mix" not in food.entry and not self._kinds(food.entry) & _FRESH:
                yield food

    def _is_equipment(self, mentions: list[Mention], start: int) -> bool:
        """A tool is harmless unless it holds a banned food: "a tin lined with pastry"."""
        head = mentions[start]
        assert head.food
        if len(mentions) == 1 or not is_equipment(mentions, head):
            return False
        return not (mentions[start - 1].is_filled and self._phrases.is_banned(head.food.entry))

    def _fill_ellipses(self, mentions: list[Mention]) -> None:
        """Give each phrase of a list the "or" that ends the list, and the words that they share."""
        for at in range(len(mentions) - 1, 0, -1):
            before, after = mentions[at - 1 : at + 1]
            if offers_ordinary(before, after):
                after.link, after.tokens = Role.OR, after.tokens[:1]
            if at > 1 and starts_own_choice(*mentions[at - 2 : at + 1]):
                after.link = None
            if after.link is Role.OR:
                in_list = at > 1 and mentions[at - 2].bracketed == before.bracketed
                if (
                    in_list
                    and not is_category(mentions[at - 2].tokens)
                    and before.link is None
                    and before.bare
                    and not (after.measured or before.apart)
                ):
                    self._continue_list(*mentions[at - 2 : at + 1])
                ordinary = any(token.words in ORDINARY for token in after.tokens[-1:])
                if (after.bracketed > before.bracketed or ordinary) and not after.measured:
                    after.tokens = self._ellipses.completed(after.tokens, before.tokens[-1:])
                if is_tool(after.tokens) and len(after.tokens) > 1 and before.bare:
                    # "Candy or meat thermometer" is two tools, but "lard or paper liners" is not.
                    food = self._food(before.tokens)
                    is_grease = food and "fat" in self._kinds(food.entry)
                    before.tokens += () if is_grease else after.tokens[-1:]
            elif after.link is not Role.AND or before.clause is not after.clause:
                continue
            before.tokens = self._ellipses.completed(before.tokens, after.tokens)
            after.tokens = self._ellipses.inherited(after.tokens, before.tokens)

    def _continue_list(self, first: Mention, second: Mention, last: Mention) -> None:
        """Decide whether the "or" of "first, second or last" reaches back to the first."""
        completed = self._ellipses.completed
        first_shares = completed(first.tokens, last.tokens) != first.tokens
        second_shares = completed(second.tokens, last.tokens) != second.tokens
        if first_shares and not second_shares and len(second.tokens) == 1:
            second.tokens = self._ellipses.as_kind_of(second.tokens, last.tokens)
        elif not second_shares and self._ellipses.are_flavours(
            first.tokens, second.tokens, last.tokens
        ):
            for mention in (first, second):
                mention.tokens = self._ellipses.as_kind_of(mention.tokens, last.tokens)
        second.link = Role.OR

    def _choices(
        self, mentions: list[Mention], start: int
    ) -> tuple[tuple[Choice, ...], tuple[Food, ...]]:
        """The choices, and the examples that are not among them."""
        head = mentions[start]
        varieties, rest = self._narrowed(head, mentions[start + 1 :])
        main = group = _Group(varieties, optional=head.clause.optional)
        groups, scope, examples = [main], [main], False
        harmless: list[Food] = []
        for mention in mentions[:start]:
            main.optional |= mention.clause.optional
            self._mark(main, mention)
            # "Meat from a coconut" is the coconut's.
            is_its_part = head.link is Role.FROM and mention.food == Food("meat")
            if mention.food and mention.food.entry and not (is_its_part and self._is_fleshy(head)):
                groups.append(_Group([mention.food], Verdict.violates))
        for before, mention in pairwise([head, *rest]):
            link, food = mention.link, mention.food
            if link is Role.PLUS:
                # An "optional" from here on is about the addition only.
                scope = []
            ends_examples = link is Role.PLUS or before.bracketed > mention.bracketed
            examples = link is Role.EXAMPLE or (examples and not ends_examples and bool(food))
            if mention.has(Role.MARK) and not mention.has(Role.FOOD, Role.CUT):
                self._mark(group, mention)
            elif food and mention.clause.offers and link is None and shares_noun(mention, head):
                main.foods.append(food)
            elif food is None or self._is_remark(mention, head):
                pass
            elif examples and link is not Role.WITH:
                # The cook is free to take another than the example.
                for entry in self._example(mention, food, head):
                    breaks = self._lexicon.is_banned(entry, self._lexicon.diets)
                    if breaks and not mention.has(Role.BRAND):
                        groups.append(_Group([Food(entry)], Verdict.violates, optional=True))
                    else:
                        harmless.append(Food(entry))
            elif link is Role.OR:
                group.foods.append(food)
            else:
                group = _Group([food], _floor(mention, group), is_passing=_is_passing(mention))
                groups.append(group)
                scope = [group] if mention.clause.optional else [*scope, group]
            if mention.clause.optional:
                for member in scope:
                    member.optional = True
        if any(group.optional for group in groups[1:]) and head.clause.optional:
            # In "rice with bacon if desired" the rice stays.
            main.optional = not head.clause.roles & {Role.WITH, Role.PLUS}
        return self._listed(groups), tuple(harmless)

    def _is_fleshy(self, head: Mention) -> bool:
        return bool(head.food and self._kinds(head.food.entry) & FLESHY)

    def _narrowed(self, head: Mention, rest: list[Mention]) -> tuple[list[Food], list[Mention]]:
        """The head as later phrases narrow it, and the other phrases.

        "Cheese, cottage" narrows it to one food, and "broth (beef or fish)" to a choice of two.
        """
        assert head.food
        foods, base, narrowing = [head.food], head.tokens, False
        others: list[Mention] = []
        for before, mention in pairwise([head, *rest]):
            listed = mention.link is None and narrowing and mention.bracketed and before.bracketed
            if mention.link is None and not listed:
                base, narrowing = head.tokens, False
            opens = mention.link is None and mention.clause is not head.clause and not listed
            # "Flour (for gluten-free: almond)" offers a second flour.
            if opens and before.bracketed and Role.ASIDE in before.clause.roles:
                opens, listed = False, mention.bracketed
            # In "salt, pepper, celery" the last is no kind of salt.
            opens &= mention.bracketed or not any(o.has(Role.FOOD) and o.bare for o in others)
            aside = mention.bracketed and not others
            offers = listed or (mention.link is Role.OR and (narrowing or aside))
            # In "gluten-free flour (or regular)" the other flour has no mark.
            ordinary = any(token.words in ORDINARY for token in mention.tokens)
            if mention.link is Role.OR and (ordinary or not narrowing):
                base = tuple(token for token in base if token.role is not Role.MARK)
            variety = self._variety(head, base, mention) if opens or offers else None
            if variety and (food := self._food(variety)):
                foods = [food] if opens else [*foods, food]
                if opens:
                    head.tokens, narrowing = variety, True
                if mention.clause.optional:
                    others.append(Mention((), None, mention.clause, mention.bracketed))
            else:
                others.append(mention)
        head.food = foods[0]
        return foods, others

    def _variety(self, head: Mention, base: Tokens, mention: Mention) -> Tokens | None:
        """The head's tokens as one later phrase narrows them, if it does."""
        plain = self._food(base)
        if not plain or plain.unrecognised or mention.measured or mention.has(Role.UNKNOWN):
            return None
        variety = self._ellipses.variety(mention.tokens, base)
        if not variety and mention.food and is_category(base):
            variety = mention.tokens
        food = self._food(variety) if variety else None
        if not food or not food.entry or food.entry in self._kinds(plain.entry) - {plain.entry}:
            return None
        worsens = self._phrases.worsens
        # "Milk, coconut" may be a list, and "potatoes, mashed" have no butter in them.
        softens = worsens(plain.entry, food.entry, Verdict.violates) and not mention.bracketed
        # "Flour (rice flour is too gritty)" only talks about another kind.
        talks = not (mention.only_names or mention.link)
        softens |= talks and self._phrases.softens(plain.entry, food.entry)
        if mention.food and not mention.bracketed and mention.tokens[-1].words not in HOMONYMS:
            # "Salt, chicken" has chicken in it, which chicken salt need not.
            softens |= worsens(mention.food.entry, food.entry, Verdict.violates)
        prepares = not mention.food and self._phrases.softens(food.entry, plain.entry)
        trims = not mention.has(Role.FOOD) and head.measured and mention.has(Role.PART, Role.CUT)
        only = any(token.words == ("only",) for token in mention.tokens)
        return None if softens or prepares or (trims and not only) else variety

    def _mark(self, group: _Group, mention: Mention) -> None:
        """Apply a mark that stands apart. A hedged one offers a choice: "(vegan is fine)"."""
        if not mention.has(Role.MARK) or mention.clause.negates:
            return
        marked = [
            Food(food.entry and self._phrases.marked(food.entry, mention.tokens), food.unrecognised)
            for food in group.foods
        ]
        hedged = not is_firm(mention.tokens) or bool(mention.clause.roles & _HEDGES)
        if (
            hedged
            and not mention.clause.offers
            and any(t.words == ("the",) for t in mention.tokens)
        ):
            # "The vegan kind splits" only talks about another product.
            return
        lowers_only = all(map(self._phrases.same_verdicts, group.foods, marked))
        group.foods = group.foods + marked if hedged and not lowers_only else marked

    def _example(self, mention: Mention, food: Food, head: Mention) -> list[str]:
        """The entry that an example names, if it names one."""
        variety = self._ellipses.variety(mention.tokens, head.tokens)
        entry = ((variety and self._food(variety)) or food).entry
        if not entry:
            return []
        return [self._phrases.marked(entry, head.tokens)]

    def _is_remark(self, mention: Mention, head: Mention) -> bool:
        """Whether a phrase only talks about the head: "fat trimmed", "(Jerusalem variety)"."""
        assert head.food
        assert mention.food
        if mention.link is Role.FROM and "egg" in self._kinds(head.food.entry):
            return bool(self._kinds(mention.food.entry) & {"poultry"})
        added = mention.link in (Role.WITH, Role.PLUS) or mention.clause is head.clause
        if mention.has(Role.UNKNOWN):
            return not mention.food.entry and (is_gloss(mention, head) or mention.has(Role.BRAND))
        if mention.has(Role.FOOD):
            # "Flax egg (egg substitute)" says what the head is for.
            if mention.tokens[-1].words[-1:] in SUBSTITUTES and is_gloss(mention, head):
                return True
            said = {word for token in head.tokens for word in token.words}
            repeats = all(said.issuperset(t.words) for t in mention.tokens if t.role is Role.FOOD)
            return repeats and mention.link is not Role.OR and not (added or mention.measured)
        if mention.has(Role.CUT):
            trimmed = Role.PLAIN in mention.clause.roles and not added and not mention.measured
            kinds = self._kinds(head.food.entry)
            return trimmed or bool(kinds & ANIMALS) or is_own_meat(mention, kinds)
        listed = mention.clause is head.clause and mention.link in (Role.AND, Role.OR)
        return not listed or (
            mention.link is Role.AND and "drink" in self._kinds(mention.food.entry)
        )

    def _listed(self, groups: list[_Group]) -> tuple[Choice, ...]:
        """The first group, and the others that add something to it."""
        kept = groups[:1]
        for group in groups[1:]:
            heads = [name for food in groups[0].foods for name in food.names]
            names = [name for food in group.foods for name in food.names]
            pairs = [(name, head) for name in names for head in heads]
            repeats = len(names) == 1 and any(name in self._kinds(head) for name, head in pairs)
            matters = any(self._phrases.worsens(*pair, group.floor) for pair in pairs)
            asked = group.floor is Verdict.ok
            if (matters or not repeats) if asked else (matters and not repeats):
                kept.append(group)
        return tuple(Choice(tuple(dict.fromkeys(g.foods)), g.optional, g.is_passing) for g in kept)


def _is_passing(mention: Mention) -> bool:
    """Whether a further food has no amount, and stands in brackets or in a longer remark."""
    is_additive = any(token.words[0] == "e" and token.role is Role.FOOD for token in mention.tokens)
    is_remark = mention.bracketed or (mention.link is None and not (mention.bare or mention.coats))
    return bool(is_remark) and not (mention.measured or is_additive)


def _floor(mention: Mention, before: _Group) -> Verdict:
    """How much a food must matter to be listed. The water in "tuna in water" does not."""
    if mention.link is Role.AND:
        return before.floor
    if mention.link is Role.PLUS or (mention.link is Role.WITH and mention.measured):
        return Verdict.ok
    if mention.link in (Role.WITH, Role.FROM):
        return Verdict.depends
    is_additive = any(token.words[0] == "e" and token.role is Role.FOOD for token in mention.tokens)
    if mention.bracketed and not is_additive:
        # A gloss is loose: "tahini (sesame paste)" is no paste of unknown make-up.
        return Verdict.unknown
    return Verdict.ok if mention.bare and not mention.bracketed else Verdict.depends


def _without_food(mentions: list[Mention], text: str) -> Reading:
    """Text that names no food is harmless only if it is plainly equipment or a heading."""
    worded = ([t.role for t in mention.tokens if t.role is not Role.AMOUNT] for mention in mentions)
    ends = [roles[-1] for roles in worded if roles]
    # "Zorblat for the pan" and "pan de sal" ask for what we do not know, and for no pan.
    asked = takewhile(lambda t: t.role is not Role.ASIDE, mentions[0].tokens if mentions else ())
    is_unknown = [t.role for t in asked if t.role is not Role.AMOUNT][-1:] == [Role.UNKNOWN]
    has_tool = Role.VESSEL in ends or any(mention.has(Role.EQUIPMENT) for mention in mentions)
    if has_tool and not is_unknown:
        return Reading("equipment")
    roles = {role for mention in mentions for role in mention.clause.roles}
    # In "crumble, to serve" the first word is a food that we do not know.
    is_served = len(mentions) > 1 and not mentions[0].clause.roles & {Role.HEADING, Role.OPTIONAL}
    if roles & {Role.HEADING, Role.OPTIONAL} and Role.AMOUNT not in roles and not is_served:
        return Reading("heading")
    return Reading("food", (Choice((Food("", _as_name(text)),)),))


def _as_name(text: str) -> str:
    return " ".join(word for word in text.split() if word not in (AMOUNT, BRAND)) or UNNAMED
