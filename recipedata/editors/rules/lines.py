"""Rewrites an ingredient line, and keeps its amount and as much of its wording as still holds."""

import re
from collections.abc import Iterator

from recipedata.editors.rules.descriptions import (
    ANATOMY,
    described,
    kept_words,
    without_brand,
    without_packet,
)
from recipedata.editors.rules.rewording import Renaming, is_marked, plural_if_usual, splice, worded
from recipedata.editors.rules.steps import Outcomes, loses_flesh, rewrite_steps
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.amounts import leading_amount, write_amount
from recipedata.recipe.amounts.units import MEASURES
from recipedata.recipe.lines import Line, read_line
from recipedata.recipe.lines.notices import find_warning
from recipedata.recipe.parsed import ParsedRecipe

#: Examples of a replaced food, which do not apply to its substitute.
_EXAMPLE = re.compile(
    r"(?i) ?\((?:such as|e\.?g|i\.e|like|preferably)\b[^()]*\)|,? such as\b[^,()]*"
)
_MEAT_FLAVOR = re.compile(r"(?i)\b(?:beef|chicken|pork)[ -]flavou?r(?:ed)? (?=rice)")
#: Names that "gluten-free" and the like cannot go before: "wheat cereal", a brand's product.
_UNMARKABLE = re.compile(
    r"(?i)[®™]|(?-i:[A-Z]{4})|\b(?:barley|rye|wheat|all-butter|whole-milk|part-skim|m&m)\b"
    r"|\b(?:buffalo|cow|ewe|goat|sheep)['’s]*[- ]milk"
)
#: Words of a name that say how its substitute must be, too.
_STATE = re.compile(
    r"(?i)^(?:(?:\(or (?:more|less|so)\)|very cold|cold|chilled|warm|lukewarm|melted|softened"
    r"|(?:low|reduced|less|no)[- ](?:salt|sodium)(?:[- ]added)?(?=.* (?:sauce|broth|stock))"
    r"|canned(?= low| reduced)"
    r"|stale|thick|bottled|prepared|condensed(?=.* (?:soup|broth))) )+(?!cuts)"
)
#: A name may start with the end of a size, "(2-inch-)diameter", or with a shape, "chunks of".
_BEFORE_THE_FOOD = re.compile(r"(?<=-)\w+ |\w+s of ")
#: Words before a name that are part of it: "3-cheese", "three cheese", "lightly sweetened".
_OF_THE_NAME = re.compile(r"(?:\S+-|\b\w+ly |(?<=[a-z] )(?:two|three|four|five) )$")
#: Left before a substitute, "fresh or" would offer the old food.
_OTHER_STATE = re.compile(r"(?i)\b(?:fresh|frozen|dried|canned|homemade|regular) or $")
#: A name twice in a row, a mark twice on one food, or a mark beside its denial.
_GARBLED = re.compile(
    r"(?i)\b([\w-]+ [\w-]+),? (?:or |and )?(?:\((?:\w+ )?)?\1\b"
    r"|\b(?P<word>[a-z]{3,}) (?P=word)\b|\bflavou?red (?:vegetarian|vegan)\b"
    r"|\b(\w+-free|vegetarian|vegan) (?:(?!\b(?:or|and|plus|with)\b)[^,])*\3"
    r"|gluten-free (?:whole )?(?:wheat|barley|rye)\b|\b(?:not |non-)(?:vegetarian|vegan|\w+-free)"
    r"|\b(?P<banned>dairy)-free (?P=banned)\b"
)
#: The end of a name that says what its amount counts or measures.
_FORM = re.compile(
    r"(?i)(?<=bouillon) (?:cubes?|granules|powder)\b| (?:slices?|strips|rashers?|links?)$"
)
#: A line such as "Fish brine" stands for another recipe, which may have no fish.
MADE_FOR = re.compile(r"(?i) (?:brine|marinade|rub)$")
#: A line that offers more foods than this is a list of toppings, and not one name.
_MOST_NAMES = 3


def rewrite_line(line: Line, outcome: Outcomes, lexicon: Lexicon) -> str | None:
    """The first wording that parses without a replaced food, or None if no food is left.

    A remark with no amount that cannot be reworded stays as written, and gets a caveat.
    """
    gone = [food for food in line.distinct_foods if outcome(food) != food]
    if not gone:
        return line.text
    left = list(dict.fromkeys(filter(None, map(outcome, line.distinct_foods))))
    if not left:
        return None
    if line.warned and (span := find_warning(line.text)):
        return _around_warning(line, *span, outcome, lexicon)
    words = (" or " if line.has_alternatives else " and ").join(map(plural_if_usual, left))
    swaps = [Renaming(old, outcome(old), loses_flesh(old, outcome(old), lexicon)) for old in gone]
    is_remark = not line.amounts and all(swap.new for swap in swaps)
    if is_remark and swaps[0].is_flesh and MADE_FOR.search(line.name):
        return line.text
    for text in _wordings(line, words, outcome, lexicon):
        read = read_line(text, lexicon)
        is_fit = all(food in left or outcome(food) == food for food in read.distinct_foods)
        is_same = len(read.distinct_foods) == len(left) and {*read.unrecognised} <= {
            *line.unrecognised
        }
        is_garbled = _GARBLED.search(text)
        is_meaty = any(swap.is_flesh and swap.new for swap in swaps) and ANATOMY.search(text)
        has_amount = not line.amounts or (read.amounts and _piece(line).strip() in text.lower())
        if is_fit and is_same and has_amount and not is_garbled and not is_meaty:
            return text
    # "Pastry for a double crust pie" is read as two foods, and is one.
    head, purpose, _ = line.text.partition(" for ")
    is_one = purpose and not re.search(r"\b(?:and|or|plus)\b", line.text)
    if is_one and (first := read_line(head, lexicon)).foods:
        # The rest says how much, so it stays if it names nothing else that must go.
        new = rewrite_line(first, outcome, lexicon)
        whole = read_line(f"{new}{line.text.removeprefix(head)}", lexicon)
        return whole.text if new and all(outcome(f) == f for f in whole.foods) else new
    if is_remark and len(gone) < len(line.distinct_foods) and not line.has_alternatives:
        return line.text
    kept, amount = kept_words(line), _amount(_leading_amount(line.text), swaps[0], lexicon)
    return (
        f"{amount}{_piece(line)}{words}{'' if words.endswith('crumbs') else kept.cut}{kept.purpose}"
    )


def _piece(line: Line) -> str:
    """The word for what a line's amount counts, with a space, if it is within the food's name."""
    piece = re.search(r"(?i)\b(?:loaf|loaves)\b", line.name)
    return f"{piece[0].lower()} " if piece and line.amounts else ""


def _around_warning(
    line: Line, start: int, end: int, outcome: Outcomes, lexicon: Lexicon
) -> str | None:
    """A warning is never reworded. It stays if any food before it does, and else goes with them."""
    before, after = line.text[:start].rstrip(" ,;:.*-–—"), line.text[end:]
    if before.endswith(("(", "[")) and after[:1] in ")]":
        before, after = before[:-1].rstrip(), after[1:]
    elif before.endswith(("(", "[")):
        after = after.lstrip(",; ")
    rest = read_line(f"{before}{after}".strip(" ,;:"), lexicon)
    text = rewrite_line(rest, outcome, lexicon)
    if text == rest.text:
        return line.text
    foods = read_line(before, lexicon).distinct_foods or line.distinct_foods
    stays = any(outcome(food) == food for food in foods)
    return f"{text} ({line.text[start:end].strip()})" if text and stays else text


def _amount(written: str, swap: Renaming, lexicon: Lexicon) -> str:
    """The words before a substitute's name, given those `written` before the old food's."""
    is_other_food = swap.is_flesh and swap.old not in lexicon.kinds(swap.new or "")
    if not is_other_food or is_marked(swap.new or ""):
        return written
    leading = leading_amount(f"{written}{swap.old}")
    if leading and leading.amounts[0].quantity and leading.amounts[0].unit is None:
        is_one = leading.amounts[0][:2] == (1, None)
        return f"{written[: leading.end]} portion{'s' * (not is_one)} of "
    # "A 3-pound fillet" is three pounds of its substitute.
    if leading and len(leading.amounts) == 1 and re.match(r"(?i)an? \d[^a-z]*-[a-z]", written):
        quantity, up_to, unit = leading.amounts[0]
        if quantity and unit and unit in MEASURES:
            return write_amount(quantity, unit, up_to) + written[leading.end :]
    return written


def _leading_amount(text: str) -> str:
    """With the state that the food is measured in, such as "melted"."""
    if not (leading := leading_amount(text)):
        return ""
    state = _STATE.match(text[leading.end :].lstrip())
    return f"{text[leading.start : leading.end]} {state[0] if state else ''}"


def _with_mark(line: Line, text: str, outcome: Outcomes) -> str | None:
    """The line's own words with a mark after its amount, if its foods only gain that mark."""
    news = {food: outcome(food) or "" for food in line.distinct_foods if outcome(food) != food}
    marks = {new.removesuffix(f" {food}") for food, new in news.items()}
    amount = _leading_amount(text)
    if len(marks) > 1 or " " in (mark := marks.pop()) or not is_marked(mark) or not amount:
        return None
    rest = text.removeprefix(amount.rstrip()).lstrip()
    return None if _UNMARKABLE.search(rest) else f"{amount}{mark} {rest}"


def _wordings(line: Line, words: str, outcome: Outcomes, lexicon: Lexicon) -> Iterator[str]:
    """Candidate wordings, starting with the one that keeps most of the line."""

    def reworded(text: str) -> str:
        recipe = ParsedRecipe.of_foods("", line.distinct_foods, [text], lexicon)
        return rewrite_steps(recipe, outcome).step_texts[0]

    def unless_gloss(bracket: re.Match[str]) -> str:
        """Drops a second name of the food, as in "panko (Japanese breadcrumbs)"."""
        foods = read_line(bracket[1], lexicon).distinct_foods
        return "" if any(outcome(food) != food for food in foods) else bracket[0]

    text = _EXAMPLE.sub("", line.text)
    # The brand may not make the substitute. Some foods have no name but their brand.
    plain = without_brand(text)
    plain = _MEAT_FLAVOR.sub("", plain) if words.startswith(("vegetarian ", "vegan ")) else plain
    if plain != text and (read := read_line(plain, lexicon)).foods == line.foods:
        text, line = plain, read
    if not is_marked(words) and (shorter := without_packet(text)) != text:
        text, line = shorter, read_line(shorter, lexicon)
    if len(line.distinct_foods) == 1 or line.has_alternatives or "(" in line.name:
        text = re.sub(r"(?<=[^\W\d_]) \(([^()\d]*)\)", unless_gloss, text)
    if len(line.distinct_foods) > 1 and (marked := _with_mark(line, text, outcome)):
        yield marked
    # By itself, "butter and flour" would be read as a command.
    by_mentions = reworded(f"Add {text}").removeprefix("Add ")
    if outcome(line.foods[0]) == line.foods[0] and all(map(outcome, line.foods)):
        yield by_mentions
    name = re.search(".*?".join(map(re.escape, line.name.split())), text) if line.name else None
    is_one_name = len(line.distinct_foods) <= (_MOST_NAMES if line.has_alternatives else 1)
    # An amount or a bracket within the name would be lost with it.
    if name and is_one_name and not re.search(r"[()]| \d", name[0]):
        old, new = line.distinct_foods[0], outcome(line.distinct_foods[0])
        is_flesh = loses_flesh(old, new, lexicon)
        start, end = name.span()
        # The name may have taken in the amount's last word: "cartons chicken broth".
        if (leading := leading_amount(text)) and start < leading.end < end - 1:
            start = leading.end + 1
        lead = _BEFORE_THE_FOOD.match(text, start, end)
        if lead and read_line(text[lead.end() : end], lexicon).foods == line.foods:
            start = lead.end()
        elif is_marked(words) and not is_flesh and (own := _OF_THE_NAME.search(text, 0, start)):
            start = own.start()
        swap = Renaming(old, new, is_flesh)
        is_canned = any(amount.unit in ("can", "tin", "jar") for amount in line.amounts)
        before, after = described(text[:start], text[end:], swap, is_canned=is_canned)
        # In "bread cubes from a country loaf", the loaf is the same food.
        if is_marked(words) and not is_flesh and " from " in text[start:end]:
            part = worded(
                swap, re.split(r" (?:\w+de |\w+ed )?from ", text[start:end])[0], opens=not before
            )
            yield before + part + "".join(after.partition(",")[1:])
        if (rest := reworded(after)) != after:
            after = rest if rest[:1] in ",;" else f" {rest}"
        before = _amount(_OTHER_STATE.sub("", before), swap, lexicon)
        written = _STATE.sub("", text[start:end])
        before += text[start:end].removesuffix(written)
        has_same_form = words.endswith("bouillon") or (is_flesh and is_marked(words))
        if has_same_form and (form := _FORM.search(written)):
            written, after = written[: form.start()], form[0] + after
        if (
            len(line.distinct_foods) == 1
            and not is_flesh
            and not _UNMARKABLE.search(written + after[:1])
        ):
            yield splice(before, worded(swap, written, opens=not before), after, is_flesh=False)
        if key(words)[-1:] == key(written)[-1:]:
            words = " ".join([*words.split()[:-1], re.split(r"[\s-]", written)[-1].lower()])
        is_plural = line.is_counted and line.amounts[0].unit is None and written.endswith("s")
        if is_plural and is_marked(words) and not words.endswith("s") and not _piece(line):
            words += "s"
        yield splice(before, _piece(line) + words, after.lstrip("®™"), is_flesh=is_flesh)
    yield by_mentions
