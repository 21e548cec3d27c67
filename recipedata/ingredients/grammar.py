"""Read a line's skeleton: what kind of line it is, and which foods it asks for."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from recipedata.ingredients.clauses import Clause, Phrase, clause
from recipedata.ingredients.hierarchy import Lexicon
from recipedata.ingredients.phrases import Food, Phrases, Tokens
from recipedata.ingredients.scanner import Scanner
from recipedata.ingredients.verdicts import Verdict
from recipedata.ingredients.wording import Role


class Choice(NamedTuple):
    """Foods of which the cook takes one, or if it is optional, none."""

    foods: tuple[Food, ...]
    optional: bool = False


class Reading(NamedTuple):
    kind: str
    choices: tuple[Choice, ...] = ()


_SIGNS = re.compile(r"([,():*])")
_EQUIPMENT = re.compile(
    r"(special )?(equipment|tools?|supplies|utensils)( needed| required)?( :|$)"
)
_NOTE = re.compile(
    r"(\* )*(\w+ )?(notes?|tips?|hints?|info|yields?) :(?! #)"
    r"|(\* )*(available|sold|found) (at|in|from|by|online)\b|(serves|makes|yields?)( about| :)? #"
    r"|\* (?!#).*\b(is|are|available|found|sold)\b|[^#,(]* (can|may) be substituted$"
)
_FOR_THE = re.compile(
    r"(\* )*(for|to make) (?!(serving|garnish|dusting|frying|greasing) \w)[^#,:(]*$"
)


@dataclass
class _Mention:
    """A phrase in its line."""

    tokens: Tokens
    link: Role | None
    clause: Clause
    bracketed: bool
    #: The foods that it names; more than one when a later phrase offers varieties of it.
    foods: list[Food] = field(default_factory=list)


@dataclass
class _Group:
    """A choice in the making. It is dropped unless it reaches `floor` for some diet."""

    foods: list[Food]
    floor: Verdict = Verdict.ok
    optional: bool = False


class Grammar:
    """Reads skeletons against one lexicon, and remembers the clauses and phrases that it has seen."""

    def __init__(self, lexicon: Lexicon, scanner: Scanner) -> None:
        self._lexicon = lexicon
        self._phrases = Phrases(lexicon, scanner)
        self._food = cache(self._phrases.food)
        self._scan = cache(scanner.scan)
        self._clause = cache(lambda text, leading: clause(self._scan(text), leading))
        self._read_parts = cache(self._read_clauses)

    def read(self, skeleton: str) -> Reading:
        if not skeleton.strip(",():* "):
            return Reading("blank")
        if skeleton[0] != "#":
            if _EQUIPMENT.match(skeleton):
                return Reading("equipment")
            if _NOTE.match(skeleton):
                return Reading("note")
            if skeleton.endswith(":") or _FOR_THE.match(skeleton):
                return Reading("heading")
            label, _, rest = skeleton.partition(":")
            if rest and self._is_label(label, rest):
                optional = Role.OPTIONAL in self._clause(label, True).roles
                skeleton = f"optional ,{rest}" if optional else rest
        return self._read_parts(self._parts(skeleton))

    def _is_label(self, label: str, rest: str) -> bool:
        """Whether the words before a colon head the line ("Filling: pork") or are its food."""
        if label.startswith("for "):
            return True
        first = self._clause(_SIGNS.split(rest)[0].strip(), True).phrases
        marked = Role.MARK in self._clause(label, True).roles
        return not marked and any(t.role is Role.FOOD for t in first[0].tokens + first[-1].tokens)

    def _parts(self, skeleton: str) -> tuple[tuple[str, bool, bool], ...]:
        """Each clause that matters, whether it is in brackets, and whether it leads.

        Brackets in the middle of a name are read after it: "chicken (or fish) stock".
        """
        pieces = _SIGNS.split(skeleton)
        texts: list[tuple[str, bool]] = []
        depth, open_at = 0, -1
        for sign, text in zip([",", *pieces[1::2]], pieces[::2], strict=True):
            depth = max(0, depth + (sign == "(") - (sign == ")"))
            if not depth and sign in ",:":
                open_at = -1
            if not (text := text.strip()):
                continue
            if not depth and open_at >= 0:
                texts[open_at] = (f"{texts[open_at][0]} {text}", False)
            else:
                open_at = open_at if depth else len(texts)
                texts.append((text, depth > 0))
        parts, leading, prepared = [], True, False
        for text, bracketed in texts:
            found = self._clause(text, leading and not bracketed)
            # "Shrimp, peeled, if desired" still has shrimp.
            wish_to_prepare = prepared and Role.WISH in found.roles and Role.FOOD not in found.roles
            if (leading or found.matters) and not wish_to_prepare:
                parts.append((text, bracketed, leading and not bracketed))
            prepared = not (leading or found.matters or Role.ASIDE in found.roles)
            leading &= bracketed or not found.roles & {Role.FOOD, Role.CUT, Role.EQUIPMENT}
        return tuple(parts)

    def _read_clauses(self, parts: tuple[tuple[str, bool, bool], ...]) -> Reading:
        clauses = [(self._clause(text, leading), bracketed) for text, bracketed, leading in parts]
        mentions = [
            _Mention(phrase.tokens, phrase.link, found, bracketed)
            for found, bracketed in clauses
            for phrase in found.phrases
            if phrase != Phrase(None, ()) or len(found.phrases) == 1
        ]
        if len(mentions) > 1:
            self._share_nouns(mentions)
        tools = False
        for mention in mentions:
            if _is_tool(mention.tokens):
                tools = True
            elif food := self._food(mention.tokens):
                mention.foods = [food]
        head = _head(mentions)
        if head is None or (tools and not any(f.entry for m in mentions for f in m.foods)):
            return _without_food(mentions, tools, " ".join(text for text, _, _ in parts))
        if tools and _is_tool(mentions[0].tokens) and head.link in (Role.WITH, Role.EXAMPLE):
            return Reading("equipment")
        if len(mentions) == 1:
            return Reading("food", (Choice(tuple(head.foods), head.clause.optional),))
        return Reading("food", self._choices(mentions, head))

    def _share_nouns(self, mentions: list[_Mention]) -> None:
        """Give each phrase of a list the link that ends the list, and the noun that they share."""
        for before, after in reversed(list(zip(mentions, mentions[1:], strict=False))):
            if after.link not in (Role.OR, Role.AND):
                continue
            listed = before.link is None and before is not mentions[0] and _is_bare(before.tokens)
            if listed and after.link is Role.OR and not before.bracketed and _is_bare(after.tokens):
                before.link = Role.OR
            if after.link is Role.OR:
                after.tokens = self._phrases.inherits(after.tokens, before.tokens)
            if after.link is Role.OR or before.clause is after.clause:
                before.tokens = self._phrases.completed(before.tokens, after.tokens)

    def _choices(self, mentions: list[_Mention], head: _Mention) -> tuple[Choice, ...]:
        main = group = _Group(list(head.foods))
        groups, scope, examples, refined = [main], [main], False, False
        start = next(at for at, mention in enumerate(mentions) if mention is head)
        for at, mention in enumerate(mentions):
            if at < start:
                main.optional |= mention.clause.optional
                self._mark(main, mention, hedged=mention.link is Role.OR)
                if any(food.entry for food in mention.foods):
                    groups.append(self._beside(mention, head))
                continue
            link, roles = mention.link, {token.role for token in mention.tokens}
            if link is Role.PLUS:
                scope = []
            if link in (Role.EXAMPLE, Role.PLUS) or not (mention.foods or link):
                examples = link is Role.EXAMPLE
            elif mentions[at - 1].bracketed and not mention.bracketed:
                examples = False
            if mention is head:
                pass
            elif Role.MARK in roles and not roles & {Role.FOOD, Role.CUT}:
                hedged = examples or bool(mention.clause.roles & _HEDGES)
                self._mark(group, mention, hedged)
            elif examples:
                if mention.foods and Role.BRAND not in roles:
                    variety = self._phrases.variety(mention.tokens, head.tokens)
                    entry = self._phrases.marked(variety or mention.foods[0].entry, head.tokens)
                    groups.append(_Group([Food(entry)], Verdict.violates, optional=True))
            elif group is main and (variety := self._variety(mention, head, refined)):
                main.foods = [*(main.foods if link is Role.OR else ()), Food(variety)]
                refined = True
            elif not mention.foods or self._is_remark(mention, head):
                pass
            elif link is Role.OR:
                group.foods += mention.foods
            else:
                group = _Group(list(mention.foods), self._floor(mention, group))
                groups.append(group)
                scope.append(group)
            if mention.clause.optional:
                own = mention.foods and mention.clause is not head.clause
                for member in [group] if own or link is Role.WITH else scope:
                    member.optional |= not (own and member is main)
        return self._kept(groups, main)

    def _beside(self, mention: _Mention, head: _Mention) -> _Group:
        """A food before the head, which is a part of it ("zest and juice of a lime") or a gloss."""
        return _Group(mention.foods, Verdict.violates)

    def _mark(self, group: _Group, mention: _Mention, hedged: bool) -> None:
        """Apply a mark that stands apart. A hedged one offers a choice: "(or gluten-free)"."""
        marked = [
            food._replace(entry=self._phrases.marked(food.entry, mention.tokens))
            if food.entry
            else food
            for food in group.foods
        ]
        if any(token.role is Role.MARK for token in mention.tokens):
            group.foods = group.foods + marked if hedged else marked

    def _variety(self, mention: _Mention, head: _Mention, refined: bool) -> str:
        """The kind of the head that a later phrase names, if that is all that it does."""
        tokens = mention.tokens
        if mention.link not in (None, Role.OR) or mention.clause is head.clause or not tokens:
            return ""
        if tokens[0].role is Role.AMOUNT or tokens[-1].role not in (Role.FOOD, Role.PLAIN):
            return ""
        variety = self._phrases.variety(tokens, head.tokens)
        entry = head.foods[0].entry
        if not variety or not entry or (refined and mention.link is None):
            return ""
        kinds = self._lexicon.kinds
        related = kinds(variety) & kinds(entry) or not self._phrases.worsens(entry, variety)
        if not related or variety in kinds(entry):
            return ""
        if mention.foods and mention.link is Role.OR and not (refined or mention.bracketed):
            return ""
        if not mention.foods and (mention.link is Role.OR) != refined:
            return ""
        return self._phrases.marked(variety, head.tokens + tokens)

    def _is_remark(self, mention: _Mention, head: _Mention) -> bool:
        """Whether a phrase only talks about the head: "fat trimmed", "(Jerusalem variety)"."""
        roles = [token.role for token in mention.tokens]
        if Role.FOOD in roles:
            return False
        if Role.UNKNOWN in roles:
            unlinked = mention.link is None and Role.AMOUNT not in roles[:1]
            return Role.BRAND in roles or (mention.bracketed and unlinked)
        if Role.CUT not in roles:
            return True
        if self._lexicon.kinds(head.foods[0].entry) & {"meat", "seafood"}:
            return True
        added = mention.link in (Role.WITH, Role.PLUS) or mention.clause is head.clause
        return Role.PLAIN in mention.clause.roles and not added

    def _floor(self, mention: _Mention, before: _Group) -> Verdict:
        """How much a food must matter to be listed. The water in "tuna in water" is not."""
        if mention.link is Role.PLUS:
            return Verdict.ok
        if mention.link is Role.AND:
            return before.floor
        measured = mention.tokens[0].role is Role.AMOUNT
        if mention.link in (Role.WITH, Role.FROM):
            return Verdict.ok if measured and mention.link is Role.WITH else Verdict.depends
        return Verdict.unknown if mention.bracketed or not _is_bare(mention.tokens) else Verdict.ok

    def _kept(self, groups: list[_Group], main: _Group) -> tuple[Choice, ...]:
        """The choices that add something to the main one."""
        kinds, worsens = self._lexicon.kinds, self._phrases.worsens
        heads = [name for food in main.foods for name in food.names]
        choices = [Choice(tuple(dict.fromkeys(main.foods)), main.optional)]
        for group in groups[1:]:
            names = [name for food in group.foods for name in food.names]
            repeats = any(name in kinds(head) for name in names for head in heads)
            if group.floor is not Verdict.ok and repeats and len(names) == 1:
                continue
            matters = any(worsens(name, head, group.floor) for name in names for head in heads)
            if matters or (group.floor is Verdict.ok and not repeats):
                choices.append(Choice(tuple(dict.fromkeys(group.foods)), group.optional))
        return tuple(choices)


_HEDGES = frozenset({Role.OR, Role.ASIDE, Role.WISH, Role.OPTIONAL})


def _head(mentions: list[_Mention]) -> _Mention | None:
    """The first phrase with a food, preferring one outside brackets that is more than a part."""
    named = [mention for mention in mentions if mention.foods]
    solid = (Role.FOOD, Role.CUT, Role.UNKNOWN)
    return min(
        named,
        key=lambda m: (not any(token.role in solid for token in m.tokens), m.bracketed),
        default=None,
    )


def _is_bare(tokens: Tokens) -> bool:
    """Whether a phrase ends in a food, as an item of a list does."""
    return bool(tokens) and tokens[-1].role in (Role.FOOD, Role.UNKNOWN, Role.CUT)


def _is_tool(tokens: Tokens) -> bool:
    for token in reversed(tokens):
        if token.role in (Role.FOOD, Role.CUT, Role.EQUIPMENT):
            return token.role is Role.EQUIPMENT
    return False


def _without_food(mentions: list[_Mention], tools: bool, text: str) -> Reading:
    """Text that names no food is harmless only if it is plainly equipment or a heading."""
    roles = {role for mention in mentions for role in mention.clause.roles}
    if tools or (Role.VESSEL in roles and not text.endswith(("jar", "bag", "stick", "tin"))):
        return Reading("equipment")
    if roles & {Role.HEADING, Role.OPTIONAL} and Role.AMOUNT not in roles:
        return Reading("heading")
    name = " ".join(word for word in text.split() if word != "#")
    return Reading("food", (Choice((Food("", name),)),)) if name else Reading("note")
