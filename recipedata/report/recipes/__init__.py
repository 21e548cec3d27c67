"""The parts of a report that are about recipes."""

import tomllib
from importlib.resources import files

from recipedata.report.recipes import examples, sections
from recipedata.report.topic import Section, Topic

RECIPES = Topic(
    template="recipes.html",
    opening=(
        Section("overview", "Overview", "normalize", sections.overview),
        Section("pairs", "Pairs", "pairs", sections.pairs),
    ),
    details=(
        Section("conflicts", "Tag conflicts", "diets", sections.conflicts),
        Section("unknown", "Unknown lines", "normalize", sections.unknown),
        Section("leakage", "Leakage", "deduplicate", sections.leakage),
        Section("audit", "Published pairs", "candidates", sections.audit),
        Section("review", "Review", "pairs", sections.review),
        Section("baselines", "Baselines", "baselines", sections.baselines),
        Section("papers", "Beside the papers", "release", sections.papers),
    ),
    reasons=tomllib.loads((files(__package__) / "reasons.toml").read_text("utf-8")),
    examples={
        ("ingest", "records"): examples.rejected_records,
        ("vocabulary", "ingredients"): examples.rare_ingredients,
        ("diets", "claims"): examples.withdrawn_claims,
        ("candidates", "published_pairs"): examples.unusable_pairs,
        ("candidates", "candidates"): examples.unsound_candidates,
        ("pairs", "pairs"): examples.dropped_pairs,
    },
)
