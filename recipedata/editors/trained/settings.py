"""The settings of `models/params.yaml`, typed. That file holds their defaults."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import Field, StrictBool, model_validator

from recipedata.engine.settings import (
    Corpus,
    CorpusName,
    PipelineSettings,
    Positive,
    Section,
    Share,
)
from recipedata.errors import suggest

WEIGHTS = "model.safetensors"
#: The folder in which `transformers` saves a fine-tuned model, with its tokenizer.
NETWORK = "network"

FineTunedName = Literal[
    "gpt_multitask", "gpt_end_to_end", "gpt_prototype", "bart_denoising", "gpt_denoising", "pplm"
]
ModelName = Literal["share", "recipecrit", FineTunedName]
DEFAULT_MODELS: tuple[ModelName, ...] = ("share", "recipecrit")
FINE_TUNED: tuple[FineTunedName, ...] = get_args(FineTunedName)
StoppingRule = Literal["early", "difference", "l1"]
Rate = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Network(Section):
    width: Positive
    heads: Positive
    encoder_layers: Positive
    decoder_layers: Positive
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0

    @model_validator(mode="after")
    def _heads_divide_the_width(self) -> Self:
        if self.width % (2 * self.heads):
            raise ValueError(f"the width must be a multiple of twice the heads, {2 * self.heads}")
        return self


class Writer(Network):
    embedding: Positive | None = None
    """The size of a factorized token embedding."""


class Schedule(Section):
    steps: Positive
    batch: Positive
    learning_rate: Rate


class ReviserPreset(Section):
    network: Writer
    schedule: Schedule


class SharePreset(Section):
    list_network: Network
    step_network: Writer
    denoising: Schedule
    pairs: Schedule
    steps: Schedule
    reviser: ReviserPreset | None = None


class RecipeCritPreset(Section):
    latent: Positive
    list_network: Network
    step_network: Writer
    ingredients: Schedule
    steps: Schedule
    reviser: ReviserPreset | None = None


class Preset(Section):
    tokens: Annotated[int, Field(ge=128, le=65_536, strict=True)]
    share: SharePreset
    recipecrit: RecipeCritPreset


class ShareTraining(Section):
    copy_attention: StrictBool
    paired_only: StrictBool
    copy_bias: StrictBool
    denoising: StrictBool
    close_pairs_only: StrictBool
    minimal_edits: StrictBool = False


class RecipeCritTraining(Section):
    masked_share: Share
    copy_attention: StrictBool
    food_shortcut: StrictBool


class Decoding(Section):
    max_tokens: Positive
    no_repeat: Annotated[int, Field(ge=2, strict=True)] | None


class ShareEditing(Decoding):
    filter: StrictBool
    block: StrictBool
    keep_bias: Annotated[float, Field(allow_inf_nan=False)]
    min_substitute: Share | None = None
    steps: Literal["revised", "generated", "reworded"]


class RecipeCritEditing(Decoding):
    stopping: StoppingRule
    step_size: Rate
    decay: Share
    max_iterations: Positive
    patience: Positive
    difference: Rate
    l1: Rate
    steps: Literal["revised", "generated"] = "generated"


class ShareSettings(Section):
    training: ShareTraining
    editing: ShareEditing


class RecipeCritSettings(Section):
    training: RecipeCritTraining
    editing: RecipeCritEditing


class Bases(Section):
    decoder: Annotated[str, Field(min_length=1)]
    encoder_decoder: Annotated[str, Field(min_length=1)]


class FineTunedTraining(Section):
    context: Annotated[int, Field(ge=128, strict=True)]
    close_pairs_only: StrictBool
    masked_share: Share


class FineTunedSchedule(Schedule):
    dropout: StrictBool
    checks: Positive
    examples: Positive


class FineTunedEditing(Decoding):
    batch: Positive


class Steering(Section):
    step_size: Rate
    iterations: Positive
    window: Positive
    kl_scale: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    fusion: Share


class PplmEditing(FineTunedEditing, Steering):
    pass


class FineTuning(Section):
    bases: Bases
    training: FineTunedTraining
    schedules: dict[CorpusName, FineTunedSchedule]
    test_rows: dict[CorpusName, Positive]
    editing: FineTunedEditing
    pplm: Steering


class Validation(Section):
    checks: Positive
    patience: Positive
    examples: Positive


class ShareDesign(Section):
    """All that decides SHARE's weights, besides the data and the loop's settings."""

    model: Literal["share"] = "share"
    sizes: SharePreset
    training: ShareTraining


class RecipeCritDesign(Section):
    model: Literal["recipecrit"] = "recipecrit"
    sizes: RecipeCritPreset
    training: RecipeCritTraining


class FineTunedDesign(Section):
    model: FineTunedName
    base: str
    schedule: FineTunedSchedule
    training: FineTunedTraining


Design = ShareDesign | RecipeCritDesign | FineTunedDesign
Editing = ShareEditing | RecipeCritEditing | FineTunedEditing | PplmEditing


class Kind(NamedTuple):
    """What the pipeline must know of a model, besides how to build it."""

    task: str
    editing: type[Editing]
    #: Of a fine-tuned model: which of the `Bases` it is trained from.
    base: str = "decoder"
    #: The other editing settings that it is also scored with, as in the papers' tables.
    variants: Sequence[Mapping[str, Any]] = ()


MODELS: dict[ModelName, Kind] = {
    "share": Kind(
        "pairs",
        ShareEditing,
        variants=[
            *({"steps": steps} for steps in ("generated", "reworded")),
            {"min_substitute": None},
            *({"filter": on, "block": on} for on in (True, False)),
        ],
    ),
    "recipecrit": Kind(
        "critiques",
        RecipeCritEditing,
        variants=[{"steps": "generated"}, *({"stopping": r} for r in get_args(StoppingRule))],
    ),
    "gpt_multitask": Kind("pairs", FineTunedEditing),
    "gpt_end_to_end": Kind("pairs", FineTunedEditing),
    "gpt_prototype": Kind("pairs", FineTunedEditing),
    "bart_denoising": Kind("critiques", FineTunedEditing, base="encoder_decoder"),
    "gpt_denoising": Kind("critiques", FineTunedEditing),
    "pplm": Kind("critiques", PplmEditing),
}


class TrainedCorpus(Corpus):
    path: str
    preset: str
    models: Annotated[tuple[ModelName, ...], Field(min_length=1)]


class ModelSettings(PipelineSettings):
    PATHS: ClassVar = {"launcher": True}

    corpora: dict[CorpusName, TrainedCorpus]  # type: ignore[assignment]
    share: ShareSettings
    recipecrit: RecipeCritSettings
    fine_tuning: FineTuning
    validation: Validation
    launcher: tuple[str, ...]
    seed: Annotated[int, Field(ge=0, strict=True)]
    presets: dict[CorpusName, Preset]

    @model_validator(mode="after")
    def _presets_exist(self) -> Self:
        for corpus in self.corpora.values():
            if corpus.preset not in self.presets:
                raise ValueError(f"there is no preset {suggest(corpus.preset, self.presets)}")
            is_tuned = not set(corpus.models).isdisjoint(FINE_TUNED)
            if is_tuned and corpus.preset not in self.fine_tuning.schedules:
                raise ValueError(f"fine_tuning.schedules has no entry for {corpus.preset!r}")
        return self

    def preset(self, corpus: str) -> Preset:
        return self.presets[self.corpora[corpus].preset]

    def designs(self, corpus: str) -> list[Design]:
        """The design of each model that is trained on the corpus."""
        preset = self.preset(corpus)
        every: list[Design] = [
            ShareDesign(sizes=preset.share, training=self.share.training),
            RecipeCritDesign(sizes=preset.recipecrit, training=self.recipecrit.training),
        ]
        entry, tuning = self.corpora[corpus], self.fine_tuning
        every += [
            FineTunedDesign(
                model=name,
                base=getattr(tuning.bases, MODELS[name].base),
                schedule=tuning.schedules[entry.preset],
                training=tuning.training,
            )
            for name in FINE_TUNED
            if name in entry.models
        ]
        return [design for design in every if design.model in entry.models]

    def editing(self, model: ModelName) -> Editing:
        if model == "pplm":
            return PplmEditing(**dict(self.fine_tuning.editing), **dict(self.fine_tuning.pplm))
        if model in FINE_TUNED:
            return self.fine_tuning.editing
        return self.share.editing if model == "share" else self.recipecrit.editing

    def validation_of(self, design: Design) -> Validation:
        if not isinstance(design, FineTunedDesign):
            return self.validation
        own = design.schedule.model_dump(include={"checks", "examples"})
        return self.validation.model_copy(update=own)

    def test_rows(self, corpus: str, task: str) -> int | None:
        """How many test rows a task is scored on: all (None), unless one is fine-tuned."""
        entry = self.corpora[corpus]
        is_tuned = any(name in FINE_TUNED and MODELS[name].task == task for name in entry.models)
        return self.fine_tuning.test_rows.get(entry.preset) if is_tuned else None
