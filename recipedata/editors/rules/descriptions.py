"""Decides which of a line's words around a food's name also hold for its substitute."""

import re
from typing import NamedTuple

from recipedata.editors.rules.rewording import Renaming, is_marked
from recipedata.recipe.lines import Line

#: What an animal has, and no substitute.
ANATOMY = re.compile(
    r"(?i)\b(?:skin(?:s|ned)?|(?:de|back|breast)?bon(?:es?|ed|ing)|giblets?|joints?|(?:de)?vein\w*"
    r"|shell(?:s|ed)?|shuck\w*|\w*beards?|fat|gristle|membrane|silverskin|casings?|tails?|claws?"
    r"|tentacles?|necks?|butterfl\w+|pounded|(?:the|against|across) grain|ribs?|serving pieces)\b"
)
#: Preparations of meat that also apply to its substitute, and brackets that do.
_PREPARATION = re.compile(
    r"(?i)(?P<link>[,;]| -| and| then)(?: meat|(?P<each> each)(?: \w+)?)? (?P<words>(?:\w+ly )?"
    r"(?:(?P<verb>cooked|drained|flaked)\b|(?:chopped|crumbled|cubed|cut (?:\w+ )?(?:in|into|up)"
    r"|diced|divided|minced|optional|or (?:more|to)|shredded|sliced|to taste)\b[^,;()]*))"
    r"| ?\((?:about|optional|\d)[^()]*\)"
)
_RESERVED = re.compile(r"(?i) (?:and|with) (?:\w+ )?(?:liquid|liquor|juices?)\b.*")
_OF_AN_ANIMAL = re.compile(r"(?i)\b(?:ribs?|per (?:pound|lb)|count)\b")
#: How meat is sold.
_SOLD = re.compile(
    r"(?i)(?<![\w/-])(?:(?:un)?peeled|deveined|shelled|raw|unc(?:ook|ur)ed|(?:tail|shell|head)-on"
    r"|[5-9]\d/[1-4]?\d|\d\d ?%(?:[ -](?:lean|fat(?:[ -]free)?))?)(?:,| and)? "
)
#: What is done to a replaced food, and not to these substitutes.
_NOT_DONE_TO = {
    "nutritional yeast": re.compile(
        r"(?i)(?:, | \(|\b)(?:\w+ly |fresh )?(?:grated|shredded|shaved)(?:\)|(?<=\w) (?=$))?"
    ),
    "firm tofu": re.compile(
        r"(?i)(?:, )?\b(?:(?:hard|soft)[ -]?(?:boiled|cooked)|peeled)(?: and(?= )| $)?"
    ),
}
_STATE = re.compile(
    r"(?i)\b(?:very cold|cold|chilled|(?:luke)?warm(?:ed)?|hot(?! \w*(?:italian|sausage))|boiling"
    r"|melted|softened|scalded|room[- ]temperature)\b"
)
_CUT = re.compile(
    r"(?i)\b(?:(?:finely|thinly|coarsely|roughly) )?"
    r"(?:(?:each )?cut (?:\w+(?:wise|ly) )?in(?:to)? [^,;()]*"
    r"|(?:broken|torn) in(?:to)? [^,;()]*|chopped|crumbled|cubed|diced|minced|shredded|sliced"
    r"|grated|shaved|crushed|julienned)"
)
_GRAIN = re.compile(r"(?i) (?:across|against|with) (?:the )?grain")
_PURPOSE = re.compile(
    r"(?i), divided\b| \((?:optional|for [a-z]+)\)|, optional\b|, plus \d[\d/ ]*[a-z]+$"
    r"|,? (?:or (?:more )?)?(?:to taste|to cover|as needed)"
    r"|,? seasoned with salt(?: and (?:black )?pepper)?"
    r"|[,;]? \(?plus (?:more|extra|additional)\b[\w ]*\)?$"
    r"|,? for (?:the )?(?!shell|cartil|bone)[a-z]+(?: [a-z]+)?$"
)
#: A sachet that is packed with a food.
PACKET = re.compile(
    r"(?i)\b(?:flavou?r(?:ing)?|seasoning|spice|sauce|cheese|soup)s? "
    r"(?:pack(?:et|age)?|pouch|sachet|envelope)(?:e?s)?\b"
)
_WITH_PACKET = re.compile(rf"(?i),? \(?(?:with|including) (?:the |its )?{PACKET.pattern[4:]}\)?")
_BRAND = re.compile(
    r"(?:[A-Z][\w'’&.-]* (?:& )?){0,3}[A-Z][\w'’&.-]*[®™] "
    r"(?:(?:Premium|Original|Classic|Real|Brand) )*|\b(?:[A-Z]{4,} )+(?=[A-Z][a-z])"
)
_CANNED_IN = re.compile(
    r"(?i),? \(?(?:packed )?(?:in|with) (?:\w+[ -]){0,2}(?:syrup|juice)\b\)?(?! reserved)"
)
_DRAINED = re.compile(r"(?i)\b(?:well[ -]|un)?drained\b")


class Kept(NamedTuple):
    """What a new line may keep of an old one. All but the name have their own space or comma."""

    #: The food's own, less its brand and what it is canned in.
    name: str
    state: str
    cut: str
    #: All that follows the food's name, but for its purpose. If nothing does, its cut.
    rest: str
    purpose: str


def kept_words(line: Line) -> Kept:
    """
    >>> from recipedata.food.lexicon import built_in_lexicon
    >>> from recipedata.recipe.lines import read_line
    >>> kept_words(read_line("2 cups cold ham, boned, diced (optional)", built_in_lexicon()))[1:]
    ('cold ', ', diced', ', boned, diced', ' (optional)')
    """
    head = re.split(r",| - ", line.text)[0]
    rest, state = line.text.removeprefix(head), _STATE.search(line.text)
    found = _CUT.search(_GRAIN.sub("", rest)) or _CUT.search(head.replace("crumbs", "crushed"))
    purpose = "".join(one[0] for one in _PURPOSE.finditer(line.text))
    cut = f", {found[0].lower().strip()}" if found and not ANATOMY.search(found[0]) else ""
    # In "peeled, cored and chopped pears", the name comes after the comma.
    rest = "" if any(food in rest and food not in head for food in line.foods[:1]) else rest
    brand = set(re.findall(r"[^\s®™]+", " ".join(_BRAND.findall(line.text))))
    name = " ".join(word for word in line.name.split() if word.rstrip("®™") not in brand)
    name = _CANNED_IN.sub("", name or line.name)
    rest = _CANNED_IN.sub("", rest.removesuffix(purpose)).replace("syrup", "juice") or cut
    if (drained := _DRAINED.search(head)) and not _DRAINED.search(name + rest):
        rest = f", {drained[0].lower()}{rest}"
    return Kept(
        name,
        f"{state[0].lower()} " if state else "",
        cut,
        rest,
        re.sub("^ plus", ", plus", purpose),
    )


def without_brand(text: str) -> str:
    """
    >>> without_brand("1 can ACME® Premium Apricot Filling")
    '1 can Apricot Filling'
    """
    return _BRAND.sub("", text)


def without_packet(text: str) -> str:
    """A line less "with seasoning packet"."""
    return _WITH_PACKET.sub("", text)


def described(before: str, after: str, swap: Renaming, *, is_canned: bool) -> tuple[str, str]:
    """The words before and after a food's name, less those that do not suit its substitute."""
    if swap.is_flesh:
        before, after = _SOLD.sub("", before), _preparation(after, swap.new or "", is_canned)
    elif unsuited := _NOT_DONE_TO.get(swap.new or ""):
        before = unsuited.sub("", before)
        after = unsuited.sub(lambda found: "," if found[0].endswith(" and") else "", after)
    return before, after


def _preparation(after: str, new: str, is_canned: bool) -> str:
    verbs = {
        "cooked": "cooked" if is_marked(new) else "",
        "drained": "drained" if is_canned else "",
        "flaked": "mashed" if new == "chickpea" else "flaked",
    }
    kept, end = "", -1
    for found in _PREPARATION.finditer(after):
        words = _RESERVED.sub("", found["words"] or found[0])
        words = verbs[found["verb"].lower()] if found["verb"] else words
        if not words or ANATOMY.search(words) or _OF_AN_ANIMAL.search(words):
            continue
        if link := found["link"]:
            kept += f"{link if link in (',', ' -') or found.start() == end else ','} "
        # Only a substitute that comes in the same pieces has each of them cut.
        words = f"each {words}" if found["each"] and is_marked(new) else words
        kept, end = kept + words, found.end()
    return kept
