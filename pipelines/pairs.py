"""Keep the candidates that are alike enough, split them, and apply the reviews."""

import polars as pl

from recipedata.dataset import inputs
from recipedata.dataset.contamination.outside_tests import barred_families
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs import flaws, review, selection, splits
from recipedata.dataset.pairs.holding_out import bar_from_train, held_out_families
from recipedata.dataset.pairs.pins import find_pins
from recipedata.dataset.schemas.build import (
    CANDIDATES,
    CONTENTS,
    DROPPED_PAIRS,
    GROUPS,
    HELD_OUT,
    LABELS,
    NUTRITION,
    RECORDS,
)
from recipedata.dataset.schemas.released import PAIRS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.stage import Stage


def run(stage: Stage[Settings]) -> None:
    settings, groups, is_kept = stage.settings, stage.scan(GROUPS), pl.col("reason").is_null()
    sound = stage.scan(CANDIDATES).filter(is_kept)
    selected = selection.select_pairs(sound, settings.pairs, settings.seed)
    kept, lexicon = selected.filter(is_kept), lexicon_of(stage.workspace)
    sides = pl.concat([kept["base_id"], kept["target_id"]])
    recipes = stage.rows_with(sides, RECORDS, CONTENTS, NUTRITION, columns=flaws.COLUMNS)
    found = flaws.find_flaws(kept.filter("close"), recipes, lexicon, settings)
    selected = selection.demote(selected, found)
    pairs = selection.identify(selected.filter(is_kept), groups)

    earlier = inputs.pinned_release(stage.workspace, stage.corpus)
    pins = find_pins(stage, earlier, pairs) if earlier else None
    pairs, claimed = splits.split_pairs(pairs, settings.splits, settings.seed, pins)
    stage.warn(*splits.losses(pairs))
    pairs = bar_from_train(pairs, barred := barred_families(stage, pins.copies if pins else None))
    stage.write(HELD_OUT, held_out_families(groups, pairs, claimed, barred))
    if (sheet := inputs.review_sheet(stage.workspace, stage.corpus)).exists():
        pairs, figures = review.apply_verdicts(pairs, review.read_verdicts(sheet))
        stage.measure(review=figures)
        if unused := figures["no_longer_pairs"]:
            stage.warn(f"{unused:,} verdicts of the review sheet name no pair of this build.")

    dropped = (DROPPED_PAIRS.conform(rows.filter(~is_kept)) for rows in (selected, pairs))
    stage.write(DROPPED_PAIRS, pl.concat(dropped))
    pairs = pairs.filter(is_kept)
    stage.write(PAIRS, selection.spell_out(pairs, recipes, stage.scan(LABELS), lexicon))

    received = sound.select(pl.len()).collect().item()
    stage.account("pairs", received, stage.count(PAIRS), stage.scan(DROPPED_PAIRS))
    for column in ("split", "diet", "evidence", "route"):
        stage.tally(f"by_{column}", pairs.lazy(), column)
    stage.tally("by_flaw", pairs.lazy().drop_nulls("flaw"), "flaw")
    stage.measure(**selection.describe(pairs))
    stage.plot("overlap", selection.pairs_by_threshold(sound, settings.pairs))
    stage.warn(*splits.shortfalls(pairs, list(settings.claims), settings.splits))
