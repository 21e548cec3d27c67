"""Each test spoils one stage's output as it is written, and sees the gate stop the stage."""

import json

import polars as pl
import pytest
from building import CHECKOUT, build, bytes_under, configure, released

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.checks.leaks import refuse_leaks
from recipedata.dataset.releasing.configs import RELEASE
from recipedata.dataset.report.leaks import finding
from recipedata.dataset.schemas.released import RECIPE_IDS
from recipedata.engine import stage
from recipedata.engine.report.build import last_build
from recipedata.errors import RecipeDataError

CORPUS = "demo_recipe1m"
FIRST = pl.int_range(pl.len()) == 0


def first(column, value):
    spoilt = pl.when(FIRST).then(value).otherwise(column).alias(column)
    return lambda rows: rows.with_columns(spoilt)


def repeat_a_row(rows):
    return pl.concat([rows, rows.head(1)])


def lose_a_row(rows):
    return rows.slice(1)


def leak(rows):
    """Gives a test pair the base of a train pair."""
    trained = pl.col("base_id").filter(pl.col("split") == "train").first()
    is_test = pl.col("split").eq("test")
    planted = pl.when(is_test & is_test.is_first_distinct()).then(trained).otherwise("base_id")
    return rows.with_columns(base_id=planted)


def hard(**columns):
    """Changes the vegetarian pairs."""
    return lambda rows: rows.with_columns(
        pl.when(diet="vegetarian").then(value).otherwise(name).alias(name)
        for name, value in columns.items()
    )


FAULTS = [
    ("records", lose_a_row, "rows received equal"),
    ("records", first("id", pl.col("id").last()), "No two recipes share an id"),
    ("records", first("title", pl.lit("")), "A title is not empty"),
    ("records", first("steps", pl.lit([], pl.List(pl.String))), "A recipe has a step"),
    ("rejects", first("reason", None), "A reject has a reason"),
    ("detections", repeat_a_row, "counted once"),
    ("readings", first("vegetarian", pl.lit("maybe")), "has a verdict"),
    ("readings", lambda r: r.with_columns(unrecognised=["zorblat"]), "never called safe"),
    ("contents", pl.DataFrame.reverse, "match the ingested records"),
    ("contents", first("food_lines", 0), "either food or skipped"),
    ("nutrition", first("calorie_per_100g", 950), "no more energy than pure fat"),
    ("nutrition", first("fat_per_100g", 101), "from 0 to 100 g"),
    ("nutrition", first("fat_per_serving", -1), "is negative"),
    ("nutrition", first("grams", [-1.0]), "a weight, which is not negative"),
    ("nutrition", lambda rows: rows.with_columns(nutrition_cover=0), "covers enough"),
    ("signatures", lose_a_row, "match the ingested records"),
    ("groups", first("cluster", pl.col("cluster").last()), "within one family"),
    ("groups", first("partition", pl.lit("dev")), "is train, validation or test"),
    ("vocabulary", first("recipes", 1), "min_recipes"),
    ("vocabulary", lose_a_row, "without a gap"),
    ("rare_ingredients", lose_a_row, "rows received equal"),
    ("coarse_vocabulary", repeat_a_row, "A cluster has one entry"),
    ("coarse_contents", first("coarse_ingredients", ["zorblat"]), "in the coarse vocabulary"),
    ("banned", first("ingredient", pl.lit("zorblat")), "is in the vocabulary"),
    ("standings", lambda r: r.with_columns(diets="violated"), "No recipe meets a diet"),
    ("labels", hard(ingredients=["bacon"]), "no banned or unknown"),
    ("labels", hard(ingredients=["zorblat"]), "no banned or unknown"),
    ("conflicts", lose_a_row, "rows received equal"),
    ("candidates", first("overlap", 1.5), "An overlap is between 0 and 1"),
    ("candidates", first("base_id", pl.lit("nobody")), "The base is among the records"),
    ("dropped_pairs", lose_a_row, "rows received equal"),
    ("held_out", first("split", pl.lit("train")), "validation or test"),
    ("pairs", leak, "is in two splits"),
    ("pairs", lambda rows: rows.with_columns(close=False), "test pair is close"),
    ("pairs", lambda rows: rows.with_columns(pl.col("base_id").first()), "max_targets targets"),
    ("pairs", hard(base_id=pl.col("target_id")), "does not already meet the diet"),
    ("pairs", hard(base_id=pl.col("target_id")), "not one recipe reposted"),
    ("pairs", hard(target_ingredients=["bacon"]), "The target meets the diet"),
    ("pairs", hard(target_id=pl.col("base_id")), "The target meets the diet"),
    ("critiques", first("action", pl.lit("remove")), "lists the ingredient for a removal"),
    ("critiques", first("masked_steps", pl.lit([99], pl.List(pl.UInt32))), "Each masked step"),
    ("substitutions", first("substitute", pl.lit("milk")), "allowed on its diet"),
    ("substitutions", first("substitute", pl.lit("zorblat")), "allowed on its diet"),
    ("substitutions", lambda r: r.with_columns(diet=pl.lit("low_fat")), "is not high"),
    ("substitutions", first("source", pl.lit("mined")), "train pairs that make it"),
    ("recipes", lambda rows: rows.with_columns(trainable=True), "marked as trainable"),
    ("recipes", lose_a_row, "rows received equal"),
]


def spoil(monkeypatch, name, fault):
    write = stage._write_shard

    def write_spoilt(table, frame, *where):
        write(table, fault(table.conform(frame)) if table.name == name else frame, *where)

    monkeypatch.setattr(stage, "_write_shard", write_spoilt)


def rerun(root, table):
    build(
        root,
        CORPUS,
        first=RECIPES.at(CHECKOUT).tables[table].stage,
        last=RECIPES.at(CHECKOUT).tables[table].stage,
    )


@pytest.mark.parametrize(("table", "fault", "message"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_spoilt_table_stops_its_stage_and_replaces_nothing(
    demo_copy, monkeypatch, table, fault, message
):
    kept = [
        demo_copy / "build" / CORPUS / RECIPES.at(CHECKOUT).tables[table].stage,
        demo_copy / "release",
    ]
    before = list(map(bytes_under, kept))
    spoil(monkeypatch, table, fault)
    with pytest.raises(RecipeDataError, match=message):
        rerun(demo_copy, table)
    assert list(map(bytes_under, kept)) == before
    assert not list(demo_copy.rglob("*.partial"))


def recipes_by_use(root):
    """The released recipes, with whether a pair has each one's family."""
    recipes, pairs = (released(root, CORPUS, config) for config in ("recipes", "pairs"))
    paired = pl.col("id").is_in([*pairs["base_id"], *pairs["target_id"]])
    return recipes.with_columns(paired=paired.any().over("family"))


@pytest.mark.parametrize(
    ("split", "paired"), [("train", False), ("train", True), ("validation", True)]
)
def test_a_critique_of_another_splits_recipe_is_a_leak(demo_copy, monkeypatch, split, paired):
    if not paired:
        # By default, a pair has every train recipe of the demo.
        configure(demo_copy, pairs={"min_overlap": 0.6})
        build(demo_copy, CORPUS, first="pairs")
    planted = recipes_by_use(demo_copy).filter(split=split, paired=paired)["id"][0]
    spoil(monkeypatch, "critiques", first("recipe_id", pl.lit(planted)))
    with pytest.raises(RecipeDataError, match="No copy of the recipe is in train"):
        rerun(demo_copy, "critiques")


@pytest.mark.parametrize(
    ("table", "split", "planted", "message"),
    [
        ("pairs", "test", {"split": "train"}, "is in train or marked"),
        ("pairs", "validation", {"split": "train"}, "is in train or marked"),
        ("pairs", "test", {"trainable": True}, "is in train or marked"),
        ("pairs", "test", {"split": "validation"}, "A family has one split"),
        ("pairs", "train", {"split": "test", "trainable": False}, "A family has one split"),
        ("critiques", "test", {"split": "train"}, "is in train or marked"),
        ("critiques", "test", {"trainable": True}, "is in train or marked"),
    ],
)
def test_a_recipe_outside_its_familys_split_blocks_the_release(
    demo_copy, monkeypatch, table, split, planted, message
):
    recipes = recipes_by_use(demo_copy).filter(split=split, paired=True)
    if table == "critiques":
        # Without the test pairs, only a critique can show the leak.
        workspace = RECIPES.at(demo_copy)
        recipes = recipes.filter(
            pl.col("id").is_in(released(demo_copy, CORPUS, table)["recipe_id"].implode())
        )
        for file in (workspace.root / "build" / CORPUS / "pairs" / "pairs").glob("*.parquet"):
            pl.read_parquet(file.read_bytes()).remove(split="test").write_parquet(file)
        assert "test" not in workspace.scan(CORPUS, "pairs").collect()["split"]
    chosen = pl.when(family=recipes["family"][0])
    columns = {name: chosen.then(pl.lit(value)).otherwise(name) for name, value in planted.items()}
    before = bytes_under(demo_copy / "release")
    spoil(monkeypatch, "recipes", lambda rows: rows.with_columns(**columns))
    with pytest.raises(RecipeDataError, match=message):
        rerun(demo_copy, "recipes")
    assert bytes_under(demo_copy / "release") == before


def test_a_conflict_is_in_its_recipes_split(demo):
    recipes, seen = released(demo, "demo_foodcom", "recipes"), set()
    for file in (demo / "release" / "demo_foodcom" / "conflicts").iterdir():
        conflicts, split = pl.read_parquet(file), file.name.partition("-")[0]
        assert set(conflicts.join(recipes, on="id")["split_right"]) == {split, *conflicts["split"]}
        seen.add(split)
    assert len(seen) > 1


def naming_recipes(config):
    return [name for name in config.table.columns if name in RECIPE_IDS]


@pytest.mark.parametrize(
    ("config", "column"),
    [(config, column) for config in RELEASE.configs for column in naming_recipes(config)],
    ids=lambda one: one if isinstance(one, str) else one.table.name,
)
def test_a_leak_in_any_config_is_refused_whatever_the_suites_say(demo, tmp_path, config, column):
    workspace = RECIPES.at(demo)
    running = stage.Stage("release", CORPUS, workspace, tmp_path, None)
    recipes = released(demo, CORPUS, "recipes")
    running.write(workspace.tables["recipes"], recipes)
    refuse_leaks(running, [config])

    rows = config.rows(running).collect()
    own = rows["split"][0] if "split" in rows else "test"
    planted = first(column, pl.lit(recipes.remove(split=own)["id"][0]))
    spoilt = config._replace(finish=lambda *_: planted(rows).lazy())
    with pytest.raises(RecipeDataError, match=f"{config.table.name}: 1 rows.* whose {column} "):
        refuse_leaks(running, [spoilt])


OWN_TABLE = """
DESCRIPTION, KEY, COLUMNS = "Ids.", ["recipe"], {"recipe": "The recipe."}
def run(tables):
    return tables["recipes"].select(recipe="id")
"""


def test_a_leak_in_an_own_table_stops_the_build(demo_copy, monkeypatch):
    (demo_copy / "stages").mkdir()
    (demo_copy / "stages" / "mine.py").write_text(OWN_TABLE)
    wish = {"type": NOT_NULL, "kwargs": {"column": "recipe"}}
    (demo_copy / "expectations" / "mine.json").write_text(suite(wish))
    before = bytes_under(demo_copy / "release")
    spoil(monkeypatch, "mine", lambda rows: rows.with_columns(split=pl.lit("train")))
    with pytest.raises(RecipeDataError, match=r"mine: \d+ rows, such as one in train whose recipe"):
        rerun(demo_copy, "recipes")
    assert bytes_under(demo_copy / "release") == before
    assert "of `mine`" in finding(last_build(RECIPES.at(demo_copy), CORPUS)).detail


def test_a_failure_names_the_table_the_expectation_and_the_ids(demo_copy, monkeypatch):
    workspace = RECIPES.at(demo_copy)
    offender = workspace.scan(CORPUS, "records").collect()["id"][0]
    spoil(monkeypatch, "records", first("title", None))
    expected = f"table records .*expect_column_values_to_not_be_null.title.*'{offender}'"
    with pytest.raises(RecipeDataError, match=expected):
        rerun(demo_copy, "records")
    assert json.loads(workspace.failure(CORPUS).read_text())["stage"] == "ingest"

    monkeypatch.undo()
    rerun(demo_copy, "records")
    assert not workspace.failure(CORPUS).exists()


def suite(*expectations):
    return json.dumps({"name": "records", "expectations": expectations})


NOT_NULL = "expect_column_values_to_not_be_null"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (suite(), "would pass any table"),
        ('{"expectation": []}', "would pass any table"),
        (suite({"type": NOT_NULL + "l", "kwargs": {"column": "id"}}), "Expectation 1 .*nulll"),
        (suite({"type": NOT_NULL, "kwargs": {"colum": "id"}}), "Expectation 1 .*colum"),
        (suite({"type": NOT_NULL, "kwargs": {"column": "titel"}}), "Did you mean 'title'"),
        (suite({"type": NOT_NULL, "kwargs": {"column": "steps"}}), "steps_count"),
    ],
)
def test_a_suite_that_could_not_fail_is_refused(demo_copy, text, message):
    (demo_copy / "expectations" / "records.json").write_text(text)
    with pytest.raises(RecipeDataError, match=message):
        rerun(demo_copy, "records")


def test_a_failed_warning_goes_on_and_reaches_the_card(demo_copy, capsys):
    wish = {"type": "expect_table_row_count_to_be_between", "kwargs": {"min_value": 10**6}}
    (demo_copy / "expectations" / "records.json").write_text(suite(wish | {"severity": "warning"}))
    build(demo_copy, CORPUS)
    assert "The table records fails" in capsys.readouterr().err
    assert "The table records fails" in (demo_copy / "release" / CORPUS / "README.md").read_text()


def test_an_expectation_of_a_whole_column_fails_with_its_own_message(demo_copy):
    wish = {
        "type": "expect_column_distinct_values_to_be_in_set",
        "kwargs": {"column": "file", "value_set": ["other.csv"]},
    }
    (demo_copy / "expectations" / "records.json").write_text(suite(wish))
    with pytest.raises(RecipeDataError, match="found 1 unexpected values"):
        rerun(demo_copy, "records")


def test_an_expectation_of_a_distribution_gives_its_value(demo_copy):
    wish = {
        "type": "expect_column_kl_divergence_to_be_less_than",
        "kwargs": {
            "column": "partition",
            "partition_object": {
                "values": ["train", "validation", "test"],
                "weights": [0.01, 0.01, 0.98],
            },
            "threshold": 0.1,
        },
    }
    (demo_copy / "expectations" / "groups.json").write_text(suite(wish))
    with pytest.raises(RecipeDataError, match=r"kl_divergence.*found \d\.\d"):
        rerun(demo_copy, "groups")
