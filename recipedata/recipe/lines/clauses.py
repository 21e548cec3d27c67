"""Cut a clause into linked phrases, leaving out what only says why or how."""

from typing import NamedTuple

from recipedata.recipe.lines.asides import denied_mark, named_in
from recipedata.recipe.lines.roles import NEGATIONS, OFFERS, ORDINARY, REPLACING, Role
from recipedata.recipe.lines.scanner import Token, Tokens

_JOINS = (Role.OR, Role.AND)
_LINKS = (*_JOINS, Role.PLUS, Role.WITH, Role.FROM, Role.EXAMPLE)
_SOLID = frozenset({Role.FOOD, Role.CUT, Role.UNKNOWN})
_NOUNS = _SOLID | {Role.PART, Role.EQUIPMENT}
_OPTIONS = frozenset({Role.OPTIONAL, Role.WISH})
_STRUCTURE = _OPTIONS | {*_LINKS, Role.ASIDE, Role.SHAPE}
_HEDGES = _OPTIONS | {Role.ASIDE}
_MERE_OPTION = frozenset({Role.AMOUNT, Role.HEADING})
_REMARKS = frozenset({Role.MARK, Role.PLUS, Role.EXAMPLE})
_FREE, _NO = Token(Role.PLAIN, ("free",)), Token(Role.ASIDE, ("no",))
# "For a richer dough use milk" offers milk.
_CONDITIONS = (("for",), ("if",))
_PIECES = (("piece",), ("cube",), ("wedge",), ("chunk",))
_YIELDS = ("making", "serving", "measuring", "weighing", "yielding", "totaling", "totalling")
_SWAPS = (("use",), ("substitute",))
_REPLACED_BY = (*_SWAPS, ("with",), ("by",), ("try",))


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
    #: The phrases of its purposes that may name a food.
    named: tuple[Tokens, ...] = ()
    #: The mark that it denies, as in "not vegetarian".
    denied: str = ""
    negates: bool = False
    #: Whether it says that something will do as well: "oat milk works too".
    offers: bool = False


def clause(tokens: list[Token], leading: bool) -> Clause:
    """The phrases of a clause. A `leading` one comes before the line's first food."""
    asides: list[list[Token]] = []
    kept = roles = frozenset([token.role for token in tokens])
    if roles.isdisjoint(_STRUCTURE) and _FREE not in tokens and not _has_second_item(tokens):
        phrases = [Phrase(None, tuple(tokens))]
    else:
        phrases, asides = _linked(tokens, named=not leading)
        kept = frozenset([token.role for phrase in phrases for token in phrase.tokens])
    optional = not roles.isdisjoint(_OPTIONS) and (Role.FOOD in kept or kept <= _MERE_OPTION)
    matters = optional or not (kept.isdisjoint(_NOUNS) and roles.isdisjoint(_REMARKS))
    if Role.OR in roles:
        matters |= any(token.words in ORDINARY for token in phrases[-1].tokens)
    if len(phrases) > 1 and not phrases[0].tokens:
        del phrases[0]
    named = tuple(phrase for aside in asides for phrase in named_in(aside))
    words = [token.words for token in tokens]
    negates = not NEGATIONS.isdisjoint(words)
    return Clause(
        tuple(phrases),
        roles,
        matters=matters or bool(named),
        optional=optional,
        measured=Role.AMOUNT in roles,
        named=named,
        denied=denied_mark(tokens, leading) if negates else "",
        negates=negates,
        offers=not negates and not OFFERS.isdisjoint(words),
    )


def _has_second_item(tokens: list[Token]) -> bool:
    return any(_starts_item(tokens[at - 1], tokens[at:]) for at in range(1, len(tokens) - 1))


def _starts_item(before: Token, rest: list[Token]) -> bool:
    """Whether an amount starts a second, run-on line: "oil for frying [2 chicken legs]"."""
    if rest[0].role is not Role.AMOUNT or not any(token.role is Role.FOOD for token in rest):
        return False
    last = before.words[-1]
    ends_item = before.role in (Role.FOOD, Role.CUT) or before.words in (*_PIECES, ("strip",))
    return ends_item or (last.endswith("ing") and last not in _YIELDS)


def _linked(tokens: list[Token], named: bool) -> tuple[list[Phrase], list[list[Token]]]:
    """The phrases and the asides.

    Once a food is `named`, an aside runs until something adds or offers another.
    """
    phrases: list[Phrase] = []
    asides: list[list[Token]] = []
    link: Role | None = None
    run: list[Token] = []
    skipped: list[Token] = []
    for at, token in enumerate(tokens):
        role = token.role
        if role is Role.AMOUNT and named and at and _starts_item(tokens[at - 1], tokens[at:]):
            if skipped or any(token.role is Role.FOOD for token in run):
                phrases.append(Phrase(link, tuple(run)))
                link, run, skipped = Role.PLUS, [], []
        elif skipped and not _resumes(skipped, tokens[at:]):
            skipped.append(token)
            continue
        if skipped and token.words in (_REPLACED_BY if skipped[0].words in REPLACING else _SWAPS):
            role = Role.OR
        skipped = []
        if role in _HEDGES and _ends_in_mark(run):
            # "Flour gluten-free if needed" reads as it would with a comma.
            phrases.append(Phrase(link, tuple(run[:-1])))
            link, run = None, run[-1:]
        if role in (Role.ASIDE, Role.SHAPE) and (named or _denies(tokens[at : at + 2])):
            skipped = [token]
            asides.append(skipped)
        elif role is Role.FROM and not any(t.role in _SOLID for t in run):
            run.append(token._replace(role=Role.OF))
        elif role in _LINKS:
            phrases.append(Phrase(link, tuple(run)))
            link, run = role, []
        elif run and _rules_out(run[-1], tokens[at:]):
            run.pop()
        elif role not in _OPTIONS:
            run.append(token)
            named |= role in (Role.FOOD, Role.CUT, Role.EQUIPMENT)
    return [*phrases, Phrase(link, tuple(run))], asides


def _ends_in_mark(run: list[Token]) -> bool:
    return len(run) > 1 and run[-1].role is Role.MARK and run[-2].role is Role.FOOD


def _rules_out(before: Token, rest: list[Token]) -> bool:
    """Whether two tokens say that a food is absent: "anchovy-free", "no-lard tortillas".

    After a longer name, "free" is a brand's word.
    """
    if before == _NO and any(token.role is Role.FOOD for token in rest[1:]):
        food = rest[0]
    elif rest[0] == _FREE:
        food = before
    else:
        return False
    return food.role is Role.FOOD and len(food.words) == 1


def _denies(tokens: list[Token]) -> bool:
    """Whether words deny wherever they stand: "not gluten-free", "instead of beef"."""
    first = tokens[0].words
    return first in REPLACING or (first in NEGATIONS and tokens[-1].role is Role.MARK)


def _resumes(skipped: list[Token], rest: list[Token]) -> bool:
    """Whether foods count again: "oil for frying and butter for the pan"."""
    role = rest[0].role
    if role is Role.PLUS or (skipped[-1].role is Role.MARK and skipped[0].words in NEGATIONS):
        return role is not Role.MARK
    if skipped[0].words in REPLACING and rest[0].words in _REPLACED_BY:
        return True
    if rest[0].words in _SWAPS and skipped[0].words in _CONDITIONS:
        return bool(rest[1:]) and rest[1].role not in _STRUCTURE
    if role is Role.FOOD:
        # Scrapes run lines together: "cut into pieces vanilla ice cream".
        return skipped[0].role is Role.SHAPE and skipped[-1].words in _PIECES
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
