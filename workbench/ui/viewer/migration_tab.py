"""Moving the rows elsewhere: a table to create for them, or one that exists to check them against."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QComboBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from workbench.reports import Choices
from workbench.structure.ddl.statements import HEADROOM, create_tables
from workbench.structure.ddl.targets import TARGETS
from workbench.structure.fit.fitting import Fit
from workbench.ui.grid_table import GridTable
from workbench.ui.table_picker import TablePicker
from workbench.ui.viewer.exports import Exports
from workbench.ui.widgets import STRETCH, Notice, button, column, frame, label, named, row, splitter
from workbench.workspace.document.document import Document
from workbench.workspace.history.recording import alone
from workbench.workspace.rows import fit_into
from workbench.workspace.tasks import Latest

_BEFORE_CHECKING = "Nothing is written to the table. Some of your values are sent to its database, in SELECTs."


def _look(found: Fit) -> str:
    if found.fails:
        return "error"
    return "warning" if found.unchecked else "info"


class MigrationTab(QWidget):
    rows_requested = Signal(object)

    def __init__(self, document: Document, exports: Exports) -> None:
        super().__init__()
        self._document = document
        self._exports = exports
        self._position = -1
        self._fit: Fit | None = None
        self._writing = Latest(document.tasks, self)
        self._checking = document.asker(self)
        self.setLayout(column(splitter((self._creating(), 5), (self._fitting(), 4)), margin=4))
        self.setMinimumWidth(700)  # or this tab would make every other one scroll on a small screen

    def _creating(self) -> QWidget:
        self.dialect = named(QComboBox(), "Database")
        self.dialect.addItems([target.title for target in TARGETS.values()])
        self.headroom = named(QSpinBox(maximum=1000, value=HEADROOM, singleStep=5, suffix="% headroom"), "Headroom")
        self.statement = named(QPlainTextEdit(readOnly=True), "CREATE TABLE")
        self.statement.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.statement.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        for changed in (self.dialect.currentIndexChanged, self.headroom.valueChanged):
            changed.connect(self._show_statement)
        copy = button("&Copy", lambda: QApplication.clipboard().setText(self.statement.toPlainText()))
        save = button("&Save…", lambda: self._exports.document("ddl", self._choices()))
        controls = row(self.dialect, self.headroom, STRETCH, copy, save)
        return frame(column(label("A new table for these rows", "strong"), controls, self.statement, margin=10), "card")

    def _fitting(self) -> QWidget:
        self.notice = Notice()
        self.misfits = GridTable("Misfits")
        self.unchecked = named(QPlainTextEdit(readOnly=True), "Not checked")
        self._unchecked_box = frame(column(label("Not checked", "strong"), self.unchecked, margin=8), "warning")
        self.picker = TablePicker(self, self._document.tasks, self.notice, files=False)
        self.picker.changed.connect(partial(self._show_fit, None))
        self.misfits.row_opened.connect(self._open_rows)
        self._check = button("Chec&k", self._start, "primary")
        self._save = button("Save the failing rows…", self._keep)
        form = QFormLayout()
        form.addRow("Database", self.picker.source_row)
        form.addRow("Table", row(self.picker.tables, self._check, grow=self.picker.tables))
        hint = label("Double-click a line for its rows.", "muted", wrap=True)
        title = label("Will it fit a table that exists?", "strong")
        bottom = row(hint, self._save, grow=hint)
        self._fit_card = frame(
            column(title, form, self.notice, self.misfits, self._unchecked_box, bottom, grow=self.misfits, margin=10),
            "card",
        )
        return self._fit_card

    def refresh(self) -> None:
        if self._position != self._document.position:
            self._position = self._document.position
            self._show_fit(None)
        self._fit_card.setVisible(self._document.has_source)
        self.picker.offer_saved()
        self._show_statement()

    def _choices(self) -> Choices:
        return Choices(dialect=list(TARGETS)[self.dialect.currentIndex()], headroom=self.headroom.value())

    def _show_statement(self) -> None:
        report = alone(self._document.report, self._position)
        choices = self._choices()
        show = self.statement.setPlainText
        self._writing.start(
            lambda _: create_tables(report, choices.dialect, choices.headroom), show, lambda error: show(str(error))
        )

    def _start(self) -> None:
        if chosen := self.picker.chosen:
            rows = self._document.rows()
            report = replace(self._document.report, plan=rows.plan)
            work = partial(fit_into, *chosen, report, self._position, rows.tables)
            self._show_fit(None)
            self.notice.say("Checking…", actions={"Stop": partial(self._show_fit, None)})
            self._checking.start(lambda task: work(task.job), self._show_fit, self.notice.show_error)

    def _show_fit(self, found: Fit | None) -> None:
        self._checking.stop()
        self._fit = found
        shown = found or Fit()
        self.misfits.placeholder = "" if found else _BEFORE_CHECKING
        self.misfits.show_grid(shown.grid())
        self.misfits.setVisible(bool(shown.misfits) or not shown.unchecked)
        self.unchecked.setPlainText("\n\n".join(f"{item.subject}. {item.reason}" for item in shown.unchecked))
        self._unchecked_box.setVisible(bool(shown.unchecked))
        self.notice.say(found.sentence() if found else "", _look(shown))
        self._check.setEnabled(self.picker.chosen is not None)
        self._save.setEnabled(bool(found and found.misfits))

    def _open_rows(self, at: int) -> None:
        if self._fit:
            self.rows_requested.emit(self._fit.misfits[at].link)

    def _keep(self) -> None:
        if self._fit:
            self._exports.defects({self._position: [misfit.defect for misfit in self._fit.misfits]})
