"""Proposes base and target recipes by their names, and scores each proposal."""

from collections.abc import Iterator

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.hashing import stable_hash
from recipedata.ingredients import Lexicon
from recipedata.overlap import overlap
from recipedata.pairs.containment import containments, dish_fault
from recipedata.pairs.titles import plain_names, read_titles
from recipedata.schemas.build import CANDIDATES, NUTRIENTS
from recipedata.settings import Settings

RECIPE_COLUMNS = (
    *("id", "title", "ingredients", "cluster", "tagged", "claimed", "violated"),
    *("nutrition_basis", *NUTRIENTS),
)
CANDIDATES_AT_ONCE = 250_000


def with_names(recipes: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The recipes with a `name`, a `dish` and its `label` in place of the title."""
    if settings.candidates.containment == "plain":
        names = plain_names(recipes["title"])
    else:
        wording = [phrase for claims in settings.claims.values() for phrase in claims.titles]
        names = read_titles(recipes["title"], wording)
    return recipes.drop("title").hstack(names)


def find_candidates(
    recipes: pl.DataFrame, labels: pl.LazyFrame, lexicon: Lexicon, settings: Settings
) -> Iterator[tuple[int, pl.DataFrame]]:
    """For each diet, how many candidates were proposed, and those candidates with their scores."""
    dishes = recipes.select("name", "dish", "label").unique()
    matches = (
        containments(recipes["name"], recipes["name"])
        .join(dishes.select(base_name="name", base_dish="dish", dish="label"), on="base_name")
        .join(dishes.select(target_name="name", target_dish="dish"), on="target_name")
        .select("base_name", "target_name", "dish", fault=_title_fault(settings))
    )
    for diet in (*lexicon.diets, *SOFT_DIETS):
        targets = _targets(labels, diet, settings)
        proposed = _propose(
            recipes.filter(_may_be_base(diet, settings)).select("id", "name"),
            recipes.select("id", "name").join(targets, on="id", how="semi"),
            matches,
            settings,
        )
        yield len(proposed), _score(proposed, recipes, targets, diet, lexicon, settings)


def _title_fault(settings: Settings) -> pl.Expr:
    return dish_fault() if settings.candidates.containment == "dish" else pl.lit(None, pl.String)


def _may_be_base(diet: str, settings: Settings) -> pl.Expr:
    if settings.candidates.base == "untagged":
        return pl.col("tagged").list.len() == 0
    if diet in SOFT_DIETS:
        return ~pl.col("claimed").list.contains(diet)
    return pl.col("violated").list.contains(diet)


def _targets(labels: pl.LazyFrame, diet: str, settings: Settings) -> pl.DataFrame:
    selected = pl.element().is_in(list(settings.candidates.evidence))
    return (
        labels.filter(diet=diet)
        .select(
            "id",
            evidence=pl.col("evidence").list.filter(selected).list.first(),
            as_bought="ingredients",
            has_caveats=pl.col("caveats").list.len() > 0,
        )
        .drop_nulls("evidence")
        .collect()
    )


def _propose(
    bases: pl.DataFrame, targets: pl.DataFrame, matches: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Pairs each target with the bases that it contains, within a budget for each base's name.

    Where bases times targets is past the budget, each target takes a run of the shuffled bases
    that starts where the last one's ended. So all are used, and the product is never built.
    """
    budget = settings.candidates.max_per_dish
    bases = bases.sort(stable_hash("id", seed=settings.seed), "id").select(
        base_id="id", base_name="name", seat=pl.int_range(pl.len()).over("name")
    )
    rivals = ("base_name", pl.col("fault").is_null())
    matched = (
        matches.join(bases.group_by("base_name").len("bases"), on="base_name")
        .join(targets.select(target_id="id", target_name="name"), on="target_name")
        .sort(stable_hash("target_id", seed=settings.seed), "target_id")
        .with_columns(turn=pl.int_range(pl.len()).over(rivals), targets=pl.len().over(rivals))
        .filter(pl.col("turn") < budget)
    )
    share = (budget // pl.col("targets").cast(pl.Int64)).clip(1, pl.col("bases"))
    return (
        matched.select(
            *("base_name", "target_id", "dish", "fault", "bases"),
            seat=pl.int_ranges(pl.col("turn") * share, (pl.col("turn") + 1) * share),
        )
        .explode("seat")
        .with_columns(pl.col("seat") % pl.col("bases"))
        .join(bases, on=["base_name", "seat"])
        .filter(pl.col("base_id") != pl.col("target_id"))
        .select("base_id", "target_id", "dish", "fault")
        .sort("base_id", "target_id")
    )


def _score(
    proposed: pl.DataFrame,
    recipes: pl.DataFrame,
    targets: pl.DataFrame,
    diet: str,
    lexicon: Lexicon,
    settings: Settings,
) -> pl.DataFrame:
    facts = recipes.select(
        *("id", "ingredients", "cluster", "nutrition_basis"),
        may_be_base=_may_be_base(diet, settings),
        amount=pl.col(SOFT_DIETS[diet]) if diet in SOFT_DIETS else pl.lit(None, pl.Float64),
        high=_count_high(recipes["ingredients"], diet, lexicon),
    )
    as_base = facts.select(pl.all().name.prefix("base_"))
    as_target = facts.join(targets, on="id", how="left").select(pl.all().name.prefix("target_"))
    scored = (
        some.join(as_base, on="base_id", maintain_order="left")
        .join(as_target, on="target_id", maintain_order="left")
        .with_columns(pl.col("target_as_bought").fill_null(pl.col("target_ingredients")))
        .with_columns(
            diet=pl.lit(diet),
            evidence="target_evidence",
            has_caveats=pl.col("target_has_caveats").fill_null(False),
            overlap=overlap("base_ingredients", "target_as_bought"),
        )
        .with_columns(reason=pl.coalesce("fault", _edit_fault(diet, settings)))
        .pipe(CANDIDATES.conform)
        for some in proposed.iter_slices(CANDIDATES_AT_ONCE)
    )
    return pl.concat([CANDIDATES.empty(), *scored])


def _count_high(ingredients: pl.Series, diet: str, lexicon: Lexicon) -> pl.Expr:
    """How many of a recipe's ingredients the lexicon marks as high for a soft diet."""
    if diet not in SOFT_DIETS:
        return pl.lit(0)
    names = ingredients.explode().unique()
    high = [name for name in names if name in lexicon and SOFT_DIETS[diet] in lexicon.high(name)]
    return pl.col("ingredients").list.eval(pl.element().is_in(high)).list.sum()


def _edit_fault(diet: str, settings: Settings) -> pl.Expr:
    """Why the target is no edit of the base for the diet, or null if it is one."""
    faults = {
        "repost": pl.col("base_cluster") == pl.col("target_cluster"),
        "target_unproven": pl.col("evidence").is_null(),
        "base_complies": ~pl.col("base_may_be_base"),
    }
    if settings.candidates.base == "needs_edit":
        faults["same_ingredients"] = pl.col("overlap") == 1
        if diet in SOFT_DIETS:
            faults["not_lower"] = ~_is_lower(settings.candidates.min_reduction)
    return pl.coalesce(pl.when(found).then(pl.lit(reason)) for reason, found in faults.items())


def _is_lower(min_reduction: float) -> pl.Expr:
    """By the source's nutrition where both sides have it, or else by their high ingredients."""
    base, target = pl.col("base_amount"), pl.col("target_amount")
    comparable = pl.col("base_nutrition_basis") == pl.col("target_nutrition_basis")
    by_nutrition = pl.when(comparable).then(
        (target < base) & (target <= base * (1 - min_reduction))
    )
    return by_nutrition.fill_null(pl.col("target_high") < pl.col("base_high"))
