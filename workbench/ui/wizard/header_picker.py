"""The file's own lines, in which a click chooses the header."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.model.receipt import Receipt, Role
from workbench.model.selection import Reading
from workbench.model.views import Cell, Grid
from workbench.sources.base import RawLines
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, button, column, row

_MOST_HEADER_ROWS = 20
_MARKS = {Role.HEADER: "▶ Header", Role.REJECTED: "Rejected", Role.TABLE: "Another table", Role.BELOW: "Below"}


class HeaderPicker(QWidget):
    edited = Signal(object)  # the changed fields of the reading

    def __init__(self) -> None:
        super().__init__()
        self._raw = RawLines((), ())
        self._header_line = 0
        self.table = GridTable("Lines of the file", widest=160)
        self.table.allow_sorting(False)
        self.table.setSelectionMode(GridTable.SelectionMode.SingleSelection)
        self.table.clicked.connect(self._clicked)
        hint = Line(look="muted")
        hint.setText("Click the header's line. If it has several, Shift+click the last.")
        self._automatic = button("Work it out", self._work_it_out, "chip")
        self._automatic.setToolTip("Forget the line that you chose, and let the header be found")
        layout = column(row(hint, self._automatic, grow=hint), self.table, grow=self.table)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_lines(self, raw: RawLines, receipt: Receipt, reading: Reading) -> None:
        self._raw = raw
        self._header_line = receipt.header_row
        self._automatic.setEnabled(reading.header_row is not None or reading.header_rows is not None)
        # With several files, the lines shown are the first one's.
        first_file = next((line.file for line in receipt.having(Role.HEADER)), "")
        marks = dict.fromkeys(range(1, min(receipt.header_row, len(raw.lines) + 1)), "Above")
        for line in receipt.lines:
            if line.role in _MARKS and line.file == first_file:
                marks[line.number] = _MARKS[line.role]
        rows = tuple[tuple[Cell, ...], ...](
            (number, marks.get(number, ""), *(cell.replace("\t", " → ") for cell in cells))
            for number, cells in enumerate(raw.lines, 1)
        )
        self.table.show_grid(Grid(("Line", "Read as", *raw.headings), rows), keep_place=True)
        self.table.setColumnWidth(1, self.fontMetrics().horizontalAdvance(_MARKS[Role.TABLE]) + 21)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.focusWidget() is not self._automatic:
            self._pick(self.table.chosen_row + 1, event.modifiers())
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        self._pick(index.row() + 1, QApplication.keyboardModifiers())

    def _is_filled(self, line: int) -> bool:
        return any(cell.strip() for cell in self._raw.lines[line - 1])

    def _pick(self, line: int, modifiers: Qt.KeyboardModifier) -> None:
        if line < 1 or not self._is_filled(line):
            return
        first = last = line
        if modifiers & Qt.KeyboardModifier.ShiftModifier and 0 < self._header_line <= len(self._raw.lines):
            first, last = sorted((line, self._header_line))
        rows = sum(map(self._is_filled, range(first, last + 1)))
        self.edited.emit({"header_row": first, "header_rows": min(rows, _MOST_HEADER_ROWS)})

    def _work_it_out(self) -> None:
        self.edited.emit({"header_row": None, "header_rows": None})
