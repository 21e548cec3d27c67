"""Makes pairs for SHARE's denoising, from recipes that are in none."""

from collections import Counter, defaultdict

import numpy as np
import polars as pl

#: The share of a target's foods that its base lacks, the share of a similar recipe's foods that
#: it gains, and the chance that a further substitute becomes the food that it replaces.
_DROPPED, _GAINED, _PUT_BACK = 0.05, 0.05, 0.5


class Noise:
    """Makes a base for a recipe that meets a diet. The recipe is then its target."""

    def __init__(self, recipes: pl.DataFrame, substitutions: pl.DataFrame) -> None:
        self._lists = recipes["ingredients"]
        #: Recipes whose titles end alike are mostly of one kind of dish.
        self._alike: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for at, title in enumerate(recipes["title"].to_list()):
            self._alike[tuple(title[-1:])].append(at)
        #: By diet and substitute, the foods that it replaces, each with its number of recipes.
        self._stands_for: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        counts = Counter(self._lists.explode())
        for diet, food, substitute in substitutions.iter_rows():
            if counts[food]:
                self._stands_for[diet, substitute][food] = counts[food]

    def as_pairs(self, recipes: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
        diets, bases = [], []
        for title, target, met in recipes.select("title", "ingredients", "diets").iter_rows():
            swaps = [(d, food) for d in met for food in target if (d, food) in self._stands_for]
            swaps = swaps or [(diet, "") for diet in met]
            diet, swapped = swaps[random.integers(len(swaps))]
            base = []
            for food in target:
                olds = self._stands_for.get((diet, food))
                if olds and (food == swapped or random.random() < _PUT_BACK):
                    counts = np.fromiter(olds.values(), float)
                    base.append(list(olds)[random.choice(len(olds), p=counts / counts.sum())])
                elif random.random() > _DROPPED:
                    base.append(food)
            if alike := self._alike.get(tuple(title[-1:])):
                other = self._lists[alike[random.integers(len(alike))]].to_list()
                base += [food for food in other if random.random() < _GAINED]
            diets.append(diet)
            bases.append(base)
        made = [pl.Series("diet", diets), pl.Series("base", bases, pl.List(pl.String))]
        return recipes.select("title", *made, target="ingredients")
