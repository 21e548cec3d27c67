import subprocess
import sys

import pytest

from recipedata.dataset.sources.files import locate
from recipedata.errors import RecipeDataError


def test_a_folder_gives_its_recipe_files_once_and_in_order(write, tmp_path):
    wanted = ["B.JSON", "RAW_recipes.csv", "det_ingrs.json", "layer1.json", "more/a.jsonl.gz"]
    others = ["README.md", "RAW_interactions.csv", "layer2+.json", "layer1.json.gz", "~$a.xlsx"]
    for name in [*others, ".cache/a.json", "recipes_with_nutritional_info.json", *wanted[::-1]]:
        write(name, "")
    assert locate([tmp_path, tmp_path / "layer1.json"]) == [tmp_path / name for name in wanted]


def test_a_named_layer1_brings_its_detections(write):
    layer1, detections = write("layer1.json", ""), write("det_ingrs.json.gz", "")
    write("other.json", "")
    assert locate([layer1]) == [layer1, detections]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("layer1.json", "layer1.json does not exist.*on request.*im2recipe"),
        ("half", "layer1.json does not exist.*on request"),
        ("RAW_recipes.csv", "RAW_recipes.csv does not exist.*recipedata fetch foodcom`"),
        ("notes", "notes holds no recipe file"),
    ],
)
def test_what_is_missing_is_named_with_how_to_get_it(write, tmp_path, path, message):
    write("half/det_ingrs.json", "")
    write("notes/README.md", "")
    with pytest.raises(RecipeDataError, match=message):
        locate([tmp_path / path])


HEAVY = {"charset_normalizer", "ftfy", "numpy", "polars", "pydantic"}


def test_locating_imports_nothing_heavy():
    code = f"import sys, recipedata.dataset.sources.files; print({HEAVY} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
