"""Rows as a data file: CSV, Excel or Parquet. Unlike in a report, nothing is added to a cell."""

import codecs
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.values import Chunk, Values
from workbench.formats import workbook
from workbench.formats.workbook_cells import Hours, holds_as_a_value
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.model.views import Datum
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.stored_types import as_stored
from workbench.sources.text_bytes import bytes_of

SUFFIXES = (".csv", ".xlsx", ".parquet")
_ROWS_AT_ONCE = 50_000
_HOURS = r"-?\d{1,9}(\.\d+)?(e-\d+)?"
_STARTS_A_FORMULA = r"^\s*[-=+@]"
_SIGNED_NUMBER = r"^\s*[-+][\d.,' ]*([eE][-+]?\d+)?%?$"  # or a lone sign, which a spreadsheet leaves too


@dataclass(frozen=True)
class CsvStyle:
    separator: str = ","
    has_header: bool = True
    is_marked: bool = False  # it starts with a byte order mark, without which Excel assumes a code page


def write_csv(names: Sequence[str], chunks: Iterable[Chunk], file: BinaryIO, style: CsvStyle) -> int:
    """Writes NULL as nothing and the empty text as "". Returns how many cells a spreadsheet would run."""
    file.write(codecs.BOM_UTF8 if style.is_marked else b"")
    null = '""' if len(names) == 1 else ""  # or the line would be empty
    formulas = 0
    if style.has_header:
        header = pa.array(names, TEXT)
        file.write(f"{style.separator.join(_quoted(header).to_pylist())}\n".encode())
        formulas += int(_would_run(header).sum())
    for chunk in chunks:
        columns = [chunk.values[name] for name in names]
        for values in columns:
            if values.column.kind is Kind.TEXT:
                formulas += int(values.by_row(_would_run(values.texts)).sum())
        fields = [
            pa.concat_arrays([_quoted(values.texts, style.separator), pa.array([null], TEXT)]) for values in columns
        ]
        for start in range(0, chunk.rows, _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            cells = [texts.take(values.encoded.codes[rows]) for texts, values in zip(fields, columns, strict=True)]
            lines = _joined(_joined(*cells, by=style.separator), "", by="\n")
            file.write(bytes_of(lines)[1].tobytes())
    return formulas


def _joined(*parts: pa.Array | str, by: str) -> pa.Array:
    return pc.binary_join_element_wise(
        *(pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, by))
    )


def _quoted(texts: pa.Array, separator: str = ",;\t|") -> pa.Array:
    """Quotes the texts that need it, and those that a lenient reader might trim or take for a comment."""
    texts = texts.cast(TEXT)
    needs_quotes = pc.match_substring_regex(texts, rf"""["\r\n{separator}]|^[ '#]| $|^$""")
    if not pc.any(needs_quotes).as_py():
        return texts
    return pc.if_else(needs_quotes, _joined('"', pc.replace_substring(texts, '"', '""'), '"', by=""), texts)


def _would_run(texts: pa.Array) -> np.typing.NDArray[np.bool_]:
    runs = to_numpy(pc.match_substring_regex(texts, _STARTS_A_FORMULA)).copy()
    runs[runs] = ~to_numpy(pc.match_substring_regex(texts.filter(runs), _SIGNED_NUMBER))
    return runs


def is_kept_as_text(column: Column) -> bool:
    """A number cannot hold the currency or the percent sign that the file gives it."""
    return column.kind.is_number and bool(column.spelling)


def write_workbook(names: Sequence[str], chunks: Iterable[Chunk], file: BinaryIO, in_hours: Collection[str]) -> None:
    """The numbers in the columns `in_hours` become durations."""

    def rows() -> Iterator[tuple[Datum, ...]]:
        for chunk in chunks:
            for start in range(0, chunk.rows, _ROWS_AT_ONCE):
                some = np.arange(start, min(chunk.rows, start + _ROWS_AT_ONCE))
                yield from zip(*(_cells(chunk.values[name], some, name in in_hours) for name in names), strict=True)

    workbook.write([("Data", [workbook.Block(names, rows())])], file)


def _cells(values: Values, rows: np.typing.NDArray[np.int64], in_hours: bool) -> list[Datum]:
    kind = Kind.TEXT if is_kept_as_text(values.column) else values.column.kind
    some = Values(values.column, values.encoded.only(rows))
    pairs = zip(some.whole.to_pylist(), some.texts.to_pylist(), strict=True)
    cells = [Datum(value, kind) if holds_as_a_value(value, kind) else Datum(text) for value, text in pairs]
    if in_hours:
        cells = [Hours(cell.text) if re.fullmatch(_HOURS, cell.text or "") else cell for cell in cells]
    cells.append(Datum(None))
    return [cells[code] for code in some.encoded.codes.tolist()]


def write_parquet(
    names: Sequence[str], chunks: Iterable[Chunk], file: BinaryIO, types: Mapping[str, pa.DataType]
) -> None:
    """`types` are those that some columns have in their source."""
    import pyarrow.parquet as pq

    tables = (
        pa.table([_array(chunk.values[name], types.get(name)) for name in names], list(names)) for chunk in chunks
    )
    first = next(tables, pa.table([pa.array([], TEXT)] * len(names), list(names)))
    with pq.ParquetWriter(file, first.schema) as writer:
        for table in chain([first], tables):
            try:
                writer.write_table(table.cast(first.schema))
            except pa.ArrowInvalid:
                raise WorkbenchError("A column's numbers outgrow its first ones' type. Save the copy as CSV.") from None


def _array(values: Values, stored: pa.DataType | None) -> pa.Array:
    encoded = values.encoded
    distinct = values.texts if is_kept_as_text(values.column) else encoded.values
    if stored is not None:
        distinct = as_stored(distinct, stored)
    return distinct.take(pa.array(encoded.codes, mask=~values.filled))
