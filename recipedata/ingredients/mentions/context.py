"""What the words around a food word make of it: a verb, a comparison, a suggestion."""

import re

from msgspec import Struct

#: Rules look no further than this many characters, so a step of any length takes linear time.
_REACH = 240
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|\n")
_BRACKETED = re.compile(r"(?<=..)\([^()]*\)")
#: Up to three words that neither start another clause nor bring a food in.
_GAP = r"(?: (?!(?:add|and|but|in|into|on|so|then|to|until|with)\b)[^\s,.;:()]+){0,3}[ -]$"

# These three are also polars patterns, which the search for unlisted foods applies beforehand.
SERVING = r"\bserv(?:e|ed|ing)\b[^.;]*\b(?:with|over|on|alongside)\b"
NOUN_CUE = (
    r"\b(?:the|an?|some|each|of|with|on|onto|over|in|into|add|pour|whip|beat|heat|your|for|more"
    r"|remaining|cups?|tablespoons?|hot|warm|cold|fresh|(?:butter|chill|toast|warm|whipp)ed)[ -]+"
)
BOUGHT = (
    r"\b(?:with|favou?rite|purchased|bought|bottled|canned|jarred|ready[ -]made)(?: an?| some)? "
)
_BOUGHT = re.compile(BOUGHT + "$")
_SERVING = re.compile(SERVING)
_NOUN_CUE = re.compile(NOUN_CUE + "$")
_OBJECT = re.compile(r" (?:the|an?|it|them|each|all|your|together|out|up|down|both|one)\b")
_CLAUSE_START = re.compile(r"(?:[:(,]|\b(?:then|to|\w+ly|now|first|next|and|or|you|not))\s*$")

_COMPARISON = re.compile(
    r"\b(?:resembl\w+|(?<!you )(?<!d )(?<!\bi )(?<!we )like|similar to|as (?:you would|for|with)"
    r"|as (?!well|soon|much|many|little|long|you)\w+ as|(?:bigg|larg|small|thick|thinn)er than"
    r"|(?:consistency|texture|size|shape|thickness|colou?r|appearance|look) (?:of|is))" + _GAP
)
_LIKENESS = re.compile(
    r"[ -](?:sized?|like|style|type|shape[ds]?|consistency|texture|colou?r(?:ed)?|free|fashion"
    r"|flavou?r(?:ed)?)\b"
)
_RESULT = re.compile(
    r"\b(?:(?:blend|cut|form|grind|ground|\w*process|pulse|shape|slice|spirali[sz]e)\b"
    r"(?: [\w-]+){0,5} into"
    r"|(?:blend|grind|process|pulse) to"
    r"|to (?:create|form|make)|forms)" + _GAP
)
_NEGATION = re.compile(
    r"\b(?:instead of|in (?:place|lieu) of|rather than|without|no|non|omit\w*|skip|avoid|never"
    r"|leave out|left out|not|don['’]?t|replaces?|(?:substitute|replacement|alternative) (?:for|to)"
    r"|no need (?:to|for)|not necessary to)" + _GAP
)
_CREDIT = re.compile(r"^by |\b(?:(?:photo|photograph|recipe)s? by|courtesy of|adapted|reprinted)\b")

_PRAISE = (
    "awesome|best|delicious|excellent|fantastic|good|great|ideal|lovely|nice|perfect"
    "|splendid|tasty|terrific|wonderful|yummy"
)
_WITH = r"(?:alongside|as|atop|for|in|on|over|with)\b"
_OFFER = re.compile(
    rf"\b(?:(?:serv(?:e|ed|es)|eat(?:en)?|enjoy(?:ed)?)\b.*\b{_WITH}"
    rf"|(?:pairs?|go(?:es)?|serving|{_PRAISE})(?: \w+)?? {_WITH}"
    r"|(?:accompan\w+|garnish\w*|decorate|offer|pass(?! .*through)|to serve|for serving)\b"
    r"|use[ds]?(?: it| this| them| the \w+)? (?:as|on|in|for|over|to|with)\b"
    r"|(?:(?:you|also|one) (?:can|could|might)|can (?:add|use)|may|perhaps|try|feel free"
    r"|some(?:times| people)|such as|for example|e\.g|(?:i|we) (?:like|love|prefer|often|have|also)"
    r"|suggest\w*|recommend\w*|the following|ideas?)\b)"
)
_OR = re.compile(r", or\b|\(or\b|\bor(?: (?!more|less|so|until)[a-z-]+)? $")
_SLASH = re.compile(r"[a-z] ?/ ?$")
_OPTION = re.compile(
    r"\b(?:optional\w*|(?:as|when) desired|variations?|alternat(?:ive|ively|ely(?= ?,))"
    r"|if (?:you(?:'d|'re)? |so )?(?:desire|like|wish|want|prefer|choose|us|add|serv)\w*"
    r"|substitut(?:e|ed|ing)|instead|on the side|for (?:serving|dipping|garnish))\b"
)
_OFFERED = re.compile(
    r"\s*,? \(?or (?!until|so\b|more\b|to\b)| ?/ ?[a-z]"
    r"|(?: \w+)? (?:(?:can|could|may) (?:also )?be (?:add|us|serv)ed"
    rf"|(?:is|are|would be|go|goes|works?)(?: also| very)* (?:well|fine|{_PRAISE}))"
)
_REMARK = re.compile(
    r"^\W*(?:the|this|these|it|they|she|he|my|some)\b"
    r"|\b(?:until|as the)\b(?:(?!,|\b(?:add|then|with|in|into)\b).)*$"
)
_STATEMENT = re.compile(r"(?: \w+)? (?:is|are|was|were)\b")
_ASIDE = re.compile(r"\b(?:variations?|notes?|tips?|options?|suggestions?)\s*[:-]")


class Context(Struct, frozen=True):
    """The lower-case text on each side of a phrase within its sentence, and `earlier` ones too."""

    before: str
    after: str
    earlier: str

    @classmethod
    def around(cls, text: str, start: int, end: int) -> "Context":
        earlier = text[max(start - _REACH, 0) : start].lower()
        later = text[end : end + _REACH].lower()
        before = _SENTENCE_END.split(earlier)[-1]
        return cls(before, _SENTENCE_END.split(later, maxsplit=1)[0], earlier)

    def follows_noun_cue(self) -> bool:
        return bool(_NOUN_CUE.search(self.before[-20:]))

    def is_verb(self, *, food_before: bool, food_after: bool) -> bool:
        """Of a word that may be a verb: "cream the sugar", but not "add milk and cream"."""
        if self.follows_noun_cue() or self.after.startswith(" mixture"):
            return False
        if food_after or not self.before.strip() or _OBJECT.match(self.after):
            return True
        return not food_before and bool(_CLAUSE_START.search(self.before[-20:]))

    def is_comparison(self) -> bool:
        """As in "resembles bread crumbs" and "pea-sized"."""
        return bool(_LIKENESS.match(self.after) or _COMPARISON.search(self.before[-60:]))

    def is_result(self) -> bool:
        """As in "grind the oats into a flour"."""
        return bool(_RESULT.search(self.before[-80:]))

    def is_negated(self) -> bool:
        """As in "instead of butter" and "do not flour the pan"."""
        return bool(_NEGATION.search(self.before[-60:]))

    def is_name(self) -> bool:
        """Of a person or a book in a credit, or of a look-alike in quotes: the "steaks"."""
        is_quoted = self.before.endswith(tuple("\"'“‘"))
        return is_quoted or bool(_CREDIT.search(self.before))

    def is_definite(self) -> bool:
        return self.before.endswith("the ")

    def is_bought(self) -> bool:
        """As in "frost with your favorite frosting"."""
        return bool(_BOUGHT.search(self.before[-30:]))

    def is_served_with(self) -> bool:
        return not self.is_definite() and bool(_SERVING.search(self.before))

    def is_suggestion(self) -> bool:
        """A serving suggestion, an option, an alternative or a variation."""
        # A bracket speaks of the food just before it, not of the whole sentence.
        before, after = _unbracketed(self.before), _unbracketed(self.after)
        return bool(
            _OFFER.search(before)
            or ("or" in before and _OR.search(before))
            or _SLASH.search(before[-4:])
            or _OFFERED.match(after)
            or _OPTION.search(f"{before} {after}")
            or _ASIDE.search(self.earlier)
        )

    def is_remark(self) -> bool:
        """Whether the words speak of a food without telling the cook to add it."""
        is_subject = len(self.before.split()) < 2 and _STATEMENT.match(self.after)
        return bool(is_subject or _REMARK.search(self.before))


def _unbracketed(text: str) -> str:
    return _BRACKETED.sub("", text) if "(" in text else text
