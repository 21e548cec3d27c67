"""Derives a base from a real recipe, by putting the usual food back for each substitute."""

import re
from collections.abc import Iterable

from recipedata.food.lexicon import Lexicon
from recipedata.food.reversals import Reversal, claims, pattern, reversals, telltales
from recipedata.recipe.amounts import write_amount
from recipedata.recipe.lines import Line, read_line
from recipedata.recipe.request import Recipe

_EXAMPLE = re.compile(r"(?i),? ?\((?:such as|like|e\.g|i\.?e)\b[^()]*\)|, such as .*")
#: A brand, a footnote or a remark, which may hold only for the substitute.
_REMARK = re.compile(r"[®™*]|\((?!optional|about|or more|\d)|\b(?:preferably|see|recipe|such as)\b")
_PARTED = re.compile(r"(?i)\b(?:plus|divided|optional)\b")
_AMOUNT_BEFORE = r"(?:\d|cups?|\w+spoons?|ounces?|cans?|pack\w+|remaining) (?:of )?(?:the )?"
_BRACKET = re.compile(r"\([^()]*\)")
#: What is left at the ends of a title when its claim has gone.
_LOOSE_ENDS = re.compile(r"(?i)^(?:[ ,/&:-]|(?:and|a|an|n'?) )+|(?:[ ,/&:-]|\band)+$")
_BROKEN_TITLE = re.compile(
    r"(?i) [,'/]|\w- | -\w|, (?:and\b|&)|\b(?:an [^aeiou]|a [aeiou])"
    r"|\b(?:and|but|yet) (?:and|but|with)\b|^(?:but|yet|girl|style)\b|\bversion\b"
)
#: A food that is named twice running, as in "the eggs and egg".
_DOUBLED = re.compile(r"(?i)\b([a-z]{3,}?(?: [a-z]+)?)s?,? (?:(?:and|or|with) )?(?:the )?\1s?\b")
#: The share by which rounding may change an amount.
_NEAR = 0.15


class IrreversibleError(Exception):
    """Its argument is the code of the reason."""


def base_of(real: Recipe, diet: str, lexicon: Lexicon) -> tuple[Recipe, list[str]]:
    """The recipe with the usual foods, and the names of the substitutes that it had."""
    title, lines, steps = _without_claims(real.title, diet), list(real.ingredients), real.steps
    names = []
    for name, reversal in reversals()[diet].items():
        own = {at: text for at, text in enumerate(lines) if pattern(reversal.words).search(text)}
        if not own or not _applies(reversal, real, own.values()):
            continue
        others = "\n".join(text for at, text in enumerate(lines) if at not in own)
        is_shared = any(pattern(short).search(others) for short in reversal.also)
        title, before = _reworded(title, reversal), title
        if is_shared or (title != before and not reversal.names_dish):
            raise IrreversibleError("unclear_wording")
        for at, text in own.items():
            lines[at] = _line(read_line(text, lexicon), reversal)
        steps = [_reworded(step, reversal) for step in steps]
        names.append(name)
    if not names:
        raise IrreversibleError("other_use")
    kept = [new for new, old in zip(lines, real.ingredients, strict=True) if new or not old]
    base = Recipe(title, kept, steps)
    lost = _sources(real.ingredients) - _sources(base.ingredients)
    if telltales(diet).search(_whole(base)) or lost & _sources([title, *steps]):
        raise IrreversibleError("diet_shows")
    if len(_DOUBLED.findall(_whole(base))) > len(_DOUBLED.findall(_whole(real))):
        raise IrreversibleError("unclear_wording")
    return base, names


def _whole(recipe: Recipe) -> str:
    return "\n".join([recipe.title, *recipe.ingredients, *recipe.steps])


def _sources(texts: Iterable[str]) -> set[str]:
    """The words for what a substitute is made of, such as "soy"."""
    return set(pattern("<source>").findall("\n".join(texts).lower()))


def _applies(reversal: Reversal, recipe: Recipe, lines: Iterable[str]) -> bool:
    needed = [(reversal.title, recipe.title), (reversal.steps, "\n".join(recipe.steps))]
    needed += ((reversal.line, line) for line in lines)
    if not all(pattern(words).search(text) for words, text in needed if words):
        return False
    return not (reversal.unless and pattern(reversal.unless).search(_whole(recipe)))


def _line(line: Line, reversal: Reversal) -> str:
    """The line with the usual food and its amount. It is empty if the food is taken out."""
    if not reversal.usual:
        return ""
    text = _replaced(_EXAMPLE.sub("", line.text), reversal.words, reversal.usual)
    is_choice = line.has_alternatives and "water" not in line.foods
    if is_choice or _REMARK.search(text):
        raise IrreversibleError("unclear_wording")
    return _measured_anew(line, reversal) if reversal.grams else text


def _measured_anew(line: Line, reversal: Reversal) -> str:
    """For a usual food that is not sold in the substitute's package, or by its measure."""
    exact = (line.grams or 0) / reversal.grams
    quantity = round(exact / reversal.step) * reversal.step
    if not quantity or abs(quantity - exact) > _NEAR * exact or _PARTED.search(line.text):
        raise IrreversibleError("unclear_amount")
    usual = reversal.usual if reversal.unit or quantity > 1 else reversal.usual.removesuffix("s")
    return f"{write_amount(quantity, reversal.unit)} {usual}"


def _reworded(text: str, reversal: Reversal) -> str:
    """A step or a title with the usual food."""
    if not reversal.usual:
        # Only from the middle of a list. Anywhere else it stays, and the base is left out.
        return pattern(f", (?:{reversal.words})(, \\w+)").sub(r"\1", text)
    for words, usual in [(reversal.words, reversal.said or reversal.usual), *reversal.also.items()]:
        if reversal.grams and pattern(f"{_AMOUNT_BEFORE}(?:{words})").search(text):
            raise IrreversibleError("unclear_amount")
        text = _replaced(text, words, usual)
    return text


def _replaced(text: str, words: str, usual: str) -> str:
    """The new words have a capital if the old ones open a sentence, and all have in a title."""

    def cased(old: re.Match[str]) -> str:
        new, before = old.expand(usual), text[: old.start()]
        if old[0].istitle() and not re.search(r"\b[a-z]{5}|^\d", text):
            return new.title()
        is_opening = old[0][0].isupper() and (not before or before.endswith(". "))
        return new[0].upper() + new[1:] if is_opening else new

    return pattern(words).sub(cased, text)


def _without_claims(title: str, diet: str) -> str:
    claim = claims(diet)
    if not claim.search(title):
        return title
    plain = _BRACKET.sub(lambda bracket: "" if claim.search(bracket[0]) else bracket[0], title)
    plain = _LOOSE_ENDS.sub("", " ".join(claim.sub(" ", plain).split()))
    if not plain or _BROKEN_TITLE.search(plain):
        raise IrreversibleError("unclear_wording")
    return plain
