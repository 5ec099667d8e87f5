"""What a text file holds and its open table does not: the records that could not be read, and null markers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.values import Chunk
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN, TableChoice
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded
from workbench.sources.files.connection import FileConnection

_RECORDS_AT_ONCE = 10_000


def unreadable_records(
    connection: FileConnection, choice: TableChoice, width: int, separator: str
) -> Iterator[list[Sequence[str | None]]]:
    """Gives the records as `width` columns and one of reasons. Surplus fields stay in the last column."""
    records = connection.text_table(choice).unreadable()
    while some := list(islice(records, _RECORDS_AT_ONCE)):
        rows = []
        for file, record in some:
            cells = [*record.cells[: width - 1], separator.join(record.cells[width - 1 :]), *[""] * width][:width]
            place = f"Line {record.line}" + (f" of {file}" if len(connection.files) > 1 else "")
            rows.append([*(cell or None for cell in cells), f"{place} could not be read: {record.reason}."])
        yield list(zip(*rows, strict=True))


class NullMarkers:
    """Where the file has a text that the user declared to stand for NULL."""

    def __init__(self, connection: FileConnection, choice: TableChoice) -> None:
        reading = choice.reading
        self._markers = pa.array(reading.null_markers, TEXT)
        renamed = {setting.column: setting.name for setting in reading.columns if setting.name}
        self._files: list[str] = []
        marked: dict[str, list[tuple[np.typing.NDArray[np.int64], ...]]] = {}
        unmarked = replace(choice, reading=replace(reading, null_markers=(), number_lines=True))
        for batch in connection.text_table(unmarked).batches():
            if FILE_COLUMN in batch.columns and len(batch.lines):
                self._files = list(dict.fromkeys([*self._files, batch.columns[FILE_COLUMN][0].as_py()]))
            places = _places(max(0, len(self._files) - 1), batch.lines)
            for name, cells in batch.columns.items():
                which = to_numpy(pc.index_in(cells.cast(TEXT), self._markers).fill_null(-1))
                marked.setdefault(renamed.get(name, name), []).append((places[which >= 0], which[which >= 0]))
        self._marked = {name: tuple(map(np.concatenate, zip(*parts, strict=True))) for name, parts in marked.items()}

    def restored(self, name: str, texts: Encoded, source: Chunk) -> Encoded:
        """The column's texts with its markers, in the cells that are still NULL."""
        marked, which = self._marked.get(name, ((), ()))
        if not len(marked):
            return texts
        lines = source.values[LINE_COLUMN].encoded
        files = np.zeros(source.rows, np.int64)
        if names := source.values.get(FILE_COLUMN):
            files = to_numpy(pc.index_in(names.texts, pa.array(self._files, TEXT)))[names.encoded.codes]
        places = _places(files, to_numpy(lines.values.cast(pa.int64()))[lines.codes])
        at = np.searchsorted(marked, places).clip(max=len(marked) - 1)
        size = len(texts.values)
        for_null = np.where(marked[at] == places, size + which[at], size + len(self._markers))
        codes = np.where(texts.codes == size, for_null, texts.codes).astype(np.int32)
        return Encoded.of(codes, pa.concat_arrays([texts.values.cast(TEXT), self._markers]))


def _places(files: np.typing.ArrayLike, lines: np.typing.ArrayLike) -> np.typing.NDArray[np.int64]:
    """A file and a line as one number, which grows in the order of reading."""
    return np.asarray(np.asarray(files, np.int64) << 40 | np.asarray(lines, np.int64))
