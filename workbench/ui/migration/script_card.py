"""The script for a chosen kind of database, to copy or to save."""

from PySide6.QtWidgets import QApplication, QComboBox, QPlainTextEdit, QSpinBox, QWidget

from workbench.model.report import Report
from workbench.reports import Choices
from workbench.structure.ddl.statements import HEADROOM, create_tables, is_sized_from_data
from workbench.structure.ddl.targets import TARGETS
from workbench.ui.controls import use_fixed_font
from workbench.ui.viewer.exports import Exports
from workbench.ui.widgets import STRETCH, button, column, frame, label, named, row
from workbench.workspace.tasks import Latest, Tasks


class ScriptCard(QWidget):
    def __init__(self, title: str, tasks: Tasks, exports: Exports) -> None:
        super().__init__()
        self._report = Report(())
        self._writing = Latest(tasks, self)
        self.dialect = named(QComboBox(), "Database")
        self.dialect.addItems([target.title for target in TARGETS.values()])
        self.headroom = named(QSpinBox(maximum=1000, value=HEADROOM, singleStep=5, suffix="% headroom"), "Headroom")
        self.statement = named(QPlainTextEdit(readOnly=True), "CREATE TABLE")
        use_fixed_font(self.statement)
        self.statement.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        for changed in (self.dialect.currentIndexChanged, self.headroom.valueChanged):
            changed.connect(self._write)
        copy = button("&Copy", lambda: QApplication.clipboard().setText(self.statement.toPlainText()))
        save = button("&Save…", lambda: exports.document("ddl", self._choices()))
        controls = row(self.dialect, self.headroom, STRETCH, copy, save)
        self.setLayout(column(frame(column(label(title, "strong"), controls, self.statement, margin=10), "card")))

    def show_report(self, report: Report) -> None:
        self._report = report
        self.headroom.setVisible(any(map(is_sized_from_data, report.tables)))
        self._write()

    def _choices(self) -> Choices:
        return Choices(dialect=list(TARGETS)[self.dialect.currentIndex()], headroom=self.headroom.value())

    def _write(self) -> None:
        report = self._report
        choices = self._choices()
        self._writing.start(
            lambda _: create_tables(report, choices.dialect, choices.headroom),
            self._show,
            lambda error: self._show(str(error)),
        )

    def _show(self, text: str) -> None:
        if text != self.statement.toPlainText():  # so that the reader's place is kept
            self.statement.setPlainText(text)
