"""Turns a release's train and validation rows into tokens, and gives their vocabulary."""

import math
from collections.abc import Iterator
from itertools import starmap

import polars as pl

from recipedata.editors.trained.tables import IS_MINIMAL, TOKENS, TRAINING_TEXTS
from recipedata.editors.trained.tokens import Tokens
from recipedata.editors.trained.vocabulary import Foods, Vocabulary
from recipedata.errors import RecipeDataError
from recipedata.food.coarse import members_of
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.steps.sentences import sentences
from recipedata.release import Release
from recipedata.tables.declaration import FLAG, TEXT, TEXTS
from recipedata.tables.hashing import stable_hash
from recipedata.tables.reasons import first_true

SPLITS = ("train", "validation")
#: Tokens are learned from about this many train recipes, evenly spaced.
_SAMPLE = 20_000
#: The reviser's rows are made from at most this many recipes, and as many minimal edits.
_REVISED = 30_000
_EDITS = {
    **dict.fromkeys(("pair_id", "split", "diet", "base_id", "target_id", "base_title"), TEXT),
    **dict.fromkeys(
        ("base_ingredients", "target_ingredients", "base_lines", "target_lines"), TEXTS
    ),
    "close": FLAG,
}


def learn_vocabulary(release: Release, tokens: int) -> Vocabulary:
    foods = Foods(release.read("vocabulary", ["train"], "ingredient")["ingredient"].to_list())
    if "train" not in release.splits("recipes") or not len(foods):
        raise RecipeDataError(
            f"{release} has no train recipes or no vocabulary. Build it from more recipes, or "
            "lower vocabulary.min_recipes in params.yaml."
        )
    recipes = release.scan("recipes", "train")
    every = math.ceil(recipes.select(pl.len()).collect().item() / _SAMPLE)
    texts = recipes.gather_every(every).select(pl.concat_list("title", "ingredients", "steps"))
    learned = Tokens.learn(texts.collect().to_series().explode().drop_nulls(), tokens)
    diets = release.read("pairs", None, "diet")["diet"].unique().sort().to_list()
    return Vocabulary(learned, foods, _coarse_terms(release) or foods, diets)


def _coarse_terms(release: Release) -> Foods | None:
    if "coarse" not in release.read("critiques", ["test"], "vocabulary")["vocabulary"]:
        return None
    coarse = release.read("coarse_vocabulary", ["train"]).remove(
        pl.col("ingredient").is_in(["<end>", "<pad>"])
    )
    return Foods(coarse["ingredient"].to_list(), members_of(coarse))


def screen_recipes(release: Release) -> pl.DataFrame:
    """Each recipe's id, with the `reason` that no model reads it, or null."""
    reason = first_true(
        test_split=pl.col("split") == "test",
        repost=~pl.col("cluster").is_first_distinct(),
        no_steps=pl.col("steps").list.len() == 0,
        no_ingredients=pl.col("ingredients").list.len() == 0,
    )
    return release.scan("recipes").select("id", reason=reason).collect()


def encode_recipes(
    release: Release, ids: pl.Series, vocabulary: Vocabulary
) -> Iterator[pl.DataFrame]:
    """A shard for each of the release's files."""
    tokens, is_coarse = vocabulary.tokens, bool(vocabulary.terms.members)
    for part in release.parts("recipes", SPLITS):
        rows = part.filter(pl.col("id").is_in(ids.implode())).collect()
        steps = rows.select(sentences(pl.col("steps"))).to_series().to_list()
        yield rows.with_columns(
            title=_titles(rows["title"], tokens),
            steps=pl.Series(tokens.of_texts(steps), dtype=TOKENS),
            terms="coarse_ingredients" if is_coarse else "ingredients",
        )


def texts_of(release: Release, ids: pl.Series) -> Iterator[pl.DataFrame]:
    for part in release.parts("recipes", SPLITS):
        rows = part.filter(pl.col("id").is_in(ids.implode()))
        yield rows.select(*TRAINING_TEXTS.columns).collect()


def edits_of(release: Release) -> pl.DataFrame:
    """The train and validation pairs, and the minimal edits in the same form."""
    parts = release.parts("pairs", SPLITS)
    if release.has_manifest and release.manifest.true_format == 1:
        # Its critiques were drawn without regard to the pairs' splits.
        recipes = release.scan("recipes").select("id", "split")
        for side in ("base_id", "target_id"):
            splits = recipes.rename({"id": side})
            parts = [
                part.join(splits, [side, "split"], "semi", maintain_order="left") for part in parts
            ]
    name = pl.format("{}:{}", "recipe_id", "diet")
    for part in release.parts("minimal_edits", SPLITS):
        parts.append(part.with_columns(pair_id=name, base_id="recipe_id", target_id="recipe_id"))
    # A release may be from before pairs had their lines, or were told apart.
    edits = pl.concat([pl.LazyFrame(schema=_EDITS), *parts], how="diagonal_relaxed")
    return edits.select(*_EDITS).with_columns(pl.col("close").fill_null(True)).collect()


def revision_sources(release: Release, ids: pl.Series, edits: pl.DataFrame) -> pl.DataFrame:
    """Samples of the recipes with those ids and of the minimal edits, for `revisions_of`."""
    recipes = pl.concat(release.parts("recipes", SPLITS)).filter(pl.col("id").is_in(ids.implode()))
    parts = [
        recipes.select("id", "split", "title", "lines", "steps", "ingredients", source="id"),
        edits.lazy()
        .filter(IS_MINIMAL)
        .select(
            "split",
            "diet",
            "base_lines",
            id="target_id",
            title="base_title",
            lines="target_lines",
            source="pair_id",
        ),
    ]
    shuffled = (part.drop_nulls("lines").sort(stable_hash("source")) for part in parts)
    return pl.concat([part.head(_REVISED) for part in shuffled], how="diagonal").collect()


def encode_pairs(edits: pl.DataFrame, vocabulary: Vocabulary, lexicon: Lexicon) -> pl.DataFrame:
    pairs = edits.rename({"base_ingredients": "base", "target_ingredients": "target"})
    purchase = lexicon.purchase

    def in_the_bases_words(base: list[str], target: list[str]) -> list[str]:
        """Salt for kosher salt is no edit, and a model should not learn it as one."""
        names = {purchase(food): food for food in base}
        for food in target:
            is_known = vocabulary.foods.id(purchase(food)) is not None
            names.setdefault(purchase(food), purchase(food) if is_known else food)
        return [names[bought] for bought in dict.fromkeys(map(purchase, target))]

    targets = list(starmap(in_the_bases_words, pairs.select("base", "target").iter_rows()))
    titles = _titles(pairs["base_title"], vocabulary.tokens)
    return pairs.with_columns(title=titles, target=pl.Series(targets, dtype=TEXTS))


def _titles(titles: pl.Series, tokens: Tokens) -> pl.Series:
    return pl.Series([list(tokens.of_name(title)) for title in titles], dtype=TOKENS)
