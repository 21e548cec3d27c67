"""The settings of `params.yaml`, typed. That file holds their defaults and says what each does."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    StringConstraints,
    model_validator,
)

from recipedata.dataset.settings.corpora import JUST_A_PATH, RecipeCorpus
from recipedata.engine.settings import (
    Corpus,
    CorpusName,
    Ingest,
    PipelineSettings,
    Positive,
    Section,
    Share,
)
from recipedata.errors import suggest
from recipedata.food.limits import DEFAULT

Words = tuple[Annotated[str, StringConstraints(pattern=r"\w")], ...]
Size = Annotated[int, Field(ge=0, le=10**9, strict=True)]
Evidence = Literal["tag", "title", "ingredients", "nutrition"]
BuiltInDiet = Literal[
    "vegetarian", "gluten_free", "dairy_free", "low_carb", "low_calorie", "low_fat", "low_sugar"
]


class Duplicates(Section):
    min_similarity: Share
    min_ingredient_overlap: Share


class Vocabulary(Section):
    min_recipes: Positive


class Claims(Section):
    tags: Words = ()
    titles: Words = ()


class FurtherDiet(Claims):
    enabled: bool = True
    bans: Annotated[Words, Field(min_length=1)]
    marks: Words = ()


class _Numbers(Section):
    def __getitem__(self, name: str) -> float:
        return float(getattr(self, name))


class Thresholds(_Numbers):
    low_carb: NonNegativeFloat
    low_calorie: NonNegativeFloat
    low_fat: NonNegativeFloat
    low_sugar: NonNegativeFloat


class CarbGrams(_Numbers):
    food: NonNegativeFloat
    drink: NonNegativeFloat
    serving: NonNegativeFloat
    trace: NonNegativeFloat


class Nutrition(Section):
    min_cover: Share
    low: Thresholds
    high: Thresholds
    # A workspace may have been made before there were these.
    low_drink: Thresholds = Thresholds(**DEFAULT.low_drink)
    high_drink: Thresholds = Thresholds(low_carb=45, low_calorie=70, low_fat=8.75, low_sugar=11.25)
    carb_grams: CarbGrams = CarbGrams(**DEFAULT.carb_grams)


class Candidates(Section):
    routes: Annotated[tuple[Literal["name", "content"], ...], Field(min_length=1)]
    evidence: Annotated[tuple[Evidence, ...], Field(min_length=1)]
    containment: Literal["dish", "plain"]
    base: Literal["needs_edit", "untagged"]
    min_reduction: Share
    max_per_dish: Positive
    max_per_diet: Positive

    @property
    def open_routes(self) -> tuple[str, ...]:
        """Plain containment reads no dishes, which the content route needs."""
        return ("name",) if self.containment == "plain" else self.routes


class Pairs(Section):
    min_overlap: Share
    min_closeness: Share
    allow_caveats: bool
    max_per_dish: Positive
    max_total: Positive


class Splits(Section):
    evaluation_pairs: Positive
    close_only: bool
    max_targets: Positive
    max_dish_share: Share
    pinned: dict[str, str]
    outside_tests: dict[CorpusName, Annotated[Corpus, JUST_A_PATH]]


class Critiques(Section):
    vocabulary: Literal["auto", "fine", "coarse"]
    max_ingredients: Positive
    max_steps: Positive
    ingredients: Positive
    recipes: Positive
    min_plausibility: Share


class Sizes(Section):
    train: Size
    validation: Size
    test: Size


class Requests(Section):
    sizes: Sizes
    several_diets: Share
    structural: Share
    max_dish_share: Share


class MinimalEdits(Section):
    max_tried: Size


class Baselines(Section):
    score: bool


def _not_built_in(diet: str) -> str:
    if diet in get_args(BuiltInDiet):
        raise ValueError(f"{diet} is built in: give the further diet another name")
    return diet


DietName = Annotated[
    str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$"), AfterValidator(_not_built_in)
]


class Settings(PipelineSettings):
    PATHS: ClassVar = {"splits": {"pinned": True, "outside_tests": {"__all__": Corpus.PATHS}}}

    format: int
    corpora: Annotated[dict[CorpusName, RecipeCorpus], Field(min_length=1)]  # type: ignore[assignment]
    ingest: Ingest
    duplicates: Duplicates
    vocabulary: Vocabulary
    diets: dict[BuiltInDiet, Claims]
    further_diets: dict[DietName, FurtherDiet]
    nutrition: Nutrition
    candidates: Candidates
    pairs: Pairs
    splits: Splits
    critiques: Critiques
    requests: Requests
    minimal_edits: MinimalEdits
    baselines: Baselines
    seed: Annotated[int, Field(ge=0, lt=2**63, strict=True)]

    @model_validator(mode="after")
    def _pins_name_corpora(self) -> Self:
        for name in self.splits.pinned:
            if name not in self.corpora:
                raise ValueError(f"splits.pinned: there is no corpus {suggest(name, self.corpora)}")
        return self

    @property
    def enabled_diets(self) -> dict[str, FurtherDiet]:
        return {name: diet for name, diet in self.further_diets.items() if diet.enabled}

    @property
    def claims(self) -> dict[str, Claims]:
        """What claims each diet, built in or further."""
        return {**{str(name): claims for name, claims in self.diets.items()}, **self.enabled_diets}
