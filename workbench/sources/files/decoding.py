"""A text file as a stream of UTF-8."""

import codecs
from collections.abc import Callable
from typing import Self

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.paths import DataFile

_CHUNK = 4 * limits.MEGABYTE
_CANDIDATES = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r"),
    *("mac-roman", "cp437", "cp850", "cp852", "cp866"),
    *("cp932", "gb18030", "cp949", "big5"),
]
# A sign says nothing about a language, and chardet would take it for a letter of another code page: £ for Ł.
_ASCII_AND_SIGNS = bytes(range(1, 128)) + "£€‘’“”–—…•°\xa0".encode("cp1252")
# chardet has no option for how common a code page is.
_WEIGHTS = {"cp1252": 1.6}


class TextStream:
    """ASCII reads the same in every encoding, so the encoding is chosen where the first other byte turns up."""

    def __init__(self, path: DataFile, encoding: str) -> None:
        self.name = path.name
        self.guess = ""  # a line as it reads in a code page that was guessed
        self.evidence = b""  # the lines that it was guessed from
        self._encoding = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._bytes = 0
        if encoding:
            self._use(encoding)
        self._file = path.open("rb")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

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
        """Returns the next few megabytes, or nothing at the end. `line` says where they start, for an error."""
        first = not self._bytes
        chunk = self._next_chunk()
        if self._decoder is None and (not chunk.isascii() or (first and b"\0" in chunk[:2])):
            chunk += self._file.readline(_CHUNK)  # so that no letter is cut in half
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
        if first:
            text = text.removeprefix("\ufeff")
        if chunk and not text:  # the chunk held no whole character
            return self.read(line)
        return text.encode()

    def _next_chunk(self) -> bytes:
        chunk = self._file.read(_CHUNK)
        self._bytes += len(chunk)
        return chunk

    def _detect(self, chunk: bytes) -> None:
        import chardet

        # Lines of plain ASCII say nothing, and would drown the others.
        telling = chunk if b"\0" in chunk[:4] else b"\n".join(line for line in chunk.split(b"\n") if not line.isascii())
        scores = chardet.detect_all(
            telling,
            ignore_threshold=True,
            max_bytes=len(telling),
            include_encodings=_CANDIDATES if telling.translate(None, _ASCII_AND_SIGNS) else ["cp1252"],
            compat_names=False,
            no_match_encoding="utf-8",
        )
        best = max(scores, key=lambda score: score["confidence"] * _WEIGHTS.get(score["encoding"] or "", 1))
        self._use(best["encoding"] or "utf-8")
        if not self._encoding.startswith("utf"):
            self.guess = telling.partition(b"\n")[0].decode(self._encoding, "replace").strip()[:120]
            self.evidence = telling
