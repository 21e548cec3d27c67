"""Base models for the tests: real architectures and a real tokenizer, with made-up weights."""

import polars as pl
from modelling import RECIPES, encoded, settings_of, torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    PreTrainedTokenizerFast,
)

from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.settings import MODELS, FineTunedDesign
from recipedata.editors.trained.tables import TRAINING_TEXTS

SETTINGS = settings_of()
_ENDS = {"eos_token_id": 0, "bos_token_id": 0, "pad_token_id": 0, "decoder_start_token_id": 0}
_SIDE = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
ARCHITECTURES = {
    "gpt2": {"n_embd": 48, "n_layer": 2, "n_head": 2, "n_positions": 256},
    "bart": {"d_model": 48, "max_position_embeddings": 256}
    | {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in _SIDE.items()},
    "llama": {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
    },
    "t5": {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_heads": 2, "num_layers": 1},
}


def save_bases(top):
    """Writes a folder for each architecture."""
    pieces = ByteLevelBPETokenizer()
    texts = [f" {t}" for title, (foods, steps) in RECIPES.items() for t in (title, *foods, *steps)]
    texts.append("Diet: dairy-free\nTitle:\nIngredients:\nSteps:\n\nEdited")
    pieces.train_from_iterator(texts, 500, 1, False, ["<end>"])
    pieces.save(str(top / "pieces.json"))
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(top / "pieces.json"), eos_token="<end>")
    for name, sizes in ARCHITECTURES.items():
        config = AutoConfig.for_model(name, vocab_size=len(tokenizer), **_ENDS, **sizes)
        kind = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        torch.manual_seed(0)
        kind.from_config(config).save_pretrained(top / name)
        tokenizer.save_pretrained(top / name)
    return top


def new(bases, name, base=None, steps=1):
    base = base or {"decoder": "gpt2", "encoder_decoder": "bart"}[MODELS[name].base]
    changes = {"steps": steps, "batch": 7, "learning_rate": 0.01}
    schedule = SETTINGS.fine_tuning.schedules["tiny"].model_copy(update=changes)
    design = FineTunedDesign(
        model=name, base=base, schedule=schedule, training=SETTINGS.fine_tuning.training
    )
    return FineTuned(design, str(bases / base)).eval()


def data():
    texts = [(title, "train", title, steps) for title, (_, steps) in RECIPES.items()]
    return encoded()._replace(texts=pl.DataFrame(texts, TRAINING_TEXTS.schema, orient="row"))
