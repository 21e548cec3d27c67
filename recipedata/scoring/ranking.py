"""Ranks several editors' predictions in one table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from recipedata.errors import RecipeDataError
from recipedata.files.markdown import escaped
from recipedata.files.terminal import plain, table
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.outcomes import Outcome
from recipedata.release import Release
from recipedata.scoring import evaluate
from recipedata.scoring.metrics import METRICS
from recipedata.scoring.table import REPAIRS_NOTE, VERSION_NOTE, examples_in_words, percent, span
from recipedata.scoring.tasks import TASKS


def named(files: Sequence[Path]) -> list[tuple[str, Path]]:
    """Each file with its stem as its name, or with its path if another has that stem."""
    stems = [file.name.removesuffix(".gz").rsplit(".", 1)[0] for file in files]
    both = zip(stems, files, strict=True)
    return [(stem if stems.count(stem) == 1 else str(file), file) for stem, file in both]


def leaderboard(
    release: Path,
    files: Sequence[tuple[str, Path]],
    split: str,
    limit: int | None,
    lexicon: Lexicon | None,
) -> list[dict[str, Any]]:
    """What `evaluate` gives for each named file, the best first, with `editor` and `release`."""
    results: list[dict[str, Any]] = []
    for name, file in files:
        result = evaluate(release, file, split=split, limit=limit, lexicon=lexicon)
        if results and result["task"] != results[0]["task"]:
            raise RecipeDataError(
                f"{files[0][1]} and {file} are for different tasks. Rank each by itself."
            )
        results.append({"editor": name, **result})
    digest = Release(release).sha256()
    return ranked(result | {"release": digest} for result in results)


def ranked(results: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The best first, of results for one task."""
    return sorted(results, key=lambda result: -(result["edit_score"] or 0))


def ranks(scores: Sequence[float | None]) -> list[int]:
    """Each score's rank. Scores that a table shows as equal share one: 1, 2, 2, 4."""
    shown = [float(percent(score or 0)) for score in scores]
    return [1 + sum(other > own for other in shown) for own in shown]


def cell(result: Mapping[str, Any], metric: str) -> str:
    """A score with its interval."""
    interval = span(result["intervals"].get(metric))
    return percent(result[metric]) + f" ({interval})" * bool(interval)


def as_table(results: Sequence[Mapping[str, Any]], markdown: bool) -> str:
    first = results[0]
    metrics = TASKS[first["task"]].shown
    shown: Callable[[object], str] = escaped if markdown else plain
    outcomes = [name for name in Outcome if any(one["outcomes"][name] for one in results)]
    has_repairs = any(one["repairs"] for one in results)
    rows = [
        [
            str(rank),
            shown(one["editor"]) + " †" * bool(one["chooses_with"]),
            *[str(one["repairs"])] * has_repairs,
            *(cell(one, metric) for metric in metrics),
            *(f"{one['outcomes'][name]:,}" for name in outcomes),
        ]
        for rank, one in zip(ranks([one["edit_score"] for one in results]), results, strict=True)
    ]
    header = [
        "Rank",
        "Editor",
        *["Repairs"] * has_repairs,
        *(METRICS[m].label for m in metrics),
        *map(str.title, outcomes),
    ]
    ranking = table(rows, header, "><" + ">" * (len(header) - 2), "pipe" if markdown else "simple")
    notes = f"On {examples_in_words(first)}, out of 100, with 95% intervals. {VERSION_NOTE}"
    notes += f" The release's hash starts with {first['release'][:12]}."
    if outcomes != [Outcome.answered]:
        notes += " A cut answer is scored as far as it goes, and any other not answered as empty."
    if has_repairs:
        notes += f" {REPAIRS_NOTE} Compare only editors that were allowed as many."
    if parts := [
        f"{shown(one['editor'])} with {shown(one['chooses_with'])}"
        for one in results
        if one["chooses_with"]
    ]:
        notes += (
            "\n\n† It chooses its edits with something that the score also uses, so its score is "
            f"no independent judgement: {'; '.join(parts)}."
        )
    return f"{ranking}\n\n{notes}"
