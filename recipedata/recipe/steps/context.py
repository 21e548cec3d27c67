"""What the words around a food word make of it: a verb, a comparison, a suggestion."""

import re

from msgspec import Struct

#: Rules look no further than this many characters, so a step of any length takes linear time.
_REACH = 240
#: Some sites put no space between sentences: "Stir well.Serve hot".
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$|(?=[A-Z][a-z]))|\n")
_BRACKETED = re.compile(r"(?<=..)\([^()]*\)")
#: Up to three words that neither start another clause nor bring a food in.
_GAP = r"(?: (?!(?:add|and|but|in|into|on|so|then|to|until|with)\b)[^\s,.;:()]+){0,3}[ -]$"

# These six are also polars patterns, which the search for unlisted foods applies beforehand.
SERVING = r"\bserv(?:e|ed|ing)\b[^.;]*\b(?:with|over|on|onto|alongside)\b"
NOUN_CUE = (
    r"\b(?:the|an?|some|each|of|with|on|onto|over|in|into|add|pour|whip|beat|heat|your|for|more"
    r"|remaining|cups?|tablespoons?|hot|warm|cold|fresh|(?:butter|chill|toast|warm|whipp)ed"
    r"|carve|place|put|remove|return)[ -]+"
)
BOUGHT = (
    r"\b(?:with|frost|ice|favou?rite|purchased|bought|bottled|canned|jarred|ready[ -]made)"
    r"(?: an?| some)? "
)
ADDED = r"\b(?:add|(?:stir|mix|pour) in|cups?(?: of)?|cans?(?: of)?) "
AS_DIRECTED = r"\b(?:as directed|as per|according to|following)\b"
MEASURED = (
    r"(?:\d|[¼-¾⅓⅔]|\b(?:cups?|\w+spoons?|tbsp|tsp|ounces?|oz|g|ml|jars?|cans?|bottles?))"
    r"(?: of)?(?: \w+ed| (?:store|shop)[ -]bought)? "
)
_MEASURED = re.compile(MEASURED + "$")
_AS_DIRECTED = re.compile(r"(?: [\w-]+){0,2},? " + AS_DIRECTED)
_PREPARE = re.compile(r"\b(?:prepare|make|bake)" + _GAP)
_PUT_IN = re.compile(
    r"(?:\b(?:add|with|(?:stir|mix|fold|pour|whisk|blend|toss|put) in|pour|fry|brown|cook|chop"
    r"|grill|bake|poach|sear|season|heat|melt|crush|place|put|lay|arrange|slice)(?: the| some)?"
    r"|\d|\b(?:cups?|(?:table|tea)spoons?|tbsp|tsp|ounces?|oz|pounds?|lbs?|splash|dash"
    r"|g|grams?|kg|ml)(?: of)?)"
    r"(?: \w+ed| fresh)? $"
)
#: What may follow a noun that ends its phrase.
_PHRASE_END = re.compile(
    r"\s*(?:$|[,:()&]|(?:and|or|in|into|on|onto|over|to|for|with|until|at|then|if|a|as|\w+ly"
    r"|fillets?|pieces?|slices?|well)\b)"
)
_ADDED = re.compile(ADDED + "$")
_BOUGHT = re.compile(BOUGHT + "$")
_SERVING = re.compile(SERVING)
_NOUN_CUE = re.compile(NOUN_CUE + "$")
_OBJECT = re.compile(r" (?:the|an?|it|them|each|all|your|together|out|up|down|both|one)\b")
_CLAUSE_START = re.compile(r"(?:[:(,]|\b(?:then|to|\w+ly|now|first|next|and|or|you|not))\s*$")

_COMPARISON = re.compile(
    r"\b(?:resembl\w+|(?<!you )(?<!d )(?<!\bi )(?<!we )like|similar to|as (?:you would|for|with)"
    r"|as (?!well|soon|much|many|little|long|you)\w+ as|(?:bigg|larg|small|thick|thinn)er than"
    r"|(?:consistency|texture|size|shape|thickness|colou?r|appearance|look|form) (?:of|is)"
    r"|colou?r of \w+ with|as (?:if|though) \w+ (?:were|was))" + _GAP
)
_LIKENESS = re.compile(
    r"[ -](?:sized?|like|style|type|shape[ds]?|consistency|texture|colou?r(?:ed)?|free|fashion"
    r"|flavou?r(?:ed)?|pattern|lovers?|eaters?)\b"
)
_RESULT = re.compile(
    r"\b(?:(?:blend|cut|form|grind|ground|\w*process|pulse|shape|slice|spirali[sz]e|mou?ld)\b"
    r"(?: [\w/-]+){0,6} into"
    r"|(?:blend|grind|process|pulse|pur[eé]e|whizz?|blitz)(?:(?: [\w/-]+){1,7} (?:in)?to an?| to)"
    r"|(?:pur[eé]e|roll(?: \w+){0,2}) into|to (?:create|form|make)|forms|forming|taste the)" + _GAP
)
_TAKING_OUT = re.compile(r"\b(?:scoop|scrape|spoon|dig|hollow|squeeze|extract|discard)\b")
_OUT = re.compile(r"\b(?:out|extract|discard)\b")
_STUFFING = re.compile(r"\b(?:stuff|cavity of|cavities of)" + _GAP)
_NEGATION = re.compile(
    r"\b(?:instead of|in (?:place|lieu) of|rather than|without|no(?! more than| longer)|non"
    r"|(?<!not )(?<!n['’]t )(?<!never )(?:omit\w*|skip|avoid|leave out|left out)|replaces?"
    r"|(?:substitute|replacement|alternative) (?:for|to)|no need (?:to|for)|not necessary to"
    r"|(?:not|never|don['’]?t) (?:add|(?:put|stir|mix) in)"
    # "Do not add the egg" has none, but "do not overbeat the egg" has one.
    r"|(?:not|never|don['’]?t)(?=[ -]$| (?:an?|the|as|be|in|on|of|for|from|with|just|really|use"
    r"|put|include|need|substitute|have|want|eat|like|grease|top|serve|taste|contain)\b))" + _GAP
)
_CREDIT = re.compile(r"^by |\b(?:(?:photo|photograph|recipe)s? by|courtesy of|adapted|reprinted)\b")

_PRAISE = (
    "awesome|best|delicious|excellent|fantastic|good|great|ideal|lovely|nice|perfect"
    "|splendid|tasty|terrific|wonderful|yummy"
)
_WITH = r"(?:alongside|as|atop|for|in|on|onto|over|with)\b"
_OFFER = re.compile(
    rf"\b(?:(?:serv(?:e|ed|es)|eat(?:en)?|enjoy(?:ed)?)\b.*\b{_WITH}"
    rf"|(?:pairs?|go(?:es)?|serving|{_PRAISE})(?: \w+)?? {_WITH}"
    r"|(?:accompan\w+|garnish\w*|decorate|offer|pass(?! .*through)|to serve|for serving)\b"
    r"|(?:surround with|enough (?:to|for)|(?:over|on|onto) your favou?rite|replace .* with)\b"
    r"|(?:make (?:it|this) (?:an?|into)|to make .*, (?:simply|just))\s"
    r"|(?:(?:reserve|save) .*for|pack .* along with|leftovers|toppings? ?:|companion)(?!\w)"
    r"|(?:i|we)(?: \w+ly| always| just)? (?:used?|add(?:ed)?|made|tried|think|find|enjoy)\b"
    r"|my \w+ (?:likes?|loves?|prefers?)\b|(?:meat[ -](?:eater|lover)|non[ -]?veg\w+)s?\b"
    r"|use[ds]?(?: it| this| them| the \w+)? (?:as|on|in|for|over|to|with)\b"
    r"|(?:(?:you|also|one) (?:can|could|might)|can (?:add|use)|may|perhaps|try|feel free"
    r"|some(?:times| people)|such as|for example|e\.g|(?:i|we) (?:like|love|prefer|often|have|also)"
    r"|suggest\w*|recommend\w*|the following|ideas?)\b)"
)
_OR = re.compile(r", or\b|\(or\b|\bor(?: (?!more|less|so|until|(?:an)?other)[a-z-]+)? $")
_SLASH = re.compile(r"(?!\bw)[a-z] ?/ ?$")
_OPTION = re.compile(
    r"\b(?:optional\w*|(?:as|when) desired|variations?|alternat(?:ive|ively|ely(?= ?,))"
    r"|if (?:you(?:'d|'re)? |so )?(?:desire|like|wish|want|prefer|choose|us|add|serv)\w*"
    r"|substitut(?:e|ed|ing)|instead|on the side|for (?:serving|dipping|garnish))\b"
)
_OFFERED = re.compile(
    r"(?:, [\w-]+(?: [\w-]+)?(?=,| or ))*\s*,? \(?or (?!until|so\b|more\b|to\b)| ?/ ?[a-z]"
    r"|(?: \w+)?(?:(?:,? and|,) (?!it\b|they\b|this\b)\w+){0,4}(?: all| both| also)?"
    r" (?:(?:can|could|may) (?:also )?be (?:add|us|serv)ed"
    r"|(?:is|are|would be|go|goes|works?|makes?)(?: also| very| just| as| an?)*"
    rf" (?:well|fine|{_PRAISE}))"
)
_CONDITION = re.compile(
    r"(?<!see )(?<!check )(?<!even )(?<!as )\b(?:if|unless|in case)\b|^\W*should\b"
)
#: The rest of a clause, which may list more foods.
_CLAUSE = re.compile(r"(?:(?!\b(?:then|until)\b|\band(?: \w+){3}).)*")
ASIDES = r"(?:variations?|notes?|tips?|options?|suggestions?)"
_ASIDE = re.compile(rf"\b{ASIDES}\s*[:-]|\b(?:variations?|version)\b")
_PUT_ON = re.compile(r"(?:^|\b(?:and|then) )(?:spoon|pour|spread|drizzle|brush|rub) (?:over|on)")
#: "Serve with Kerala Chicken Curry Recipe", as sites write a link.
_RECIPE_NAME = re.compile(r"(?: [A-Z][\w-]*){0,5} Recipe\b")


class Context(Struct, frozen=True):
    """The lower-case text on each side of a phrase within its sentence, and `earlier` ones too."""

    before: str
    after: str
    earlier: str
    #: It is in the name of another recipe.
    is_link: bool

    @classmethod
    def around(cls, text: str, start: int, end: int) -> "Context":
        earlier = text[max(start - _REACH, 0) : start]
        before = _SENTENCE_END.split(earlier)[-1]
        after = _SENTENCE_END.split(text[end : end + _REACH], maxsplit=1)[0]
        is_link = "Recipe" in after and text[start].isupper() and bool(_RECIPE_NAME.match(after))
        return cls(before.lower(), after.lower(), earlier.lower(), is_link)

    def follows_noun_cue(self) -> bool:
        return bool(_NOUN_CUE.search(self.before[-20:]))

    def is_verb(self, *, food_before: bool, food_after: bool) -> bool:
        """Of a word that may be a verb: "cream the sugar", but not "add milk and cream"."""
        if self.follows_noun_cue() or self.after.startswith(" mixture"):
            return False
        if food_after or not self.before.strip() or _OBJECT.match(self.after):
            return True
        return not food_before and bool(_CLAUSE_START.search(self.before[-20:]))

    def is_put_in(self, *, food_before: bool) -> bool:
        """Of a homonym: "add the sole", but not "pluck out the thyme" or "add a speck of salt"."""
        is_object = food_before or _PUT_IN.search(self.before[-40:])
        return bool(is_object and _PHRASE_END.match(self.after))

    def is_comparison(self) -> bool:
        """As in "resembles bread crumbs" and "pea-sized"."""
        return bool(_LIKENESS.match(self.after) or _COMPARISON.search(self.before[-60:]))

    def is_result(self) -> bool:
        """As in "grind the oats into a flour"."""
        return bool(_RESULT.search(self.before[-80:]))

    def is_taken_out(self) -> bool:
        """As in "scoop the meat out of the figs"."""
        before = self.before[-40:]
        return bool(_TAKING_OUT.search(before) and _OUT.search(before + self.after[:5]))

    def is_glossed_with(self, food: str) -> bool:
        """As in "a floured (rice flour) board"."""
        return self.after.startswith(" (") and f" {food}" in self.after.partition(")")[0]

    def is_stuffed(self) -> bool:
        return bool(_STUFFING.search(self.before[-60:]))

    def is_covered(self) -> bool:
        """As in "spoon over the cookies"."""
        return bool(_PUT_ON.search(self.before))

    def is_made_elsewhere(self) -> bool:
        """As in "prepare the cake as directed"."""
        return bool(_AS_DIRECTED.match(self.after) and _PREPARE.search(self.before[-60:]))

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

    def is_measured(self) -> bool:
        """As in "add 1 cup peanut sauce"."""
        return bool(_MEASURED.search(self.before[-40:]))

    def is_added(self) -> bool:
        """As in "add chili con carne", where "add the curry" would be one made earlier."""
        return bool(_ADDED.search(self.before[-12:]))

    def is_served_with(self) -> bool:
        return not self.is_definite() and bool(_SERVING.search(self.before))

    def is_suggestion(self) -> bool:
        """A serving suggestion, an option, an alternative, a variation or a condition."""
        # A bracket speaks of the food just before it, not of the whole sentence.
        before, after = unbracketed(self.before), unbracketed(self.after)
        return bool(
            self.is_link
            or _OFFER.search(before)
            or ("or" in before and _OR.search(before))
            or _SLASH.search(before[-5:])
            or _OFFERED.match(after)
            or _OPTION.search(f"{before} {after}")
            or _ASIDE.search(self.earlier)
            or self._is_conditional(before, after)
        )

    @staticmethod
    def _is_conditional(before: str, after: str) -> bool:
        if not any(word in before or word in after for word in ("if", "unless", "case", "should")):
            return False
        clause = _CLAUSE.match(after)
        return bool(_CONDITION.search(f"{before} {clause[0] if clause else ''}"))


def unbracketed(text: str) -> str:
    return _BRACKETED.sub("", text) if "(" in text else text
