"""A file as users really save it gives the clean file's result."""

import csv
import gzip
import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter

from recipedata.errors import RecipeDataError
from recipedata.files import streams
from recipedata.files.streams import HEAD


def as_lines(recipes):
    return "".join(json.dumps(recipe, ensure_ascii=False) + "\n" for recipe in recipes)


@pytest.fixture(params=["csv", "json", "jsonl"])
def sample(request, recipes, as_csv):
    texts = {
        "csv": as_csv(recipes),
        "json": json.dumps(recipes, indent=1, ensure_ascii=False),
        "jsonl": as_lines(recipes),
    }
    return f"my [new] recipes.{request.param}", texts[request.param]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends(read, write, recipes, sample, encoding, newline):
    name, text = sample
    result = read(write(name, text.replace("\n", newline).encode(encoding)))
    assert (result.recipes, result.reasons) == (recipes, [])


def test_utf_8_is_known_though_the_head_ends_within_a_character(write, monkeypatch):
    start = "title,ingredients,steps\nCrème brûl"
    monkeypatch.setattr(streams, "HEAD", len(start.encode()) + 1)
    path = write("a.csv", f"{start}ée,a,Boil.\n".encode())
    assert streams.Source("a.csv", path).read(None, -1) == f"{start}ée,a,Boil.\n"


def test_gzip_and_zip(read, write, recipes, sample, tmp_path):
    name, text = sample
    assert read(write(f"{name}.gz", gzip.compress(text.encode()))).recipes == recipes
    with zipfile.ZipFile(tmp_path / "archive.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
        for other in ("RAW_interactions.csv", "PP_users.csv", "ingr_map.pkl", f"__MACOSX/{name}"):
            archive.writestr(other, "user_id,review")
    result = read(tmp_path / "archive.zip")
    assert result.recipes == recipes
    assert set(result.records["file"]) == {f"archive.zip/{name}"}


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("cell", [repr, json.dumps, "\n".join, " | ".join])
def test_delimiters_and_list_cells(read, write, recipes, as_csv, delimiter, cell):
    assert read(write("a.csv", as_csv(recipes, cell, delimiter=delimiter))).recipes == recipes


def test_a_spreadsheets_furniture(read, write, recipes, as_csv):
    names = {"STEPS ": "steps", "Recipe ID": "id", "Title": "title", "Ingredients": "ingredients"}
    rows = [
        {"": "", **{name: recipe[ours] for name, ours in names.items()}, "tags": recipe["tags"]}
        for recipe in recipes
    ]
    first, second = (as_csv([row], quoting=csv.QUOTE_ALL, lineterminator=",,\n") for row in rows)
    result = read(write("a.csv", f"sep=,\n[Export] Our recipes\n,,,\n{first},,,,,\n{second}\n"))
    assert (result.recipes, result.reasons) == (recipes, [])


def test_every_sheet_of_a_workbook_that_holds_recipes(read, recipes, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Empty")
        book.add_worksheet("Notes").write_row("A1", ["Read me", 3])
        for recipe in recipes:
            cells = ["\n".join(v) if isinstance(v, list) else v for v in recipe.values()]
            sheet = book.add_worksheet()
            sheet.write("B1", "Our recipes")
            sheet.write_row("B3", list(recipe))
            sheet.write_row("B5", [int(cells[0]), *cells[1:]])
    assert read(tmp_path / "a.xlsx").recipes == recipes


def test_parquet_in_a_zip(read, recipes, tmp_path):
    content = io.BytesIO()
    pl.DataFrame(recipes).write_parquet(content)
    with zipfile.ZipFile(tmp_path / "archive.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("recipes.parquet", content.getvalue())
        archive.writestr("recipes.csv", "the same recipes again")
    assert read(tmp_path / "archive.zip").recipes == recipes


@pytest.mark.parametrize(
    "shape",
    [
        as_lines,
        lambda recipes: as_lines(recipes).rstrip(),
        lambda recipes: "[\n" + ",\n".join(map(json.dumps, recipes)) + ",\n]",
        lambda recipes: {"version": [1], "recipes": recipes},
        lambda recipes: {r["id"]: {k: v for k, v in r.items() if k != "id"} for r in recipes},
        lambda recipes: [recipes[0], {key.upper(): value for key, value in recipes[1].items()}],
        lambda recipes: [recipe | {"rating": float("nan"), "note": "\ud83d"} for recipe in recipes],
    ],
)
def test_shapes_of_json(read, write, recipes, shape):
    assert read(write("a.json", shape(recipes))).recipes == recipes


def test_several_files_of_several_formats(read, write, recipes, as_csv, tmp_path):
    write("all/2.csv", as_csv(recipes[1:]))
    write("all/1.json", recipes[0])
    assert read(tmp_path / "all").recipes == recipes


@pytest.mark.parametrize("word", ["nan", "null", "NA", "None", "00001e5", "007"])
def test_text_is_never_read_as_missing_or_as_a_number(read, write, recipes, as_csv, word):
    recipes[0] |= {"id": word, "title": word}
    for path in (write("a.csv", as_csv(recipes)), write("a.json", recipes)):
        assert read(path).recipes == recipes


def test_text_past_the_part_that_tells_the_encoding(read, write, recipes):
    plain = as_lines(recipes[1] | {"id": id_} for id_ in "ab")
    text = plain + " " * HEAD + as_lines(recipes)
    assert read(write("a.jsonl", text)).recipes[2:] == recipes
    windows = write("b.jsonl", text.encode("cp1252"))
    with pytest.raises(RecipeDataError, match=r"not utf-8 text throughout.*`encoding`"):
        read(windows)
    assert read(windows, encoding="cp1252").recipes[2:] == recipes


def test_central_european_text_needs_a_setting(read, write):
    path = write("a.csv", "title,ingredients,steps\nBigos z kiełbasą,a,Boil.\n".encode("cp1250"))
    with pytest.raises(RecipeDataError, match=r"`encoding`.*cp1250"):
        read(path)
    assert read(path, encoding="cp1250").recipes[0]["title"] == "Bigos z kiełbasą"


def test_commas_between_ingredients_need_a_setting(read, write):
    path = write("a.csv", 'title,ingredients,steps\nTea,"tea, water",Pour.\n')
    with pytest.raises(RecipeDataError, match=r"'tea, water'.*ingredient_separator"):
        read(path)
    assert read(path, ingredient_separator=",").recipes[0]["ingredients"] == ["tea", "water"]


def test_another_delimiter_needs_a_setting(read, write, recipes, as_csv):
    assert read(write("a.csv", as_csv(recipes, delimiter=":")), delimiter=":").recipes == recipes
