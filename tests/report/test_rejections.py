"""A rejected candidate is shown with the fact that decided against it."""

import shutil

import polars as pl
import pytest
from building import CORPUS, build, recipe, workspace_of

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.explain import explanation
from recipedata.dataset.report import REPORT
from recipedata.dataset.report.deciding import Rejection, deciding_facts
from recipedata.dataset.report.nutrition import not_lower
from recipedata.dataset.report.sides import Sides
from recipedata.dataset.schemas.build import CANDIDATES, PAIR_KEY
from recipedata.engine.report.build import last_build
from recipedata.engine.report.examples import PER_REASON, draw
from recipedata.files import parquet
from recipedata.food.nutrients import PER_SERVING, PERCENT_PER_SERVING

DEMO = "demo_foodcom"
POT = ["1 onion", "2 cups kidney beans", "1 can tomatoes"]
BEEF, STEPS = "1 lb ground beef", ["Simmer everything in a wide pot until it is thick and dark."]
CORPUS_RECIPES = [
    recipe("chili", "Chili", [BEEF, *POT], STEPS),
    recipe("repost", "Mom's Chili", [BEEF, *POT], STEPS),
    recipe("twin", "Chili II", [BEEF, *POT]),
    recipe("veggie", "Vegetarian Chili", ["1 cup cheddar", *POT]),
    recipe("lentil", "Lentil Chili", ["1 cup lentils", "1 lime", *POT]),
    recipe("saucy", "Meatless Chili", [*POT, "1 tsp Worcestershire sauce"]),
    recipe(
        "green",
        "Green Chili",
        ["1 onion", "4 tomatillos", "1 lime", "1 cup peas", "1 leek", "1 yam"],
    ),
    recipe("oil", "Chili Oil", ["1 cup olive oil", "2 dried chiles"]),
    recipe("sweet", "Dessert Chili", ["100 g sugar", "2 cups strawberries"]),
    recipe("odd", "Odd Chili", ["1 cup zorblat", *POT], tags=["low fat"]),
    recipe("lentil2", "Red Lentil Chili", ["2 cups lentils", "1 carrot", *POT]),
    recipe("oily", "Oily Mashed Turnips", ["500 g turnips", "1 cup olive oil"]),
    recipe("soup", "Soup", ["1 lb chicken", "1 carrot"]),
    recipe("leek", "Leek Soup", ["2 leeks", "1 carrot"]),
    recipe("rice", "Rice", ["1 cup rice", "2 tbsp butter"]),
    recipe("beans", "Beans and Rice", ["1 cup rice", "1 cup kidney beans"]),
    recipe("mash", "Mashed Turnips", ["500 g turnips", "25 g butter"]),
    recipe(
        "mash2",
        "Dill Mashed Turnips",
        ["500 g turnips", "22 g butter", "5 g dill"],
        tags=["low fat"],
    ),
]
#: A base, a target and a diet, with the reason and a part of the fact.
REJECTED = [
    (
        "chili leek vegetarian",
        "other_name",
        "read as “chili”, which is not in the target's, “leek soup”",
    ),
    ("chili oil vegetarian", "other_dish", "the dishes “chili” and “chili oil”"),
    ("rice beans dairy_free", "side_dish", "is “beans and rice”, where “rice” follows"),
    ("soup leek vegetarian", "vague_dish", "comes down to “soup”"),
    (
        "chili repost gluten_free",
        "repost",
        "count as recipe chili (duplicates.min_similarity is 0.65)",
    ),
    (
        "chili sweet vegetarian",
        "other_taste",
        "has ground beef and onion. The target is sweet: it has about 100 g of sugar",
    ),
    ("chili twin vegetarian", "target_unproven", "not shown to be vegetarian: ground beef is"),
    ("chili odd vegetarian", "target_unproven", "it has zorblat, which we do not recognise"),
    ("mash2 mash low_fat", "other_name", "“dill mashed turnips”"),
    ("mash oily low_fat", "target_unproven", "in 100 g, and nutrition.low.low_fat is 3"),
    ("lentil lentil2 low_fat", "base_complies", "The base is low fat already: it has 0."),
    ("lentil lentil vegetarian", "repost", "recipe lentil"),
    ("veggie lentil vegetarian", "base_complies", "No line of the base breaks the vegetarian diet"),
    (
        "veggie chili dairy_free",
        "loses_diet",
        "claims vegetarian, which the target does not meet: ground beef",
    ),
    ("chili odd low_fat", "unmeasured", "the target, as only 75% of its ingredient lines"),
    (
        "mash mash2 low_fat",
        "not_lower",
        "fat goes from 4 to 3.5 g in 100 g. That is a fall of 12.5%, "
        "and candidates.min_reduction asks for a fall of 30%",
    ),
    (
        "chili green vegetarian",
        "low_overlap",
        "1 of their 9 foods (onion). That is an overlap of 0.111, "
        "and pairs.min_overlap asks for 0.125",
    ),
    ("chili saucy vegetarian", "caveats", "has “1 tsp Worcestershire sauce”"),
    (
        "chili lentil vegetarian",
        "dish_cap",
        "pairs.max_per_dish at 1, the dish “chili” keeps its 1 closest",
    ),
    ("veggie saucy dairy_free", "total_cap", "pairs.max_total at 1"),
]


def facts_of(workspace, corpus):
    """Every rejected candidate, with its `fact`."""
    dropped = workspace.scan(corpus, "dropped_pairs")
    rows = workspace.scan(corpus, "candidates").update(dropped, on=list(PAIR_KEY))
    rows = rows.drop_nulls("reason").collect()
    return rows.with_columns(
        fact=pl.Series(deciding_facts(Sides(last_build(workspace, corpus), rows)))
    )


@pytest.fixture(scope="module")
def rejected(tmp_path_factory):
    """They are given as published pairs, which are scored whatever their faults."""
    root = workspace_of(
        tmp_path_factory.mktemp("rejected"),
        CORPUS_RECIPES,
        corpora={CORPUS: {"path": "recipes.jsonl", "pairs": "pairs.parquet"}},
        pairs={"allow_caveats": False, "max_per_dish": 1, "max_total": 1},
    )
    keys = [key.split() for key in ("chili veggie vegetarian", *(row[0] for row in REJECTED))]
    published = [(base, target, [diet.replace("_", "-")]) for base, target, diet in keys]
    frame = pl.DataFrame(published, ["base", "target", "categories"], orient="row")
    frame.write_parquet(root / "pairs.parquet")
    rows = facts_of(build(root, last="pairs"), CORPUS)
    return {
        " ".join(key): found
        for *key, found in rows.select(*PAIR_KEY, pl.struct("reason", "fact")).rows()
    }


@pytest.mark.parametrize(("key", "reason", "said"), REJECTED)
def test_the_fact_names_the_figure_the_food_or_the_words(rejected, key, reason, said):
    assert rejected[key]["reason"] == reason
    assert said in rejected[key]["fact"]


def test_every_reason_to_reject_a_candidate_has_a_fact():
    codes = list(REPORT.reasons)
    worded = {name for name in vars(Rejection) if not name.startswith("_")}
    assert set(codes[codes.index("other_name") : codes.index("over_limits")]) == worded


def test_the_demos_facts_agree_with_its_tables(demo):
    workspace = RECIPES.at(demo)
    rows = facts_of(workspace, DEMO)
    split_of = dict(
        pl.read_parquet(workspace.release(DEMO) / "recipes/*", columns=["id", "split"]).rows()
    )
    assert {"not_close", "split_boundary", "not_lower"} <= set(rows["reason"])
    for row in rows.to_dicts():
        assert row["fact"].endswith(".")
        if row["reason"] == "not_close":
            assert f"is {row['closeness']:g}, and pairs.min_closeness asks for 0.78" in row["fact"]
        if row["reason"] == "split_boundary":
            sides = (row["base_id"], row["target_id"])
            assert all(f"the {split_of[side]} split" in row["fact"] for side in sides)


@pytest.mark.parametrize(
    ("basis", "fat", "calorie", "said"),
    [
        (
            PER_SERVING,
            8.0,
            400.0,
            "source's figures, fat goes from 10 to 8 g a serving. That is a fall of 20%",
        ),
        (PER_SERVING, 7.001, 400.0, "That is a fall of 29.9%"),
        (
            PER_SERVING,
            5.0,
            200.0,
            "its share of the energy that is no fall, and that share must fall by 15%",
        ),
        (
            PERCENT_PER_SERVING,
            1.0,
            400.0,
            "our estimate, fat goes from 4 to 4 g in 100 g. That is no fall",
        ),
    ],
)
def test_a_fall_is_told_in_the_figures_that_the_stage_compared(demo, basis, fat, calorie, said):
    def side(basis, fat, calorie):
        stated = {"nutrition_basis": basis, "fat": fat, "calorie": calorie}
        return pl.DataFrame([stated | {"estimated_fat": 4.0, "estimated_calorie": 90.0}])

    base, target = side(PER_SERVING, 10.0, 400.0), side(basis, fat, calorie)
    assert said in not_lower(base, target, "low_fat", RECIPES.at(demo).settings)


def test_the_page_and_explain_give_the_same_fact_with_both_ids(demo, visit):
    workspace = RECIPES.at(demo)
    page = visit(workspace.report(DEMO))
    example = page.locator(".rejection:has(code:text-is('not_lower')) li").first
    _, base, _, target = example.locator(".ids").inner_text().replace(",", "").split()
    rows = workspace.scan(DEMO, "candidates").filter(base_id=base, target_id=target).collect()
    assert "not_lower" in rows["reason"]
    fact = example.locator(".fact").inner_text()
    assert "candidates.min_reduction" in fact
    assert fact in explanation(workspace, base, DEMO)


def test_examples_come_from_all_rows_whatever_their_order(demo, tmp_path):
    workspace = RECIPES.at(shutil.copytree(demo, tmp_path / "demo"))
    first, *others = workspace.files(DEMO, "candidates")
    rows = pl.read_parquet(first).head(1).join(pl.DataFrame({"n": range(60_000)}), how="cross")
    rows = CANDIDATES.conform(
        rows.with_columns(base_id="n", reason=pl.format("r{}", pl.col("n") % 5))
    )
    reasons, drawn = rows["reason"].unique().to_list(), []
    for shards in ([rows], [rows.tail(100), rows.head(-100).reverse()]):
        for file, shard in zip((first, *others), shards, strict=False):
            parquet.write(shard, file)
        drawn.append(draw(last_build(workspace, DEMO), CANDIDATES, reasons))
    assert drawn[0].equals(drawn[1])
    assert drawn[0]["reason"].value_counts()["count"].to_list() == [PER_REASON] * 5
    assert set(drawn[0]["base_id"].cast(int) // parquet.ROW_GROUP) == {0, 1, 2}
