"""A Stata or SAS file as batches of text and a receipt.

These formats keep whole numbers as floats and codes as text, so their values are typed as a sheet's are.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.model.receipt import Receipt
from workbench.model.values import spell
from workbench.sources.files import limits
from workbench.sources.files.parts import Part
from workbench.sources.files.recognising import Format, not_supported
from workbench.sources.files.records import Batch
from workbench.sources.spelling.numbers import has_three_decimals

_BATCH_CELLS = 1_000_000
_SAS_MEMBER = b"HEADER RECORD*******MEMB"


class _ReadStatPart(Part):
    native_numbers = True
    format: Format
    reader: str  # the function of pyreadstat that reads the format

    def batches(self) -> Iterator[Batch]:
        self._rows = 0
        _, about = self._read(metadataonly=True)
        self._encoding = (about.file_encoding or "").lower()
        limits.check_columns(len(about.column_names), self.path.name)
        self.labels = {name: label for name, label in about.column_names_to_labels.items() if label}
        singles = {name for name, kind in about.readstat_variable_types.items() if kind == "float"}
        size = _BATCH_CELLS // max(1, len(about.column_names))
        while True:
            self._cancellation.check()
            values, _ = self._read(row_offset=self._rows, row_limit=size)
            columns = {name: self._texts(cells, name in singles) for name, cells in values.items()}
            count = len(next(iter(columns.values()), ()))
            self._rows += count
            yield Batch(columns, np.arange(self._rows - count, self._rows) + 1)
            if count < size or self._rows == about.number_rows:
                return

    def _read(self, **options: Any) -> tuple[dict[str, Any], Any]:
        import pyreadstat

        read = getattr(pyreadstat, self.reader)
        try:
            with self.path.open("rb") as file:
                values, about = read(file, output_format="dict", encoding=self._reading.encoding or None, **options)
        except UnicodeError:
            text = f"The text in {self.path.name} is not in the encoding that it should be. Choose the encoding."
            raise WorkbenchError(text, code=Code.WRONG_ENCODING, options=(Remedy.ENCODING,)) from None
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, OverflowError) as error:
            text = f"{self.path.name} is not a readable {self.format.value} file."
            raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None
        return values, about

    def _texts(self, cells: list[object], single_precision: bool) -> pa.ChunkedArray:
        texts = [self._text(cell, single_precision) for cell in cells]
        return pa.chunked_array([texts], pa.string())

    def _text(self, cell: object, single_precision: bool) -> str | None:
        if cell is None or isinstance(cell, str):
            return cell or None
        if isinstance(cell, float):
            if math.isnan(cell):
                return None
            if single_precision:  # or 0.1 would be 0.10000000149011612
                cell = float(str(np.float32(cell)))
        text = spell(cell)
        if has_three_decimals(text):
            self.stored_numbers.add(text)
        return text

    def receipt(self) -> Receipt:
        return Receipt(self.format.value, self._reading.encoding or self._encoding, data=self._rows)


class StataPart(_ReadStatPart):
    format = Format.STATA
    reader = "read_dta"


class SasPart(_ReadStatPart):
    format = Format.SAS
    reader = "read_sas7bdat"


class SasTransportPart(_ReadStatPart):
    format = Format.SAS_TRANSPORT
    reader = "read_xport"

    def batches(self) -> Iterator[Batch]:
        """The library would read a second table as more rows of the first."""
        members = 0
        with self.path.open("rb") as file:
            while chunk := file.read(80 * 50_000):  # a header never crosses the end of an 80-byte record
                members += chunk.count(_SAS_MEMBER)
        if members > 1:
            raise not_supported(self.path.name, "a SAS transport file of several tables", "Save each on its own.")
        yield from super().batches()
