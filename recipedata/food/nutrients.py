"""The nutrients that we track, and the diets that lower them."""

from typing import NamedTuple


class Figures(NamedTuple):
    """Kilocalories, and grams of each nutrient. `carb` includes fibre and sugar."""

    calorie: float
    fat: float
    carb: float
    sugar: float


NUTRIENTS = ("calorie", "carb", "fat", "sugar")
#: Each soft diet, and the nutrient that it lowers.
SOFT_DIETS = {"low_carb": "carb", "low_calorie": "calorie", "low_fat": "fat", "low_sugar": "sugar"}
#: Each nutrient, as a sentence names it.
IN_WORDS = {"calorie": "energy", "carb": "carbohydrate", "fat": "fat", "sugar": "sugar"}

# The amounts of food for which a source may state its figures.
PER_100_G = "kcal and g per 100 g"
PER_SERVING = "kcal and g per serving"
PERCENT_PER_SERVING = "kcal and % of daily value per serving"
