"""The memory that counting may take. A third of it is for the data at rest, and the remainder for work on it."""

import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy.typing as npt
import pyarrow as pa

from workbench.model.plan import DEFAULT_MEMORY
from workbench.sources.shelf import Shelf

Numbers = TypeVar("Numbers", bound=npt.NDArray[Any])

_AT_REST = 3
_SHARE_FOR_ONE_COLUMN = 8
_BYTES_FOR_A_ROW = 12
_COPIES_OF_VALUES = 2


class TooLarge(Exception):
    """Even one column at a time would not fit."""


def needed_for(rows: int, value_bytes: int) -> int:
    """The memory to encode and count one column. `value_bytes` is what its values take, less the known repeats."""
    return _BYTES_FOR_A_ROW * rows + _COPIES_OF_VALUES * value_bytes


class Budget:
    def __init__(self, memory: int = DEFAULT_MEMORY) -> None:
        self.memory = memory
        self._shelf = Shelf(memory)
        self._sizes: dict[int, int] = {}  # by the id of each array that is at rest; 0 if it is on the shelf
        self._at_rest = 0
        self._at_work = 0
        self._turns = threading.Condition()

    def keep(self, array: pa.Array) -> pa.Array:
        """The array itself while there is room, and after that a copy in a memory-mapped file."""
        if self._takes(array):
            return array
        self._note(shelved := self._shelf.put(array), 0)
        return shelved

    def keep_numbers(self, numbers: Numbers) -> Numbers:
        if self._takes(numbers):
            return numbers
        shelved: Numbers = self._shelf.put(pa.array(numbers)).to_numpy()
        self._note(shelved, 0)
        return shelved

    def keep_chunks(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        if self._takes(column):
            return column
        shelved = pa.chunked_array(map(self._shelf.put, column.chunks), column.type)
        self._note(shelved, 0)
        return shelved

    def keep_batches(self, batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> list[pa.ChunkedArray]:
        kept = [list(map(self.keep, batch.columns)) for batch in batches]
        return [pa.chunked_array([batch[at] for batch in kept], field.type) for at, field in enumerate(schema)]

    def joined(self, pieces: Iterable[pa.Array], like: pa.ChunkedArray | pa.Array) -> pa.Array:
        """Joins pieces without NULL into one array. They have the type of `like`, and together no more bytes."""
        if like.type in (pa.string(), pa.large_string()) and like.nbytes > self.memory // _SHARE_FOR_ONE_COLUMN:
            return self._shelf.put_texts(pieces, like.nbytes)
        every = list(pieces)
        return every[0] if len(every) == 1 else pa.concat_arrays(every)

    def _takes(self, array: pa.Array | pa.ChunkedArray | npt.NDArray[Any]) -> bool:
        """Counts the array as at rest if there is room, and says whether it can stay where it is."""
        with self._turns:
            if id(array) not in self._sizes and self._at_rest + array.nbytes <= self.memory // _AT_REST:
                self._note(array, array.nbytes)
            return id(array) in self._sizes

    def _note(self, array: object, size: int) -> None:
        with self._turns:
            self._sizes[id(array)] = size
            self._at_rest += size
        weakref.finalize(array, self._forget, id(array)).atexit = False

    def _forget(self, key: int) -> None:
        with self._turns:
            self._at_rest -= self._sizes.pop(key)

    @contextmanager
    def working(self, size: int) -> Iterator[None]:
        """Waits until other threads leave room for work on this many bytes. One thread can always go ahead."""
        with self._turns:
            self._turns.wait_for(lambda: not self._at_work or self._at_rest + self._at_work + size <= self.memory)
            self._at_work += size
        try:
            yield
        finally:
            with self._turns:
                self._at_work -= size
                self._turns.notify_all()
