import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipedata.editors.marking import marked_lines, marked_steps

_FORMS = {"kept": "{}", "removed": "[-{}]", "added": "[+{}]"}


def shown(rows):
    return [(n, " ".join(_FORMS[fate].format(text) for fate, text in row)) for n, row in rows]


def test_lines_are_marked_by_the_word_and_a_new_order_is_no_change():
    before = ["2 cups flour", "1 cup milk", "2 eggs", "salt"]
    after = ["salt", "2 cups flour", "1 cup soy milk", "1 banana"]
    assert shown(marked_lines(before, after)) == [
        (2, "2 cups flour"),
        (3, "1 cup [+soy] milk"),
        (None, "[-2 eggs]"),
        (4, "[+1 banana]"),
        (1, "salt"),
    ]


def test_steps_have_the_answers_numbers_and_what_is_gone_stays_in_its_place():
    before = ["Fry the bacon.", "Grate the cheese. Melt the butter in a pan.", "Serve hot."]
    after = ["Melt the margarine in a pan.", "Add kale.", "Serve hot."]
    assert shown(marked_steps(before, after)) == [
        (None, "[-Fry the bacon.]"),
        (1, "[-Grate the cheese.] Melt the [-butter] [+margarine] in a pan."),
        (2, "[+Add kale.]"),
        (3, "Serve hot."),
    ]


_TEXTS = st.lists(
    st.lists(st.sampled_from(["Stir it.", "Stir it well.", "Add salt.", "Bake."]), min_size=1).map(
        " ".join
    ),
    max_size=4,
)


@pytest.mark.parametrize("mark", [marked_lines, marked_steps])
@given(before=_TEXTS, after=_TEXTS)
def test_without_what_was_removed_it_is_the_answer(mark, before, after):
    rows = sorted(row for row in mark(before, after) if row.number)
    left = [" ".join(text for fate, text in row.pieces if fate != "removed") for row in rows]
    assert [text.replace(".", "") for text in left] == [text.replace(".", "") for text in after]
