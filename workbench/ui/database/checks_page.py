"""The rules and findings of all the tables, the worst first."""

from dataclasses import replace

from workbench.ui.cleaning.fix_commands import FixCommands
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.check_pane import CheckPane
from workbench.ui.exploring.checks_list import ChecksList
from workbench.ui.exploring.page import Page
from workbench.ui.exploring.pane import beside
from workbench.ui.quality.rule_commands import RuleCommands
from workbench.workspace.exploring.check_lines import CheckLine
from workbench.workspace.exploring.table_lines import all_check_lines
from workbench.workspace.history.past import Past


class AllChecksPage(Page):
    """Choosing a check also chooses its table, so that the pane's commands apply to that table."""

    def __init__(self, actions: Actions, rules: RuleCommands) -> None:
        super().__init__()
        self._document = actions.exploration.document
        self._lines: dict[str, tuple[int, CheckLine]] = {}
        self.list = ChecksList()
        self.pane = CheckPane(actions, rules, FixCommands(self, actions.exploration, actions.notice))
        self.list.row_changed.connect(self._show_pane)
        self.list.check_opened.connect(self.pane.show_rows)
        self.setLayout(self.stacked(beside(self.list, self.pane, 420)))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        document = self._document
        self._lines = {} if document.run.is_running else all_check_lines(document)
        named = [
            replace(line, key=key, title=f"{document.report.tables[position].table}: {line.title}")
            for key, (position, line) in self._lines.items()
        ]
        running = "The checks come when the counting is done."
        self.list.placeholder = running if document.run.is_running else "No table has a finding or a rule."
        self.list.show_lines(named, None, Past())
        self._show_pane()

    def _show_pane(self) -> None:
        position, line = self._lines[self.list.chosen.key] if self.list.chosen else (self._document.position, None)
        self._document.choose_table(position)
        self.pane.show_line(line)
