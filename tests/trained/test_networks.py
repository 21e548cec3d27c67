"""Each part of both models, on a few recipes that it can learn by heart."""

import numpy as np
import polars as pl
import pytest
from modelling import (
    FOODS,
    PAIRS,
    RECIPES,
    TOKENS,
    VOCABULARY,
    encoded,
    scrambled,
    settings_of,
    torch,
    train,
    trained,
    untrained,
)

from recipedata import Recipe, RecipeDataError, Request
from recipedata.editors.trained.editors import RecipeCritEditor, ShareEditor
from recipedata.editors.trained.encoding import edits_of, encode_pairs
from recipedata.editors.trained.layers import Cache, SetOutput
from recipedata.editors.trained.noise import Noise
from recipedata.editors.trained.recipecrit import Input
from recipedata.editors.trained.tokens import BREAK, Tokens, as_sentence
from recipedata.editors.trained.writer import StepWriter, list_batch, list_tokens, step_batch
from recipedata.files import parquet
from recipedata.food.lexicon import built_in_lexicon
from recipedata.release import Release

LISTS, STEPS = (list(part) for part in zip(*RECIPES.values(), strict=True))
SETTINGS = settings_of()


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    return trained("share", tmp_path_factory.mktemp("share"), steps=150)


@pytest.fixture(scope="module")
def recipecrit(tmp_path_factory):
    return trained("recipecrit", tmp_path_factory.mktemp("recipecrit"), steps=150)


def editor(model, **changes):
    settings = SETTINGS.editing(model.design.model).model_copy(update=changes)
    kind = ShareEditor if model.design.model == "share" else RecipeCritEditor
    return kind(model, settings, VOCABULARY.diets, FOODS, built_in_lexicon().with_every_diet)


def recipe(title):
    return Recipe(title, *RECIPES[title])


def latent_of(model):
    inputs = [
        Input(TOKENS.of_name(title), foods, [TOKENS.of_name(step) for step in steps])
        for title, (foods, steps) in RECIPES.items()
    ]
    return model.encode(inputs)


def test_tokens_give_back_the_text_in_their_alphabet():
    tokens = Tokens.learn(["Bake the cake."] * 3, 200)
    (ids,) = tokens.of_texts([["Sauté 1½ cups\tat 350°F 🙂 <end>.", "", "Bake the cake."]])
    pieces = [tokens.pieces[at] for at in ids]
    assert as_sentence("".join(pieces[: ids.index(BREAK)])) == "Saute 1 1/2 cups at 350°F <end>."
    assert pieces[ids.index(BREAK) + 1 :] == [" bake", " the", " cake", ".", "\n"]


def test_share_learns_its_pairs_and_their_steps(share):
    edited = editor(share)([Request(recipe(base), ("dairy_free",)) for base in PAIRS])
    for result, target in zip(edited, PAIRS.values(), strict=True):
        foods, steps = RECIPES[target]
        assert (set(result.ingredients), list(result.steps)) == (set(foods), steps)


def test_share_learns_as_the_paper_has_it_and_without_copy_attention(tmp_path):
    off = dict.fromkeys(("copy_attention", "copy_bias", "denoising"), False)
    model = trained("share", tmp_path, steps=200, network={"width": 64}, **off)
    assert [phase.name for phase in model.phases(encoded())] == ["pairs", "steps"]
    assert not any("copy" in name or "gate" in name for name in model.state_dict())
    (result,) = editor(model)([Request(recipe("Pancakes"), ("dairy_free",))])
    assert (list(result.ingredients), list(result.steps)) == RECIPES["Soy pancakes"]


def test_a_target_is_learned_in_the_bases_words(tmp_path):
    sides = {"base_ingredients": ["kosher salt", "milk"], "target_ingredients": ["salt", "water"]}
    names = dict.fromkeys(("pair_id", "split", "diet", "base_id", "target_id", "base_title"), "x")
    parquet.write(pl.DataFrame([names | sides]), tmp_path / "pairs" / "train-00000.parquet")
    pairs = encode_pairs(edits_of(Release(tmp_path)), VOCABULARY, built_in_lexicon())
    assert pairs["target"].to_list() == [["kosher salt", "water"]]


def test_paired_only_leaves_out_the_recipes_of_no_pair():
    *_, steps = untrained("share", paired_only=True).phases(encoded())
    assert set(RECIPES).difference(steps.train["id"]) == {"Meringue"}


def test_denoising_puts_substitutes_back_and_leaves_the_target_whole():
    data = encoded()
    rows = data.recipes.filter(id="Soy pancakes", split="train")[[0] * 40]
    pairs = Noise(data.recipes, data.substitutions).as_pairs(rows, np.random.default_rng(0))
    assert pairs["target"].to_list() == [RECIPES["Soy pancakes"][0]] * 40
    assert any("milk" in base and "soy milk" not in base for base in pairs["base"].to_list())


def test_set_prediction_ignores_order_and_padding():
    torch.manual_seed(0)
    output, states = SetOutput(8, 20), torch.randn(1, 6, 8)
    present = torch.arange(6)[None] < 5
    reordered = output(states[:, [3, 0, 4, 2, 1]], present[:, :5])
    assert torch.allclose(output(states, present).foods, reordered.foods, atol=1e-6)

    model, pairs = scrambled(untrained("share")), encoded().pairs
    backwards = pairs.with_columns(pairs[side].list.reverse() for side in ("base", "target"))
    assert model.editor(**model._pair_batch(pairs)) == model.editor(**model._pair_batch(backwards))


@pytest.mark.parametrize("network", [{}, {"embedding": 16}], ids=["plain", "factorized"])
def test_the_copy_distribution_sums_to_one_and_is_what_training_scores(network):
    shape = SETTINGS.preset("test").share.step_network.model_copy(update=network)
    writer = scrambled(StepWriter(shape, len(TOKENS), copies=True))
    names, steps = list_batch(LISTS, TOKENS), step_batch(TOKENS.of_texts(STEPS))
    memory = writer.encode(names, None)
    states = writer.decode(steps[:, :-1], memory)
    every = writer.distribution(states, names, memory)
    assert torch.allclose(every.sum(-1), torch.tensor(1.0), atol=1e-5)
    wanted = every.gather(-1, steps[:, 1:, None])[..., 0][steps[:, 1:] != 0]
    assert torch.allclose(writer(names, steps), -wanted.log().mean(), atol=1e-4)

    writer.gate.bias.data.fill_(-50)
    copied = writer.distribution(states, names, memory)[0, 0]
    assert set((copied > 1e-12).nonzero()[:, 0].tolist()) == set(TOKENS.of_list(LISTS[0]))


@torch.no_grad()
def test_decoding_with_a_cache_gives_what_reading_the_whole_gives():
    writer = scrambled(untrained("share", network={"decoder_layers": 2})).writer
    steps = step_batch(TOKENS.of_texts(STEPS))
    memory, cache, states = writer.encode(list_batch(LISTS, TOKENS), None), Cache(50), []
    for cache.position in range(steps.shape[1]):
        states.append(writer.decode(steps[:, cache.position, None], memory, cache))
    assert torch.allclose(torch.cat(states, 1), writer.decode(steps, memory), atol=1e-4)


def test_a_line_keeps_its_amount_and_an_unknown_food_is_never_passed_as_safe(share):
    lines = ["2 cups flour", "1 cup milk", "2 eggs", "1 tsp cinnamon", "1 oz feta", "3 zorbles"]
    request = Request(
        Recipe("Pancakes", lines, ["Whisk the flour, eggs and milk."]), ("Dairy-free",)
    )
    (guarded,) = editor(share, steps="reworded")([request])
    assert guarded.ingredients == ("2 cups flour", "soy milk", "2 eggs", "1 tsp cinnamon")
    assert guarded.steps == ("Whisk the flour, eggs and soy milk.",)
    (unguarded,) = editor(share, filter=False)([request])
    assert unguarded.ingredients[-2:] == ("1 oz feta", "3 zorbles")


def test_the_filter_keeps_out_what_an_untrained_model_would_list():
    model, requests = untrained("share"), [Request(recipe(t), ("dairy_free",)) for t in RECIPES]
    model.editor.output.bias.data[FOODS.ids(["milk", "butter"])] = 20
    for is_on in (True, False):
        edited = editor(model, filter=is_on, max_tokens=1)(requests)
        listed = {food for result in edited for food in result.ingredients}
        assert listed
        assert listed.isdisjoint({"milk", "butter"}) == is_on


@pytest.mark.parametrize(("least", "added"), [(0.001, ["soy milk"]), (0.5, [])])
def test_a_food_is_added_only_in_place_of_one_whose_job_it_can_do(least, added):
    model = untrained("share", copy_bias=False)
    for food, logit in {"flour": 9, "egg": 9, "garlic": 9, "soy milk": -2, "water": -5}.items():
        model.editor.output.bias.data[FOODS.id(food)] = logit
    request = Request(recipe("Pancakes"), ("dairy_free",))
    (edited,) = editor(model, min_substitute=least, steps="reworded")([request])
    assert list(edited.ingredients) == ["flour", *added, "egg"]


def test_recipecrit_learns_to_restore_its_recipes(recipecrit):
    latent = latent_of(recipecrit)
    assert [{*ids} for ids in recipecrit.ingredients(latent)] == [{*FOODS.ids(f)} for f in LISTS]
    names, settings = list_tokens(LISTS, TOKENS), SETTINGS.recipecrit.editing
    assert recipecrit.writer.write(names, TOKENS, settings, None, latent) == STEPS


def test_recipecrit_learns_without_our_shortcut_and_then_freezes_its_encoder(tmp_path):
    model = untrained("recipecrit", steps=120, food_shortcut=False)
    ingredients, steps = model.phases(encoded())
    train(ingredients, tmp_path / "ingredients.pt")
    latent = latent_of(model)
    assert [{*ids} for ids in model.ingredients(latent)] == [{*FOODS.ids(f)} for f in LISTS]
    train(steps._replace(schedule=steps.schedule.model_copy(update={"steps": 5})), tmp_path / "s")
    assert torch.equal(latent_of(model), latent)


def test_denoising_masks_half_on_average(recipecrit):
    masked = recipecrit._masked(encoded().recipes[[0] * 1000], np.random.default_rng(0))
    for part in ("foods", "steps"):
        share = np.mean([one is None for recipe in masked for one in getattr(recipe, part)])
        assert share == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("stopping", ["early", "difference", "l1"])
def test_a_critique_changes_several_foods_at_once(recipecrit, stopping):
    request = Request(recipe("Toast"), add=("2 cloves garlic", "olive oil"), remove=("butter",))
    (edited,) = editor(recipecrit, stopping=stopping, difference=0.05, l1=0.1)([request])
    assert set(edited.ingredients) == {"bread", "2 cloves garlic", "olive oil"}


def test_a_threshold_that_is_met_at_once_moves_nothing(recipecrit):
    latent, add, remove = latent_of(recipecrit)[:1], [FOODS.ids(["leek"])], [[]]
    for stopping, moves in (("difference", False), ("l1", False), ("early", True)):
        loose = {"stopping": stopping, "difference": 1.5, "l1": 100.0}
        settings = SETTINGS.recipecrit.editing.model_copy(update=loose)
        assert torch.equal(recipecrit.critique(latent, add, remove, settings), latent) != moves


def test_a_removal_masks_the_food_and_its_steps(recipecrit):
    toast = Recipe("Toast", ["bread", "butter"], ["Toast the bread. Spread the butter on it."])
    edit = editor(recipecrit)
    masked = edit._input(*edit._asked([Request(toast, remove=("butter",))]))
    assert masked.foods == ["bread", None]
    assert masked.steps == [list(TOKENS.of_name("Toast the bread.")), None]


@pytest.mark.parametrize(
    ("model", "asked", "message"),
    [
        ("share", {"add": ("leek",)}, "use RecipeCrit"),
        ("share", {"diets": ("vegan",)}, "this model learned.*'vegan'.*dairy_free"),
        ("recipecrit", {"diets": ("dairy_free",)}, "use SHARE"),
        ("recipecrit", {"add": ("kale",)}, "cannot add 'kale'"),
        ("recipecrit", {"add": ("egg",), "remove": ("eggs",)}, "both added and removed"),
    ],
)
def test_a_request_that_a_model_cannot_meet_is_refused(model, asked, message):
    with pytest.raises(RecipeDataError, match=message):
        editor(untrained(model))([Request(recipe("Toast"), **asked)])


@pytest.mark.parametrize(
    ("model", "asked"), [("share", {"diets": ("dairy_free",)}), ("recipecrit", {"add": ("egg",)})]
)
def test_empty_and_very_long_recipes_are_edited(request, model, asked):
    edit = editor(request.getfixturevalue(model))
    long = Recipe("Stew " * 99, [*FOODS.names, *["1 carrot"] * 99], ["Stir it well. " * 99])
    empty, edited = edit([Request(Recipe("", [], []), **asked), Request(long, **asked)])
    assert set(empty.ingredients) <= set(FOODS.names)
    assert edited.ingredients.count("1 carrot") == 99
    assert edit([]) == []
