"""One text file or sheet as batches of text and a receipt."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.model.codes import Code, Remedy
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.receipt import JSON_LINES, Line, Receipt, Role
from workbench.model.report import Level, Message
from workbench.model.selection import Reading
from workbench.sources.files import limits
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.delimited import NO_SEPARATOR, DelimitedRows, separator_name
from workbench.sources.files.records import Batch
from workbench.sources.files.scan import Scan, Tally
from workbench.sources.paths import DataFile
from workbench.sources.spelling.numbers import LIKE_THOUSANDS


class Part(ABC):
    """What is said about a part holds for the batches read so far."""

    native_numbers = False  # the file's own numbers always have a decimal point
    usual_decimal = ""

    def __init__(self, path: DataFile, sheet: str, reading: Reading, cancellation: Cancellation) -> None:
        self.path = path
        self._sheet = sheet
        self._reading = reading
        self._cancellation = cancellation
        self._stream: TextStream | None = None
        self.unnamed: set[str] = set()
        self.nested: set[str] = set()
        self.stored_numbers: set[str] = set()  # those that a decimal comma would misread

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
        detail = f"One line reads: {self._stream.guess}"
        return [Message(Level.NOTE, text, detail, code=Code.GUESSED_ENCODING, options=(Remedy.ENCODING,))]


class _ScannedPart(Part):
    _scan: Scan

    def _scanned(self, scan: Scan) -> Iterator[Batch]:
        self._scan = scan
        for batch in scan.batches():
            assert scan.layout is not None
            named = zip(batch.columns, scan.layout.names, strict=True)
            unnamed = [name for name, given in named if not given]
            self.unnamed = set(unnamed if scan.layout.header else unnamed[scan.layout.fewest_fields :])
            yield batch

    def _receipt(self, file_format: str, encoding: str = "", separator: str = "") -> Receipt:
        scan = self._scan
        counts = dict[str, Any](self._scan.tally.counts)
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
            **counts,
        )

    def messages(self) -> list[Message]:
        messages = super().messages()
        if self._scan.layout and self._scan.layout.doubt:
            text = f"{self._scan.layout.doubt} If that is wrong, set the header."
            messages.append(Message(Level.WARNING, text, code=Code.DOUBTFUL_HEADER, options=(Remedy.HEADER_ROW,)))
        return messages


class DelimitedPart(_ScannedPart):
    def batches(self) -> Iterator[Batch]:
        with TextStream(self.path, self._reading.encoding) as self._stream:
            self._rows = DelimitedRows(self._stream, self._reading)
            # In a comma-separated file, and so in a lone column, "1,644" is a thousand unless something says not.
            self.usual_decimal = "." if self._rows.separator in (",", NO_SEPARATOR) else ""
            yield from self._scanned(Scan(self._rows, self._reading, self.path.name, self._cancellation))

    def receipt(self) -> Receipt:
        assert self._stream is not None
        return self._receipt("text", self._stream.encoding, separator_name(self._rows.separator))


class SheetPart(_ScannedPart):
    native_numbers = True

    def batches(self) -> Iterator[Batch]:
        from workbench.sources.files.workbook import SheetRows, uncalculated_formulas

        rows = SheetRows(self.path, self._sheet)
        self.stored_numbers = rows.stored_numbers
        scan = Scan(rows, self._reading, self.description, self._cancellation)
        formulas = uncalculated_formulas(self.path, self._sheet)
        scan.tally.counts["uncalculated"] = formulas.count
        for line in formulas.lines:
            scan.tally.note(Line(line, Role.FORMULA, "The workbook was saved without being calculated"))
        return self._scanned(scan)

    @property
    def description(self) -> str:
        return f'Sheet "{self._sheet}" of {self.path.name}'

    def receipt(self) -> Receipt:
        return self._receipt("workbook")


class JsonLinesPart(Part):
    """An object per line. A key that a line lacks is NULL there, so later batches may bring new columns."""

    native_numbers = True
    _BATCH_CELLS = 100_000
    _STORED = re.compile(rf":\s*({LIKE_THOUSANDS})\s*[,}}]".encode())
    # Numbers stay as they are written until the whole column has been seen.
    _decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode

    def batches(self) -> Iterator[Batch]:
        self._tally = Tally()
        self._names = dict[str, None]()
        rows: dict[int, dict[str, Any]] = {}
        with TextStream(self.path, self._reading.encoding) as self._stream:
            for number, text in enumerate(self._lines(self._stream), 1):
                if (row := self._row(number, text)) is not None:
                    rows[number] = row
                    self._names.update(dict.fromkeys(row))
                if len(rows) * len(self._names) >= self._BATCH_CELLS:
                    yield self._batch(rows)
                    rows = {}
        if self._tally.counts["rejected"] and not self._names:
            raise WorkbenchError(f"{self.path.name} is not JSON Lines, which has one whole object on each line.")
        if self._names:
            yield self._batch(rows)

    def _lines(self, stream: TextStream) -> Iterator[str]:
        rest = b""
        line = 1
        while chunk := stream.read(partial(int, line)):
            *lines, rest = (rest + chunk).splitlines(keepends=True)
            if len(rest) > limits.RECORD_BYTES:
                raise WorkbenchError(f"{self.path.name} is not JSON Lines: it has a line of many megabytes.")
            line += len(lines)
            self._note_numbers(b"".join(lines))
            yield from map(bytes.decode, lines)
        if rest:
            self._note_numbers(rest)
            yield rest.decode()

    def _note_numbers(self, lines: bytes) -> None:
        self.stored_numbers.update(map(bytes.decode, set(self._STORED.findall(lines))))

    def _row(self, number: int, text: str) -> dict[str, Any] | None:
        if text.isspace():
            self._tally.counts["empty"] += 1
            return None
        try:
            row = self._decode(text)
            reason = "Not a JSON object"
        except (ValueError, RecursionError):
            row = None
            reason = "Not valid JSON"
        if not isinstance(row, dict):
            self._tally.counts["rejected"] += 1
            self._tally.note(Line(number, Role.REJECTED, reason, text.strip()[:300]))
            return None
        if nested := [key for key, value in row.items() if isinstance(value, dict | list)]:
            self.nested.update(nested)
            typed = json.loads(text)
            row |= {key: json.dumps(typed[key], ensure_ascii=False, sort_keys=True) for key in nested}
        return row

    def _batch(self, rows: dict[int, dict[str, Any]]) -> Batch:
        self._cancellation.check()
        limits.check_columns(len(self._names), self.path.name)
        self._tally.counts["data"] += len(rows)
        columns = {name: pa.chunked_array([_texts([row.get(name) for row in rows.values()])]) for name in self._names}
        return Batch(columns, np.array(list(rows), np.int64))

    def receipt(self) -> Receipt:
        assert self._stream is not None
        counts = dict[str, Any](self._tally.counts)
        return Receipt(JSON_LINES, self._stream.encoding, lines=tuple(self._tally.lines), **counts)


def _texts(values: list[Any]) -> pa.Array:
    texts = ["true" if value is True else "false" if value is False else value for value in values]
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:  # JSON can spell half of a character
        return pa.array([text and text.encode(errors="backslashreplace").decode() for text in texts], pa.string())
