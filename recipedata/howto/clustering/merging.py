"""Makes one frame of all those of a cluster."""

import polars as pl

from recipedata.howto.tables import RELATIONS, TASKS

MAX_VALUES = 20
_POOLED = {
    "locations": "location",
    "times": "time",
    "urls": "url",
    **{name: name for name in ("agents", "objects", "parents", "previous", "next", "images")},
}


def merge_frames(frames: pl.LazyFrame, memberships: pl.LazyFrame) -> pl.DataFrame:
    members = memberships.collect()
    task_of = pl.element().replace_strict(members["frame_id"], members["task_id"])
    others = pl.col(RELATIONS).list.eval(task_of).list.unique(maintain_order=True)
    rows = (
        frames.join(members.lazy(), on="frame_id", maintain_order="left")
        .with_columns(others, path=pl.col("category").list.join("\n"))
        .collect()
    )
    # Steps pooled from several articles would be in no order.
    fullest = pl.col("sub_tasks").get(pl.col("sub_tasks").list.len().arg_max())
    tasks = rows.group_by("task_id").agg(fullest, frames=pl.len()).sort("task_id")
    for name, column in (_POOLED | {"names": "strong", "name": "weak", "path": "path"}).items():
        commonest = _commonest(rows, column).rename({column: name})
        tasks = tasks.join(commonest, on="task_id", how="left", maintain_order="left")
    return TASKS.conform(
        tasks.with_columns(
            pl.col(*_POOLED).fill_null([]).list.head(MAX_VALUES),
            name=pl.col("name").list.first(),
            category=pl.col("path").list.first().str.extract_all(".+"),
        )
    )


def _commonest(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """For each task, its frames' values: the commonest first, and then as they were read."""
    values = rows.select("task_id", pl.concat_list(column)).explode(column).drop_nulls()
    counted = values.filter(pl.col(column) != pl.col("task_id")).group_by(
        "task_id", column, maintain_order=True
    )
    ranked = counted.len().sort("len", descending=True, maintain_order=True)
    return ranked.group_by("task_id").agg(column)
