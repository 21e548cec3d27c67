"""The sample of pairs, its totals and its filter, in a browser."""

import polars as pl

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.report.sections import PAIRS_PER_GROUP
from recipedata.engine.report.build import last_build
from recipedata.files import parquet

DEMO = "demo_foodcom"

TITLES = {
    "curly": "Mom’s Stir-Fry, Extra Hot",
    "foodcom": "mom s stir fry",
    "joined": "Moms Stirfry",
    "graham": "Graham Crème Pie",
    "ham": "Ham/Pea Pie",
    "cookies": "Peach Loaf Cookies",
}
MOMS = {"curly", "foodcom", "joined"}
SEARCHES = {
    "mom's": MOMS,
    "MOMS": MOMS,
    "mom": MOMS,
    "stir fries": MOMS,
    "pea": {"ham"},
    "peas pies": {"ham"},
    "cookie": {"cookies"},
    "loaves peaches": {"cookies"},
    "stir-fry": MOMS,
    "stir fry": MOMS,
    "stirfry, mom’s": MOMS,
    "fry extra": {"curly"},
    "ham": {"ham"},
    "pie, creme": {"graham"},
    "grah": set(),
    "zorblat": set(TITLES),
    "ham zorblat": {"ham"},
    "graham ham": set(),
    " - ": set(TITLES),
    # These are on every card, and in no recipe.
    **dict.fromkeys(["train", "vegetarian", "closeness", "evidence", "base", "care"], frozenset()),
}


def test_each_diet_and_split_is_in_the_sample_with_its_total(demo, visit):
    workspace = RECIPES.at(demo)
    pairs = workspace.scan(DEMO, "pairs").collect()
    page = visit(workspace.report(DEMO))
    shown = page.locator("#pairs article:visible")
    groups = pairs.group_by("diet", "split").len().sort("len", "diet", "split").rows()
    assert groups[0][2] < PAIRS_PER_GROUP < groups[-1][2]
    for diet, split, size in groups:
        group = f"[data-diet={diet}][data-split={split}]"
        assert page.locator(f"article{group}").count() == min(size, PAIRS_PER_GROUP)
        assert page.inner_text(f"#pair-totals {group}") == str(size)
    assert page.inner_text("[data-total]") == str(len(pairs))

    diet, split, size = groups[-1]
    page.get_by_label("Diet").select_option(diet)
    assert page.inner_text("[data-total]") == str(len(pairs.filter(diet=diet)))
    page.get_by_label("Split").select_option(split)
    assert page.inner_text("[data-total]") == str(size)
    assert page.inner_text("#pairs output") == str(shown.count()) == str(PAIRS_PER_GROUP)

    pair = pairs.filter(pair_id=shown.last.inner_text().split()[-1]).row(0, named=True)
    page.get_by_label("Filter pairs").fill(f"{pair['pair_id']}  {pair['base_title'].upper()}")
    assert shown.count() == 1
    assert shown.locator("ins").all_inner_texts() == pair["added"]
    assert sorted(shown.locator("del").all_inner_texts()) == pair["removed"]
    assert not page.get_by_text("No pair in the sample").is_visible()

    other = pairs.remove(evidence=pair["evidence"])["evidence"][0]
    page.get_by_label("Evidence").select_option(other)
    assert shown.count() == 0
    assert page.get_by_text("No pair in the sample").is_visible()


def test_the_search_matches_whole_words_of_the_recipes_whatever_the_punctuation(demo_copy, show):
    workspace = RECIPES.at(demo_copy)
    [file] = workspace.files(DEMO, "pairs")
    pairs = pl.read_parquet(file).filter(diet="vegetarian", split="train").head(len(TITLES))
    retitled = pairs.with_columns(
        pl.col("removed", "base_ingredients").list.head(0),
        pair_id=pl.Series([f"p{number}" for number in range(len(TITLES))]),
        base_title=pl.Series(TITLES.values()),
        target_title=pl.lit("Supper"),
        added=["zorblat"],
        caveats=["1 tsp sauce"],
        caveat_reasons=["it varies"],
    )
    parquet.write(retitled, file)
    page = show(last_build(workspace, DEMO))
    for search, names in SEARCHES.items():
        page.get_by_label("Filter pairs").fill(search)
        found = page.locator("article:visible h3 bdi:first-child").all_inner_texts()
        assert set(found) == {TITLES[name] for name in names}, search


def test_a_filter_shows_its_first_match(demo, visit):
    page = visit(RECIPES.at(demo).report(DEMO))
    sample = page.locator("#pairs .sample")
    assert sample.evaluate("(list) => (list.scrollTop = 300, list.scrollTop)") == 300
    page.get_by_label("Split").select_option("train")
    assert sample.evaluate("(list) => [list.scrollTop, list.scrollHeight > 1000]") == [0, True]
