import pytest

from recipedata.benchmark.diets import default_lexicon
from recipedata.benchmark.editors.rule import RuleEditor
from recipedata.benchmark.substitutions.rules import Rulebook, written_rules


@pytest.fixture(scope="session")
def lexicon():
    return default_lexicon()


@pytest.fixture(scope="session")
def rule(lexicon):
    return RuleEditor(Rulebook(written_rules(), lexicon), lexicon)
