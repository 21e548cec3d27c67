import polars as pl
import pytest
from building import CORPUS, build, recipe, workspace_of

from recipedata.dataset.explain.pairing import explain_pairs
from recipedata.dataset.report.deciding import deciding_facts
from recipedata.dataset.report.sides import Sides
from recipedata.dataset.schemas.build import PAIR_KEY
from recipedata.engine.report.build import last_build

BATTER = ["2 cups flour", "1 cup sugar", "2 eggs", "2 tsp baking powder", "1 tsp salt"]
BUTTER, OIL = "1/2 cup butter", "1/2 cup canola oil"
SOUP = ["2 lb potatoes", "1 onion", "2 cloves garlic", "1 tsp salt", "4 cups vegetable broth"]
CREAM = ["2 cups heavy cream"]

#: For each dish: the diet, the base's and the target's title words and lines, and what is found.
CASES = {
    "Teacake": ("dairy_free", ("", [*BATTER, BUTTER]), ("", [*BATTER, OIL]), ""),
    "Friand": (
        "low_fat",
        ("", [*BATTER[:-1], "3 tsp salt", BUTTER]),
        ("", [*BATTER[:-1], "1/2 cup applesauce", "1 tsp butter"]),
        "",
    ),
    "Madeleine": (
        "dairy_free",
        ("", [*BATTER, BUTTER, "1 cup walnuts"]),
        ("Hilda ", [*BATTER, OIL, "1 cup pecans", "1/2 tsp nutmeg"]),
        "",
    ),
    "Cupcake": (
        "dairy_free",
        ("", [*BATTER, BUTTER, "Frosting:", "1 cup powdered sugar"]),
        ("", [*BATTER, OIL]),
        "(lost_part). The target has little or none of the base's frosting.",
    ),
    "Scone": (
        "dairy_free",
        ("", [*BATTER, BUTTER, "1 cup raisins"]),
        ("", [*BATTER, OIL, "1 tbsp raisins"]),
        "(lost_part). The target has little or none of the base's raisin.",
    ),
    "Muffin": (
        "dairy_free",
        ("", [*BATTER, BUTTER]),
        ("Cardamom ", [*BATTER, OIL, "1/2 tsp cardamom"]),
        "(new_flavour). The base has little or none of the target's cardamom.",
    ),
    "Waffle": (
        "dairy_free",
        ("", [*BATTER, BUTTER]),
        ("", [*BATTER, OIL, "1 cup blueberries"]),
        "(new_flavour). The base has little or none of the target's blueberry.",
    ),
    "Biscotti": (
        "dairy_free",
        ("", ["flour", "sugar", "eggs", "butter", "raisins"]),
        ("", ["flour", "sugar", "eggs", "canola oil"]),
        "",
    ),
    "Vichyssoise": ("low_fat", ("", [*SOUP, *CREAM]), ("", [*SOUP, "2 cups skim milk"]), ""),
    "Chowder": (
        "low_fat",
        ("", [*SOUP, *CREAM]),
        ("", ["16 lb potatoes", *SOUP[1:], *CREAM, "1 bay leaf"]),
        "(not_lighter).",
    ),
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    recipes = [
        recipe(f"{dish}{side}", words + dish, lines)
        for dish, (_, *both, _) in CASES.items()
        for side, (words, lines) in zip("BT", both, strict=True)
    ]
    recipes += [
        recipe("mace", "Mace Blondie", [*BATTER, BUTTER, "1/2 tsp mace"]),
        recipe("plain", "Lunchbox Blondie", [*BATTER, OIL]),
    ]
    root = workspace_of(tmp_path_factory.mktemp("flaws"), recipes, pairs={"min_closeness": 0})
    return build(root, last="pairs")


def fact_of(workspace, rows):
    (fact,) = deciding_facts(Sides(last_build(workspace, CORPUS), rows))
    return fact


@pytest.mark.parametrize("dish", CASES)
def test_a_pair_with_a_flaw_is_released_but_is_not_close(workspace, dish):
    diet, *_, said = CASES[dish]
    pair = workspace.scan(CORPUS, "pairs").filter(base_id=f"{dish}B", diet=diet).collect()
    assert pair["close"].to_list() == [not said]
    fact = fact_of(workspace, pair.with_columns(reason=pl.lit(None, pl.String)))
    assert fact.startswith(f"It is not close {said}") if said else not fact
    assert not said or pair["split"].item() == "train"


def test_the_content_route_drops_a_pair_for_its_flaw(workspace):
    dropped = workspace.scan(CORPUS, "dropped_pairs").filter(base_id="mace", diet="dairy_free")
    assert dropped.collect().select(*PAIR_KEY, "reason").rows() == [
        ("mace", "plain", "dairy_free", "lost_part")
    ]
    notes = explain_pairs(last_build(workspace, CORPUS), "mace")
    assert "little or none of the base's mace" in str(notes)
