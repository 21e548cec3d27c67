"""Where a line refers to another recipe of the corpus, gives it that recipe's verdicts."""

from collections.abc import Callable

import polars as pl

from recipedata.dataset.diets.labels import weigh_diets
from recipedata.dataset.normalize.contents import Readings
from recipedata.dataset.schemas.build import REFERENCES
from recipedata.food.lexicon import Lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines.references import cites_recipe, is_titled, written_name
from recipedata.tables.reasons import first_true

#: A sauce may call for a stock that calls for a paste. References are followed this far.
_DEPTH = 3


def resolve_references(
    readings: pl.LazyFrame,
    titles: pl.LazyFrame,
    recipes_by_id: Callable[[pl.Series], pl.DataFrame],
    lexicon: Lexicon,
) -> pl.DataFrame:
    """The verdict for each line and diet that another recipe changes."""
    named = _lines_with_titles(readings, titles, lexicon)
    recipes = recipes_by_id(named["id"])
    own_lines = Readings(
        readings.filter(pl.col("line").is_in(recipes["lines"].explode().implode()))
    )
    references = pl.DataFrame(schema=REFERENCES.schema)
    for _ in range(_DEPTH if len(recipes) else 0):
        findings = weigh_diets(recipes, own_lines, references, lexicon, claims={})
        before, references = references, _revised(named, _verdicts(findings), lexicon)
        if references.equals(before):
            break
    return references


def _lines_with_titles(
    readings: pl.LazyFrame, titles: pl.LazyFrame, lexicon: Lexicon
) -> pl.DataFrame:
    """Each line that names a recipe, once for each recipe `id` of that title."""
    line = pl.col("line")
    named = (
        readings.filter(pl.col("kind") == "food", cites_recipe(line) | is_titled(line))
        .with_columns(cited=cites_recipe(line), title=_folded(written_name(line)))
        .join(titles.select("id", _folded(pl.col("title"))), on="title")
        .collect()
    )
    spellings = set(map(key, lexicon.spellings()))
    listed = [title for title in named["title"].unique() if key(title) in spellings]
    foods = named["ingredients"].explode().drop_nulls().unique()
    made = [food for food in foods if lexicon.has_trait(food, "may be home-made")]
    is_made = pl.col("ingredients").list.eval(pl.element().is_in(made)).list.any()
    is_unclear = pl.all_horizontal(pl.col(lexicon.diets) != "ok")
    is_one_food = pl.concat_list("ingredients", "unrecognised", "named").list.len() <= 1
    return named.filter(pl.col("cited") | is_made | is_unclear).with_columns(
        # A home-made "Worcestershire Sauce" does not show what is in a bought one.
        may_clear=is_one_food & (pl.col("cited") | ~pl.col("title").is_in(listed))
    )


def _folded(title: pl.Expr) -> pl.Expr:
    plain = title.str.normalize("NFD").str.to_lowercase().str.replace_all("&", " and ")
    words = plain.str.replace_all(r"[\p{M}'’]|\brecipe\s*$", "").str.extract_all(r"[\p{L}\p{N}]+")
    return words.list.join(" ")


def _verdicts(findings: pl.DataFrame) -> pl.DataFrame:
    """Each recipe's `verdict` as an ingredient, and the `detail` of what it breaks."""
    reason = pl.col("reason")
    verdict = first_true(
        violates=reason.is_in(["violating_line", "violating_step"]),
        ok=reason.is_null() & pl.col("all_ok"),
        depends=reason.is_null(),
    ).fill_null("unknown")
    detail = pl.coalesce(
        "detail", pl.col("caveat_reasons").list.first(), pl.lit("an ingredient may break the diet")
    )
    return findings.select("id", "diet", verdict=verdict, detail=detail)


def _revised(named: pl.DataFrame, verdicts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Where the recipes of a title agree, the line has their verdict. Otherwise it `depends`."""
    verdict, own = pl.col("verdict"), pl.col("own")
    is_avoidable = pl.col("optional") | pl.col("alternatives")
    lines = pl.concat(
        named.select("line", "id", "may_clear", avoidable=is_avoidable, diet=pl.lit(diet), own=diet)
        for diet in lexicon.diets
    )
    agreed = (verdict.n_unique() == 1) & ~(pl.col("avoidable") & verdict.eq("violates")).any()
    revised = (
        lines.join(verdicts, on=["id", "diet"])
        .sort(verdict == "ok", verdict != "violates", "id")
        .group_by("line", "diet")
        .agg(
            pl.col("id", "detail", "own", "may_clear").first(),
            verdict=pl.when(agreed).then(verdict.first()).otherwise(pl.lit("depends")),
        )
    )
    is_worse = (own == "ok") | (verdict == "violates")
    reason = pl.format("the line stands for recipe {}, in which {}", "id", "detail")
    return (
        revised.filter(own != "violates", own != verdict, is_worse | pl.col("may_clear"))
        .with_columns(reason=pl.when(verdict != "ok").then(reason))
        .sort(REFERENCES.key)
        .pipe(REFERENCES.conform)
    )
