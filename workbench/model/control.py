"""How work ends early: an error that a user can act on, or cancellation."""

import logging
import re
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from workbench.model.busy_files import reason_for
from workbench.model.codes import Code, Remedies

_LOG = logging.getLogger(__name__)
# Without a semicolon, "password = " is more likely part of a formula.
_PASSWORD_SETTING = re.compile(
    r"(;\s*(?:password|pwd)\s*=|\b(?:password|pwd)(?:=|\s+=(?=.*;))).+", re.IGNORECASE | re.DOTALL
)
_PASSWORD_IN_URL = re.compile(r"(\w\w:[/\\]{1,2}[^\s:/\\@]*:)\S+@")  # as a path, it has lost a slash
_LOG.addHandler(logging.NullHandler())


def shows_password(text: str) -> bool:
    return bool(_PASSWORD_SETTING.search(text))


def without_passwords(text: str) -> str:
    """Masks the password in a connection string or a URL that the text may repeat.

    Nothing says where the password of a connection string ends, so all that follows it is masked too.
    """
    return _PASSWORD_IN_URL.sub(r"\1***@", _PASSWORD_SETTING.sub(r"\1***", text))


class WorkbenchError(Exception):
    """An error that a user can act on.

    `message` never quotes the user's data. `detail` may, so it is dropped when values are hidden. Neither names a flag:
    `options` lists the ones that would settle the error.
    """

    code = Code.ERROR

    def __init__(self, message: str, detail: str = "", *, code: Code | None = None, options: Remedies = ()) -> None:
        message = without_passwords(message)
        detail = without_passwords(detail)
        super().__init__(f"{message} {detail}".strip())
        self.message = message
        self.detail = detail
        self.code = code or self.code
        self.options = options

    def reworded(self, message: str, detail: str = "") -> "WorkbenchError":
        """Another error with the same code and options."""
        return WorkbenchError(message, detail, code=self.code, options=self.options)


class BadArgument(WorkbenchError):
    """A mistake in what was asked for. It says nothing about the data, so the history does not record it."""


class Skipped(WorkbenchError):
    """A request that was left undone on purpose."""

    code = Code.SKIPPED


class ConnectionLost(WorkbenchError):
    """Nothing more can be asked of this source."""

    code = Code.CONNECTION_LOST


class Cancelled(Exception):
    pass


def explain(error: BaseException) -> WorkbenchError:
    """Turns any exception into an error that can be shown to a user."""
    if isinstance(error, WorkbenchError):
        return error
    if isinstance(error, MemoryError):
        return WorkbenchError("There is not enough memory for this.")
    if isinstance(error, OSError) and error.strerror:
        where = f"{error.filename}: " if error.filename else ""
        return WorkbenchError(f"{where}{reason_for(error)}.")
    # The log gets the traceback but not the message, which may quote data.
    _LOG.error("Unexpected %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())
    return WorkbenchError("Something unexpected went wrong.", f"{type(error).__name__}: {error}")


class Cancellation:
    """A flag that work polls, plus interrupts for calls that block."""

    def __init__(self) -> None:
        self._flag = threading.Event()
        self._interrupts: list[Callable[[], object]] = []

    @property
    def requested(self) -> bool:
        return self._flag.is_set()

    def cancel(self) -> None:
        self._flag.set()
        for interrupt in list(self._interrupts):
            # Interrupting a server takes a round trip, and the caller may be the GUI thread.
            threading.Thread(target=interrupt, name="interrupt").start()

    def check(self) -> None:
        if self.requested:
            raise Cancelled

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        self._interrupts.append(interrupt)
        try:
            self.check()
            yield
        finally:
            self._interrupts.remove(interrupt)
