"""Running a plan, with progress and cancellation."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from workbench.conditions.rules import with_ids
from workbench.model.control import Cancellation, Cancelled, ConnectionLost, WorkbenchError, explain
from workbench.model.plan import REDACTED, Plan
from workbench.model.report import Level, Message, Report
from workbench.quality.hiding import hidden_tables, plan_to_save
from workbench.services import consent
from workbench.services.access import connect
from workbench.services.opening import Connector, Opener
from workbench.services.table_run import TableRun
from workbench.sources.base import Job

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
    connector: Connector = connect,
) -> Report:
    """Raises if nothing at all could be read. Cancelling returns what is done, marked partial.

    The work runs on threads of its own, so Cancel answers at once even while a long array operation winds down.
    """
    if plan.redacted:
        raise WorkbenchError(REDACTED)
    consent.agree(plan.reach())  # whoever starts a run has typed or been shown what it reaches
    state = _Run(replace(plan, rules=with_ids(plan.rules)), cancellation or Cancellation())
    pool = ThreadPoolExecutor(1, "run")
    work = pool.submit(state.work, connector)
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
    _LOG.info("Profiled %s in %s s%s", plan.source.location, report.seconds, ", partly" * report.partial)
    return report


class _Run:
    def __init__(self, plan: Plan, cancellation: Cancellation) -> None:
        self._plan, self._lost, self._id = plan, False, uuid4().hex
        self._started, self._clock = datetime.now().astimezone(), time.monotonic()
        self._step = f"Connecting to {plan.source.name}"
        self.job = Job(cancellation, self._say, plan.timeout)
        self._tables = [TableRun(plan, choice, self.job) for choice in plan.tables]

    def _say(self, step: str) -> None:
        self._step = step

    def work(self, connector: Connector) -> None:
        problems = []
        with Opener(self._plan, self.job, connector, for_a_run=True) as opener:
            left_out = opener.connection().left_out([choice.table for choice in self._plan.tables])
            for text in left_out:
                self._tables[0].note(Message(Level.NOTE, text))
            for table in self._tables:
                try:
                    table.run(opener)
                except Cancelled:
                    raise
                except Exception as error:
                    problems.append(problem := explain(error))
                    table.note(Message(Level.FAILED, problem.message, problem.detail))
                    self._lost |= isinstance(problem, ConnectionLost)
                table.finished = True
        if len(problems) == len(self._tables) > 0 and not any(table.snapshot().results for table in self._tables):
            raise WorkbenchError(problems[0].message, "" if self._plan.hiding else problems[0].detail)

    def progress(self) -> Progress:
        done, total = sum(table.steps_done for table in self._tables), sum(table.steps for table in self._tables)
        return Progress(done, total, self._step, time.monotonic() - self._clock, self.report)

    def report(self, final: bool = False) -> Report:
        finished = [table.finished for table in self._tables]  # read first: a table may finish meanwhile
        tables = [table.snapshot() for table in self._tables]
        if final:
            stop = Message(Level.CANCELLED, "The run was cancelled before every request on this table was done.")
            tables = [
                t if f else replace(t, messages=(stop, *t.messages)) for t, f in zip(tables, finished, strict=True)
            ]
        return Report(
            hidden_tables(tables, self._plan.hiding),
            plan_to_save(self._plan, tables),
            self._started.isoformat(timespec="milliseconds"),
            round(time.monotonic() - self._clock, 2),
            partial=self._lost or not all(finished),
            run_id=self._id,
        )
