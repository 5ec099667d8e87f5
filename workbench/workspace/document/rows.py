"""A document's way to the rows behind its figures."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.checks.rules import outcomes_on
from workbench.model.conditions import Condition
from workbench.model.plan import Hiding, Plan
from workbench.model.report import TableReport
from workbench.model.results import ValueCount
from workbench.model.rules import Outcome, Rule
from workbench.model.scope import Scope
from workbench.tables import listing
from workbench.tables.listing import Page
from workbench.tables.open_table import OpenTable
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output
from workbench.workspace.plans import make_request
from workbench.workspace.rows import export_rows
from workbench.workspace.run import run
from workbench.workspace.tasks import Task


@dataclass(frozen=True)
class Rows:
    """Some rows of one table. Each method is the work of a task, and so takes that as its last argument."""

    tables: OpenTables
    plan: Plan
    position: int
    scope: Scope
    profile: Path | None  # which no export may replace

    def page(self, condition: Condition, start: int, task: Task) -> Page:
        """A run of only some columns has kept only those, and they serve rather than reading the source again."""
        choice = self.plan.tables[self.position]
        profiled = {*choice.columns, *condition.all_columns()}
        with self.tables.using(task.job):
            columns = profiled if choice.columns and self.tables.has(choice, self.scope, profiled) else None
            return listing.page(self.tables.open(choice, self.scope, columns), condition, start)

    def export(self, condition: Condition, path: Path, hiding: Hiding, task: Task) -> None:
        check_output(path, self.plan, overwrite=True, inputs=[self.profile])
        with self._table(task) as table:
            export_rows(table, condition, path, hiding | self.plan.hiding, task.job)

    def assessed(self, anew: bool, task: Task) -> TableReport:
        """For rows that the run has no account of, such as a sample. Nothing is saved or recorded."""
        if anew:
            self.tables.close()
        requests = tuple(make_request(name, {}) for name in ("semantic", "hygiene"))
        own = replace(self.plan.only(self.position), requests=requests, scope=self.scope)
        report = run(replace(own, hide_values=False, hidden_columns=()), task.cancellation, tables=self.tables)
        task.cancellation.check()
        return report.tables[0]

    def commonest(self, column: str, limit: int, task: Task) -> list[ValueCount]:
        with self._table(task) as table:
            return table.engine.commonest(column, limit)

    def try_rule(self, rule: Rule, task: Task) -> Outcome:
        with self._table(task) as table:
            return outcomes_on(table, [rule])[0]

    def _table(self, task: Task) -> AbstractContextManager[OpenTable]:
        return self.tables.table(self.plan.tables[self.position], self.scope, task.job)
