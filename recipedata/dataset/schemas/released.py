"""The tables of a release. Their names and columns are public: add to them, never take away."""

import polars as pl

from recipedata.dataset.schemas.build import (
    CANDIDATES,
    COARSE_CONTENTS,
    CONTENTS,
    DERIVED,
    FIGURES,
    GROUPS,
    LABELS,
    RECIPE_ID,
    RECORDS,
    STANDINGS,
)
from recipedata.tables.declaration import COUNT, FLAG, NUMBER, TEXT, TEXTS, Column, Table

RECIPES = Table(
    "recipes",
    stage="release",
    description="Every recipe that was not rejected, reposts included.",
    key=("id",),
    columns={
        "id": RECORDS.columns["id"]._replace(refers_to=RECORDS),
        "title": RECORDS.columns["title"],
        "lines": RECORDS.columns["lines"],
        "ingredients": CONTENTS.columns["ingredients"],
        "coarse_ingredients": COARSE_CONTENTS.columns["coarse_ingredients"],
        "steps": RECORDS.columns["steps"],
        "diets": STANDINGS.columns["diets"],
        "allergens": STANDINGS.columns["allergens"],
        "complete": RECORDS.columns["complete"],
        "servings": RECORDS.columns["servings"],
        **FIGURES,
        "split": Column(
            TEXT, "`train`, `validation` or `test`. A `family` has the same split in every config."
        ),
        "partition": GROUPS.columns["partition"],
        "within_limits": Column(FLAG, "Whether it is short enough for RecipeCrit's corpus."),
        "cluster": GROUPS.columns["cluster"],
        "family": GROUPS.columns["family"],
        "trainable": Column(FLAG, "Whether a model may train on it: its `split` is `train`."),
        **{name: RECORDS.columns[name] for name in ("source", "source_id", "url", "tags")},
    },
)

REJECTS = Table(
    "rejects",
    stage="ingest",
    description="The source records that are not in `recipes`, and why.",
    key=("file", "position"),
    columns={
        "file": RECORDS.columns["file"],
        "position": RECORDS.columns["position"],
        "id": Column(
            TEXT, "The source's id. Null if it has none, or if it may name an excluded recipe."
        ),
        "reason": Column(TEXT, "The reason's code."),
        "detail": Column(TEXT, "The reason in words."),
    },
)

VOCABULARY = Table(
    "vocabulary",
    stage="vocabulary",
    description="SHARE's fine vocabulary: the canonical ingredients that enough recipes have.",
    key=("ingredient",),
    columns={
        "index": Column(COUNT, "Its position, from 0, commonest first."),
        "ingredient": Column(TEXT, "The ingredient."),
        "recipes": Column(COUNT, "How many recipes have it."),
        "recognised": Column(
            FLAG, "Whether the lexicon has it. If not, we do not know which diets it fits."
        ),
    },
)

COARSE_VOCABULARY = Table(
    "coarse_vocabulary",
    stage="vocabulary",
    description="Inverse Cooking's vocabulary, which RecipeCrit uses. It merges peanut butter "
    "with butter, so it says nothing about diets.",
    key=("ingredient",),
    columns={
        "index": Column(COUNT, "Its position, from 0."),
        "ingredient": Column(TEXT, "The cluster's shortest name."),
        "members": Column(TEXTS, "The names in the cluster."),
    },
)

BANNED = Table(
    "banned",
    stage="diets",
    description="The vocabulary's ingredients that break, or may break, a diet that bans foods.",
    key=("diet", "ingredient"),
    columns={
        "diet": Column(TEXT, "The diet."),
        "ingredient": Column(TEXT, "The ingredient.", refers_to=VOCABULARY),
        "status": Column(TEXT, "`violates`, or `depends` where it varies by brand."),
        "reason": Column(TEXT, "Why, from the lexicon."),
    },
)

CONFLICTS = Table(
    "conflicts",
    stage="diets",
    description="The diets that a recipe's tag or title claims, but that we could not confirm.",
    key=("id", "diet"),
    columns={
        "id": RECIPE_ID,
        "diet": Column(TEXT, "The diet."),
        "claim": Column(TEXT, "`tag` or `title`."),
        "reason": Column(
            TEXT,
            "`violating_line`, `violating_step`, `unknown_line`, `incomplete_list`, "
            "`not_english`, or for a soft diet `high_figure`.",
        ),
        "text": Column(TEXT, "The first line or step that contradicts the claim."),
        "detail": Column(TEXT, "What is wrong with it."),
    },
)


def _side(side: str, ingredients: str) -> dict[str, Column]:
    return {
        f"{side}_id": Column(TEXT, f"The {side} recipe.", refers_to=RECORDS),
        f"{side}_title": Column(TEXT, "Its title."),
        f"{side}_lines": Column(TEXTS, "Its ingredient lines as written."),
        f"{side}_ingredients": Column(TEXTS, ingredients),
        f"{side}_steps": Column(TEXTS, "Its steps."),
    }


PAIRS = Table(
    "pairs",
    stage="pairs",
    description="RecipePairs: a base recipe, and a version of the dish that meets a diet.",
    key=("pair_id",),
    columns={
        "pair_id": Column(TEXT, "A hash of the base's id, the target's id and the diet."),
        "split": Column(TEXT, "`train`, `validation` or `test`."),
        "diet": Column(TEXT, "The diet that the target meets."),
        "dish": CANDIDATES.columns["dish"],
        "evidence": Column(
            TEXT,
            "How we know that the target meets the diet: `tag`, `title`, `ingredients` or "
            "`nutrition`.",
        ),
        **{name: CANDIDATES.columns[name] for name in ("route", "overlap", "closeness")},
        "close": Column(FLAG, "Whether `closeness` reaches `pairs.min_closeness`, with no flaw."),
        "added": Column(
            TEXTS, "The foods that only the target has, named as `overlap` compares them."
        ),
        "removed": Column(
            TEXTS, "The foods that only the base has, named as `overlap` compares them."
        ),
        "caveats": Column(
            TEXTS,
            "The target's lines and steps that may break the diet, such as a food that varies by "
            "brand.",
        ),
        "caveat_reasons": LABELS.columns["caveat_reasons"],
        **_side("base", "Its ingredients."),
        **_side(
            "target", "Its ingredients, without banned alternatives and banned optional foods."
        ),
    },
)

CRITIQUES = Table(
    "critiques",
    stage="critiques",
    description="RecipeCrit's task: add an ingredient to a test recipe, or remove one.",
    key=("critique_id",),
    columns={
        "critique_id": Column(TEXT, "A hash of the next four columns."),
        "recipe_id": RECIPE_ID,
        "vocabulary": Column(TEXT, "`fine` or `coarse`."),
        "ingredient": Column(TEXT, "The ingredient to add or remove."),
        "action": Column(TEXT, "`add` or `remove`."),
        "plausibility": Column(
            NUMBER,
            "For an addition, how well the ingredient goes with the recipe's foods, by "
            "co-occurrence. It is a percentile from 0 to 1 among the train recipes that have the "
            "ingredient. Null for a removal.",
        ),
        "title": RECORDS.columns["title"],
        "lines": RECORDS.columns["lines"],
        "ingredients": Column(TEXTS, "The unedited recipe's ingredients, in that vocabulary."),
        "steps": Column(TEXTS, "Its steps, a sentence each."),
        "masked_steps": Column(
            pl.List(pl.UInt32), "For a removal, the steps that mention the ingredient, from 0."
        ),
    },
)

REQUESTS = Table(
    "requests",
    stage="critiques",
    description="A recipe, and the diets that it is to be made to meet. There is no target.",
    key=("request_id",),
    columns={
        "request_id": Column(TEXT, "A hash of the recipe's id and the diets."),
        "split": PAIRS.columns["split"],
        "recipe_id": RECIPE_ID,
        "dish": Column(TEXT, "The dish that the title names."),
        "diets": Column(TEXTS, "The diets to meet. The recipe breaks each of them."),
        "difficulty": Column(
            TEXT,
            "`structural` if a food that holds the dish together must change, such as the flour "
            "of a bake or the meat of a meat dish. Otherwise `simple` for one food, and "
            "`moderate` for several.",
        ),
        **{name: RECIPES.columns[name] for name in ("title", "lines", "ingredients", "steps")},
    },
)

MINIMAL_EDITS = Table(
    "minimal_edits",
    stage="critiques",
    description="A real recipe that uses a substitute, and a base that a program derived from it "
    "by putting the usual food back.",
    key=DERIVED.key,
    columns={name: column for name, column in DERIVED.columns.items() if name != "reason"},
)

SUBSTITUTIONS = Table(
    "substitutions",
    stage="baselines",
    description="What to use in place of an ingredient on a diet. Of an ingredient's "
    "substitutes from one source, the best comes first.",
    key=("diet", "ingredient", "substitute", "source"),
    columns={
        "diet": Column(TEXT, "The diet."),
        "ingredient": Column(TEXT, "The ingredient to replace."),
        "substitute": Column(TEXT, "What takes its place."),
        "source": Column(
            TEXT, "`rule`, which is model-written, or `mined` from close train pairs."
        ),
        "support": Column(
            COUNT, "How many train pairs of the diet remove the ingredient and add the substitute."
        ),
        "note": Column(TEXT, "What a cook must do differently, or null."),
    },
)

OVERRIDES = Table(
    "overrides",
    stage="release",
    description="The corrections to the lexicon with which this release was built.",
    key=("name",),
    columns={
        "name": Column(TEXT, "The food."),
        "facts": Column(TEXTS, "What `overrides.csv` says of it, each as `column: value`."),
    },
)

#: The columns that hold a recipe's id, in any config.
RECIPE_IDS = ("id", "recipe_id", "base_id", "target_id", "cluster", "family")

CONFIGS = (
    *(RECIPES, VOCABULARY, COARSE_VOCABULARY, BANNED, PAIRS, CRITIQUES, REQUESTS),
    *(MINIMAL_EDITS, SUBSTITUTIONS, CONFLICTS, REJECTS, OVERRIDES),
)
