"""The columns that the suites of HowToKB's tables may check beyond the tables' own."""

import polars as pl

from recipedata.engine.stage import Stage
from recipedata.howto import tables
from recipedata.howto.settings import HowToSettings


def _headings(rows: pl.LazyFrame, _: Stage[HowToSettings]) -> pl.LazyFrame:
    heading = pl.col("heading")
    return rows.with_columns(is_placed=(pl.col("under") < heading).fill_null(heading == 0))


def _extractions(rows: pl.LazyFrame, _: Stage[HowToSettings]) -> pl.LazyFrame:
    begin = pl.col("weak", "strong").str.starts_with(pl.col("verb"))
    return rows.with_columns(forms_have_verb=pl.all_horizontal(begin).fill_null(False))


def _links(rows: pl.LazyFrame, key: str, relation: str) -> pl.LazyFrame:
    return rows.select(source=key, target=relation).explode("target").drop_nulls()


def _none_of(key: str, faulty_links: list[pl.LazyFrame]) -> pl.Expr:
    sources = pl.concat([links.collect() for links in faulty_links])["source"]
    return ~pl.col(key).is_in(sources.implode())


def _relations_exist(rows: pl.LazyFrame, key: str) -> pl.Expr:
    links = (_links(rows, key, relation) for relation in tables.RELATIONS)
    keys = rows.select(target=key)
    return _none_of(key, [some.join(keys, on="target", how="anti") for some in links])


def _frames(rows: pl.LazyFrame, stage: Stage[HowToSettings]) -> pl.LazyFrame:
    frames, ends = stage.scan(tables.FRAMES), ["source", "target"]
    one_sided = [
        _links(frames, "frame_id", there).join(
            _links(frames, "frame_id", back), left_on=ends, right_on=ends[::-1], how="anti"
        )
        for there, back in (("parents", "sub_tasks"), ("previous", "next"))
    ]
    return rows.with_columns(
        relations_exist=_relations_exist(frames, "frame_id"),
        relations_are_mutual=_none_of("frame_id", one_sided),
    )


def _vectors(rows: pl.LazyFrame, _: Stage[HowToSettings]) -> pl.LazyFrame:
    return rows.with_columns(length=pl.col("vector").list.eval(pl.element() ** 2).list.sum().sqrt())


def _memberships(rows: pl.LazyFrame, _: Stage[HowToSettings]) -> pl.LazyFrame:
    return rows.with_columns(groups_of_task=pl.col("group").n_unique().over("task_id"))


def _tasks(rows: pl.LazyFrame, stage: Stage[HowToSettings]) -> pl.LazyFrame:
    mapped = stage.scan(tables.MEMBERSHIPS).group_by("task_id").len("mapped")
    return rows.join(mapped, on="task_id", how="left", maintain_order="left").with_columns(
        frames_are_mapped=pl.col("frames").eq_missing(pl.col("mapped")),
        relations_exist=_relations_exist(stage.scan(tables.TASKS), "task_id"),
    )


FACTS = {
    tables.HEADINGS: _headings,
    tables.EXTRACTIONS: _extractions,
    tables.FRAMES: _frames,
    tables.VECTORS: _vectors,
    tables.MEMBERSHIPS: _memberships,
    tables.TASKS: _tasks,
}
