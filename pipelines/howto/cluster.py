"""Join frames bottom-up by their names, then split each cluster top-down into its senses."""

from functools import partial

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.howto.clustering.bottom_up import in_shards, with_groups
from recipedata.howto.clustering.merging import merge_frames
from recipedata.howto.clustering.profiles import profiles_of
from recipedata.howto.clustering.space import Space
from recipedata.howto.clustering.top_down import split_groups
from recipedata.howto.inputs import language_of
from recipedata.howto.settings import HowToSettings
from recipedata.howto.tables import FRAMES, MEMBERSHIPS, SENTENCES, TASKS, VECTORS


def run(stage: Stage[HowToSettings]) -> None:
    settings, frames = stage.settings.clusters, stage.scan(FRAMES)
    space = Space(stage.scan(VECTORS).collect(), language_of(stage.workspace).checked().wordnet)
    profiles = profiles_of(frames, stage.scan(SENTENCES))
    grouped = with_groups(profiles, space, settings.min_name_similarity)
    split = partial(split_groups, space=space, min_similarity=settings.min_similarity)
    stage.map(split, in_shards(grouped), MEMBERSHIPS)
    stage.write(TASKS, merge_frames(frames, stage.scan(MEMBERSHIPS)))

    merged = stage.scan(TASKS).select(pl.col("frames").sum()).collect().item()
    stage.account("frames", stage.count(FRAMES), merged)
    stage.measure(
        names=grouped["strong"].n_unique(),
        groups=grouped["group"].n_unique(),
        tasks=stage.count(TASKS),
    )
