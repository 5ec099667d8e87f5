"""One read-only transaction, whose statements can be cancelled, time out, and fail without ending it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import sqlalchemy as sa

from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError
from workbench.sources.base import Job
from workbench.sources.databases.dialect import Dialect
from workbench.sources.login import Login

_BATCH_CELLS = 50_000  # few enough that no call holds the GIL for long


class TimedOut(WorkbenchError):
    """A statement ran past the user's time limit."""


class Session:
    def __init__(self, engine: sa.Engine, dialect: Dialect, login: Login, job: Job) -> None:
        self.dialect = dialect
        self.job = job
        self._engine = engine
        self._login = login
        self.statements = 0
        self._cursor: Any = None
        self._lost = False
        self._late = threading.Event()
        try:
            self.connection = engine.connect()
            self.driver_connection: Any = self.connection.connection.driver_connection
            dialect.begin(self.connection)
        except Exception as error:  # drivers raise their own kinds, not all of which SQLAlchemy wraps
            dialect.close()
            raise WorkbenchError(f"Could not connect to {login.source.name}.", self._reason(error)) from None
        sa.event.listen(self.connection, "before_cursor_execute", self._starting, retval=True)

    def _starting(self, _: sa.Connection, cursor: Any, statement: str, values: Any, *rest: object) -> tuple[str, Any]:
        self._cursor = cursor
        self.statements += 1
        if statement.startswith("SELECT"):
            statement = self.dialect.marker + statement
        return statement, values

    def close(self) -> None:
        with suppress(Exception):  # a lost connection has been reported already
            self.connection.close()
        self.dialect.close()

    def _reason(self, error: Exception) -> str:
        return self._login.masked(self.dialect.reason(getattr(error, "orig", None) or error))

    def _interrupt(self) -> None:
        with suppress(Exception):  # the statement may have ended, and the connection closed, meanwhile
            self.dialect.interrupt(self._engine, self.driver_connection, self._cursor)

    @contextmanager
    def _time_limit(self) -> Iterator[None]:
        late = self._late = threading.Event()

        def stop() -> None:
            late.set()
            self._interrupt()

        timer = threading.Timer(self.job.timeout, stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if late.is_set():  # even if it returned: an interrupted statement may give a wrong answer, not an error
                timer.join()
                raise TimedOut(self.dialect.timeout_text(self.job.timeout))

    @contextmanager
    def querying(self, problem: str) -> Iterator[None]:
        """Turns whatever goes wrong into a plain message that starts with `problem`."""
        lost = f"The connection to {self._login.source.name} was lost."
        if self._lost:
            raise ConnectionLost(lost)
        # Going back to a savepoint keeps the snapshot, where a failure would otherwise end the transaction.
        savepoint = self.connection.dialect.name == "postgresql"
        try:
            with ExitStack() as stack:
                if savepoint:
                    stack.enter_context(self.connection.begin_nested())
                stack.enter_context(self.job.cancellation.interrupting(self._interrupt))
                if self.job.timeout:
                    stack.enter_context(self._time_limit())
                yield
            self.job.cancellation.check()
        except Exception as error:
            self.job.cancellation.check()
            self._lost = self.connection.invalidated or getattr(self.driver_connection, "broken", False) is True
            self._lost |= self.dialect.is_lost(error)
            if self._lost:
                raise ConnectionLost(lost, self._reason(error)) from None
            if self.dialect.failure_ends_transaction and not savepoint:
                self.connection.rollback()
            if isinstance(error, Cancelled | WorkbenchError | MemoryError):
                raise
            raise WorkbenchError(problem, self._reason(error)) from None

    def rows(self, statement: sa.Executable, problem: str = "The query failed.") -> Sequence[Any]:
        with self.querying(problem):
            return self.connection.execute(statement).all()

    def batches(self, statement: sa.Select[Any], problem: str) -> Iterator[Sequence[Any]]:
        size = max(100, _BATCH_CELLS // len(statement.selected_columns))
        with (
            self.querying(problem),
            self.connection.execute(statement.execution_options(stream_results=True)) as result,
        ):
            for batch in result.partitions(size):
                self.job.cancellation.check()
                if self._late.is_set():  # for a driver that goes on sending rows; the time limit then raises
                    break
                yield batch

    def describe(self, rows: sa.FromClause, subject: str) -> list[Any]:
        """Each column's entry in `cursor.description`, without reading a row."""
        with self.querying(f"Could not read {subject}."):
            result = self.connection.execute(sa.select(sa.text("*")).select_from(rows).where(sa.text("1 = 0")))
            described = list(result.cursor.description or ())
            result.all()
            return described
