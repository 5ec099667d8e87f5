"""Temporary files and folders that are removed however the process ends.

Each has a note that says where it is. Its process keeps the note locked, and the system lifts that lock when the
process dies. So a note that can be locked is a dead process's, and no process ids are needed.
"""

import os
import re
import shutil
import stat
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

_NOTE_NAME = re.compile(r"\.workbench-([0-9a-f]{32})\.lock")
_LONGEST_NOTE = 2**16
_REMOVAL_TRIES = 5  # another thread may still be adding files to a folder
_WAIT_SECONDS = 5

_in_use: dict[str, "Temporary"] = {}
_creating = threading.RLock()  # a signal handler may interrupt the thread that holds it


class Temporary:
    """A temporary file or folder with its note, which goes into the folder `notes`.

    `pattern` is a path with {} in its name, for a unique part. `create` makes the file or folder.
    """

    def __init__(self, pattern: Path, create: Callable[[Path], object], notes: Path) -> None:
        self._key = uuid4().hex
        self.path = pattern.absolute().with_name(pattern.name.format(self._key))
        self._note = notes.absolute() / f".workbench-{self._key}.lock"
        self._note_file: BinaryIO | None = None
        with _creating:
            _in_use[self._key] = self
            with suppress(OSError):  # a note that cannot be kept must stop no work
                self._write_note()
            try:
                create(self.path)
            except BaseException:
                self.remove()
                raise

    def _write_note(self) -> None:
        """The note is locked before it is filled, so that an unlocked note with a path in it is never a live one."""
        self._note.parent.mkdir(exist_ok=True)
        self._note_file = self._note.open("xb", buffering=0)
        self._note.chmod(0o600)
        _lock(self._note_file.fileno())
        self._note_file.write(os.fsencode(self.path))

    def remove(self) -> None:
        """What cannot be removed now, such as an open file on Windows, keeps its note for the next start."""
        is_gone = _remove(self.path)
        if self._note_file:
            self._note_file.close()
        if is_gone:
            _remove(self._note)
        _in_use.pop(self._key, None)


class TemporaryFolder:
    """A folder that only this user can enter. If it is never closed, it goes when this object does."""

    def __init__(self) -> None:
        remove_abandoned_folders()  # for the Python API, which has no start
        parent = Path(tempfile.gettempdir())
        folder = Temporary(parent / "workbench-{}", partial(Path.mkdir, mode=0o700), notes=parent)
        self.path = folder.path
        self._finalizer = weakref.finalize(self, folder.remove)

    def close(self) -> None:
        self._finalizer()


def remove_all_for_good() -> None:
    """Cleans up for a process that is about to die. Its other threads can make nothing temporary afterwards."""
    _creating.acquire(timeout=_WAIT_SECONDS)
    for temporary in list(_in_use.values()):
        temporary.remove()


def remove_abandoned_folders() -> None:
    with suppress(OSError):  # there may be no temporary folder at all
        remove_abandoned(Path(tempfile.gettempdir()))


def remove_abandoned(notes: Path) -> None:
    """Removes what dead processes have left, going by the notes in this folder."""
    with suppress(OSError), os.scandir(notes) as entries:
        for entry in entries:
            # Our own are passed over by name, since on NFS a process is not kept out by its own lock.
            if (match := _NOTE_NAME.fullmatch(entry.name)) and match[1] not in _in_use:
                with suppress(OSError, ValueError):  # mostly because the note is locked
                    _follow_note(Path(entry.path), match[1])


def _follow_note(note: Path, key: str) -> None:
    status = note.lstat()
    is_own = sys.platform == "win32" or status.st_uid == os.getuid()  # on Windows, each user has a folder
    if not (is_own and stat.S_ISREG(status.st_mode) and status.st_size):
        return
    with note.open("r+b", buffering=0) as file:
        _lock(file.fileno())
        path = Path(os.fsdecode(file.read(_LONGEST_NOTE)))
    if path.is_absolute() and key in path.name and _remove(path):
        note.unlink()


def _lock(descriptor: int) -> None:
    """Raises OSError if another process has the lock."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove(path: Path) -> bool:
    """Removes a file or folder, and says whether it is gone. A link is removed, never followed."""
    for _ in range(_REMOVAL_TRIES):
        try:
            if stat.S_ISDIR(path.lstat().st_mode):
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()
        except FileNotFoundError:
            return True
        except OSError:
            return False
    return False
