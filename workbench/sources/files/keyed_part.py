"""Records that name their own fields, as in JSON and XML. A field that a record lacks is NULL there."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.model.receipt import Line, Receipt, Role
from workbench.sources.files import limits
from workbench.sources.files.parts import Part
from workbench.sources.files.records import Batch, Numbers
from workbench.sources.files.scan import Tally

_BATCH_CELLS = 100_000
Cell = str | bool | None
Fields = dict[str, Cell]


class KeyedPart(Part):
    """A file of records with named fields. Later batches may bring new columns."""

    format: str

    def _begin(self) -> None:
        self._tally = Tally()
        self._names = dict[str, None]()
        self._encoding = ""

    def _batch(self, cells: Callable[[str], pa.Array], lines: Numbers) -> Batch:
        self._cancellation.check()
        limits.check_columns(len(self._names), self.path.name)
        self._tally.counts["data"] += len(lines)
        return Batch({name: pa.chunked_array([cells(name)]) for name in self._names}, lines)

    def _reject(self, number: int, reason: str, text: str) -> None:
        self._tally.unreadable = self.unreadable
        self._tally.reject(Line(number, Role.REJECTED, reason, text[:300]), [text])

    def receipt(self) -> Receipt:
        counts = dict[str, Any](self._tally.counts)
        encoding = self._stream.encoding if self._stream else self._encoding
        return Receipt(self.format, encoding, lines=tuple(self._tally.lines), **counts)


class RecordByRecord(KeyedPart):
    @abstractmethod
    def _records(self) -> Iterator[tuple[int, Fields]]:
        """Each record with its line, or else its number. Whatever is not a record goes into the tally."""

    def batches(self) -> Iterator[Batch]:
        self._begin()
        rows: list[tuple[int, Fields]] = []
        for line, row in self._records():
            rows.append((line, row))
            self._names.update(dict.fromkeys(row))
            if len(rows) * len(self._names) >= _BATCH_CELLS:
                yield self._batch_of(rows)
                rows = []
        if self._names:
            yield self._batch_of(rows)

    def _batch_of(self, rows: list[tuple[int, Fields]]) -> Batch:
        lines = np.array([line for line, _ in rows], np.int64)
        return self._batch(lambda name: texts_from([row.get(name) for _, row in rows]), lines)


def texts_from(values: list[Cell]) -> pa.Array:
    texts = [str(value).lower() if isinstance(value, bool) else value for value in values]
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:  # JSON can spell half of a character
        return pa.array([text and text.encode(errors="backslashreplace").decode() for text in texts], pa.string())
