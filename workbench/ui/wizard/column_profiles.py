"""Choosing profiles for each column of a table, and a type or a pattern to test it against."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.model.report import Column
from workbench.model.selection import TableName
from workbench.model.semantic import NO_TYPE
from workbench.model.values import Kind
from workbench.profiles.hygiene import can_have_faults
from workbench.sources.base import Preview
from workbench.ui.controls import keep_narrow
from workbench.ui.widgets import Line, column, label, named, row
from workbench.ui.wizard.column_grid import NAME, ColumnGrid
from workbench.ui.wizard.draft import Draft
from workbench.workspace import browse
from workbench.workspace.column_tests import ColumnTest, pattern_problem
from workbench.workspace.tasks import Latest, Tasks
from workbench.workspace.types import type_names

_HOW = "Click a box, or press Space. Click a column's name to give it a semantic type or a pattern to test."
_NO_SCORE = "This table will get no score, which needs Hygiene on at least half of the columns."


class ColumnProfiles(QWidget):
    edited = Signal()

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__()
        self._draft = draft
        self._reading = Latest(tasks, self)
        self._tables: list[TableName] = []
        self.tables = named(QComboBox(maxVisibleItems=25, minimumContentsLength=28), "Table")
        self.type_box = named(QComboBox(maxVisibleItems=20, minimumContentsLength=18), "Semantic type")
        for box in (self.tables, self.type_box):
            keep_narrow(box)
        self.pattern = named(QLineEdit(placeholderText=r"A regular expression, such as SKU-\d{5}"), "Pattern")
        self.pattern.setToolTip("Each whole value must match it. It becomes a rule that warns.")
        self.grid = ColumnGrid(draft)
        self.remark = Line(look="muted")
        self._subject = Line(look="strong")
        self._subject.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        captions = label("Semantic &type", "muted"), label("&Pattern", "muted")
        captions[0].setBuddy(self.type_box)
        captions[1].setBuddy(self.pattern)
        tests = row(self._subject, captions[0], self.type_box, captions[1], self.pattern, grow=self.pattern)
        self.setLayout(column(row(self.tables, self.remark, grow=self.remark), self.grid, tests, grow=self.grid))
        self._offer_types([])
        tasks.start(self, lambda task: type_names(), self._offer_types)
        self.tables.activated.connect(self._table_chosen)
        self.grid.cells.edited.connect(self._changed)
        self.grid.selectionModel().currentRowChanged.connect(self.show_test)
        self.type_box.activated.connect(self._test_edited)
        self.pattern.textEdited.connect(self._test_edited)

    def _offer_types(self, names: list[str]) -> None:
        self.type_box.clear()
        self.type_box.addItem("Automatic", "")
        self.type_box.addItem("None", NO_TYPE)
        for name in sorted(names, key=str.casefold):
            self.type_box.addItem(name, name)
        self.show_test()

    def refresh(self) -> None:
        shown = self.grid.cells.table
        self._tables = [choice.table for choice in self._draft.tables()]
        self.tables.clear()
        self.tables.addItems([str(table) for table in self._tables])
        self.tables.setCurrentIndex(self._tables.index(shown) if shown in self._tables else 0)
        self.tables.setVisible(len(self._tables) > 1)
        self._table_chosen()

    def _table_chosen(self) -> None:
        draft = self._draft
        table = self._tables[self.tables.currentIndex()]
        self._reading.stop()
        chosen = set(draft.profiled_columns(table))
        self.grid.cells.show_table(table, [own for own in draft.columns.get(table, ()) if own.name in chosen])
        self.grid.setCurrentIndex(self.grid.cells.index(1, NAME))
        self.show_test()
        if table not in draft.columns:
            assert draft.source is not None
            self.remark.setText("Reading the columns…")
            work = partial(browse.preview, draft.source, draft.choice(table))
            self._reading.start(
                lambda task: work(task.job), partial(self._read, table), lambda error: self.remark.setText(str(error))
            )

    def _read(self, table: TableName, preview: Preview) -> None:
        self._draft.learn_columns(table, preview.columns, complete=False)
        self._table_chosen()

    @property
    def _column(self) -> Column | None:
        position = self.grid.currentIndex().row()
        return self.grid.cells.columns[position - 1] if position > 0 else None

    def show_test(self) -> None:
        chosen = self._column
        test = self.grid.cells.tests.get(chosen.name, ColumnTest()) if chosen else ColumnTest()
        self._subject.setText(f"Test {chosen.name}" if chosen else "Choose a column to test")
        if self.type_box.findData(test.type_name) < 0:  # it is not in this computer's library
            self.type_box.addItem(test.type_name, test.type_name)
        self.type_box.setCurrentIndex(self.type_box.findData(test.type_name))
        self.pattern.setText(test.pattern)
        for field in (self.type_box, self.pattern):
            field.setEnabled(chosen is not None and chosen.kind is not Kind.NESTED)
        self._show_remark()

    def _test_edited(self) -> None:
        if chosen := self._column:
            test = ColumnTest(self.type_box.currentData(), self.pattern.text())
            self._draft.set_test(self.grid.cells.table, chosen.name, test)
            self.grid.cells.refresh()
            self._changed()

    def _changed(self) -> None:
        self._show_remark()
        self.edited.emit()

    def _show_remark(self) -> None:
        cells = self.grid.cells
        unchecked = sum(can_have_faults(own) and not cells.is_ticked(own, "hygiene") for own in cells.columns)
        advice = _NO_SCORE if 2 * unchecked > len(cells.columns) else _HOW
        self.remark.setText(pattern_problem(self.pattern.text()) or advice)
