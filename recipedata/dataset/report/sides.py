"""Looks up what the build's tables hold on the two recipes of a few candidates."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from recipedata.dataset.diets.claims import titled
from recipedata.dataset.diets.soft import figure
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs.baskets import Baskets, ones
from recipedata.dataset.pairs.dishes import read_dishes
from recipedata.dataset.pairs.holding_out import split_of_family
from recipedata.dataset.pairs.titles import plain_names
from recipedata.dataset.schemas.build import (
    CANDIDATES,
    CONTENTS,
    DROPPED_PAIRS,
    GROUPS,
    HELD_OUT,
    LABELS,
    NUTRITION,
    PAIR_KEY,
    READINGS,
    RECORDS,
    STANDINGS,
)
from recipedata.dataset.schemas.released import CONFLICTS, PAIRS
from recipedata.dataset.settings.build import Settings
from recipedata.engine.pipeline import Workspace
from recipedata.files import parquet
from recipedata.food.lexicon.stems import split, stem
from recipedata.food.nutrients import NUTRIENTS, SOFT_DIETS
from recipedata.tables.declaration import Table

Row = dict[str, Any]


def read_names(titles: pl.Series, settings: Settings) -> pl.DataFrame:
    """Each title's `name`, `dish` and `label`, as the stage `candidates` reads them."""
    is_plain = settings.candidates.containment == "plain"
    return plain_names(titles) if is_plain else read_dishes(titles, settings)


@dataclass(frozen=True)
class Sides:
    """A table is read when it is first needed, and only these recipes' rows are kept."""

    workspace: Workspace[Settings]
    corpus: str
    candidates: pl.DataFrame
    _labels: dict[str, pl.DataFrame] = field(default_factory=dict)

    def scan(self, table: Table) -> pl.LazyFrame:
        return self.workspace.scan(self.corpus, table.name)

    def rows(self, table: Table, *columns: str, ids: pl.Series | None = None) -> pl.DataFrame:
        """A table's rows for these recipes, or for all the candidates'."""
        wanted = pl.col("id").is_in((_ids(self.candidates) if ids is None else ids).implode())
        shards = [parquet.scan([file]) for file in self.workspace.files(self.corpus, table.name)]
        # A filter does not save polars from decoding lists, so shards without the ids are skipped.
        having = [shard for shard in shards if shard.select(wanted.any()).collect().item()]
        return pl.concat(
            shard.select("id", *columns).filter(wanted).collect() for shard in having or shards[:1]
        ).rechunk()

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row for each recipe."""
        recipes = self.rows(RECORDS, "title", "complete", "nutrition_basis", *NUTRIENTS)
        for more in (
            self.rows(CONTENTS, "ingredients", "choices", "weights"),
            self.rows(GROUPS, "cluster", "family"),
            self.rows(STANDINGS, "tagged", "claimed", "violated", "diets", "is_english"),
            self.rows(
                NUTRITION,
                "nutrition_cover",
                "is_drink",
                "^estimated_.*$",
                "^.*per_(100g|serving).*$",
            ),
        ):
            recipes = recipes.join(more, on="id", maintain_order="left")
        settings = self.workspace.settings
        return recipes.with_columns(
            *(figure(diet).alias(f"figure:{diet}") for diet in SOFT_DIETS),
            *(titled(one.titles).alias(f"titled:{diet}") for diet, one in settings.claims.items()),
        )

    @cached_property
    def recipes(self) -> dict[str, Row]:
        return self.table.rows_by_key("id", named=True, include_key=True, unique=True)

    def label(self, candidate: Row) -> Row | None:
        """The target's row of `labels`, if it meets the diet.

        The table is slow to read and few reasons need it, so it is read for one reason at a time.
        """
        if (reason := candidate["reason"]) not in self._labels:
            self._labels[reason] = self.rows(
                LABELS,
                *("diet", "evidence", "ingredients", "caveats", "caveat_reasons"),
                ids=self.candidates.filter(reason=reason)["target_id"],
            )
        found = self._labels[reason].filter(id=candidate["target_id"], diet=candidate["diet"])
        return found.row(0, named=True) if len(found) else None

    @cached_property
    def dishes(self) -> dict[str, dict[str, str]]:
        """By id, a title's `name` and `dish`, with each stem spelled as that title has it."""
        names, dishes = read_names(self.table["title"], self.workspace.settings), {}
        for row in self.table.select("id", "title").hstack(names).to_dicts():
            spelled = {stem(word): word for word in split(row["title"])}
            dishes[row["id"]] = {
                column: " ".join(spelled.get(word, word) for word in re.split("[ _]", row[column]))
                for column in ("name", "dish")
            }
        return dishes

    @cached_property
    def unweighed(self) -> dict[str, list[str]]:
        """For the recipes of `unmeasured` candidates, the large lines that have no nutrition."""
        ids = _ids(self.candidates.filter(reason="unmeasured"))
        lines = self.rows(RECORDS, "lines", ids=ids).explode("lines")
        large = (
            self.scan(READINGS)
            .filter(pl.col("line").is_in(lines["lines"].implode()))
            .filter(pl.col("calorie").is_null(), kind="food", is_minor=False)
            .select("line")
            .collect(engine="streaming")
        )
        found = lines.filter(pl.col("lines").is_in(large["line"].implode()))
        return dict(
            found.group_by("id").agg(pl.col("lines").unique(maintain_order=True)).iter_rows()
        )

    @cached_property
    def conflicts(self) -> dict[tuple[str, str], Row]:
        rows = self.rows(CONFLICTS, "diet", "detail")
        return rows.rows_by_key(["id", "diet"], named=True, unique=True)

    @cached_property
    def splits(self) -> dict[str, str]:
        split = split_of_family(self.scan(HELD_OUT).collect())
        return dict(self.table.select("id", split).iter_rows())

    @cached_property
    def requests(self) -> pl.DataFrame:
        """The `base_id` and `diet` of the released pairs that have one of these bases."""
        is_wanted = pl.col("base_id").is_in(self.candidates["base_id"].implode())
        return self.scan(PAIRS).select("base_id", "diet").filter(is_wanted).collect()

    @cached_property
    def rivals(self) -> pl.DataFrame:
        """The valid candidates of dishes that hit a cap, each with any `reason` for its drop."""
        capped = self.candidates.filter(pl.col("reason").str.ends_with("_cap"))
        sound = (
            self.scan(CANDIDATES)
            .filter(pl.col("dish").is_in(capped["dish"].implode()), pl.col("reason").is_null())
            .select(*PAIR_KEY, "dish", "closeness")
            .collect(engine="streaming")
        )
        is_wanted = pl.col("base_id").is_in(sound["base_id"].unique().implode())
        dropped = self.scan(DROPPED_PAIRS).filter(is_wanted).collect(engine="streaming")
        return sound.join(dropped, on=list(PAIR_KEY), how="left")

    def grams(self, id_: str) -> dict[str, float]:
        """Each purchase that the recipe names, with its weight."""
        baskets = Baskets.of(self.table.filter(id=id_), lexicon_of(self.workspace))
        return dict(zip(baskets.purchases, baskets.all_named().toarray()[0].tolist(), strict=True))

    def compared(self, candidate: Row) -> tuple[list[str], ...]:
        """The purchases of both, of the base alone and of the target alone, as `overlap` counts."""
        base, target = candidate["base_id"], candidate["target_id"]
        as_bought = (self.label(candidate) or {}).get("ingredients")
        # polars panics in `set_difference` if a filter leaves one of several chunks empty.
        both = pl.concat((self.table.filter(id=id_) for id_ in (base, target)), rechunk=True)
        both = both.with_columns(as_bought=pl.Series([None, as_bought], dtype=pl.List(pl.String)))
        baskets = Baskets.of(both, lexicon_of(self.workspace))
        rows = (pl.Series([row], dtype=pl.UInt32) for row in (0, 1))
        sides = baskets.beside(baskets.as_bought(both), *rows)
        sets = (sides.shared(), *(ones(side) - sides.shared() for side in sides))
        return tuple(baskets.names(one).item().to_list() for one in sets)


def _ids(candidates: pl.DataFrame) -> pl.Series:
    return pl.concat([candidates["base_id"], candidates["target_id"]])
