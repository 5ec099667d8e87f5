"""One profile in a tab: its run, the chosen table, the decisions about it, and the way to its rows."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from workbench.catalog.deliveries import Intent
from workbench.conditions.rules import with_added, with_ids
from workbench.model.conditions import Condition
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.findings import Finding
from workbench.model.fixes import Fix, fixes_in_force
from workbench.model.lineage import Lineage
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Relationship, Report, TableReport
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.selection import Setting, TableName
from workbench.model.usage import Usage
from workbench.structure.keys import keys_of, keys_to_keep, with_declared
from workbench.usage.counting import with_usage
from workbench.workspace import profile_files
from workbench.workspace.derived import in_full
from workbench.workspace.document.checking import Recheck
from workbench.workspace.document.decisions import DecisionLog, Edit, Subject, Write
from workbench.workspace.document.rows import Rows
from workbench.workspace.document.rule_lines import Checked, RuleLine, rule_lines, with_the_runs
from workbench.workspace.document.run_file import RunFile, RunOrder, Stage
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import with_decisions
from workbench.workspace.lineage import with_lineage
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.table_list import with_present_tables
from workbench.workspace.tasks import Latest, Task, Tasks

# Calls its second argument once the user has agreed to what the plan reaches, and has given its passwords.
Access = Callable[[Plan, Callable[[], None]], None]


class Event(Enum):
    PROGRESS = auto()
    RUN = auto()  # the run's results, stage or file changed
    TABLE = auto()  # another table was chosen
    DECISIONS = auto()
    CHECKS = auto()


def _as_checked(table: TableReport, checked: Checked) -> TableReport:
    if not (now := checked.assessed):
        return replace(table, outcomes=checked.outcomes)
    return replace(table, outcomes=now.outcomes, results=now.results, findings=now.findings, account=now.account)


def _with_present_tables(order: RunOrder, earlier: Sequence[TableName], task: Task) -> RunOrder:
    return replace(order, plan=with_present_tables(order.plan, earlier, task.job))


class Document:
    """All the state of a viewer's tab. Use it only on the thread that delivers its tasks."""

    def __init__(self, tasks: Tasks, access: Access = lambda plan, go_on: go_on()) -> None:
        self.tasks = tasks
        self.position = 0
        self.export_hiding = Hiding()  # as last chosen for an export
        self.check_problem: WorkbenchError | None = None
        self.run = RunFile(tasks, self._run_changed, partial(self._tell, Event.PROGRESS))
        self.decisions = DecisionLog(tasks, self._subject, self._decisions_changed)
        self._access = access
        self._observers: list[Callable[[Event], object]] = []
        self._tables: OpenTables | None = None
        self._rechecks: dict[int, tuple[Recheck, Latest]] = {}
        self._checking: set[int] = set()
        self._checked: dict[int, Checked] = {}  # since the run
        self._report: Report | None = None
        self._synced: tuple[Stage, Path | None] | None = None

    def observe(self, observer: Callable[[Event], object]) -> None:
        self._observers.append(observer)

    def _tell(self, event: Event) -> None:
        if event in (Event.RUN, Event.CHECKS):
            self._report = None
        for observer in self._observers:
            observer(event)

    def close(self) -> None:
        """Drops the document's tasks. Decisions that are being stored are still stored."""
        self._observers.clear()
        self._access = lambda plan, go_on: None
        self.tasks.drop_all(self)
        if self._tables:
            self._tables.release()
            self._tables = None

    # What it shows

    @property
    def report(self) -> Report:
        """The run, with its rules as they were last checked here."""
        self._report = self._report or self._with_checks(self.run.report)
        return self._report

    def _with_checks(self, report: Report) -> Report:
        checked = {at: check for at, check in self._checked.items() if not check.is_of_other_rows}
        if not (checked and (plan := self._run_plan)):
            return report
        rules = {report.tables[at].table: check.rules for at, check in checked.items()}
        tables = tuple(
            _as_checked(table, checked[at]) if at in checked else table for at, table in enumerate(report.tables)
        )
        return hidden(replace(report, tables=tables, plan=plan.with_rules(rules)), plan.hiding)

    @property
    def table(self) -> TableReport:
        return self.report.tables[self.position]

    @property
    def _run_plan(self) -> Plan | None:
        """Unlike the report's, the plan of a run that was made here has lost nothing to hiding."""
        plan = self.run.order.plan if self.run.order else self.run.report.plan
        if not (plan and (saved := self.run.report.plan)):
            return plan
        return replace(plan.also_hiding(saved.hiding), relates=saved.relates, traces=saved.traces)

    @property
    def plan(self) -> Plan | None:
        """The run's plan, with its data sets' present rules and types."""
        if not (plan := self._run_plan):
            return None
        decided = {choice.table: self.decisions.of(at) for at, choice in enumerate(plan.tables)}
        return with_decisions(plan, decided, keeps_own_rules=False)

    @property
    def _shown_plan(self) -> Plan | None:
        """The plan with every rule that the Checks page shows, including those that only this run has."""
        if not ((plan := self.plan) and (run_plan := self._run_plan)):
            return None
        return plan.with_rules({choice.table: self._shown_rules(run_plan, at) for at, choice in enumerate(plan.tables)})

    @property
    def has_source(self) -> bool:
        plan = self._run_plan
        return plan is not None and plan.can_read_again

    @property
    def stem(self) -> str:
        if self.run.path:
            return self.run.path.stem
        plan = self._run_plan
        return profile_files.file_stem(profile_files.default_name(plan)) if plan else "profile"

    @property
    def title(self) -> str:
        """The file's name, without the date and time that a run gives it."""
        plan = self._run_plan
        name = profile_files.default_name(plan) if plan else ""
        is_dated = name and re.fullmatch(rf"{re.escape(profile_files.file_stem(name))} \d{{4}}-[-\d ()]+", self.stem)
        title = name if is_dated else self.stem
        return f"{title} (selected rows)" if plan and plan.scope.conditions else title

    @property
    def table_stem(self) -> str:
        """The name, without a suffix, for a file that is made of the chosen table's rows."""
        name = str(self.table.table)
        is_a_file = self._run_plan is not None and self._run_plan.source.name == name
        return profile_files.file_stem(Path(name).stem if is_a_file else name)

    @property
    def is_modified(self) -> bool:
        """Whether saving would put something into the file that it does not have."""
        return self.run.stage is Stage.READY and self.report is not self.run.saved and self.report != self.run.saved

    @property
    def would_lose_work(self) -> bool:
        """Verdicts that were checked again do not count, since the history has them."""
        saved = self.run.saved
        report = self.run.report
        if self.decisions.is_unsaved or self.run.stage is not Stage.READY:
            return self.decisions.is_unsaved
        if saved is None:
            return True
        same_usage = [table.usage for table in saved.tables] == [table.usage for table in report.tables]
        return saved.relationships != report.relationships or saved.lineage != report.lineage or not same_usage

    def choose_table(self, position: int) -> None:
        if position != self.position:
            self.position = position
            self._tell(Event.TABLE)

    def choose_export_hiding(self, hiding: Hiding) -> None:
        self.export_hiding = in_full(self.report, hiding)

    # Running and saving

    def start(self, order: RunOrder, may_begin: threading.Event | None = None) -> None:
        order = replace(order, plan=replace(order.plan, rules=with_ids(order.plan.rules)))
        self._tables = order.tables.shared() if order.tables else OpenTables(order.plan)
        self.run.start(order, self._tables, may_begin)

    def _run_changed(self) -> None:
        if self.run.stage in (Stage.RUNNING, Stage.READY) and self._synced != (self.run.stage, self.run.path):
            self._synced = self.run.stage, self.run.path
            self.decisions.sync()
        self._tell(Event.RUN)

    def _subject(self) -> Subject:
        run = self.run
        return Subject(run.report, run.path, run.stage is Stage.READY, run.order.data_sets if run.order else {})

    def save(self, path: Path) -> None:
        self.run.save(self.report, path)

    def add_usage(self, position: int, usage: Usage) -> None:
        self.run.amend(with_usage(self.run.report, position, usage))

    def add_lineage(self, lineage: Lineage) -> None:
        self.run.amend(with_lineage(self.run.report, lineage))

    def add_relationships(self, found: Sequence[Relationship]) -> None:
        report = self.run.report
        keys = with_declared(found, report.relationships)
        self.run.amend(replace(report, relationships=keys, plan=report.plan and replace(report.plan, relates=True)))
        for position, table in enumerate(report.tables):  # orphans are defects
            if table.account and any(key.child == table.table and key.orphans for key in found):
                self.check_rules(position)

    def order_again(self, then: Callable[[RunOrder], object], change: Callable[[Plan], Plan] | None = None) -> None:
        """Orders the same run with the data sets' present rules. A `change` counts as the user's decision."""

        def order() -> None:
            if plan := self.plan:
                plan = replace(plan, kept_keys=keys_to_keep(keys_of(self.report, self.decisions.of)))
                intent = Intent.DECIDED if change else Intent.REPEATED
                ordered = self._order(change(plan) if change else plan, intent)
                if earlier := self.run.report.source_tables:
                    # If the source cannot be reached, the run itself will say so.
                    work = partial(_with_present_tables, ordered, earlier)
                    self.tasks.start(self, work, then, lambda error: then(ordered))
                else:
                    then(ordered)

        self.decisions.sync(partial(self.with_access, order))

    def order_look(self, condition: Condition, then: Callable[[RunOrder], object]) -> None:
        """Orders a profile of just these rows of the chosen table, which are not read again."""

        def order() -> None:
            if plan := self.plan:
                scope = replace(plan.scope, conditions=(*plan.scope.conditions, condition))
                look = replace(plan.only(position), scope=scope, rules=tuple(self.decisions.of(position).rules))
                then(replace(self._order(look, Intent.REPEATED), tables=self.open_tables))

        position = self.position
        self.with_access(order)

    def _order(self, plan: Plan, intent: Intent) -> RunOrder:
        folder = self.run.path.parent if self.run.path else None
        ids = {self.report.tables[at].table: data_set for at, data_set in self.decisions.data_sets.items()}
        for choice, earlier in zip(plan.tables, self._run_plan.tables if self._run_plan else (), strict=False):
            has_moved = (choice.reading.table_number or 1) != (earlier.reading.table_number or 1)
            if choice.table == earlier.table and has_moved:
                ids.pop(choice.table, None)  # another table of the file is another data set
                plan = plan.with_rules({choice.table: ()})
        plan = plan.also_hiding(self.decisions.hiding)
        return RunOrder(plan, profile_files.dated_path(profile_files.default_name(plan), folder), False, intent, ids)

    # The rows

    def with_access(self, go_on: Callable[[], None]) -> None:
        if plan := self._shown_plan:
            self._access(plan, go_on)

    def asker(self, owner: object) -> Latest:
        """Returns a runner for work that reads the source, which first gets consent and passwords."""
        return Latest(self.tasks, owner, self.with_access)

    @property
    def open_tables(self) -> OpenTables:
        assert self._run_plan is not None
        self._tables = self._tables or OpenTables(self._run_plan)
        return self._tables

    def rows(self, position: int | None = None, scope: Scope | None = None) -> Rows:
        """Returns the way to some rows: by default, those of the chosen table that were profiled."""
        plan = self.plan
        assert plan is not None
        position = self.position if position is None else position
        return Rows(self.open_tables, plan, position, scope or plan.scope, self.run.path, self.report)

    # Decisions

    @property
    def decided(self) -> Decisions:
        return self.decisions.of(self.position)

    def _decisions_changed(self) -> None:
        self._tell(Event.DECISIONS)

    def decide_in_the_catalog(self, title: str, make: Write, take_back: Write) -> None:
        self.decisions.change(title, self.position, self.decided, make, take_back)

    def _decide(self, title: str, after: Decisions) -> None:
        self.decisions.change(title, self.position, after)

    def dismiss(self, finding: Finding) -> None:
        dismissed = (*self.decided.dismissed, finding.identity)
        self._decide("dismissing the finding", replace(self.decided, dismissed=dismissed))

    def restore(self, finding: Finding) -> None:
        others = tuple(identity for identity in self.decided.dismissed if identity != finding.identity)
        self._decide("restoring the finding", replace(self.decided, dismissed=others))

    def choose_type(self, column: str, type_name: str) -> None:
        """Sets a column's semantic type. Without a name, the type is discovered."""
        others = tuple(setting for setting in self.decided.meanings if setting.name != column)
        meanings = (*others, Setting(column, type_name)) if type_name else others
        self._decide("choosing the type", replace(self.decided, meanings=meanings))
        self.check_rules()

    def describe(self, position: int, column: str, text: str) -> None:
        """Sets a column's description, or the table's if no column is named."""
        decided = self.decisions.of(position)
        others = tuple(setting for setting in decided.descriptions if setting.name != column)
        described = replace(decided, descriptions=(*others, Setting(column, text.strip())))
        if text.strip() != decided.description(self.report.tables[position], column):
            self.decisions.change("the description", position, described)

    @property
    def fixes(self) -> tuple[Fix, ...]:
        return fixes_in_force(self.decided.fixes, self.run.report.run_id)

    def add_fixes(self, fixes: Sequence[Fix]) -> None:
        """Accepts fixes. Each takes the place of an earlier one for the same finding and column."""
        new = {fix.key: fix if fix.column else replace(fix, run=self.report.run_id) for fix in fixes}
        merged = tuple(({fix.key: fix for fix in self.decided.fixes} | new).values())
        self._decide("the fix" if len(new) == 1 else "the fixes", replace(self.decided, fixes=merged))

    def remove_fixes(self, fixes: Sequence[Fix]) -> None:
        keys = {fix.key for fix in fixes}
        others = tuple(fix for fix in self.decided.fixes if fix.key not in keys)
        self._decide("removing the fix", replace(self.decided, fixes=others))

    def add_rules(self, rules: Sequence[Rule]) -> None:
        title = "adding the rule" if len(rules) == 1 else "adding the rules"
        self._set_rules(title, with_added(self.decided.rules, rules))

    def replace_rule(self, old: Rule, new: Rule) -> None:
        rules = dict.fromkeys(new if rule == old else rule for rule in self.decided.rules)
        self._set_rules("editing the rule", tuple(rules))

    def delete_rule(self, rule: Rule) -> None:
        self._set_rules("deleting the rule", tuple(other for other in self.decided.rules if other != rule))

    def _set_rules(self, title: str, rules: tuple[Rule, ...]) -> None:
        self._decide(title, replace(self.decided, rules=rules))
        self.check_rules()

    def undo(self) -> None:
        self._step(self.decisions.next_undo, self.decisions.undo)

    def redo(self) -> None:
        self._step(self.decisions.next_redo, self.decisions.redo)

    def _step(self, edit: Edit | None, apply: Callable[[], None]) -> None:
        if edit:
            self.choose_table(edit.position)
            apply()
            if (edit.before.rules, edit.before.meanings) != (edit.after.rules, edit.after.meanings):
                self.check_rules()

    # Rules

    @property
    def shown_rules(self) -> tuple[Rule, ...]:
        """The rules on the chosen table's Checks page."""
        plan = self._run_plan
        return self._shown_rules(plan, self.position) if plan else self.decided.rules

    def _shown_rules(self, plan: Plan, position: int) -> tuple[Rule, ...]:
        in_run = plan.rules_for(plan.tables[position].table)
        return with_the_runs(self.decisions.of(position).rules, in_run, self.decisions.earlier_rules(position))

    def rule_lines(self, position: int) -> list[RuleLine]:
        plan = self._run_plan
        table = self.run.report.tables[position]
        in_run = Checked(tuple(plan.rules_for(table.table)) if plan else (), table.outcomes)
        is_superseded = position in self._checked or position in self._checking
        shown = self._shown_rules(plan, position) if plan and is_superseded else None
        return rule_lines(self.decisions.of(position).rules, self._checked.get(position, in_run), shown)

    @property
    def is_checking(self) -> bool:
        return self.position in self._checking

    @property
    def source_has_changed(self) -> bool:
        """Whether the last check of the chosen table found other rows than the run did."""
        return self.position in self._checked and self._checked[self.position].is_of_other_rows

    def check_rules(self, position: int | None = None) -> None:
        """Checks a table's rules on its rows as they are now, and updates its types and defects too."""
        if not (self.has_source and (plan := self._run_plan)):
            return
        at = self.position if position is None else position
        recheck, latest = self._rechecks.setdefault(at, (Recheck(at), Latest(self.tasks, self)))
        decided = self.decisions.of(at)
        rules = self._shown_rules(plan, at)
        work = partial(recheck.work, plan, self.run.report, decided, rules, self.open_tables, self.decisions.storing())

        def finish(checked: Checked | None, problem: WorkbenchError | None = None) -> None:
            self._checking.discard(at)
            self.check_problem = problem
            if checked:
                self._checked[at] = checked
            self._tell(Event.CHECKS)

        def start() -> None:
            self._checking.add(at)
            latest.start(work, finish, partial(finish, None))
            self._tell(Event.CHECKS)

        self.with_access(start)
