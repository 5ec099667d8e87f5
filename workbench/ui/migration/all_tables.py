"""Moving all of a profile's tables: the whole script, whether they fit a database, and on to reconciling."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.conditions import Link
from workbench.structure.fit.together import Fits
from workbench.ui.controls import enable_if
from workbench.ui.grid_table import GridTable
from workbench.ui.migration.fit_details import BEFORE_CHECKING, LOOKS, FitDetails
from workbench.ui.migration.script_card import ScriptCard
from workbench.ui.table_picker import TablePicker
from workbench.ui.viewer.exports import Exports
from workbench.ui.widgets import STRETCH, Notice, button, column, frame, label, row, splitter
from workbench.workspace.document.document import Document
from workbench.workspace.fitting import defects_in, fit_all
from workbench.workspace.reconciling.sides import Input, Profiled

_NO_TARGET = "Choose a database first."


class WholeMigrationTab(QWidget):
    rows_requested = Signal(object)
    reconciling_requested = Signal(object)

    def __init__(self, document: Document, exports: Exports) -> None:
        super().__init__()
        self._document = document
        self._exports = exports
        self._fits = Fits()
        self._checking = document.asker(self)
        self.script = ScriptCard("New tables for these rows", document.tasks, exports)
        self._fit_card = self._fitting()
        self.setLayout(column(splitter((self.script, 1), (self._fit_card, 1)), margin=4))
        self.setMinimumWidth(700)
        self._show_fits(Fits())

    def _fitting(self) -> QWidget:
        self.notice = Notice()
        self.picker = TablePicker(self, self._document.tasks, self.notice, files=False)
        self.picker.changed.connect(partial(self._show_fits, Fits()))
        self.picker.tables.setParent(self)
        self.picker.tables.hide()  # they are paired by name
        self._check = button("Chec&k", self._start, "primary")
        self.tables = GridTable("Fit of each table", widest=240)
        self.tables.placeholder = BEFORE_CHECKING
        self.tables.row_chosen.connect(self._show_table)
        self.sentence = label(wrap=True)
        self.details = FitDetails()
        self.details.rows_requested.connect(self._open_rows)
        self._save = button("Save the failing rows…", lambda: self._exports.defects(defects_in(self._fits)))
        self._reconcile = button("Reconci&le…", partial(self._document.with_access, self._request_reconciling))
        title = label("Will they fit the tables of the same names?", "strong")
        top = row(self.picker.source_row, self._check, grow=self.picker.source_row)
        bottom = row(self._save, STRETCH, label("Once the rows are loaded:", "muted"), self._reconcile)
        parts = column(title, top, self.notice, self.tables, self.sentence, self.details, bottom, margin=10)
        parts.setStretchFactor(self.tables, 3)
        parts.setStretchFactor(self.details, 2)
        return frame(parts, "card")

    def refresh(self) -> None:
        self._fit_card.setVisible(self._document.has_source)
        self.picker.offer_saved()
        self.script.show_report(self._document.report)

    def _start(self) -> None:
        if target := self.picker.source:
            rows = self._document.rows()
            report = replace(self._document.report, plan=rows.plan)
            work = partial(fit_all, target, report, range(len(report.tables)), rows.tables)
            self._show_fits(Fits())
            self.notice.say("Checking…", actions={"Stop": partial(self._show_fits, Fits())})
            self._checking.start(
                lambda task: work(task.job), self._show_fits, self.notice.show_error, self.notice.update_text
            )

    def _show_fits(self, fits: Fits) -> None:
        self._checking.stop()
        self._fits = fits
        self.notice.say(fits.sentence() if fits.tables else "", LOOKS[fits.tone])
        self.tables.show_grid(fits.grid())
        self.tables.tint({(at, "Verdict") for at, table in enumerate(fits.tables) if table.fit.fails})
        self.tables.choose_first_if_none()
        self._show_table(self.tables.chosen_row)
        has_target = self.picker.source is not None
        enable_if(self._check, has_target, _NO_TARGET)
        enable_if(self._reconcile, has_target, _NO_TARGET, "Compare the tables with their copies, row by row.")
        enable_if(self._save, any(table.fit.misfits for table in fits.tables), "No failing rows have been found.")

    def _show_table(self, at: int) -> None:
        chosen = self._fits.tables[at] if 0 <= at < len(self._fits.tables) else None
        self.sentence.setVisible(chosen is not None)
        self.details.setVisible(bool(chosen and (chosen.fit.misfits or chosen.fit.unchecked)))
        if chosen:
            hint = " Double-click a line for its rows." if chosen.fit.misfits else ""
            self.sentence.setText(f"{chosen.table}: {chosen.fit.sentence()}{hint}")
            self.details.show_fit(chosen.fit)

    def _open_rows(self, link: Link) -> None:
        self._document.choose_table(self._fits.tables[self.tables.chosen_row].position)
        self.rows_requested.emit(link)

    def _request_reconciling(self) -> None:
        plan = self._document.rows().plan
        tables = tuple(Input(plan.source, choice) for choice in plan.tables)
        report = self._document.report
        unread = (table.table for table in report.tables if not table.columns)
        views = tuple(name for name in unread if report.source_tables and name not in report.source_tables)
        self.reconciling_requested.emit(Profiled(tables, self.picker.source, views))
