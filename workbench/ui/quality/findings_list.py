"""What is worth a look, at the top of the landing page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.checks.wording import certainty, finding_text
from workbench.model.findings import Finding
from workbench.model.names import counted
from workbench.model.views import Grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, button, column, row


class FindingsList(QWidget):
    rows_requested = Signal(object)
    rule_requested = Signal(object)
    dismissed = Signal(object)
    restored = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._all: tuple[Finding, ...] = ()
        self._dismissed: tuple[str, ...] = ()
        self.shown: list[Finding] = []
        self.table = GridTable("Findings")
        self.title = Line(look="strong")
        self.table.horizontalHeader().hide()
        self.table.row_chosen.connect(self._enable)
        self.rows_button = button("Show rows", self._request_rows, "chip")
        self.rule_button = button("Make a rule", self._request_rule, "chip")
        self.dismiss_button = button("Dismiss", self._dismiss, "chip")
        self.restore_button = button("", self.restored.emit, "chip")
        self.table.row_opened.connect(self.rows_button.click)
        buttons = self.restore_button, self.rows_button, self.rule_button, self.dismiss_button
        layout = column(row(self.title, *buttons, grow=self.title), self.table, grow=self.table)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.hide()

    def show_findings(self, findings: tuple[Finding, ...], dismissed: tuple[str, ...]) -> None:
        if (findings, dismissed) == (self._all, self._dismissed):
            return
        self._all = findings
        self._dismissed = dismissed
        self.shown = [finding for finding in findings if finding.identity not in dismissed]
        self.title.setText(counted(len(self.shown), "finding"))
        self.restore_button.setText(f"Restore {len(self._all) - len(self.shown):,} dismissed")
        self.restore_button.setVisible(len(self.shown) < len(self._all))
        lines = tuple((certainty(found), finding_text(found)) for found in self.shown)
        self.table.show_grid(Grid(("Kind", "Finding"), lines), keep_place=True)
        self.table.choose_first_if_none()
        self._enable()
        line = self.table.verticalHeader().defaultSectionSize()
        self.table.setMinimumHeight(line + 2)
        self.setMaximumHeight(self.rows_button.sizeHint().height() + line * max(1, len(self.shown)) + 8)
        self.setVisible(bool(self._all))

    @property
    def _chosen(self) -> Finding | None:
        return self.shown[self.table.chosen_row] if self.table.chosen_row >= 0 else None

    def _enable(self) -> None:
        chosen = self._chosen
        self.rows_button.setEnabled(bool(chosen and chosen.link))
        self.rule_button.setEnabled(bool(chosen and chosen.rule))
        self.dismiss_button.setEnabled(chosen is not None)

    def _request_rows(self) -> None:
        if self._chosen:
            self.rows_requested.emit(self._chosen.link)

    def _request_rule(self) -> None:
        if self._chosen:
            self.rule_requested.emit(self._chosen.rule)

    def _dismiss(self) -> None:
        if self._chosen:
            self.dismissed.emit(self._chosen)
