import pytest

from recipedata.food.lexicon import load_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()
