"""Gets the language resources from conda-forge, as neither is on PyPI from its makers."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tqdm import tqdm

from recipedata.errors import RecipeDataError
from recipedata.files.atomic import replacing_folder
from recipedata.files.hashes import sha256
from recipedata.howto.language.resources import WORDNET_FILES, Language, require_extra

CHANNEL = "conda-forge"
# Where Debian's and Ubuntu's `wordnet-base` puts it.
SYSTEM_WORDNET = Path("/usr/share/wordnet")
_BYTES: dict[str, Any] = {"unit": "B", "unit_scale": True}


class Package(NamedTuple):
    spec: str
    sha256: str
    folder: str
    """The one folder of the package that is wanted."""

    files: tuple[str, ...] = ()
    """The files of that folder, if not all: unpacking stops at the last of them."""

    unpacked: int | None = None
    """How many bytes the archive holds up to there, for the progress bar."""


PARSER = Package(
    "spacy-model-en_core_web_sm ==3.8.0",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "site-packages/en_core_web_sm/en_core_web_sm-3.8.0",
)
WORDNET = Package(
    "nltk_data ==2019.07.04",
    "9342ff0a3de30dbb54591108ef26437fe9206f379875502b2400c505f49ca313",
    "lib/nltk_data/corpora/wordnet",
    WORDNET_FILES,
    unpacked=3_229_346_123,
)


def fetch_language(language: Language, tell: Callable[[str], None]) -> None:
    """Gets whichever resource is missing."""
    require_extra()
    if not language.has_parser:
        tell(f"Downloading spaCy's en_core_web_sm from {CHANNEL} (13 MB).")
        download(PARSER, language.parser)
    tell(f"en_core_web_sm (Explosion, MIT licence) is in {language.parser}.")
    if not language.has_wordnet and Language.at(wordnet=SYSTEM_WORDNET).has_wordnet:
        with _filling(language.wordnet) as draft:
            for name in WORDNET_FILES:
                shutil.copyfile(SYSTEM_WORDNET / name, draft / name)
    if not language.has_wordnet:
        tell(
            f"Downloading NLTK's data from {CHANNEL} (449 MB), of which only WordNet is kept. "
            "This takes minutes.\nTo avoid it, stop now and install the system package "
            "`wordnet-base`, or give a folder of WordNet 3.0's database files as "
            "`language.wordnet` in howto/params.yaml."
        )
        download(WORDNET, language.wordnet)
    tell(f"WordNet 3.0 (Princeton University, WordNet licence) is in {language.wordnet}.")


def download(package: Package, folder: Path, channel: str = CHANNEL) -> None:
    from rattler.exceptions import GatewayError

    with _filling(folder) as draft, TemporaryDirectory(dir=draft) as scratch:
        try:
            archive = asyncio.run(_downloaded(package, Path(scratch), channel))
            asyncio.run(_unpack(package, archive, draft))
        except (GatewayError, OSError, RuntimeError) as error:
            raise RecipeDataError(
                f"Could not get {package.spec} from {channel}: {error}\n"
                "Check the connection, and run `recipedata fetch language` again."
            ) from error


def _filling(folder: Path) -> AbstractContextManager[Path]:
    """Gives a temporary folder that is renamed to `folder` on success. It never overwrites."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RecipeDataError(f"{folder} holds something else. Remove it, or choose another path.")
    return replacing_folder(folder)


async def _downloaded(package: Package, scratch: Path, channel: str) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    gateway = Gateway(cache_dir=scratch / "index")
    listed = await gateway.query([channel], ["noarch"], [package.spec], recursive=False)
    digest = bytes.fromhex(package.sha256)
    record = next((r for records in listed for r in records if r.sha256 == digest), None)
    if record is None:
        raise OSError("the channel does not list the build that we know")
    archive = scratch / record.file_name
    with (
        archive.open("wb") as file,
        tqdm.wrapattr(file, "write", record.size, False, desc="Downloading", **_BYTES) as counted,
    ):
        await download_to_writer(Client(), record.url, counted)
    if sha256(archive) != package.sha256:
        raise OSError("the download is damaged")
    return archive


async def _unpack(package: Package, archive: Path, draft: Path) -> None:
    from rattler.package_streaming import PackageArchive

    wanted = set(package.files)
    with tqdm(desc="Unpacking", total=package.unpacked, **_BYTES) as progress:
        async for entry in (await PackageArchive.from_path(archive)).stream():
            progress.update(entry.size)
            path = PurePosixPath(entry.name)
            if not (entry.is_file and path.is_relative_to(package.folder)):
                continue
            if path.name in wanted or not package.files:
                target = draft / path.relative_to(package.folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(await entry.read())
                wanted.discard(path.name)
                if package.files and not wanted:
                    return
