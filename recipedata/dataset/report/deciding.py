"""Says why a candidate was rejected, naming the figure and its limit, the food or the words.

The tables hold only a reason's code, so the details are worked out for the few candidates that the
report or `recipedata explain` shows.
"""

import re
from collections.abc import Sequence

import polars as pl

from recipedata.dataset.inputs import review_sheet
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs.dishes import SEASONING_GRAMS
from recipedata.dataset.pairs.flaws import LEAST_FALL, MAX_KEPT
from recipedata.dataset.report import nutrition
from recipedata.dataset.report.sides import Row, Sides, read_names
from recipedata.dataset.schemas.build import CANDIDATES, DROPPED_PAIRS, HELD_OUT, PAIR_KEY
from recipedata.dataset.schemas.released import CONFLICTS, PAIRS
from recipedata.food.lexicon import Verdict
from recipedata.food.lexicon.stems import split, stem
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.tables.hashing import stable_id

LISTED_FOODS = 6
LONGEST_QUOTE = 100
INCOMPLETE = "its source leaves ingredients out of its lists"


def deciding_facts(sides: Sides) -> list[str]:
    """A sentence or two for each candidate, by its `reason`.

    For one that was kept, it says what flaw stops it from being `close`, if any. It is empty for
    one whose recipes are missing after an interrupted rebuild.
    """

    def fact(row: Row) -> str:
        if not {row["base_id"], row["target_id"]} <= sides.recipes.keys():
            return ""
        return str(getattr(Rejection(sides, row), row["reason"] or "_demotion")())

    return list(map(fact, sides.candidates.to_dicts()))


class Rejection:
    """One rejected candidate. Each public method has a reason's code as its name, and words it."""

    def __init__(self, sides: Sides, row: Row) -> None:
        self.sides, self.row, self.diet = sides, row, row["diet"]
        self.base, self.target = sides.recipes[row["base_id"]], sides.recipes[row["target_id"]]
        self.build, workspace = sides.build, sides.build.workspace
        self.settings, self.lexicon = workspace.settings, lexicon_of(workspace)

    def _titles(self, reading: str) -> list[str]:
        """Both titles' `name` or `dish` in quotes, with each stem spelled as the title has it."""
        titles, quoted = [self.base["title"], self.target["title"]], []
        for title, stems in zip(
            titles, read_names(pl.Series(titles), self.settings)[reading], strict=True
        ):
            spelled = {stem(word): word for word in split(title)}
            quoted.append(_quoted(" ".join(spelled.get(s, s) for s in re.split("[ _]", stems))))
        return quoted

    def other_name(self) -> str:
        base, target = self._titles("name")
        return f"The base's title is read as {base}, which is not in the target's, {target}."

    def other_dish(self) -> str:
        base, target = self._titles("dish")
        return f"The titles are read as the dishes {base} and {target}, which end differently."

    def side_dish(self) -> str:
        base, target = self._titles("dish")
        return f"The target's dish is {target}, where {base} follows “and” as the side dish."

    def vague_dish(self) -> str:
        return f"The base's title comes down to {self._titles('dish')[0]}, which fits many dishes."

    def other_taste(self) -> str:
        def taste(recipe: Row) -> str:
            grams = self.sides.grams(recipe["id"])
            sweet, savoury = (
                [name for name in grams if self.lexicon.has_trait(name, trait)]
                for trait in ("sweet", "savoury")
            )
            if savoury:
                return f"savoury: it has {_listed(savoury)}"
            return (
                f"sweet: it has about {sum(grams[name] for name in sweet):,.0f} g of "
                f"{_listed(sweet)}, and over {SEASONING_GRAMS} g in the whole recipe counts as "
                "sweet"
            )

        return f"The base is {taste(self.base)}. The target is {taste(self.target)}."

    def repost(self) -> str:
        return (
            "They have the same ingredients and much the same steps, so both count as recipe "
            f"{self.base['cluster']} (duplicates.min_similarity is "
            f"{self.settings.duplicates.min_similarity:g})."
        )

    def target_unproven(self) -> str:
        if label := self.sides.labels.get((self.target["id"], self.diet)):
            return (
                f"The only evidence for the target's diet is its {_listed(label['evidence'])}, and "
                f"candidates.evidence allows only {_listed(self.settings.candidates.evidence)}."
            )
        return f"The target is not shown to be {_words(self.diet)}: {self._shortfall(self.diet)}."

    def loses_diet(self) -> str:
        def fails(diet: str) -> bool:
            is_soft = diet in SOFT_DIETS
            return diet not in self.target["diets"] if is_soft else diet in self.target["violated"]

        return " ".join(
            f"The base's title claims {_words(diet)}, which the target does not meet: "
            f"{self._shortfall(diet)}."
            for diet in self.settings.claims
            if self.base[f"titled:{diet}"] and fails(diet)
        )

    def _shortfall(self, diet: str) -> str:
        """Why the target does not meet a diet."""
        target = self.target
        if conflicts := self.build.rows(CONFLICTS, id=target["id"], diet=diet):
            return f"it claims to be, but {_cut(conflicts[0]['detail'])}"
        if diet in SOFT_DIETS:
            return nutrition.beside_threshold(target, diet, self.settings)
        if diet not in self.lexicon.diets:
            return "that diet has been switched off since the build"
        # A food that is one of a line's alternatives may be left out, so the others come first.
        foods = sorted(zip(target["choices"], target["ingredients"], strict=True))
        verdicts = [(food, *self.lexicon.verdict(food, diet)) for _, food in foods]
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
        return (
            f"nothing claims it, and {next(doubts, 'its title or its text names a doubtful food')}"
        )

    def base_complies(self) -> str:
        base, diet = self.base, _words(self.diet)
        if self.settings.candidates.base == "untagged":
            tags = _listed(list(map(_words, base["tagged"])))
            return f"The base is tagged {tags}, and candidates.base is untagged."
        if self.diet not in SOFT_DIETS:
            foods = _listed(base["ingredients"])
            return f"No line of the base breaks the {diet} diet. It has {foods}."
        if self.diet in base["claimed"]:
            return f"The base's own tags or title claim that it is {diet}."
        figure = nutrition.beside_threshold(base, self.diet, self.settings)
        return f"The base is {diet} already: {figure}."

    def same_ingredients(self) -> str:
        return f"Both have just {_listed(self.sides.compared(self.row)[0])}."

    def unmeasured(self) -> str:
        nutrient, least = SOFT_DIETS[self.diet], self.settings.nutrition.min_cover

        def obstacle(recipe: Row) -> str:
            if not recipe["complete"]:
                return INCOMPLETE
            if (cover := recipe["nutrition_cover"]) < least:
                return (
                    f"only {100 * cover:g}% of its ingredient lines have a known weight and "
                    f"nutrition, and nutrition.min_cover asks for {100 * least:g}%"
                )
            lines = list(map(_quoted, self.sides.unweighed.filter(id=recipe["id"])["line"][:2]))
            return (
                f"we cannot tell the weight or the nutrition of {' or '.join(lines) or 'its lines'}"
            )

        lacking = (
            f" We have no estimate for the {side}, as {obstacle(recipe)}."
            for side, recipe in (("base", self.base), ("target", self.target))
            if recipe[f"estimated_{nutrient}"] is None
        )
        name = nutrition.NAMES[nutrient]
        return f"The source has no two figures for {name} that compare.{''.join(lacking)}"

    def not_lower(self) -> str:
        base, target = (self.sides.table.filter(id=one["id"]) for one in (self.base, self.target))
        return nutrition.not_lower(base, target, self.diet, self.settings)

    def not_close(self) -> str:
        _, removed, added = self.sides.compared(self.row)
        return (
            f"Its closeness is {self.row['closeness']:g}, and pairs.min_closeness asks for "
            f"{self.settings.pairs.min_closeness:g}. The target drops {_listed(removed)}, "
            f"and it adds {_listed(added)}."
        )

    def low_overlap(self) -> str:
        shared, removed, added = self.sides.compared(self.row)
        named = f" ({_listed(shared)})" if shared else ""
        return (
            f"They share {len(shared)} of their {len(shared + removed + added)} foods{named}. "
            f"That is an overlap of {self.row['overlap']:.3g}, and pairs.min_overlap asks for "
            f"{self.settings.pairs.min_overlap:g}."
        )

    def caveats(self) -> str:
        label = self.sides.labels.get((self.target["id"], self.diet))
        if not label or not label["caveats"]:
            return ""
        return (
            f"The target has {_quoted(label['caveats'][0])}: {label['caveat_reasons'][0]}. "
            "The setting pairs.allow_caveats is false."
        )

    def dish_cap(self) -> str:
        return self._capped("max_per_dish")

    def total_cap(self) -> str:
        return self._capped("max_total")

    def _capped(self, setting: str) -> str:
        sound = self.build.scan(CANDIDATES).filter(
            pl.col("reason").is_null(), dish=self.row["dish"], diet=self.diet
        )
        earlier = ("not_close", "low_overlap", "caveats", "dish_cap", self.row["reason"])
        dropped = self.build.scan(DROPPED_PAIRS).filter(
            pl.col("reason").is_in(earlier), diet=self.diet
        )
        rivals = sound.join(dropped, on=list(PAIR_KEY), how="anti")
        kept = rivals.select("closeness").collect(engine="streaming").to_series().to_list()
        least = (
            f"its {len(kept):,} closest for the diet, down to a closeness of {min(kept):g}"
            if kept
            else "no pair for the diet"
        )
        return (
            f"With pairs.{setting} at {getattr(self.settings.pairs, setting):,}, the dish "
            f"{_quoted(self.row['dish'])} keeps {least}. "
            f"This one has {self.row['closeness']:g}."
            + (" Ties are drawn at random." if self.row["closeness"] in kept else "")
        )

    @property
    def _flaw(self) -> Row:
        """It has no `flaw` if the lexicon has changed since the build."""
        key = tuple(self.row[name] for name in PAIR_KEY)
        return self.sides.flaws.get(key, {"flaw": None, "signs": []})

    def _demotion(self) -> str:
        """Why a pair whose closeness is enough is not close, or nothing."""
        is_alike = self.row["closeness"] >= self.settings.pairs.min_closeness
        flaw = is_alike and self._flaw["flaw"]
        return f"It is not close ({flaw}). {getattr(self, flaw)()}" if flaw else ""

    def lost_part(self) -> str:
        return f"The target has little or none of the base's {_listed(self._flaw['signs'])}."

    def new_flavour(self) -> str:
        return f"The base has little or none of the target's {_listed(self._flaw['signs'])}."

    def not_lighter(self) -> str:
        nutrient = SOFT_DIETS[self.diet]
        before, after = (one[f"estimated_{nutrient}"] or 0 for one in (self.base, self.target))
        return (
            f"By our estimate of {nutrition.NAMES[nutrient]} in 100 g, the base has {before:g} and "
            f"the target {after:g}. The fall must be {LEAST_FALL[nutrient]} or more, and the "
            f"target may keep {MAX_KEPT[nutrient]:.0%} at most, for as much of the other foods."
        )

    def _split(self, recipe: Row) -> str:
        held_out = self.build.rows(HELD_OUT, family=recipe["family"])
        return held_out[0]["split"] if held_out else "train"

    def split_boundary(self) -> str:
        base, target = self._split(self.base), self._split(self.target)
        if base != target:
            return f"The base is in the {base} split, and the target is in the {target} split."
        splits, least = self.settings.splits, self.settings.pairs.min_closeness
        both = f"Both recipes are in the {base} split"
        if splits.close_only and self.row["closeness"] < least:
            return (
                f"{both}, which takes only close pairs (splits.close_only). Its closeness is "
                f"{self.row['closeness']:g}, and pairs.min_closeness asks for {least:g}."
            )
        if splits.close_only and (demotion := self._demotion()):
            return f"{both}, which takes only close pairs (splits.close_only). {demotion}"
        released = self.build.scan(PAIRS).filter(base_id=self.base["id"], diet=self.diet)
        targets = released.select(pl.len()).collect().item()
        if targets >= splits.max_targets:
            return (
                f"{both}, where this base and diet already have {targets} of the "
                f"{splits.max_targets} targets that splits.max_targets allows."
            )
        return (
            f"{both}, so train may not have the pair. It was not among the pairs that {base} took, "
            "which splits.evaluation_pairs and splits.max_dish_share limit."
        )

    def outside_test(self) -> str:
        sides = {"base": self.base, "target": self.target}
        barred = [side for side, one in sides.items() if self._split(one) != "train"]
        return f"The {' and the '.join(barred)} may not be in train, by splits.outside_tests."

    def rejected_in_review(self) -> str:
        key = pl.DataFrame({name: [self.row[name]] for name in PAIR_KEY})
        sheet = review_sheet(self.build.workspace, self.build.corpus)
        pair_id = key.select(stable_id("p", *PAIR_KEY)).item()
        return f"reviews/{sheet.name} says no to the pair {pair_id}."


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
