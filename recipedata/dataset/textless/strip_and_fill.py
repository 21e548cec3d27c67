"""`strip` writes a release without the source's text, and `fill` restores the text."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import polars as pl
import polars.selectors as cs

from recipedata.dataset.releasing.configs import RELEASE
from recipedata.dataset.settings.corpora import RecipeCorpus
from recipedata.dataset.sources.files import locate
from recipedata.dataset.sources.format_1 import Format1Corpus
from recipedata.dataset.sources.reading import read_parts
from recipedata.dataset.textless import withholding
from recipedata.dataset.textless.stand_ins import (
    are_titles,
    card_with_file_names,
    file_names,
    stand_ins,
    with_file_names,
)
from recipedata.dataset.textless.withholding import TEXTS, Rules, rules_for, rules_of
from recipedata.engine.releasing.card import CARD, copy_card
from recipedata.engine.releasing.markdown import render
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.outputs import new_folder
from recipedata.food.coarse import END, PAD
from recipedata.food.lexicon import Lexicon, given_or_built_in
from recipedata.release import Release
from recipedata.release.manifest import Keys, Manifest, Withheld, seal


def strip(release: Path, folder: Path, lexicon: Lexicon | None = None) -> None:
    """Writes the release's ids and labels to a new folder. Names in the lexicon are labels."""
    opened = Release(release, exact=True)
    manifest = opened.manifest
    if manifest.kind != RELEASE.kind or manifest.withheld:
        raise RecipeDataError(
            f"{release} is not a full release of recipes, and only those have a form without text."
        )

    def is_ours(name: str) -> bool:
        return name in (END, PAD) or name.replace("_", " ") in given_or_built_in(lexicon)

    with new_folder(folder, [release]) as draft:
        texts = opened.scan("recipes").select(cs.by_name(TEXTS, require_all=False)).collect()
        words, hidden, withheld = withholding.words_of(texts), stand_ins(texts), {}
        for name, rows, rules in _tables(opened):
            bare = withholding.withhold(rows, rules, texts, words, is_ours, hidden)
            parquet.write(bare, draft / name)
            withheld[name] = Withheld(columns=rows.columns, text=_digest(rows, rules))
        rules_used = {config: rules_of(config, keys) for config, keys in manifest.configs.items()}
        notice = Path(__file__).with_name("textless.md.jinja")
        copy_card(
            release, draft, render(notice, rules=rules_used, sources=_named_sources(manifest))
        )
        rename = words.mask if are_titles(file_names(manifest.built_from), texts["title"]) else str
        _seal(draft, manifest, rename, withheld)


def fill(release: Path, sources: Sequence[Path], folder: Path) -> None:
    """Writes the full release to a new folder, with the text of the user's own copy."""
    # A download from the Hub has whatever else its owners keep there.
    opened = Release(release)
    manifest = opened.manifest
    if not manifest.withheld:
        raise RecipeDataError(f"{release} has its text already.")
    files = ", ".join(repr(file["file"]) for file in manifest.built_from.inputs["recipes"][:5])
    advice = f"It was built from {files}, whose checksums are in manifest.json. Use that source."
    with new_folder(folder, [release]) as draft:
        ids = opened.scan("recipes").select("id").collect()["id"]
        texts = _read_texts(sources, manifest)
        originals = {hidden: id_ for id_, hidden in stand_ins(texts).items()}
        ids = ids.replace(originals)
        texts = texts.filter(pl.col("id").is_in(ids.implode()))
        if len(lacking := ids.filter(~ids.is_in(texts["id"].implode()))):
            raise RecipeDataError(
                f"The source lacks {len(lacking):,} of the release's {len(ids):,} recipes, such "
                f"as {lacking[0]!r}. {advice}"
            )
        words = withholding.words_of(texts)
        for name, rows, rules in _tables(opened):
            withheld = manifest.withheld[name]
            rows = rows.with_columns(pl.col(rules.ids).replace(originals))
            full = withholding.restore(rows, rules, texts, words).select(withheld.columns)
            if _digest(full, rules) != withheld.text:
                raise RecipeDataError(f"The source's text is not what {name} had. {advice}")
            parquet.write(full, draft / name)
        copy_card(release, draft)
        _seal(draft, manifest, words.unmask, None)


def _seal(
    folder: Path,
    manifest: Manifest,
    rename: Callable[[str], str],
    withheld: dict[str, Withheld] | None,
) -> None:
    """Writes the manifest, with the source's files renamed in it and in the card."""
    card = folder / CARD
    card.write_bytes(card_with_file_names(card.read_bytes().decode(), rename).encode())
    built_from = with_file_names(manifest.built_from, rename)
    seal(folder, manifest.model_copy(update={"withheld": withheld, "built_from": built_from}))


def _tables(release: Release) -> Iterator[tuple[str, pl.DataFrame, Rules]]:
    """Each Parquet file's name in the release, its rows, and the rules for withholding its text."""
    withheld = release.manifest.withheld
    for config in release.configs:
        keys = release.manifest.configs.get(config, Keys(key=[]))
        for file in release.files(config):
            name, rows = f"{config}/{file.name}", parquet.scan([file]).collect()
            columns = withheld[name].columns if withheld else rows.columns
            yield name, rows, rules_for(config, keys, rows.schema, columns)


def _named_sources(manifest: Manifest) -> dict[str, dict[str, Any]]:
    """Each one's settings, in the order in which they were read."""
    sources = map(dict, manifest.built_from.settings.get("corpus", {}).get("sources", ()))
    return {source.pop("name"): source for source in sources}


def _read_texts(given: Sequence[Path], manifest: Manifest) -> pl.DataFrame:
    if named := _named_sources(manifest):
        paths = _paths_by_source(list(map(str, given)), list(named))
        sources = {name: source | {"path": paths[name]} for name, source in named.items()}
        corpus = RecipeCorpus.model_validate({"sources": sources})
    else:
        settings = manifest.built_from.settings.get("corpus", {})
        kind = Format1Corpus if manifest.true_format == 1 else RecipeCorpus
        corpus = kind.model_validate(settings | {"path": list(map(str, given))})
    if absent := [path for path in corpus.paths if not Path(path).exists()]:
        raise RecipeDataError(f"{absent[0]} does not exist. Give your own copy of the source.")
    files = [(part, locate(list(map(Path, part.settings.paths)))) for part in corpus.parts]
    return pl.concat((batch.records.select(TEXTS) for batch in read_parts(files)), rechunk=False)


def _paths_by_source(given: list[str], names: list[str]) -> dict[str, list[str]]:
    """Each is given as `NAME=PATH`, or all as paths in the order of the sources."""
    named = [argument.partition("=")[::2] for argument in given]
    if not any(name in names and path for name, path in named):
        fits = len(names) in (1, len(given))
        named = list(zip(cycle(names), given)) if fits else []
    if {name for name, _ in named} != set(names):
        wanted = " ".join(f"{name}=PATH" for name in names)
        raise RecipeDataError(f"Give your copy of each of the release's sources, as {wanted}.")
    return {
        name: [str(Path(path).expanduser()) for one, path in named if one == name] for name in names
    }


def _digest(rows: pl.DataFrame, rules: Rules) -> str:
    """A hash of the withheld columns' values. A file's bytes would depend on polars' version."""
    digest = hashlib.sha256()
    for name in sorted(rules.withheld):
        column = rows[name]
        cells = column.list.join("\x1f") if column.dtype == pl.List else column
        digest.update(cells.fill_null("\0").str.join("\x1e").item().encode())
    return digest.hexdigest()
