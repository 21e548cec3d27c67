"""A build's figures beside those that the papers report for their full corpora."""

from collections.abc import Mapping
from typing import NamedTuple

from recipedata.engine.summary import Summary

# Li et al. 2022, table 1.
SHARE_PAIRS = {
    "vegetarian": "18K",
    "gluten_free": "6K",
    "dairy_free": "4K",
    "low_carb": "19K",
    "low_calorie": "17K",
    "low_fat": "13K",
    "low_sugar": "6K",
}
SHARE_BANNED = {"vegetarian": "252", "gluten_free": "137", "dairy_free": "112"}


class Comparison(NamedTuple):
    figure: str
    ours: str
    published: str
    paper: str


def beside_papers(summaries: Mapping[str, Summary]) -> list[Comparison]:
    """`summaries` are the stages' own, by stage."""
    vocabulary, diets, pairs, critiques, release = (
        summaries[stage].figures
        for stage in ("vocabulary", "diets", "pairs", "critiques", "release")
    )

    def by_split(counts: Mapping[str, int]) -> str:
        return " / ".join(f"{counts.get(name, 0):,}" for name in ("train", "validation", "test"))

    share = [
        ("Recipes", summaries["release"].ledger["recipes"].kept, "459K"),
        ("Fine vocabulary", vocabulary["fine"], "2,942"),
        *((f"Banned for {d}", diets["banned"].get(d, 0), n) for d, n in SHARE_BANNED.items()),
        ("Pairs", sum(pairs["by_split"].values()), "83K"),
        ("Pairs: train / validation / test", by_split(pairs["by_split"]), "81K / 1K / 1K"),
        ("Distinct bases", pairs["bases"], "36K"),
        ("Distinct targets", pairs["targets"], "60K"),
        *((f"Pairs for {d}", pairs["by_diet"].get(d, 0), n) for d, n in SHARE_PAIRS.items()),
    ]
    within = by_split(release["within_limits"])
    recipecrit = [
        ("Recipes within limits: train / validation / test", within, "635K / 136K / 136K"),
        ("Coarse vocabulary", vocabulary["coarse"] or "none", "1,488"),
        ("Critiques", critiques["critiques"], "2,000"),
    ]
    return [
        Comparison(figure, ours if isinstance(ours, str) else f"{ours:,}", published, paper)
        for paper, rows in (("SHARE", share), ("RecipeCrit", recipecrit))
        for figure, ours, published in rows
    ]
