"""A document's way to the rows behind its figures."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.checks.rules import outcomes_on
from workbench.model.conditions import Condition
from workbench.model.decisions import Decisions
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Report, TableReport
from workbench.model.results import ValueCount
from workbench.model.rules import Outcome, Rule, Verdict
from workbench.model.scope import Scope
from workbench.model.views import Grid
from workbench.tables.engine import Order
from workbench.tables.open_table import OpenTable
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.saving import CopyOrder, save_copy
from workbench.workspace.exploring.sheet import first_rows
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output
from workbench.workspace.rows import export_rows
from workbench.workspace.slips import with_neighbours
from workbench.workspace.tasks import Task


@dataclass(frozen=True)
class Rows:
    """Some rows of one table. Each method is the work of a task, and so takes that as its last argument."""

    tables: OpenTables
    plan: Plan
    position: int
    scope: Scope
    profile: Path | None  # the saved profile, which no export may replace
    report: Report

    @contextmanager
    def opened(self, task: Task) -> Iterator[OpenTable]:
        """Opens the rows. If a run of only some columns has kept those, the source is not read again."""
        choice = self.plan.tables[self.position]
        with self.tables.using(task.job):
            is_kept = choice.columns and not self.plan.rules and self.tables.has(choice, self.scope, choice.columns)
            yield self.tables.open(choice, self.scope, choice.columns if is_kept else None)

    def has_changed_since(self, profiled: TableReport, task: Task) -> bool:
        """Whether a file's size or time has changed. Other sources do not say."""
        if not (self.plan.source.is_files and profiled.storage.changed):
            return False
        with self.tables.using(task.job) as opener:
            return opener.connection().storage(self.plan.tables[self.position]) != profiled.storage

    @property
    def is_in_memory(self) -> bool:
        choice = self.plan.tables[self.position]
        return self.tables.has_in_memory(choice, self.scope, choice.columns or None)

    def export(self, condition: Condition, order: Order | None, path: Path, hiding: Hiding, task: Task) -> None:
        check_output(path, self.plan, overwrite=True, inputs=[self.profile])
        hiding = with_neighbours(self.report, hiding) | self.plan.hiding
        with self._table(task) as table:
            export_rows(table, condition, path, hiding, task.job, order)

    def save_copy(
        self, report: Report, decided: Decisions, rules: Sequence[Rule], order: CopyOrder, task: Task
    ) -> CopyReceipt:
        plan = self.plan.with_rules({self.plan.tables[self.position].table: rules})
        return save_copy(report, self.position, plan, decided, self.tables, order, task.job, [self.profile])

    def commonest(self, column: str, limit: int, task: Task) -> list[ValueCount]:
        with self._table(task) as table:
            return table.engine.commonest(column, limit)

    def try_rule(self, rule: Rule, task: Task) -> tuple[Outcome, Grid]:
        """Checks a rule, and returns its outcome with the first rows that fail."""
        with self._table(task) as table:
            (outcome,) = outcomes_on(table, [rule])
            if outcome.verdict is Verdict.INCOMPLETE:
                outcome = replace(outcome, remark=" ".join([outcome.remark, *table.reading_gaps]).strip())
            if not (outcome.link and outcome.failing):
                return outcome, Grid((), ())
            condition = outcome.link.condition
            return outcome, first_rows(table, condition, condition.all_columns())

    def _table(self, task: Task) -> AbstractContextManager[OpenTable]:
        return self.tables.table(self.plan.tables[self.position], self.scope, task.job)
