import pickle

import polars as pl
import pytest

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon import HardDiet, read_lexicon
from recipedata.food.lexicon.curation import commonest_unknown
from recipedata.food.lexicon.entries import BUILT_IN, read_entries
from recipedata.recipe.lines import parse, read_table

HEADER = "name,is_a,synonyms,contains,may_contain,free_of,high,reason\n"


@pytest.fixture
def overridden(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "overrides.csv"
        path.write_bytes(text.encode(encoding))
        return read_lexicon(path)

    return load


@pytest.mark.parametrize("path", sorted(BUILT_IN.glob("*.csv")), ids=lambda path: path.name)
def test_files_are_sorted_and_only_classes_are_roots(path):
    entries = read_entries(path)
    assert [entry.name for entry in entries] == sorted(entry.name for entry in entries)
    assert path.name == "classes.csv" or all(entry.is_a for entry in entries)


def test_facts_are_inherited(lexicon):
    verdict, reason = lexicon.verdict("gruyère", "dairy_free")
    assert verdict == "violates"
    assert reason.startswith("gruyère is ")
    assert reason.endswith("cheese, which is dairy")
    assert {"gruyère", "cheese", "dairy"} <= lexicon.kinds("gruyère")


def test_derived_names_have_their_own_facts(lexicon):
    assert lexicon.verdict("gluten-free spaghetti", "gluten_free")[0] == "ok"
    assert lexicon.verdict("vegan chicken", "gluten_free")[0] == "depends"
    assert lexicon.high("sour cream") - lexicon.high("low-fat sour cream") == {"fat", "calorie"}
    assert "gluten-free zorblat" not in lexicon
    assert lexicon.verdict("gluten-free zorblat", "gluten_free")[0] == "unknown"


def test_a_lexicon_can_be_sent_to_a_worker():
    sent = pickle.loads(pickle.dumps(read_lexicon(diets={"no_egg": HardDiet(("egg",))})))
    assert sent.verdict("mayonnaise", "no_egg")[0] == "violates"


def test_a_diet_is_added_by_data():
    diets = {
        "vegan": HardDiet(("meat", "seafood", "dairy", "Eggs", "honey"), ("vegan",)),
        "no_pork": HardDiet(("pork",), ("halal",)),
    }
    honey, mayonnaise, bacon, halal = parse(
        ["honey", "vegan mayonnaise", "bacon", "halal bacon"], read_lexicon(diets=diets)
    )
    assert (honey["diets"]["vegan"], mayonnaise["diets"]["vegan"]) == ("violates", "ok")
    assert (bacon["diets"]["no_pork"], halal["diets"]["no_pork"]) == ("violates", "ok")
    assert halal["diets"]["vegetarian"] == "violates"


@pytest.mark.parametrize(
    ("diets", "message"),
    [
        ({"x": HardDiet(("zorblat",))}, "bans 'zorblat', which is not in the lexicon"),
        ({"x": HardDiet(())}, "bans nothing"),
        ({"vegetarian": HardDiet(("egg",))}, "is built in"),
    ],
)
def test_bad_diet_is_refused(diets, message):
    with pytest.raises(RecipeDataError, match=message):
        read_lexicon(diets=diets)


def test_overrides_add_amend_and_split(overridden):
    lexicon = overridden(
        HEADER
        + "zorblat,fish,zorb,,,,,A local fish\n"
        + 'Parmesan cheese,,,rennet,,,,"Strictly, it has rennet"\n'
        + "bisquick,flour,,milk,,,,Ours has milk\n"
        + "chile pepper,,pepper,,,,,Our cooks mean chiles\n"
    )
    zorb, parmesan, bisquick, pepper = parse(["2 zorbs", "parmesan", "Bisquick", "pepper"], lexicon)
    assert (zorb["ingredients"], zorb["diets"]["vegetarian"]) == (["zorblat"], "violates")
    assert parmesan["diets"]["vegetarian"] == parmesan["diets"]["dairy_free"] == "violates"
    assert (bisquick["ingredients"], pepper["ingredients"]) == (["bisquick"], ["chile pepper"])


@pytest.mark.parametrize(
    ("cell", "verdict"), [("soybean", "violates"), ("soybean|-wheat", "ok"), ("-wheat", "ok")]
)
def test_an_override_takes_a_fact_away_only_if_it_says_so(overridden, cell, verdict):
    lexicon = overridden(f"name,contains\nsoy sauce,{cell}\n")
    assert lexicon.verdict("soy sauce", "gluten_free")[0] == verdict


def test_an_override_can_take_away_an_inherited_fact_or_a_kind(overridden):
    lexicon = overridden("name,is_a,contains\nbaguette,,-wheat\ntuna,vegetable|-fish,\n")
    assert lexicon.verdict("baguette", "gluten_free")[0] == "ok"
    assert lexicon.verdict("tuna", "vegetarian")[0] == "ok"


def test_commas_part_the_values_of_a_cell(overridden):
    lexicon = overridden('name,is_a,synonyms\nzorblat,fish,"zorb, zorbo"\n')
    assert [a["ingredients"] for a in parse(["zorb", "zorbo"], lexicon)] == [["zorblat"]] * 2


@pytest.mark.parametrize(
    ("line", "verdict"),
    [("oxo cube", "depends"), ("meat", "depends"), ("vegan bacon", "ok"), ("chicken stock", "ok")],
)
def test_meat_of_no_stated_animal_may_be_the_banned_one(line, verdict):
    lexicon = read_lexicon(diets={"no_pork": HardDiet(("pork",))})
    assert parse(line, lexicon)["diets"]["no_pork"] == verdict


@pytest.mark.parametrize("delimiter", ",;\t")
def test_overrides_as_a_spreadsheet_saves_them(overridden, delimiter):
    lexicon = overridden(
        '\ufeff Is_A ,"Name",\r\n\r\nFish , Zörblat ,\r\n,,\r\n'.replace(",", delimiter)
    )
    assert lexicon.verdict("zörblat", "vegetarian")[0] == "violates"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("is_a\nfish\n", "no column 'name'"),
        ("name,is_a,contians\nzorblat,fish\n", "'contians'.*Did you mean 'contains'"),
        ("name,is_a,\nzorblat,fish,meat\n", "more cells than the header has names"),
        ('name,is_a,reason\na,fish,"Plum\nb,fish,9"', "line 2: a quote opens"),
        (HEADER + "zorblat,fihs\n", "line 2: 'zorblat' refers to 'fihs'"),
        (HEADER + "chedar,,tasty\n", "needs an is_a.*Did you mean 'cheddar'"),
        (HEADER + "zorblat,,,,,meat\n", "needs an is_a"),
        (HEADER + "cheddar,-cheese\n", "left with no is_a"),
        (HEADER + "cheese,cheddar\n", "is a cycle"),
        (HEADER + "zorblat,fish,butter\n", "also names"),
        (HEADER + "zorblat,fish\nzorblats,meat\n", "line 3.*already has a row"),
        (HEADER + "zorblat,fish,,,,,salt\n", "high is 'salt'"),
        (HEADER + "zorb\x1b[0m,fish\n", "line 2.*control character"),
        (HEADER + ",fish\n", "name is empty"),
        (HEADER + "zorblat,fish,,,,,,one,two\n", "more cells"),
        (HEADER + 'zorblat,"fish\n', "a quote from line 2 is never closed"),
        (HEADER + 'zorblat,"fish"y\n', "not valid CSV.*line 2"),
        (f"Ours\n\n{HEADER}zorblat,fihs", "line 4: 'zorblat' refers"),
    ],
)
def test_bad_overrides_name_the_cause(overridden, text, message):
    with pytest.raises(RecipeDataError, match=message):
        overridden(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("above", ["", "sep=,\n", "Our foods,,\n\n"])
def test_overrides_in_other_encodings_and_under_a_title(overridden, encoding, above):
    lexicon = overridden(f"{above}{HEADER}zörblat,fish", encoding)
    assert "fish" in lexicon.kinds("zörblat")


def test_overrides_above_the_header_and_beside_a_users_own_column(overridden):
    lexicon = overridden("zorblat,ask Ana,fish\nname,remarks,is_a\nquaggle,,meat")
    assert "fish" in lexicon.kinds("zorblat")
    assert "meat" in lexicon.kinds("quaggle")


def test_commonest_unknown_names_come_with_near_entries(lexicon):
    lines = pl.Series(["1 cup guacamoolah", "salt", "2 cups guacamoolah", "zzqx"])
    readings = read_table(lines, lexicon).with_columns(count=pl.Series([2, 9, 3, 4]))
    first, second = commonest_unknown(readings.lazy(), lexicon, top=5).rows()
    assert (*first[:3], first[3][0]) == ("guacamoolah", 5, "2 cups guacamoolah", "guacamole")
    assert second == ("zzqx", 4, "zzqx", [])
