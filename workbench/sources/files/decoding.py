"""A text file, plain or gzipped, as a stream of UTF-8."""

import codecs
import gzip
import re
import zlib
from collections.abc import Callable
from typing import BinaryIO, Self, cast

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.paths import DataFile

GZIP_SIGNATURE = b"\x1f\x8b"
_CHUNK = 4 * limits.MEGABYTE
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_UTF8_ACCENT = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2\x80[\x93-\xa6]")
_OTHER_PAGES = [
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "koi8-r",
    "cp932",
    "gb18030",
    "cp949",
    "big5",
]
# Given Western text, chardet often picks another code page (£ as Ł, ñ as ń), so the others are offered to it only for
# what Western text never has: runs of accents, a symbol inside a word, or the letters of Czech or Turkish.
_NOT_WESTERN = re.compile(rb"[\x81-\xff]{4}|[a-z][\x9f\xa3\xa5\xb3\xb9\xbf\xfd][a-z\xc0-\xff]|\xf8[\xe1\xed]")


class TextStream:
    """ASCII reads the same in every encoding, so the encoding is chosen where the first other byte turns up."""

    def __init__(self, path: DataFile, encoding: str) -> None:
        self.name = path.name
        self.guess = ""  # a line as it reads in a code page that was guessed
        self._encoding = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._bytes = 0
        if encoding:
            self._use(encoding)
        self._raw = path.open("rb")
        packed = self._raw.peek(2).startswith(GZIP_SIGNATURE)
        self._file = cast(BinaryIO, gzip.GzipFile(fileobj=self._raw) if packed else self._raw)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._raw.close()

    @property
    def encoding(self) -> str:
        return self._encoding.removesuffix("-sig") or "utf-8"

    def _use(self, encoding: str) -> None:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise WorkbenchError(f'There is no encoding called "{encoding}". Try utf-8, utf-16 or cp1252.') from None
        self._encoding = codecs.lookup(encoding).name
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def read(self, line: Callable[[], int]) -> bytes:
        """The next few megabytes; nothing at the end. `line` says where they start, should an error need it."""
        first = not self._bytes
        chunk = self._unpacked()
        if self._decoder is None and (not chunk.isascii() or (first and b"\0" in chunk[:2])):
            chunk += self._unpacked()  # so that the evidence is not one letter cut in half
            self._detect(chunk)
        if self._decoder is None:
            return chunk
        try:
            text = self._decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            number = line() + before.decode(self._encoding, "replace").count("\n")
            raise WorkbenchError(
                f"Line {number:,} of {self.name} is not valid {self.encoding}: it is not a text file, or it is in "
                "another encoding or in several. Choose the encoding.",
                code=Code.WRONG_ENCODING,
                options=(Remedy.ENCODING,),
            ) from None
        return (text.removeprefix("\ufeff") if first else text).encode() or (chunk and self.read(line))

    def _unpacked(self) -> bytes:
        try:
            chunk = self._file.read(_CHUNK)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise WorkbenchError(f"{self.name} is a damaged or incomplete gzip file.", str(error)) from None
        self._bytes += len(chunk)
        if self._bytes > max(limits.PACKING_ALLOWANCE, limits.PACKING_RATIO * self._raw.tell()):
            raise WorkbenchError(f"{self.name} unpacks to over {limits.PACKING_RATIO} times its size, the limit.")
        return chunk

    def _detect(self, chunk: bytes) -> None:
        import chardet

        telling = chunk if b"\0" in chunk[:4] else b"\n".join(line for line in chunk.split(b"\n") if not line.isascii())
        candidates = [*_UNICODE, "cp1252", *(_OTHER_PAGES if _NOT_WESTERN.search(telling) else [])]
        found = chardet.detect(telling, max_bytes=len(telling), include_encodings=candidates, prefer_superset=True)
        # Text that is partly UTF-8 would come out garbled in a code page; as UTF-8, its first bad line is named.
        mixed = (found["encoding"] or "").endswith(("1250", "1252")) and _UTF8_ACCENT.search(telling)
        self._use("utf-8" if mixed else found["encoding"] or "utf-8")
        if not self._encoding.startswith("utf"):
            self.guess = telling.partition(b"\n")[0].decode(self._encoding, "replace").strip()[:120]
