"""The columns that the suites of HowToKB's tables may check beyond the tables' own."""

from collections.abc import Callable

import polars as pl

from recipedata.schemas import Table, howto

Scan = Callable[[Table], pl.LazyFrame]


def _headings(rows: pl.LazyFrame, _: Scan) -> pl.LazyFrame:
    heading = pl.col("heading")
    return rows.with_columns(is_placed=(pl.col("under") < heading).fill_null(heading == 0))


def _extractions(rows: pl.LazyFrame, _: Scan) -> pl.LazyFrame:
    begin = pl.col("weak", "strong").str.starts_with(pl.col("verb"))
    return rows.with_columns(forms_have_verb=pl.all_horizontal(begin).fill_null(False))


def _links(rows: pl.LazyFrame, key: str, relation: str) -> pl.LazyFrame:
    return rows.select(source=key, target=relation).explode("target").drop_nulls()


def _none_of(key: str, faulty_links: list[pl.LazyFrame]) -> pl.Expr:
    sources = pl.concat([links.collect() for links in faulty_links])["source"]
    return ~pl.col(key).is_in(sources.implode())


def _relations_exist(rows: pl.LazyFrame, key: str) -> pl.Expr:
    links = (_links(rows, key, relation) for relation in howto.RELATIONS)
    keys = rows.select(target=key)
    return _none_of(key, [some.join(keys, on="target", how="anti") for some in links])


def _frames(rows: pl.LazyFrame, scan: Scan) -> pl.LazyFrame:
    frames, ends = scan(howto.FRAMES), ["source", "target"]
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


def _vectors(rows: pl.LazyFrame, _: Scan) -> pl.LazyFrame:
    return rows.with_columns(length=pl.col("vector").list.eval(pl.element() ** 2).list.sum().sqrt())


def _memberships(rows: pl.LazyFrame, _: Scan) -> pl.LazyFrame:
    return rows.with_columns(groups_of_task=pl.col("group").n_unique().over("task_id"))


def _tasks(rows: pl.LazyFrame, scan: Scan) -> pl.LazyFrame:
    mapped = scan(howto.MEMBERSHIPS).group_by("task_id").len("mapped")
    return rows.join(mapped, on="task_id", how="left", maintain_order="left").with_columns(
        frames_are_mapped=pl.col("frames").eq_missing(pl.col("mapped")),
        relations_exist=_relations_exist(scan(howto.TASKS), "task_id"),
    )


HOWTO_FACTS: dict[Table, Callable[[pl.LazyFrame, Scan], pl.LazyFrame]] = {
    howto.HEADINGS: _headings,
    howto.EXTRACTIONS: _extractions,
    howto.FRAMES: _frames,
    howto.VECTORS: _vectors,
    howto.MEMBERSHIPS: _memberships,
    howto.TASKS: _tasks,
}
