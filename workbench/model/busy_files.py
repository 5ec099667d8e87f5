"""Files that another program has open. Only on Windows does that keep us from reading or replacing them."""

import ctypes
import errno
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # virus scanners and sync clients let go within moments
# The values of Windows's own constants.
_READ = 0x80000000
_DELETE = 0x10000
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_SHARING_VIOLATION = 32

_thread = threading.local()


def never_wait_on_this_thread() -> None:
    """Makes `patiently` try only once on the calling thread, so that the window never freezes."""
    _thread.is_hurried = True


def patiently(action: Callable[[], T]) -> T:
    """Tries again for two seconds. Windows often reports a file in use as a mere lack of permission."""
    if sys.platform == "win32" and not getattr(_thread, "is_hurried", False):
        for pause in _PAUSES:
            try:
                return action()
            except PermissionError as error:
                if not error.filename:  # a server's refusal
                    raise
            time.sleep(pause)
    return action()


def require_replaceable(path: Path) -> None:
    if _is_withheld(str(path), _DELETE):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def reason_for(error: OSError) -> str:
    """Says why a file could not be used, as a sentence without its full stop."""
    names = [name for name in (error.filename, error.filename2) if isinstance(name, str)]
    if isinstance(error, PermissionError) and any(_is_withheld(n, use) for n in names for use in (_READ, _DELETE)):
        return "Another program has it open. Close it there, and try again"
    return (error.strerror or str(error)).removesuffix(".")


def _is_withheld(path: str, use: int) -> bool:
    """Says whether another program's handle forbids this use of the file, by asking Windows for one."""
    is_withheld = False
    if sys.platform == "win32":
        system = ctypes.WinDLL("kernel32", use_last_error=True)
        system.CreateFileW.restype = ctypes.c_ssize_t
        handle = system.CreateFileW(path, ctypes.c_uint32(use), _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        if handle == -1:
            is_withheld = ctypes.get_last_error() == _SHARING_VIOLATION
        else:
            system.CloseHandle(ctypes.c_ssize_t(handle))
    return is_withheld
