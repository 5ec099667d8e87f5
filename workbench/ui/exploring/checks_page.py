"""What is wrong, and what do I do about it?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from workbench.checks.rules import tally
from workbench.model.names import counted
from workbench.model.rules import Rule
from workbench.ui.cleaning.fix_commands import FixCommands
from workbench.ui.controls import enable_if
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.check_pane import CheckPane
from workbench.ui.exploring.checks_list import ChecksList
from workbench.ui.exploring.filter_bar import FilterBar
from workbench.ui.exploring.page import Page
from workbench.ui.exploring.pane import beside
from workbench.ui.icons import Iconed
from workbench.ui.quality.rule_commands import RuleCommands
from workbench.ui.widgets import Line, Notice, button, column, frame
from workbench.workspace.exploring.check_lines import check_lines


class ChecksPage(Page):
    def __init__(self, actions: Actions, rules: RuleCommands, send_defects: Callable[[], object]) -> None:
        super().__init__()
        self._exploration = actions.exploration
        self._document = document = actions.exploration.document
        self.more_button = button("R&ules", look="menu")
        self.more_button.setMenu(menu := QMenu(self.more_button))
        menu.setToolTipsVisible(True)
        menu.addAction("&Suggest rules…", rules.suggest)
        self._check_now = menu.addAction("&Check now", lambda: document.check_rules())
        menu.addSeparator()
        menu.addAction("Apply a rule from the &library…", rules.apply_from_library)
        menu.addAction("&Add rules from a file or suite…", rules.open_file)
        self._saving = [
            menu.addAction("Sa&ve rules…", partial(rules.save_file, False)),
            menu.addAction("Export for &Great Expectations…", partial(rules.save_file, True)),
        ]
        self._controls = [
            Iconed.button("&New rule…", "plus", partial(actions.make_rule, None)),
            self.more_button,
            button("Send defects…", send_defects),
            button("Save a cleaned copy…", actions.save_copy),
        ]
        self.bar = FilterBar(actions, "", *self._controls)
        self.list = ChecksList()
        self.pane = CheckPane(actions, rules, FixCommands(self, actions.exploration, actions.notice))
        self.list.row_changed.connect(lambda: self.pane.show_line(self.list.chosen))
        self.list.check_opened.connect(self.pane.show_rows)
        self.differences = Notice()
        self.summary = Line(look="muted")
        foot = frame(column(self.differences, self.summary, margin=8), "page")
        left = column(self.list, foot, grow=self.list)
        left.setSpacing(0)
        self.setLayout(self.stacked(self.bar, beside(frame(left, "page"), self.pane, 420)))
        self.setFocusProxy(self.list)

    def refresh(self, key: str = "") -> None:
        document = self._document
        lines = check_lines(document)
        self.bar.refresh()
        nothing = "Nothing stands out, and there are no rules yet. Make one, or have some suggested."
        self.list.placeholder = "The checks come when the counting is done." if document.run.is_running else nothing
        self.list.show_lines(lines, self._exploration.counted, self.past, key)
        self.pane.show_line(self.list.chosen)
        for control in self._controls:
            control.setEnabled(self._exploration.is_possible)
        for item in (self._check_now, *self._saving):
            enable_if(item, document.decided.rules, "The data set has no rules yet.")
        rules = [check.rule for check in lines if check.rule]
        outcomes = [line.outcome for line in rules if line.outcome]
        unchecked = len(rules) - len(outcomes)
        parts = [tally(outcomes) if outcomes else "", f"{unchecked:,} not checked." if unchecked else ""]
        self.summary.setText("Checking…" if document.is_checking else " ".join(filter(None, parts)))
        self._show_differences(
            [line.rule for line in rules if line.rule and not line.is_own] if document.has_source else []
        )

    def _show_differences(self, others: list[Rule]) -> None:
        document = self._document
        if document.check_problem and not document.is_checking:
            self.differences.show_error(document.check_problem)
        elif document.source_has_changed:
            self.differences.say(
                "The source has changed since this profile was made. These rules' verdicts are of its rows as they are "
                "now, and the profile keeps its own. Run it again to bring it up to date.",
                "warning",
            )
        elif others:
            text = f"This run was checked with {counted(len(others), 'rule')} that the data set does not have."
            self.differences.say(text, actions={"Add to the data set": partial(document.add_rules, others)})
        else:
            self.differences.hide()
