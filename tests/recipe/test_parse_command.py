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


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
@pytest.mark.parametrize("line", ["½ cup sugar", "Gruyère", "2 jalapeños", "£2 cod", "5 cm³ œufs"])
def test_short_western_text_in_any_encoding(run, line, encoding):
    assert [answer["line"] for answer in run(line.encode(encoding))] == [line]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *((text.encode("cp1250"), "`encoding`") for text in ("kiełbasą", "z kapustą", "łosoś")),
        ("борщ со сметаной".encode("cp1251"), "`encoding`"),
        ("salt".encode("utf-16-le"), "NUL"),
    ],
)
def test_text_that_would_be_misread_is_refused(run, content, message):
    with pytest.raises(RecipeDataError, match=message):
        run(content)
