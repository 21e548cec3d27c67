import numpy as np
import polars as pl
import pytest

from recipedata.scoring.statistics import interval, mean, p_value


def dishes(count, pairs_each=1):
    return pl.Series([f"dish {n}" for n in range(count) for _ in range(pairs_each)])


def test_an_interval_is_near_the_normal_one():
    scores = pl.Series([0.0, 1.0] * 200)
    assert interval(scores, dishes(400)) == pytest.approx([0.451, 0.549], abs=0.006)


def test_more_pairs_of_the_same_dishes_do_not_narrow_it():
    scores = np.linspace(0, 1, 20)
    once = interval(pl.Series(scores), dishes(20))
    assert interval(pl.Series(scores.repeat(30)), dishes(20, 30)) == pytest.approx(once, abs=2e-6)


def test_one_dish_gives_no_interval():
    assert interval(pl.Series([0.0, 1.0]), dishes(1, 2)) is None


def test_examples_without_a_score_are_left_out():
    scores = pl.Series([None, 1.0, 1.0])
    assert (mean(scores), interval(scores, dishes(3))) == (1, [1, 1])
    none = scores.head(1)
    assert mean(none) is interval(none, dishes(1)) is p_value(none, dishes(1)) is None


@pytest.mark.parametrize(("count", "exact"), [(1, 1), (3, 2 / 8), (5, 2 / 32), (30, 0)])
def test_winning_every_pair_is_as_likely_as_winning_every_dish(count, exact):
    p = p_value(pl.Series([0.1] * count * 40), dishes(count, 40))
    assert p == pytest.approx(exact, abs=0.02)
    assert p > 0


def test_equal_systems_do_not_differ():
    assert p_value(pl.Series([0.0] * 10), dishes(10)) == 1
    assert p_value(pl.Series([0.1, -0.1] * 5), dishes(10)) == 1
