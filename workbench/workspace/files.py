"""Writing a file so that a crash or a full disk never leaves half of it, or harms the one that was there."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from workbench.catalog.folders import home
from workbench.model.busy_files import patiently, reason_for, require_replaceable
from workbench.model.control import WorkbenchError
from workbench.sources.temporary import Temporary, remove_abandoned


class AlreadyExists(WorkbenchError):
    pass


def check_writable(path: Path, overwrite: bool) -> None:
    """Raises if the path cannot be written, so that it is refused before any work is done."""
    try:
        if path.exists() and not path.is_file():
            raise WorkbenchError(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}. Name a file.")
        if path.exists() and not overwrite:
            raise AlreadyExists(f"{path} already exists.")
        if not path.parent.is_dir():
            raise WorkbenchError(f"The folder {path.parent} does not exist.")
        if sys.platform == "win32" and path.exists() and not os.access(path, os.W_OK):
            raise WorkbenchError(f"{path} is read-only. Choose another file.")
        patiently(partial(require_replaceable, path))
        _draft_beside(path).remove()  # on Windows, `tempfile` would try two billion names in a folder that refuses
    except OSError as error:
        raise _refused(path, error) from None


@contextmanager
def writing(path: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """What is written takes the path's name only when the block ends well.

    Without `overwrite`, even a file that another process makes meanwhile is left alone.
    """
    check_writable(path, overwrite)
    target = path.resolve()
    try:
        draft = _draft_beside(target)
        try:
            with draft.path.open("r+b") as file:
                if target.exists():
                    shutil.copymode(target, draft.path)
                yield file
                file.flush()
                os.fsync(file.fileno())
            if overwrite:
                patiently(partial(draft.path.replace, target))
            else:
                patiently(partial(_name_unless_taken, draft.path, target))
        finally:
            draft.remove()
    except FileExistsError:
        raise AlreadyExists(f"{path} already exists.") from None
    except OSError as error:
        raise _refused(path, error) from None


def write_atomically(path: Path, content: bytes, overwrite: bool) -> None:
    with writing(path, overwrite) as file:
        file.write(content)


def remove_abandoned_drafts() -> None:
    remove_abandoned(home() / "drafts")


def _draft_beside(path: Path) -> Temporary:
    return Temporary(path.with_name(".{}.tmp"), partial(Path.touch, exist_ok=False), _notes_of_drafts())


def _notes_of_drafts() -> Path:
    """A restart may empty the system's temporary folder while drafts stay, so it serves only where we have no home."""
    return home() / "drafts" if home().is_dir() else Path(tempfile.gettempdir())


def _name_unless_taken(draft: Path, target: Path) -> None:
    """Gives the draft the target's name, or raises FileExistsError if that is taken."""
    if sys.platform == "win32":
        draft.rename(target)  # there, renaming never replaces
        return
    try:
        target.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:  # FAT and some network drives have no links
        target.touch(exist_ok=False)
        draft.replace(target)


def _refused(path: Path, error: OSError) -> WorkbenchError:
    return WorkbenchError(f"Could not write {path}: {reason_for(error)}.")
