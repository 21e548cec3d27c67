"""The tables of the models' pipeline."""

from typing import NamedTuple

import polars as pl

from recipedata.tables.declaration import COUNT, FLAG, NUMBER, TEXT, TEXTS, Column, Table

TOKENS = pl.List(pl.UInt16)
_SPLIT = Column(TEXT, "`train`, or `validation` for early stopping.")

TRAINING_RECIPES = Table(
    "training_recipes",
    stage="encode",
    description="The recipes that a model trains or validates on, one of each cluster of reposts.",
    key=("id",),
    columns={
        "id": Column(TEXT, "The recipe."),
        "split": _SPLIT,
        "title": Column(TOKENS, "Its title's tokens."),
        "ingredients": Column(TEXTS, "Its canonical ingredients."),
        "terms": Column(TEXTS, "Its ingredients in the vocabulary of the critiques."),
        "steps": Column(TOKENS, "Its steps' tokens, with a break after each sentence."),
        "diets": Column(TEXTS, "The diets that it meets."),
        "within_limits": Column(FLAG, "Whether it is short enough for RecipeCrit."),
    },
)

TRAINING_PAIRS = Table(
    "training_pairs",
    stage="encode",
    description="The pairs and minimal edits that a model trains or validates on.",
    key=("pair_id",),
    columns={
        "pair_id": Column(TEXT, "The pair."),
        "split": _SPLIT,
        "diet": Column(TEXT, "The diet that the target meets."),
        "close": Column(FLAG, "Whether the target is a close edit of the base."),
        "base_id": Column(TEXT, "The base recipe. That of a minimal edit is its target's."),
        "target_id": Column(TEXT, "The target recipe."),
        "title": Column(TOKENS, "The tokens of the base's title."),
        "base": Column(TEXTS, "The base's ingredients."),
        "target": Column(TEXTS, "The target's ingredients, by the base's names where it has them."),
    },
)

IS_MINIMAL = pl.col("base_id") == pl.col("target_id")

TRAINING_SUBSTITUTIONS = Table(
    "training_substitutions",
    stage="encode",
    description="The release's substitutions, which SHARE's denoising reverses.",
    key=("diet", "ingredient", "substitute"),
    columns={
        "diet": Column(TEXT, "The diet."),
        "ingredient": Column(TEXT, "The ingredient to replace."),
        "substitute": Column(TEXT, "What takes its place."),
    },
)

TRAINING_TEXTS = Table(
    "training_texts",
    stage="encode",
    description="The text of the training recipes and of the pairs' recipes, for fine-tuning.",
    key=("id",),
    columns={
        "id": Column(TEXT, "The recipe."),
        "split": _SPLIT,
        "title": Column(TEXT, "Its title."),
        "steps": Column(TEXTS, "Its steps."),
    },
)

TRAINING_REVISIONS = Table(
    "training_revisions",
    stage="encode",
    description="What the reviser learns from: a change, and the text to write for it.",
    key=("source", "number"),
    columns={
        "source": Column(TEXT, "The recipe or the minimal edit that the row was made from."),
        "number": Column(COUNT, "Its place among that source's rows."),
        "id": Column(TEXT, "The recipe that has the text to write."),
        "split": _SPLIT,
        "prompt": Column(TEXTS, "The change, and then the text to make it in."),
        "written": Column(
            TEXTS, "The line, the sentences or the answer. `-` leaves a sentence out."
        ),
    },
)

PREDICTIONS = Table(
    "model_predictions",
    stage="predict",
    description="What each editor made of each test pair or critique.",
    key=("task", "editor", "example"),
    columns={
        "task": Column(TEXT, "`pairs` or `critiques`."),
        "editor": Column(TEXT, "A model, a model with other settings, or a baseline."),
        "example": Column(TEXT, "The `pair_id` or the `critique_id`."),
        "ingredients": Column(TEXTS, "The edited list."),
        "steps": Column(TEXTS, "The edited steps."),
    },
)

SCORES = Table(
    "model_scores",
    stage="score",
    description="Each editor's scores on the test split, as `recipedata evaluate` gives them.",
    key=("task", "editor", "group", "metric"),
    columns={
        "task": Column(TEXT, "`pairs` or `critiques`."),
        "editor": Column(TEXT, "The editor."),
        "group": Column(TEXT, "`all`, a diet or an action."),
        "metric": Column(TEXT, "The metric's key."),
        "score": Column(NUMBER, "From 0 to 1."),
        "low": Column(NUMBER, "The lower end of its 95% interval, for the group `all`."),
        "high": Column(NUMBER, "The upper end."),
        "p_value": Column(NUMBER, "For a baseline, of the paired test against the first model."),
        "sample_of": Column(COUNT, "The test split's size, if only a sample of it was scored."),
    },
)

SHOWN_ANSWERS = Table(
    "shown_answers",
    stage="score",
    description="The edit score and its findings, for each answer that the report shows.",
    key=("task", "editor", "example"),
    columns={
        **PREDICTIONS.columns,
        "score": Column(NUMBER, "From 0 to 1."),
        "findings": Column(TEXTS, "The score's findings in words, the costliest first."),
        "points": Column(pl.List(NUMBER), "What each finding took from a score of 1."),
    },
)

ENCODED = (
    TRAINING_RECIPES,
    TRAINING_PAIRS,
    TRAINING_SUBSTITUTIONS,
    TRAINING_REVISIONS,
    TRAINING_TEXTS,
)
TABLES = (*ENCODED, PREDICTIONS, SCORES, SHOWN_ANSWERS)


class Encoded(NamedTuple):
    """The tables of `encode`. Only a fine-tuned model is given the texts."""

    recipes: pl.DataFrame
    pairs: pl.DataFrame
    substitutions: pl.DataFrame
    revisions: pl.DataFrame
    texts: pl.DataFrame = TRAINING_TEXTS.empty()


def by_split(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    return rows.filter(split="train").rechunk(), rows.filter(split="validation").rechunk()
