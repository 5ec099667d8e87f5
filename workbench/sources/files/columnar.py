"""Feather and ORC files and Delta tables, read one column at a time as Parquet is."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.dataset as ds

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.files.lakes import delta_dataset
from workbench.sources.files.packing import likely_size
from workbench.sources.files.recognising import Format, not_supported
from workbench.sources.files.unchanged import ChangeGuard
from workbench.sources.paths import DataFile

_CELL_BYTES = 16
_BYTES_PER_STORED_BYTE = 4


class DatasetPart:
    def __init__(self, root: PurePath, path: DataFile, file_format: Format) -> None:
        self.path = path
        self.name = path.name if file_format is Format.DELTA else path.relative_to(root).as_posix()

        self._guard = ChangeGuard(path, self.name)
        try:
            if file_format is Format.DELTA:
                assert isinstance(path, Path)
                self._data = delta_dataset(path)
                self._stored = sum(file.size or 0 for file in self._data.filesystem.get_file_info(self._data.files))
            else:
                self._data = _fragment(path, file_format)
                self._stored = likely_size(path)
            schema = self._data.schema if file_format is Format.DELTA else self._data.physical_schema
            if len(set(schema.names)) < len(schema):
                raise not_supported(self.name, f"{file_format.value} with two columns of one name", "Rename one.")
            self.rows: int = self._data.count_rows()
        except (pa.ArrowException, OSError) as error:
            text = f"{self.name} cannot be read as {file_format.value}. A file is damaged or missing."
            raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None
        limits.check_columns(len(schema), self.name)
        self.fields: dict[str, pa.Field] = {field.name: field for field in schema}

    def column(self, name: str, rows: int) -> pa.ChunkedArray:
        data = self._data.head(rows, columns={"value": ds.field(name)}).column(0)
        self._guard.check()
        return data

    def pieces(self, name: str, rows: int) -> Iterator[pa.Array]:
        for batch in self._data.to_batches(columns={"value": ds.field(name)}, batch_size=rows, fragment_readahead=1):
            yield batch.column(0)
        self._guard.check()

    def weights(self, columns: Collection[str] | None) -> Counter[str]:
        """These formats do not say how large each column is, so all get an equal share."""
        each = _CELL_BYTES * self.rows + _BYTES_PER_STORED_BYTE * self._stored // max(1, len(self.fields))
        return Counter({name: each for name in self.fields if columns is None or name in columns})


def _fragment(path: DataFile, file_format: Format) -> ds.Fragment:
    reader = ds.OrcFileFormat() if file_format is Format.ORC else ds.IpcFileFormat()
    if isinstance(path, Path):
        from pyarrow.fs import LocalFileSystem

        return reader.make_fragment(str(path), LocalFileSystem())
    with path.open("rb") as file:  # Arrow reads on several threads at once, which a Python file cannot serve
        return reader.make_fragment(pa.py_buffer(file.read()))
