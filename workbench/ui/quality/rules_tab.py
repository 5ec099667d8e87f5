"""A table's rules, and how they came out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from workbench.checks.rules import outcomes_on, tally
from workbench.checks.suggestions import suggest
from workbench.checks.wording import OUTCOME_HEADINGS, outcome_row
from workbench.conditions.rules import rule_sentence, with_ids
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.plan import Plan
from workbench.model.report import TableReport
from workbench.model.rules import Outcome, Rule
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.exploring import Exploring
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.tick_list import TickList
from workbench.ui.viewer import consent
from workbench.ui.widgets import STRETCH, Form, Line, Notice, button, column, dialog_buttons, row, size_within_screen
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.rule_files import export_suite, save_rules, with_rules

RULE_FILES = "Rules or Great Expectations suites (*.json)"


class RulesTab(QWidget):
    rules_changed = Signal(int, object)  # the table's position, and its rules
    checked = Signal(int, object)  # the table's position, and its outcomes
    rules_saved = Signal()
    rows_requested = Signal(object)

    def __init__(self, exploring: Exploring) -> None:
        super().__init__()
        self._exploring, self._position = exploring, 0
        self._plan: Plan
        self._table: TableReport
        self.rules: list[Rule] = []
        self._outcomes: Sequence[Outcome] = ()
        self.table, self.notice, self.summary = (
            GridTable("Rules", widest=620),
            Notice(closable=True),
            Line(look="strong"),
        )
        self.table.placeholder = "No rules yet. Make one, have some suggested, or open a file of them."
        self.table.row_chosen.connect(self._enable)
        self.new_button, self.suggest_button = button("&New rule…", self.add), button("&Suggest rules…", self._suggest)
        self.edit_button, self.delete_button = button("Edit rule…", self._edit), button("Delete", self._delete)
        self.rows_button, self.check_button = button("Show rows", self._request_rows), button("Check now", self._check)
        self.table.row_opened.connect(self.rows_button.click)
        self._files = files = button("Rules file", look="menu")
        files.setMenu(menu := QMenu(files))
        menu.addAction("&Add rules from a file or suite…", self.open_file)
        menu.addAction("&Save rules…", partial(self.save_file, False))
        menu.addAction("Export for &Great Expectations…", partial(self.save_file, True))
        changes = self.new_button, self.suggest_button, self.edit_button, self.delete_button
        top = row(*changes, STRETCH, self.rows_button, self.check_button, files)
        self.setLayout(column(top, self.notice, self.table, self.summary, grow=self.table, margin=4))

    def show_table(self, plan: Plan, position: int, table: TableReport, outcomes: Sequence[Outcome]) -> None:
        self._plan, self._position, self._table, self._outcomes = plan, position, table, outcomes
        self.rules = plan.rules_for(table.table)
        rows = [outcome_row(o) for o in outcomes]
        rows = rows or [("Not checked", rule.severity.title(), rule_sentence(rule), "") for rule in self.rules]
        self.table.show_grid(Grid(OUTCOME_HEADINGS, tuple(rows)), keep_place=True)
        self.table.choose_first_if_none()
        self.summary.setText(tally(outcomes) if outcomes else "")
        self._enable()

    def _enable(self) -> None:
        at = self.table.chosen_row
        for control in (self.edit_button, self.delete_button):
            control.setEnabled(0 <= at < len(self.rules))
        for control in (self.new_button, self.suggest_button, self._files):
            control.setEnabled(bool(self._table.columns) and not self._plan.redacted)
        self.check_button.setEnabled(bool(self.rules))
        self.rows_button.setEnabled(0 <= at < len(self._outcomes) and bool(self._outcomes[at].link))

    def _request_rows(self) -> None:
        self.rows_requested.emit(self._outcomes[self.table.chosen_row].link)

    def _change(self, rules: Sequence[Rule]) -> None:
        self.rules_changed.emit(self._position, list(with_ids(dict.fromkeys(rules))))
        self._check()

    def _check(self) -> None:
        rules, position = list(self.rules), self._position
        self._exploring.stop(f"rules {position}")
        if rules:
            self.summary.setText("Checking…")
            work, done = lambda rows, job: outcomes_on(rows, rules), partial(self.checked.emit, position)
            self._exploring.ask(self, (position, None), work, done, self._failed, f"rules {position}", anew=True)

    def _failed(self, error: WorkbenchError) -> None:
        self.summary.setText("")
        self.notice.show_error(error)

    def _form(self, rule: Rule | None, at: slice) -> None:
        names = [found.name for found in self._table.columns]
        dialog = RuleDialog(self, self._exploring, self._plan, self._position, names, rule)
        dialog.accepted.connect(lambda: self._change([*self.rules[: at.start], dialog.rule(), *self.rules[at.stop :]]))
        dialog.open()

    def add(self, rule: Rule | None = None) -> None:
        self._form(rule, slice(len(self.rules), len(self.rules)))

    def _edit(self) -> None:
        self._form(self.rules[at := self.table.chosen_row], slice(at, at + 1))

    def _delete(self) -> None:
        before, position = list(self.rules), self._position
        self._change([rule for at, rule in enumerate(before) if at != self.table.chosen_row])
        self.notice.say("The rule was deleted.", actions={"Undo": partial(self._undo, position, before)})

    def _undo(self, position: int, rules: list[Rule]) -> None:
        self.notice.hide()
        self.rules_changed.emit(position, rules)
        self._check()

    def _suggest(self) -> None:
        have = {replace(rule, table="", name="") for rule in self.rules}
        found = [
            pair for pair in suggest(self._table, not self._plan.tables[self._position].columns) if pair[0] not in have
        ]
        dialog, ticks = Form(self, "Suggested rules"), TickList("rule")
        ticks.show_items([f"{rule_sentence(rule)}   ({evidence})" for rule, evidence in found], [])
        dialog.setLayout(column(ticks, dialog_buttons(dialog), margin=14))
        size_within_screen(dialog, 900, 540)
        dialog.accepted.connect(lambda: self._change([*self.rules, *(found[at][0] for at in ticks.ticked())]))
        dialog.open()

    def open_file(self) -> None:
        if not (path := dialogs.file_to_open(self, "Add rules", RULE_FILES)):
            return
        try:
            given = replace(self._plan, rules=rules_file.read(path))
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        taken = {rule.id for rule in self.rules}
        own = given.rules_for(self._table.table)
        rules = [*self.rules, *(replace(rule, id="") if rule.id in taken else rule for rule in own)]
        if not consent.agrees_to(self, with_rules(self._plan, self._position, rules).reach()):
            return
        self._change(rules)
        if others := [rule.table for rule in given.rules if rule not in own]:
            tables = listing(list(dict.fromkeys(others)))
            self.notice.say(
                f"Left out: {counted(len(others), 'rule')} for {tables}, which is not this table.", "warning"
            )

    def save_file(self, as_suite: bool) -> None:
        if not (
            path := dialogs.file_to_save(self, "Save rules", "suite.json" if as_suite else "rules.json", RULE_FILES)
        ):
            return
        left_out: list[str] = []
        try:
            refuse_inputs(path, None, [self._exploring.profile()])
            if as_suite:
                left_out = export_suite(self.rules, self._table, path, self._plan)
            else:
                save_rules(self._plan, path)
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        lacking = f" Great Expectations cannot express these, so they were left out: {' '.join(left_out)}"
        self.notice.say(f"Saved {path}.{lacking * bool(left_out)}", "warning" if left_out else "info")
        if not as_suite:
            self.rules_saved.emit()
