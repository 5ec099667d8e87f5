"""The top of the Connection step for a package or a profile from SSIS: its tasks, and what of them is not run."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from workbench.model.names import counted
from workbench.ui.widgets import Line, column, label, named, row
from workbench.ui.wizard.parts import Hairline
from workbench.workspace.packages import Package, Part

_LINES_IN_SIGHT = 4


class PackagePanel(QWidget):
    chosen = Signal()

    def __init__(self, package: Package) -> None:
        super().__init__()
        self.package = package
        self._parts = package.choices
        self.tasks = named(QComboBox(), "Task")
        self.tasks.addItems([part.name + (" (disabled)" if part.is_disabled else "") for part in self._parts])
        self.tasks.setVisible(len(self._parts) > 1)
        self.tasks.currentIndexChanged.connect(self._task_chosen)
        self.size_line = Line(look="muted")
        self.advice = label(wrap=True)
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What differs from SSIS")
        self.remarks.setFixedHeight(self.fontMetrics().lineSpacing() * _LINES_IN_SIGHT + 16)
        heading = row(label(package.path.name, "strong"), self.tasks, self.size_line, grow=self.size_line)
        self.setLayout(column(heading, self.advice, self.remarks, Hairline()))
        self._describe()

    @property
    def part(self) -> Part:
        return self._parts[self.tasks.currentIndex()]

    def _task_chosen(self) -> None:
        self._describe()
        self.chosen.emit()

    def _describe(self) -> None:
        part = self.part
        tables = counted(len({request.table for request in part.requests}), "table")
        self.size_line.setText(f"{counted(len(part.requests), 'request')} on {tables}")
        advice = (
            "The package's server is filled in below, and is reached only if you go on. You can choose another source."
            if part.source
            else "Choose the source that has its tables."
        )
        self.advice.setText(f"{part.about_source} {advice}".strip())
        self.remarks.setPlainText("\n".join(remark.text for remark in part.remarks))
        self.remarks.setVisible(bool(part.remarks))
