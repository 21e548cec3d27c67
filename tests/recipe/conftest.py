import pytest

from recipedata.food.lexicon import read_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return read_lexicon()
