"""Opens plain files, gzipped ones and the members of a zip alike, as bytes or as text."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, TextIO

from recipedata.errors import RecipeDataError
from recipedata.files import limits

HEAD = 1_000_000
"""How much of a file is read to detect its encoding and its format."""

Chooser = Callable[[Iterable[PurePosixPath]], list[PurePosixPath]]
"""Picks the members of a zip to read."""

# With cp1250 among these, chardet misreads short Western files: "½ cup" becomes "˝ cup".
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# A word that no Western language has. Read as cp1252, the Polish "kiełbasą" is "kie³bas¹".
_MISREAD = re.compile(r"(?i)[a-z][³¹¿£¥¯][a-z]|[a-z]{3}[³¹]|\b³[a-z]|[à-öø-ÿ]{5}")
_BYTE_ORDER_MARK = "\ufeff"
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


@dataclass(frozen=True)
class Source:
    """A file, a member of a zip, or the `content` of a pipe."""

    name: str
    path: Path
    member: zipfile.Path | None = None
    content: bytes | None = None

    def error(self, problem: str) -> RecipeDataError:
        return RecipeDataError(f"{self.name} {problem}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. Damage that shows while they are read is reported here."""
        try:
            with ExitStack() as stack:
                stream: Any = stack.enter_context(
                    (self.member or self.path).open("rb")
                    if self.content is None
                    else io.BufferedReader(io.BytesIO(self.content))
                )
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
                yield io.BufferedReader(_ExpansionGuard(stream, self), buffer_size=1 << 16)
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise self.damaged(error) from error
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror or error}.") from error

    def head(self, size: int = HEAD) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    @contextmanager
    def text(self, encoding: str | None) -> Iterator[TextIO]:
        """The decoded text. With no `encoding`, it is detected."""
        encoding = encoding or self._detected_encoding()
        try:
            with self.open() as stream:
                yield io.TextIOWrapper(stream, encoding=encoding, newline="")
        except UnicodeError as error:
            raise self._wrong_encoding(encoding, error) from error

    def read(self, encoding: str | None, characters: int = HEAD) -> str:
        """The start of the text, or with -1 all of it."""
        with self.text(encoding) as text:
            return text.read(characters).removeprefix(_BYTE_ORDER_MARK)

    def lines(self, encoding: str | None) -> Iterator[str]:
        """Each line, with its end."""
        with self.text(encoding) as text:
            while line := text.readline(limits.RECORD_CHARACTERS + 1):
                if len(line) > limits.RECORD_CHARACTERS:
                    raise self.too_large()
                # Files that were joined end to end have a mark at each seam.
                yield line.removeprefix(_BYTE_ORDER_MARK)

    def _detected_encoding(self) -> str:
        import chardet

        head = self.head()
        found = chardet.detect(head, max_bytes=HEAD, include_encodings=_ENCODINGS)["encoding"]
        if found == "Windows-1252" and (word := _MISREAD.search(head.decode(found, "replace"))):
            raise self._wrong_encoding(found, f"it would have {word[0]!r} in a word")
        return found if found and found != "ascii" else "utf-8"

    def _wrong_encoding(self, encoding: str, cause: object) -> RecipeDataError:
        return self.error(
            f"is not {encoding} text throughout ({cause}). Save it as UTF-8 or, if it is a corpus, "
            "give its `encoding` in params.yaml, such as cp1252 for Western Windows text or "
            "cp1250 for Central European."
        )

    def damaged(self, cause: object) -> RecipeDataError:
        return self.error(f"is cut short or damaged: {cause}. Download or export it again.")

    def without_records(self) -> RecipeDataError:
        return self.error("has no records. Download or export it again.")

    def check_expansion(self, unpacked: int) -> None:
        if unpacked > limits.SMALL_ARCHIVE_BYTES and (
            unpacked > limits.EXPANSION * (len(self.content or b"") or self.path.stat().st_size)
        ):
            raise self.error(
                f"unpacks to more than {limits.EXPANSION} times its size, which is the limit. "
                "If you trust it, save it uncompressed."
            )

    def too_large(self) -> RecipeDataError:
        return self.error(
            f"has a record of more than {limits.RECORD_CHARACTERS:,} characters, which is the "
            "limit. Look for a quote that is never closed, or remove the record."
        )


@contextmanager
def open_all(files: Sequence[Path], choose: Chooser, wanted: str) -> Iterator[list[Source]]:
    """A source for each file, and for each chosen member of a zip. Errors call those `wanted`.

    Names are relative to the folder that all files share, so they are unique and portable.
    """
    paths = [Path(os.path.normpath(file.absolute())) for file in files]
    shared = os.path.commonpath([path.parent for path in paths])
    with ExitStack() as stack:
        sources = []
        for path in paths:
            source = Source(path.relative_to(shared).as_posix(), path)
            is_zip = path.suffix.lower() == ".zip"
            sources += _members(source, choose, wanted, stack) if is_zip else [source]
        yield sources


def plain_name(path: PurePath) -> str:
    """The file's name in lower case, without `.gz`."""
    return path.name.lower().removesuffix(".gz")


def zip_contents(source: Source) -> list[zipfile.ZipInfo]:
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    source.check_expansion(sum(entry.file_size for entry in entries))
    return entries


def _members(archive: Source, choose: Chooser, wanted: str, stack: ExitStack) -> list[Source]:
    entries = {PurePosixPath(entry.filename): entry for entry in zip_contents(archive)}
    chosen = [entries[path] for path in choose(entries)]
    if not chosen:
        found = ", ".join(map(str, list(entries)[:10])) or "nothing"
        raise archive.error(f"holds no {wanted}. It holds {found}.")
    for entry in chosen:
        encrypted, nested = entry.flag_bits & 1, entry.filename.lower().endswith(".zip")
        if encrypted or nested or entry.compress_type not in _ZIP_METHODS:
            raise archive.error(
                f"holds {entry.filename} behind a password, in a second zip or packed in a way "
                "that Python cannot read. Unpack it yourself."
            )
    # Opened once for all, as each opening reads the whole list of members.
    root = zipfile.Path(stack.enter_context(zipfile.ZipFile(archive.path)))
    return [Source(f"{archive.name}/{e.filename}", archive.path, root / e.filename) for e in chosen]


class _ExpansionGuard(io.RawIOBase):
    """Stops at the expansion limit, as a gzip does not declare its size truthfully."""

    def __init__(self, stream: io.BufferedIOBase, source: Source) -> None:
        self._stream, self._source = stream, source

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        self._source.check_expansion(self._stream.tell())
        return count
