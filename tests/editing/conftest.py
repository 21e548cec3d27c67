import pytest

from recipedata.editing.diets import default_lexicon
from recipedata.editing.rule import RuleEditor
from recipedata.editing.substitutions.rules import Rulebook, written_rules


@pytest.fixture(scope="session")
def lexicon():
    return default_lexicon()


@pytest.fixture(scope="session")
def rule(lexicon):
    return RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
