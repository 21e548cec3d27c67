import pytest

from recipedata.editors.rules.editor import RuleEditor
from recipedata.food.lexicon import built_in_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return built_in_lexicon().with_every_diet


@pytest.fixture(scope="session")
def rule(lexicon):
    return RuleEditor(lexicon)
