import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.ingredients import load_lexicon, parse, read_lines
from recipedata.ingredients.entries import built_in_entries

LEXICON = load_lexicon()
NAMES = sorted(entry.name for entry in built_in_entries() if entry.is_a)
AMOUNTS = ["1", "12", "1/2", "1 1/2", "½", "1½", "2-3", "2 to 3", "0.5", "1,5", "2 and 1/4"]
UNITS = ["", "cup", "cups", "tbsp.", "teaspoons", "g", "oz", "lb", "ml", "(8 ounce) package"]
GLUE = "or|and|with|plus|for|of|not|such as|optional|vegan|gluten-free|zorblat|2|cup|pan|juice|meat"
PIECES = st.sampled_from([*GLUE.split("|"), *",():*"]) | st.sampled_from(NAMES)

quick = settings(derandomize=True, max_examples=25, deadline=None, database=None)


@quick
@given(
    st.lists(st.sampled_from(NAMES), min_size=20, max_size=20),
    st.sampled_from(AMOUNTS),
    st.sampled_from(UNITS),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from([" ", "  ", "\t", "\u00a0"]),
)
def test_amount_unit_case_and_spacing_change_no_ingredient(names, amount, unit, case, space):
    lines = [case(f" {amount} {unit} {name} ").replace(" ", space) for name in names]
    assert [a["ingredients"] for a in parse(lines)] == [a["ingredients"] for a in parse(names)]


@quick
@given(st.lists(st.text(st.characters(exclude_categories=())), max_size=30))
def test_no_text_crashes_the_reader(lines):
    assert [answer["line"] for answer in parse(lines)] == lines


@quick
@given(st.lists(st.lists(PIECES, max_size=9).map(" ".join), min_size=30, max_size=30))
def test_line_verdicts_agree_with_their_entries(lines):
    for row in read_lines(pl.Series(lines), LEXICON).iter_rows(named=True):
        for diet in LEXICON.diets:
            verdicts = {name: LEXICON.verdict(name, diet)[0] for name in row["ingredients"]}
            assert "unknown" not in verdicts.values()
            assert ("violates" in {verdicts[n] for n in row[f"{diet}_keeps"]}) == (
                row[diet] == "violates"
            )
            if row[diet] == "ok":
                assert set(verdicts.values()) <= {"ok"}
                assert not row["unrecognised"]


def test_a_line_reads_the_same_in_any_company():
    lines = [f"2 {a}, or {b} (optional)" for a, b in zip(NAMES[::40], NAMES[7::40], strict=False)]
    assert parse(lines) == parse(lines[::-1], load_lexicon())[::-1]


def test_a_name_does_not_depend_on_how_the_line_before_it_ends():
    lines = [f"{name} {other}" for name, other in zip(NAMES[::9], NAMES[5::9], strict=False)]
    after_word, after_bracket = (
        parse(text for line in lines for text in (before, line))[1::2]
        for before in ("1 egg", "1 egg (large)")
    )
    assert after_word == after_bracket


def test_no_listed_spelling_of_a_banned_food_reads_as_ok():
    spellings = LEXICON.spellings()
    for answer, entry in zip(
        parse(f"2 {text}" for text in spellings), spellings.values(), strict=True
    ):
        for diet, verdict in answer["diets"].items():
            if LEXICON.verdict(entry, diet)[0] == "violates":
                assert verdict != "ok", answer["line"]
