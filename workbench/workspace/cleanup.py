"""Clearing away temporary copies and drafts, when the program is told to stop and when it next starts."""

import os
import signal
import socket
import threading
import time

from workbench.sources import temporary
from workbench.workspace import files

_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Windows's
_GRACE_SECONDS = 2


def remove_leftovers() -> None:
    temporary.remove_abandoned_folders()
    files.remove_abandoned_drafts()


def clean_up_when_stopped() -> None:
    """Sets signal handlers. Call it only in our own process: under the Python API, signals belong to the host."""
    known = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]  # nohup ignores SIGHUP
    for number in numbers:
        signal.signal(number, _stop)
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_stop_if_stuck, args=(receiver, numbers), name="signals", daemon=True).start()


def _stop(number: int, _frame: object) -> None:
    """Cleans up and then dies of the signal, as whoever sent it expects."""
    temporary.remove_all_for_good()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _stop_if_stuck(receiver: socket.socket, numbers: list[int]) -> None:
    """Python runs handlers on the main thread, and not while that is inside a long call such as a SQLite query."""
    while received := receiver.recv(1):
        if received[0] in numbers:
            time.sleep(_GRACE_SECONDS)
            temporary.remove_all_for_good()
            os._exit(128 + received[0])
