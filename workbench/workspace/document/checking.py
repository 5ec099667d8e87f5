"""Checking a data set's present rules on a document's rows, after its run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from workbench.catalog import data_sets, runs
from workbench.catalog.store import catalog
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import TableReport
from workbench.model.rules import Rule
from workbench.workspace.document.decisions import Stored
from workbench.workspace.document.rule_lines import Checked
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recording import Filing, record
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.run import run
from workbench.workspace.tasks import Task


def _has_changed(plan: Plan, then: TableReport, now: TableReport) -> bool:
    """A database does not say so reliably, but other counts for the same rule do."""
    if plan.source.is_files and then.storage.changed:
        return (then.storage.changed, then.storage.size) != (now.storage.changed, now.storage.size)
    earlier = {outcome.sentence: outcome.failing for outcome in then.outcomes if outcome.rule}
    differs = any(earlier.get(outcome.sentence, outcome.failing) != outcome.failing for outcome in now.outcomes)
    return then.rows != now.rows or (differs and not plan.scope.is_sample)


class Recheck:
    """The run stays as it was recorded. The latest check enters the history as one more run, of rules only."""

    def __init__(self, position: int) -> None:
        self._position = position
        self._run_id = uuid4().hex

    def work(
        self,
        plan: Plan,
        profiled: TableReport,
        rules: tuple[Rule, ...],
        tables: OpenTables,
        store: Callable[[Task], Stored],
        task: Task,
    ) -> Checked:
        table = plan.tables[self._position].table
        if not rules:
            self._withdraw(f"{self._run_id} {table}")
            return Checked((), ())
        own = replace(plan.only(self._position), requests=(), rules=rules, hide_values=False, hidden_columns=())
        tables.renew()
        report = replace(run(own, task.cancellation, tables=tables), run_id=self._run_id)
        task.cancellation.check()
        with suppress(WorkbenchError):  # the decision log tells of a catalog that cannot be written
            if data_set := store(task).data_sets.get(self._position):
                record(hidden(report, plan.hiding), None, Filing(data_sets={table: data_set}, only_records=True))
        return Checked(rules, report.tables[0].outcomes, _has_changed(plan, profiled, report.tables[0]))

    def _withdraw(self, identity: str) -> None:
        with suppress(WorkbenchError), catalog(writing=True) as database:
            own = runs.with_identity(database, identity)
            if own and len(runs.listed(database, runs.data_set_of(database, own), 2)) > 1:
                data_sets.delete_runs(database, [own])
