"""Which diets a recipe meets, the evidence for each, and which ingredients break them."""

# Each soft diet, and the nutrient that it lowers.
SOFT_DIETS = {"low_carb": "carb", "low_calorie": "calorie", "low_fat": "fat", "low_sugar": "sugar"}
