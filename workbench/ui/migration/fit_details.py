"""What would not fit in one table, and what was not checked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.model.history import Tone
from workbench.structure.fit.fitting import Fit
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import column, frame, label, named

BEFORE_CHECKING = "Nothing is written to the database. Some of your values are sent to it, in SELECTs."
LOOKS = {Tone.FAILURE: "error", Tone.UNCHECKED: "warning", Tone.PASS: "info"}


class FitDetails(QWidget):
    rows_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._fit = Fit()
        self.misfits = GridTable("Misfits")
        self.misfits.row_opened.connect(lambda at: self.rows_requested.emit(self._fit.misfits[at].link))
        self.unchecked = named(QPlainTextEdit(readOnly=True), "Not checked")
        self._unchecked_box = frame(column(label("Not checked", "strong"), self.unchecked, margin=8), "warning")
        self.setLayout(column(self.misfits, self._unchecked_box, grow=self.misfits))

    def show_fit(self, fit: Fit | None) -> None:
        self._fit = shown = fit or Fit()
        self.misfits.placeholder = "" if fit else BEFORE_CHECKING
        self.misfits.show_grid(shown.grid())
        self.misfits.setVisible(bool(shown.misfits) or not shown.unchecked)
        self.unchecked.setPlainText("\n\n".join(f"{item.subject}. {item.reason}" for item in shown.unchecked))
        self._unchecked_box.setVisible(bool(shown.unchecked))
