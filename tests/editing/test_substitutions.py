import polars as pl
import pytest

from recipedata import parse
from recipedata.diets import SOFT_DIETS
from recipedata.editing.substitutions.rules import Rulebook, breaks_diet, written_rules
from recipedata.editing.substitutions.table import substitutions
from recipedata.ingredients.lexicon import HARD_DIETS, load_lexicon


def test_the_rules_cover_the_seven_diets_with_foods_of_the_lexicon(lexicon):
    rules = written_rules().drop_nulls("substitute")
    seven = rules.filter(pl.col("diet").is_in([*HARD_DIETS, *SOFT_DIETS]))
    assert len(seven) >= 270
    assert seven["diet"].n_unique() == 7
    assert not written_rules().select("diet", "ingredient").is_duplicated().any()
    assert [name for name in written_rules()["ingredient"] if name not in lexicon] == []


def test_every_hard_diet_substitute_is_ok_as_a_name_and_as_a_line(lexicon):
    rules = written_rules().drop_nulls("substitute").filter(pl.col("diet").is_in(lexicon.diets))
    readings = parse(rules["substitute"], lexicon)
    unfit = [
        (diet, name)
        for (diet, _, name, _), read in zip(rules.rows(), readings, strict=True)
        if {lexicon.verdict(name, diet)[0], read["diets"][diet]} != {"ok"}
    ]
    assert len(rules) > 300
    assert unfit == []


def test_no_soft_diet_substitute_is_high_in_what_the_diet_lowers(lexicon):
    rules = written_rules().drop_nulls("substitute").filter(pl.col("diet").is_in([*SOFT_DIETS]))
    swaps = rules.select("substitute", "diet").rows()
    assert [swap for swap in swaps if swap[0] not in lexicon or breaks_diet(*swap, lexicon)] == []


def test_whatever_a_food_inherits_is_ok_too(lexicon):
    book = Rulebook(written_rules(), lexicon)
    verdicts = [
        lexicon.verdict(found.name, diet)[0]
        for food in set(lexicon.spellings().values())
        for diet in lexicon.diets
        if breaks_diet(food, diet, lexicon) and (found := book.substitute(food, diet))
    ]
    assert len(verdicts) > 1000
    assert set(verdicts) == {"ok"}


@pytest.mark.parametrize(
    ("food", "diets", "new"),
    [
        ("rigatoni", ["gluten_free"], "gluten-free rigatoni"),
        ("beef bone", ["vegetarian"], None),
        ("whole milk", ["vegan"], "soy milk"),
        ("skim milk", ["low_fat"], "skim milk"),
        ("olive oil", ["low_fat"], "olive oil"),
        ("beef", ["vegetarian"], "seitan"),
        ("beef", ["gluten_free", "vegetarian"], "extra-firm tofu"),
        ("heavy cream", ["low_fat", "dairy_free"], "light coconut milk"),
    ],
)
def test_what_becomes_of_a_food(rule, food, diets, new):
    assert rule.outcome(food, tuple(diets)).new == new


def pairs(diet, removed, added, count, *, kept=(), dish=None):
    row = {"diet": diet, "base_ingredients": [*removed, *kept], "removed": removed, "added": added}
    return [row | {"dish": dish or f"{removed} {added} {number}"} for number in range(count)]


def mined(lexicon, *groups):
    rows = [row for group in groups for row in group]
    background = pairs(rows[0]["diet"], ["parsley"], ["salt"], 30)
    table = substitutions(pl.LazyFrame([*rows, *background]), lexicon).filter(source="mined")
    return {
        (r["ingredient"], r["substitute"]): (r["support"], r["reason"]) for r in table.to_dicts()
    }


def test_a_swap_is_mined_with_its_support_and_company_is_not(lexicon):
    found = mined(
        lexicon, pairs("dairy_free", ["milk"], ["oat milk", "salt", "oregano", "ghee"], 4)
    )
    assert found == {
        ("milk", "oat milk"): (4, None),
        ("milk", "salt"): (4, "not_associated"),
        ("milk", "oregano"): (4, "another_job"),
    }


def test_one_dish_is_no_evidence_however_many_pairs_it_has(lexicon):
    found = mined(lexicon, pairs("dairy_free", ["milk"], ["oat milk"], 50, dish="pancake"))
    assert found == {("milk", "oat milk"): (50, "few_dishes")}


def test_foods_that_are_used_together_do_not_replace_each_other(lexicon):
    swapped = pairs("vegetarian", ["ham"], ["lentil"], 3)
    together = pairs("vegetarian", ["ham"], [], 3, kept=["lentil"])
    assert mined(lexicon, swapped, together) == {("ham", "lentil"): (3, "used_together")}


def test_a_lighter_form_replaces_its_own_food_only(lexicon):
    found = mined(lexicon, pairs("low_fat", ["cheddar", "mozzarella"], ["low-fat mozzarella"], 4))
    assert found["mozzarella", "low-fat mozzarella"] == (4, None)
    assert found["cheddar", "low-fat mozzarella"] == (4, "another_job")


def test_a_food_keeps_three_substitutes_and_its_own_form_comes_first(lexicon):
    counts = {"rice flour": 9, "cornstarch": 8, "almond flour": 7, "gluten-free flour": 3}
    found = mined(lexicon, *(pairs("gluten_free", ["flour"], [n], c) for n, c in counts.items()))
    assert [(new, reason) for (_, new), (_, reason) in found.items()] == [
        ("gluten-free flour", None),
        ("rice flour", None),
        ("cornstarch", None),
        ("almond flour", "outranked"),
    ]


def test_an_override_withdraws_a_rule_whose_substitute_it_bans(tmp_path):
    overrides = tmp_path / "overrides.csv"
    overrides.write_text("name,may_contain\nsoy milk,dairy\n")
    lexicon = load_lexicon(overrides)
    table = substitutions(pl.LazyFrame(pairs("dairy_free", ["milk"], ["salt"], 1)), lexicon)
    assert set(table.filter(source="rule", substitute="soy milk")["reason"]) == {"unfit_substitute"}
    assert Rulebook(written_rules(), lexicon).substitute("milk", "dairy_free") is None
