"""Finds a corpus's copies of the test sets that `splits.outside_tests` names."""

from itertools import islice

import polars as pl

from recipedata.dataset.contamination.outside import COLUMNS, read_outside
from recipedata.dataset.duplicates.outside import find_outside_copies
from recipedata.dataset.inputs import outside_tests
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.schemas.build import CONTENTS, GROUPS, OUTSIDE_COPIES, RECORDS
from recipedata.dataset.settings.build import Settings
from recipedata.dataset.sources.unread import MEDIA, NAMED
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError


def barred_families(stage: Stage[Settings], pinned: pl.DataFrame | None) -> pl.Series:
    """The families that must stay out of train. It writes the copies, and counts them.

    The copies of `pinned` recipes are among them, so that the gate checks those too.
    """
    settings, groups = stage.settings, stage.scan(GROUPS)
    copies, counts = [OUTSIDE_COPIES.empty()], {}
    if pinned is not None:
        copies.append(OUTSIDE_COPIES.conform(pinned.with_columns(test_set=pl.lit("splits.pinned"))))
    for name, listing in outside_tests(stage.workspace).items():
        lexicon = lexicon_of(stage.workspace)
        read, unreadable = read_outside(listing, settings.splits.outside_tests[name], lexicon)
        tested = read.filter(pl.col("partition").ne_missing("train"))
        if tested.is_empty():
            raise RecipeDataError(
                f"splits.outside_tests.{name} has no recipe outside its own train partition."
            )
        ours = stage.shards(RECORDS, CONTENTS, columns=COLUMNS)
        found = find_outside_copies(tested, ours, settings.duplicates)
        copies.append(OUTSIDE_COPIES.conform(found.with_columns(test_set=pl.lit(name))))
        counts[name] = {
            "recipes": len(tested),
            "with_a_copy": found["id"].n_unique(),
            "kept_out": len(relatives(groups, found["recipe_id"])),
        }
        unread = (
            f"{file} of {name} was not checked, as {why}."
            for file, why in listing.unread
            if why != MEDIA
        )
        stage.warn(*islice(unread, NAMED), private=True)
        if unreadable:
            stage.warn(
                f"{unreadable:,} records of {name} are not complete recipes, and were not checked."
            )
    stage.write(OUTSIDE_COPIES, every := pl.concat(copies))
    stage.measure(outside_tests=counts)
    return relatives(groups, every["recipe_id"])["family"].unique()


def relatives(groups: pl.LazyFrame, ids: pl.Series) -> pl.DataFrame:
    """The `id` and `family` of each recipe in these recipes' families."""
    families = groups.filter(pl.col("id").is_in(ids.implode()))
    return groups.select("id", "family").join(families, on="family", how="semi").collect()
