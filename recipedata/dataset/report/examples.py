"""Examples of the rows that each stage rejected, each with a sentence that says why."""

from collections.abc import Sequence

import polars as pl

from recipedata.dataset.report.deciding import deciding_facts
from recipedata.dataset.report.sides import Sides
from recipedata.dataset.schemas.build import (
    CANDIDATES,
    DROPPED_PAIRS,
    PAIR_KEY,
    RARE_INGREDIENTS,
    RECORDS,
    UNUSABLE_PAIRS,
)
from recipedata.dataset.schemas.released import CONFLICTS, REJECTS
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.sources.rejects import REJECT
from recipedata.engine.report.build import Build
from recipedata.engine.report.examples import by_reason, draw, examples_of
from recipedata.engine.report.topic import Example, Examples

ByReason = dict[str, list[Example]]
DIET = pl.col("diet").str.replace_all("_", " ")


def rare_ingredients(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
    least = build.workspace.settings.vocabulary.min_recipes
    fact = f"It is in {{}} of the recipes, and vocabulary.min_recipes asks for {least:,}."
    rows = draw(build, RARE_INGREDIENTS, reasons)
    return by_reason(rows, subject="ingredient", fact=pl.format(fact, "recipes"))


def withdrawn_claims(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
    # A step is long, and the food in it may be hard to find.
    line = pl.when(pl.col("reason").str.ends_with("_line")).then(pl.col("text").str.head(200))
    return by_reason(
        with_titles(build, draw(build, CONFLICTS, reasons)),
        subject=pl.format("{} ({})", "title", DIET),
        ids=pl.format("id {}", "id"),
        fact=pl.format(
            "Its {} claims the diet, but {}{}.",
            "claim",
            pl.col("detail").str.head(200),
            pl.format(", in the line “{}”", line).fill_null(""),
        ),
    )


def with_titles(build: Build[Settings], rows: pl.DataFrame) -> pl.DataFrame:
    """Adds the `title` of each row's `id`."""
    wanted = (
        build.scan(RECORDS).select("id", "title").filter(pl.col("id").is_in(rows["id"].implode()))
    )
    return rows.join(wanted.collect(engine="streaming"), on="id", maintain_order="left")


def rejected_candidates(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
    return _with_facts(build, draw(build, CANDIDATES, reasons))


def dropped_pairs(build: Build[Settings], reasons: Sequence[str]) -> ByReason:
    drawn = draw(build, DROPPED_PAIRS, reasons)
    is_drawn = pl.col("base_id").is_in(drawn["base_id"].implode())
    scored = build.scan(CANDIDATES).drop("reason").filter(is_drawn).collect(engine="streaming")
    return _with_facts(build, drawn.join(scored, on=list(PAIR_KEY), maintain_order="left"))


def _with_facts(build: Build[Settings], candidates: pl.DataFrame) -> ByReason:
    sides = Sides(build, candidates)
    ids, titles = sides.table["id"], sides.table["title"].str.head(100)
    base, target = (pl.col(f"{side}_id").replace_strict(ids, titles) for side in ("base", "target"))
    return by_reason(
        candidates,
        subject=pl.format("{} → {} ({})", base, target, DIET),
        ids=pl.format("base {}, target {}", "base_id", "target_id"),
        fact=pl.Series(deciding_facts(sides), dtype=pl.String),
    )


_IDS = pl.col("base_id").fill_null("no id"), pl.col("target_id").fill_null("no id")
EXAMPLES: dict[tuple[str, str], Examples] = {
    ("ingest", "records"): examples_of(REJECTS, REJECT),
    ("vocabulary", "ingredients"): rare_ingredients,
    ("diets", "claims"): withdrawn_claims,
    ("candidates", "published_pairs"): examples_of(
        UNUSABLE_PAIRS, pl.format("Row {}: {} → {}", "position", *_IDS)
    ),
    ("candidates", "candidates"): rejected_candidates,
    ("pairs", "pairs"): dropped_pairs,
}
