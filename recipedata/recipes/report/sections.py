"""What each section about recipes shows: the arguments of its macro in `report.html`."""

from itertools import combinations
from typing import Any

import polars as pl

from recipedata.evaluation.metrics import METRICS
from recipedata.hashing import stable_hash
from recipedata.ingredients.lexicon import Lexicon, Verdict
from recipedata.ingredients.lexicon.curation import commonest_unknown
from recipedata.recipes.lexicon import lexicon_of
from recipedata.recipes.papers import beside_papers
from recipedata.recipes.report.examples import with_titles
from recipedata.report import charts
from recipedata.report.build import Build
from recipedata.schemas.build import CANDIDATES, GROUPS, PARTITIONS, READINGS
from recipedata.schemas.released import CONFLICTS, PAIRS, VOCABULARY
from recipedata.settings.recipes import Settings

PLOTTED_INGREDIENTS = 14
PAIRS_PER_DIET = 40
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
    return {
        "totals": {name: count for name, count in totals.items() if count is not None},
        "plots": _ingredient_plots(build) | _pair_plots(build),
    }


def _ingredient_plots(build: Build[Settings]) -> Arguments:
    if not build.figures("vocabulary").get("fine"):
        return {}
    commonest = build.scan(VOCABULARY).select("ingredient", "recipes").head(PLOTTED_INGREDIENTS)
    caption = "Recipes by ingredient"
    return {caption: charts.bars(dict(commonest.collect().iter_rows()), caption)}


def _pair_plots(build: Build[Settings]) -> Arguments:
    plots = {}
    if by_diet := build.figures("pairs").get("by_diet"):
        counts = {diet.replace("_", " "): count for diet, count in by_diet.items()}
        plots["Pairs by diet"] = charts.bars(counts, "Pairs by diet")
    # With no pairs, this plot shows which threshold would give some.
    if (account := build.account("pairs", "pairs")) and account.received:
        points = [(p["min_overlap"], p["pairs"]) for p in build.finished["pairs"].plots["overlap"]]
        caption = "Candidates by overlap threshold"
        plots[caption] = charts.curve(points, build.workspace.settings.pairs.min_overlap, caption)
    return plots


def pairs(build: Build[Settings]) -> Arguments:
    """As many pairs of each diet, so that the rare ones can be looked at too."""
    shuffled = stable_hash(pl.lit("report"), "pair_id", seed=build.workspace.settings.seed)
    drawn = (
        build.scan(PAIRS)
        .select("pair_id", "diet")
        .sort(shuffled)
        .filter(pl.int_range(pl.len()).over("diet") < PAIRS_PER_DIET)
        .collect()["pair_id"]
    )
    rows, lexicon = build.scan(PAIRS).drop("^.*_(lines|steps)$"), lexicon_of(build.workspace)
    sample = rows.filter(pl.col("pair_id").is_in(drawn.implode())).collect(engine="streaming")
    return {
        "sample": [
            pair
            | {"banned": _banned(pair["removed"], pair["diet"], lexicon)}
            | {"kept": _kept(pair, lexicon)}
            for pair in sample.sort(shuffled).to_dicts()
        ],
        "per_diet": PAIRS_PER_DIET,
        "by_split": _in_split_order(build.figures("pairs")["by_split"]),
    }


def _kept(pair: Arguments, lexicon: Lexicon) -> list[str]:
    wanted = set(map(lexicon.purchase, pair["target_ingredients"])).difference(pair["removed"])
    return [
        n for n in dict.fromkeys(map(lexicon.purchase, pair["base_ingredients"])) if n in wanted
    ]


def _banned(names: list[str], diet: str, lexicon: Lexicon) -> list[str]:
    if diet not in lexicon.diets:
        return []
    return [name for name in names if lexicon.verdict(name, diet)[0] == Verdict.violates]


def _in_split_order(counts: dict[str, int]) -> dict[str, int]:
    return {split: counts[split] for split in PARTITIONS if split in counts}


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
        "causes": with_titles(build, causes.head(LISTED), title="id").to_dicts(),
    }


def unknown(build: Build[Settings]) -> Arguments:
    readings = build.scan(READINGS).filter(
        pl.col("count") > 0, pl.col("unrecognised").list.len() > 0
    )
    names = commonest_unknown(readings, lexicon_of(build.workspace), LISTED)
    return {"figures": build.figures("normalize"), "names": names.to_dicts()}


def leakage(build: Build[Settings]) -> Arguments:
    account = build.account("pairs", "pairs")
    return {
        "copies": build.figures("deduplicate"),
        "shared": _shared_between_splits(build) if account else [],
        "at_boundary": account.reasons.get("split_boundary", 0) if account else 0,
    }


def _shared_between_splits(build: Build[Settings]) -> list[Arguments]:
    """Counted from the pairs as written, and not taken from the code that split them."""
    used = (
        build.scan(PAIRS)
        .unpivot(["base_id", "target_id"], index="split", value_name="id")
        .select("split", "id")
        .unique()
        .join(build.scan(GROUPS).select("id", "family"), on="id")
        .collect(engine="streaming")
    )
    splits = {name: used.filter(split=name) for name in PARTITIONS if name in used["split"]}
    return [
        {
            "splits": (one, other),
            "recipes": len(set(splits[one]["id"]) & set(splits[other]["id"])),
            "families": len(set(splits[one]["family"]) & set(splits[other]["family"])),
        }
        for one, other in combinations(splits, 2)
    ]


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


def baselines(build: Build[Settings]) -> Arguments | None:
    scores = build.figures("baselines").get("scores")
    return {"scores": scores, "metrics": METRICS} if scores else None


def papers(build: Build[Settings]) -> Arguments:
    return {"comparisons": beside_papers(build.finished)}
