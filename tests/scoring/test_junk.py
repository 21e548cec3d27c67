"""The edit score must rank junk below the rule editor, on some 100 of the demo's pairs."""

import polars as pl
import pytest
from junk import MOST_OF_RULE, SPOILERS, deleter, spoiled

from recipedata.editors.baselines import copy
from recipedata.editors.predicting import predict
from recipedata.editors.rules.editor import RuleEditor
from recipedata.scoring.metrics import score_pairs


@pytest.fixture(scope="module")
def pairs(demo):
    every = pl.read_parquet(demo / "release" / "demo_foodcom" / "pairs" / "*.parquet")
    return every.gather_every(len(every) // 100 or 1)


@pytest.fixture(scope="module")
def rule(lexicon):
    return RuleEditor(lexicon)


@pytest.fixture(scope="module")
def share_of_rule(pairs, rule, lexicon):
    def score(editor):
        return score_pairs(pairs, predict(editor, pairs), lexicon).scores["edit_score"].mean()

    of_rule = score(rule)
    assert of_rule > 0.5
    return lambda editor: score(editor) / of_rule


@pytest.mark.parametrize("junk", SPOILERS)
def test_junk_scores_at_most_three_quarters_of_rule(share_of_rule, rule, junk):
    assert share_of_rule(spoiled(rule, SPOILERS[junk])) <= MOST_OF_RULE == 0.75
    assert share_of_rule(spoiled(copy, SPOILERS[junk])) <= MOST_OF_RULE


def test_copy_scores_little(share_of_rule):
    assert share_of_rule(copy) < 0.2


def test_deleting_scores_below_rule_and_above_copy(share_of_rule, lexicon):
    assert share_of_rule(copy) < share_of_rule(deleter(lexicon)) < 1


@pytest.mark.parametrize("column", ["target_ingredients", "target_lines"])
def test_the_targets_score_well(pairs, lexicon, column):
    targets = pairs.select("pair_id", ingredients=column, steps="target_steps")
    scores = score_pairs(pairs, targets, lexicon).totals()
    assert scores["iou"] == scores["insertion_f1"] == scores["deletion_f1"] == 1
    assert scores["edit_score"] > 0.75
