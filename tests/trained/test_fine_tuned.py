"""The papers' baselines: their forms, their loss, their decoding and their editors."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from modelling import FOODS, RECIPES, torch, train
from tuning import ARCHITECTURES, SETTINGS, data, new, save_bases

from recipedata import Recipe, RecipeDataError, Request
from recipedata.editors.trained.fine_tuned.decoding import write
from recipedata.editors.trained.fine_tuned.editor import FineTunedEditor
from recipedata.editors.trained.fine_tuned.forms import Example
from recipedata.editors.trained.fine_tuned.network import IGNORED
from recipedata.editors.trained.fine_tuned.pplm import Steered
from recipedata.editors.trained.settings import MODELS
from recipedata.food.lexicon import built_in_lexicon

TOAST = Recipe("Toast", ["2 slices bread", "1 tbsp butter"], RECIPES["Toast"][1])


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    return save_bases(tmp_path_factory.mktemp("bases"))


def editor_of(model, name=None, **changes):
    settings = SETTINGS.editing(name or model.design.model).model_copy(
        update={"max_tokens": 24} | changes
    )
    return FineTunedEditor(model, settings, ["dairy_free", "vegan"], FOODS, built_in_lexicon())


@pytest.fixture(scope="module")
def learned(bases, tmp_path_factory):
    """Gives a model that knows the few recipes by heart."""
    models, folder = {}, tmp_path_factory.mktemp("checkpoints")

    def model(name):
        if name not in models:
            models[name] = new(bases, name, steps=80 if MODELS[name].task == "pairs" else 150)
            (phase,) = models[name].phases(data())
            train(phase, folder / name)
        return models[name]

    return model


_OPENING, _LIST = "Diet: dairy-free\nTitle: Toast", " bread, olive oil, garlic."
_BASE_STEPS = "\nSteps: Toast the bread. Spread the butter on it.\n\nEdited\nIngredients:"
_STEPS = " Rub the bread with garlic and oil.<end>"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "gpt_multitask",
            [(_OPENING + _BASE_STEPS, _LIST), (f"{_OPENING}\nIngredients:{_LIST}\nSteps:", _STEPS)],
        ),
        ("gpt_end_to_end", [(f"{_OPENING}\nIngredients:", f"{_LIST}\nSteps:{_STEPS}")]),
        (
            "gpt_prototype",
            [(f"{_OPENING}\nIngredients: bread, butter.{_BASE_STEPS}", f"{_LIST}\nSteps:{_STEPS}")],
        ),
    ],
)
def test_a_pair_is_read_in_the_papers_form_and_only_the_answer_has_a_loss(bases, name, expected):
    model = new(bases, name)
    (phase,) = model.phases(data())
    batch = phase.collate(phase.train.filter(pair_id="Toast"), np.random.default_rng(0))
    decode, found = model.form.tokenizer.decode, []
    for tokens, labels in zip(batch["input_ids"], batch["labels"], strict=True):
        scored = (labels != IGNORED).nonzero()[:, 0]
        found.append((decode(tokens[: scored[0] + 1]), decode(labels[scored])))
    assert found == expected


def test_denoising_masks_the_prompt_and_never_the_answer(bases):
    model = new(bases, "gpt_denoising")
    (phase,) = model.phases(data())
    rows = pl.concat([phase.train.filter(id="Toast")] * 200)
    prompts, answers = zip(*model.examples(rows, np.random.default_rng(0)), strict=True)
    assert set(map(model.form.text, answers)) == {
        "bread, butter. Steps: Toast the bread. Spread the butter on it."
    }
    gaps = [model.form.text(prompt).count("?") for prompt in prompts]
    assert set(gaps) == {0, 1, 2, 3, 4}
    assert np.mean(gaps) / 4 == pytest.approx(0.5, abs=0.08)


def test_a_long_recipe_is_cut_to_the_context_and_does_not_teach_an_early_end(bases):
    form = new(bases, "gpt_prototype").form
    long = Recipe("Toast <end> " * 99, ["bread <end>"] * 300, ["Toast <end> it."] * 300)
    ((prompt, answer),) = form.examples("vegan", long, long)
    assert len(prompt + answer) == 256
    assert form.text(prompt).endswith("Edited Ingredients:")
    assert "Steps: Toast <end> it." in form.text(answer)
    assert form.tokenizer.eos_token_id not in prompt + answer


def _scrambled(bases, base):
    torch.manual_seed(0)
    model = new(bases, "bart_denoising" if base in ("bart", "t5") else "gpt_denoising", base)
    for weights in model.parameters():
        weights.data += 0.3 * torch.randn_like(weights)
    return model


def _logits(model, prompt, answer):
    """For each token of the answer and the one after it, with no cache and no padding."""
    if not model.has_encoder:
        return model.network(torch.tensor([prompt + answer])).logits[0, len(prompt) - 1 :]
    inputs, written = model.encoder_inputs([Example(prompt, [])]), [[model.start, *answer]]
    return model.network(**inputs, decoder_input_ids=torch.tensor(written)).logits[0]


EXAMPLES = [
    Example([5, 6, 7, 8, 9, 10], [11]),
    Example([12, 13], [14, 15, 16]),
    Example([17, 18, 19], [20, 21]),
]


@pytest.mark.parametrize("base", ARCHITECTURES)
def test_the_loss_is_the_mean_over_the_answers_tokens(bases, base):
    model = _scrambled(bases, base)
    logits = torch.cat([_logits(model, *example)[:-1] for example in EXAMPLES])
    labels = torch.tensor([token for _, answer in EXAMPLES for token in answer])
    torch.testing.assert_close(
        model(**model.batch(EXAMPLES)), torch.nn.functional.cross_entropy(logits, labels)
    )


@pytest.mark.parametrize("base", ARCHITECTURES)
def test_a_cached_batch_writes_what_each_row_would_alone(bases, base):
    model, expected = _scrambled(bases, base), []
    for prompt, answer in EXAMPLES:
        expected.append(written := [])
        while len(written) < 8:
            logits = _logits(model, prompt, answer + written)[-1].detach()
            repeats = [b for a, b in pairwise(written) if a == written[-1]]
            logits[repeats] = -torch.inf
            written.append(int(logits.argmax()))
    # The first row ends early, and leaves the batch.
    stop = expected[0][2]
    expected = [tokens[: [*tokens, stop].index(stop)] for tokens in expected]
    assert write(model, EXAMPLES, 8, [stop], 2) == expected
    assert max(map(len, expected)) > 3


@pytest.mark.parametrize("name", ["gpt_multitask", "gpt_end_to_end", "gpt_prototype"])
def test_a_learned_pair_comes_back_with_the_users_own_lines(learned, name):
    (edited,) = editor_of(learned(name))([Request(TOAST, ("dairy_free",))])
    assert edited == Recipe(
        "Toast", ["2 slices bread", "olive oil", "garlic"], RECIPES["Garlic toast"][1]
    )


def test_several_diets_are_applied_in_order(learned):
    edit = editor_of(learned("gpt_prototype"))
    both, first = edit([Request(TOAST, ("dairy_free", "vegan")), Request(TOAST, ("dairy_free",))])
    assert [both] == edit([Request(first, ("vegan",))])


@pytest.mark.parametrize("name", ["bart_denoising", "gpt_denoising"])
def test_the_critique_is_forced_on_the_list_from_which_the_steps_are_written(
    learned, name, monkeypatch
):
    model, starts = learned(name), []

    def spy(model, examples, *rest):
        starts.append(model.form.text(examples[0].prompt + examples[0].answer))
        return write(model, examples, *rest)

    monkeypatch.setattr("recipedata.editors.trained.fine_tuned.editor.write", spy)
    (edited,) = editor_of(model)([Request(TOAST, add=("1 leek",), remove=("butter",))])
    masked = "Title: Toast Ingredients: bread, ?. Steps: Toast the bread. ? Edited Ingredients:"
    assert starts == [masked, f"{masked} bread, leek. Steps:"]
    assert edited.ingredients == ("2 slices bread", "1 leek")
    # Left to itself, it restores the butter.
    start = model.form.for_list(None, Recipe("Toast", ["bread", "?"], ["Toast the bread.", "?"]))
    assert model.form.foods(*write(model, [start], 9, [model.form.list_end], None)) == [
        "bread",
        "butter",
    ]


@pytest.mark.parametrize("base", ["gpt2", "llama"])
def test_pplm_raises_a_wanted_word_and_lowers_an_unwanted_one_in_its_own_row(bases, base):
    model, seen = _scrambled(bases, base), []
    bags = [(["garlic"], []), ([], ["garlic"]), ([], [])]
    steered = Steered(model, bags, SETTINGS.fine_tuning.pplm)

    def step(*given):
        seen.append(steered(*given).log_softmax(-1))
        return seen[-1].clone()

    written = write(model, EXAMPLES[:1] * 3, 4, [], None, step)
    (garlic,), (prompt, answer) = model.form.tokens(" garlic"), EXAMPLES[0]
    plain = [_logits(model, prompt, answer + tokens)[-5:-1].log_softmax(-1) for tokens in written]
    wanted, unwanted, _ = (torch.stack(seen, 1) - torch.stack(plain))[:, :, garlic]
    assert wanted[: [*written[0], garlic].index(garlic) + 1].min() > 0.1
    assert unwanted.max() < -0.1
    torch.testing.assert_close(torch.stack(seen, 1)[2], plain[2], atol=1e-3, rtol=0)


def test_pplm_stops_asking_for_a_word_once_it_is_written(learned):
    edit = editor_of(learned("gpt_denoising"), "pplm", step_size=10.0, max_tokens=8)
    (edited,) = edit([Request(TOAST, add=("garlic",))])
    assert " ".join(edited.steps).lower().count("garlic") == 1


def test_pplm_changes_the_list_by_steering_alone(learned):
    model, request = learned("gpt_denoising"), Request(TOAST, remove=("butter",))
    (unsteered,) = editor_of(model, "pplm", fusion=0.0, max_tokens=1)([request])
    (steered,) = editor_of(model, "pplm", step_size=10.0, max_tokens=1)([request])
    assert "1 tbsp butter" in unsteered.ingredients
    assert "1 tbsp butter" not in steered.ingredients


@pytest.mark.parametrize(
    ("name", "asked", "message"),
    [
        ("gpt_prototype", {"add": ("leek",)}, "for a diet"),
        ("gpt_prototype", {"diets": ("low_fat",)}, "that this model learned"),
        ("pplm", {"diets": ("vegan",)}, "takes no diet"),
        ("pplm", {"add": ("leek",), "remove": ("leeks",)}, "both added and removed"),
    ],
)
def test_a_request_that_a_model_cannot_take_is_refused(bases, name, asked, message):
    with pytest.raises(RecipeDataError, match=message):
        editor_of(new(bases, name))([Request(TOAST, **asked)])


def test_a_base_of_the_wrong_kind_is_refused(bases):
    with pytest.raises(RecipeDataError, match=r"bases\.encoder_decoder"):
        new(bases, "bart_denoising", "gpt2")
