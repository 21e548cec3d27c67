"""Inverse Cooking's vocabulary (Salvador et al. 2019), reproduced to the position.

Its quirks are kept on purpose: order matters throughout, and peanut butter ends up as butter.
"""

from collections.abc import Container, Iterable, Mapping
from importlib.resources import files

import polars as pl

MIN_COUNT = 10
LIST_LENGTHS = (2, 19)
MIN_STEP_CHARACTERS = 20
END, PAD = "<end>", "<pad>"


def coarse_name(text: pl.Expr) -> pl.Expr:
    return (
        text.str.to_lowercase()
        .str.replace_all(r"[\d²³¹]", "")
        .str.replace_all("&|'n", "and")
        .str.replace_all(r"[%,.#\[\]!?]", "")
        .str.strip_chars()
        .str.replace_all(" ", "_", literal=True)
    )


def coarse_names(texts: Iterable[str]) -> dict[str, str]:
    distinct = pl.Series(list(set(texts)), dtype=pl.String)
    return dict(zip(distinct, pl.select(coarse_name(pl.lit(distinct))).to_series(), strict=True))


def source_names(detections: pl.LazyFrame, readings: pl.LazyFrame) -> pl.DataFrame:
    """The detections with their `names`: the source's detected ones, or else the ones we read."""
    sources = detections.collect()
    texts, is_detected = pl.col("texts"), pl.col("detected")
    if not sources["detected"].all():
        ours = readings.filter(pl.col("kind") == "food").select("line", "name").collect()
        read = pl.element().replace_strict(ours["line"], ours["name"], default=None).drop_nulls()
        sources = sources.with_columns(
            pl.when(is_detected).then(texts).otherwise(texts.list.eval(read))
        )
    distinct = sources.select(texts.explode().unique()).with_columns(name=coarse_name(texts))
    name = pl.element().replace_strict(distinct["texts"], distinct["name"], return_dtype=pl.String)
    return sources.lazy().select(pl.exclude("texts"), names=texts.list.eval(name)).collect()


def count_names(sources: pl.DataFrame) -> dict[str, int]:
    """Every occurrence of a name in the train recipes of ordinary size, in first-seen order."""
    counted = sources.filter(
        pl.col("partition") == "train",
        pl.col("names").list.len().is_between(*LIST_LENGTHS),
        pl.col("steps").is_between(*LIST_LENGTHS),
        pl.col("step_characters") >= MIN_STEP_CHARACTERS,
    )
    names = counted.select(pl.col("names").explode())
    counts: dict[str, int] = dict(names.group_by("names", maintain_order=True).len().iter_rows())
    _credit, anchors = (files(__package__) / "anchors.txt").read_text("utf-8").split("\n", 1)
    for anchor in anchors.split():
        counts.setdefault(anchor, 1)
    return counts


def coarse_vocabulary(counts: dict[str, int]) -> pl.DataFrame:
    """The vocabulary, with `<end>` first and `<pad>` last; no rows if no cluster is common."""
    clusters: dict[str, list[str]] = {}
    for name in counts:
        clusters.setdefault(_head(name, counts), []).append(name)
    clusters.pop("", None)
    _fold_plurals(clusters)
    common = (names for names in clusters.values() if sum(counts[n] for n in names) >= MIN_COUNT)
    kept = [(min(names, key=len), names) for names in common]
    return pl.DataFrame(
        [(END, []), *kept, (PAD, [])] if kept else [],
        schema={"ingredient": pl.String, "members": pl.List(pl.String)},
        orient="row",
    ).with_row_index()


def members_of(vocabulary: pl.DataFrame) -> dict[str, str]:
    """The entry of each member."""
    return dict(vocabulary.select("members", "ingredient").explode("members").iter_rows())


def coarse_entry(name: str, members: Mapping[str, str]) -> str | None:
    """The entry of a coarse name, if it has one: by the whole name, or else by its head word."""
    return members.get(name) or members.get(_head(name, members))


def coarse_terms(texts: Iterable[str], vocabulary: pl.DataFrame) -> dict[str, str]:
    """Each text's entry, or its coarse name if it has no entry."""
    members = members_of(vocabulary)
    return {text: coarse_entry(name, members) or name for text, name in coarse_names(texts).items()}


def coarse_contents(
    records: pl.LazyFrame, sources: pl.DataFrame, vocabulary: pl.DataFrame
) -> pl.DataFrame:
    """Each recipe's `coarse_ingredients`, which are none where there is no such vocabulary."""
    members, names = members_of(vocabulary), sources["names"].explode().unique()
    entry_of = {name: term for name in names if (term := coarse_entry(name, members))}
    entry = pl.element().replace_strict(entry_of, default=None, return_dtype=pl.String)
    entries = pl.col("names").list.eval(entry.drop_nulls()).list.unique(maintain_order=True)
    found = sources.lazy().select("file", "position", coarse_ingredients=entries)
    return (
        records.join(found, on=["file", "position"], how="left", maintain_order="left")
        .select("id", pl.col("coarse_ingredients").fill_null([]))
        .collect()
    )


def _head(name: str, counted: Container[str]) -> str:
    words = name.split("_")
    for part in (words[-1:], words[:1], words[-2:], words[:2]):
        if (head := "_".join(part)) in counted:
            return next((word for word in part if word in counted), head)
    return name


def _fold_plurals(clusters: dict[str, list[str]]) -> None:
    folded = []
    for head, plural in clusters.items():
        for singular in (head.removesuffix("es"), head.removesuffix("s")):
            if singular != head and singular in clusters:
                clusters[singular] += plural
                folded.append(head)
                break
    for head in folded:
        del clusters[head]
