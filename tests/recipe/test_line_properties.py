import re
from itertools import pairwise

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.food.lexicon import read_lexicon
from recipedata.food.lexicon.entries import built_in_entries
from recipedata.food.lexicon.stems import key
from recipedata.recipe.lines import parse, read_table
from recipedata.recipe.lines.roles import AS_DISH, HOMONYMS, MEATLESS, ROLES, SECTIONS

LEXICON = read_lexicon()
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
    for row in read_table(pl.Series(lines), LEXICON).iter_rows(named=True):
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
    assert parse(lines) == parse(lines[::-1], read_lexicon())[::-1]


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


BANNED = [n for n in NAMES if any(LEXICON.verdict(n, d)[0] == "violates" for d in LEXICON.diets)]
ASIDES = [
    *("{line} (for the {food})", "{line}, for the {food}", "{line} to cover the {food}"),
    *("{line} ({food} will not work)", "{line} ({food} is fine too)", "{line} (not {food})"),
    *("{line} ({food} on the side)", "{line}, to serve with {food}", "{line} (see the {food})"),
    *("{line} (like the {food} you know)", "{line}; save the {food}", "{line} instead of {food}"),
]
BASES = ["almond", "coconut", "corn", "oat", "rice", "soy", "vegetable", "cashew", "potato"]
#: These names say themselves that they fit a diet.
UNMARKED = [name for name in NAMES if not re.search(r"veg|free|less|plant|imitation|subst", name)]


@quick
@given(
    st.lists(
        st.tuples(
            st.sampled_from(BANNED)
            | st.sampled_from(["milk", "flour", "butter", "pasta", "cream"]),
            st.sampled_from(ASIDES),
            st.sampled_from(UNMARKED) | st.sampled_from(BASES),
        ),
        min_size=60,
        max_size=60,
    )
)
def test_no_aside_or_purpose_makes_a_banned_food_ok(cases):
    plain = parse(f"100 g {name}" for name, _, _ in cases)
    added = parse(aside.format(line=f"100 g {name}", food=food) for name, aside, food in cases)
    for before, after in zip(plain, added, strict=True):
        for diet, verdict in before["diets"].items():
            assert (verdict, after["diets"][diet]) != ("violates", "ok"), after["line"]


@quick
@given(st.lists(st.sampled_from(BANNED), min_size=40, max_size=40))
def test_a_banned_food_in_a_purpose_or_a_note_is_never_ok(names):
    names = [name for name in names if key(name) not in SECTIONS]
    alone = parse(f"the {name}" for name in names)
    for form in ("water to cover the {}", "oil (for the {})", "Note: use the {}"):
        for food, answer in zip(alone, parse(map(form.format, names)), strict=True):
            for diet, verdict in food["diets"].items():
                assert (verdict, answer["diets"][diet]) != ("violates", "ok"), answer["line"]


SPELLINGS = LEXICON.spellings()
#: Two words with a space between them, as they stand inside some spelling.
NEIGHBOURS = {pair for text in SPELLINGS for pair in pairwise(key(text))}
SYNONYMS = sorted(
    (text, name)
    for text, name in SPELLINGS.items()
    # A word that is also an ordinary one, a dish or a part has rules of its own.
    if text != name and all(key(t) not in {*HOMONYMS, *AS_DISH, *ROLES} for t in (text, name))
)


@quick
@given(
    st.lists(
        st.tuples(st.sampled_from(SYNONYMS), st.sampled_from([*BASES, "beef", "vegan", "peanut"])),
        min_size=60,
        max_size=60,
    )
)
def test_a_synonym_gives_its_entrys_verdict_inside_a_compound(cases):
    # "Soy" before "cream cheese" could be cut in two ways, so such compounds are left out.
    cases = [
        (first, spellings)
        for spellings, first in cases
        if all(len(key(t)) == 1 or (first, key(t)[0]) not in NEIGHBOURS for t in spellings)
        # Only the bare name makes an imitation: "coconut bacon", but not "coconut collar bacon".
        if all((key(first), key(t)) not in MEATLESS for t in spellings)
    ]
    by_synonym, by_name = (parse(f"{first} {s[at]}" for first, s in cases) for at in (0, 1))
    for one, other in zip(by_synonym, by_name, strict=True):
        assert one["diets"] == other["diets"], (one["line"], other["line"])


LABEL_WORDS = {"milk": "milk", "eggs": "egg", "soya": "soy", "sesame": "sesame", "celery": "celery"}
NOTICES = [
    *("{} (may contain {})", "{}, may contain traces of {}", "{} (contains {})", "{} ({})"),
    *("{} (made in a factory that also handles {})", "{} (with {})"),
]


@quick
@given(
    st.lists(
        st.tuples(
            st.sampled_from(NOTICES), st.sampled_from(NAMES), st.sampled_from([*LABEL_WORDS])
        ),
        min_size=20,
        max_size=20,
    )
)
def test_an_allergen_that_a_label_names_is_never_not_found(cases):
    answers = parse(form.format(f"100 g {name}", word) for form, name, word in cases)
    for (form, name, word), answer in zip(cases, answers, strict=True):
        assert answer["allergens"][LABEL_WORDS[word]] != "not_found", answer["line"]
        if "may" in form or "factory" in form:
            assert answer["ingredients"] == parse(f"100 g {name}")["ingredients"]
