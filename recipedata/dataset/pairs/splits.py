"""Splits pairs so that no family of recipes is on two sides.

Families are the nodes of a graph, and pairs its edges. An evaluation split claims small patches of
it. Pairs inside a patch are its own, and pairs that leave one are dropped, so it takes first the
patches that cost little. Whole connected groups would cost nothing, but a few common dishes would
fill the split.
"""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import polars as pl

from recipedata.dataset.settings.build import Splits
from recipedata.tables.hashing import stable_hash

EVALUATION = ("test", "validation")
# Pairs dropped for each pair gained. A higher cost is tried only if the split is not yet full.
COSTS = (0.5, 2.0, 8.0, math.inf)
#: The shares of each diet's close pairs, from the closest, that are tried in turn.
CLOSEST_SHARES = (0.2, 0.3, 0.4, 0.5, 0.75)
#: The most pairs of a split that one family is in, so that one odd recipe cannot spoil many.
MAX_USES = 4
#: Train's least share of the released pairs.
MIN_TRAIN_SHARE = 0.7
#: How far one of validation and test may get ahead of the other, as a share of its size.
MAX_LEAD = 0.5
#: The build warns when the boundaries cost more than this share of the pairs.
NOTABLE_LOSS = 0.05


class Pins(NamedTuple):
    copies: pl.DataFrame
    """Each earlier `id`, with the `recipe_id` and `similarity` of what the corpus has of it."""
    families: pl.DataFrame
    """Each `family` of those recipes, with its `split`."""
    pairs: pl.DataFrame
    """The `pair_id` that each earlier pair has now, with its `split`."""


class _Pair(NamedTuple):
    base: str
    target: str
    diet: str
    dish: str
    request: int
    #: Which of validation and test gets a patch that grows from it.
    lot: int
    #: Whether validation and test may have it.
    is_eligible: bool
    #: The share of its diet's close pairs that are closer. It is 0 if they may take any pair.
    behind: float


class _Limits(NamedTuple):
    """The most pairs a patch may drop for each it gains, and the most pairs of one dish."""

    cost: float
    dish_cap: int
    closest_share: float = 1

    def admit(self, pair: _Pair) -> bool:
        return pair.is_eligible and pair.behind < self.closest_share


@dataclass
class _Split:
    name: str
    size: int
    pairs: list[int] = field(default_factory=list)
    dishes: Counter[str] = field(default_factory=Counter)
    diets: Counter[str] = field(default_factory=Counter)


class _Graph:
    def __init__(self, pairs: list[_Pair], max_targets: int) -> None:
        self.pairs, self.max_targets = pairs, max_targets
        self.eligible = [index for index, pair in enumerate(pairs) if pair.is_eligible]
        self.at: dict[str, list[int]] = defaultdict(list)
        for index, pair in enumerate(pairs):
            for family in dict.fromkeys((pair.base, pair.target)):
                self.at[family].append(index)
        self.claimed: dict[str, str] = {}
        self.in_train = [True] * len(pairs)
        self.train_diets = Counter(pair.diet for pair in pairs)
        self.evaluated = 0

    def try_patch(self, split: _Split, seed: int, limits: _Limits) -> bool:
        """Claims the patch that grows from a pair, if it is cheap and leaves train every diet.

        False if all that stops it is that train would fall below its share.
        """
        pair = self.pairs[seed]
        is_full = split.dishes[pair.dish] >= limits.dish_cap
        if is_full or not self.in_train[seed] or not limits.admit(pair):
            return True
        families, taken = self._grow(split, seed, limits)
        touched = {i for family in families for i in self.at[family] if self.in_train[i]}
        if len(touched) - len(taken) <= limits.cost * len(taken):
            lost = Counter(self.pairs[index].diet for index in touched)
            if all(count < self.train_diets[diet] for diet, count in lost.items()):
                left = self.train_diets.total() - len(touched)
                if left < MIN_TRAIN_SHARE * (left + self.evaluated + len(taken)):
                    return False
                self.claim(split, families, taken)
        return True

    def claim(self, split: _Split, families: set[str], taken: list[int]) -> None:
        for family in families:
            self.claimed[family] = split.name
            for index in self.at[family]:
                self.train_diets[self.pairs[index].diet] -= self.in_train[index]
                self.in_train[index] = False
        self.evaluated += len(taken)
        split.pairs += taken
        split.dishes.update(self.pairs[index].dish for index in taken)
        split.diets.update(self.pairs[index].diet for index in taken)

    def _grow(self, split: _Split, seed: int, limits: _Limits) -> tuple[set[str], list[int]]:
        limit = min(limits.dish_cap, split.size - len(split.pairs))
        families: set[str] = set()
        taken: list[int] = []
        dishes: Counter[str] = Counter()
        targets: Counter[int] = Counter()
        uses: Counter[str] = Counter()
        queue, seen = deque([seed]), {seed}
        while queue and len(taken) < limit:
            pair = self.pairs[index := queue.popleft()]
            is_full = split.dishes[pair.dish] + dishes[pair.dish] >= limits.dish_cap
            if is_full or targets[pair.request] == self.max_targets or not limits.admit(pair):
                continue
            if limits.closest_share < 1 and MAX_USES in (uses[pair.base], uses[pair.target]):
                continue
            uses.update({pair.base, pair.target})
            targets[pair.request] += 1
            taken.append(index)
            dishes[pair.dish] += 1
            for family in (pair.base, pair.target):
                if family not in families:
                    families.add(family)
                    onward = [i for i in self.at[family] if self.in_train[i] and i not in seen]
                    seen.update(onward)
                    queue += onward
        return families, taken


def split_pairs(
    pairs: pl.DataFrame, settings: Splits, seed: int, pins: Pins | None = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The pairs with their `split` or the `reason` for none, and the families held out."""
    pairs = pairs.sort(stable_hash("pair_id", seed=seed))
    closer = pl.col("closeness").rank("min", descending=True) - 1
    edges = pairs.select(
        *("base_family", "target_family", "diet", "dish"),
        request=pl.struct("base_id", "diet").rank("dense"),
        lot=stable_hash(pl.lit("lot"), "base_family", seed=seed) % len(EVALUATION),
        is_eligible=pl.col("close") | (not settings.close_only),
        behind=(closer / pl.len()).over("diet", "close") * settings.close_only,
    )
    graph = _Graph([_Pair(*edge) for edge in edges.iter_rows()], settings.max_targets)
    size = min(settings.evaluation_pairs, len(pairs) // 10, math.ceil(len(graph.eligible) / 4))
    splits = [_Split(name, size) for name in EVALUATION]
    if pins is None:
        dishes = edges.filter("is_eligible")["dish"].n_unique()
        _draw(graph, splits, _limits_to_try(size, dishes, settings.max_dish_share))
    else:
        _pin(graph, splits, pairs["pair_id"], pins)

    names: list[str | None] = ["train" if free else None for free in graph.in_train]
    for split in splits:
        for index in split.pairs:
            names[index] = split.name
    pairs = pairs.with_columns(split=pl.Series(names, dtype=pl.String))
    held_out = pl.DataFrame(
        sorted(graph.claimed.items()), {"family": pl.String, "split": pl.String}, orient="row"
    )
    reason = pl.when(pl.col("split").is_null()).then(pl.lit("split_boundary"))
    return pairs.with_columns(reason=reason), held_out


def _limits_to_try(size: int, dishes: int, max_dish_share: float) -> list[_Limits]:
    """The limits to try, strictest first.

    The cap on a dish is relaxed last, unless the corpus has too few dishes to meet it anyway.
    """
    cap = max(1, math.floor(size * max_dish_share))
    caps = [cap << doublings for doublings in range((size // cap).bit_length() + 1)]
    if min(size, dishes / len(EVALUATION)) * max_dish_share >= 1:
        closest = [_Limits(cost, cap, share) for share in CLOSEST_SHARES for cost in COSTS[:-1]]
        return closest + [_Limits(cost, cap) for cap in caps for cost in COSTS]
    return [_Limits(cost, cap) for cost in COSTS for cap in caps]


def _draw(graph: _Graph, splits: list[_Split], attempts: list[_Limits]) -> None:
    by_diet = defaultdict(list)
    for index in graph.eligible:
        by_diet[graph.pairs[index].diet].append(index)
    # Each diet first, the rarest first, so that none is crowded out.
    for diet in sorted(by_diet, key=lambda diet: (len(by_diet[diet]), diet)):
        for split in splits:
            for limits, seed in product(attempts, by_diet[diet]):
                if split.diets[diet] or len(split.pairs) == split.size:
                    break
                graph.try_patch(split, seed, limits)

    # Test has its pick of the closest pairs. Validation then takes those that cost train least.
    closest = [one for one in attempts if one.closest_share < 1]
    for split, in_turn in zip(splits, (closest, sorted(closest)), strict=True):
        for limits in in_turn:
            for seed in graph.eligible:
                if len(split.pairs) == split.size or not graph.try_patch(split, seed, limits):
                    break

    for limits in (one for one in attempts if one.closest_share == 1):
        for seed in graph.eligible:
            split = _taker(graph.pairs[seed], splits)
            if len(split.pairs) == split.size or not graph.try_patch(split, seed, limits):
                break


def _taker(pair: _Pair, splits: list[_Split]) -> _Split:
    """The split that the pair's lot names, unless that one is full or far ahead.

    If the splits took turns, one pair more or less would hand every later patch to the other.
    """
    named, smaller = splits[pair.lot], min(splits, key=lambda split: len(split.pairs))
    is_ahead = len(named.pairs) - len(smaller.pairs) > MAX_LEAD * named.size
    return smaller if is_ahead or len(named.pairs) == named.size else named


def _pin(graph: _Graph, splits: list[_Split], pair_ids: pl.Series, pins: Pins) -> None:
    """Holds out the same recipes, with those of their earlier pairs that are still pairs."""
    for split in splits:
        families = set(pins.families.filter(split=split.name)["family"])
        earlier = pins.pairs.filter(split=split.name)
        still_pairs = pair_ids.is_in(earlier["pair_id"].implode()).arg_true()
        taken = [i for i in still_pairs if {graph.pairs[i].base, graph.pairs[i].target} <= families]
        graph.claim(split, families, taken)


def losses(pairs: pl.DataFrame) -> list[str]:
    """Warnings about what splitting cost, for the pairs as `split_pairs` returns them."""
    lost, train = pairs["split"].null_count(), len(pairs.filter(split="train"))
    notes = []
    if lost > NOTABLE_LOSS * len(pairs):
        notes.append(
            f"{lost:,} of {len(pairs):,} pairs ({lost / len(pairs):.0%}) were dropped to keep "
            f"each recipe in one split, and train keeps {train:,}. Smaller evaluation splits lose "
            "fewer."
        )
    if train < MIN_TRAIN_SHARE * (released := len(pairs) - lost):
        notes.append(f"The pinned recipes leave train {train:,} of the {released:,} pairs.")
    return notes


def shortfalls(pairs: pl.DataFrame, diets: list[str], settings: Splits) -> list[str]:
    """Warnings about missing splits, missing diets and dishes that dominate a split."""
    if pairs.is_empty():
        return ["No pairs were found, so the release has no `pairs`."]
    notes = []
    if missing := [diet for diet in diets if diet not in pairs["diet"]]:
        notes.append(f"There are no pairs for {', '.join(missing)}.")
    for name in EVALUATION:
        split = pairs.filter(split=name)
        if split.is_empty():
            kind = "close pairs (see splits.close_only)" if settings.close_only else "pairs"
            notes.append(f"There are too few {kind} for a {name} split, so it is left out.")
            continue
        if missing := sorted(set(pairs["diet"]) - set(split["diet"])):
            notes.append(f"The {name} split has no pairs for {', '.join(missing)}.")
        if (share := largest_dish_share(split)) > settings.max_dish_share:
            notes.append(f"One dish has {share:.1%} of the {name} split's {len(split):,} pairs.")
    return notes


def largest_dish_share(pairs: pl.DataFrame) -> float:
    return max(Counter(pairs["dish"]).values(), default=0) / max(len(pairs), 1)
