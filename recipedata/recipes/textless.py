"""A release without the source's text, which may be shared, and the way back from one."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.atomic import replacing_folder
from recipedata.ingredients.lexicon import Lexicon, built_in_lexicon
from recipedata.recipes import withholding
from recipedata.recipes.release import RELEASE
from recipedata.recipes.stand_ins import (
    are_titles,
    card_with_file_names,
    stand_ins,
    with_file_names,
)
from recipedata.recipes.withholding import RULES, TEXTS, Rules, rules_for
from recipedata.release.card import CARD, copy_card
from recipedata.release.manifest import Manifest, Withheld, seal, verify
from recipedata.release.markdown import render
from recipedata.settings import Corpus
from recipedata.sources.files import locate
from recipedata.sources.reading import read_corpus
from recipedata.vocabulary.coarse import END, PAD


def strip(release: Path, folder: Path, lexicon: Lexicon | None = None) -> None:
    """Writes the release's ids and labels to a new folder. Names in the lexicon are labels."""
    manifest = verify(release)
    if manifest.kind != RELEASE.kind or manifest.withheld:
        raise RecipeDataError(
            f"{release} is not a full release of recipes, and only those have a form without text."
        )

    def is_ours(name: str) -> bool:
        return name in (END, PAD) or name.replace("_", " ") in (lexicon or built_in_lexicon())

    with _new_folder(folder, release) as draft:
        texts = _recipes(release, manifest).select(TEXTS).collect()
        words, hidden, withheld = withholding.words_of(texts), stand_ins(texts), {}
        for name, rows, rules in _tables(release, manifest):
            bare = withholding.withhold(rows, rules, texts, words, is_ours, hidden)
            parquet.write(bare, draft / name)
            withheld[name] = Withheld(columns=rows.columns, text=_digest(rows, rules))
        rules_used = {config: RULES[config] for config in manifest.configs}
        copy_card(
            release, draft, render(Path(__file__).with_name("textless.md.jinja"), rules=rules_used)
        )
        files = [file["file"] for file in manifest.built_from.inputs["recipes"]]
        rename = words.mask if are_titles(files, texts["title"]) else str
        _seal(draft, manifest, rename, withheld)


def fill(release: Path, sources: Sequence[Path], folder: Path) -> None:
    """Writes the full release to a new folder, with the text of the user's own copy."""
    manifest = verify(release)
    if not manifest.withheld:
        raise RecipeDataError(f"{release} has its text already.")
    files = ", ".join(repr(file["file"]) for file in manifest.built_from.inputs["recipes"][:5])
    advice = (
        f"It was built from {files}, whose checksums are in manifest.json, by recipedata "
        f"{manifest.built_from.recipedata!r}. Use that source and that version."
    )
    with _new_folder(folder, release) as draft:
        ids = _recipes(release, manifest).select("id").collect()["id"]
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
        for name, rows, rules in _tables(release, manifest):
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


@contextmanager
def _new_folder(folder: Path, release: Path) -> Iterator[Path]:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RecipeDataError(f"{folder} is in use. Name a new or an empty folder.")
    if folder.resolve().is_relative_to(release.resolve()):
        raise RecipeDataError(f"{folder} lies inside the release. Name a folder outside it.")
    with replacing_folder(folder.resolve()) as draft:
        yield draft


def _recipes(release: Path, manifest: Manifest) -> pl.LazyFrame:
    return parquet.scan([release / name for name in manifest.files if name.startswith("recipes/")])


def _tables(release: Path, manifest: Manifest) -> Iterator[tuple[str, pl.DataFrame, Rules]]:
    for name in (name for name in manifest.files if name.endswith(".parquet")):
        rows = parquet.scan([release / name]).collect()
        columns = manifest.withheld[name].columns if manifest.withheld else rows.columns
        yield name, rows, rules_for(name.partition("/")[0], rows.schema, columns)


def _read_texts(sources: Sequence[Path], manifest: Manifest) -> pl.DataFrame:
    if absent := [path for path in sources if not path.exists()]:
        raise RecipeDataError(f"{absent[0]} does not exist. Give your own copy of the source.")
    corpus = Corpus(path=tuple(map(str, sources)), **manifest.built_from.settings.get("corpus", {}))
    batches = read_corpus(locate(sources), corpus)
    return pl.concat((batch.records.select(TEXTS) for batch in batches), rechunk=False)


def _digest(rows: pl.DataFrame, rules: Rules) -> str:
    """Of the values and not of the file, whose bytes depend on the version of polars."""
    digest = hashlib.sha256()
    for name in sorted(rules.withheld):
        column = rows[name]
        cells = column.list.join("\x1f") if column.dtype == pl.List else column
        digest.update(cells.fill_null("\0").str.join("\x1e").item().encode())
    return digest.hexdigest()
