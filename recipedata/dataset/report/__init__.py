"""The parts of a report that are about recipes."""

import tomllib
from pathlib import Path

from recipedata.dataset.report import baselines, examples, leaks, sections, unknown
from recipedata.dataset.sources.rejects import REASONS
from recipedata.engine.report.topic import Section, Topic
from recipedata.scoring.meanings import MEANINGS

_WORDS = tomllib.loads(Path(__file__).with_name("explanations.toml").read_text("utf-8"))

REPORT = Topic(
    template=Path(__file__).with_name("report.html"),
    opening=(
        Section("overview", "Overview", "normalize", sections.overview),
        Section("pairs", "Pairs", "pairs", sections.pairs),
    ),
    details=(
        Section("requests", "Requests", "critiques", sections.requests),
        Section("minimal_edits", "Minimal edits", "critiques", sections.minimal_edits),
        Section("sources", "Sources", "deduplicate", sections.sources),
        Section("thresholds", "Thresholds", "normalize", sections.thresholds),
        Section("allergens", "Allergens", "diets", sections.allergens),
        Section("conflicts", "Tag conflicts", "diets", sections.conflicts),
        Section("unknown", "Unknown lines", "normalize", unknown.unknown),
        Section("leakage", "Leakage", "deduplicate", leaks.leakage),
        Section("audit", "Published pairs", "candidates", sections.audit),
        Section("review", "Review", "pairs", sections.review),
        Section("baselines", "Baselines", "baselines", baselines.baselines),
        Section("papers", "Beside the papers", "release", sections.papers),
    ),
    reasons=REASONS | tomllib.loads(Path(__file__).with_name("reasons.toml").read_text("utf-8")),
    examples=examples.EXAMPLES,
    about=_WORDS["about"],
    findings=(leaks.finding,),
    notes=_WORDS["funnel"],
    glossary=_WORDS["glossary"] | MEANINGS,
)
