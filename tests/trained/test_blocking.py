"""Blocked phrases cannot be generated, even by a model that wants nothing else."""

import pytest
from modelling import TOKENS, settings_of, untrained

from recipedata import SafetyFilter
from recipedata.editors.trained.blocking import Blocker
from recipedata.editors.trained.tokens import BREAK
from recipedata.editors.trained.writer import Draft
from recipedata.food.lexicon import built_in_lexicon
from recipedata.food.lexicon.stems import key
from recipedata.recipe.steps.usage import NOT_FOODS

SETTINGS = settings_of().share.editing


def blocker(diet="dairy_free", listed=()):
    return Blocker([diet], "", listed, built_in_lexicon().with_every_diet)


def written(sentence, guard):
    """What a model writes that prefers each of the sentence's tokens in turn, or else gives up."""
    draft = Draft(TOKENS, SETTINGS, guard)
    for token in (*TOKENS.of_name(sentence), BREAK):
        if not draft.is_done:
            draft.extend([token])
    return draft.sentences


@pytest.mark.parametrize(
    ("diet", "listed", "sentence", "is_allowed"),
    [
        ("dairy_free", ["soy milk"], "Add the milk.", False),
        ("dairy_free", ["soy milk"], "Add the soy milk.", True),
        ("dairy_free", [], "Add the soy milk.", True),
        ("dairy_free", ["soy milk"], "Add the soy milk and the milk", False),
        ("dairy_free", [], "Stir in peanut butter.", True),
        (
            "dairy_free",
            ["peanut butter", "shortening", "soy milk"],
            "Add soy milk and soy butter.",
            False,
        ),
        ("dairy_free", [], "Use a buttered dish.", False),
        ("dairy_free", ["cream of tartar"], "Add cream of tartar.", True),
        ("dairy_free", ["cream of tartar"], "Add cream.", False),
        ("dairy_free", ["cream of tartar"], "Add cream of", False),
        ("dairy_free", ["butternut squash"], "Peel the butternut squash.", True),
        ("gluten_free", ["gluten-free flour"], "Sift the gluten-free flour.", True),
        ("gluten_free", ["gluten-free flour"], "Sift the flour.", False),
        ("vegetarian", [], "Add the milk.", True),
        ("vegetarian", [], "Add two anchovies.", False),
    ],
)
def test_a_banned_name_is_stopped_and_a_longer_allowed_one_is_not(
    diet, listed, sentence, is_allowed
):
    assert written(sentence, blocker(diet, listed)) == [sentence] * is_allowed
    assert written(sentence, None) == [sentence]


@pytest.mark.parametrize("diet", ["dairy_free", "gluten_free", "vegetarian"])
def test_no_phrase_that_the_safety_filter_blocks_can_be_written(diet):
    phrases, guard = SafetyFilter(diet).blocked_phrases(), blocker(diet)
    assert len(phrases) > 500
    # In a step these mean something else, as "stove top" and "jelly roll" pans do.
    assert {key(phrase) for phrase in phrases if written(f"Add {phrase}.", guard)} <= NOT_FOODS


def test_a_model_that_wants_milk_writes_it_only_without_the_guard():
    writer, (milk,) = untrained("share").writer, TOKENS.of_name("milk")
    wanted = writer.embedding.weight.data[[milk, BREAK]]
    writer.decoder.norm.weight.data.zero_()
    writer.decoder.norm.bias.data = 40 * wanted[0] + 30 * wanted[1]
    free, guarded = writer.write([TOKENS.of_list(["egg"])] * 2, TOKENS, SETTINGS, [None, blocker()])
    assert "milk" in " ".join(free).lower()
    assert guarded
    assert "milk" not in " ".join(guarded).lower()
