"""The `substitutions` config."""

from collections.abc import Iterable, Iterator

import polars as pl

from recipedata.dataset.substitutions.mining import count_swaps, judge_swaps
from recipedata.food.lexicon import Lexicon
from recipedata.food.nutrients import SOFT_DIETS

_RULES = dict.fromkeys(("diet", "ingredient", "substitute", "note", "reason"), pl.String)


def substitutions(train: pl.LazyFrame, vocabulary: Iterable[str], lexicon: Lexicon) -> pl.DataFrame:
    """The written substitutes and the train pairs' swaps, each with any `reason` against it."""
    swaps = count_swaps(train, lexicon)
    rules = pl.DataFrame(list(_written(set(vocabulary), lexicon)), _RULES, orient="row")
    # The pairs count in purchases.
    names = pl.concat([rules["ingredient"], rules["substitute"]]).unique()
    bought = {name: lexicon.purchase(name) for name in names}
    key = [pl.col("diet"), *(pl.col(side).replace(bought) for side in ("ingredient", "substitute"))]
    counts = swaps.select("support", of_diet="diet", old="ingredient", new="substitute")
    rules = rules.join(
        counts, left_on=key, right_on=["of_diet", "old", "new"], how="left", maintain_order="left"
    ).select(*_RULES, pl.col("support").fill_null(0), source=pl.lit("rule"))
    mined = judge_swaps(swaps, lexicon).with_columns(source=pl.lit("mined"))
    return pl.concat([rules, mined], how="diagonal")


def _written(vocabulary: set[str], lexicon: Lexicon) -> Iterator[tuple[str | None, ...]]:
    """The rulebook's substitutes, for the foods that it names and the unsuitable common ones."""
    for diet in sorted([*lexicon.diets, *SOFT_DIETS]):
        own = [rule for rule in lexicon.rulebook.listed if rule.diet == diet]
        unsuited = {food for food in vocabulary if not lexicon.suits(food, diet)}
        for food in sorted(unsuited.union(rule.ingredient for rule in own if rule.substitute)):
            for name, note in lexicon.substitutes(food, diet):
                yield diet, food, name, note, None
        # A user's overrides may have changed a substitute's verdict.
        for rule in own:
            if rule.substitute and not lexicon.suits(rule.substitute, diet):
                yield *rule, "unfit_substitute"
