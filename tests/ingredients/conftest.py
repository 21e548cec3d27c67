import pytest

from recipedata.ingredients import load_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()
