"""What a cook must still check, or do differently, after an edit."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from recipedata.editors.rules.descriptions import PACKET
from recipedata.editors.rules.lines import Line
from recipedata.editors.rules.removal import Removal
from recipedata.editors.rules.rewording import is_marked
from recipedata.editors.rules.sentences import Left
from recipedata.editors.rules.steps import NO_FOODS, Outcomes, loses_flesh
from recipedata.food.lexicon import Lexicon, Rulebook, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.canonical import CanonicalRecipe, mentions
from recipedata.recipe.steps.context import Context
from recipedata.recipe.steps.phrases import Text, phrasebook
from recipedata.recipe.steps.usage import DISHES, PARTS, TOOLS, VAGUE, VERBS

_SELDOM_BOUGHT = DISHES | PARTS | VAGUE | VERBS
#: Kinds of food that may be sold with a packet of seasoning or sauce.
_PACKED = frozenset({"grain", "noodle", "pasta", "prepared dish"})


@dataclass(frozen=True)
class CaveatFinder:
    """Each method gives one kind of caveat for an edit. Those about safety come first."""

    diets: Sequence[str]
    removals: Sequence[Removal]
    outcome: Outcomes
    rulebook: Rulebook
    lexicon: Lexicon

    def unrecognised(self, lines: Iterable[tuple[Line, str | None]]) -> Iterator[str]:
        asked = [*self.diets, *(removal.name for removal in self.removals)]
        for line, edited in lines:
            stays = edited == line.text or any(name in line.foods for name in line.unrecognised)
            if asked and edited and stays and any(map(self.outcome, line.unrecognised)):
                yield f"Not recognised, so not checked for {' or '.join(asked)}: {edited}"
        for removal in self.removals:
            if not removal.is_recognised:
                yield (
                    f"{removal.name!r} is not a food that we know, so only its words were looked "
                    "for."
                )

    def doubtful_lines(self, lines: Iterable[Line]) -> Iterator[str]:
        """Edited lines that break a diet, speak of a banned food or stand for another recipe."""
        for line in lines:
            for diet in (diet for diet in self.diets if diet in line.doubts):
                verdicts = {food: self.lexicon.verdict(food, diet) for food in line.foods}
                banned = [why for verdict, why in verdicts.values() if verdict is Verdict.violates]
                own = {why for _, why in verdicts.values()}
                if banned:
                    yield f"The line {line.text!r} is not {diet}: {'; '.join(banned)}."
                elif not line.unrecognised and line.doubts[diet] not in own:
                    yield f"Check the line {line.text!r} for {diet}: {line.doubts[diet]}."

    def packets(self, foods: Iterable[str], steps: Sequence[str]) -> Iterator[str]:
        """A packet that is sold with a food goes with it, whatever the steps call it."""
        said = PACKET.search(" ".join(steps))
        for food in foods:
            new, kinds = self.outcome(food), self.lexicon.kinds(food)
            if new == food or is_marked(new or ""):
                continue
            is_packed = not _PACKED.isdisjoint(kinds) and kinds.isdisjoint({"broth", "soup"})
            if "ramen noodle" in kinds or (said and is_packed):
                yield (
                    f"Leave out any {said[0].lower() if said else 'seasoning packet'} sold with "
                    f"the {food}, and season to taste instead: "
                    f"{self._why_banned(food) or f'{food} is no longer in the list'}."
                )

    def left_sentences(self, left: Iterable[Left], steps: Sequence[str]) -> Iterator[str]:
        """Steps are numbered as in the result, which lacks the emptied ones of `steps`."""
        for one in left:
            where = f"Step {sum(map(bool, steps[: one.step])) + 1}"
            if one.is_dropped:
                yield f"A test of whether meat is done was dropped: {one.sentence!r}"
            elif one.swap is None:
                yield f"{where} says {one.words!r}, which may only suit the meat or fish."
            else:
                old, new, _ = one.swap
                advice = f"Use {new}, and skip what does not apply" if new else "Leave it out"
                why = self._why_banned(old) or f"{old} is no longer in the list"
                yield (
                    f"{where} still says {one.words!r}, as the sentence could not be reworded "
                    f"safely: {why}. {advice}."
                )

    def _why_banned(self, food: str) -> str | None:
        hard = (diet for diet in self.diets if diet not in SOFT_DIETS)
        broken = [diet for diet in hard if self.lexicon.breaks(food, diet)]
        return self.lexicon.verdict(food, broken[0])[1] if broken else None

    def uncertain_foods(self, edited: CanonicalRecipe) -> Iterator[str]:
        """Foods of the list or the steps that may still break a diet or hold a removed food."""
        named = (mention.ingredient for mention in chain(*mentions(edited, self.lexicon)))
        for food in dict.fromkeys(chain(edited.foods, named)):
            for diet in (diet for diet in self.diets if diet not in SOFT_DIETS):
                verdict, reason = self.lexicon.verdict(food, diet)
                if verdict is Verdict.depends:
                    sure = self.rulebook.substitute(food, diet)
                    advice = f"Check its label for {diet}{f', or use {sure.name}' if sure else ''}"
                    yield f"{_sentence(reason)} {advice}."
            for trace in filter(None, (removal.trace_in(food) for removal in self.removals)):
                yield f"{_sentence(trace)} It was kept."
        for diet in (diet for diet in self.diets if diet in SOFT_DIETS):
            high = [food for food in edited.foods if self.lexicon.breaks(food, diet)]
            left = f" The main sources of {SOFT_DIETS[diet]} are now {', '.join(high)}."
            yield f"The result was not checked against a limit for {diet}.{left if high else ''}"

    def banned_words(
        self, edited: CanonicalRecipe, part: str, known: Collection[str] = ()
    ) -> Iterator[str]:
        """Banned foods' names that are still in texts, which are given as the steps of `edited`.

        Some were read as something else, such as a part that is made. `known` words have a caveat.
        """
        book = phrasebook(self.lexicon)
        for step, found in zip(edited.steps, mentions(edited, self.lexicon), strict=True):
            for mention in found:
                if mention.text in known or (said := mention.text.lower()) in NO_FOODS:
                    continue
                if why := self._why_banned(mention.ingredient):
                    yield f"{part} still says {said!r}: {why}."
                elif not self.outcome(mention.ingredient):
                    yield f"{part} still says {said!r}, which was to be removed."
            for said, food in _damaged_names(self.lexicon).items():
                is_said = said in step.lower() and re.search(rf"(?i)\b{re.escape(said)}\b", step)
                if is_said and (why := self._why_banned(food)):
                    yield f"{part} says {said!r}, which may be {food}: {why}."
            text = Text(step)
            for phrase in book.phrases(text):
                start, end = text.span(phrase.first, phrase.stop)
                is_plain = phrase.words in _SELDOM_BOUGHT or text.stems[phrase.stop :][:1] in TOOLS
                if is_plain or any(m.start < end and start < m.end for m in found):
                    continue
                why = self._why_banned(book.name(phrase) or "")
                if why and not Context.around(step, start, end).is_comparison():
                    said = step[start:end].lower()
                    yield f"{part} says {said!r}. If that is bought, check it: {why}."

    def cooking_notes(
        self, lines: Sequence[Line], converted: Collection[str], title: str
    ) -> Iterator[str]:
        """`converted` are the texts of the lines whose amounts were converted."""
        for line in lines:
            for food in line.foods:
                new = self.outcome(food)
                if new is None and not any(removal.covers(food) for removal in self.removals):
                    if not line.has_alternatives:
                        yield f"No rule replaces {food}, so it was removed. The dish may need it."
                elif line.text in converted:
                    if food == line.foods[0]:
                        yield f"The amount of {new} is converted in the list, but not in the steps."
                elif new and line.is_counted and loses_flesh(food, new, self.lexicon):
                    yield f"The amount of {new} counts pieces of {food}. Use the same weight."
        foods = (food for line in lines for food in line.foods)
        (in_title,) = mentions(CanonicalRecipe.of("", foods, [title]), self.lexicon)
        for mention in in_title:
            old, new = mention.ingredient, self.outcome(mention.ingredient)
            # Gluten-free spaghetti is still pasta.
            if mention.listed and (not new or old not in self.lexicon.kinds(new)):
                yield f"The title still says {mention.text!r}."


@lru_cache(maxsize=4)
def _damaged_names(lexicon: Lexicon) -> dict[str, str]:
    """Foods by their names less the accented letters, which some sites lose: "crme frache"."""
    spellings = lexicon.spellings()
    names = {name.encode("ascii", "ignore").decode(): name for name in sorted(spellings.values())}
    return {
        short: name
        for short, name in names.items()
        if short != name and len(short) > 5 and short not in spellings
    }


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
