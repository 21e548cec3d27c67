"""Judges the changes to a list: what was kept, what was added, and what replaces what."""

from collections.abc import Container, Iterable
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from recipedata.food.lexicon import Lexicon, Verdict
from recipedata.food.lexicon.stems import key
from recipedata.food.nutrients import SOFT_DIETS
from recipedata.scoring.lists import Item, purchases_of
from recipedata.scoring.requests import EditRequest

#: How much a food matters to the dish, beside an ordinary one's 1.
_SEASONING, _IN_TITLE = 0.3, 3.0
#: Each needless addition leaves this much of the score.
_PER_EXTRA = 0.9
#: How well a job is done by any food that has it, by a makeshift, and by a food of the base's own.
_SAME_JOB, _MAKESHIFT, _BY_ANOTHER = 0.85, 0.7, 0.4
#: How well it is done by nothing, if a target does without it too.
_DONE_WITHOUT = 0.6
#: A food that is cut below the first share may have a substitute, and below the second needs one.
_CUT, _CUT_TOO_FAR = 0.8, 1 / 3


def is_seasoning(name: str, lexicon: Lexicon) -> bool:
    return lexicon.portion(name).role in ("water", "salt", "seasoning", "accent")


@lru_cache(maxsize=1 << 16)
def _written(name: str, lexicon: Lexicon) -> list[list[str]]:
    """For each diet, the purchases that the written rules offer for a food, the best first."""
    diets = (*lexicon.diets, *SOFT_DIETS)
    return [
        [lexicon.purchase(one.name) for one in lexicon.substitutes(name, diet)] for diet in diets
    ]


@lru_cache(maxsize=1 << 18)
def fitness(old: str, new: str, lexicon: Lexicon) -> float:
    """How well `new` does the job of `old`, from 0 to 1."""
    if new not in lexicon:
        return 0.0
    kinds, plain = lexicon.kinds(new), lexicon.plain_form(new)
    # A corn tortilla is a tortilla, and a gluten-free cookie does for a gingersnap.
    is_akin = lexicon.plain_form(old) in kinds or plain in lexicon.kinds(old)
    bought, jobs = lexicon.purchase(new), lexicon.jobs(old)
    ranks = [offered.index(bought) for offered in _written(old, lexicon) if bought in offered]
    shares_job = not jobs.isdisjoint(lexicon.jobs(new))
    if is_akin or 0 in ranks or (ranks and shares_job):
        return 1.0
    if ranks or shares_job:
        return _SAME_JOB
    return _MAKESHIFT * lexicon.is_makeshift(new, old)


class Swap(NamedTuple):
    """A removed item, and the added one that does its job best, if any does."""

    old: Item
    new: Item | None
    fitness: float


class Changes:
    """An edited list beside its base's."""

    def __init__(self, request: EditRequest, items: Iterable[Item]) -> None:
        self.request, self._lexicon = request, request.lexicon
        base = request.base.items
        self._in_base = purchases_of(base)
        #: The edit's items, each under one of its alternatives.
        self.items: dict[str, Item] = {}
        for item in sorted(items, key=lambda item: len(item.purchases)):
            choice = min(item.purchases, key=lambda p: (p in self.items, p not in self._in_base))
            self.items.setdefault(choice, item)
        self.added = [i for p, i in sorted(self.items.items()) if p not in self._in_base]
        self.swaps = [self._swap(old) for old in base if not _has(self.items, old)]
        scales = {old: scale for old in base if (scale := self._scale(old)) is not None}
        main = [s for old, s in scales.items() if s and not is_seasoning(old.name, self._lexicon)]
        #: The edit's size over the base's, so that half a recipe has no less of anything.
        self.batch = median_high(main) if main else 1.0
        self._raised = [old for old, scale in scales.items() if scale * _CUT > self.batch]
        #: The items of which less is used for the diet, with the share that is left.
        self._cuts = {
            self._swap(old): scale / self.batch
            for old, scale in scales.items()
            if scale < _CUT * self.batch and self.may_change(old)
        }

    def _scale(self, old: Item) -> float | None:
        """A kept item's weight over its weight in the base, if both are stated."""
        new = self.items.get(old.purchases[0])
        if new and new.amount and old.amount and old.amount.grams:
            return new.amount.grams / old.amount.grams
        return None

    def _swap(self, old: Item) -> Swap:
        def rank(new: Item) -> tuple[float, int]:
            shared = self._lexicon.kinds(old.name) & self._lexicon.kinds(new.name)
            return self._fitness(old, new), len(shared)

        new = max(self.added, key=rank, default=None)
        fits = self._fitness(old, new) if new else 0.0
        return Swap(old, new if fits else None, fits)

    def _fitness(self, old: Item, new: Item) -> float:
        return max(fitness(food, new.name, self._lexicon) for food in {old.name, *old.purchases})

    def as_set(self) -> set[str]:
        """The changes, as "+margarine" and "-butter"."""
        removed = {f"-{swap.old.purchases[0]}" for swap in self.swaps}
        return removed | {f"+{purchase}" for purchase in self.items.keys() - self._in_base}

    def may_change(self, item: Item) -> bool:
        """Whether the diet bans the item or may do so, or it is a main source of the nutrient."""
        diet, lexicon = self.request.diet, self._lexicon
        if diet not in lexicon.diets:
            return diet in SOFT_DIETS and lexicon.breaks(item.name, diet)
        return lexicon.verdict(item.name, diet)[0] is not Verdict.ok

    def _importance(self, item: Item) -> float:
        title = key(self.request.base.recipe.title)
        first, last = item.name.partition(" ")[0], item.purchases[0].rpartition(" ")[2]
        # "Chicken Soup" names the chicken breast, and "Black Beans" does not name black pepper.
        if any(
            word in title for word in key(f"{first} {last}" if first in self._lexicon else last)
        ):
            return _IN_TITLE
        return _SEASONING if item.is_optional or is_seasoning(item.name, self._lexicon) else 1.0

    def kept(self) -> float:
        """The share of the items that needed no change which are still there."""
        needed = [item for item in self.request.base.items if not self.may_change(item)]
        if not needed:
            return float(bool(self.items))
        lost = 0.0
        for old, new, fits in self.swaps:
            # Gluten-free baking powder is still baking powder.
            is_marked = new and self._lexicon.plain_form(new.purchases[0]) in old.purchases
            if not self.may_change(old) and not is_marked:
                lost += self._importance(old) * (1 - fits / 2)
        return max(1 - lost / sum(map(self._importance, needed)), 0.0)

    def without_extras(self) -> float:
        """Falls with each added item that is no removed one's substitute."""
        swaps = [*self.swaps, *self._cuts]
        substitutes, extras = {swap.new for swap in swaps}, 0.0
        for item in self.added:
            if item not in substitutes:
                helps = any(self._fitness(swap.old, item) for swap in swaps)
                extras += 0.5 if helps else 1
        return float(_PER_EXTRA**extras)

    def jobs_filled(self) -> float:
        """How well the jobs are done of the items that were removed or cut for the diet."""
        left = {swap: 0.0 for swap in self.swaps if self.may_change(swap.old)} | self._cuts
        filled = sum(
            self._importance(swap.old) * max(self._filled(swap), min(share / _CUT_TOO_FAR, 1))
            for swap, share in left.items()
        )
        return filled / sum(self._importance(swap.old) for swap in left) if left else 1.0

    def _filled(self, swap: Swap) -> float:
        old = swap.old
        if swap.fitness == 1 or old.is_optional or old.name not in self._lexicon:
            return 1.0
        others = (item for purchase, item in self.items.items() if purchase not in old.purchases)
        by_another = any(self._fitness(old, item) >= _SAME_JOB for item in others)
        ways = [swap.fitness, _BY_ANOTHER * by_another]
        ways += [self._fitness(old, item) for item in self._raised]
        for target in targets_changes(self.request):
            token = (cut for cut, share in target._cuts.items() if share < _CUT_TOO_FAR)
            for theirs in (*target.swaps, *token):
                if theirs.old == old:
                    new = theirs.new
                    ways.append(float(_has(self.items, new)) if new else _DONE_WITHOUT)
        return max(ways)


@lru_cache(maxsize=1 << 13)
def targets_changes(request: EditRequest) -> list[Changes]:
    return [Changes(request, target.items) for target in request.targets.values()]


def _has(purchases: Container[str], item: Item) -> bool:
    return any(purchase in purchases for purchase in item.purchases)
