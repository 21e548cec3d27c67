"""For the most and least popular ingredients, draw test recipes with each and without it."""

import polars as pl

from recipedata.critiques import sampling
from recipedata.critiques.masking import write_critiques
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.pairs.holding_out import split_of_family
from recipedata.recipes.lexicon import lexicon_of
from recipedata.schemas.build import COARSE_CONTENTS, CONTENTS, GROUPS, HELD_OUT, RECORDS
from recipedata.schemas.released import COARSE_VOCABULARY, CRITIQUES, VOCABULARY
from recipedata.settings.recipes import Settings


def run(stage: Stage[Settings]) -> None:
    settings = stage.settings.critiques
    is_coarse = settings.vocabulary != "fine" and stage.count(COARSE_VOCABULARY) > 0
    if settings.vocabulary == "coarse" and not is_coarse:
        raise RecipeDataError(
            f"{stage.corpus} has no coarse vocabulary, which needs a source with partitions. "
            "Set critiques.vocabulary to auto or fine."
        )
    vocabulary = stage.scan(COARSE_VOCABULARY if is_coarse else VOCABULARY).collect()
    terms = pl.col("coarse_ingredients" if is_coarse else "ingredients").alias("terms")
    tables = (RECORDS, CONTENTS, GROUPS, COARSE_CONTENTS)
    split = split_of_family(stage.scan(HELD_OUT).collect())
    recipes = stage.joined(*tables).with_columns(terms, split)

    screened = sampling.screen_test_recipes(recipes, settings)
    pool = screened.filter(pl.col("reason").is_null())
    chosen = sampling.choose_ingredients(recipes, pool, vocabulary["ingredient"], settings)
    drawn = sampling.draw(pool, chosen, settings, stage.settings.seed)
    columns = ("id", "title", "lines", "steps", "ingredients", "coarse_ingredients")
    texts = stage.rows_with(drawn["id"], *tables, columns=columns).with_columns(terms)
    coarse = vocabulary if is_coarse else None
    critiques = write_critiques(drawn, texts, lexicon_of(stage.workspace), coarse, settings.recipes)
    stage.write(CRITIQUES, critiques)

    tests = stage.scan(GROUPS).select(split.eq("test").sum()).collect().item()
    stage.account("test_recipes", tests, len(pool), screened.lazy().drop_nulls("reason"))
    stage.measure(critiques=len(critiques), ingredients=len(chosen))
    stage.warn(*sampling.shortfalls(critiques, settings))
