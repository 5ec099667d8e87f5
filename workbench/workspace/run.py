"""Running a plan, with progress and cancellation."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from workbench.conditions.rules import with_ids
from workbench.model.codes import Code
from workbench.model.control import Cancellation, Cancelled, ConnectionLost, WorkbenchError, explain
from workbench.model.lineage import Lineage
from workbench.model.plan import REDACTED, Hiding, Plan
from workbench.model.report import GapKind, Level, Message, Relationship, Report
from workbench.model.selection import TableName
from workbench.sources.base import Job
from workbench.structure.keys import with_declared
from workbench.tables.opener import Opener
from workbench.workspace import consent
from workbench.workspace.derived import in_full, with_personal_copies
from workbench.workspace.hiding import error_to_show, with_hidden_outcomes, with_hidden_tables
from workbench.workspace.lineage import has_views, lineage_of
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.personal import personal_at
from workbench.workspace.table_list import tables_in
from workbench.workspace.table_run import TableRun

_LOG = logging.getLogger(__name__)
_TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    step: str
    seconds: float
    snapshot: Callable[[], Report]


def run(
    plan: Plan,
    cancellation: Cancellation | None = None,
    watch: Callable[[Progress], None] = lambda progress: None,
    tables: OpenTables | None = None,
) -> Report:
    """Raises if nothing at all could be read. Cancelling returns what is done, marked partial.

    With `tables`, the rows are taken from there and stay there for whatever follows.
    The work runs on threads of its own, so Cancel answers at once even while a long array operation winds down.
    """
    if plan.redacted:
        raise WorkbenchError(REDACTED)
    consent.agree(plan.reach())  # whoever starts a run has typed or been shown what it reaches
    state = _Run(replace(plan, rules=with_ids(plan.rules)), cancellation or Cancellation())
    pool = ThreadPoolExecutor(1, "run")
    work = pool.submit(state.work, tables or OpenTables(plan, keeps=False))
    pool.shutdown(wait=False)
    try:
        while not wait([work], _TICK_SECONDS).done:
            state.job.cancellation.check()
            watch(state.progress())
        work.result()
    except Cancelled:
        pass
    except BaseException:
        state.job.cancellation.cancel()
        raise
    report = state.report(final=True)
    for message in report.messages(Level.FAILED):
        _LOG.info("Failed: %s", message.text)
    _LOG.info("Profiled %s in %s s%s", plan.source.location, report.seconds, ", partly" if report.partial else "")
    return report


class _Run:
    def __init__(self, plan: Plan, cancellation: Cancellation) -> None:
        self._plan = plan
        self._id = uuid4().hex
        self._started = datetime.now().astimezone()
        self._clock = time.monotonic()
        self._lost = False  # the connection was lost
        self._is_done = False
        self._relationships: list[Relationship] = []
        self._source_tables: tuple[TableName, ...] = ()
        self._lineage: Lineage | None = None
        self._hiding = plan.hiding
        self._step = f"Connecting to {plan.source.name}"
        self.job = Job(cancellation, self._say, plan.timeout)
        self._tables = [TableRun(plan, choice, self.job) for choice in plan.tables]

    def _say(self, step: str) -> None:
        self._step = step

    def work(self, tables: OpenTables) -> None:
        try:
            with tables.using(self.job) as opener:
                try:
                    self._look_ahead(opener)
                except WorkbenchError as error:
                    raise error_to_show(error, self._hiding) from None
                self._run_tables(tables, opener)
                if len(self._tables) > 1 and not self._lost:
                    with suppress(WorkbenchError):
                        self._source_tables = tables_in(opener.connection())
                if self._plan.relates and not self._lost:
                    self._relate(tables, opener)
                self._is_done = True
        finally:
            if self._lost or not tables.keeps:
                tables.close()

    def _look_ahead(self, opener: Opener) -> None:
        """What must be hidden is known before any value is, so that a run that is cut short hides it too."""
        plan = self._plan
        if plan.hides_personal:
            self._say("Looking for personal columns")
            self._hiding |= Hiding(columns=personal_at(opener.connection(), plan.tables, self.job))
        if has_views(plan) and (plan.traces or len(plan.tables) > 1 or self._hides_part_of_a_view(opener)):
            self._trace(opener)

    def _hides_part_of_a_view(self, opener: Opener) -> bool:
        if not (self._hiding.columns or self._hiding.personal):
            return False
        planned = {choice.table for choice in self._plan.tables}
        return any(entry.kind == "view" and entry.table in planned for entry in opener.connection().tables())

    def _run_tables(self, tables: OpenTables, opener: Opener) -> None:
        problems = []
        for table in self._tables:
            try:
                table.run(tables, opener)
            except Cancelled:
                raise
            except Exception as error:
                problems.append(problem := explain(error))
                table.note(Message.of(problem))
                self._lost |= isinstance(problem, ConnectionLost)
            table.finished = True
        if len(problems) == len(self._tables) > 0 and not any(table.snapshot().results for table in self._tables):
            raise error_to_show(problems[0], self._hiding)

    def _trace(self, opener: Opener) -> None:
        connection = opener.connection()
        try:
            self._lineage = lineage_of(connection, self.job)
        except WorkbenchError as error:
            level = Level.NOTE
            text = "The views could not be traced."
            if self._hiding.columns:
                level = Level.WARNING
                text += " They may show the values of hidden columns."
            self._tables[0].note(Message(level, text, str(error), code=error.code))

    def _relate(self, tables: OpenTables, opener: Opener) -> None:
        from workbench.structure.relate import relate  # which needs SQLAlchemy, and that is slow to import

        try:
            self._relationships, problems = relate(self._plan, opener, self.job)
            for table in self._tables:
                table.add_orphans(tables, self._relationships)
        except WorkbenchError as error:
            problems = [str(error)]
        for problem in problems:
            text = "Not all relationships could be looked for."
            self._tables[0].note(Message(Level.WARNING, text, problem, gap=GapKind.FAILED_REQUEST, code=Code.ERROR))

    def progress(self) -> Progress:
        done = sum(table.steps_done for table in self._tables)
        total = sum(table.steps for table in self._tables)
        return Progress(done, total, self._step, time.monotonic() - self._clock, self.report)

    def report(self, final: bool = False) -> Report:
        is_done = self._is_done
        finished = [table.finished for table in self._tables]  # read first: a table may finish meanwhile
        tables = [table.snapshot() for table in self._tables]
        if final:
            text = "The run was cancelled before every request on this table was done."
            stop = Message(Level.CANCELLED, text, code=Code.CANCELLED)
            tables = [
                table if is_finished else replace(table, messages=(stop, *table.messages))
                for table, is_finished in zip(tables, finished, strict=True)
            ]
        report = Report(
            with_personal_copies(tables, self._lineage),
            None,
            self._started.isoformat(timespec="milliseconds"),
            round(time.monotonic() - self._clock, 2),
            partial=self._lost or not all(finished) or (self._plan.relates and not is_done),
            relationships=with_declared(self._relationships, (key for table in self._tables for key in table.keys)),
            run_id=self._id,
            source_tables=self._source_tables,
            lineage=self._lineage,
        )
        hiding = in_full(report, self._hiding)
        if hiding == self._plan.hiding:
            return with_hidden_tables(report, report.tables, self._plan, hiding)
        tables = [with_hidden_outcomes(table, self._plan, hiding) for table in report.tables]
        return with_hidden_tables(report, tables, self._plan.also_hiding(hiding), hiding)
