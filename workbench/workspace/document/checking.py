"""Checking a data set's present rules and types on a document's rows, after its run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from workbench.catalog import data_sets, runs
from workbench.catalog.store import catalog
from workbench.checks.assessment import Assessment
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.rules import Rule
from workbench.workspace.document.decisions import Stored
from workbench.workspace.document.rule_lines import Checked
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recording import Filing, record
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.retyping import retyped
from workbench.workspace.run import run
from workbench.workspace.tasks import Task


def _has_changed(plan: Plan, then: TableReport, now: TableReport) -> bool:
    """Whether the table has changed. A database does not say so reliably, but a rule's counts do."""
    if plan.source.is_files and then.storage.changed:
        return (then.storage.changed, then.storage.size) != (now.storage.changed, now.storage.size)
    earlier = {outcome.sentence: outcome.failing for outcome in then.outcomes if outcome.rule}
    differs = any(earlier.get(outcome.sentence, outcome.failing) != outcome.failing for outcome in now.outcomes)
    return then.rows != now.rows or (differs and not plan.scope.is_sample)


def _of_first_rules(report: Report, count: int) -> Report:
    (table,) = report.tables
    plan = report.plan and replace(report.plan, rules=report.plan.rules[:count])
    return replace(report, plan=plan, tables=(replace(table, outcomes=table.outcomes[:count]),))


class Recheck:
    """The run stays as it was recorded. The latest check enters the history as one more run, of rules only."""

    def __init__(self, position: int) -> None:
        self._position = position
        self._run_id = uuid4().hex

    def work(
        self,
        plan: Plan,
        then: Report,
        decided: Decisions,
        rules: tuple[Rule, ...],
        tables: OpenTables,
        store: Callable[[Task], Stored],
        task: Task,
    ) -> Checked:
        """`rules` are the data set's, and then any that are only the run's. The history gets just the former."""
        profiled = then.tables[self._position]
        unhidden = replace(plan, hide_values=False, hidden_columns=(), hides_personal=False)
        of_rules = replace(unhidden.only(self._position), requests=(), rules=rules)
        if not decided.rules:
            self._withdraw(f"{self._run_id} {profiled.table}")
        tables.renew()
        report = replace(run(of_rules, task.cancellation, tables=tables), run_id=self._run_id)
        task.cancellation.check()
        with suppress(WorkbenchError):  # the decision log tells of a catalog that cannot be written
            if decided.rules and (data_set := store(task).data_sets.get(self._position)):
                filing = Filing(data_sets={profiled.table: data_set}, only_records=True)
                record(hidden(_of_first_rules(report, len(decided.rules)), plan.hiding), None, filing)
        now = report.tables[0]
        if _has_changed(plan, profiled, now):
            return Checked(rules, now.outcomes, is_of_other_rows=True)
        if not profiled.account:
            return Checked(rules, now.outcomes)
        choice = of_rules.tables[0]
        with tables.using(task.job):
            table = tables.open(choice, plan.scope, choice.columns or None)
            # Each column whose type is chosen is counted anew, since the type itself may have been edited.
            names = {setting.name for setting in (*choice.meanings, *decided.meanings)}
            typed = retyped(replace(profiled, outcomes=now.outcomes), table, names, decided.meanings)
            assessed = Assessment(table, typed, not choice.columns).report(then.relationships)
        return Checked(rules, assessed.outcomes, assessed=assessed)

    def _withdraw(self, identity: str) -> None:
        with suppress(WorkbenchError), catalog(writing=True) as database:
            recorded = runs.with_identity(database, identity)
            if recorded and len(runs.listed(database, runs.data_set_of(database, recorded), 2)) > 1:
                data_sets.delete_runs(database, [recorded])
