"""How well an ingredient goes with a recipe, by how often train has it with the recipe's foods."""

import polars as pl

#: The train recipes with an ingredient, evenly spaced, that an addition is ranked among.
REFERENCES = 2_000


class Company:
    """Counts how often foods occur together in the train recipes."""

    def __init__(self, terms: pl.Series) -> None:
        self._recipes = terms.cast(pl.List(pl.Categorical)).alias("term")
        self._foods = self._recipes.to_frame().with_row_index().explode("term")
        #: How many recipes have each `term`.
        self.popularity = _counts(self._recipes, "popularity")

    def plausibility(self, ingredient: str, terms: pl.Series) -> pl.Series:
        """How well the ingredient fits each list of foods, as a percentile from 0 to 1.

        The percentile is among the train recipes that have the ingredient. The fit is the mean log
        lift of the list's foods. A lift is how many recipes have the food and the ingredient, over
        how many would by chance. One is added to both, so a rare food says little.
        """
        having = self._recipes[self._foods.filter(term=ingredient)["index"]]
        counts = self.popularity.join(_counts(having, "together"), on="term", how="left")
        by_chance = pl.col("popularity") * len(having) / len(self._recipes)

        def fits(lists: pl.Series, counted: int) -> pl.Series:
            lift = (pl.col("together").fill_null(0) - counted + 1) / (by_chance + 1)
            # In whole thousandths, as a sum of floats depends on the number of threads.
            log = (1000 * lift.log()).round().cast(pl.Int64, strict=False)
            logs = counts.select("term", log=log.fill_null(0))
            foods = lists.to_frame("term").with_row_index().explode("term")
            return (
                foods.join(logs, on="term", how="left")
                .group_by("index")
                .agg(pl.col("log").fill_null(0).filter(pl.col("term") != ingredient).mean())
                .sort("index")["log"]
                .fill_null(0)
            )

        own = having.gather_every(len(having) // REFERENCES + 1).cast(pl.List(pl.String))
        # A train recipe is no evidence for itself.
        ranks = fits(own, counted=1).sort().search_sorted(fits(terms, counted=0), "right")
        return (ranks / len(own)).round(3).alias("plausibility")


def _counts(recipes: pl.Series, name: str) -> pl.DataFrame:
    return recipes.explode().drop_nulls().value_counts(name=name).cast({"term": pl.String})
