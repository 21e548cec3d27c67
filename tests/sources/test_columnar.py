"""The short cut for regular JSON gives what reading a record at a time does."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recipedata.dataset.sources import drafting, sheets
from recipedata.errors import RecipeDataError
from recipedata.files import columnar

seeded = settings(
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


def texts(*strings):
    return [{"text": text} for text in strings]


def recipe(number):
    return {
        "id": f"r{number}",
        "title": 'Crème "brûlée" 🍮',
        "partition": "val",
        "url": "",
        "ingredients": texts("2 eggs", "", "½ cup cream"),
        "instructions": ["Whisk.", "Bake\nuntil set."],
    }


def detection(number):
    return {"id": f" r{number}", "valid": [False, True], "ingredients": texts("egg", f"n{number}")}


MISSING = object()
ODD_VALUES = st.sampled_from(
    [
        *(MISSING, None, 7, 7.0, float("nan"), True, "", "a|b", "2020-01-01", "\udc00", "\ud800"),
        *([], [None], [7], ["a"], [["a"]], [{}], [1, 0], {"text": "a"}),
        *(texts("a", None), texts(7), texts("\udc00"), [{"text": "a", "items": ["b"]}]),
    ]
)
ODD_RECORDS = st.sampled_from(["null", "7", "[]", "{}", "{} {}", '{"id": "a", "id": "b"}', "{,}"])


def oddities(record):
    """The text of a record with one field changed, added or left out, or of no such record."""

    def changed(field, value):
        return json.dumps({k: v for k, v in (record | {field: value}).items() if v is not MISSING})

    fields = st.sampled_from([*record, "recipe_id", "steps", "tags", "calories", "other"])
    return st.builds(changed, fields, ODD_VALUES) | ODD_RECORDS


@pytest.fixture
def tables(monkeypatch):
    """What the short cut made of each run. A run here has two records, as has the sample."""
    parse, made = columnar.parse, []
    monkeypatch.setattr(columnar, "RUN", 2)
    monkeypatch.setattr(sheets, "SAMPLE", 2)
    monkeypatch.setattr(drafting, "SAMPLE", 2)
    monkeypatch.setattr(columnar, "parse", lambda *args: made.append(parse(*args)) or made[-1])
    return made


def both_ways(read, path):
    def outcome():
        try:
            return [(table.schema, table.rows()) for table in read(path)]
        except RecipeDataError as error:
            return str(error)

    quick = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columnar, "parse", lambda *args: None)
        return quick, outcome()


def array(make, odd=None):
    return f"[{','.join(odd if odd and n == 3 else json.dumps(make(n)) for n in range(5))}]"


@pytest.mark.parametrize("indent", [None, 1])
def test_regular_records_all_take_the_short_cut(read, write, tables, indent):
    write("det_ingrs.json", array(detection))
    path = write("layer1.json", json.dumps(list(map(recipe, range(5))), indent=indent))
    quick, slow = both_ways(read, path)
    assert quick == slow
    assert sorted(map(len, tables)) == [1, 2]
    assert read(path).detections["texts"].to_list() == [[f"n{number}"] for number in range(5)]


@seeded
@given(odd=oddities(recipe(3)), as_lines=st.booleans())
def test_an_odd_recipe_is_read_as_it_is_alone(read, write, tables, odd, as_lines):
    records = [odd if number == 3 else json.dumps(recipe(number)) for number in range(5)]
    text = "\n".join(records) + "\n" if as_lines else array(recipe, odd)
    quick, slow = both_ways(read, write("recipes.json", text))
    assert quick == slow
