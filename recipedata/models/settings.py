"""The settings of `models/params.yaml`, typed. That file holds their defaults."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, StrictBool, model_validator

from recipedata.errors import suggest
from recipedata.settings import Corpus, CorpusName, PipelineSettings, Positive, Section, Share

WEIGHTS = "model.safetensors"

ModelName = Literal["share", "recipecrit"]
MODELS: tuple[ModelName, ...] = get_args(ModelName)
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


class SharePreset(Section):
    list_network: Network
    step_network: Writer
    denoising: Schedule
    pairs: Schedule
    steps: Schedule


class RecipeCritPreset(Section):
    latent: Positive
    list_network: Network
    step_network: Writer
    ingredients: Schedule
    steps: Schedule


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
    steps: Literal["generated", "reworded"]


class RecipeCritEditing(Decoding):
    stopping: StoppingRule
    step_size: Rate
    decay: Share
    max_iterations: Positive
    patience: Positive
    difference: Rate
    l1: Rate


class ShareSettings(Section):
    training: ShareTraining
    editing: ShareEditing


class RecipeCritSettings(Section):
    training: RecipeCritTraining
    editing: RecipeCritEditing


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


Design = ShareDesign | RecipeCritDesign
Editing = ShareEditing | RecipeCritEditing


class TrainedCorpus(Corpus):
    path: str
    preset: str
    models: Annotated[tuple[ModelName, ...], Field(min_length=1)]


class ModelSettings(PipelineSettings):
    PATHS: ClassVar = {"launcher": True}

    corpora: dict[CorpusName, TrainedCorpus]  # type: ignore[assignment]
    share: ShareSettings
    recipecrit: RecipeCritSettings
    validation: Validation
    launcher: tuple[str, ...]
    seed: Annotated[int, Field(ge=0, strict=True)]
    presets: dict[CorpusName, Preset]

    @model_validator(mode="after")
    def _presets_exist(self) -> Self:
        for corpus in self.corpora.values():
            if corpus.preset not in self.presets:
                raise ValueError(f"there is no preset {suggest(corpus.preset, self.presets)}")
        return self

    def preset(self, corpus: str) -> Preset:
        return self.presets[self.corpora[corpus].preset]

    def designs(self, corpus: str) -> list[Design]:
        """Of the models that are trained on a corpus."""
        preset = self.preset(corpus)
        every: list[Design] = [
            ShareDesign(sizes=preset.share, training=self.share.training),
            RecipeCritDesign(sizes=preset.recipecrit, training=self.recipecrit.training),
        ]
        return [design for design in every if design.model in self.corpora[corpus].models]

    def editing(self, model: ModelName) -> Editing:
        return self.share.editing if model == "share" else self.recipecrit.editing
