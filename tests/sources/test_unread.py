"""Whatever could hold recipes is read, or is named with the reason."""

import pytest
import xlsxwriter
from building import CORPUS, build, write_files

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.sources.files import list_corpus, locate
from recipedata.dataset.sources.reading import read_corpus
from recipedata.dataset.sources.unread import LISTING
from recipedata.engine.fingerprints import fingerprints
from recipedata.engine.settings import Corpus
from recipedata.errors import RecipeDataError

SOUP = {"title": "Soup", "ingredients": ["2 leeks"], "steps": ["Fry."]}
STEW = {"title": "Stew", "ingredients": [{"text": "2 yams"}], "what to do": ["Boil."]}
NO_STEPS = "it has no field that we know for steps"


def outcome(*paths):
    """The titles that are read, and the reason for each thing that is not."""
    files, unread = list_corpus(paths)
    batches = read_corpus(files, Corpus(path=tuple(map(str, paths))), unread)
    return [title for batch in batches for title in batch.records["title"]], dict(unread)


def test_a_sheet_without_steps(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsm") as book:
        for name, steps in (("Soups", "steps"), ("Stews", "what to do")):
            sheet = book.add_worksheet(name)
            sheet.write_row("A1", ["title", "ingredients", steps])
            sheet.write_row("A2", [name, "2 leeks", "Fry."])
        book.add_worksheet("Empty")
    assert outcome(tmp_path) == (["Soups"], {"the sheet 'Stews' of a.xlsm": NO_STEPS})


@pytest.mark.parametrize(
    ("document", "count", "unread"),
    [
        ({"soups": [SOUP], "stews": [STEW]}, 1, {"/stews in a.json": NO_STEPS}),
        ({"a": [SOUP], "more": {"b": [SOUP], "c": [STEW]}}, 2, {"/more/c in a.json": NO_STEPS}),
        ({"a": [SOUP], "more": {"Stew": STEW}}, 1, {"/more in a.json": NO_STEPS}),
        ({"best": SOUP, "books": [{"name": "A", "recipes": [SOUP]}], "version": "1"}, 2, {}),
        (SOUP | {"also": [SOUP]}, 1, {"/also in a.json": "it lies inside another recipe"}),
    ],
)
def test_lists_in_an_object(write, document, count, unread):
    assert outcome(write("a.json", document)) == (["Soup"] * count, unread)


def test_files_in_a_folder(write, tmp_path):
    reasons = {
        "reviews.csv": "public dumps",
        "recipes.csv": "copy of the recipes.parquet",
        "a.json.gz": "copy of the unpacked",
        "notes.docx": "not CSV",
        ".old/b.json": "hidden",
        "a.jpg": "picture",
    }
    for name in [*reasons, "a.json", "recipes.parquet", ".DS_Store", ".git/a.json"]:
        write(name, "")
    unread = dict(list_corpus([tmp_path]).unread)
    assert unread.keys() == reasons.keys()
    assert all(reason in unread[name] for name, reason in reasons.items())
    assert "reviews.csv" not in dict(list_corpus([tmp_path, tmp_path / "reviews.csv"]).unread)


def test_a_table_of_something_else_is_refused_only_if_named(write, tmp_path):
    paths = write("a.json", SOUP), write("prices.csv", "name,price\nleek,1\n")
    titles, unread = outcome(tmp_path)
    assert (titles, list(unread)) == (["Soup"], ["prices.csv"])
    with pytest.raises(RecipeDataError, match=r"^prices.csv is in no layout"):
        outcome(*paths)


def test_files_of_one_recipe_keep_their_names_and_may_be_rejects(read, write, tmp_path):
    for name, record in {"a": {"recipe": SOUP}, "b": STEW, "c": {"recipe": SOUP}}.items():
        write(f"{name}.json", record)
    result = read(tmp_path)
    assert result.records.select("file", "position").rows() == [("a.json", 1), ("c.json", 1)]
    assert result.rejects.select("file", "reason").rows() == [("b.json", "no_steps")]


def test_a_linked_folder_is_read_once(write, tmp_path):
    write("elsewhere/a.json", SOUP)
    (tmp_path / "all").mkdir()
    (tmp_path / "all/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "all/loop").symlink_to(tmp_path / "all")
    assert outcome(tmp_path / "all") == (["Soup"], {})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", STEW),
        ("a.json", {"users": [{"age": 1}], "data": {"recipes": [STEW]}}),
        ("a.json", {"1": STEW, "2": STEW}),
        ("a.csv", "a,b,c,d,e\ntitle,ingredients,what to do\nStew,yams,Boil.\n"),
    ],
)
def test_a_refusal_names_only_what_is_missing(read, write, name, content):
    with pytest.raises(RecipeDataError, match=r"field for steps\..*title, ingredients, what to do"):
        read(write(name, content))


@pytest.mark.parametrize("text", ["Zupa z pół cebuli", "Gotować z mięsem", "Česnek a květák"])
def test_another_code_page_names_the_setting(read, write, text):
    with pytest.raises(RecipeDataError, match="`encoding`"):
        read(write("a.csv", f"title,ingredients,steps\n{text},a,Boil.\n".encode("cp1250")))


@pytest.mark.parametrize("text", ["Œufs et bœuf à la crème", "Tè così è", "Æbler på træ, você"])
def test_western_text_needs_no_setting(read, write, text):
    path = write("a.csv", f'title,ingredients,steps\n"{text}",a,Boil.\n'.encode("cp1252"))
    assert read(path).recipes[0]["title"] == text


def test_ingest_depends_on_the_names_of_unread_files(write, tmp_path):
    write_files(tmp_path, {CORPUS: {"path": "data"}})
    states = []
    for name, content in (("a.json", SOUP), ("reviews.csv", "a"), ("reviews.csv", "b")):
        write(f"data/{name}", content)
        states.append(fingerprints(RECIPES.at(tmp_path), CORPUS)["ingest"])
    assert states[0] != states[1] == states[2]


def test_a_workspace_as_its_own_corpus(write, tmp_path, capsys):
    write_files(tmp_path, {CORPUS: {"path": "."}})
    theirs = [write("a.json", {"a": [SOUP], "b": [STEW]}), write("demo/mine.json", SOUP)]
    write("Stew.jpg", "")
    write("copy/manifest.json", {"built_from": {}})
    write("copy/recipes/0.parquet", "")
    write(f"reviews/{CORPUS}.csv", "pair_id,verdict")
    before = list_corpus([tmp_path])
    workspace = build(tmp_path, last="ingest")
    assert list_corpus([tmp_path]) == before
    assert locate([tmp_path]) == theirs

    notices = " ".join(workspace.summary(CORPUS, "ingest").warnings)
    assert f"{NO_STEPS}: /b in a.json" in notices
    assert "Stew" not in notices
    assert "/b in a.json" in capsys.readouterr().err
    assert "Stew.jpg" in (workspace.output(CORPUS, "ingest") / LISTING).read_text()
