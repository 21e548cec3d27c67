"""`label`: which diets a recipe meets and which allergens it has, with the reasons.

A hard diet or an allergen is a *concern*. Each line, step and title gives findings for the concerns
that it touches, and the worst finding for a concern is the recipe's verdict.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Literal, NamedTuple

from recipedata.food.lexicon import (
    ALLERGEN_CONCERNS,
    Lexicon,
    Verdict,
    given_or_built_in,
)
from recipedata.food.lexicon.verdicts import SEVERITY
from recipedata.food.limits import DEFAULT, Limits
from recipedata.recipe import soft
from recipedata.recipe.formats.recipe_file import one_recipe
from recipedata.recipe.lines import Line
from recipedata.recipe.lines.judgement import ALLERGEN_STATUS
from recipedata.recipe.nutrition import Totals, per_100_g, totals
from recipedata.recipe.parsed import ParsedRecipe
from recipedata.recipe.request import Recipe
from recipedata.recipe.steps import foods_in_title, is_accounted_for
from recipedata.recipe.steps.language import is_english

INCOMPLETE = "the source's ingredient lists are incomplete, so they cannot prove a diet"
NOT_ENGLISH = "the steps are not in English, so the foods in them cannot be read"
NO_FOODS = "it lists no food"

Part = Literal["line", "step", "title", "note", "recipe"]


class Finding(NamedTuple):
    concern: str
    verdict: Verdict
    part: Part
    text: str
    why: str
    #: From `findings_in`: the place, from 0, of the first line or step that has the text.
    line: int | None = None
    step: int | None = None


class Unlisted(NamedTuple):
    """A food that a step or a note speaks of, and the list lacks."""

    food: str
    is_used: bool
    text: str
    part: Part = "step"


@dataclass(frozen=True)
class Reason:
    """`text` is the line, step, title or note. It is empty if `part` is the whole recipe."""

    part: Part
    text: str
    why: str


@dataclass(frozen=True)
class Nutrition:
    """Estimates, which are None if too little has figures. `unweighed` are the lines at fault."""

    total: Totals | None
    per_100g: dict[str, float] | None
    unweighed: tuple[str, ...]


@dataclass(frozen=True)
class Labels:
    #: `ok`, `depends`, `violates` or `unknown` for each diet.
    diets: dict[str, str]
    #: `contains`, `may_contain`, `unknown` or `not_found` for each allergen.
    allergens: dict[str, str]
    #: What decided each diet and allergen. A hard diet that is `ok` and `not_found` have none.
    reasons: dict[str, tuple[Reason, ...]]
    nutrition: Nutrition


def label(recipe: Recipe | str | PathLike[str], *, lexicon: Lexicon | None = None) -> Labels:
    """Label a recipe, or the one in a file. `not_found` does not mean that it is safe to eat.

    >>> labels = label(Recipe("Toast", ["1 slice bread", "1 tbsp tahini"], ["Butter the bread."]))
    >>> labels.diets["dairy_free"], labels.allergens["sesame"]
    ('violates', 'contains')
    """
    lexicon = given_or_built_in(lexicon).with_every_diet
    recipe = one_recipe(recipe, lexicon)
    return label_of(ParsedRecipe.read(recipe, lexicon), recipe.notes, DEFAULT)


def label_of(parsed: ParsedRecipe, notes: Sequence[str], limits: Limits) -> Labels:
    doubt = None if is_english(parsed.step_texts) else NOT_ENGLISH
    return decide(parsed, findings_in(parsed, notes), doubt, limits)


def findings_in(parsed: ParsedRecipe, notes: Sequence[str]) -> list[Finding]:
    texts: dict[Part, ParsedRecipe] = {"step": parsed, "note": parsed.with_steps(notes)}
    unlisted = (
        Unlisted(mention.ingredient, part == "step" and mention.use == "used", step.text, part)
        for part, read in texts.items()
        for step in read.steps
        for mention in step.foods
        if not mention.listed
    )
    lines = [line.text for line in parsed.lines]
    return [
        one._replace(
            line=lines.index(one.text) if one.part == "line" else None,
            step=parsed.step_texts.index(one.text) if one.part == "step" else None,
        )
        for one in (*in_list(parsed), *in_steps(unlisted, parsed.lexicon))
    ]


def in_list(recipe: ParsedRecipe) -> Iterator[Finding]:
    """The findings of the lines, and then those of the title."""
    lexicon = recipe.lexicon
    for line in recipe.lines:
        yield from _asked_for(line)
        for food in line.named:
            if lexicon.concerns(food) and not is_accounted_for(
                food, recipe.title, recipe.foods, lexicon
            ):
                for concern, (verdict, why) in lexicon.concerns(food).items():
                    yield Finding(concern, if_named(concern, verdict), "line", line.text, why)
    for food in foods_in_title(recipe.title, lexicon):
        for concern, (verdict, why) in lexicon.concerns(food).items():
            if verdict is Verdict.violates:
                yield Finding(concern, Verdict.depends, "title", recipe.title, why)


def if_named(concern: str, verdict: Verdict) -> Verdict:
    """For an unlisted food that a line names in passing. That rules a diet out, and no more."""
    return Verdict.depends if concern in ALLERGEN_CONCERNS.values() else verdict


def _asked_for(line: Line) -> Iterator[Finding]:
    for diet, judged in line.diets.items():
        if judged.asked is not Verdict.ok:
            yield Finding(diet, judged.asked, "line", line.text, judged.reason or "")
    for allergen, (verdict, why) in line.allergens.items():
        yield Finding(ALLERGEN_CONCERNS[allergen], verdict, "line", line.text, why)


def in_steps(unlisted: Iterable[Unlisted], lexicon: Lexicon) -> Iterator[Finding]:
    """A food that the cook is told to use counts as listed. A suggested one `depends`."""
    for food, is_used, text, part in unlisted:
        for concern, (verdict, why) in lexicon.concerns(food).items():
            yield Finding(concern, verdict if is_used else Verdict.depends, part, text, why)


def decide(
    recipe: ParsedRecipe, findings: Sequence[Finding], doubt: str | None, limits: Limits
) -> Labels:
    """`doubt` says why the recipe cannot show that it lacks anything, if so."""
    lexicon = recipe.lexicon
    if doubt := doubt or (None if recipe.foods else NO_FOODS):
        unknown = (Finding(c, Verdict.unknown, "recipe", "", doubt) for c in lexicon.every_concern)
        findings = [*findings, *unknown]
    verdicts: dict[str, Verdict] = {}
    for finding in findings:
        worst = verdicts.get(finding.concern, Verdict.ok)
        verdicts[finding.concern] = max(worst, finding.verdict, key=SEVERITY.index)
    reasons: dict[str, dict[Reason, None]] = {}
    for concern, verdict, part, text, why, *_ in findings:
        if verdict is verdicts[concern]:
            reasons.setdefault(_NAMES.get(concern, concern), {})[Reason(part, text, why)] = None

    diets = {diet: verdicts.get(diet, Verdict.ok) for diet in lexicon.diets}
    for diet, (verdict, why) in soft.soft_verdicts(recipe, limits).items():
        diets[diet], why = (Verdict.unknown, doubt) if doubt == INCOMPLETE else (verdict, why)
        reasons[diet] = {Reason("recipe", "", why): None}
    total, unweighed = totals(recipe)
    figures = per_100_g(recipe, limits.min_cover)
    return Labels(
        {diet: verdict.value for diet, verdict in diets.items()},
        {a: ALLERGEN_STATUS[verdicts.get(c, Verdict.ok)] for a, c in ALLERGEN_CONCERNS.items()},
        {name: tuple(some) for name, some in reasons.items()},
        Nutrition(total, figures and figures._asdict(), tuple(unweighed)),
    )


_NAMES = {concern: allergen for allergen, concern in ALLERGEN_CONCERNS.items()}
