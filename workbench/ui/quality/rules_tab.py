"""A table's rules, and how they came out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from workbench.checks.rules import tally
from workbench.checks.suggestions import suggest
from workbench.checks.wording import OUTCOME_HEADINGS, outcome_row
from workbench.conditions.rules import rule_sentence
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.rules import Rule
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.tick_list import TickList
from workbench.ui.viewer import consent
from workbench.ui.widgets import STRETCH, Form, Line, Notice, button, column, dialog_buttons, row, size_within_screen
from workbench.workspace.document.document import Document
from workbench.workspace.document.rule_lines import RuleLine
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.rule_files import export_suite, save_rules

RULE_FILES = "Rules or Great Expectations suites (*.json)"


def _row(line: RuleLine) -> tuple[str, str, str, str]:
    """A rule is shown in full, even where the run's own record of it hides its values."""
    sentence = rule_sentence(line.rule) if line.rule else ""
    if line.outcome is None:
        assert line.rule is not None
        return "Not checked", line.rule.severity.title(), ": ".join(filter(None, [line.rule.name, sentence])), ""
    outcome = replace(line.outcome, sentence=sentence, name=line.rule.name) if line.rule else line.outcome
    verdict, severity, title, found = outcome_row(outcome)
    return verdict, severity, title if line.is_own else f"{title} (Only in this run.)", found


class RulesTab(QWidget):
    rows_requested = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.lines: list[RuleLine] = []
        self.table = GridTable("Rules", widest=620)
        self.table.placeholder = "No rules yet. Make one, have some suggested, or open a file of them."
        self.table.row_chosen.connect(self._enable)
        self.notice = Notice(closable=True)
        self.differences = Notice()
        self.summary = Line(look="strong")
        self.new_button = button("&New rule…", self.add)
        self.suggest_button = button("&Suggest rules…", self._suggest)
        self.edit_button = button("Edit rule…", self._edit)
        self.delete_button = button("Delete", self._delete)
        self.rows_button = button("Show rows", self._request_rows)
        self.check_button = button("Check now", lambda: document.check_rules())
        self.table.row_opened.connect(self.rows_button.click)
        self._files = button("Rules file", look="menu")
        self._files.setMenu(menu := QMenu(self._files))
        menu.addAction("&Add rules from a file or suite…", self.open_file)
        menu.addAction("&Save rules…", partial(self.save_file, False))
        menu.addAction("Export for &Great Expectations…", partial(self.save_file, True))
        changes = self.new_button, self.suggest_button, self.edit_button, self.delete_button
        top = row(*changes, STRETCH, self.rows_button, self.check_button, self._files)
        self.setLayout(column(top, self.differences, self.notice, self.table, self.summary, grow=self.table, margin=4))

    def refresh(self) -> None:
        document = self._document
        self.lines = document.rule_lines(document.position)
        self.table.show_grid(Grid(OUTCOME_HEADINGS, tuple(map(_row, self.lines))), keep_place=True)
        self.table.choose_first_if_none()
        outcomes = [line.outcome for line in self.lines if line.outcome]
        unchecked = len(self.lines) - len(outcomes)
        parts = [tally(outcomes) if outcomes else "", f"{unchecked:,} not checked." if unchecked else ""]
        self.summary.setText("Checking…" if document.is_checking else " ".join(filter(None, parts)))
        others = [line.rule for line in self.lines if line.rule and not line.is_own] if document.has_source else []
        if document.check_problem and not document.is_checking:
            self.differences.show_error(document.check_problem)
        elif document.source_has_changed:
            self.differences.say(
                "The source has changed since this profile was made. These verdicts are of its rows as they are now, "
                "and the profile keeps its own. Run it again to bring it up to date.",
                "warning",
            )
        elif others:
            text = f"This run was checked with {counted(len(others), 'rule')} that the data set does not have."
            self.differences.say(text, actions={"Add to the data set": partial(document.add_rules, others)})
        else:
            self.differences.hide()
        self._enable()

    @property
    def _chosen(self) -> RuleLine:
        at = self.table.chosen_row
        return self.lines[at] if 0 <= at < len(self.lines) else RuleLine(None, None, is_own=False)

    def _enable(self) -> None:
        chosen = self._chosen
        has_source = self._document.has_source
        self.edit_button.setEnabled(has_source and chosen.rule is not None)
        self.delete_button.setEnabled(chosen.is_own)
        for control in (self.new_button, self.suggest_button, self._files):
            control.setEnabled(has_source and bool(self._document.table.columns))
        self.check_button.setEnabled(has_source and any(line.is_own for line in self.lines))
        self.rows_button.setEnabled(bool(chosen.outcome and chosen.outcome.link))

    def _request_rows(self) -> None:
        if self._chosen.outcome:
            self.rows_requested.emit(self._chosen.outcome.link)

    def add(self, rule: Rule | None = None) -> None:
        dialog = RuleDialog(self, self._document, rule)
        dialog.accepted.connect(lambda: self._document.add_rules([dialog.rule()]))
        dialog.open()

    def _edit(self) -> None:
        old = self._chosen.rule
        if old is None or not self._chosen.is_own:
            self.add(old)
            return
        dialog = RuleDialog(self, self._document, old)
        dialog.accepted.connect(lambda: self._document.replace_rule(old, dialog.rule()))
        dialog.open()

    def _delete(self) -> None:
        if self._chosen.rule:
            self._document.delete_rule(self._chosen.rule)
            deletion = self._document.decisions.next_undo

            def undo() -> None:
                self.notice.hide()
                if self._document.decisions.next_undo is deletion:
                    self._document.undo()

            self.notice.say("The rule was deleted.", actions={"Undo": undo})

    def _suggest(self) -> None:
        document = self._document
        have = {replace(rule, name="") for rule in document.decided.rules}
        has_every_column = not document.rows().plan.tables[document.position].columns
        found = [pair for pair in suggest(document.table, has_every_column) if pair[0] not in have]
        dialog = Form(self, "Suggested rules")
        ticks = TickList("rule")
        ticks.show_items([f"{rule_sentence(rule)}   ({evidence})" for rule, evidence in found], [])
        dialog.setLayout(column(ticks, dialog_buttons(dialog), margin=14))
        size_within_screen(dialog, 900, 540)
        dialog.accepted.connect(lambda: document.add_rules([found[at][0] for at in ticks.ticked()]))
        dialog.open()

    def open_file(self) -> None:
        if not (path := dialogs.file_to_open(self, "Add rules", RULE_FILES)):
            return
        plan = self._document.rows().plan
        try:
            given = replace(plan, rules=rules_file.read(path))
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        own = given.rules_for(self._document.table.table)
        if consent.agrees_to(self, replace(plan, rules=tuple(own)).reach()):
            self._document.add_rules(own)
            self._tell_left_out([rule for rule in given.rules if rule not in own])

    def _tell_left_out(self, rules: Sequence[Rule]) -> None:
        if rules:
            tables = listing(list(dict.fromkeys(rule.table for rule in rules)))
            self.notice.say(
                f"Left out: {counted(len(rules), 'rule')} for {tables}, which is not this table.", "warning"
            )

    def save_file(self, as_suite: bool) -> None:
        path = dialogs.file_to_save(self, "Save rules", "suite.json" if as_suite else "rules.json", RULE_FILES)
        if not path:
            return
        document = self._document
        plan = self._document.rows().plan
        left_out: list[str] = []
        try:
            refuse_inputs(path, None, [document.run.path])
            if as_suite:
                left_out = export_suite(document.decided.rules, document.table, path, plan)
            else:
                save_rules(plan, path)
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        if left_out:
            lacking = f"Great Expectations cannot express these, so they were left out: {' '.join(left_out)}"
            self.notice.say(f"Saved {path}. {lacking}", "warning")
        else:
            self.notice.say(f"Saved {path}.")
