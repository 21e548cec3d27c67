import csv
import shutil

import polars as pl
import pytest
from building import build, released, run

from recipedata.cli.pipelines import RECIPES
from recipedata.dataset.pairs.review import as_csv, read_verdicts
from recipedata.dataset.preflight import check
from recipedata.dataset.reviewing import extend_sheet
from recipedata.errors import RecipeDataError

CORPUS = "demo_foodcom"


def rows_of(sheet, delimiter=","):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_verdicts_come_back_from_a_spreadsheet(demo_copy, encoding, delimiter):
    run("recipedata", "review", CORPUS, "--pairs", "12", cwd=demo_copy)
    sheet = demo_copy / "reviews" / f"{CORPUS}.csv"
    rows = rows_of(sheet)
    for row, verdict in zip(rows, ["No ", "n", *["YES"] * 8, "", ""], strict=True):
        row |= {"verdict": verdict, "mine": "déjà vu"}
    with sheet.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)

    before = set(released(demo_copy, CORPUS, "pairs")["pair_id"])
    workspace = build(demo_copy, CORPUS, first="pairs")
    after = set(released(demo_copy, CORPUS, "pairs")["pair_id"])
    assert after == before - {row["pair_id"] for row in rows[:2]}
    card = " ".join((workspace.release(CORPUS) / "README.md").read_text().split())
    assert "covered 10 pairs" in card
    assert "80.0% (95% Wilson interval 49.0% to 94.3%)" in card

    assert extend_sheet(workspace, CORPUS, 20)[1] == 8
    extended = rows_of(sheet, delimiter)
    assert [row["pair_id"] for row in extended[:12]] == [row["pair_id"] for row in rows]
    assert (extended[0]["verdict"], extended[0]["mine"]) == ("No ", "déjà vu")
    assert len({row["pair_id"] for row in extended}) == 20


def test_all_that_a_reviewer_typed_stays_as_typed(demo_copy):
    sheet, _ = extend_sheet(RECIPES.at(demo_copy), CORPUS, 1)
    (pair,) = (row["pair_id"] for row in rows_of(sheet))
    typed = f"Checked in May\nMy Score,verdict,,Pair ID,note\n3,no,hm,{pair},- too different,x\nend"
    sheet.write_text(typed)
    extend_sheet(RECIPES.at(demo_copy), CORPUS, 3)
    text = sheet.read_text("utf-8-sig")
    assert text.startswith(typed + "\n,,,p")
    assert len(text.splitlines()) == 6
    assert read_verdicts(sheet).rows() == [(pair, False)]


@pytest.mark.parametrize("name", ["renamed.csv", f"{CORPUS}.xlsx", f"{CORPUS}.csv.txt"])
def test_a_sheet_that_no_corpus_reads_stops_the_build(demo_copy, name):
    sheet, _ = extend_sheet(RECIPES.at(demo_copy), CORPUS, 1)
    shutil.copy(sheet, sheet.with_name(name))
    with pytest.raises(RecipeDataError, match=f"{name} is not any corpus's review sheet"):
        build(demo_copy, CORPUS, last="ingest")


def test_a_workbook_may_stay_while_its_verdicts_are_all_in_the_sheet(demo_copy):
    (demo_copy / "reviews").mkdir()
    sheet = demo_copy / "reviews" / f"{CORPUS}.csv"
    pl.DataFrame({"pair_id": ["p1", "p2"], "verdict": "no"}).write_excel(sheet.with_suffix(".xlsx"))
    sheet.write_text("pair_id,verdict\np1,no\np2,no\n")
    check(RECIPES.at(demo_copy))
    sheet.write_text("pair_id,verdict\np1,no\np2,\n")
    with pytest.raises(RecipeDataError, match="xlsx is not any corpus's review sheet"):
        check(RECIPES.at(demo_copy))


def test_a_verdict_on_no_pair_is_a_warning(demo_copy, capsys):
    (demo_copy / "reviews").mkdir()
    (demo_copy / "reviews" / f"{CORPUS}.csv").write_text("pair_id,verdict\np1,no\n")
    build(demo_copy, CORPUS, first="pairs", last="pairs")
    assert "1 verdicts of the review sheet name no pair" in capsys.readouterr().err


def test_the_sample_is_seeded(demo_copy):
    sheet, _ = extend_sheet(RECIPES.at(demo_copy), CORPUS, 10)
    first = sheet.read_bytes()
    sheet.unlink()
    assert extend_sheet(RECIPES.at(demo_copy), CORPUS, 10)[0].read_bytes() == first


@pytest.mark.parametrize(
    ("rows", "message"),
    [("p1,maybe", "p1 the verdict 'maybe'"), ("p1,yes\np1,no", "both"), (",no", "no pair_id")],
)
def test_an_unclear_verdict_is_refused(tmp_path, rows, message):
    (sheet := tmp_path / "sheet.csv").write_text(f"pair_id,verdict\n{rows}\n")
    with pytest.raises(RecipeDataError, match=message):
        read_verdicts(sheet)


def test_no_cell_is_a_formula():
    cells = as_csv(pl.DataFrame({"title": ["=1+1", "+x", "-x", "@x", "\t=x", "a=b"]}))
    assert cells.splitlines()[1:] == ["'=1+1", "'+x", "'-x", "'@x", "'\t=x", "a=b"]
