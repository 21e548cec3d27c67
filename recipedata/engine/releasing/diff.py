"""Compares two releases, row by row. Only keys, verdicts and a hash of each cell are held."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from recipedata.engine.fingerprints import differences
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.hashes import sha256
from recipedata.release import Release
from recipedata.release.manifest import MANIFEST, Keys, members

EXAMPLES = 5
_ROW = "row number"


def compare(old: Release, new: Release, declared: Mapping[str, Keys]) -> dict[str, Any]:
    """The diff, as `--json` prints it. `declared` serves the configs that no manifest lists."""
    manifests = [side.manifest for side in (old, new) if side.has_manifest]
    kinds = [m.kind + (" without text" if m.withheld else "") for m in manifests]
    if len(set(kinds)) > 1:
        raise RecipeDataError(
            f"One is a release of {kinds[0]} and the other of {kinds[1]}. Compare two releases of "
            "the same kind."
        )
    keys = {**declared, **{name: k for m in manifests for name, k in m.configs.items()}}
    if len({m.true_format for m in manifests}) > 1:
        # Only format 1 has a column in place of splits, so the files' names are compared.
        keys = {name: k.model_copy(update={"partition": None}) for name, k in keys.items()}
    names = dict.fromkeys([*keys, *old.configs, *new.configs])
    compared = {
        name: _compare_config(old.files(name) or None, new.files(name) or None, keys.get(name))
        for name in names
        if name in old.configs or name in new.configs
    }
    settings, others = {}, []
    if old.has_manifest and new.has_manifest:
        was, now = old.manifest.built_from, new.manifest.built_from
        settings = differences(was.settings, now.settings)
        others = list(differences(*(p.model_dump(exclude={"settings"}) for p in (was, now))))
    diff = {
        "configs": {name: counts for name, (counts, _) in compared.items()},
        "details": {name: details for name, (_, details) in compared.items()},
        "settings": settings,
        "built_from": others,
    }
    bump, reasons = _bump(diff) or _bump_for_files(old.folder, new.folder)
    return diff | {"bump": bump, "reasons": reasons}


def _compare_config(
    old: list[Path] | None, new: list[Path] | None, keys: Keys | None
) -> tuple[dict[str, int], dict[str, Any]]:
    was, now = _columns(old or new), _columns(new or old)
    shared = [column for column in was if column in now]
    # A config that nobody declared has no key but its whole row.
    keys = keys or Keys(key=shared or was)
    before, after = (_digests(files, keys, shared) if files else None for files in (old, new))
    empty = next(side for side in (before, after) if side is not None).clear()
    rows = (empty if before is None else before).join(
        empty if after is None else after, on=["key", "copy"], how="full", coalesce=True
    )

    def differs(name: str) -> pl.Expr:
        # Against a row that one side lacks, this is null.
        return pl.col(name) != pl.col(f"{name}_right")

    cells = {column: differs(f"cell {column}") for column in shared}
    changes = {
        "added": pl.col("file").is_null(),
        "removed": pl.col("file_right").is_null(),
        "changed": pl.any_horizontal(False, *cells.values()).fill_null(False),
    }
    by_column = rows.select(changed.sum().alias(column) for column, changed in cells.items())
    moved = rows.filter(differs("split")).group_by(old="split", new="split_right").len("rows")
    evaluated = pl.coalesce("file_right", "file").is_in(["validation", "test"])
    counts = rows.select(**{name: change.sum() for name, change in changes.items()})
    limit = len(rows) if keys.is_listed_whole else EXAMPLES
    drawn = {
        name: rows.filter(change).bottom_k(limit, by="key").sort("key")
        for name, change in changes.items()
    }
    return counts.row(0, named=True), {
        "rows": {"old": old and rows["file"].count(), "new": new and rows["file_right"].count()},
        "columns_added": [column for column in now if column not in was],
        "columns_removed": [column for column in was if column not in now],
        "changed_by_column": {column.name: column[0] for column in by_column if column[0]},
        "in_evaluation": len(rows.filter(evaluated, pl.any_horizontal(*changes.values()))),
        "moved": moved.sort("old", "new").to_dicts(),
        "verdicts": _verdicts(rows.filter(differs("verdicts"))),
        "examples": {
            name: [json.loads(f"[{key}]") for key in some["key"]] for name, some in drawn.items()
        },
        "example_rows": {
            name: [
                {"before": _row(old, one["place"]), "after": _row(new, one["place_right"])}
                for one in some.iter_rows(named=True)
            ]
            for name, some in drawn.items()
        },
    }


def _columns(files: list[Path] | None) -> list[str]:
    """Those that every file has."""
    schemas = []
    for file in files or ():
        try:
            schemas.append(parquet.scan([file]).collect_schema())
        except pl.exceptions.PolarsError as error:
            raise _unreadable(file, error) from error
    return [column for column in schemas[0] if all(column in schema for schema in schemas)]


def _digests(files: list[Path], keys: Keys, columns: list[str]) -> pl.DataFrame:
    digests = []
    for number, file in enumerate(files):
        rows = parquet.scan([file])
        schema = rows.collect_schema()
        if missing := [column for column in keys.key if column not in schema]:
            raise RecipeDataError(
                f"{file} lacks the key column {missing[0]!r}, so its rows cannot be matched."
            )
        named = pl.lit(file.stem.partition("-")[0])
        split = pl.col(keys.partition) if keys.partition in columns else named
        verdicts = pl.concat_list(keys.verdicts) if keys.verdicts in columns else pl.lit([])
        digest = rows.with_row_index(_ROW).select(
            *(_as_json(name, schema[name]).hash().alias(f"cell {name}") for name in columns),
            key=pl.concat_str([_as_json(name, schema[name]) for name in keys.key], separator=","),
            file=named,
            place=pl.struct(file=pl.lit(number), row=pl.col(_ROW)),
            split=split.cast(pl.String).fill_null("none"),
            verdicts=verdicts.cast(pl.List(pl.String)).fill_null([]),
        )
        try:
            digests.append(digest.collect(engine="streaming"))
        except pl.exceptions.PolarsError as error:
            raise _unreadable(file, error) from error
    # An edit may have repeated a key. Each further copy is then a row of its own.
    return pl.concat(digests).with_columns(copy=pl.int_range(pl.len()).over("key"))


def _as_json(column: str, dtype: pl.DataType) -> pl.Expr:
    """The value alone decides, since a file that pandas wrote back has other types."""
    cell = pl.struct(v=column).struct.json_encode().str.strip_prefix('{"v":').str.head(-1)
    return cell.str.strip_suffix(".0") if dtype.is_float() else cell


def _verdicts(rows: pl.DataFrame) -> dict[str, dict[str, int]]:
    """For each verdict, how many of the rows that both sides have gained it and lost it."""
    was, now = pl.col("verdicts"), pl.col("verdicts_right")
    found: dict[str, dict[str, int]] = {}
    for change, has, lacks in (("gained", now, was), ("lost", was, now)):
        each = rows.select(verdict=has.list.set_difference(lacks).explode()).drop_nulls()
        for verdict, count in each.group_by("verdict").len().iter_rows():
            found.setdefault(verdict, {"gained": 0, "lost": 0})[change] = count
    return dict(sorted(found.items()))


def _row(files: list[Path] | None, place: dict[str, int] | None) -> Any:
    if files is None or place is None:
        return None
    return json.loads(
        parquet.scan([files[place["file"]]]).slice(place["row"], 1).collect().write_json()
    )[0]


def _bump(diff: Mapping[str, Any]) -> tuple[str, list[str]] | None:
    """Major: code that reads the old release may break, or its scores no longer compare."""
    major, minor = [], []
    for name, details in diff["details"].items():
        if details["rows"]["old"] is None:
            minor.append(f"{name} is new")
        elif details["rows"]["new"] is None:
            major.append(f"{name} is gone")
        elif details["columns_removed"]:
            major.append(f"{name} lost columns")
        elif details["moved"]:
            major.append(f"rows of {name} moved between splits")
        elif details["in_evaluation"]:
            major.append(f"evaluation rows of {name} changed")
        elif any(diff["configs"][name].values()):
            minor.append(f"rows of {name} changed")
        elif details["columns_added"]:
            minor.append(f"{name} gained columns")
    if major or minor:
        return ("major", major) if major else ("minor", minor)
    return None


def _bump_for_files(old: Path, new: Path) -> tuple[str, list[str]]:
    def hashes(folder: Path) -> dict[str, str]:
        files = (folder / name for name in (*members(folder), MANIFEST))
        return {f.relative_to(folder).as_posix(): sha256(f) for f in files if f.is_file()}

    if hashes(old) == hashes(new):
        return "none", ["the files are the same"]
    return "patch", ["the rows are the same, and the files are not"]


def _unreadable(file: Path, error: Exception) -> RecipeDataError:
    cause = str(error).splitlines()[0]
    return RecipeDataError(f"{file} cannot be read as Parquet: {cause}. Restore it or remove it.")
