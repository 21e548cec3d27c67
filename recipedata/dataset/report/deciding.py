"""Says why a candidate was rejected, naming the figure and its limit, the food or the words.

The tables hold only a reason's code, so the details are worked out for the few candidates that the
report or `recipedata explain` shows.
"""

from collections.abc import Callable, Sequence
from functools import partial

import polars as pl

from recipedata.dataset.inputs import review_sheet
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs.dishes import SEASONING_GRAMS
from recipedata.dataset.report import nutrition
from recipedata.dataset.report.sides import Row, Sides
from recipedata.dataset.schemas.build import PAIR_KEY
from recipedata.food.lexicon import Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.tables.hashing import stable_id

LISTED_FOODS = 6
LONGEST_QUOTE = 100
INCOMPLETE = "its source leaves ingredients out of its lists"


def deciding_facts(sides: Sides) -> list[str]:
    """A sentence or two for each candidate, by its `reason`.

    It is empty for one that was kept, or whose recipes are missing after an interrupted rebuild.
    """
    return [
        FACTS[row["reason"]](_Case(sides, row))
        if row["reason"] and {row["base_id"], row["target_id"]} <= sides.recipes.keys()
        else ""
        for row in sides.candidates.to_dicts()
    ]


class _Case:
    """One rejected candidate."""

    def __init__(self, sides: Sides, row: Row) -> None:
        self.sides, self.row, self.diet = sides, row, row["diet"]
        self.base, self.target = sides.recipes[row["base_id"]], sides.recipes[row["target_id"]]
        self.settings, self.lexicon = sides.workspace.settings, lexicon_of(sides.workspace)

    def titles(self, reading: str) -> list[str]:
        """The base's and the target's `name` or `dish`, in quotes."""
        both = (self.sides.dishes[recipe["id"]] for recipe in (self.base, self.target))
        return [_quoted(one[reading]) for one in both]


def _other_name(case: _Case) -> str:
    base, target = case.titles("name")
    return f"The base's title is read as {base}, which is not in the target's, {target}."


def _other_dish(case: _Case) -> str:
    base, target = case.titles("dish")
    return f"The titles are read as the dishes {base} and {target}, which end differently."


def _side_dish(case: _Case) -> str:
    base, target = case.titles("dish")
    return f"The target's dish is {target}, where {base} follows “and” as the side dish."


def _vague_dish(case: _Case) -> str:
    return f"The base's title comes down to {case.titles('dish')[0]}, which fits many dishes."


def _other_taste(case: _Case) -> str:
    def taste(recipe: Row) -> str:
        grams = case.sides.grams(recipe["id"])
        sweet, savoury = (
            [name for name in grams if case.lexicon.has_trait(name, trait)]
            for trait in ("sweet", "savoury")
        )
        if savoury:
            return f"savoury: it has {_listed(savoury)}"
        return (
            f"sweet: it has about {sum(grams[name] for name in sweet):,.0f} g of {_listed(sweet)}, "
            f"and over {SEASONING_GRAMS} g in the whole recipe counts as sweet"
        )

    return f"The base is {taste(case.base)}. The target is {taste(case.target)}."


def _repost(case: _Case) -> str:
    return (
        "They have the same ingredients and much the same steps, so both count as recipe "
        f"{case.base['cluster']} (duplicates.min_similarity is "
        f"{case.settings.duplicates.min_similarity:g})."
    )


def _target_unproven(case: _Case) -> str:
    if label := case.sides.label(case.row):
        return (
            f"The only evidence for the target's diet is its {_listed(label['evidence'])}, and "
            f"candidates.evidence allows only {_listed(case.settings.candidates.evidence)}."
        )
    return f"The target is not shown to be {_words(case.diet)}: {_shortfall(case, case.diet)}."


def _loses_diet(case: _Case) -> str:
    def fails(diet: str) -> bool:
        is_soft = diet in SOFT_DIETS
        return diet not in case.target["diets"] if is_soft else diet in case.target["violated"]

    return " ".join(
        f"The base's title claims {_words(diet)}, which the target does not meet: "
        f"{_shortfall(case, diet)}."
        for diet in case.settings.claims
        if case.base[f"titled:{diet}"] and fails(diet)
    )


def _shortfall(case: _Case, diet: str) -> str:
    """Why the target does not meet a diet."""
    target = case.target
    if conflict := case.sides.conflicts.get((target["id"], diet)):
        return f"it claims to be, but {_cut(conflict['detail'])}"
    if diet in SOFT_DIETS:
        return nutrition.beside_threshold(target, diet, case.settings)
    if diet not in case.lexicon.diets:
        return "that diet has been switched off since the build"
    # A food that is one of a line's alternatives may be left out, so the others come first.
    foods = sorted(zip(target["choices"], target["ingredients"], strict=True))
    verdicts = [(food, *case.lexicon.verdict(food, diet)) for _, food in foods]
    if diet in target["violated"]:
        banned = (why for _, verdict, why in verdicts if verdict is Verdict.violates)
        return next(banned, "one of its ingredient lines breaks the diet")
    if unknown := [food for food, verdict, _ in verdicts if verdict is Verdict.unknown]:
        return f"it has {_listed(unknown)}, which we do not recognise"
    if not target["complete"]:
        return INCOMPLETE
    if not target["is_english"]:
        return "its steps are not in English"
    doubts = (why for _, verdict, why in verdicts if verdict is not Verdict.ok)
    return f"nothing claims it, and {next(doubts, 'its title or its text names a doubtful food')}"


def _base_complies(case: _Case) -> str:
    base, diet = case.base, _words(case.diet)
    if case.settings.candidates.base == "untagged":
        tags = _listed(list(map(_words, base["tagged"])))
        return f"The base is tagged {tags}, and candidates.base is untagged."
    if case.diet not in SOFT_DIETS:
        return f"No line of the base breaks the {diet} diet. It has {_listed(base['ingredients'])}."
    if case.diet in base["claimed"]:
        return f"The base's own tags or title claim that it is {diet}."
    figure = nutrition.beside_threshold(base, case.diet, case.settings)
    return f"The base is {diet} already: {figure}."


def _same_ingredients(case: _Case) -> str:
    return f"Both have just {_listed(case.sides.compared(case.row)[0])}."


def _unmeasured(case: _Case) -> str:
    nutrient, least = SOFT_DIETS[case.diet], case.settings.nutrition.min_cover

    def obstacle(recipe: Row) -> str:
        if not recipe["complete"]:
            return INCOMPLETE
        if (cover := recipe["nutrition_cover"]) < least:
            return (
                f"only {100 * cover:g}% of its ingredient lines have a known weight and nutrition, "
                f"and nutrition.min_cover asks for {100 * least:g}%"
            )
        lines = list(map(_quoted, case.sides.unweighed.get(recipe["id"], [])[:2]))
        return f"we cannot tell the weight or the nutrition of {' or '.join(lines) or 'its lines'}"

    lacking = (
        f" We have no estimate for the {side}, as {obstacle(recipe)}."
        for side, recipe in (("base", case.base), ("target", case.target))
        if recipe[f"estimated_{nutrient}"] is None
    )
    name = nutrition.NAMES[nutrient]
    return f"The source has no two figures for {name} that compare.{''.join(lacking)}"


def _not_lower(case: _Case) -> str:
    base, target = (case.sides.table.filter(id=one["id"]) for one in (case.base, case.target))
    return nutrition.not_lower(base, target, case.diet, case.settings)


def _not_close(case: _Case) -> str:
    _, removed, added = case.sides.compared(case.row)
    return (
        f"Its closeness is {case.row['closeness']:g}, and pairs.min_closeness asks for "
        f"{case.settings.pairs.min_closeness:g}. The target drops {_listed(removed)}, and it adds "
        f"{_listed(added)}."
    )


def _low_overlap(case: _Case) -> str:
    shared, removed, added = case.sides.compared(case.row)
    named = f" ({_listed(shared)})" if shared else ""
    return (
        f"They share {len(shared)} of their {len(shared + removed + added)} foods{named}. That is "
        f"an overlap of {case.row['overlap']:.3g}, and pairs.min_overlap asks for "
        f"{case.settings.pairs.min_overlap:g}."
    )


def _caveats(case: _Case) -> str:
    label = case.sides.label(case.row)
    if not label or not label["caveats"]:
        return ""
    return (
        f"The target has {_quoted(label['caveats'][0])}: {label['caveat_reasons'][0]}. "
        "The setting pairs.allow_caveats is false."
    )


def _capped(case: _Case, setting: str) -> str:
    rivals = case.sides.rivals.filter(dish=case.row["dish"], diet=case.diet)
    earlier = ("not_close", "low_overlap", "caveats", "dish_cap", case.row["reason"])
    kept = rivals.filter(~pl.col("reason").is_in(earlier).fill_null(False))["closeness"].to_list()
    least = (
        f"its {len(kept):,} closest for the diet, down to a closeness of {min(kept):g}"
        if kept
        else "no pair for the diet"
    )
    return (
        f"With pairs.{setting} at {getattr(case.settings.pairs, setting):,}, the dish "
        f"{_quoted(case.row['dish'])} keeps {least}. "
        f"This one has {case.row['closeness']:g}."
        + (" Ties are drawn at random." if case.row["closeness"] in kept else "")
    )


def _split_boundary(case: _Case) -> str:
    base, target = (case.sides.splits[recipe["id"]] for recipe in (case.base, case.target))
    if base != target:
        return f"The base is in the {base} split, and the target is in the {target} split."
    splits, least = case.settings.splits, case.settings.pairs.min_closeness
    both = f"Both recipes are in the {base} split"
    if splits.close_only and case.row["closeness"] < least:
        return (
            f"{both}, which takes only close pairs (splits.close_only). Its closeness is "
            f"{case.row['closeness']:g}, and pairs.min_closeness asks for {least:g}."
        )
    targets = len(case.sides.requests.filter(base_id=case.base["id"], diet=case.diet))
    if targets >= splits.max_targets:
        return (
            f"{both}, where this base and diet already have {targets} of the "
            f"{splits.max_targets} targets that splits.max_targets allows."
        )
    return (
        f"{both}, so train may not have the pair. It was not among the pairs that {base} took, "
        "which splits.evaluation_pairs and splits.max_dish_share limit."
    )


def _outside_test(case: _Case) -> str:
    sides = {"base": case.base, "target": case.target}
    barred = [side for side, one in sides.items() if case.sides.splits[one["id"]] != "train"]
    return f"The {' and the '.join(barred)} may not be in train, by splits.outside_tests."


def _rejected_in_review(case: _Case) -> str:
    key = pl.DataFrame({name: [case.row[name]] for name in PAIR_KEY})
    sheet = review_sheet(case.sides.workspace, case.sides.corpus)
    return (
        f"reviews/{sheet.name} says no to the pair {key.select(stable_id('p', *PAIR_KEY)).item()}."
    )


def _listed(names: Sequence[str]) -> str:
    shown = [_cut(name) for name in names[:LISTED_FOODS]]
    if len(names) > LISTED_FOODS:
        shown.append(f"{len(names) - LISTED_FOODS} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:]))) or "nothing"


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


def _quoted(text: str) -> str:
    return f"“{_cut(text)}”"


def _words(code: str) -> str:
    return code.replace("_", " ")


FACTS: dict[str, Callable[[_Case], str]] = {
    "other_name": _other_name,
    "other_dish": _other_dish,
    "side_dish": _side_dish,
    "vague_dish": _vague_dish,
    "other_taste": _other_taste,
    "repost": _repost,
    "target_unproven": _target_unproven,
    "base_complies": _base_complies,
    "same_ingredients": _same_ingredients,
    "loses_diet": _loses_diet,
    "unmeasured": _unmeasured,
    "not_lower": _not_lower,
    "not_close": _not_close,
    "low_overlap": _low_overlap,
    "caveats": _caveats,
    "dish_cap": partial(_capped, setting="max_per_dish"),
    "total_cap": partial(_capped, setting="max_total"),
    "split_boundary": _split_boundary,
    "outside_test": _outside_test,
    "rejected_in_review": _rejected_in_review,
}
