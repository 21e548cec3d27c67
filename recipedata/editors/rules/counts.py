"""Keeps "the first 4 ingredients" true when the list gains or loses lines."""

import re
from collections.abc import Sequence

from recipedata.recipe.parsed import ParsedRecipe

_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = re.compile(rf"(?i)\b(first|next) (\d{{1,2}}|{'|'.join(_NUMBERS)})(?= ingredients\b)")


def has_counts(recipe: ParsedRecipe) -> bool:
    return any(map(_COUNT.search, recipe.step_texts))


def recounted(recipe: ParsedRecipe, steps: Sequence[str], sizes: Sequence[int]) -> list[str]:
    """The new `steps`, given how many lines each of the recipe's old lines has become."""
    counts = iter(_new_counts(recipe, sizes))
    if sum(len(_COUNT.findall(step)) for step in steps) != len(
        _COUNT.findall(" ".join(recipe.step_texts))
    ):
        return list(steps)

    def recount(found: re.Match[str]) -> str:
        old, new = next(counts)
        return found[0] if new == old else f"{found[1]} {new}"

    return [_COUNT.sub(recount, step) for step in steps]


def _new_counts(recipe: ParsedRecipe, sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Each count before and after. "The next" lines follow the last one that a step has reached."""
    lines = [(line, size) for line, size in zip(recipe.lines, sizes, strict=True) if line.foods]
    counts, reached = [], 0
    for step in recipe.steps:
        for found in _COUNT.finditer(step.text):
            named = [
                m.ingredient for m in step.foods if m.listed and 0 < found.start() - m.end < 20
            ]
            after = [
                at + 1 for at, (line, _) in enumerate(lines) if named and named[-1] in line.foods
            ]
            start = (
                0
                if found[1].lower() == "first"
                else next((at for at in after if at > reached), reached)
            )
            count = int(found[2]) if found[2].isdigit() else _NUMBERS.index(found[2].lower()) + 2
            covered = lines[start : start + count]
            counts.append((count, count + sum(size - 1 for _, size in covered)))
            reached = start + count
    return counts
