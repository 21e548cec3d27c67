"""Opens plain files, gzipped ones and the members of an archive alike, as bytes or as text."""

import codecs
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple, TextIO

from recipedata.errors import RecipeDataError
from recipedata.files import limits

HEAD = 1_000_000
"""How much of a file is read to detect its encoding and its format."""

_UTF_16 = ("utf_16", "utf_16_le", "utf_16_be")
# A word that no Western language has. Read as cp1252, the Polish "kiełbasą" is "kie³bas¹".
_MISREAD = re.compile(
    r"(?i)[a-z][³¹¿£¥¯ìù][a-z]|[a-z]{3}[³¹]|[óê¹][³¹¿]|\b[³è][a-z]|œ[clmw]|[aeiy]æ\b|[à-öø-ÿ]{5}"
)
_BYTE_ORDER_MARK = "\ufeff"


class Entry(NamedTuple):
    """A member as its archive lists it. A folder's path ends in `/`."""

    path: str
    size: int
    open: Callable[[], IO[bytes]] | None
    """None if it is no plain file, or was not wanted."""


@dataclass
class Unpacked:
    """How many bytes have been unpacked from one archive, at all depths."""

    archive: str
    total: int = 0
    _sizes: dict[str, int] = field(default_factory=dict)

    def note(self, member: str, size: int) -> int:
        """Records a member's size, and returns the total. A member read twice counts once."""
        if (more := size - self._sizes.get(member, 0)) > 0:
            self._sizes[member] = size
            self.total += more
        return self.total


@dataclass(frozen=True)
class Source:
    """A file, a member of an archive, or the `content` of a pipe."""

    name: str
    path: Path
    member: Callable[[], IO[bytes]] | None = None
    """Opens it, where `path` is the archive that holds it."""
    content: bytes | None = None
    unpacked: Unpacked | None = None

    @property
    def is_packed(self) -> bool:
        """Whether `path` itself has other bytes than `open` gives."""
        return bool(self.member) or self.name.lower().endswith(".gz")

    def loaded(self) -> "Source":
        """The same source, held in memory if it is small, as it is opened several times."""
        if self.content is not None or len(content := self.head(HEAD + 1)) > HEAD:
            return self
        return Source(self.name, self.path, self.member, content, self.unpacked)

    def error(self, problem: str) -> RecipeDataError:
        return RecipeDataError(f"{self.name} {problem}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. Damage that shows while they are read is reported here."""
        try:
            with ExitStack() as stack:
                stream: Any
                if self.content is None:
                    stream = stack.enter_context((self.member or partial(open, self.path, "rb"))())
                else:
                    stream = io.BytesIO(self.content)
                start = stream.peek(2) if self.content is None else self.content
                if start.startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.GzipFile(fileobj=stream, mode="rb"))
                elif not self.member or self.content is not None:
                    yield stream
                    return
                yield io.BufferedReader(ExpansionGuard(stream, self), buffer_size=1 << 16)
        except (
            EOFError,
            zlib.error,
            lzma.LZMAError,
            gzip.BadGzipFile,
            zipfile.BadZipFile,
        ) as error:
            raise self.damaged(error) from error
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror or error}.") from error

    def head(self, size: int = HEAD) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    @contextmanager
    def text(self, encoding: str | None) -> Iterator[TextIO]:
        """The decoded text. With no `encoding`, it is detected."""
        encoding = encoding or self._detected_encoding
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

    @cached_property
    def _detected_encoding(self) -> str:
        head = self.head(HEAD)
        # The head of a longer file may end within a character.
        text, used = codecs.utf_8_decode(head, "replace", len(head) < HEAD)
        is_utf_8 = text.encode() == head[:used]
        if is_utf_8 and b"\0" not in head:
            return "utf-8"
        from charset_normalizer import from_bytes

        # Any short text would pass for Chinese in UTF-16, so that needs a mark or some zero bytes.
        is_wide = head.startswith((codecs.BOM_LE, codecs.BOM_BE)) or head.count(0) > 4
        among = [*_UTF_16 * is_wide, "utf_8" if is_utf_8 else "cp1252"]
        # By the default threshold, a line full of fractions is no text.
        best = from_bytes(head, cp_isolation=among, threshold=1).best()
        found = best.encoding.replace("_", "-") if best else "utf-8"
        if found == "cp1252" and (word := _MISREAD.search(head.decode(found, "replace"))):
            raise self._wrong_encoding(found, f"it would have {word[0]!r} in a word")
        return found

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

    def check_expansion(self, size: int) -> None:
        """Raises an error if the archive has unpacked past the limit. `size` is this source's."""
        total = self.unpacked.note(self.name, size) if self.unpacked else size
        if total <= limits.SMALL_ARCHIVE_BYTES:
            return
        is_pipe = self.content is not None and not self.path.is_file()
        packed = len(self.content or b"") if is_pipe else self.path.stat().st_size
        if total > limits.EXPANSION * packed:
            raise RecipeDataError(
                f"{self.unpacked.archive if self.unpacked else self.name} unpacks to more than "
                f"{limits.EXPANSION} times its size, which is the limit. If you trust it, save it "
                "uncompressed."
            )

    def too_large(self) -> RecipeDataError:
        return self.error(
            f"has a record of more than {limits.RECORD_CHARACTERS:,} characters, which is the "
            "limit. Look for a quote that is never closed, or remove the record."
        )


def plain_name(path: PurePath) -> str:
    """The file's name in lower case, without `.gz`."""
    return path.name.lower().removesuffix(".gz")


class ExpansionGuard(io.RawIOBase):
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
