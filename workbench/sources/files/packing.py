"""The contents of gzip, bz2, xz and zip files, as files that any reader can open. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import PurePath, PurePosixPath
from typing import Any

from workbench.model.busy_files import patiently
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.paths import DataFile

GZIP_SIGNATURE = b"\x1f\x8b"
_SIGNATURES = {"gzip": GZIP_SIGNATURE, "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)", "xz": rb"\xfd7zXZ\x00"}
_OPENERS: dict[str, Callable[[io.BufferedReader], io.BufferedIOBase]] = {
    "gzip": lambda file: gzip.GzipFile(fileobj=file),
    "bz2": bz2.BZ2File,
    "xz": lzma.LZMAFile,
}
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}
_STRETCH = 2 * limits.MEGABYTE
_USUAL_RATIO = 6


def packing_of(start: bytes) -> str:
    """The name of the compression that a file starting with these bytes has, if any."""
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, start)), "")


@dataclass(frozen=True)
class PackedFile:
    """What `outer` holds. Only a zip file has members, and records their sizes."""

    outer: DataFile
    packing: str
    member: str = ""
    member_size: int = 0

    @property
    def name(self) -> str:
        return PurePosixPath(self.member).name or self.outer.name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.member or PurePosixPath(self.outer.name).stem).suffix

    def stat(self) -> Any:
        return self.outer.stat()

    def relative_to(self, root: PurePath, /) -> PurePath:
        return self.outer.relative_to(root) / self.member.lstrip("/")

    def open(self, mode: str = "rb", /) -> io.BufferedReader:
        return io.BufferedReader(_Unpacker(self))


@contextmanager
def _naming_damage(name: str, packing: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        if isinstance(error, OSError) and error.errno:  # the disk's fault, and not the file's
            raise
        text = f"{name} is a damaged or incomplete {packing} file."
        raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None
    except NotImplementedError as error:
        text = f"{name} is packed by a method that cannot be read. Unpack it first."
        raise WorkbenchError(text, str(error), code=Code.UNSUPPORTED_FORMAT) from None


def _too_dense(name: str) -> WorkbenchError:
    text = f"{name} unpacks to over {limits.PACKING_RATIO} times its size, the limit. If you trust it, unpack it first."
    return WorkbenchError(text, code=Code.OVER_LIMIT)


class _Unpacker(io.RawIOBase):
    def __init__(self, file: PackedFile) -> None:
        self._file = file
        self._open = ExitStack()
        self._packed, self._content = self._streams()
        self._scout: tuple[io.BufferedReader, io.BufferedIOBase] | None = None
        self._checked = 0  # the content is known to be within the limit up to here
        self._packed_at_check = 0

    def _streams(self) -> tuple[io.BufferedReader, io.BufferedIOBase]:
        packed = self._open.enter_context(self._file.outer.open("rb"))
        with _naming_damage(self._file.outer.name, self._file.packing):
            content: Any
            if self._file.member:
                content = self._open.enter_context(zipfile.ZipFile(packed)).open(self._file.member)
            else:
                content = _OPENERS[self._file.packing](packed)
        return packed, self._open.enter_context(content)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._content.tell()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:  # read up to the end, so that the limit on packing is checked
            while self.read(_STRETCH):
                pass
        with _naming_damage(self._file.outer.name, self._file.packing):
            return self._content.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        with _naming_damage(self._file.outer.name, self._file.packing):
            count = self._content.readinto(memoryview(buffer)[:_STRETCH])
            if not self._file.member and self.tell() >= self._checked + _STRETCH:
                self._check_density()
        return count

    def _check_density(self) -> None:
        if self.tell() - self._checked > limits.PACKING_RATIO * (self._packed.tell() - self._packed_at_check):
            self._checked = self._look_ahead()
        else:
            self._checked = self.tell()
        self._packed_at_check = self._packed.tell()

    def _look_ahead(self) -> int:
        """Unpacks what comes next and throws it away, so that a bomb is refused before it is parsed or kept."""
        self._scout = self._scout or self._streams()
        packed, content = self._scout
        content.seek(self._checked)
        packed_before = packed.tell()
        reached = content.seek(self._checked + limits.PACKING_ALLOWANCE)
        used = packed.tell() - packed_before
        if reached - self._checked >= max(limits.PACKING_ALLOWANCE, limits.PACKING_RATIO * used):
            raise _too_dense(self._file.outer.name)
        return reached

    def close(self) -> None:
        self._open.close()
        super().close()


def contents_of(path: DataFile) -> list[DataFile]:
    """The file itself, unless it is packed. A workbook is a zip file too, and is left as it is."""
    with patiently(lambda: path.open("rb")) as file:
        start = file.read(10)
        if packing := packing_of(start):
            return [PackedFile(path, packing)]
        is_zip = start.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        if not is_zip or (path.suffix.lower() != ".zip" and not zipfile.is_zipfile(file)):
            return [path]
        with _naming_damage(path.name, "zip"), zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
    if any(member.filename in _OFFICE_MEMBERS or member.filename.startswith("xl/") for member in members):
        return [path]
    _check_members(path, members)
    members.sort(key=lambda member: member.filename)
    return [PackedFile(path, "zip", member.filename, member.file_size) for member in members]


def _check_members(path: DataFile, members: list[zipfile.ZipInfo]) -> None:
    """The library never unpacks more than a member's recorded size, so those sizes can be trusted."""
    if len(members) > limits.ARCHIVE_FILES:
        raise WorkbenchError(f"{path.name} holds over {limits.ARCHIVE_FILES:,} files, the limit.", code=Code.OVER_LIMIT)
    size = sum(member.file_size for member in members)
    if size > max(limits.PACKING_ALLOWANCE, limits.PACKING_RATIO * path.stat().st_size):
        raise _too_dense(path.name)
    if any(member.flag_bits & 1 for member in members):
        text = f"{path.name} is protected by a password. Unpack it first."
        raise WorkbenchError(text, code=Code.UNSUPPORTED_FORMAT)
    if len({member.filename for member in members}) < len(members):
        raise WorkbenchError(f"{path.name} holds two files of the same name.", code=Code.DAMAGED_FILE)


def likely_size(path: DataFile) -> int:
    """The size once unpacked, which is a guess unless an archive records it."""
    if isinstance(path, PackedFile) and path.member:
        return path.member_size
    packed = isinstance(path, PackedFile) or path.suffix.lower() in (".gz", ".bz2", ".xz", ".zip")
    return int(path.stat().st_size) * (_USUAL_RATIO if packed else 1)
