"""The one reader of exclusions, overrides and reviews."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata.dataset.migrations import from_format_1
from recipedata.dataset.pairs.review import read_verdicts
from recipedata.errors import RecipeDataError
from recipedata.files.sheet import read_sheet
from recipedata.files.streams import Source

OURS = ("id", "url", "reason", "may_contain", "free_of")


def saved(text):
    return Source("list.csv", Path("list.csv"), content=text.encode())


def read(text):
    rows = read_sheet(saved(text), OURS, [["id", "url"], ["reason"]]).rows
    return [(row.cells["id"], row.cells["reason"]) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "1,,asked\nid,url,reason\n2,,asked\n",
        "1,,asked\n2,,asked\nID,URL,Reason",
        "Our takedowns,,\n\n1,,asked\nid,url,reason\n2,,asked\n",
        "sep=;\n# Kept by Ana, since May\nid;reason\n1;asked\nid;reason\n2;asked\n",
        "remarks,id,season,reason,reason 2\nhm,1,May,asked,x\n,2,,asked\n",
    ],
)
def test_every_row_is_read_wherever_the_header_is(text):
    assert read(text) == [("1", "asked"), ("2", "asked")]


def test_a_verdict_above_the_header_counts():
    verdicts = read_verdicts(saved("p1,no\npair_id,verdict\np2,yes"))
    assert verdicts.rows() == [("p1", False), ("p2", True)]


def test_a_rewritten_sheet_keeps_its_title_and_the_users_columns(tmp_path):
    text = "Our foods\nName;Remarks;Contains\nsoy sauce;ask Ana, then Bo;soy\n"
    (tmp_path / "overrides.csv").write_text(text)
    ((_, rewritten, _),) = from_format_1(tmp_path)
    assert rewritten == text.replace(";soy\n", ";soy|-wheat\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id,url,reason\n1,,"Plum cake\n2,,asked\n3,,pan is 9"\n', "line 2: a quote opens"),
        ('id,reason\r\n1,"Plum cake\r\n2, pan is 9"\r\n', "line 2: a quote opens"),
        ('id, reason\nplum, "Plum cake\npie, pan is 9"\n', "line 2: a quote opens"),
        ('id\treason\n1\t"Plum cake\npie\tpan is 9"\n', "line 2: a quote opens"),
        ('"Takedowns\n1,pan is 9"\nid,reason\n', r"line 1 \(above the header\): a quote opens"),
        ('id,reason\n1,"Plum cake\n2,"asked"\n', "not valid CSV.*line 2"),
        ("1;asked\nid,reason\n", "line 1.*in one cell"),
        ('id,reason\n"1,asked"\n', "line 2.*in one cell"),
        ("id,reason\n1,asked2,asked\n", "line 2: more cells"),
        ("id,reason,Reason\n", "two columns named 'reason'"),
        ("id,ulr,reason\n", "'ulr'.*Did you mean 'url'"),
        ("id,reason,may contains\n", "Did you mean 'may_contain'"),
        ("id,reason,free_from\n", "Did you mean 'free_of'"),
        ("id,reson\n", "no column 'reason'. Found: 'id, reson'"),
    ],
)
def test_a_row_or_a_column_that_would_be_lost_is_refused(text, message):
    with pytest.raises(RecipeDataError, match=message):
        read(text)


def test_a_cell_may_have_several_lines_of_prose():
    reason = 'Dear Sir,\nThanks, but my 9" cake is mine, and worth $1,000.\nAna'
    quoted = reason.replace('"', '""')
    assert read(f'id,reason\r\n1,"{quoted}"\r\n2,asked\r\n') == [("1", reason), ("2", "asked")]


REASONS = st.lists(st.text('ab "', min_size=1, max_size=4).map("x{}".format) | st.just('"a'))


@given(REASONS, st.integers(0, 5), st.sampled_from(",;\t"), st.booleans())
def test_no_row_is_lost_in_silence(reasons, header_at, delimiter, is_quoted):
    rows = [[str(number), reason] for number, reason in enumerate(reasons)]
    rows.insert(header_at, ["id", "reason"])
    text = io.StringIO()
    if is_quoted:
        csv.writer(text, delimiter=delimiter).writerows(rows)
    else:
        text.write("\n".join(map(delimiter.join, rows)))
    try:
        ids = [id_ for id_, _ in read(text.getvalue())]
    except RecipeDataError:
        assert not is_quoted
    else:
        assert ids == list(map(str, range(len(reasons))))
