"""Decides which diets a recipe meets, from its claims, lines, title and steps."""

from collections.abc import Mapping

import polars as pl

from recipedata.dataset.diets.allergens import LINE_COLUMNS, recipe_allergens
from recipedata.dataset.diets.claims import tagged, titled
from recipedata.dataset.diets.lossy import possibly_lost_foods
from recipedata.dataset.diets.soft import measurements
from recipedata.dataset.normalize.contents import Readings, each_once
from recipedata.dataset.schemas.build import LABELS, STANDINGS
from recipedata.dataset.schemas.released import BANNED, CONFLICTS
from recipedata.dataset.settings.build import Claims, Nutrition
from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.recipe.labels import INCOMPLETE, NOT_ENGLISH
from recipedata.recipe.steps import is_accounted_for, may_name_banned, title_foods, unlisted_foods
from recipedata.recipe.steps.language import are_english

_KEY = ("id", "diet")
_LINE_REASONS = {Verdict.violates: "violating_line", Verdict.unknown: "unknown_line"}
_NO_TEXTS = pl.lit([], pl.List(pl.String))
_CAVEAT = pl.struct("text", "detail")
_CLAIMED = pl.col("tag") | pl.col("title")
_REFUTED = pl.col("reason").is_not_null()
_MEETS = ~_REFUTED & (_CLAIMED | pl.col("all_ok"))


def banned_lists(vocabulary: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The table `banned`: each `ingredient` that violates a hard diet, or may do so."""
    banned = _with_verdicts(vocabulary, lexicon).filter(
        _is(Verdict.violates) | _is(Verdict.depends)
    )
    return banned.rename({"verdict": "status", "detail": "reason"}).sort(BANNED.key)


def verdict_columns(lexicon: Lexicon) -> list[str]:
    """The columns of the readings that labelling needs."""
    ends = ("_asked", "_keeps", "_reason")
    of_diets = (diet + end for diet in lexicon.diets for end in ends)
    return ["line", "kind", "named", *of_diets, *LINE_COLUMNS.values()]


def label_recipes(
    recipes: pl.DataFrame,
    readings: Readings,
    references: pl.DataFrame,
    lexicon: Lexicon,
    claims: Mapping[str, Claims],
    nutrition: Nutrition,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The tables `standings` (each recipe's diets), `labels` and `conflicts` (refuted claims)."""
    hard = weigh_diets(recipes, readings, references, lexicon, claims)
    findings = pl.concat(
        [hard, weigh_soft_diets(recipes, claims, nutrition)], how="diagonal_relaxed"
    )
    kinds = {"tag": "tag", "title": "title", "ingredients": "all_ok", "nutrition": "is_low"}
    evidence = pl.concat_list(
        pl.when(column).then(pl.lit(name)) for name, column in kinds.items()
    ).list.drop_nulls()
    meets = _MEETS | (~_REFUTED & pl.col("is_low").fill_null(False))

    diet = pl.col("diet")
    recipe_diets = findings.group_by("id").agg(
        tagged=diet.filter("tag"),
        claimed=diet.filter(_CLAIMED),
        violated=diet.filter("is_asked_for"),
        is_english=pl.col("is_english").first(),
        diets=diet.filter(meets),
    )
    labels = findings.filter(meets).with_columns(evidence=evidence)
    conflicts = findings.filter(_CLAIMED & _REFUTED).with_columns(claim=evidence.list.first())
    every = recipes.select("id").join(recipe_diets, on="id", how="left", maintain_order="left")
    texts = recipes.with_columns(every["is_english"])
    every = every.with_columns(recipe_allergens(texts, readings.of(recipes), lexicon))
    return STANDINGS.conform(every), LABELS.conform(labels), CONFLICTS.conform(conflicts)


def weigh_soft_diets(
    recipes: pl.DataFrame, claims: Mapping[str, Claims], nutrition: Nutrition
) -> pl.DataFrame:
    """A row of evidence for each recipe and soft diet that it claims, or that its figures meet."""
    found = pl.concat(
        recipes.select(
            "id", "ingredients", *_claims_of(diet, claims), **measurements(diet, nutrition)
        ).filter(_CLAIMED | pl.col("is_low"))
        for diet in SOFT_DIETS
    )
    return found.with_columns(caveats=_NO_TEXTS, caveat_reasons=_NO_TEXTS, all_ok=False)


def _claims_of(diet: str, claims: Mapping[str, Claims]) -> list[pl.Expr]:
    claim = claims.get(diet, Claims())
    return [
        pl.lit(diet).alias("diet"),
        tagged(claim.tags).alias("tag"),
        titled(claim.titles).alias("title"),
    ]


def weigh_diets(
    recipes: pl.DataFrame,
    readings: Readings,
    references: pl.DataFrame,
    lexicon: Lexicon,
    claims: Mapping[str, Claims],
) -> pl.DataFrame:
    """A row of evidence for each recipe and hard diet.

    Lines settle most cases. Titles and steps are slower to read, so they are read for the rest.
    """
    recipes = recipes.with_columns(are_english(recipes["steps"]))
    lines = readings.of(recipes).with_row_index("place")
    unlisted = _named_and_unlisted(lines, recipes, lexicon)
    hard = pl.concat(
        _check_lines(
            recipes.select(
                "id", "complete", "trusts_claims", "is_english", *_claims_of(diet, claims)
            ),
            _line_verdicts(lines, unlisted, references, diet),
        )
        for diet in lexicon.diets
    )
    return _check_steps(_check_titles(hard, recipes, lexicon), recipes, lexicon)


def _named_and_unlisted(
    lines: pl.DataFrame, recipes: pl.DataFrame, lexicon: Lexicon
) -> pl.DataFrame:
    """The foods that a line's purpose or note names, and the recipe neither lists nor makes."""
    named = lines.filter(pl.col("named").list.len() > 0).select("place", "id", ingredient="named")
    doubts = _with_verdicts(named.explode("ingredient"), lexicon).filter(~_is(Verdict.ok))
    doubts = doubts.join(recipes.select("id", "title", "ingredients"), on="id")
    rows = doubts.select("ingredient", "title", "ingredients").iter_rows()
    is_known = [is_accounted_for(food, title, listed, lexicon) for food, title, listed in rows]
    worst_first = doubts.filter(~pl.Series(is_known, dtype=pl.Boolean)).sort(
        ~_is(Verdict.violates), "ingredient"
    )
    return worst_first.unique(["place", "diet"], keep="first")


def _line_verdicts(
    lines: pl.DataFrame, unlisted: pl.DataFrame, references: pl.DataFrame, diet: str
) -> pl.DataFrame:
    """Each line's `verdict` and `detail`, given the recipes it cites and the foods it names."""
    verdict = pl.col(f"{diet}_asked")
    line = lines.select(
        *("place", "id", "kind"),
        text="line",
        keeps=f"{diet}_keeps",
        verdict=verdict,
        detail=f"{diet}_reason",
    )
    other_recipes = references.filter(diet=diet).select("verdict", text="line", detail="reason")
    line = line.update(other_recipes, on="text").with_columns(is_asked_for=_is(Verdict.violates))
    named = (
        unlisted.filter(diet=diet)
        .join(line.select("place", own="verdict"), on="place")
        .filter(pl.col("own").eq("ok") | (_is(Verdict.violates) & pl.col("own").ne("violates")))
    )
    return line.update(named.select("place", "verdict", "detail"), on="place")


def _check_lines(found: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """Adds `lines_ok`, the `reason` that the diet fails, and as `doubts` the `depends` lines."""
    violation = pl.concat(
        lines.filter(_is(verdict))
        .sort(~pl.col("is_asked_for"), maintain_order=True)
        .select("id", "text", "detail", "is_asked_for", reason=pl.lit(reason))
        for verdict, reason in _LINE_REASONS.items()
    ).unique("id", keep="first")
    as_bought = (
        lines.join(violation, on="id", how="anti", maintain_order="left")
        .group_by("id")
        .agg(
            ingredients=each_once(pl.col("keeps")),
            lines_ok=_is(Verdict.ok).all() & pl.col("kind").eq("food").any(),
        )
    )
    doubts = lines.filter(_is(Verdict.depends)).group_by("id").agg(doubts=_CAVEAT)
    for facts in (violation, as_bought, doubts):
        found = found.join(facts, on="id", how="left", maintain_order="left")
    for applies, reason, detail in (
        (
            ~pl.col("complete") & ~(pl.col("trusts_claims") & _CLAIMED),
            "incomplete_list",
            INCOMPLETE,
        ),
        (~pl.col("is_english"), "not_english", NOT_ENGLISH),
    ):
        found = found.with_columns(
            pl.col("reason").fill_null(pl.when(applies).then(pl.lit(reason))),
            pl.col("detail").fill_null(pl.when(applies).then(pl.lit(detail))),
        )
    return found.with_columns(pl.col("lines_ok").fill_null(False) & pl.col("complete"))


def _check_titles(found: pl.DataFrame, recipes: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Adds `all_ok`: every line is ok, and the title names no banned food."""
    titles = recipes.select("id", "title")
    suspect = pl.concat(
        titles.filter(passed).select("id", diet=pl.lit(passed.name))
        for passed in may_name_banned(titles["title"], lexicon)
    )
    passing = suspect.join(found.filter("lines_ok"), on=_KEY, how="semi")
    titles = titles.join(passing, on="id", how="semi")
    named = titles.select("id", ingredient=title_foods(titles["title"], lexicon))
    banned = _with_verdicts(named.explode("ingredient"), lexicon).filter(_is(Verdict.violates))
    in_title = banned.select(*_KEY, in_title=True).unique()
    return found.join(in_title, on=_KEY, how="left", maintain_order="left").with_columns(
        all_ok=pl.col("lines_ok") & pl.col("in_title").is_null()
    )


def _check_steps(found: pl.DataFrame, recipes: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Fails a diet if a step uses an unlisted, banned food. A doubtful one is a caveat."""
    met = found.filter(_MEETS).select(_KEY)
    texts = recipes.join(met.group_by("id").agg(concerns="diet"), on="id", maintain_order="left")
    doubts = (
        _with_verdicts(unlisted_foods(texts, lexicon), lexicon)
        .filter(_is(Verdict.violates) | _is(Verdict.depends))
        .join(met, on=_KEY, how="semi", maintain_order="left")
        .join(texts.select("id", "steps"), on="id", maintain_order="left")
        .select(*_KEY, "verdict", "use", "detail", text=pl.col("steps").list.get("step"))
    )
    # The list cannot say which kind of a food it lost, so one that `depends` is too much as well.
    lost = (
        _with_verdicts(possibly_lost_foods(texts.filter(~pl.col("complete")), lexicon), lexicon)
        .filter(_is(Verdict.violates) | _is(Verdict.depends))
        .join(met, on=_KEY, how="semi", maintain_order="left")
    )
    violation = (
        pl.concat([doubts.filter(_is(Verdict.violates), use="used"), lost], how="diagonal")
        .unique(_KEY, keep="first")
        .select(*_KEY, "text", "detail", reason=pl.lit("violating_step"))
    )
    caveats = (
        pl.concat(
            [
                found.select(*_KEY, "doubts").drop_nulls().explode("doubts").unnest("doubts"),
                doubts.select(*_KEY, "text", "detail"),
            ]
        )
        .unique([*_KEY, "text"], keep="first", maintain_order=True)
        .group_by(_KEY)
        .agg(caveats="text", caveat_reasons="detail")
    )
    return (
        found.update(violation, on=_KEY)
        .join(caveats, on=_KEY, how="left", maintain_order="left")
        .with_columns(pl.col("caveats", "caveat_reasons").fill_null([]))
        .drop("doubts", "in_title")
    )


def _is(verdict: Verdict) -> pl.Expr:
    return pl.col("verdict") == verdict.value


def _with_verdicts(foods: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each row once for each hard `diet`, with its ingredient's `verdict` and the `detail`."""
    rows = [
        (name, diet, *map(str, lexicon.verdict(name, diet)))
        for name in foods["ingredient"].drop_nulls().unique()
        for diet in lexicon.diets
    ]
    schema = dict.fromkeys(("ingredient", "diet", "verdict", "detail"), pl.String)
    verdicts = pl.DataFrame(rows, schema=schema, orient="row")
    return foods.join(verdicts, on="ingredient", maintain_order="left")
