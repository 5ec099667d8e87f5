"""Making, changing, reading and saving a table's rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from workbench.catalog.named_rules import named_rules
from workbench.checks.suggestions import suggest
from workbench.conditions.rules import rule_sentence
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.rules import Rule
from workbench.ui import dialogs
from workbench.ui.quality.apply_dialog import ApplyDialog
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.tick_list import TickList
from workbench.ui.viewer import consent
from workbench.ui.widgets import Form, Notice, column, dialog_buttons, size_within_screen
from workbench.workspace.document.document import Document
from workbench.workspace.document.rule_lines import RuleLine
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.rule_files import export_suite, save_rules

RULE_FILES = "Rules or Great Expectations suites (*.json)"


class RuleCommands:
    def __init__(self, parent: QWidget, document: Document, notice: Notice, added: Callable[[Rule], object]) -> None:
        self._parent = parent
        self._document = document
        self.notice = notice
        self._added = added

    def add(self, rule: Rule | None = None) -> None:
        dialog = RuleDialog(self._parent, self._document, rule)

        def add() -> None:
            self._document.add_rules([dialog.rule()])
            self._added(dialog.rule())

        dialog.accepted.connect(add)
        dialog.open()

    def edit(self, line: RuleLine) -> None:
        old = line.rule
        if old is None or not line.is_own:
            self.add(old)
            return
        dialog = RuleDialog(self._parent, self._document, old)
        dialog.accepted.connect(lambda: self._document.replace_rule(old, dialog.rule()))
        dialog.open()

    def delete(self, line: RuleLine) -> None:
        if line.rule:
            self._document.delete_rule(line.rule)
            deletion = self._document.decisions.next_undo

            def undo() -> None:
                self.notice.hide()
                if self._document.decisions.next_undo is deletion:
                    self._document.undo()

            self.notice.say("The rule was deleted.", actions={"Undo": undo})

    def suggest(self) -> None:
        document = self._document
        have = {replace(rule, name="") for rule in document.decided.rules}
        has_every_column = not document.rows().plan.tables[document.position].columns
        suggestions = [pair for pair in suggest(document.table, has_every_column) if pair[0] not in have]
        dialog = Form(self._parent, "Suggested rules")
        ticks = TickList("rule")
        ticks.show_items([f"{rule_sentence(rule)}   ({evidence})" for rule, evidence in suggestions], [])
        dialog.setLayout(column(ticks, dialog_buttons(dialog), margin=14))
        size_within_screen(dialog, 900, 540)
        dialog.accepted.connect(lambda: document.add_rules([suggestions[at][0] for at in ticks.ticked()]))
        dialog.open()

    def apply_from_library(self) -> None:
        try:
            dialog = ApplyDialog(self._parent, self._document, named_rules())
        except WorkbenchError as error:
            self.notice.show_error(error)
            return

        def add() -> None:
            rules = dialog.rules()
            if consent.agrees_to(self._parent, replace(self._document.rows().plan, rules=tuple(rules)).reach()):
                self._document.add_rules(rules)
                self._added(rules[0])

        dialog.accepted.connect(add)
        dialog.open()

    def open_file(self) -> None:
        if not (path := dialogs.file_to_open(self._parent, "Add rules", RULE_FILES)):
            return
        plan = self._document.rows().plan
        try:
            given = replace(plan, rules=rules_file.read(path))
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        applicable = given.rules_for(self._document.table.table)
        if consent.agrees_to(self._parent, replace(plan, rules=tuple(applicable)).reach()):
            self._document.add_rules(applicable)
            self._tell_left_out([rule for rule in given.rules if rule not in applicable])

    def _tell_left_out(self, rules: Sequence[Rule]) -> None:
        if rules:
            tables = listing(list(dict.fromkeys(rule.table for rule in rules)))
            self.notice.say(
                f"Left out: {counted(len(rules), 'rule')} for {tables}, which is not this table.", "warning"
            )

    def save_file(self, as_suite: bool) -> None:
        path = dialogs.file_to_save(self._parent, "Save rules", "suite.json" if as_suite else "rules.json", RULE_FILES)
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
