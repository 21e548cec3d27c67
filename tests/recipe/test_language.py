import polars as pl
import pytest

from recipedata.recipe.steps.language import are_english, is_english


def english(*methods: list[str | None] | None) -> list[bool]:
    steps = pl.DataFrame({"steps": methods}, schema={"steps": pl.List(pl.String)})
    alone = [is_english(filter(None, method or ())) for method in methods]
    assert are_english(steps["steps"]).to_list() == alone
    return alone


ENGLISH = [
    "Mix. Bake 20 min.",
    "Shake, strain.",
    "MIX WELL",
    "Add hing, jeera and haldi to the kadai.Serve with Aloo Ki Sabzi and phulka.",
    "Top with pico de gallo. Bon appétit!",
    "Stir in the doubanjiang (豆瓣酱).",
    "Sauté the jalapeños, then add crème fraîche.",
]
OTHERS = [
    "Hähnchen anbraten.",
    "Das Fleisch in Butter anbraten und mit Sahne ablöschen.",
    "Ajouter le poulet.",
    "Añade el pollo.",
    "Aggiungere la pancetta.",
    "Voeg de kip toe.",
    "Dodaj boczek.",
    "Tel garam karein aur chicken daalein.",
    "चिकन डालें।",
    "加入鸡肉。",
    "Добавьте курицу.",
    "Weka kuku kwenye sufuria kisha ongeza maziwa kidogo.",
]


@pytest.mark.parametrize("step", ENGLISH)
def test_terse_english_and_borrowed_words_are_english(step: str) -> None:
    assert english([step]) == [True]


@pytest.mark.parametrize("step", OTHERS)
def test_one_step_in_another_language_is_enough(step: str) -> None:
    assert english([step], ["Boil the rice.", step, "Serve hot."]) == [False, False]


def test_one_sentence_in_another_language_is_enough() -> None:
    assert english(["Boil the rice and drain it well. Dann den Speck dazugeben."]) == [False]


def test_a_short_method_needs_a_word_that_we_know() -> None:
    assert english(["Ongeza kuku."], ["Pico de gallo", "Chop it all."]) == [False, True]


def test_a_method_without_words_hides_nothing() -> None:
    assert english([], None, [None], ["1."]) == [True] * 4
    assert english() == []
