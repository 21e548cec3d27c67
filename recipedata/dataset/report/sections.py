"""What each section about recipes shows: the arguments of its macro in `report.html`."""

from typing import Any

import polars as pl
from markupsafe import Markup

from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.releasing.papers import beside_papers
from recipedata.dataset.report import nutrition
from recipedata.dataset.report.examples import with_titles
from recipedata.dataset.schemas.build import CANDIDATES, NUTRITION
from recipedata.dataset.schemas.released import (
    CONFLICTS,
    MINIMAL_EDITS,
    PAIRS,
    REQUESTS,
    VOCABULARY,
)
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report import charts
from recipedata.engine.report.build import Build
from recipedata.food.lexicon import Lexicon
from recipedata.tables.declaration import PARTITIONS
from recipedata.tables.hashing import stable_hash

PLOTTED_INGREDIENTS = 14
PAIRS_PER_GROUP = 15
LISTED = 15

Arguments = dict[str, Any]


def overview(build: Build[Settings]) -> Arguments:
    records, pairs = build.account("ingest", "records"), build.account("pairs", "pairs")
    totals = {
        "recipes": records and records.kept,
        "distinct lines": build.figures("normalize")["distinct_lines"],
        "common ingredients": build.figures("vocabulary").get("fine"),
        "pairs": pairs and pairs.kept,
        "critiques": build.figures("critiques").get("critiques"),
    }
    bars = {}
    if totals["common ingredients"]:
        commonest = build.scan(VOCABULARY).select("ingredient", "recipes").head(PLOTTED_INGREDIENTS)
        bars["Recipes by ingredient"] = dict(commonest.collect().iter_rows())
    for caption, counts in {
        "Recipes that meet each diet": build.figures("diets").get("recipes_by_diet"),
        "Pairs by diet": build.figures("pairs").get("by_diet"),
    }.items():
        if counts:
            bars[caption] = {diet.replace("_", " "): count for diet, count in counts.items()}
    return {
        "totals": {name: count for name, count in totals.items() if count is not None},
        "plots": {caption: charts.bars(counts, caption) for caption, counts in bars.items()},
    }


def sources(build: Build[Settings]) -> Arguments | None:
    counts = build.figures("ingest").get("by_source", {})
    shared = build.figures("deduplicate").get("shared_by_sources", {})
    return {"counts": counts, "shared": shared} if len(counts) > 1 else None


def thresholds(build: Build[Settings]) -> Arguments | None:
    plots = _pair_plots(build) | nutrition.plots(build.scan(NUTRITION), build.workspace.settings)
    svgs, notes = ({caption: both[at] for caption, both in plots.items()} for at in (0, 1))
    return {"plots": svgs, "notes": notes} if plots else None


def _pair_plots(build: Build[Settings]) -> dict[str, tuple[Markup, str]]:
    plots, settings = {}, build.workspace.settings.pairs
    account = build.account("pairs", "pairs")
    if account and account.kept:
        caption, closeness = "Pairs by closeness", build.scan(PAIRS).select("closeness")
        figures = build.figures("pairs")
        flawed = ", ".join(f"{n:,} `{flaw}`" for flaw, n in figures.get("by_flaw", {}).items())
        plots[caption] = (
            charts.histogram(closeness, 1, settings.min_closeness, "pairs", caption),
            f"Of the {account.kept:,} pairs, {figures['close_pairs']:,} reach "
            f"{settings.min_closeness:g} (`pairs.min_closeness`) and count as close."
            + (f" Others reach it and have a flaw: {flawed}." if flawed else ""),
        )
    # With no pairs, this plot shows which threshold would give some.
    if account and account.received:
        points = [(p["min_overlap"], p["pairs"]) for p in build.finished["pairs"].plots["overlap"]]
        caption = "Candidates by overlap threshold"
        plots[caption] = (
            charts.curve(points, settings.min_overlap, caption),
            "How many candidates each value of `pairs.min_overlap` would keep, before the caps on "
            "dishes and the splits.",
        )
    return plots


def pairs(build: Build[Settings]) -> Arguments:
    """As many pairs of each diet and split, so that the small groups can be looked at too."""
    shuffled = stable_hash(pl.lit("report"), "pair_id", seed=build.workspace.settings.seed)
    every = build.scan(PAIRS).select("pair_id", "diet", "split").sort(shuffled).collect()
    drawn = every.filter(pl.int_range(pl.len()).over("diet", "split") < PAIRS_PER_GROUP)["pair_id"]
    rows, lexicon = build.scan(PAIRS).drop("^.*_(lines|steps)$"), lexicon_of(build.workspace)
    sample = rows.filter(pl.col("pair_id").is_in(drawn.implode())).collect(engine="streaming")
    return {
        "sample": [
            pair
            | {"banned": _banned(pair["removed"], pair["diet"], lexicon)}
            | {"kept": _kept(pair, lexicon)}
            for pair in sample.sort(shuffled).to_dicts()
        ],
        "per_group": PAIRS_PER_GROUP,
        "diets": every["diet"].unique().sort().to_list(),
        "splits": [split for split in PARTITIONS if split in every["split"]],
        "sizes": every.group_by("diet", "split").len("pairs").to_dicts(),
    }


def _kept(pair: Arguments, lexicon: Lexicon) -> list[str]:
    wanted = set(map(lexicon.purchase, pair["target_ingredients"])).difference(pair["removed"])
    return [
        n for n in dict.fromkeys(map(lexicon.purchase, pair["base_ingredients"])) if n in wanted
    ]


def _banned(names: list[str], diet: str, lexicon: Lexicon) -> list[str]:
    if diet not in lexicon.diets:
        return []
    return [name for name in names if lexicon.breaks(name, diet)]


def requests(build: Build[Settings]) -> Arguments:
    """The counts, and the first test requests: they are in the order in which they were drawn."""
    first = build.scan(REQUESTS).filter(split="test").select("title", "diets", "difficulty")
    return {
        "counts": build.figures("critiques")["requests"],
        "sample": first.head(LISTED).collect().to_dicts(),
    }


def minimal_edits(build: Build[Settings]) -> Arguments:
    """The counts, and the first train rows, each with the lines that only one side has."""
    first = build.scan(MINIMAL_EDITS).filter(split="train").head(LISTED)
    base, target = pl.col("base_lines"), pl.col("target_lines")
    sample = first.select(
        "diet",
        title="target_title",
        usual=base.list.set_difference(target).list.sort(),
        real=target.list.set_difference(base).list.sort(),
    )
    counts = build.figures("critiques")["minimal_edits"]
    return {"counts": counts, "sample": sample.collect().to_dicts()}


def allergens(build: Build[Settings]) -> Arguments:
    return {"counts": build.figures("diets")["allergens"]}


def conflicts(build: Build[Settings]) -> Arguments:
    """Claims that a food contradicts, by their cause: one wrong entry may be behind hundreds."""
    contradicted = build.scan(CONFLICTS).filter(pl.col("reason").str.starts_with("violating"))
    brevity = pl.col("text").str.len_chars()
    causes = (
        contradicted.group_by("diet", "detail")
        .agg(pl.len().alias("claims"), pl.col("id", "claim", "text").sort_by(brevity, "id").first())
        .sort("claims", "diet", "detail", descending=[True, False, False])
        .collect()
    )
    return {
        "account": build.account("diets", "claims"),
        "contradicted": causes["claims"].sum(),
        "causes": with_titles(build, causes.head(LISTED)).to_dicts(),
    }


def audit(build: Build[Settings]) -> Arguments | None:
    if not (account := build.account("candidates", "published_pairs")):
        return None
    reason = pl.col("reason")
    by_diet = (
        build.scan(CANDIDATES)
        .group_by("diet")
        .agg(
            checked=pl.len(),
            base_complies=reason.eq("base_complies").sum(),
            target_unproven=reason.eq("target_unproven").sum(),
            other=(~reason.is_in(["base_complies", "target_unproven"])).sum(),
            sound=reason.null_count(),
        )
        .sort("diet")
    )
    return {"account": account, "by_diet": by_diet.collect().to_dicts()}


def review(build: Build[Settings]) -> Arguments | None:
    figures = build.figures("pairs").get("review")
    return {"figures": figures} if figures else None


def papers(build: Build[Settings]) -> Arguments:
    return {"comparisons": beside_papers(build.finished)}
