"""What the words around a food word make of it: a verb, a tool, a comparison, a suggestion."""

import re
from typing import NamedTuple

#: Rules look no further than this many characters, so a step of any length takes linear time.
_REACH = 240
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|\n")
_WORD = r"[^\s,.;:()]+"

_COMPARISON = re.compile(
    r"\b(?:resembl\w+|(?<!you )(?<!d )like|similar to|as (?:you would|for|with)|as \w+ as|than"
    r"|(?:consistency|texture|size|shape|thickness|colou?r|appearance|look) (?:of|is)"
    r"|(?:shaped?|forms?|formed|rolled) (?:\w+ )?into an?)"
    rf"(?: {_WORD}){{0,3}}[ -]$"
)
_LIKENESS = re.compile(
    r"[ -](?:sized?|like|style|shaped?|consistency|texture|colou?red|free|fashion)\b"
)
_NEGATION = re.compile(
    r"\b(?:instead of|in (?:place|lieu) of|rather than|without|no|non|omit\w*|skip|avoid|never"
    r"|leave out|left out|not|don'?t|replaces?|(?:substitute|replacement|alternative) (?:for|to))"
    rf"(?: (?!until|with|add|but|then){_WORD}){{0,3}}[ -]$"
)
_NOUN_CUE = re.compile(
    r"\b(?:the|an?|some|each|of|with|on|onto|over|in|into|add|pour|whip|beat|heat|your|for|more"
    r"|remaining|cups?|tablespoons?|hot|warm|cold|fresh|\w+ed)[ -]$"
)
_OBJECT = re.compile(r" (?:the|an?|it|them|each|all|your|together|out|up|down|both|one)\b")
_CLAUSE_START = re.compile(
    r"(?:^|[:(]|\b(?:then|to|\w+ly|now|first|next|and|or|you|will|not)|,)\s*$"
)
#: Also a polars pattern: only steps that match it can offer another dish.
SERVING = r"(?i)\bserv(?:e|ed|ing)\b[^.;]*\b(?:with|over|on|alongside)\b"
_SERVING = re.compile(SERVING)
_SERVED_WITH = re.compile(
    r"\b(?:serv(?:e|ed|es|ing)|eat(?:en)?|enjoy(?:ed)?|pairs?|go(?:es)?|good|great|nice|delicious"
    r"|excellent|wonderful|perfect|lovely|tasty|yummy|best|fantastic|ideal|terrific)\b"
    r".*\b(?:with|over|on|onto|in|alongside|atop|beside|for|as|to|into)\b"
    r"|\b(?:accompan\w+|garnish\w*|decorate|pass|offer|to serve)\b"
    r"|\buse[ds]? (?:\w+ ){0,3}(?:as|on|in|for|over|to|with)\b"
)
_OPTION = re.compile(
    r"\b(?:optional\w*|if (?:you(?:'d|'re)? |so )?(?:desire|like|wish|want|prefer|choose|us)\w*"
    r"|(?:as|when) desired|variations?|alternat(?:ive|ively|ely,)|substitut\w+|feel free|suggest\w*"
    r"|can|could|may|might|try|sometimes|such as|for example|e\.g|recommend\w*|i|we)\b(?! of)"
)
_ASIDE = re.compile(r"\b(?:variations?|notes?|tips?|options?|suggestions?|ideas?)\s*[:-]")
_ALTERNATIVE_BEFORE = re.compile(rf"\bor(?: {_WORD}){{0,2}} $")
_ALTERNATIVE_AFTER = re.compile(r"\s*,? \(?or (?!until|so\b|more\b|to\b)")


class Context(NamedTuple):
    """The lower-case text on each side of a phrase, within its sentence and within its step."""

    before: str
    after: str
    earlier: str

    @classmethod
    def around(cls, text: str, start: int, end: int) -> "Context":
        earlier = text[max(start - _REACH, 0) : start].lower()
        later = text[end : end + _REACH].lower()
        return cls(_SENTENCE_END.split(earlier)[-1], _SENTENCE_END.split(later, 1)[0], earlier)

    def is_comparison(self) -> bool:
        """ "resembles bread crumbs", "pea-sized"."""
        return bool(_LIKENESS.match(self.after) or _COMPARISON.search(self.before[-60:]))

    def is_negated(self) -> bool:
        """ "instead of butter", "do not flour the pan"."""
        return bool(_NEGATION.search(self.before[-60:]))

    def is_verb(self, *, food_before: bool, food_after: bool) -> bool:
        """Whether a word that may be a verb is one: "cream the sugar", not "add milk and cream"."""
        if _NOUN_CUE.search(self.before[-20:]):
            return False
        if not self.before.strip() or _OBJECT.match(self.after):
            return True
        return bool(_CLAUSE_START.search(self.before[-20:])) and (food_after or not food_before)

    def is_definite(self) -> bool:
        return self.before.endswith("the ")

    def is_served_with(self) -> bool:
        return bool(_SERVING.search(self.before))

    def is_suggestion(self) -> bool:
        """A serving suggestion, an option, an alternative or a variation."""
        return bool(
            _SERVED_WITH.search(self.before)
            or _OPTION.search(f"{self.before} {self.after}")
            or _ASIDE.search(self.earlier)
            or _ALTERNATIVE_BEFORE.search(self.before[-40:])
            or _ALTERNATIVE_AFTER.match(self.after)
        )
