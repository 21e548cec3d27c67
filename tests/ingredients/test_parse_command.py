import json

import pytest

from recipedata.cli.ingredients import parse
from recipedata.errors import RecipeDataError


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def parse_bytes(content):
        (tmp_path / "lines.txt").write_bytes(content)
        parse(tmp_path / "lines.txt")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return parse_bytes


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_one_object_for_each_line(run, end):
    lines = ["For the glaze:", "", "1 cup\u2028icing sugar"]
    answers = run(("\ufeff" + end.join(lines)).encode())
    assert [answer["line"] for answer in answers] == lines
    assert [answer["ingredients"] for answer in answers] == [[], [], ["powdered sugar"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [("salt\ncrème".encode("cp1252"), "not UTF-8 at line 2"), ("salt".encode("utf-16-le"), "NUL")],
)
def test_other_encodings_are_refused(run, content, message):
    with pytest.raises(RecipeDataError, match=message):
        run(content)
