import polars as pl
import pytest

from recipedata.dataset.schemas.released import CONFIGS
from recipedata.files import parquet
from recipedata.food.lexicon import read_lexicon

SCHEMAS = {table.name: table.schema for table in CONFIGS}


@pytest.fixture(scope="session")
def lexicon():
    return read_lexicon()


@pytest.fixture(scope="session")
def table():
    """table("pairs", row, ...) has the release's columns, null where a row is silent."""
    return lambda config, *rows: pl.DataFrame(list(rows), schema=SCHEMAS[config])


@pytest.fixture(scope="session")
def shortbread():
    return {
        "pair_id": "p1",
        "diet": "dairy_free",
        "dish": "shortbread",
        "base_title": "Shortbread",
        "base_ingredients": ["flour", "butter", "milk", "sugar"],
        "base_steps": ["Rub the butter into the flour.", "Add the milk and sugar.", "Bake."],
        "target_ingredients": ["flour", "margarine", "water", "sugar"],
        "target_steps": ["Rub the margarine into the flour.", "Add the water and sugar.", "Bake."],
    }


@pytest.fixture
def write_release(tmp_path, table):
    """write_release(pairs_test=[row, ...]) writes those splits, and returns the folder."""

    def write(**splits):
        for name, rows in splits.items():
            config, split = name.rsplit("_", 1)
            file = tmp_path / "release" / config / f"{split}-00000.parquet"
            parquet.write(table(config, *rows), file)
        return tmp_path / "release"

    return write
