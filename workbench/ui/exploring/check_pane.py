"""One check: its evidence, its first rows, and what can be done about it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.checks.fixes import fixes_for
from workbench.conditions import all_of
from workbench.conditions.base import row_test
from workbench.model.control import WorkbenchError
from workbench.model.findings import Finding
from workbench.model.views import Absent, Datum, Grid
from workbench.structure.lineage.wording import reach_sentence
from workbench.ui.cleaning.fix_commands import FixCommands
from workbench.ui.controls import show_or_hide
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.pane import Pane
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.rule_commands import RuleCommands
from workbench.ui.widgets import STRETCH, button, column, label, row
from workbench.workspace.document.rule_lines import RuleLine
from workbench.workspace.exploring.check_lines import CAN_BE_FIXED, MORE_TO_FIX, CheckLine, Section
from workbench.workspace.exploring.sheet import first_defects

_MOST_CORRECTIONS = 8


def _suggestion_cell(suggested: str | None) -> Datum | Absent:
    if suggested is None:
        return Absent("")
    return Datum(suggested) if suggested else Absent("empty")


class CheckPane(QWidget):
    def __init__(self, actions: Actions, rules: RuleCommands, fixes: FixCommands) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = actions.exploration
        self._document = document = actions.exploration.document
        self._reading = self._exploration.asker(self)
        self._line: CheckLine | None = None
        self._rows_of: object = None
        self.title = label(look="heading", wrap=True)
        self.text = label(look="muted", wrap=True)
        self.explanation = label(wrap=True)
        self.reach = label(wrap=True)
        self.corrections = GridTable("Found and suggested", widest=150)
        self.rows = GridTable("First rows", widest=150)
        for table in (self.corrections, self.rows):
            table.setProperty("look", "flat")
            table.setAlternatingRowColors(False)
        self.rows_button = button("Show rows", lambda: actions.show_rows(self._chosen.chip()))
        self._buttons = {
            "rule": button("Make a rule", lambda: actions.make_rule(self._finding.rule)),
            "dismiss": button("Dismiss", lambda: document.dismiss(self._finding)),
            "restore": button("Restore", lambda: document.restore(self._finding)),
            "edit": button("Edit rule…", lambda: rules.edit(self._rule)),
            "delete": button("Delete", lambda: rules.delete(self._rule)),
            "receipt": button("Show the details", partial(actions.show_page, "about")),
        }
        self._fixing = {
            "fix": button("Fix in the copy", lambda: fixes.accept(self._finding), "primary"),
            "values": button("Choose values…", lambda: fixes.choose_values(self._finding)),
            "remove": button("Remove the fix", lambda: document.remove_fixes(self._chosen.fixes)),
        }
        self._rows_title = label("First rows", "strong")
        self._read_button = button("Read them from the source", self._read, "link")
        buttons = row(self.rows_button, *self._buttons.values(), STRETCH), row(*self._fixing.values(), STRETCH)
        for layout in buttons:
            layout.setSpacing(6)
        evidence = self.title, self.text, self.explanation, self.reach, self.corrections
        parts = *evidence, *buttons, self._rows_title, row(self._read_button, STRETCH), self.rows
        self.setLayout(column(Pane(*parts)))

    @property
    def _chosen(self) -> CheckLine:
        assert self._line is not None
        return self._line

    @property
    def _finding(self) -> Finding:
        assert self._chosen.finding is not None
        return self._chosen.finding

    @property
    def _rule(self) -> RuleLine:
        assert self._chosen.rule is not None
        return self._chosen.rule

    def show_line(self, line: CheckLine | None) -> None:
        self._line = line
        show_or_hide(self.title, line.title[:400] if line else "")
        show_or_hide(self.text, line.text[:600] if line else "Choose a check to see its evidence here.")
        show_or_hide(self.explanation, line.explanation if line else "")
        failing = line.columns if line and line.section in (Section.FAILING, Section.FAULTS) else ()
        reach = reach_sentence(self._document.report, self._document.position, failing) if failing else ""
        show_or_hide(self.reach, reach)
        self._show_corrections(line)
        finding, rule = (line.finding, line.rule) if line else (None, None)
        has_source = self._exploration.is_possible
        is_dismissed = line is not None and line.section is Section.DISMISSED
        offered = {
            "rule": finding and finding.rule and has_source and not is_dismissed,
            "dismiss": finding and not is_dismissed,
            "restore": is_dismissed,
            "edit": rule and rule.rule and has_source,
            "delete": rule and rule.is_own,
            "receipt": line and not finding and not rule,
        }
        for name, control in self._buttons.items():
            control.setVisible(bool(offered[name]))
        self._offer_fixing(line if has_source and not is_dismissed else None)
        has_rows = bool(line and line.link and line.link.rows != 0 and has_source)
        self.rows_button.setVisible(has_rows)
        self._rows_title.setVisible(has_rows)
        self._read_button.setVisible(has_rows and not self._exploration.has_rows_at_hand)
        self.rows.setVisible(has_rows and self._exploration.has_rows_at_hand)
        if not has_rows:
            self._reading.stop()
            self._rows_of = None
        elif self._exploration.has_rows_at_hand and self._rows_of != self._wanted_rows:
            self._read()

    def show_rows(self) -> None:
        """Opens the check's rows on the Data page, if it has any."""
        if self.rows_button.isVisible():
            self.rows_button.click()

    def _offer_fixing(self, line: CheckLine | None) -> None:
        possible = fixes_for(line.finding) if line and line.finding else []
        offered = {
            "fix": line and line.state in (CAN_BE_FIXED, MORE_TO_FIX),
            "values": any(fix.column for fix in possible),
            "remove": line and line.fixes,
        }
        for name, control in self._fixing.items():
            control.setVisible(bool(offered[name]))

    def _show_corrections(self, line: CheckLine | None) -> None:
        corrections = line.finding.corrections[:_MOST_CORRECTIONS] if line and line.finding else ()
        suggests = any(correction.suggested is not None for correction in corrections)
        rows = tuple(
            (Datum(correction.found), _suggestion_cell(correction.suggested), correction.rows)
            for correction in corrections
        )
        grid = Grid(("Found", "Suggested", "Cells"), rows)
        self.corrections.show_grid(grid if suggests else grid.without(1))
        self.corrections.fit_rows()
        self.corrections.setVisible(suggests or any(correction.found is not None for correction in corrections))

    def _read(self) -> None:
        line = self._chosen
        assert line.link is not None
        self._rows_of = self._wanted_rows
        selection = self._exploration.selection
        self._rows_title.setText("First of the selected rows" if selection else "First rows")
        self._read_button.hide()
        self.rows.show()
        self._show_grid(Grid((), ()), "Waiting for the source…")
        nothing = "None of them is affected." if selection else "No rows. The source has changed."

        def show(found: tuple[Grid, set[tuple[int, str]]]) -> None:
            grid, cells_at_fault = found
            self.rows.tint(cells_at_fault)
            self._show_grid(grid, nothing)

        condition = all_of(row_test(line.link.condition), *(chip.condition for chip in selection.chips))
        columns = [*line.columns, *line.evidence]
        work = partial(first_defects, condition=condition, columns=columns, blamed=line.blamed())
        self._exploration.ask(self._reading, work, show, self._failed)

    @property
    def _wanted_rows(self) -> object:
        return self._chosen.link, self._document.position, self._exploration.selection

    def _show_grid(self, grid: Grid, placeholder: str) -> None:
        self.rows.placeholder = placeholder
        self.rows.show_grid(grid)
        self.rows.fit_rows()

    def _failed(self, error: WorkbenchError) -> None:
        self._show_grid(Grid((), ()), error.message)
