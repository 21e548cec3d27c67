"""Applies the thresholds and caps to scored candidates, and writes out the pairs that remain."""

import polars as pl

from recipedata.dataset.pairs.baskets import Baskets, ones
from recipedata.dataset.schemas.build import PAIR_KEY
from recipedata.dataset.settings.build import Pairs
from recipedata.food.lexicon import Lexicon
from recipedata.tables.hashing import stable_hash, stable_id
from recipedata.tables.reasons import first_true


def select_pairs(sound: pl.LazyFrame, settings: Pairs, seed: int) -> pl.DataFrame:
    """The candidates, each with the `reason` that it is dropped for, or null."""
    reason = pl.col("reason")
    below = first_true(
        not_close=_is_stray(settings),
        low_overlap=pl.col("overlap") < settings.min_overlap,
        caveats=pl.col("has_caveats") & (not settings.allow_caveats),
    )
    rank = pl.int_range(pl.len()).over("diet", "dish", reason.is_null())
    capped = pl.when(pl.col("rank") >= settings.max_per_dish).then(pl.lit("dish_cap"))
    past_total = reason.is_null().cum_sum() > settings.max_total
    return (
        sound.collect()
        .with_columns(close=pl.col("closeness") >= settings.min_closeness, reason=below)
        .sort(-pl.col("closeness"), stable_hash(*PAIR_KEY, seed=seed))
        .with_columns(rank=rank)
        .with_columns(reason.fill_null(capped))
        # Every dish gives its best pair before any gives its second.
        .sort("rank", maintain_order=True)
        .with_columns(reason.fill_null(pl.when(past_total).then(pl.lit("total_cap"))))
        .drop("rank")
    )


def _is_stray(settings: Pairs) -> pl.Expr:
    """Whether a pair was matched by content alone and is below `min_closeness`."""
    return pl.col("route").eq("content") & (pl.col("closeness") < settings.min_closeness)


def demote(pairs: pl.DataFrame, flaws: pl.DataFrame) -> pl.DataFrame:
    """Adds each pair's `flaw`. One that has any is not close, so the content route drops it."""
    flaw = pl.col("flaw")
    pairs = pairs.join(flaws.drop("signs"), on=list(PAIR_KEY), how="left", maintain_order="left")
    return pairs.with_columns(
        close=pl.col("close") & flaw.is_null(),
        reason=pl.coalesce("reason", pl.when(route="content").then(flaw)),
    )


def identify(pairs: pl.DataFrame, groups: pl.LazyFrame) -> pl.DataFrame:
    """Adds each pair's id and the families of its sides."""
    rows = pairs.lazy().with_columns(pair_id=stable_id("p", *PAIR_KEY))
    for side in ("base", "target"):
        families = groups.select(pl.col("id", "family").name.prefix(f"{side}_"))
        rows = rows.join(families, on=f"{side}_id")
    return rows.sort("pair_id").collect()


def spell_out(
    pairs: pl.DataFrame, recipes: pl.DataFrame, labels: pl.LazyFrame, lexicon: Lexicon
) -> pl.DataFrame:
    """Adds both sides' texts and ingredients, and the purchases `added` and `removed`."""
    texts = recipes.select("id", "title", "lines", "ingredients", "steps")
    contents = recipes.with_row_index("row")
    as_bought = labels.join(texts.lazy(), on="id", how="semi").select(
        "diet", "caveats", "caveat_reasons", target_id="id", target_ingredients="ingredients"
    )
    pairs = pairs.join(as_bought.collect(), on=["target_id", "diet"])
    for side in ("base", "target"):
        rows = contents.select(pl.col("id").alias(f"{side}_id"), pl.col("row").alias(side))
        pairs = pairs.join(rows, on=f"{side}_id")

    baskets, changed = Baskets.of(recipes, lexicon), []
    for some in pairs.partition_by("diet") or [pairs]:
        targets = some.select("target", as_bought="target_ingredients").unique("target")
        bought = contents.join(
            targets, left_on="row", right_on="target", how="left", maintain_order="left"
        )
        sides = baskets.beside(baskets.as_bought(bought), some["base"], some["target"])
        removed, added = (baskets.names(ones(side) - sides.shared()) for side in sides)
        changed.append(some.with_columns(added=added, removed=removed))
    pairs = pl.concat(changed).sort("pair_id")
    bases = texts.drop("id").select(pl.all().name.prefix("base_"))
    targets = texts.drop("id", "ingredients").select(pl.all().name.prefix("target_"))
    return pairs.hstack(bases[pairs["base"]]).hstack(targets[pairs["target"]])


def describe(pairs: pl.DataFrame) -> dict[str, float | None]:
    request = pl.struct("base_id", "diet")
    figures = pairs.select(
        bases=pl.col("base_id").n_unique(),
        targets=pl.col("target_id").n_unique(),
        recipe_pairs=pl.struct("base_id", "target_id").n_unique(),
        dishes=pl.col("dish").n_unique(),
        close_pairs=pl.col("close").sum(),
        close_requests=request.filter("close").n_unique(),
        test_requests=request.filter(split="test").n_unique(),
        test_overlap=pl.col("overlap").filter(split="test").median().round(3),
    )
    return figures.row(0, named=True)


def pairs_by_threshold(sound: pl.LazyFrame, settings: Pairs) -> pl.DataFrame:
    """How many valid candidates each `min_overlap` would keep, before caps and splits."""
    thresholds = [step / 20 for step in range(20)]
    counts = sound.remove(_is_stray(settings)).select(
        pl.col("overlap").ge(t).sum().alias(str(t)) for t in thresholds
    )
    return pl.DataFrame({"min_overlap": thresholds, "pairs": counts.collect().row(0)})
