"""A file's reading receipt, and the records that were not plain data."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.receipt import Receipt, Role
from workbench.model.selection import Reading
from workbench.model.views import Grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import button, column, empty, label, row

_OTHER_TABLES_TO_OFFER = 3


def offers(receipt: Receipt, reading: Reading) -> dict[str, dict[str, Any]]:
    """Other ways to read the file that are one click away, as changes to its reading.

    A banner shows only the first two, so the answers to warnings come first, in the order of those warnings.
    """
    ways: dict[str, dict[str, Any]] = {}
    if receipt.having(Role.DOUBTFUL_BELOW):
        ways["Count the notes as data"] = {"keep_notes": True}
    if receipt.swallowed or receipt.doubtful:
        ways["Confirm the reading"] = {"confirmed": True}
    if receipt.totals and not reading.leave_out_totals:
        ways["Leave out the totals"] = {"leave_out_totals": True}
    if receipt.tables > 1 and reading.table_number is None:
        ways["Use only table 1"] = {"table_number": 1}
    following = [((reading.table_number or 1) + step) % receipt.tables + 1 for step in range(receipt.tables - 1)]
    for number in following[:_OTHER_TABLES_TO_OFFER]:
        ways[f"Use table {number}"] = {"table_number": number}
    if reading.keep_notes:
        ways["Set the notes aside"] = {"keep_notes": False}
    elif receipt.below and receipt.tables == 1:
        ways["Count the notes as data"] = {"keep_notes": True}
    if receipt.totals and reading.leave_out_totals:
        ways["Count the totals as data"] = {"leave_out_totals": False}
    return ways


class ReadingTab(QWidget):
    reading_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sentence = label(look="strong", wrap=True)
        self._method = label(look="muted")
        self._offers = row()
        self.lines = GridTable("Records that are not plain data", widest=520)
        self.lines.placeholder = "Every record is plain data."
        self.setLayout(column(self.sentence, self._method, self._offers, self.lines, grow=self.lines, margin=6))

    def show_receipt(self, receipt: Receipt | None, changes: dict[str, dict[str, Any]]) -> None:
        self.sentence.setText(receipt.sentence() if receipt else "This table has not been read.")
        self._method.setText(f"Read as {receipt.method()}" if receipt else "")
        self.lines.show_grid(receipt.grid() if receipt else Grid((), ()))
        empty(self._offers)
        # A guessed header raises no warning, so its offer is kept out of the banners.
        if receipt and receipt.header_guessed and {"confirmed": True} not in changes.values():
            changes = changes | {"Confirm the header": {"confirmed": True}}
        for text, change in changes.items():
            self._offers.addWidget(button(text, partial(self.reading_changed.emit, change)))
        self._offers.addStretch()
