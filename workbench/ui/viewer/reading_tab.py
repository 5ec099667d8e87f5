"""A file's reading receipt, and the records that were not plain data."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.receipt import Receipt
from workbench.model.selection import Reading
from workbench.model.views import Grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import button, column, empty, label, row

_OTHER_TABLES_TO_OFFER = 3


def offers(receipt: Receipt, reading: Reading) -> dict[str, dict[str, Any]]:
    """Other ways to read the file that are one click away, as changes to its reading."""
    found: dict[str, dict[str, Any]] = {}
    if receipt.totals:
        text = "Count the totals as data" if reading.leave_out_totals else "Leave out the totals"
        found[text] = {"leave_out_totals": not reading.leave_out_totals}
    if reading.keep_notes or (receipt.below and receipt.tables == 1):
        found["Set the notes aside" if reading.keep_notes else "Count the notes as data"] = {
            "keep_notes": not reading.keep_notes
        }
    following = [((reading.table_number or 1) + step) % receipt.tables + 1 for step in range(receipt.tables - 1)]
    return found | {f"Use table {number}": {"table_number": number} for number in following[:_OTHER_TABLES_TO_OFFER]}


class ReadingTab(QWidget):
    reading_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sentence, self._method, self._offers = label(look="strong", wrap=True), label(look="muted"), row()
        self.lines = GridTable("Records that are not plain data", widest=520)
        self.lines.placeholder = "Every record is plain data."
        heading = column(self.sentence, self._method)
        self.setLayout(column(row(heading, self._offers, grow=heading), self.lines, grow=self.lines, margin=6))

    def show_receipt(self, receipt: Receipt | None, changes: dict[str, dict[str, Any]]) -> None:
        self.sentence.setText(receipt.sentence() if receipt else "This table has not been read.")
        self._method.setText(f"Read as {receipt.method()}" if receipt else "")
        self.lines.show_grid(receipt.grid() if receipt else Grid((), ()))
        empty(self._offers)
        for text, change in changes.items():
            self._offers.addWidget(button(text, partial(self.reading_changed.emit, change)))
