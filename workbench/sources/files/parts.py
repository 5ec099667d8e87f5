"""One file as batches of text and a receipt: what all formats share, and delimited text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from workbench.model.codes import Code, Remedy
from workbench.model.control import Cancellation
from workbench.model.receipt import FIXED_WIDTH, Receipt
from workbench.model.report import Level, Message
from workbench.model.selection import Reading
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.delimited import NO_SEPARATOR, DelimitedRows, separator_name
from workbench.sources.files.quoting import ESCAPES, QUOTES, name_of
from workbench.sources.files.records import Batch, Unreadable
from workbench.sources.files.scan import Scan
from workbench.sources.paths import DataFile

_TWO_BYTE_PAGES = ("cp932", "gb18030", "cp949", "big5", "big5hkscs")  # in which such bytes are ordinary letters
_UTF8_ACCENT = re.compile(rb"[ -~](\xc3[\xa0-\xbc]|\xc2\xa3|\xe2\x80[\x93-\xa6]|\xe2\x82\xac)[ -~]")


class Part(ABC):
    """One file of a table. Its receipt, messages and attributes hold for the batches read so far."""

    native_numbers = False  # the file's own numbers always have a decimal point
    usual_decimal = ""

    def __init__(self, path: DataFile, sheet: str, reading: Reading, cancellation: Cancellation) -> None:
        self.path = path
        self._sheet = sheet
        self._reading = reading
        self._cancellation = cancellation
        self._stream: TextStream | None = None
        self.unreadable: list[Unreadable] | None = None  # give it a list, and the rejected records are added
        self.unnamed: set[str] = set()
        self.nested: set[str] = set()
        self.labels: dict[str, str] = {}  # a description of each column, where the format has one
        self.stored_numbers: set[str] = set()  # the stored numbers that a decimal comma would misread

    @property
    def description(self) -> str:
        return self.path.name

    @abstractmethod
    def batches(self) -> Iterator[Batch]: ...

    @abstractmethod
    def receipt(self) -> Receipt: ...

    def messages(self) -> list[Message]:
        if not self._stream or not self._stream.guess:
            return []
        text = (
            f"The file is not Unicode, and is read as {self._stream.encoding}. If its letters look wrong, choose the "
            "encoding."
        )
        level = Level.NOTE
        if self._stream.encoding not in _TWO_BYTE_PAGES and _UTF8_ACCENT.search(self._stream.evidence):
            level = Level.WARNING
            text = f"The file is read as {self._stream.encoding}, but part of it seems to be UTF-8, and is garbled."
        detail = f"One line reads: {self._stream.guess}"
        return [Message(level, text, detail, code=Code.GUESSED_ENCODING, options=(Remedy.ENCODING,))]


class ScannedPart(Part):
    _scan: Scan

    def _scanned(self, scan: Scan) -> Iterator[Batch]:
        self._scan = scan
        scan.tally.unreadable = self.unreadable
        for batch in scan.batches():
            assert scan.layout is not None
            named = zip(batch.columns, scan.layout.names, strict=True)
            unnamed = [name for name, given in named if not given]
            self.unnamed = set(unnamed if scan.layout.header else unnamed[scan.layout.fewest_fields :])
            yield batch

    def _receipt(self, file_format: str, encoding: str = "", separator: str = "") -> Receipt:
        scan = self._scan
        counts = dict[str, Any](scan.tally.counts)
        lines = scan.tally.lines
        if scan.swallowed:
            counts["swallowed"] = scan.swallowed.count()
            lines = lines + scan.swallowed.lines()
        return Receipt(
            file_format,
            encoding,
            separator,
            header_row=scan.layout.first_line if scan.layout else 0,
            header_rows=len(scan.layout.header) if scan.layout else 0,
            tables=scan.tables,
            totals_left_out=self._reading.leave_out_totals,
            lines=tuple(sorted(lines, key=lambda line: line.number)),
            header_guessed=scan.header_guessed,
            wrong_totals=tuple(scan.wrong_totals),
            **counts,
        )

    def messages(self) -> list[Message]:
        return [*super().messages(), *self._scan.messages()]


class DelimitedPart(ScannedPart):
    def batches(self) -> Iterator[Batch]:
        with TextStream(self.path, self._reading.encoding) as self._stream:
            self._rows = DelimitedRows(self._stream, self._reading)
            # In a comma-separated file, and so in a lone column, "1,644" is a thousand unless something says not.
            self.usual_decimal = "." if self._rows.separator in (",", NO_SEPARATOR) else ""
            yield from self._scanned(Scan(self._rows, self._reading, self.path.name, self._cancellation))

    def receipt(self) -> Receipt:
        assert self._stream is not None
        rows = self._rows
        if rows.boundaries:
            return replace(self._receipt(FIXED_WIDTH, self._stream.encoding), boundaries=rows.boundaries)
        receipt = self._receipt("text", self._stream.encoding, separator_name(rows.separator))
        return replace(receipt, quote=name_of(rows.quoting.quote, QUOTES), escape=name_of(rows.quoting.escape, ESCAPES))

    def messages(self) -> list[Message]:
        messages = super().messages()
        is_settled = self._reading.separator or self._reading.confirmed
        if self._scan.layout and self._scan.layout.width == 1 and not is_settled and self._rows.looks_structured():
            text = (
                "The file is read as one column, but its lines seem to have fields. Choose the separator, or give the "
                "boundaries of its columns. If it is one column, choose none as the separator."
            )
            options = (Remedy.SEPARATOR, Remedy.BOUNDARIES)
            messages.append(Message(Level.WARNING, text, code=Code.ONE_COLUMN, options=options))
        return messages
