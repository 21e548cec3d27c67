"""The reviser: the rows that it learns from, and how its answers become a recipe."""

import polars as pl
import pytest
from modelling import FOODS, VOCABULARY, settings_of, torch, train, untrained

from recipedata import Recipe, RecipeDataError
from recipedata.editors.trained.editors import ShareEditor
from recipedata.editors.trained.prompts import NO, YES
from recipedata.editors.trained.requests import Asked
from recipedata.editors.trained.reviser import Reviser, Written
from recipedata.editors.trained.revising import revised
from recipedata.editors.trained.revisions import revisions_of
from recipedata.editors.trained.settings import ReviserPreset
from recipedata.editors.trained.tokens import Tokens
from recipedata.food.lexicon import built_in_lexicon
from recipedata.recipe.lines import read_lines, read_names

LEXICON = built_in_lexicon()
LINES = ["2 leeks", "2 tbsp butter", "3 cups milk", "1 tsp salt"]
STEPS = ["Soften the leeks in the butter. Add the milk and salt.", "Simmer in a Dutch oven."]
SOUP = Recipe("Leek soup", LINES, STEPS)


def rows_of(count=1, **changes):
    row = {"split": "train", "title": SOUP.title, "lines": LINES, "steps": STEPS, "diet": None}
    row |= {"ingredients": ["olive oil", "soy milk"], "base_lines": None} | changes
    rows = [row | {"id": str(at), "source": str(at)} for at in range(count)]
    made = revisions_of(pl.DataFrame(rows), LEXICON)
    return made, {(tuple(prompt), *text) for prompt, text in made["prompt", "written"].rows()}


def test_a_recipe_teaches_additions_removals_swaps_and_amounts():
    _, taught = rows_of(100)
    assert taught >= {
        (("+ salt", "Add the milk."), "Add the milk and salt."),
        (("@ salt", "Leek soup", "Add the milk."), YES),
        (("@ salt", "Leek soup", "Simmer in a Dutch oven."), NO),
        (("- milk", "+ soy milk", "Add the milk and salt."), "Add the soy milk and salt."),
        (("? soy milk", "Leek soup", "- 3 cups milk"), "3 cups soy milk"),
        (("- salt", "Add the milk and salt."), "Add the milk."),
        (("- soy milk", "+ milk", "Add the soy milk and salt."), "Add the milk and salt."),
        (("? salt", "Leek soup", *LINES[:3]), "1 tsp salt"),
    }


def test_an_edit_teaches_how_much_of_a_substitute_to_take():
    lines = ["2 leeks", "1 1/2 tbsp olive oil", "1 tsp salt"]
    _, taught = rows_of(lines=lines, base_lines=LINES[:2], diet="dairy_free", steps=None)
    assert taught == {(("? olive oil", "Leek soup", "- 2 tbsp butter"), "1 1/2 tbsp olive oil")}


def test_a_reviser_learns_its_rows_and_keeps_a_sentences_capitals(tmp_path):
    rows, _ = rows_of(20)
    tokens = Tokens.learn(pl.concat([rows["prompt"], rows["written"]]).explode(), 300)
    network = {"width": 48, "heads": 2, "encoder_layers": 1, "decoder_layers": 1}
    sizes = ReviserPreset(
        network=network, schedule={"steps": 250, "batch": 16, "learning_rate": 0.01}
    )
    torch.manual_seed(0)
    reviser = Reviser(sizes, tokens)
    train(reviser.phase(rows), tmp_path / "checkpoint")
    asked = [["@ salt", "Leek soup", text] for text in ("Add the milk.", "Simmer in a Dutch oven.")]
    asked += [["+ salt", "Add the milk."], ["- salt", "Add the Milk and salt."]]
    fitting, other, added, removed = reviser.revise(asked)
    assert other.yes < -2 < fitting.yes
    assert (added.text, removed.text) == ("Add the milk and salt.", "Add the Milk.")


class Scripted:
    """Answers by a prompt's first and last part, and otherwise gives the last part back."""

    def __init__(self, answers):
        self.answers = answers

    def revise(self, asked):
        found = (self.answers.get((one[0], one[-1]), (one[-1], 0.0)) for one in asked)
        return [Written(one, 0.0) if isinstance(one, str) else Written(*one) for one in found]


def revise(answers, gone=(), new=(), added=(), diets=(), recipe=SOUP):
    base, added = (list(read_lines(lines, LEXICON)) for lines in (recipe.ingredients, added))
    items = [line for line in base if line.foods[0] not in gone] + read_names(new, LEXICON) + added
    asked = Asked(recipe, diets, base, added, [])
    return revised([asked], [items], Scripted(answers), LEXICON)[0]


def test_only_the_lines_and_sentences_of_changed_foods_are_written():
    answers = {
        ("? olive oil", "- 2 tbsp butter"): "1 tbsp olive oil",
        ("- butter", "Soften the leeks in the butter."): "Soften the leeks in the oil.",
        ("- salt", "Add the milk and salt."): "Add the milk.",
        ("- milk", "Add the milk."): "Never asked, as the milk stays.",
    }
    edited = revise(answers, gone=("butter", "salt"), new=["olive oil"])
    assert edited.ingredients == ("2 leeks", "1 tbsp olive oil", "3 cups milk")
    assert edited.steps == ("Soften the leeks in the oil. Add the milk.", STEPS[1])


def test_a_garbled_swap_changes_only_the_name():
    answers = {("- butter", "Soften the leeks in the butter."): "Soften the oil."}
    edited = revise(answers, gone=["butter"], new=["olive oil"])
    assert edited.steps[0] == "Soften the leeks in the olive oil. Add the milk and salt."


def test_a_sentence_that_keeps_a_removed_or_banned_food_is_left_out():
    assert revise({}, gone=["salt"]).steps == ("Soften the leeks in the butter.", STEPS[1])
    served = Recipe("Leeks", ["2 leeks"], ["Boil the leeks.", "Stir in 2 tablespoons of butter."])
    assert revise({}, diets=("dairy_free",), recipe=served).steps == ("Boil the leeks.",)


def test_an_added_food_goes_in_the_likeliest_sentence_that_loses_nothing():
    answers = {
        ("@ garlic", "Soften the leeks in the butter."): (YES, -0.1),
        ("@ garlic", "Add the milk and salt."): (NO, -1.0),
        ("@ garlic", STEPS[1]): (NO, -5.0),
        ("+ garlic", "Soften the leeks in the butter."): "Soften the garlic in the butter.",
        ("+ garlic", "Add the milk and salt."): "Add the milk, garlic and salt.",
        ("+ garlic", STEPS[1]): "Simmer in a Dutch oven with garlic.",
    }
    edited = revise(answers, added=["3 cloves garlic"])
    assert edited.ingredients == (*LINES, "3 cloves garlic")
    assert edited.steps == (STEPS[0].replace("milk", "milk, garlic"), STEPS[1])


def test_a_written_line_with_another_food_is_not_used():
    answers = {("? olive oil", "- 2 tbsp butter"): "2 tbsp olive oil or butter"}
    assert revise(answers, gone=["butter"], new=["olive oil"]).ingredients[1] == "olive oil"


def test_a_model_without_a_reviser_says_so():
    settings = settings_of().share.editing.model_copy(update={"steps": "revised"})
    with pytest.raises(RecipeDataError, match="trained without"):
        ShareEditor(untrained("share"), settings, VOCABULARY.diets, FOODS, LEXICON)
