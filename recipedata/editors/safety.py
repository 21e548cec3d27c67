"""SHARE's two guards for a model's output: filter its list, and block phrases as it decodes."""

from collections.abc import Iterable

from recipedata.food.lexicon import (
    Lexicon,
    Verdict,
    diet_names,
    given_or_built_in,
)
from recipedata.food.lexicon.stems import key, stem
from recipedata.recipe.lines import Line, read_names_or_lines
from recipedata.recipe.steps import usage


class SafetyFilter:
    """Keeps a hard diet's banned foods out. `strict` also bans those that vary by brand."""

    def __init__(self, diet: str, *, strict: bool = False, lexicon: Lexicon | None = None) -> None:
        self._lexicon = given_or_built_in(lexicon).with_every_diet
        (self._diet,) = diet_names([diet], self._lexicon.diets, "hard diet")
        self._allowed = {Verdict.ok} if strict else {Verdict.ok, Verdict.depends}

    def keep(self, ingredients: Iterable[str]) -> list[str]:
        """The names or lines in which every food is recognised, and none is banned.

        "Butter or oil" is dropped: nobody is there to choose the oil.
        """
        texts = [ingredients] if isinstance(ingredients, str) else list(ingredients)
        lines = read_names_or_lines(texts, self._lexicon)
        return [text for text in texts if self._keeps(lines[text])]

    def _keeps(self, line: Line) -> bool:
        is_allowed = line.diets[self._diet].verdict in self._allowed
        return is_allowed and not line.unrecognised and all(map(self._allows, line.ingredients))

    def blocked_phrases(self) -> list[str]:
        """Every spelling of every banned food, in lower case, singular and plural."""
        spellings = self._lexicon.spellings()
        banned = {text for text, entry in spellings.items() if not self._allows(entry)}
        verbs = {" ".join(verb) for verb, food in usage.APPLIED.items() if " ".join(food) in banned}
        forms = {form for text in banned for form in (text, _other_number(text))}
        # "Bitter" is no form of "bitters", and a plural may be another entry's name.
        return sorted(verbs | {form for form in forms if form in banned or form not in spellings})

    def _allows(self, food: str) -> bool:
        return self._lexicon.verdict(food, self._diet)[0] in self._allowed


def _other_number(text: str) -> str:
    """The plural of a singular, and the singular of a regular plural."""
    start, space, last = text.rpartition(" ")
    if last.endswith("s") and not last.endswith(("ss", "us")):
        other = last[:-1] if last[:-1] == stem(last) else last
    elif last.endswith("y") and last[-2:-1] not in "aeou":
        other = f"{last[:-1]}ies"
    else:
        other = last + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s")
    return f"{start}{space}{other}" if key(other) == key(last) else text
