"""Opens zips, and the zips inside them, as lists of sources."""

import os
import shutil
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from recipedata.files import limits
from recipedata.files.streams import HEAD, Source, Unpacked

ARCHIVES = (".zip", ".paprikarecipes")

Chooser = Callable[[str, list[str]], list[str]]
"""Given a zip's name and its members' paths, picks the members to read."""

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


@contextmanager
def open_all(files: Sequence[Path], choose: Chooser, wanted: str) -> Iterator[list[Source]]:
    """A source for each file, and for each chosen member of a zip. Errors call those `wanted`.

    Names are relative to the folder that all files share, so they are unique and portable.
    """
    paths = list(map(os.path.abspath, files))
    shared = os.path.commonpath(list(set(map(os.path.dirname, paths)))).rstrip(os.sep) + os.sep
    with ExitStack() as stack:
        sources, refusal = [], None
        for file, path in zip(files, paths, strict=True):
            source = Source(path.removeprefix(shared).replace(os.sep, "/"), file)
            if not _is_archive(source):
                sources.append(source)
                continue
            opener = _Opener(replace(source, unpacked=Unpacked(source.name)), choose, stack)
            sources += opener.members(opener.outermost, depth=1)
            refusal = refusal or source.error(f"holds no {wanted}. It holds {opener.first_names}.")
        if refusal and not sources:
            raise refusal
        yield sources


def check_zip(source: Source) -> None:
    """Refuses a zip, such as a workbook, that would expand past the limit."""
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        source.check_expansion(sum(entry.file_size for entry in archive.infolist()))


def _is_archive(source: Source) -> bool:
    return source.name.lower().removesuffix(".gz").endswith(ARCHIVES)


@dataclass
class _Opener:
    """Lists one file's members at every depth. The limits apply to all of them together."""

    outermost: Source
    choose: Chooser
    stack: ExitStack
    count: int = 0
    first_names: str = ""

    def members(self, source: Source, depth: int) -> list[Source]:
        if depth > limits.ARCHIVE_DEPTH:
            raise self.outermost.error(
                f"has archives nested more than {limits.ARCHIVE_DEPTH} deep, which is the limit. "
                "Unpack it yourself."
            )
        with ExitStack() as opened:
            archive = _open_zip(source, opened)
            found: list[Source] = []
            chosen = self._chosen(source, archive)
            # An export may have a zip for each recipe, which are too many to keep open.
            is_small = sum(size for _, size in chosen) <= HEAD
            for member, _ in chosen:
                if _is_archive(member):
                    found += self.members(member, depth + 1)
                else:
                    found.append(member.loaded() if is_small else member)
            if any(member.content is None for member in found):
                self.stack.enter_context(opened.pop_all())
        return found

    def _chosen(self, source: Source, archive: zipfile.ZipFile) -> list[tuple[Source, int]]:
        """The members to read, each with its size."""
        self.count += len(archive.infolist())
        if self.count > limits.ARCHIVE_MEMBERS:
            raise self.outermost.error(
                f"holds more than {limits.ARCHIVE_MEMBERS:,} files, which is the limit. "
                "Unpack it yourself."
            )
        entries: dict[str, list[zipfile.ZipInfo]] = {}
        for entry in archive.infolist():
            if not (path := entry.filename.replace("\\", "/")).endswith("/"):
                entries.setdefault(path, []).append(entry)
        self.first_names = self.first_names or ", ".join(list(entries)[:10]) or "nothing"
        members, copies = [], Counter[str]()
        for path in self.choose(source.name, list(entries)):
            for entry in entries[path]:
                if entry.flag_bits & 1 or entry.compress_type not in _METHODS:
                    cause = "has a password" if entry.flag_bits & 1 else "is packed in a rare way"
                    raise source.error(f"holds {path}, which {cause}. Unpack it yourself.")
                # Two members may have one name, as when two recipes have one title.
                copies[path] += 1
                folder = source.name + (f" ({copies[path]})" if copies[path] > 1 else "")
                opener = partial(archive.open, entry)
                member = Source(f"{folder}/{path}", source.path, opener, unpacked=source.unpacked)
                member.check_expansion(entry.file_size)
                members.append((member, entry.file_size))
        return members


def _open_zip(source: Source, stack: ExitStack) -> zipfile.ZipFile:
    """Opens the zip. One inside another archive is copied out first, as reading it seeks."""
    with source.open() as stream:
        file: Path | IO[bytes] = source.path
        if source.is_packed:
            file = copy = stack.enter_context(SpooledTemporaryFile(10 * HEAD))  # noqa: SIM115
            shutil.copyfileobj(stream, copy)
        return stack.enter_context(zipfile.ZipFile(file))
