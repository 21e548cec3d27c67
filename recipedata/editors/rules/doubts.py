"""Finds the places in a step where a substitute's name would not make sense."""

import re

from recipedata.editors.rules.rewording import VESSEL, Place, Swap, is_marked

#: What an animal has, or what is done to one, and no substitute has or allows.
ANATOMY = re.compile(
    r"(?i)\b(?:skin(?:s|ned)?|(?:de|back|breast|wish)?bon(?:es?|ed|ing)|truss\w*|cavit(?:y|ies)"
    r"|giblets?|carcass|carv(?:e|ed|ing)|joints?|(?:de)?vein\w*|shell(?:s|ed)?|shuck\w*|\w*beards?"
    r"|(?:breast|fat|flesh|meat|meaty)[ -]sides?|(?:excess|visible|its|the|any|their|of|off) fat"
    r"|render\w*|gristle|membrane|silverskin|sinew|casings?|tails?|claws?|gills?|tentacles?|necks?"
    r"|(?:medium[ -])?rare|pink|opaque|translucent|flakes? (?:easily|with|when)|easily flak\w+"
    r"|juices run|thermometer|internal temperature|butterfl\w+|pound(?:ed)? (?!of)(?=\w+ (?:to|with"
    r"|between|until))|mallet|(?:the|against|across) grain|(?:not|have|they|until \w+) open(?:ed)?"
    r"|unopened)\b"
)
#: The parts of an animal. One that is left over in a sentence belonged to the replaced food.
_PARTS = re.compile(r"(?i)\b(?:legs?|wings?|thighs?|breasts?|drumsticks?|liquor|birds?)\b")
_ITS_LIQUID = re.compile(r"(?i) (?:juices?|liquid|liquor|stock|broth|oil)\b")
#: What is done to a food, and cannot be done to these substitutes.
_UNSUITED = {
    "nutritional yeast": r"melt(?:s|ing)?\b(?! (?:the )?butter)|is melted|has melted|shav|rind"
    r"|grate\b|grater|peeler|curls|slice[sd]? (?:of|the)",
    "egg replacer": r"yolk|whites|crack|separate|boil|poach|scrambl|shell|peel",
    "smoked paprika": r"remove|discard|shred|chop|meat|bone|cut",
    "chickpea": r"flak",
    "kombu": r"flakes",
}
#: Substitutes that a pan or a board can be dusted with.
DUSTS = re.compile(r"flour|starch|meal")
_ANOTHER_NAME = re.compile(r"(?i)[^\W\d_](?<!well)(?<!ly)[-/]$")
#: After a food's name, these show that something else is meant: "the beef ingredients".
_ANOTHER_THING = re.compile(r"(?i) ingredients\b|(?<=pastry) rings?\b")
_ITS_PACKET = re.compile(r"(?i) (?:flavou?r(?:ing)?|seasoning) (?:pack|pouch|sachet)")
_PACKET_OF = re.compile(r"(?i)(?:flavou?r(?:ing)?|seasoning) \w+ (?:from|of) (?:the )?$")
_ONE_OF = re.compile(r"(?i)\b(?:(?:each|one|both) of the|each (?:\d/\d|½)) $")
#: Words that stand for several foods at once. Any other means one, and which is not known.
_COLLECTIVE = frozenset({"cheeses", "meat", "meats", "seafood", "shellfish"})


def unsuited_word(swap: Swap, text: str) -> str | None:
    """A word of the text that suits the old food and not the new one."""
    found = ANATOMY.search(text) if swap.is_flesh and swap.new else None
    if not found and swap.new in _UNSUITED:
        found = re.search(rf"(?i)\b(?:{_UNSUITED[swap.new]})\w*", text)
    return found[0].strip().lower() if found else None


def is_doubtful(sentence: str, place: Place, others: list[Place]) -> bool:
    """Whether the place is better left as written. `others` are the sentence's other foods."""
    before, after = sentence[: place.start], sentence[place.end :]
    written = sentence[place.start : place.end].lower()
    swaps = [swap for swap in place.swaps if swap.new]
    is_packet = _ITS_PACKET.match(after) or _PACKET_OF.search(before)
    if is_packet and not all(is_marked(swap.new or "") for swap in place.swaps):
        return True
    if not swaps:
        return False
    if _ANOTHER_THING.match(sentence, place.end) or f"{before[-4:]}{written}" == "ice cream":
        return True
    # A word in quotes is not meant as it stands: 'you can "flour" the pan with cocoa'.
    if before.endswith(('"', "“")) and after.startswith(('"', "”")):
        return True
    if written in ("buttered", "buttering"):
        return not VESSEL.search(after[:60])
    if written in ("flour", "floured") and not DUSTS.search(swaps[0].new or ""):
        return True
    if written.endswith("ed") and written not in ("floured", "oiled", "salted", "sugared"):
        return not any(written.split()[-1] in swap.old for swap in swaps)
    if _ANOTHER_NAME.search(before) or any(unsuited_word(s, f"{before} {after}") for s in swaps):
        return True
    if all(is_marked(swap.new or "") for swap in swaps):
        return False
    if re.match(r"-\w", after) or before.lower().endswith("tres "):
        return True
    if len({swap.new for swap in swaps}) > 1:
        ends = re.match(r"[.,;]| (?:and|to|in|into|with|on|over|from|for)\b|$", after)
        return not (ends and written in _COLLECTIVE)
    if not swaps[0].is_flesh:
        return False
    spans = [(one.start, one.end + 1) for one in (place, *others)]
    parts = (part.start() for part in _PARTS.finditer(sentence))
    is_part_left = any(not any(start <= at <= end for start, end in spans) for at in parts)
    return is_part_left or bool(_ITS_LIQUID.match(after) or _ONE_OF.search(before))
