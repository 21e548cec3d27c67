"""The public dumps, and their download through their hosts' own clients."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from recipedata.errors import RecipeDataError


class Host(NamedTuple):
    address: str
    download: Callable[[str, str, Path], Path]
    sign_in: str


class Dump(NamedTuple):
    host: Host
    dataset: str
    file: str
    credit: str
    terms: str
    sha256: str | None = None
    """From a public Git LFS pointer to the file, so another hash is a warning and no error."""
    pairs: str | None = None
    license: str | None = None

    @property
    def page(self) -> str:
        return f"{self.host.address}/datasets/{self.dataset}"


def _from_kaggle(dataset: str, file: str, folder: Path) -> Path:
    import kagglehub  # type: ignore[import-untyped]

    # Unforced, it refuses to replace what a failed attempt left.
    return Path(
        kagglehub.dataset_download(dataset, file, output_dir=str(folder), force_download=True)
    )


def _from_hub(dataset: str, file: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(dataset, file, repo_type="dataset", local_dir=folder))


KAGGLE = Host("https://www.kaggle.com", _from_kaggle, "set KAGGLE_API_TOKEN")
HUB = Host("https://huggingface.co", _from_hub, "run `hf auth login`")

DUMPS = {
    "foodcom": Dump(
        KAGGLE,
        "shuyangli94/food-com-recipes-and-user-interactions",
        "RAW_recipes.csv",
        credit="Majumder, Li, Ni and McAuley, 2019",
        terms="Data files © original authors.",
        sha256="6a8136d1da9e03396a9f52d72200b3fddb8fe103f11e1496effca30ac4e0539f",
    ),
    "foodcom-search-terms": Dump(
        KAGGLE,
        "shuyangli94/foodcom-recipes-with-search-terms-and-tags",
        "recipes_w_search_terms.csv",
        credit="Kaggle user shuyangli94",
        terms="As its page states them.",
        sha256="1a26bcbcf6983ec108fb9b75ff2390abd32c070162d8d9afd28c94ac400c99dc",
    ),
    "irkaal": Dump(
        KAGGLE,
        "irkaal/foodcom-recipes-and-reviews",
        "recipes.parquet",
        credit="Kaggle user irkaal",
        terms="CC0.",
        license="cc0-1.0",
        sha256="9f591abe9f8d1c691bbc630b0431ec6613f09fabe93f1789af87a06484aae9fb",
    ),
    "recipepairs": Dump(
        HUB,
        "lishuyang/recipepairs",
        "recipes.parquet",
        credit="Li, Li, Ni and McAuley, 2022",
        terms="GPL-3.0.",
        license="gpl-3.0",
        pairs="pairs.parquet",
    ),
}


def download(dump: Dump, file: str, folder: Path) -> Path:
    """Gets one of the dump's files, unless it is there. Only a whole file takes its name."""
    target, partial = folder / file, folder / ".partial"
    if target.is_file():
        return target
    partial.mkdir(parents=True, exist_ok=True)
    try:
        received = dump.host.download(dump.dataset, file, partial)
    except Exception as error:  # The clients' errors, and their HTTP libraries', share no base.
        raise RecipeDataError(
            f"{file} could not be downloaded: {' '.join(str(error).split())}\n"
            f"If the host asks who you are, {dump.host.sign_in}. Or download it from "
            f"{dump.page} into {folder}, and run this again."
        ) from error
    if partial.resolve() not in received.resolve().parents:
        # In a hosted notebook, Kaggle's client answers with a read-only copy of its own.
        received = shutil.copyfile(received, partial / file)
    received.replace(target)
    shutil.rmtree(partial)
    return target
