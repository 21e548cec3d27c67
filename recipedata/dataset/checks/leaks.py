"""The gate's last check: each row of each config is in the split of all that it names."""

from collections.abc import Iterable

import polars as pl

from recipedata.dataset.releasing.references import REFERENCES, keys_of, splits_named
from recipedata.dataset.settings.build import Settings
from recipedata.engine.releasing.assemble import Config
from recipedata.engine.stage import Stage
from recipedata.errors import RecipeDataError


def refuse_leaks(stage: Stage[Settings], configs: Iterable[Config]) -> None:
    """Measures the rows that leak in each config, and stops at any. No suite can turn this off."""
    keys, counts, faults = keys_of(stage), {}, []
    for config in configs:
        name, rows = config.table.name, config.rows(stage)
        columns = [c for c in rows.collect_schema() if c in REFERENCES or c in config.references]
        ids = rows.select(columns).collect()
        named = splits_named(ids.iter_columns(), keys)
        if len(config.splits) == 1:
            named = named.with_columns(put=pl.lit(config.splits[0]))
        else:
            named = named.with_columns(put=rows.select("split").collect()["split"][named["row"]])
        leaks = named.filter(pl.col("split").ne_missing(pl.col("put")))
        counts[name] = leaks["row"].n_unique()
        faults += [
            f"\n  {name}: {counts[name]:,} rows, such as one in {put} whose {column} {key!r} is "
            f"in {split}."
            for _, key, split, column, put in leaks.head(1).iter_rows()
        ]
    stage.measure(leaking_rows=counts)
    if faults:
        raise RecipeDataError(
            f"The build stopped, as rows are not in the split of their recipes.{''.join(faults)}"
        )
