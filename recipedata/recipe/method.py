"""A recipe's method as moves: what each sentence does, to which foods, how hot and how long."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from recipedata.recipe.lines.line import is_metric
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.steps import Mention, Sentence
from recipedata.recipe.steps.instructions import opens_aside

TECHNIQUES = tomllib.loads(Path(__file__).with_name("techniques.toml").read_text("utf-8"))
#: Where each technique that cooks does so: "oven" or "stove".
HEATS: dict[str, str] = {name: one["heat"] for name, one in TECHNIQUES.items() if "heat" in one}
_BRIEF = frozenset(name for name, one in TECHNIQUES.items() if one.get("is_brief"))
ON_A_BURNER = frozenset({"cook", "fry", "simmer", "grill"})
_BY_VERB = {verb: name for name, one in TECHNIQUES.items() for verb in one["verbs"].split()}
_BY_WORDS = {n: re.compile(rf"\b(?:{t['words']})") for n, t in TECHNIQUES.items() if "words" in t}

#: No more of a sentence's characters are read. One that has so many is garbled.
LONGEST = 1200

#: Advice on storing or varying the dish, which is no part of making it.
_ADVICE = re.compile(
    r"^\W*(?:(?:to )?(?:store|reheat|rewarm)|leftover|do[- ]ahead|make[- ]ahead|alternatively|"
    r"if you|you (?:can|may|could)|or\b|(?:it|they|this|these) (?:will )?keeps?)"
    r"|\b(?:can|may) (?:also )?be (?:made|prepared|stored|kept|frozen|reheated|done|baked)\b"
)
_FORBIDDEN = re.compile(r"\b(?:not|never|no need to|without|don['’]t|no|skip)[ -](?:\w+ ){0,2}$")
#: Words around a food (#) with which a sentence keeps it out of the dish.
_KEPT_OUT = re.compile(
    r"(?:(?:\bnot|\bnever|n['’]t) (?:add|use|include)|\b(?:omit|skip|leav\w+ out|discard)\w*)"
    r" (?:the |any )?#(?! [a-z]+(?<!and)\b)|#[\w ]{0,20} for (?:another|other) use"
)
#: These speak of another time: "while it bakes", "before baking".
_ELSEWHEN = re.compile(
    r"\b(?:while|before|after(?! (?:\d|half|an? ))|during|ready to)\b[^,;:]{0,30}$"
)
#: These say what comes of an order: "bake until the edges brown", "bake it to crisp".
_OUTCOME = re.compile(
    r"\buntil\b(?:(?!\bthen\b)[^,;])*$|\b(?:minutes|oven|hours?) to (?:\w+ and )?$"
    r"|\b(?:they|they will|stays?) $"
)
#: "Do not bake too long" forbids no baking.
_TOO_MUCH = re.compile(
    r"[^.;]{0,25}\b(?:too|over|longer|more than|past|yet|until ready|all the way|fully|completely)"
)
_GOES_ON = re.compile(r"bake |roast|continue ")
_ON_THE_STOVE = re.compile(r"\b(?:heat|flame|burner|skillet|saucepan|pot|wok|microwave|boil|pack)")

#: Words around a time that make it no duration: "stir every 5 minutes", "2 hours ahead".
_NO_DURATION = re.compile(
    r"\b(?:every|after|last|final|first|within|up to|at most|more than|in|keeps?(?: for)?)"
    r"(?: about)? # (?!in the)"
    r"|\b(?:every|beyond|keeps? for(?: up to)?) #"
    r"|(?<!for )# before|# (?:ahead|in advance|into|intervals|bursts|at a time|per p)"
)
_DONE = re.compile(
    r"\b(?:on (?:low|high)\b(?! speed)|side|pink|opaque|tender|golden|skillet|pot|pan)\b"
)
#: With these, a sentence's times are no cooking, though it speaks of heat.
_IDLE = re.compile(
    r"\b(?:dough|manual|mix|rise)\W{1,2}cycle|^\W*soak\b(?!.*\b(?:then|simmer|boil|cook)\b)"
    r"|\b(?:turned|switched)-off oven"
)
_TOO_LONG_TO_COOK = 12 * 60
_TWICE = re.compile(r"[^.;]{0,12}\b(?:per|a|each|on both) sides?\b|[^.;]{0,3}\bon each\b")

#: Words around a temperature that say whose it is.
_INSIDE = re.compile(
    r"(?:thermometer|internal|inside|regist|\breads?\b|reach|thickest|cent(?:er|re)|until|rare)"
    r".*#|\b(?:cook|grill|side|minutes)\b.* to #|\b(?:shows?|at least|hits?) #"
    r"|#[^,;]{0,14}\b(?:inside|internal|in the|on an? )"
)
_IN_OVEN = re.compile(
    r"\b(?<!dutch )(?:oven|bak(?:e|ing)|roast(?:ing)?)\b"
    r"|\bpreheat(?! (?:\w+ ){0,2}(?:griddle|skillet|grill|oil|fryer))"
)
_IN_OIL = re.compile(r"\b(?:oil|fat|fryer|fry|shortening|lard)\b")
#: No food is cooked to more °F inside, and no home oven goes to more °C.
_MOST_INSIDE, _MOST_CELSIUS = 210, 260
#: Heats that are this many °F apart are not one heat in two scales.
_TWO_HEATS = 60

#: The words for each setting of a burner, from the lowest.
FLAMES = (
    r"lowest|very low|(?:keep[- ])?warm setting|defrost|(?:low \()?10% power",
    "low|gentle",
    "medium[- ]low|moderately low",
    "medium|moderate",
    "medium[- ]high|moderately high",
    "high|full power",
    "highest|maximum",
)
_FLAME = re.compile(
    r"\b(?:over|on|to|for) (?:a |the |its |very )*?"
    rf"(?:{'|'.join(f'({words})' for words in FLAMES)})\b(?![- ](?:low|high|\w* ?speed|press))"
)


class Span(NamedTuple):
    """A technique's least and most minutes."""

    technique: str
    low: float
    high: float


class Move(NamedTuple):
    #: The step's place in the method, from 0.
    step: int
    sentence: Sentence
    #: The sentence in lower case.
    text: str
    #: The listed foods that it names, and those of them that no earlier move did.
    foods: frozenset[str]
    new: frozenset[str]
    techniques: frozenset[str]
    #: The techniques that it says not to use.
    forbidden: frozenset[str]
    spans: tuple[Span, ...]
    #: The °F of the "oven", of the frying "oil", "inside" the food, or of any "other" thing.
    #: A heat that is given again in the other scale, and as another heat, is "restated".
    heats: dict[str, float]
    #: The burner's setting, as a place in `FLAMES`.
    flame: int | None
    #: Whether it is a note, or advice on storing or varying the dish.
    is_aside: bool

    @property
    def cooks(self) -> bool:
        return not self.techniques.isdisjoint(HEATS)

    @property
    def cooking_minutes(self) -> float:
        """The most that it states."""
        return sum(span.high for span in self.spans if span.technique in HEATS)

    @property
    def quoted(self) -> str:
        return f"“{self.sentence.text}”"

    def words_before(self, mention: Mention) -> str:
        end = mention.start - self.sentence.start
        return self.text[max(end - 60, 0) : end]

    def words_after(self, mention: Mention) -> str:
        start = mention.end - self.sentence.start
        return self.text[start : start + 60]


def moves_of(recipe: ParsedRecipe) -> Iterator[Move]:
    """A move for each sentence. An aside changes nothing for those after it."""
    metric = is_metric(recipe.lines)
    seen: set[str] = set()
    # What goes on if a sentence does not say. Once the oven is hot, that is baking.
    ongoing, is_oven_idle = "", False
    for number, step in enumerate(recipe.steps):
        for whole in step.sentences:
            is_whole = whole.end - whole.start < LONGEST
            sentence = whole if is_whole else step.part(whole.start, whole.start + LONGEST)
            # Lower case must keep each character in its place.
            text = sentence.text.replace("İ", "I").lower()
            foods = frozenset(_foods(text, sentence))
            is_aside = opens_aside(step.text) or bool(_ADVICE.search(text) and foods <= seen)
            placed, forbidden = _techniques(text, sentence, ongoing)
            spans = _spans(text, sentence, placed, ongoing)
            heats = _heats(text, sentence, metric)
            names = frozenset(name for _, name in placed) | {span.technique for span in spans}
            names |= {"fry"} if "oil" in heats else set()
            new, flame = foods - seen, _flame(text)
            yield Move(
                number, sentence, text, foods, new, names, forbidden, spans, heats, flame, is_aside
            )
            if is_aside:
                continue
            seen |= foods
            lasting = [name for _, name in placed if name not in _BRIEF]
            is_oven_idle = (is_oven_idle or "oven" in heats) and "bake" not in names
            ongoing = lasting[-1] if lasting else ongoing
            if is_oven_idle and ("oven" in heats or ongoing not in ON_A_BURNER):
                ongoing = "bake"


def _foods(text: str, sentence: Sentence) -> Iterator[str]:
    for mention in sentence.foods:
        start, end = mention.start - sentence.start, mention.end - sentence.start
        around = f"{text[max(start - 30, 0) : start]}#{text[end : end + 40]}"
        if mention.listed and not _KEPT_OUT.search(around):
            yield mention.ingredient


def _techniques(
    text: str, sentence: Sentence, ongoing: str
) -> tuple[list[tuple[int, str]], frozenset[str]]:
    """The techniques that a sentence orders, each with its place, and those that it forbids."""
    found = [(at - sentence.start, _BY_VERB[v]) for at, v in sentence.actions if v in _BY_VERB]
    found += [(m.start(), name) for name, words in _BY_WORDS.items() for m in words.finditer(text)]
    names = {name for _, name in found}
    is_in_oven = ("bake" in names or ongoing == "bake") and not _ON_THE_STOVE.search(text)
    placed, forbidden = [], set()
    for at, name in sorted(found):
        before, word = text[max(at - 40, 0) : at], text[at : at + 5]
        # The heat of "heat the oven" cooks nothing yet.
        is_heating_up = "preheat" in names and name in HEATS and not _GOES_ON.match(text, at)
        if _FORBIDDEN.search(before) and not _TOO_MUCH.match(text, at):
            forbidden.add(name)
            continue
        is_outcome = name != "bake" and bool(_OUTCOME.search(before))
        is_outcome = is_outcome or (word == "bubbl" and is_in_oven)
        is_elsewhen = word != "from " and _ELSEWHEN.search(before)
        if not (is_heating_up or is_outcome or is_elsewhen):
            placed.append((at, "bake" if name == "cook" and is_in_oven else name))
    return [(at, name) for at, name in placed if name not in forbidden], frozenset(forbidden)


def _spans(
    text: str, sentence: Sentence, placed: list[tuple[int, str]], ongoing: str
) -> tuple[Span, ...]:
    """Each time belongs to a place directly after it, or else to the last technique before it."""
    spans: list[Span] = []
    end = 0
    for time in sentence.times:
        gap, end = text[end : time.start], time.start + len(time.text)
        if _NO_DURATION.search(f"{text[: time.start][-30:]}#{text[end : end + 20]} "):
            continue
        sides = 2 if _TWICE.match(text, end) else 1
        low, high = time.low * sides, time.high * sides
        if spans and (gap == " to " or gap.endswith((" or ", " or for "))):
            technique, least, most = spans[-1]
            spans[-1] = Span(technique, min(least, low), max(most, high))
        elif spans and gap in (" ", " and ", ", "):
            # "1 hour 20 minutes", which may be the end of a range.
            technique, least, most = spans[-1]
            spans[-1] = Span(technique, least + low * (least == most), most + high)
        else:
            place = end + 1 if text.startswith((" in ", " on "), end) else time.start
            near = [
                name for at, name in placed if at <= place or (place > end and at <= end + 8)
            ] or [n for _, n in placed[:1]]
            lasting = [name for name in near if name not in _BRIEF]
            technique = lasting[-1] if lasting else _implied(text, ongoing, bool(near), low)
            spans.append(Span("rest" if _IDLE.search(text) else technique, low, high))
    return tuple(spans)


def _implied(text: str, ongoing: str, is_stirred: bool, minutes: float) -> str:
    """The technique of a time whose sentence names none: "give it 5 minutes more"."""
    if minutes >= _TOO_LONG_TO_COOK:
        return "rest" if ongoing in HEATS else ongoing or "rest"
    if ongoing in ON_A_BURNER:
        return ongoing
    if is_stirred:
        return "mix"
    return "cook" if ongoing != "bake" and _DONE.search(text) else ongoing or "rest"


def _heats(text: str, sentence: Sentence, metric: bool) -> dict[str, float]:
    """Where a sentence gives one heat in both scales, the first counts."""
    heats: dict[str, float] = {}
    end = 0
    for one in sentence.temperatures:
        scale = one.scale or ("C" if metric and one.degrees <= _MOST_CELSIUS else "F")
        degrees = one.degrees * 1.8 + 32 if scale == "C" else one.degrees
        before, end = text[end : one.start], one.start + len(one.text)
        if heats and len(before) < len(" or ("):
            if one.scale and min(abs(degrees - heat) for heat in heats.values()) > _TWO_HEATS:
                heats["restated"] = degrees
            continue
        if degrees <= _MOST_INSIDE and _INSIDE.search(f"{before[-200:]}#{text[end : end + 30]}"):
            where = "inside"
        else:
            where = (
                "oven"
                if _IN_OVEN.search(text)
                else "oil"
                if _IN_OIL.search(text) and degrees > 140
                else "other"
            )
        heats.setdefault(where, degrees)
    return heats


def _flame(text: str) -> int | None:
    """The last setting that a sentence names. A mixer has settings too."""
    settings = [found.lastindex for found in _FLAME.finditer(text)]
    is_burner = re.search(r"heat|flame|burner|simmer|cook|boil|microwave", text)
    return settings[-1] - 1 if is_burner and settings and settings[-1] else None
