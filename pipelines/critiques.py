"""Draw the two tasks that have no target: the critiques and the requests.

Then derive the minimal edits.
"""

from functools import partial

import polars as pl

from recipedata.dataset.critiques import sampling
from recipedata.dataset.critiques.masking import write_critiques
from recipedata.dataset.critiques.plausibility import Company
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.minimal_edits.building import build_minimal_edits
from recipedata.dataset.pairs.holding_out import split_of_family
from recipedata.dataset.requests import drawing
from recipedata.dataset.requests.counting import counts
from recipedata.dataset.requests.pinning import pinned_requests
from recipedata.dataset.schemas.build import (
    COARSE_CONTENTS,
    CONTENTS,
    GROUPS,
    HELD_OUT,
    RECORDS,
    STANDINGS,
)
from recipedata.dataset.schemas.released import COARSE_VOCABULARY, CRITIQUES, REQUESTS, VOCABULARY
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError
from recipedata.food.coarse import members_of


def run(stage: Stage[Settings]) -> None:
    split = split_of_family(stage.scan(HELD_OUT).collect())
    draw_critiques(stage, split)
    draw_requests(stage, split)
    build_minimal_edits(stage, split)


def draw_critiques(stage: Stage[Settings], split: pl.Expr) -> None:
    """For the most and least popular ingredients, test recipes with each and without it."""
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
    recipes = stage.joined(*tables).with_columns(terms, split)

    screened = sampling.screen_test_recipes(recipes, settings)
    pool = screened.filter(pl.col("reason").is_null())
    train = recipes.filter(sampling.within_limits(settings), split="train")
    company = Company(train.select("terms").collect().to_series())
    ranked = sampling.rank_ingredients(company, pool, vocabulary["ingredient"], settings)
    drawn = sampling.draw(pool, ranked, company, settings, stage.settings.seed)
    columns = ("id", "title", "lines", "steps", "ingredients", "choices", "coarse_ingredients")
    critiques_of = partial(
        write_critiques,
        drawn=drawn,
        recipes=stage.rows_with(drawn["id"], *tables, columns=columns).with_columns(terms),
        lexicon=lexicon_of(stage.workspace),
        members=members_of(vocabulary) if is_coarse else None,
        per_action=settings.recipes,
    )
    chosen = sampling.choose(ranked, critiques_of, settings)
    critiques = pl.concat([pl.DataFrame(schema=CRITIQUES.schema), *chosen])
    stage.write(CRITIQUES, critiques)

    tests = stage.scan(GROUPS).select(split.eq("test").sum()).collect().item()
    stage.account("test_recipes", tests, len(pool), screened.lazy().drop_nulls("reason"))
    stage.measure(critiques=len(critiques), ingredients=critiques["ingredient"].n_unique())
    stage.warn(*sampling.shortfalls(critiques, settings))


def draw_requests(stage: Stage[Settings], split: pl.Expr) -> None:
    """In each split, recipes with diets that they break and could sensibly meet."""
    tables = (RECORDS, CONTENTS, GROUPS, STANDINGS)
    recipes = stage.joined(*tables).with_columns(split)
    listed = drawing.shortlist(recipes, stage.settings, pinned_requests(stage))
    texts = stage.rows_with(listed["id"], *tables, columns=drawing.COLUMNS)
    listed = listed.join(texts, on="id", maintain_order="left")
    tried = drawing.draw(listed, lexicon_of(stage.workspace), stage.settings)
    requests = tried.filter(pl.col("reason").is_null())
    stage.write(REQUESTS, requests)

    stage.account("tried_recipes", len(tried), len(requests), tried.lazy().drop_nulls("reason"))
    stage.measure(requests=counts(requests))
