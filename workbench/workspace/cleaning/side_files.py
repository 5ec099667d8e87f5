"""Lines of text that arise while the copy is written, and wait on disk for their own file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from workbench.conditions.values import Chunk, Values
from workbench.model.names import tell_apart
from workbench.sources.arrow import TEXT, describe, encode


class Waiting:
    def __init__(self, path: Path, names: Sequence[str]) -> None:
        self.names = tell_apart(names)
        self._path = path
        self._schema = pa.schema([(name, TEXT) for name in self.names])
        self._file = pa.OSFile(str(path), "wb")
        self._writer = pa.ipc.new_stream(self._file, self._schema)

    def add(self, columns: Sequence[pa.Array | Sequence[str | None]]) -> None:
        arrays = [cells.cast(TEXT) if isinstance(cells, pa.Array) else pa.array(cells, TEXT) for cells in columns]
        self._writer.write_batch(pa.record_batch(arrays, self._schema))

    def close(self) -> None:
        self._file.close()

    def chunks(self) -> Iterator[Chunk]:
        self.close()
        with pa.OSFile(str(self._path)) as file:
            for batch in pa.ipc.open_stream(file) if file.size() else ():
                columns = zip(self.names, batch.columns, strict=True)
                values = {
                    name: Values(describe(name, TEXT), encode(pa.chunked_array([cells]))) for name, cells in columns
                }
                yield Chunk(len(batch), values)
