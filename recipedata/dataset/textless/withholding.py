"""For each column of a release, how `strip` removes the source's text and `fill` restores it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from recipedata.dataset.schemas.released import RECIPE_IDS
from recipedata.dataset.textless import patches, sentence_places
from recipedata.dataset.textless.stand_ins import is_opaque
from recipedata.dataset.textless.wordlist import WordList
from recipedata.errors import RecipeDataError
from recipedata.release.manifest import Keys

TEXTS = ("id", "source_id", "title", "lines", "steps", "url", "tags")
"""All that a release takes from the source's records."""


class Rules(NamedTuple):
    """A config's text columns by treatment. `strip` refuses a text column that is not listed."""

    ours: Sequence[str]
    """Our own labels and hashes. They stay."""
    ids: Sequence[str] = ()
    """Recipes' ids. One that may spell a title gets a stand-in."""
    origins: Sequence[str] = ()
    """The ids and files of records that are no recipes. Masked, unless they are opaque."""
    names: Sequence[str] = ()
    """Ingredients. Those that the lexicon lacks are masked."""
    phrases: Sequence[str] = ()
    """Made from the source's words, and always masked."""
    copies: Mapping[str, tuple[str, str]] = {}
    """Dropped. Each names a column with a recipe's id, and the recipe's field that it copies."""
    quotes: Mapping[str, str] = {}
    """Whole lines or steps of the recipe whose id is in that column. They become their places."""
    sentences: Mapping[str, str] = {}
    """The sentences of the recipe whose id is in that column. They become their places too."""
    derived: Mapping[str, tuple[str, str]] = {}
    """Like `copies`, but with changes. Only the changes stay, and they are masked."""

    @property
    def withheld(self) -> list[str]:
        texts = (self.names, self.phrases, self.copies, self.quotes, self.sentences, self.derived)
        return [name for names in texts for name in names]


RULES = {
    "recipes": Rules(
        ours=(
            *("diets", "allergens", "split", "partition", "source"),
            *("amounts", "per_100g_from", "per_serving_from"),
        ),
        ids=("id", "cluster", "family"),
        names=("ingredients", "coarse_ingredients"),
        copies={name: ("id", name) for name in TEXTS[1:]},
    ),
    "vocabulary": Rules(ours=(), names=("ingredient",)),
    "coarse_vocabulary": Rules(ours=(), names=("ingredient", "members")),
    "banned": Rules(ours=("diet", "status", "reason"), names=("ingredient",)),
    "pairs": Rules(
        ours=("pair_id", "split", "diet", "evidence", "route"),
        ids=("base_id", "target_id"),
        names=("added", "removed", "base_ingredients", "target_ingredients"),
        phrases=("dish", "caveat_reasons"),
        copies={
            f"{side}_{name}": (f"{side}_id", name)
            for side in ("base", "target")
            for name in ("title", "lines", "steps")
        },
        quotes={"caveats": "target_id"},
    ),
    "critiques": Rules(
        ours=("critique_id", "vocabulary", "action"),
        ids=("recipe_id",),
        names=("ingredient", "ingredients"),
        copies={name: ("recipe_id", name) for name in ("title", "lines")},
        sentences={"steps": "recipe_id"},
    ),
    "requests": Rules(
        ours=("request_id", "split", "diets", "difficulty"),
        ids=("recipe_id",),
        names=("ingredients",),
        phrases=("dish",),
        copies={name: ("recipe_id", name) for name in ("title", "lines", "steps")},
    ),
    "minimal_edits": Rules(
        ours=("split", "diet", "substitutes"),
        ids=("recipe_id",),
        names=("base_ingredients", "target_ingredients"),
        copies={f"target_{name}": ("recipe_id", name) for name in ("title", "lines", "steps")},
        derived={f"base_{name}": ("recipe_id", name) for name in ("title", "lines", "steps")},
    ),
    "substitutions": Rules(ours=("diet", "source", "note"), names=("ingredient", "substitute")),
    "conflicts": Rules(
        ours=("diet", "claim", "reason", "split"),
        ids=("id",),
        phrases=("detail",),
        quotes={"text": "id"},
    ),
    "rejects": Rules(ours=("reason", "split"), origins=("file", "id"), phrases=("detail",)),
    "overrides": Rules(ours=(), phrases=("name", "facts")),
}


def rules_of(config: str, keys: Keys) -> Rules:
    """A workspace's own config says which of its columns are labels."""
    if keys.labels is None:
        return RULES.get(config, Rules(ours=()))
    return Rules(ours=(*keys.labels, "pair_id", "critique_id", "split"), ids=RECIPE_IDS)


def rules_for(config: str, keys: Keys, schema: pl.Schema, columns: Collection[str]) -> Rules:
    """For a file with this `schema`, which has those `columns` when it has its text."""
    rules = rules_of(config, keys)
    for name, dtype in schema.items():
        inner: Any = dtype
        while isinstance(inner, pl.List):
            inner = inner.inner
        is_text = not (inner.is_numeric() or inner.is_temporal() or inner == pl.Boolean)
        if is_text and name not in (*rules.ours, *rules.ids, *rules.origins, *rules.withheld):
            advice = (
                "Use the version that built the release."
                if keys.labels is None
                else f"If it does not, list it under LABELS in stages/{config}.py and build again."
            )
            raise RecipeDataError(
                f"This recipedata does not know whether {config}.{name} holds the source's text. "
                + advice
            )
    # A release may be from before a column was added.
    return rules._replace(
        ids=[name for name in rules.ids if name in columns],
        phrases=[name for name in rules.phrases if name in columns],
        copies={name: copy for name, copy in rules.copies.items() if name in columns},
    )


def words_of(texts: pl.DataFrame) -> WordList:
    """The words of the titles and the lines, which is where names come from."""
    shards = texts.iter_slices(50_000)
    return WordList(pl.concat([shard["title"], shard["lines"].explode()]) for shard in shards)


def withhold(
    rows: pl.DataFrame,
    rules: Rules,
    texts: pl.DataFrame,
    words: WordList,
    is_ours: Callable[[str], bool],
    stand_ins: Mapping[str, str],
) -> pl.DataFrame:
    def mask_unknown(name: str) -> str:
        return name if is_ours(name) and "{" not in name else words.mask(name)

    return rows.drop(*rules.copies).with_columns(
        pl.col(rules.ids).replace(stand_ins),
        *(
            pl.when(is_opaque(pl.col(name)))
            .then(name)
            .otherwise(_rewritten(rows[name], words.mask))
            for name in rules.origins
        ),
        *(_rewritten(rows[name], mask_unknown) for name in rules.names),
        *(_rewritten(rows[name], words.mask) for name in rules.phrases),
        *(_places(rows[name], _quotable(rows[id_], texts)) for name, id_ in rules.quotes.items()),
        *(
            sentence_places.places_of(rows[name], _look_up(rows[id_], texts, "steps"))
            for name, id_ in rules.sentences.items()
        ),
        *(
            patches.patches_of(rows[name], _look_up(rows[id_], texts, value), words.mask)
            for name, (id_, value) in rules.derived.items()
        ),
    )


def restore(rows: pl.DataFrame, rules: Rules, texts: pl.DataFrame, words: WordList) -> pl.DataFrame:
    def sentences(name: str, id_: str) -> pl.Series:
        steps = _look_up(rows[id_], texts, "steps")
        if name in rows.columns:
            return sentence_places.sentences_at(rows[name], steps)
        return sentence_places.sentences_without_places(steps).alias(name)

    return rows.with_columns(
        *(
            _rewritten(rows[name], words.unmask)
            for name in (*rules.names, *rules.phrases, *rules.origins)
        ),
        *(
            _look_up(rows[id_], texts, value).alias(name)
            for name, (id_, value) in rules.copies.items()
        ),
        *(_quoted(rows[name], _quotable(rows[id_], texts)) for name, id_ in rules.quotes.items()),
        *(sentences(name, id_) for name, id_ in rules.sentences.items()),
        *(
            patches.patched(rows[name], _look_up(rows[id_], texts, value), words.unmask)
            for name, (id_, value) in rules.derived.items()
        ),
    )


def _rewritten(column: pl.Series, rewrite: Callable[[str], str]) -> pl.Series:
    is_list = column.dtype == pl.List
    values = (column.explode() if is_list else column).drop_nulls().unique()
    changes = {value: new for value in values if (new := rewrite(value)) != value}
    return column.list.eval(pl.element().replace(changes)) if is_list else column.replace(changes)


def _look_up(ids: pl.Series, texts: pl.DataFrame, value: pl.Expr | str) -> pl.Series:
    found = ids.to_frame("id").join(texts, on="id", how="left", maintain_order="left")
    return found.select(value).to_series()


def _quotable(ids: pl.Series, texts: pl.DataFrame) -> pl.Series:
    return _look_up(ids, texts, pl.concat_list("lines", "steps"))


def _places(quotes: pl.Series, quotable: pl.Series) -> pl.Series:
    is_list = quotes.dtype == pl.List
    places = (
        (list(map(texts.index, quote)) if is_list else texts.index(quote))
        if quote is not None
        else None
        for quote, texts in zip(quotes.to_list(), quotable.to_list(), strict=True)
    )
    return pl.Series(quotes.name, list(places), pl.List(pl.UInt32) if is_list else pl.UInt32)


def _quoted(places: pl.Series, quotable: pl.Series) -> pl.Series:
    take = quotable.list.gather if places.dtype == pl.List else quotable.list.get
    return take(places, null_on_oob=True).alias(places.name)
