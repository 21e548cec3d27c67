"""The tables that stages pass to each other under `build/`. They are private to the pipeline."""

import polars as pl

from recipedata.food.allergens import ALLERGENS
from recipedata.food.nutrients import NUTRIENTS
from recipedata.tables.declaration import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    TEXTS,
    Column,
    Table,
)

RECORDS = Table(
    "records",
    stage="ingest",
    description="The source's recipes that were not rejected, with their text repaired.",
    key=("id",),
    columns={
        "id": Column(TEXT, "The source's id, after the source's name where several are joined."),
        "source": Column(TEXT, "The source's name in `params.yaml`, or else its layout's."),
        "source_id": Column(TEXT, "Its id in that source."),
        "url": Column(TEXT, "Its web address as the source gives it, or null."),
        "layout": Column(TEXT, "The code of its file's layout."),
        "file": Column(TEXT, "The name of the file that it came from."),
        "position": Column(COUNT, "Which record of that file it is, from 1."),
        "title": Column(TEXT, "The title."),
        "lines": Column(TEXTS, "The ingredient lines as written, headings and blanks included."),
        "steps": Column(TEXTS, "The steps as written, except those without a letter."),
        "tags": Column(TEXTS, "The source's tags."),
        "partition": Column(TEXT, "The source's partition, or null."),
        "complete": Column(FLAG, "Whether the source lists every ingredient of its recipes."),
        "trusts_claims": Column(
            FLAG, "Whether a claim to a hard diet can stand although the list is incomplete."
        ),
        "servings": Column(NUMBER, "How many it serves, by the source, or null."),
        "nutrition_basis": Column(TEXT, "What the nutrients are measured in. Only equals compare."),
        **{name: Column(NUMBER, f"The source's {name} figure, or null.") for name in NUTRIENTS},
    },
)
RECIPE_ID = Column(TEXT, "The recipe.", refers_to=RECORDS)

DETECTIONS = Table(
    "detections",
    stage="ingest",
    description="What the coarse vocabulary counts: every source record that has a partition, "
    "before any repair or rejection.",
    key=("file", "position"),
    columns={
        "id": Column(TEXT, "The source's id, or null."),
        "file": RECORDS.columns["file"],
        "position": RECORDS.columns["position"],
        "partition": Column(TEXT, "The source's partition."),
        "detected": Column(FLAG, "Whether `texts` are detected names rather than lines."),
        "texts": Column(TEXTS, "The valid names of `det_ingrs.json`, or without it the lines."),
        "steps": Column(COUNT, "The steps that are not empty and do not start with a digit."),
        "step_characters": Column(COUNT, "The length of those steps."),
    },
)

READINGS = Table(
    "readings",
    stage="normalize",
    description="How each distinct line was read. Each hard diet D adds `D`, `D_reason`, "
    "`D_keeps` and `D_asked`.",
    key=("line",),
    columns={
        "line": Column(TEXT, "The line."),
        "count": Column(COUNT, "How often the recipes have it."),
        "kind": Column(TEXT, "Food, blank, heading, note or equipment."),
        "name": Column(TEXT, "The food as the line words it."),
        "ingredients": Column(TEXTS, "Its lexicon entries."),
        "unrecognised": Column(TEXTS, "The cleaned names of foods that the lexicon lacks."),
        "named": Column(TEXTS, "The entries that only a purpose or a note in it names."),
        "allergens_contains": Column(TEXTS, "The allergens that its foods contain."),
        "allergens_may_contain": Column(
            TEXTS, "Those that depend on a brand, a choice or a warning on the line."
        ),
        "allergens_unknown": Column(
            TEXTS, "All others, if it has an unrecognised food or stands for another recipe."
        ),
    },
    open_ended=True,
)

CONTENTS = Table(
    "contents",
    stage="normalize",
    description="What each recipe is made of.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        "ingredients": Column(
            TEXTS,
            "Canonical ingredients in the order of the lines, each once. Rare foods are kept, "
            "and unrecognised ones are listed by their cleaned names.",
        ),
        "choices": Column(
            pl.List(pl.UInt32),
            "For each ingredient that is only one of a line's alternatives, that line's number "
            "from 1. It is 0 for any other.",
        ),
        "weights": Column(pl.List(pl.UInt32), "For each ingredient, its whole grams, or 0."),
        "food_lines": Column(COUNT, "Lines that name food."),
        "skipped_lines": Column(COUNT, "Blanks, headings, notes and equipment."),
        "sentences": Column(COUNT, "Sentences in the steps."),
    },
)

AMOUNTS = pl.List(pl.Struct({"quantity": pl.Float64, "up_to": pl.Float64, "unit": pl.String}))
_MEASURES = {
    "calorie": "Kilocalories",
    "carb": "Grams of carbohydrate",
    "fat": "Grams of fat",
    "sugar": "Grams of sugar",
}
FIGURES = {
    "amounts": Column(
        pl.List(AMOUNTS), "For each line, each `quantity`, its `up_to` and its `unit`."
    ),
    "grams": Column(pl.List(NUMBER), "For each line, its estimated weight in the dish, or null."),
    **{
        f"{n}_per_100g": Column(NUMBER, f"{what} in 100 g, or null.")
        for n, what in _MEASURES.items()
    },
    "per_100g_from": Column(TEXT, "Where those figures come from: `source`, `estimate` or null."),
    **{
        f"{n}_per_serving": Column(NUMBER, f"{what} in a serving, or null.")
        for n, what in _MEASURES.items()
    },
    "per_serving_from": Column(
        TEXT, "Where those figures come from: `source`, `estimate` or null."
    ),
    "nutrition_cover": Column(NUMBER, "The share of its food lines that we could weigh."),
}
"""The columns of `nutrition` that are released with the recipes."""

NUTRITION = Table(
    "nutrition",
    stage="normalize",
    description="Each recipe's amounts and nutrition.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        **FIGURES,
        "is_drink": Column(FLAG, "Whether the soft diets' limits for drinks apply to it."),
        **{
            f"estimated_{n}": Column(NUMBER, "Our own figure for 100 g, or null.")
            for n in NUTRIENTS
        },
    },
)

SIGNATURES = Table(
    "signatures",
    stage="deduplicate",
    description="MinHash signatures, from which likely copies are found.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        "ingredient_signature": Column(pl.Binary(), "The signature of the ingredients."),
        "step_signature": Column(pl.Binary(), "The signature of the steps' word pairs."),
    },
)

GROUPS = Table(
    "groups",
    stage="deduplicate",
    description="Which recipes are copies of each other.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        "cluster": Column(TEXT, "Its group of reposts, named by their smallest id.", RECORDS),
        "family": Column(
            TEXT,
            "Its group of reposts and lightly edited copies, named by their smallest id.",
            RECORDS,
        ),
        "partition": Column(
            TEXT,
            "`train`, `validation` or `test`: as the source gives it, or else drawn from a "
            "hash of `family`.",
        ),
    },
)

OUTSIDE_COPIES = Table(
    "outside_copies",
    stage="pairs",
    description="The recipes that are copies of those in an outside test set, or of pinned ones.",
    key=("test_set", "id", "recipe_id"),
    columns={
        "test_set": Column(TEXT, "Its name under `splits.outside_tests`, or `splits.pinned`."),
        "id": Column(TEXT, "The outside recipe."),
        "recipe_id": RECIPE_ID,
        "similarity": Column(NUMBER, "The mean overlap of their ingredients and of their steps."),
    },
)

RARE_INGREDIENTS = Table(
    "rare_ingredients",
    stage="vocabulary",
    description="The ingredients that the fine vocabulary leaves out.",
    key=("ingredient",),
    columns={
        "ingredient": Column(TEXT, "The ingredient."),
        "recipes": Column(COUNT, "How many recipes have it."),
        "reason": Column(TEXT, "Why it is left out."),
    },
)

COARSE_CONTENTS = Table(
    "coarse_contents",
    stage="vocabulary",
    description="Each recipe in the coarse vocabulary.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        "coarse_ingredients": Column(TEXTS, "Its entries of the coarse vocabulary, if any."),
    },
)

REFERENCES = Table(
    "references",
    stage="diets",
    description="The lines that stand for another recipe, where that changes their verdict.",
    key=("line", "diet"),
    columns={
        "line": Column(TEXT, "The line."),
        "diet": Column(TEXT, "The hard diet."),
        "verdict": Column(TEXT, "The other recipe's verdict."),
        "reason": Column(TEXT, "Why it is not `ok`, or null."),
    },
)

STANDINGS = Table(
    "standings",
    stage="diets",
    description="Where each recipe stands with the diets.",
    key=("id",),
    columns={
        "id": RECIPE_ID,
        "tagged": Column(TEXTS, "The diets that the source's tags claim, withdrawn ones too."),
        "claimed": Column(TEXTS, "The diets that its tags or its title claim."),
        "violated": Column(TEXTS, "The hard diets that one of its lines violates."),
        "diets": Column(
            TEXTS,
            "The diets that it meets. A diet that bans foods needs a complete ingredient list "
            "(or, in the published RecipePairs, a tag or title that names the diet), no line "
            "that violates it or is unrecognised, and English steps that use no banned food.",
        ),
        "allergens": Column(
            pl.Struct(dict.fromkeys(ALLERGENS, TEXT)),
            "For each of the fifteen allergens of US and EU law: `contains`, `may_contain`, "
            "`unknown` or `not_found`. These are estimates, and `not_found` does not mean safe.",
        ),
        "is_english": Column(FLAG, "Whether its steps are in English."),
    },
)

LABELS = Table(
    "labels",
    stage="diets",
    description="Each diet that a recipe meets, and how we know.",
    key=("id", "diet"),
    columns={
        "id": RECIPE_ID,
        "diet": Column(TEXT, "The diet."),
        "evidence": Column(
            TEXTS, "Any of `tag`, `title`, `ingredients` and `nutrition`, in that order."
        ),
        "ingredients": Column(TEXTS, "Its ingredients, as a cook on this diet buys them."),
        "caveats": Column(TEXTS, "The lines and steps that need care on this diet."),
        "caveat_reasons": Column(TEXTS, "For each caveat, the food and why it is doubtful."),
    },
)

PAIR_KEY = {"base_id": RECIPE_ID, "target_id": RECIPE_ID, "diet": Column(TEXT, "The diet.")}

CANDIDATES = Table(
    "candidates",
    stage="candidates",
    description="Every pair that was considered, with its scores.",
    key=tuple(PAIR_KEY),
    columns={
        **PAIR_KEY,
        "dish": Column(TEXT, "The dish that the base's title names."),
        "evidence": Column(TEXT, "The first selected evidence for the target's diet, or null."),
        "route": Column(
            TEXT,
            "How the pair was found: `name` if by the titles or in the published pairs, and "
            "otherwise `content`, by the dish and the ingredients.",
        ),
        "overlap": Column(
            NUMBER,
            "The intersection over union of the two recipes' foods. Near-identical foods, such "
            "as salt and kosher salt, count as one.",
        ),
        "closeness": Column(
            NUMBER,
            "The estimated chance that a cook would accept the target as the base recipe, edited "
            "to fit the diet.",
        ),
        "has_caveats": Column(FLAG, "Whether the target has caveats for the diet."),
        "reason": Column(TEXT, "Why it can be no pair at any threshold, or null."),
    },
)

UNUSABLE_PAIRS = Table(
    "unusable_pairs",
    stage="candidates",
    description="The published pairs that cannot be scored.",
    key=("position",),
    columns={
        "position": Column(COUNT, "Which row of the published file it is, from 1."),
        "base_id": Column(TEXT, "Its base."),
        "target_id": Column(TEXT, "Its target."),
        "reason": Column(TEXT, "`unknown_recipe` or `no_diet`."),
    },
)

DROPPED_PAIRS = Table(
    "dropped_pairs",
    stage="pairs",
    description="The sound candidates that a threshold, a cap, the split or a review removed.",
    key=tuple(PAIR_KEY),
    columns={**PAIR_KEY, "reason": Column(TEXT, "Why it was dropped.")},
)

HELD_OUT = Table(
    "held_out",
    stage="pairs",
    description="The families in validation and in test, for every config. The rest are in train.",
    key=("family",),
    columns={"family": RECIPE_ID, "split": Column(TEXT, "`validation` or `test`.")},
)

_DERIVED_SIDES = {
    "base": ("The derived base's", "Its ingredients."),
    "target": ("The real recipe's", "Its ingredients, without banned alternatives and options."),
}
DERIVED = Table(
    "derived",
    stage="critiques",
    description="Each recipe that was tried for a minimal edit, with its base if it has one.",
    key=("recipe_id", "diet"),
    columns={
        "recipe_id": RECIPE_ID._replace(description="The real recipe, which is the target."),
        "split": Column(TEXT, "`train`, `validation` or `test`: that of the real recipe."),
        "diet": Column(TEXT, "The diet that the base breaks."),
        "substitutes": Column(TEXTS, "The kinds of substitute that were turned back."),
        **{
            f"{side}_{name}": column
            for side, (whose, ingredients) in _DERIVED_SIDES.items()
            for name, column in {
                "title": Column(TEXT, f"{whose} title."),
                "lines": Column(TEXTS, "Its ingredient lines."),
                "ingredients": Column(TEXTS, ingredients),
                "steps": Column(TEXTS, "Its steps."),
            }.items()
        },
        "reason": Column(TEXT, "Why it has no base, or null."),
    },
)
