"""Looks up what the build's tables hold on the two recipes of a few candidates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from recipedata.dataset.diets.claims import titled
from recipedata.dataset.diets.soft import figure
from recipedata.dataset.lexicon import lexicon_of
from recipedata.dataset.pairs.baskets import Baskets, ones
from recipedata.dataset.pairs.dishes import read_dishes
from recipedata.dataset.pairs.flaws import find_flaws
from recipedata.dataset.pairs.titles import plain_names
from recipedata.dataset.schemas.build import (
    CONTENTS,
    GROUPS,
    LABELS,
    NUTRITION,
    PAIR_KEY,
    READINGS,
    RECORDS,
    STANDINGS,
)
from recipedata.dataset.settings.build import Settings
from recipedata.engine.report.build import Build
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

    build: Build[Settings]
    candidates: pl.DataFrame

    def rows(self, table: Table, *columns: str) -> pl.DataFrame:
        """A table's rows for the candidates' recipes."""
        ids = pl.concat([self.candidates["base_id"], self.candidates["target_id"]])
        wanted = self.build.scan(table).filter(pl.col("id").is_in(ids.implode()))
        return wanted.select("id", *columns).collect(engine="streaming").rechunk()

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
        settings = self.build.workspace.settings
        return recipes.with_columns(
            *(figure(diet).alias(f"figure:{diet}") for diet in SOFT_DIETS),
            *(titled(one.titles).alias(f"titled:{diet}") for diet, one in settings.claims.items()),
        )

    @cached_property
    def recipes(self) -> dict[str, Row]:
        return self.table.rows_by_key("id", named=True, include_key=True, unique=True)

    @cached_property
    def labels(self) -> dict[tuple[str, str], Row]:
        """The rows of `labels`, by id and diet."""
        rows = self.rows(LABELS, "diet", "evidence", "ingredients", "caveats", "caveat_reasons")
        return rows.rows_by_key(["id", "diet"], named=True, unique=True)

    @cached_property
    def flaws(self) -> dict[tuple[str, ...], Row]:
        """The `flaw` and `signs` of each candidate that has a flaw, by its key."""
        workspace, ids = self.build.workspace, self.table["id"].implode()
        recipes = self.table.join(self.rows(RECORDS, "lines", "steps"), on="id")
        known = self.candidates.filter(pl.col("base_id").is_in(ids), pl.col("target_id").is_in(ids))
        found = find_flaws(known, recipes, lexicon_of(workspace), workspace.settings)
        return found.rows_by_key(list(PAIR_KEY), named=True, unique=True)

    @cached_property
    def unweighed(self) -> pl.DataFrame:
        """Each recipe's `id` with each `line` that is a large amount and has no nutrition."""
        lines = self.rows(RECORDS, "lines").explode("lines").rename({"lines": "line"})
        large = self.build.scan(READINGS).filter(
            pl.col("calorie").is_null(), kind="food", is_minor=False
        )
        found = lines.lazy().join(large, on="line", how="semi", maintain_order="left")
        return found.unique(maintain_order=True).collect(engine="streaming")

    def grams(self, id_: str) -> dict[str, float]:
        """Each purchase that the recipe names, with its weight."""
        baskets = Baskets.of(self.table.filter(id=id_), lexicon_of(self.build.workspace))
        return dict(zip(baskets.purchases, baskets.all_named().toarray()[0].tolist(), strict=True))

    def compared(self, candidate: Row) -> tuple[list[str], ...]:
        """The purchases of both, of the base alone and of the target alone, as `overlap` counts."""
        base, target = candidate["base_id"], candidate["target_id"]
        as_bought = self.labels.get((target, candidate["diet"]), {}).get("ingredients")
        # polars panics in `set_difference` if a filter leaves one of several chunks empty.
        both = pl.concat((self.table.filter(id=id_) for id_ in (base, target)), rechunk=True)
        both = both.with_columns(as_bought=pl.Series([None, as_bought], dtype=pl.List(pl.String)))
        baskets = Baskets.of(both, lexicon_of(self.build.workspace))
        rows = (pl.Series([row], dtype=pl.UInt32) for row in (0, 1))
        sides = baskets.beside(baskets.as_bought(both), *rows)
        sets = (sides.shared(), *(ones(side) - sides.shared() for side in sides))
        return tuple(baskets.names(one).item().to_list() for one in sets)
