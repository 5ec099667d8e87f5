"""Moving one table's rows elsewhere: a table to create for them, or one that exists to check them against."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from workbench.structure.fit.fitting import Fit
from workbench.ui.controls import enable_if
from workbench.ui.migration.fit_details import LOOKS, FitDetails
from workbench.ui.migration.script_card import ScriptCard
from workbench.ui.table_picker import TablePicker
from workbench.ui.viewer.exports import Exports
from workbench.ui.widgets import Notice, button, column, frame, label, row, splitter
from workbench.workspace.document.document import Document
from workbench.workspace.fitting import fit_into


class MigrationTab(QWidget):
    def __init__(self, document: Document, exports: Exports) -> None:
        super().__init__()
        self._document = document
        self._exports = exports
        self._position = -1
        self._fit: Fit | None = None
        self._checking = document.asker(self)
        self.script = ScriptCard("A new table for these rows", document.tasks, exports)
        self.setLayout(column(splitter((self.script, 5), (self._fitting(), 4)), margin=4))
        self.setMinimumWidth(700)  # or this tab would make every other one scroll on a small screen

    def _fitting(self) -> QWidget:
        self.notice = Notice()
        self.details = FitDetails()
        self.picker = TablePicker(self, self._document.tasks, self.notice, files=False)
        self.picker.changed.connect(partial(self._show_fit, None))
        self._check = button("Chec&k", self._start, "primary")
        self._save = button("Save the failing rows…", self._keep)
        form = QFormLayout()
        form.addRow("Database", self.picker.source_row)
        form.addRow("Table", row(self.picker.tables, self._check, grow=self.picker.tables))
        hint = label("Double-click a line for its rows.", "muted", wrap=True)
        title = label("Will it fit a table that exists?", "strong")
        bottom = row(hint, self._save, grow=hint)
        self._fit_card = frame(
            column(title, form, self.notice, self.details, bottom, grow=self.details, margin=10), "card"
        )
        return self._fit_card

    def refresh(self) -> None:
        if self._position != self._document.position:
            self._position = self._document.position
            self._show_fit(None)
        self._fit_card.setVisible(self._document.has_source)
        self.picker.offer_saved()
        self.script.show_report(self._document.report.alone(self._position))

    def _start(self) -> None:
        if chosen := self.picker.chosen:
            rows = self._document.rows()
            report = replace(self._document.report, plan=rows.plan)
            work = partial(fit_into, *chosen, report, self._position, rows.tables)
            self._show_fit(None)
            self.notice.say("Checking…", actions={"Stop": partial(self._show_fit, None)})
            self._checking.start(lambda task: work(task.job), self._show_fit, self.notice.show_error)

    def _show_fit(self, fit: Fit | None) -> None:
        self._checking.stop()
        self._fit = fit
        self.details.show_fit(fit)
        self.notice.say(fit.sentence() if fit else "", LOOKS[(fit or Fit()).tone])
        enable_if(self._check, self.picker.chosen, "Choose a database and a table first.")
        enable_if(self._save, fit and fit.misfits, "No failing rows have been found.")

    def _keep(self) -> None:
        if self._fit:
            self._exports.defects({self._position: [misfit.defect for misfit in self._fit.misfits]})
