"""One bad record is a reject. A bad file is a short error."""

import gzip
import io
import json
import zipfile

import polars as pl
import pytest

from recipedata.dataset.sources import reading
from recipedata.errors import RecipeDataError
from recipedata.files import limits as file_limits
from recipedata.recipe.formats import limits
from recipedata.recipe.formats.drafts import Reason

GOOD = {"id": "0", "title": "Tea", "ingredients": ["tea"], "steps": ["Pour."]}
HEADER = "id,title,ingredients,steps\n"


def spoiled(**fields):
    return json.dumps(GOOD | {"id": "bad"} | fields)


def nested(depth):
    return "[" * depth + '"tea"' + "]" * depth


BAD_JSON = [
    (Reason.MALFORMED_RECORD, '{"id": "bad", "title": Tea}'),
    (Reason.MALFORMED_LIST, spoiled(ingredients="['tea', 'wat")),
    (Reason.WRONG_TYPE, spoiled(title={"en": "Tea"})),
    (Reason.WRONG_TYPE, spoiled(ingredients=[True])),
    (Reason.UNCLEAR_GROUP, spoiled(ingredients=[{"name": "tea", "extra": ["green"]}])),
    (Reason.TOO_DEEP, spoiled(ingredients=json.loads(nested(file_limits.NESTING + 1)))),
    (Reason.TOO_DEEP, f'{{"note": {nested(100_000)}}}'),
    (Reason.NOT_A_RECIPE, "null"),
    (Reason.TITLE_TOO_LONG, spoiled(title="a" * (limits.TITLE_CHARACTERS + 1))),
    (Reason.TOO_MANY_LINES, spoiled(ingredients=["a"] * (limits.LINES + 1))),
    (Reason.LINE_TOO_LONG, spoiled(ingredients=["a" * (limits.LINE_CHARACTERS + 1)])),
    (Reason.TOO_MANY_STEPS, spoiled(steps=["a"] * (limits.STEPS + 1))),
    (Reason.STEP_TOO_LONG, spoiled(steps=["a" * (limits.STEP_CHARACTERS + 1)])),
    (Reason.NO_TITLE, spoiled(title=" &nbsp;")),
    (Reason.NO_TITLE, "{}"),
    (Reason.NO_INGREDIENTS, spoiled(ingredients=["", "--"])),
    (Reason.NO_INGREDIENTS, spoiled(ingredients=None)),
    (Reason.NO_STEPS, spoiled(steps=["1.", " "])),
    (Reason.UNKNOWN_PARTITION, spoiled(partition="holdout")),
]
BAD_CSV = [
    (Reason.WRONG_CELL_COUNT, "bad,Tea, hot,tea,Pour."),
    (Reason.WRONG_CELL_COUNT, "bad,tea,Pour."),
    (Reason.MALFORMED_RECORD, 'bad,"The "best" tea",tea,Pour.'),
]


def test_every_reason_has_a_case():
    # See test_schema_org.py and tests/release/test_sources.py.
    elsewhere = {Reason.UNKNOWN_REFERENCE, Reason.EXCLUDED}
    assert {reason for reason, _ in BAD_JSON + BAD_CSV} == set(Reason) - elsewhere


@pytest.mark.parametrize(("reason", "record"), BAD_JSON, ids=[reason for reason, _ in BAD_JSON])
def test_a_bad_json_record_spoils_no_other(read, write, reason, record):
    records = [json.dumps(GOOD), record, json.dumps(GOOD | {"id": "2"})]
    for path in (write("a.jsonl", "\n".join(records)), write("a.json", f"[{','.join(records)}]")):
        result = read(path)
        assert result.reasons == [(2, reason)]
        assert result.rejects["detail"].item().endswith(".")
        assert result.records.select("id", "position").rows() == [("0", 1), ("2", 3)]


@pytest.mark.parametrize(("reason", "row"), BAD_CSV)
def test_a_bad_row_spoils_no_other(read, write, reason, row):
    result = read(write("a.csv", f"{HEADER}0,Tea,tea,Pour.\n{row}\n2,Tea,tea,Pour.\n"))
    assert result.reasons == [(2, reason)]
    assert result.records["id"].to_list() == ["0", "2"]


def test_a_record_at_every_limit_is_kept(read, write):
    record = {
        "title": "a" * limits.TITLE_CHARACTERS,
        "ingredients": ["a" * limits.LINE_CHARACTERS] + ["a"] * (limits.LINES - 1),
        "steps": ["&" + "amp;" * (limits.STEP_CHARACTERS // 4 - 1) + "a"] * 2,
        "tags": json.loads(nested(file_limits.NESTING)),
    }
    assert read(write("a.json", [record])).records.height == 1


def parquet(rows):
    content = io.BytesIO()
    pl.DataFrame(rows).write_parquet(content)
    return content.getvalue()


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


LINE = json.dumps(GOOD) + "\n"
HUGE = "a" * (file_limits.RECORD_CHARACTERS + 1_000_000)
BAD_FILES = {
    "empty.csv": ("", "is empty"),
    "blank.json": ("\ufeff \n", "is empty"),
    "header.csv": (HEADER, "has no records"),
    "none.json": ("[]", "has no records"),
    "cut.json": (f"[{LINE}, {LINE[:20]}", "never closed, after record 1"),
    "cut_object.json": (f'{{"recipes": [{LINE[:20]}', "cut short"),
    "cut.jsonl": (LINE + LINE[:20], "ends in the middle of line 2"),
    "cut_in_quotes.csv": (f'{HEADER}0,Tea,"tea', "quote from line 2 is never closed"),
    "cut_in_row.csv": (f"{HEADER}0,Te", "ends in the middle of line 2"),
    "cut.jsonl.gz": (gzip.compress(LINE.encode())[:-9], "cut short"),
    "cut.parquet": (parquet([GOOD])[:-9], "cut short"),
    "cut.zip": (zipped("a.jsonl", LINE)[:-30], "cut short"),
    "cut.xlsx": (zipped("a.xml", "")[:-30], "cut short"),
    "other.xlsx": (zipped("a.xml", ""), "not a workbook"),
    "two_arrays.json": (f"[{LINE}][{LINE}]", "text follows the array's end"),
    "comment.json": (f"// Ours\n[{LINE}]", "is not JSON"),
    "other.csv": ("user,stars\n1,5\n", "no layout.*fields are: user, stars"),
    "other.json": ({"rows": [{"user": 1, "title": "x"}]}, "ingredients or steps.*user, title"),
    "other.parquet": (parquet([{"user": 1}]), "fields are: user"),
    "other.zip": (zipped("photo.png", ""), "no recipe file. It holds photo.png"),
    "inner.zip": (zipped("a.zip", zipped("a.png", "")), "no recipe file. It holds a.zip"),
    "twice.csv": ("title,ingredients,steps,steps\nTea,tea,a,b\n", "two columns named 'steps'"),
    "pointer.csv": ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    "login.csv": ("<!DOCTYPE html><html>", "web page"),
    "huge.jsonl": (LINE + spoiled(note=HUGE), "more than 4,000,000 characters"),
    "huge.json": (f"[{spoiled(note=HUGE)}]", "more than 4,000,000 characters"),
    "huge.csv": (f'{HEADER}0,"' + ("a" * 999 + "\n") * 5_000, "more than 4,000,000 characters"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(read, write, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(RecipeDataError, match=f"^{name} .*{cause}"):
        read(write(name, content))


def test_archives_may_not_expand_past_the_limit(read, write, monkeypatch):
    text = (LINE + "\n" * 500_000).encode()
    paths = [write("a.jsonl.gz", gzip.compress(text)), write("a.zip", zipped("a.jsonl", text))]
    assert [read(path).records.height for path in paths] == [1, 1]
    monkeypatch.setattr(file_limits, "SMALL_ARCHIVE_BYTES", 100_000)
    for path in paths:
        with pytest.raises(RecipeDataError, match="more than 100 times its size"):
            read(path)


def test_one_json_object_may_not_pass_the_limit(read, write, monkeypatch):
    monkeypatch.setattr(file_limits, "DOCUMENT_CHARACTERS", 50)
    with pytest.raises(RecipeDataError, match="as an array or as JSON Lines"):
        read(write("a.json", {"recipes": [GOOD]}))


@pytest.mark.parametrize("batch_size", [1, 10])
def test_a_repeated_id_is_an_error_across_files_and_batches(read, write, monkeypatch, batch_size):
    monkeypatch.setattr(reading, "BATCH_SIZE", batch_size)
    paths = write("a.jsonl", LINE), write("b.csv", f"{HEADER}1,Tea,tea,Pour.\n 0,Ice,ice,Chill.\n")
    with pytest.raises(RecipeDataError, match=r"b.csv, record 2, repeats the id '0' .* a.jsonl"):
        read(*paths)
    assert read(*paths, columns={"id": None}).records["id"].n_unique() == 3
