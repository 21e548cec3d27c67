"""Weighs what a recipe claims against its lines and steps."""

from collections.abc import Mapping

import polars as pl

from recipedata.diets import SOFT_DIETS
from recipedata.diets.claims import tagged, titled
from recipedata.ingredients import Lexicon, Verdict
from recipedata.ingredients.mentions import title_foods, unlisted_foods
from recipedata.normalize.contents import each_once, read_recipes
from recipedata.schemas.build import LABELS, STANDINGS
from recipedata.schemas.released import CONFLICTS
from recipedata.settings import Claims

INCOMPLETE = "the source's ingredient lists are incomplete, so they cannot prove a diet"


def label_recipes(
    recipes: pl.DataFrame, readings: pl.LazyFrame, lexicon: Lexicon, claims: Mapping[str, Claims]
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The recipes' standings, their labels, and the claims that were withdrawn."""
    return _tabulate(recipes.select("id"), weigh_diets(recipes, readings, lexicon, claims))


def weigh_diets(
    recipes: pl.DataFrame, readings: pl.LazyFrame, lexicon: Lexicon, claims: Mapping[str, Claims]
) -> pl.DataFrame:
    """What speaks for and against each hard diet of each recipe, and each soft one it claims."""
    lines = read_recipes(recipes, readings.drop("count", "name", "ingredients", "unrecognised"))
    in_steps = unlisted_foods(recipes, lexicon).join(
        recipes.select("id", "steps"), on="id", maintain_order="left"
    )
    in_steps = in_steps.select("id", "ingredient", "use", text=pl.col("steps").list.get("step"))
    recipes = recipes.with_columns(title_foods=title_foods(recipes["title"], lexicon))

    findings = []
    for diet in (*lexicon.diets, *SOFT_DIETS):
        claim = claims.get(diet, Claims())
        found = recipes.select(
            *("id", "ingredients", "complete", "title_foods"),
            diet=pl.lit(diet),
            tag=tagged(claim.tags),
            title=titled(claim.titles),
        )
        hard = diet in lexicon.diets
        findings.append(_weigh(found, lines, in_steps, diet, lexicon) if hard else _accept(found))
    return pl.concat(findings, how="diagonal_relaxed")


def _accept(found: pl.DataFrame) -> pl.DataFrame:
    """No one ingredient breaks a soft diet, so its claims stand."""
    return found.filter(pl.col("tag") | pl.col("title")).with_columns(
        caveats=pl.lit([], pl.List(pl.String)), all_ok=False, violated=False
    )


def _weigh(
    found: pl.DataFrame, lines: pl.DataFrame, in_steps: pl.DataFrame, diet: str, lexicon: Lexicon
) -> pl.DataFrame:
    """Adds what speaks for a hard diet (`all_ok`), against it (`reason`), and its `caveats`."""
    line = lines.select("id", text="line", verdict=diet, detail=f"{diet}_reason")
    step = in_steps.join(
        _verdicts(in_steps["ingredient"], diet, lexicon), on="ingredient", maintain_order="left"
    )
    violates, depends, unknown = (
        pl.col("verdict") == verdict.value
        for verdict in (Verdict.violates, Verdict.depends, Verdict.unknown)
    )
    used = pl.col("use") == "used"

    objections = {
        "violating_line": line.filter(violates),
        "violating_step": step.filter(violates & used),
        "unknown_line": line.filter(unknown),
    }
    first_objection = pl.concat(
        rows.select("id", "text", "detail", reason=pl.lit(reason))
        for reason, rows in objections.items()
    ).unique("id", keep="first", maintain_order=True)
    caveats = (
        pl.concat(
            rows.select("id", "text")
            for rows in (line.filter(depends), step.filter(violates | depends))
        )
        .group_by("id")
        .agg(caveats=pl.col("text").unique(maintain_order=True))
    )
    as_bought = (
        lines.join(first_objection, on="id", how="anti", maintain_order="left")
        .group_by("id")
        .agg(
            ingredients=each_once(pl.col(f"{diet}_keeps")),
            lines_ok=pl.col(diet).eq(Verdict.ok.value).all() & pl.col("kind").eq("food").any(),
        )
    )
    banned = _verdicts(found["title_foods"].explode(), diet, lexicon).filter(violates)
    in_title = pl.col("title_foods").list.eval(pl.element().is_in(banned["ingredient"].implode()))

    found = found.drop("ingredients")
    for facts in (first_objection, caveats, as_bought):
        found = found.join(facts, on="id", how="left", maintain_order="left")
    incomplete = pl.when(~pl.col("complete"))
    return found.with_columns(
        pl.col("caveats").fill_null([]),
        pl.col("reason").fill_null(incomplete.then(pl.lit("incomplete_list"))),
        pl.col("detail").fill_null(incomplete.then(pl.lit(INCOMPLETE))),
        all_ok=pl.col("lines_ok").fill_null(False) & ~in_title.list.any(),
        violated=pl.col("reason").eq_missing("violating_line"),
    )


def _verdicts(names: pl.Series, diet: str, lexicon: Lexicon) -> pl.DataFrame:
    rows = [(name, *map(str, lexicon.verdict(name, diet))) for name in names.drop_nulls().unique()]
    schema = dict.fromkeys(("ingredient", "verdict", "detail"), pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")


def _tabulate(
    ids: pl.DataFrame, findings: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    claimed = pl.col("tag") | pl.col("title")
    stands = pl.col("reason").is_null()
    meets = stands & (claimed | pl.col("all_ok"))
    evidence = pl.concat_list(
        pl.when(column).then(pl.lit(name))
        for name, column in {"tag": "tag", "title": "title", "ingredients": "all_ok"}.items()
    ).list.drop_nulls()

    diet = pl.col("diet")
    standings = findings.group_by("id").agg(
        tagged=diet.filter("tag"),
        claimed=diet.filter(claimed),
        violated=diet.filter("violated"),
        diets=diet.filter(meets),
    )
    labels = findings.filter(meets).with_columns(evidence=evidence)
    conflicts = findings.filter(claimed & ~stands).with_columns(claim=evidence.list.first())
    return (
        STANDINGS.conform(ids.join(standings, on="id", how="left", maintain_order="left")),
        LABELS.conform(labels),
        CONFLICTS.conform(conflicts),
    )
