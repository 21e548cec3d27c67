"""Gives each recipe of a build its allergens, by the rules of `recipe.labels`, on tables."""

import polars as pl

from recipedata.food.lexicon import ALLERGEN_CONCERNS, Lexicon, Verdict
from recipedata.food.lexicon.verdicts import SEVERITY
from recipedata.recipe.lines.judgement import ALLERGEN_STATUS
from recipedata.recipe.steps import is_accounted_for, title_foods, unlisted_foods

#: The readings' column for each verdict.
LINE_COLUMNS = {v: f"allergens_{ALLERGEN_STATUS[v]}" for v in SEVERITY if v is not Verdict.ok}
_RANK = {verdict: SEVERITY.index(verdict) for verdict in Verdict}
_FINDINGS = pl.Schema({"id": pl.String, "allergen": pl.String, "rank": pl.Int32})


def recipe_allergens(recipes: pl.DataFrame, lines: pl.DataFrame, lexicon: Lexicon) -> pl.Series:
    """A struct for each recipe, with each allergen's status. `lines` has their readings."""
    listed = pl.concat(
        lines.select("id", allergen=column, rank=_RANK[verdict]).explode("allergen").drop_nulls()
        for verdict, column in LINE_COLUMNS.items()
    )
    rank, may, sure = pl.col("rank"), _RANK[Verdict.depends], _RANK[Verdict.violates]
    titled = recipes.select("id", ingredient=title_foods(recipes["title"], lexicon))
    in_steps = _of_foods(_unlisted(recipes, listed.filter(rank=sure), lexicon), lexicon)
    is_read = pl.col("complete") & pl.col("is_english") & (pl.col("ingredients").list.len() > 0)
    unread = recipes.filter(~is_read).select("id", allergen=list(ALLERGEN_CONCERNS))
    findings = (
        listed,
        _of_foods(_named(recipes, lines, lexicon), lexicon).with_columns(rank=may),
        _of_foods(titled.explode("ingredient"), lexicon).filter(rank=sure).with_columns(rank=may),
        in_steps.with_columns(rank=pl.when(use="used").then(rank).otherwise(may)),
        unread.explode("allergen").with_columns(rank=_RANK[Verdict.unknown]),
    )
    worst = (
        pl.concat(some.select(_FINDINGS.names()).cast(_FINDINGS) for some in findings)
        .group_by("id")
        .agg(rank.filter(allergen=name).max().alias(name) for name in ALLERGEN_CONCERNS)
    )
    statuses = {_RANK[verdict]: status for verdict, status in ALLERGEN_STATUS.items()}
    return (
        recipes.select("id")
        .join(worst, on="id", how="left", maintain_order="left")
        .select(pl.exclude("id").fill_null(_RANK[Verdict.ok]).replace_strict(statuses))
        .to_struct("allergens")
    )


def _named(recipes: pl.DataFrame, lines: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each `ingredient` that a line names in passing, and the recipe neither lists nor makes."""
    named = lines.select("id", ingredient="named").explode("ingredient").drop_nulls()
    named = named.join(recipes.select("id", "title", "ingredients"), on="id")
    rows = named.select("ingredient", "title", "ingredients").iter_rows()
    is_known = [is_accounted_for(food, title, listed, lexicon) for food, title, listed in rows]
    return named.remove(pl.Series(is_known, dtype=pl.Boolean))


def _unlisted(recipes: pl.DataFrame, contained: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The steps are searched only for the allergens that no line contains."""
    settled = contained.group_by("id").agg(settled=pl.col("allergen").replace(ALLERGEN_CONCERNS))
    every = pl.lit(list(ALLERGEN_CONCERNS.values()))
    texts = recipes.join(settled, on="id", how="left", maintain_order="left").with_columns(
        concerns=every.list.set_difference(pl.col("settled").fill_null([]))
    )
    return unlisted_foods(texts, lexicon)


def _of_foods(foods: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each row once for each `allergen` of its `ingredient`, with the verdict's `rank`."""
    rows = [
        (food, allergen, _RANK[verdict])
        for food in foods["ingredient"].drop_nulls().unique()
        for allergen, (verdict, _) in lexicon.allergens(food).items()
    ]
    schema = {"ingredient": pl.String, "allergen": pl.String, "rank": pl.Int32}
    return foods.join(pl.DataFrame(rows, schema, orient="row"), on="ingredient")
