"""The limits of the soft diets: what a workspace sets, and what holds outside one."""

from typing import NamedTuple, Protocol

#: The least share of the food lines that must have figures.
MIN_COVER = 0.8


class Numbers(Protocol):
    def __getitem__(self, name: str, /) -> float: ...


class Limits(Protocol):
    """The `nutrition` settings of `params.yaml`, which says what each means."""

    @property
    def min_cover(self) -> float: ...
    @property
    def low(self) -> Numbers: ...
    @property
    def low_drink(self) -> Numbers: ...
    @property
    def carb_grams(self) -> Numbers: ...


class _Defaults(NamedTuple):
    min_cover: float
    low: dict[str, float]
    low_drink: dict[str, float]
    carb_grams: dict[str, float]


DEFAULT = _Defaults(
    MIN_COVER,
    low={"low_carb": 26, "low_calorie": 120, "low_fat": 3, "low_sugar": 5},
    low_drink={"low_carb": 26, "low_calorie": 20, "low_fat": 1.5, "low_sugar": 2.5},
    carb_grams={"food": 6, "drink": 2.5, "serving": 20, "trace": 2.5},
)
