"""Cut a clause into linked phrases, leaving out what only says why or how."""

from typing import NamedTuple

from recipedata.ingredients.scanner import Token
from recipedata.ingredients.wording import VERBS, Role

Tokens = tuple[Token, ...]

_JOINS = (Role.OR, Role.AND)
_LINKS = (*_JOINS, Role.PLUS, Role.WITH, Role.FROM, Role.EXAMPLE)
_SOLID = frozenset({Role.FOOD, Role.CUT, Role.UNKNOWN})
_NOUNS = _SOLID | {Role.PART, Role.EQUIPMENT}
_AFTER_VERBS = frozenset((word,) for word in ("in", "into", "it", "out", "them", "to", "up"))
_NEGATIONS = (("not",), ("no",), ("without",), ("never",), ("do", "not"), ("dont",))


class Phrase(NamedTuple):
    """Tokens, and the role of the word that links them to what went before."""

    link: Role | None
    tokens: Tokens


class Clause(NamedTuple):
    phrases: tuple[Phrase, ...]
    roles: frozenset[Role]
    #: Whether it says anything that could change a line's foods.
    matters: bool
    #: Whether "optional" or "if desired" in it is about a food, and not about peeling it.
    optional: bool
    measured: bool


def clause(tokens: list[Token], leading: bool) -> Clause:
    """The phrases of a clause. A `leading` one comes before the line's first food."""
    phrases: list[Phrase] = []
    link: Role | None = None
    run: list[Token] = []
    skipped: list[Token] = []
    named = not leading
    if named and len(tokens) > 1 and tokens[0].words in VERBS and tokens[1].words in _AFTER_VERBS:
        tokens = tokens[1:]
    for at, token in enumerate(tokens):
        role = token.role
        if skipped and not _resumes(skipped, tokens[at:]):
            skipped.append(token)
            continue
        skipped = []
        if role in (Role.ASIDE, Role.SHAPE) and (named or _denies(tokens[at : at + 2])):
            skipped = [token]
        elif role is Role.FROM and not any(t.role in _SOLID for t in run):
            run.append(token._replace(role=Role.OF))
        elif role in _LINKS:
            phrases.append(Phrase(link, tuple(run)))
            link, run = role, []
        elif token.words == ("free",) and run and _is_one_word_food(run[-1]):
            run.pop()
        elif role not in (Role.OPTIONAL, Role.WISH):
            run.append(token)
            named |= role in (Role.FOOD, Role.CUT, Role.EQUIPMENT)
    phrases.append(Phrase(link, tuple(run)))
    roles = frozenset(token.role for token in tokens)
    kept = {token.role for phrase in phrases for token in phrase.tokens}
    optional = bool(roles & {Role.OPTIONAL, Role.WISH}) and (
        Role.FOOD in kept or not kept - {Role.AMOUNT, Role.HEADING}
    )
    matters = optional or bool(kept & _NOUNS or roles & {Role.MARK, Role.PLUS, Role.EXAMPLE})
    if len(phrases) > 1 and not phrases[0].tokens:
        del phrases[0]
    return Clause(tuple(phrases), roles, matters, optional, Role.AMOUNT in roles)


def _is_one_word_food(token: Token) -> bool:
    """What "-free" rules out, as in "anchovy-free". After a longer name it is a brand's word."""
    return token.role is Role.FOOD and len(token.words) == 1


def _denies(tokens: list[Token]) -> bool:
    """ "Not gluten-free" must never mark a food, wherever it stands."""
    return tokens[0].words in _NEGATIONS and tokens[-1].role is Role.MARK


def _resumes(skipped: list[Token], rest: list[Token]) -> bool:
    """Whether foods count again: "oil for frying and butter for the pan"."""
    role = rest[0].role
    if role is Role.PLUS or (skipped[-1].role is Role.MARK and skipped[0].words in _NEGATIONS):
        return role is not Role.MARK
    if role is Role.WITH:
        return skipped[0].role is Role.SHAPE
    if role not in _JOINS:
        return False
    ahead = [token.role for token in rest[1:]]
    listing = any(
        token.role in (Role.FOOD, Role.WITH) or token.words == ("the",) for token in skipped
    )
    return (
        skipped[0].role is Role.SHAPE
        or not listing
        or (role is Role.OR and skipped[-1].role is Role.EQUIPMENT)
        or Role.AMOUNT in ahead[:1]
        or Role.ASIDE in ahead
    )
