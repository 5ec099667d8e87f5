"""Arrays in memory-mapped temporary files. The files have no names, so nothing is left however the process ends."""

import errno
import mmap
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa

from workbench.model.control import WorkbenchError
from workbench.sources.text_bytes import bytes_of

_FILE_BYTES = 256 * 2**20  # each file holds a descriptor, and goes when the last of its arrays does
_ALIGNMENT = 64
_LEAST_TO_DROP = 32 * 2**20
_BUSY_SECONDS = 0.005
_IDLE_SECONDS = 0.1


class NoRoom(WorkbenchError):
    """The temporary folder cannot be written to. This ends the table's run, as every other column would fail too."""


class Shelf:
    """Keeps arrays in files. Once the process is larger than `memory`, pages that were read go back to the system."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._lock = threading.Lock()
        self._file: IO[bytes] | None = None
        self._map: mmap.mmap | None = None
        self._maps: list[weakref.ref[mmap.mmap]] = []
        self._is_watched = False

    def put(self, array: pa.Array) -> pa.Array:
        """The same values, read from a file."""
        if self._holds(array):
            return array
        batch = pa.record_batch([array], ["values"])
        with self._filling(_write(batch, pa.MockOutputStream())) as (file, written):
            _write(batch, pa.PythonFile(file, "w"))
        return pa.ipc.open_stream(written).read_next_batch().column(0)

    def put_texts(self, pieces: Iterable[pa.Array], most_bytes: int) -> pa.Array:
        """Texts without NULL as one array, which is never whole in memory."""
        ends = [np.zeros(1, np.int64)]
        with self._filling(most_bytes) as (file, written):
            for piece in filter(len, pieces):
                offsets, data = bytes_of(piece)
                file.write(data.data)
                ends.append(offsets[1:] + ends[-1][-1])
        offsets = self.put(pa.array(np.concatenate(ends)))
        return pa.LargeStringArray.from_buffers(len(offsets) - 1, offsets.buffers()[1], written)

    @contextmanager
    def _filling(self, size: int) -> Iterator[tuple[IO[bytes], pa.Buffer]]:
        """A file to write so many bytes to, and the place where they can be read afterwards."""
        with self._lock:
            try:
                file, mapped = self._with_room_for(size)
                start = file.seek(-(-file.tell() // _ALIGNMENT) * _ALIGNMENT)
                yield file, pa.py_buffer(mapped).slice(start, size)
                file.flush()
            except OSError as error:
                self._file = None
                raise _cannot_write(error) from None

    def _holds(self, array: pa.Array) -> bool:
        last = array.buffers()[-1]
        places = (pa.py_buffer(mapped) for reference in self._maps if (mapped := reference()) is not None)
        return last is not None and any(0 <= last.address - place.address < place.size for place in places)

    def _with_room_for(self, size: int) -> tuple[IO[bytes], mmap.mmap]:
        if self._file is None or self._map is None or self._file.tell() + _ALIGNMENT + size > len(self._map):
            # It is filled by writing, since a full disk would kill a process that fills it through the map.
            self._file = tempfile.TemporaryFile(prefix="workbench-")  # noqa: SIM115
            self._file.truncate(length := max(size + _ALIGNMENT, _FILE_BYTES))
            mapped = mmap.mmap(self._file.fileno(), length, access=mmap.ACCESS_READ)
            self._maps.append(weakref.ref(mapped))  # before the last is let go, as the watch ends when there is none
            self._map = mapped
            if sys.platform == "linux" and not self._is_watched:
                self._is_watched = True
                threading.Thread(target=_watch, args=(self._maps, self._memory), daemon=True).start()
        return self._file, self._map


def _write(batch: pa.RecordBatch, sink: pa.NativeFile) -> int:
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return int(sink.tell())


def _cannot_write(error: OSError) -> NoRoom:
    folder = tempfile.gettempdir()
    problem = "its disk is full" if error.errno in (errno.ENOSPC, errno.EFBIG) else "that cannot be written to"
    return NoRoom(
        f"What does not fit in memory is kept in {folder}, and {problem}. Make room there, name another folder in "
        "TMPDIR, or allow more memory."
    )


def _watch(maps: list[weakref.ref[mmap.mmap]], memory: int) -> None:
    """Linux counts the mapped pages that a process has read as its own. Dropping them leaves them in its cache."""
    before = libraries = 0
    while any(reference() is not None for reference in maps):
        resident, mapped = (int(pages) * mmap.PAGESIZE for pages in Path("/proc/self/statm").read_text().split()[1:3])
        libraries = min(libraries or mapped, mapped)  # shared libraries count as mapped pages too
        if resident > memory and mapped - libraries > max(_LEAST_TO_DROP, memory // 8):
            _drop_pages(maps)
        time.sleep(_IDLE_SECONDS if resident == before else _BUSY_SECONDS)
        before = resident


def _drop_pages(maps: list[weakref.ref[mmap.mmap]]) -> None:
    for reference in maps:
        if (mapped := reference()) is not None:
            mapped.madvise(mmap.MADV_DONTNEED)
