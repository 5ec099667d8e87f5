"""A file of JSON records as batches of text and a receipt."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.model.control import WorkbenchError
from workbench.model.receipt import JSON_LINES, Line, Receipt, Role
from workbench.sources.files import limits
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.parts import Part
from workbench.sources.files.records import Batch
from workbench.sources.files.scan import Tally
from workbench.sources.spelling.numbers import LIKE_THOUSANDS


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
