"""The list of the rules that are kept in the library."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.catalog.named_rules import named_rules
from workbench.conditions.rules import rule_sentence
from workbench.model.control import WorkbenchError
from workbench.model.rules import Rule
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.controls import enable_if
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import (
    STRETCH,
    Form,
    Notice,
    ask_text,
    button,
    column,
    confirm,
    label,
    row,
    size_within_screen,
)
from workbench.workspace.rule_library import delete_rule, export_rules, import_rules, rename_rule

NO_RULES = "The library has no rules yet. In a rule's form, give it a name and click Save to the library."
COPIES = "A data set gets its own copy of a rule. Replacing, renaming or deleting one here changes no data set."
_FILES = "Rules (*.json)"


def rules_grid(rules: Sequence[Rule]) -> Grid:
    lines = tuple((rule.name, rule.severity.title(), rule_sentence(rule)) for rule in rules)
    return Grid(("Name", "Severity", "Rule"), lines)


class RuleLibrary(Form):
    def __init__(self, parent: QWidget) -> None:
        self._rules = named_rules()
        super().__init__(parent, "Rule library")
        self.table = GridTable("Rules")
        self.table.placeholder = NO_RULES
        self.notice = Notice()
        rename = button("&Rename…", self._rename)
        delete = button("&Delete", self._delete)
        export = button("E&xport…", self._export)
        self._needing_a_rule = rename, delete, export
        self.table.row_opened.connect(rename.click)
        about = label(f"To use a rule, open a table's Checks and choose Rules › Apply a rule. {COPIES}", "muted", True)
        buttons = row(rename, delete, button("&Import…", self._import), export, STRETCH, button("Close", self.accept))
        self.setLayout(column(self.table, about, self.notice, buttons, grow=self.table, margin=14))
        size_within_screen(self, 820, 480)
        self._list()

    def _list(self) -> None:
        self.table.show_grid(rules_grid(self._rules))
        self.table.choose_first_if_none()
        for control in self._needing_a_rule:
            enable_if(control, self._rules, "The library has no rules yet.")

    def _attempt(self, change: Callable[[], object], done: str = "") -> None:
        try:
            change()
            self._rules = named_rules()
        except WorkbenchError as error:
            self.notice.show_error(error)
            return
        self.notice.say(done)
        self._list()

    def _rename(self) -> None:
        rule = self._rules[self.table.chosen_row]
        ask_text(self, "The rule's new name", rule.name, lambda name: self._attempt(partial(rename_rule, rule, name)))

    def _delete(self) -> None:
        rule = self._rules[self.table.chosen_row]
        if confirm(self, f"Delete {rule.name} from the library? Data sets keep their copies.", "Delete", "Keep"):
            self._attempt(partial(delete_rule, rule))

    def _import(self) -> None:
        if path := dialogs.file_to_open(self, "Import rules", _FILES):
            self._attempt(partial(import_rules, path))

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export the library's rules", "library-rules.json", _FILES):
            self._attempt(partial(export_rules, path), f"Saved {path}.")
