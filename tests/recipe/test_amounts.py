import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipedata.food.lexicon import built_in_lexicon
from recipedata.recipe.amounts import convert, leading_amount, write_amount
from recipedata.recipe.amounts.units import MEASURES
from recipedata.recipe.lines import parse, read_table

seeded = settings(derandomize=True, max_examples=30, deadline=None)
OZ, CUP, TBSP = MEASURES["oz"], MEASURES["cup"], MEASURES["tbsp"]


def read(line):
    return read_table(pl.Series([line], dtype=pl.String), built_in_lexicon()).row(0, named=True)


def listed(row):
    return [tuple(v for v in amount.values() if v is not None) for amount in row["amounts"]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *(
            (f"{number} cups flour", [(1.5, "cup")])
            for number in ("1 1/2", "1-1/2", "1- 1/2", "1½", "1 ½", "1 1⁄2", "11/2", "1.5", "1,5")
        ),
        ("one and a half cups milk", [(1.5, "cup")]),
        ("three-quarters of a cup of milk", [(0.75, "cup")]),
        ("1,000 g flour", [(1000, "g")]),
        *((f"2{link}3 tbsp oil", [(2, 3, "tbsp")]) for link in ("-", " – ", " to ", " or ")),
        ("1 tsp to 1 tbsp chilli", [(1, pytest.approx(3), "tsp")]),
        ("a dozen eggs", [(12,)]),
        ("half a dozen eggs", [(6,)]),
        ("twenty-four clams", [(24,)]),
        ("half a lemon", [(0.5,)]),
        ("A generous ½ teaspoon salt", [(0.5, "tsp")]),
        ("1 T sugar", [(1, "tbsp")]),
        ("1 t. salt", [(1, "tsp")]),
        ("75ml/2½fl oz honey", [(75, "ml"), (2.5, "fl_oz")]),
        ("2 (14 oz) cans tomatoes", [(2, "can"), (14, "oz")]),
        ("3 garlic cloves", [(3, "clove")]),
        ("pinch of salt", [(1, "pinch")]),
        ("a few sprigs thyme", [("sprig",)]),
        ("Eggs (3 pcs)", [(3, "piece")]),
        ("Dal - 1 katori", [(1, "katori")]),
        ("Onion - 2 nos, chopped", [(2,)]),
        ("Oil 2 tbsp", [(2, "tbsp")]),
        ("Juice of 1 lemon", [(1,)]),
        ("4 1/2-inch-thick slices bread", [(4, "slice"), (0.5, "inch")]),
        ("1 cup milk or 2 cups water", [(1, "cup")]),
        ("1 onion, cut into 8 wedges", [(1,)]),
        ("2 eggs, beaten with 1 tbsp water", [(2,)]),
        ("1 cup half-and-half", [(1, "cup")]),
        ("4 T-bone steaks", [(4,)]),
        ("1 pound cake", [(1,)]),
        ("1 pound cake flour", [(1, "lb")]),
        *((line, []) for line in ("2% milk", "7-Up", "five-spice powder", "gram flour", "V8")),
        *((line, []) for line in ("a little oil", "1/0 cup", "00 flour", "9" * 400, "", None)),
    ],
)
def test_amounts(line, expected):
    assert listed(read(line)) == expected


@pytest.mark.parametrize(
    ("line", "grams", "ml", "pieces", "piece"),
    [
        ("2-3 tbsp butter", None, 2.5 * TBSP, None, None),
        ("2 large eggs", None, None, 2, "large"),
        ("2 (14 oz) cans beans", 28 * OZ, None, 2, "can"),
        ("2 - 14 oz cans beans", 28 * OZ, None, 2, "can"),
        ("2 cans beans (14 oz)", 28 * OZ, None, 2, "can"),
        ("2 x 400g tins beans", 800, None, 2, "tin"),
        ("400g tin beans", 400, None, 1, "tin"),
        ("4 (6 ounce) steaks", 24 * OZ, None, 4, None),
        ("4 steaks (6 oz each)", 24 * OZ, None, 4, None),
        ("4 steaks (about 24 oz)", 24 * OZ, None, 4, None),
        ("2 sticks (1 cup) butter", None, CUP, 2, "stick"),
        ("1½ sticks (¾ cup) butter", None, 0.75 * CUP, 1.5, "stick"),
        ("3 inch-thick tuna steaks", None, None, None, None),
        ("700g/1lb 9oz beef", 700, None, None, None),
        ("1 lb 9 oz beef", 25 * OZ, None, None, None),
        ("1 cup 250 ml milk", None, 250, None, None),
        ("1 cup plus 2 tbsp sugar", None, 18 * TBSP, None, None),
        ("1 cup minus 1 tbsp sugar", None, 15 * TBSP, None, None),
        ("1 cup flour, plus 2 tbsp for dusting", None, 18 * TBSP, None, None),
        ("1 cup (200 g) plus 2 tbsp (25 g) sugar", 225, 18 * TBSP, None, None),
        ("1 cup plus 2 tbsp (225 g) sugar", 225, 18 * TBSP, None, None),
        ("9 oz flour (1 cup plus 2 tbsp)", 9 * OZ, 18 * TBSP, None, None),
        ("1 cup plus 20 g sugar", None, None, None, None),
        ("1 tbsp minus 1 cup sugar", None, None, None, None),
    ],
)
def test_totals(line, grams, ml, pieces, piece):
    totals = [read(line)[column] for column in ("stated_grams", "stated_ml", "pieces", "piece")]
    assert totals == pytest.approx([grams, ml, pieces, piece])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 cups finely chopped onions", "finely chopped"),
        ("2 cups peeled and diced potatoes", "peeled and diced"),
        ("1 carrot, peeled, cut into thin strips (optional)", "peeled, cut into thin strips"),
        ("2 tomatoes, skins removed", "skins removed"),
        ("1 lb ground beef", None),
    ],
)
def test_preparation(line, expected):
    assert read(line)["preparation"] == expected


def test_parse_gives_amounts_of_foods_and_none_of_headings():
    butter, heading = parse(["2-3 tbsp butter, melted", "For 2 cups of sauce:"])
    assert butter["amounts"] == [{"quantity": 2, "up_to": 3, "unit": "tbsp"}]
    assert butter["preparation"] == "melted"
    assert heading["amounts"] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("About 1 1/2 tbsp. oil", "1 1/2 tbsp."),
        ("2 (14 oz) cans tomatoes", "2 (14 oz) cans"),
        ("1 cup (250 ml) milk", "1 cup (250 ml)"),
        ("2 large eggs", "2"),
        ("3 garlic cloves", "3"),
        ("Pinch of salt", "Pinch"),
        ("Eggs (3 pcs)", None),
        ("", None),
    ],
)
def test_leading_amount(line, expected):
    found = leading_amount(line)
    assert (found and line[found.start : found.end]) == expected


def test_amounts_are_written_as_a_cook_would():
    assert write_amount(1.5, "cup") == "1 1/2 cups"
    assert write_amount(1.01, "cup") == "1 cup"
    assert write_amount(0.75, "cup", signs=True) == "¾ cup"
    assert write_amount(250.3, "g") == "250 g"
    assert write_amount(1.25, "kg") == "1.25 kg"
    assert write_amount(2, "fl_oz", 3) == "2-3 fl oz"
    assert write_amount(0.5, "pinch", 2) == "1/2 to 2 pinches"
    with pytest.raises(ValueError, match="above zero"):
        write_amount(0, "cup")


def test_conversion_keeps_to_weights_or_volumes():
    assert convert(1, "cup", "tbsp") == pytest.approx(16)
    assert convert(1, "cup", "g") is None


@seeded
@given(st.integers(1, 160), st.sampled_from([None, "clove", *MEASURES]), st.booleans())
def test_a_written_amount_reads_back(eighths, unit, signs):
    text = write_amount(eighths / 8, unit, signs=signs)
    found = leading_amount(f"{text} rice")
    assert found.end == len(text)
    assert found.amounts == [(pytest.approx(eighths / 8, rel=0.05), None, unit)]
    assert [tuple(a.values()) for a in read(f"{text} rice")["amounts"]] == found.amounts


WORDS = (
    "1 2 12 14 1/2 ½ 0 1,5 a half dozen few cup g lb oz cans inch ( ) , - / + minus to x of rice"
)
NOISE = st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(max_size=20)


@seeded
@given(st.lists(NOISE, min_size=20, max_size=40), st.booleans())
def test_any_text_gives_positive_totals_or_none(lines, repair):
    table = read_table(pl.Series(lines), built_in_lexicon(), lost_slashes=repair)
    assert len(table) == len(lines)
    for column in ("stated_grams", "stated_ml", "pieces"):
        assert (table[column].is_finite() & (table[column] > 0)).all()
    for line in lines:
        assert not (found := leading_amount(line)) or 0 <= found.start < found.end <= len(line)
