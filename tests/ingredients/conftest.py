import pytest

from recipedata.ingredients.lexicon import load_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()
