import pytest

from recipedata.editors.rules.editor import RuleEditor
from recipedata.food.further_diets import default_lexicon
from recipedata.food.substitutes.rules import Rulebook, written_rules


@pytest.fixture(scope="session")
def lexicon():
    return default_lexicon()


@pytest.fixture(scope="session")
def rule(lexicon):
    return RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
