"""Compare the sum of each recipe's lines with the figures that its site publishes.

    python benchmarks/nutrition_error.py recipes.jsonl.gz

Each row has `lines`, `servings`, and a serving's `calorie`, `fat`, `carb` and `sugar`.
"""

import sys

import polars as pl

from recipedata.food.lexicon import built_in_lexicon
from recipedata.food.nutrients import Figures
from recipedata.recipe.lines import read_table

_KCAL_A_GRAM = {"fat": 9, "carb": 4, "sugar": 4}


def main(path: str) -> None:
    recipes = pl.read_ndjson(path, infer_schema_length=None).with_row_index("recipe")
    lines = recipes.select("recipe", "lines").explode("lines")
    readings = read_table(lines["lines"], built_in_lexicon())
    ours = readings.group_by(lines["recipe"]).agg(pl.col(Figures._fields).sum().name.prefix("our_"))
    ratio = pl.col("our_calorie") / (pl.col("calorie") * pl.col("servings"))
    errors = {"calories": (ratio - 1).abs()} | {
        f"{name}'s share": kcal
        * (pl.col(f"our_{name}") / pl.col("our_calorie") - pl.col(name) / pl.col("calorie")).abs()
        for name, kcal in _KCAL_A_GRAM.items()
    }
    both = recipes.join(ours, on="recipe").filter(pl.col("our_calorie") > 0)
    print(f"{len(both)} recipes; ours over theirs, median {both.select(ratio.median()).item():.3f}")
    for name, error in errors.items():
        median, ninth = both.select(a=error.median(), b=error.quantile(0.9)).row(0)
        print(f"error in {name}: median {median:.3f}, 90th percentile {ninth:.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
