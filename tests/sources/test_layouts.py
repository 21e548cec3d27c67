import json

import polars as pl
import pytest

from recipedata.dataset.schemas.build import RECORDS
from recipedata.dataset.sources.published_pairs import published_batches
from recipedata.errors import RecipeDataError
from recipedata.food.nutrients import NUTRIENTS


def nutrition(result):
    return result.records.select("nutrition_basis", *NUTRIENTS).row(0)


def test_food_com(read, write, as_csv):
    row = {
        "name": "pea soup",
        "id": 38,
        "contributor_id": 99887766,
        "tags": ["low-fat", ""],
        "nutrition": [51.5, 1.0, 13.0, 4.0, 2.0, 5.0, 7.0],
        "n_steps": 1,
        "steps": ["don't boil"],
        "ingredients": ["peas", "water"],
    }
    result = read(write("RAW_recipes.csv", as_csv([row])))
    assert result.records.schema == RECORDS.schema
    assert result.records.rows() == [
        (
            *("38", "foodcom", "38", None, "foodcom"),
            *("RAW_recipes.csv", 1, "pea soup", ["peas", "water"], ["don't boil"]),
            *(
                ["low-fat"],
                None,
                True,
                False,
                None,
                "kcal and % of daily value per serving",
                51.5,
                7,
                1,
                13,
            ),
        )
    ]
    assert result.detections.is_empty()


def test_search_terms_give_the_raw_lines_and_further_tags(read, write, as_csv):
    row = {
        "id": 1,
        "name": "Mac &amp; Cheese",
        "ingredients": ["macaroni"],
        "ingredients_raw_str": '["1   cup    macaroni"]',
        "steps": ["Boil."],
        "tags": ["easy"],
        "search_terms": "{'vegetarian', 'easy'}",
    }
    assert read(write("recipes_w_search_terms.csv", as_csv([row]))).recipes == [
        {
            "id": "1",
            "title": "Mac & Cheese",
            "ingredients": ["1   cup    macaroni"],
            "steps": ["Boil."],
            "tags": ["easy", "vegetarian"],
        }
    ]


def test_irkaal_reads_alike_from_csv_and_parquet(read, write, as_csv, tmp_path):
    shared = {
        "Name": "Tea",
        "AuthorName": "Someone",
        "RecipeCategory": "Beverages",
        "Calories": 2.5,
        "FatContent": 0.0,
        "CarbohydrateContent": 0.5,
        "SugarContent": 0.25,
    }
    vectors = {
        "RecipeId": "38",
        "Keywords": "character(0)",
        "RecipeIngredientParts": 'c("tea", NA, \n"water")',
        "RecipeInstructions": '"Steep, then pour."',
    }
    lists = {
        "RecipeId": 38.0,
        "Keywords": [None],
        "RecipeIngredientParts": ["tea", None, "water"],
        "RecipeInstructions": ["Steep, then pour."],
    }
    pl.DataFrame([shared | lists]).write_parquet(tmp_path / "a.parquet")
    for path in (write("a.csv", as_csv([shared | vectors])), tmp_path / "a.parquet"):
        assert read(path).records.drop("file").rows() == [
            (
                *("38", "irkaal", "38", None, "irkaal"),
                *(1, "Tea", ["tea", "water"], ["Steep, then pour."], ["Beverages"]),
                *(None, False, False, None, "kcal and g per serving", 2.5, 0.5, 0.0, 0.25),
            )
        ]


def test_recipe_nlg_takes_its_id_from_the_unnamed_column(read, write):
    text = ',title,ingredients,directions,link,NER\n7,Tea,"[""1 c. tea""]","[""Pour.""]",x,[]\n'
    assert read(write("full_dataset.csv", text)).recipes == [
        {"id": "7", "title": "Tea", "ingredients": ["1 c. tea"], "steps": ["Pour."], "tags": []}
    ]


def test_the_nutrition_layer_is_incomplete_unless_the_corpus_says_otherwise(read, write):
    record = {
        "id": "a",
        "title": "Brine",
        "partition": "val",
        "ingredients": [{"text": "salt, table"}],
        "instructions": [{"text": "Stir."}],
        "nutr_values_per100g": {"energy": 81.5, "fat": 2.0, "sugars": 5.0, "salt": 9},
    }
    path = write("recipes_with_nutritional_info.json", [record])
    result = read(path)
    assert result.records.select("partition", "complete").row(0) == ("validation", False)
    assert nutrition(result) == ("kcal and g per 100 g", 81.5, None, 2.0, 5.0)
    assert read(path, complete=True).records["complete"].item()


def test_published_recipepairs(read, tmp_path):
    recipe = {"id": 5, "name": "tea", "steps": "boil. pour.", "ingredients": ["tea"]}
    pl.DataFrame([recipe | {"categories": ["vegan"]}]).write_parquet(tmp_path / "recipes.parquet")
    pairs = {"base": [5, 6], "target": [6.0, 5.0], "name_iou": [1, 1]}
    for categories in ([["low_fat", "vegan"], None], ["['low_fat', 'vegan']", None]):
        pl.DataFrame(pairs | {"categories": categories}).write_parquet(tmp_path / "pairs.parquet")
        assert next(published_batches(tmp_path / "pairs.parquet")).to_dict(as_series=False) == {
            "position": [1, 2],
            "base_id": ["5", "6"],
            "target_id": ["6", "5"],
            "categories": [["low_fat", "vegan"], []],
        }
    assert read(tmp_path).recipes == [
        {
            "id": "5",
            "title": "tea",
            "ingredients": ["tea"],
            "steps": ["boil. pour."],
            "tags": ["vegan"],
        }
    ]


def test_other_files_are_refused_as_published_pairs(write, tmp_path):
    pl.DataFrame({"base": [1], "name": ["x"]}).write_parquet(tmp_path / "other.parquet")
    for path, message in {
        tmp_path / "other.parquet": "lacks target and categories. Its fields are: base, name",
        write("cut.parquet", b"PAR1"): "cut short",
    }.items():
        with pytest.raises(RecipeDataError, match=message):
            list(published_batches(path))


TEA = {
    "@type": "Recipe",
    "name": "Tea",
    "author": {"@type": "Person", "name": "Someone"},
    "recipeIngredient": ["1 tea bag", "1 cup water"],
    "recipeInstructions": ["Boil.", "Steep."],
}
STEPS = [
    {"@type": "HowToStep", "name": "1", "text": "Boil."},
    {"@type": "HowToStep", "name": "Steep."},
]
CRUMBS = {"@type": "BreadcrumbList", "itemListElement": [{"@type": "ListItem", "name": "Home"}]}


@pytest.mark.parametrize(
    "block",
    [
        TEA,
        [CRUMBS, TEA],
        {"@graph": [CRUMBS, TEA | {"@type": ["Article", "Recipe"]}]},
        {"@type": "WebPage", "mainEntity": TEA},
        TEA | {"recipeInstructions": STEPS},
        TEA | {"recipeInstructions": [{"@type": "HowToSection", "itemListElement": STEPS}]},
        TEA | {"recipeInstructions": "<ol><li>Boil.</li><li><b>Steep</b>.</li></ol>"},
        TEA | {"recipeInstructions": "&lt;p&gt;Boil.&lt;/p&gt;Steep."},
        TEA | {"recipeIngredient": "\r\n1 tea bag\r\n1 cup water"},
        TEA | {"recipeIngredient": None, "ingredients": TEA["recipeIngredient"]},
    ],
)
def test_schema_org_as_a_file_or_as_lines(read, write, block):
    for path in (write("a.jsonld", json.dumps(block, indent=1)), write("a.jsonl", [block] * 2)):
        result = read(path)
        assert result.reasons == []
        assert set(map(str, result.records.select("title", "lines", "steps").rows())) == {
            "('Tea', ['1 tea bag', '1 cup water'], ['Boil.', 'Steep.'])"
        }
        assert "Someone" not in str(result.records.rows())


def test_schema_org_diets_nutrition_and_addresses(read, write, tmp_path):
    recipe = TEA | {
        "url": "https://example.org/tea",
        "keywords": "hot, quick",
        "suitableForDiet": ["https://schema.org/GlutenFreeDiet", {"@id": "LowFatDiet"}],
        "nutrition": {"calories": "1,200 kcal", "fatContent": "0,5 g", "sugarContent": "9 mg"},
    }
    write("pages/a.json", recipe)
    write("pages/again/a.json", recipe)
    write("pages/about.json", CRUMBS)
    result = read(tmp_path / "pages")
    assert result.records.select("file", "id").rows() == [
        ("a.json", "https://example.org/tea"),
        ("again/a.json", "https://example.org/tea~2"),
    ]
    assert result.recipes[0]["tags"] == ["hot", "quick", "gluten free", "low fat"]
    assert nutrition(result) == ("kcal and g per serving", 1200, None, 0.5, 0.009)
    assert result.rejects.select("file", "reason").rows() == [("about.json", "not_a_recipe")]


def test_a_column_map_names_the_rest(read, write):
    path = write("own.csv", "Nr;Gericht;Zutaten;Zubereitung;Split\n1;Tee;Tee|Wasser;Kochen.;ja\n")
    with pytest.raises(RecipeDataError, match="fields are: Nr, Gericht, Zutaten, Zubereitung"):
        read(path)
    columns = {"title": "gericht", "ingredients": "Zutaten", "steps": "Zubereitung"}
    assert read(path, columns=columns | {"id": "Nr", "partition": None}).recipes == [
        {
            "id": "1",
            "title": "Tee",
            "ingredients": ["Tee", "Wasser"],
            "steps": ["Kochen."],
            "tags": [],
        }
    ]
    with pytest.raises(RecipeDataError, match=r"'Zutatn'\. Did you mean 'Zutaten'"):
        read(path, columns=columns | {"ingredients": "Zutatn"})


def test_ingredients_in_pieces_become_lines(read, write, recipes):
    recipes[0]["ingredients"] = [
        {"name": "flour", "quantity": 2, "unit": "cups"},
        {"section": "Glaze", "items": [{"text": "1 lemon", "name": "lemon"}]},
    ]
    assert read(write("a.json", recipes)).recipes[0]["ingredients"] == [
        "2 cups flour",
        "Glaze:",
        "1 lemon",
    ]


def test_made_ids_depend_on_the_recipe_alone(read, write, recipes):
    first, second = ({k: v for k, v in recipe.items() if k != "id"} for recipe in recipes)
    one, two = read(write("a.jsonl", [first, second])).records["id"]
    assert read(write("b.json", [second, first, first])).records["id"].to_list() == [
        two,
        one,
        f"{one}~2",
    ]
