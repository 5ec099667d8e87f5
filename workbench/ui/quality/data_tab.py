"""The table's rows, under headers that say how valid each column is."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from workbench.checks.quality_bars import qualities_of
from workbench.conditions import EVERY_ROW
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import ValueCount
from workbench.model.scope import Scope
from workbench.model.semantic import NO_TYPE
from workbench.ui.quality.paged_rows import PagedRows
from workbench.ui.quality.quality_header import QualityHeader
from workbench.ui.quality.type_dialog import TypeDialog
from workbench.ui.quality.type_library import TypeLibrary
from workbench.ui.widgets import STRETCH, Line, button, column, label, named, row
from workbench.workspace.document.document import Document
from workbench.workspace.types import type_names

_LISTED_VALUES = 2_000
_NARROWEST_COLUMN = 150


class DataTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._measuring = document.asker(self)
        self._listing = document.asker(self)
        self._position = -1
        self._shown: tuple[object, ...] = ()
        self._scope = Scope()
        self._meanings: dict[str, str] = {}
        self._filter = "", ""
        self.header = QualityHeader()
        self.header.picked.connect(self._pick)
        self.rows = PagedRows(document, self.header)
        self.rows.table.narrowest = _NARROWEST_COLUMN
        self.column_box = QComboBox()
        self.type_box = QComboBox(maxVisibleItems=25)
        self.unit = QComboBox()
        for box, name in ((self.column_box, "Column"), (self.type_box, "Semantic type"), (self.unit, "Sample")):
            box.setAccessibleName(name)
            box.setMinimumContentsLength(12)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.column_box.activated.connect(self._show_column)
        self.type_box.activated.connect(lambda: self._set_type(self.type_box.currentData()))
        self.chips = {
            name: button(name, partial(self._pick, "", name), "chip") for name in ("valid", "empty", "invalid")
        }
        for chip in self.chips.values():
            chip.setCheckable(True)
        self.size_box = named(QSpinBox(minimum=1, maximum=2_000_000_000, value=10_000), "Sample size")
        self.unit.addItems(["As profiled", "Random rows", "Percent of rows"])
        self.unit.currentIndexChanged.connect(self._fit_size)
        self.refresh_button = button("&Refresh", self._read_anew)
        self.summary = Line(look="muted")
        self.dictionary_button = button("Make a dictionar&y…", self._list_values)
        library = button("Type &library…", self._open_library)
        top = row(self.column_box, self.type_box, *self.chips.values(), STRETCH, self.dictionary_button, library)
        for at, part in enumerate((label("Sample"), self.unit, self.size_box, self.refresh_button, self.summary)):
            self.rows.footer.insertWidget(at, part, int(part is self.summary))
        self.rows.footer.setStretchFactor(self.rows.status, 0)
        self.setLayout(column(top, self.rows, grow=self.rows, margin=4))
        self._fit_size()

    def refresh(self) -> None:
        meanings = {setting.name: setting.value for setting in self._document.decided.meanings}
        shown = self._document.table, self._document.decided
        if self._position == self._document.position and self._shown == shown:
            return
        self._shown = shown
        if self._position != self._document.position:
            self._position = self._document.position
            self._filter = "", ""
            self.header.show_qualities([])
            self.column_box.clear()
            self._scope = self._chosen_scope()
        self._meanings = meanings
        self._measure()

    def _fit_size(self) -> None:
        self.size_box.setVisible(self.unit.currentIndex() > 0)
        self.size_box.setMaximum(100 if self.unit.currentIndex() == 2 else 2_000_000_000)

    def _chosen_scope(self) -> Scope:
        profiled = self._document.rows().scope
        size = self.size_box.value()
        every_row = Scope(profiled.where, conditions=profiled.conditions)
        choices = profiled, replace(every_row, sample_rows=size), replace(every_row, sample_percent=size)
        return choices[self.unit.currentIndex()]

    def _read_anew(self) -> None:
        self._scope = self._chosen_scope()
        self._measure(anew=True)

    def _measure(self, anew: bool = False) -> None:
        self.rows.clear("Waiting for the source…")
        self.summary.setText("")
        if self._document.table.account and self._scope == self._document.rows().scope and not anew:
            self._measuring.stop()
            self._show(self._document.table)
        else:
            self._measuring.start(
                partial(self._document.rows(scope=self._scope).assessed, anew), self._show, self.rows.fail
            )

    def _show(self, table: TableReport) -> None:
        rows = table.rows or 0
        drawn = f"{rows:,} of {table.total_rows:,} rows" if table.sampled else f"all {counted(rows, 'row')}"
        self.summary.setText(f"The bars describe {drawn}.")
        self.header.show_qualities(qualities_of(table, self._document.decided.dismissed))
        chosen = self.column_box.currentText()
        self.column_box.clear()
        self.column_box.addItems(list(self.header.qualities))
        self.column_box.setCurrentText(chosen)
        self._show_rows()

    def _pick(self, name: str, segment: str) -> None:
        name = name or self.column_box.currentText()
        self.column_box.setCurrentText(name)
        if segment:
            self._filter = ("", "") if self._filter == (name, segment) else (name, segment)
            self._show_rows()
        else:
            self._show_column()

    def _show_rows(self) -> None:
        self._show_column()
        quality = self.header.qualities.get(self._filter[0])
        condition = quality.conditions[self._filter[1]] if quality else EVERY_ROW
        self.rows.show_rows(self._document.rows(scope=self._scope), condition)
        if quality:
            everything = {"Show all rows": partial(self._pick, *self._filter)}
            self.rows.notice.say("Only the rows where {} is {}.".format(*self._filter), actions=everything)

    def _show_column(self) -> None:
        name = self.column_box.currentText()
        if not (quality := self.header.qualities.get(name)):
            return
        self.type_box.clear()
        self.type_box.addItem("Discover the type", "")
        for type_name in (NO_TYPE, *type_names()):
            self.type_box.addItem(type_name, type_name)
        self.type_box.setCurrentIndex(max(0, self.type_box.findData(self._meanings.get(name, ""))))
        for segment, chip in self.chips.items():
            chip.setText(f"{quality.counts[segment]:,} {segment}")
            chip.setChecked(self._filter == (name, segment))

    def _set_type(self, type_name: str) -> None:
        self._document.choose_type(self.column_box.currentText(), type_name)

    def _list_values(self) -> None:
        if name := self.column_box.currentText():
            work = partial(self._document.rows(scope=self._scope).commonest, name, _LISTED_VALUES)
            self._listing.start(work, partial(self._make_dictionary, name), self.rows.notice.show_error)

    def _make_dictionary(self, name: str, values: list[ValueCount]) -> None:
        dialog = TypeDialog(self, offered=values)
        dialog.name.setText(name)
        dialog.accepted.connect(lambda: self._set_type(dialog.draft().name))
        dialog.open()

    def _open_library(self) -> None:
        try:
            dialog = TypeLibrary(self)
        except WorkbenchError as error:
            self.rows.notice.show_error(error)
        else:
            dialog.finished.connect(lambda: self._document.check_rules())
            dialog.open()
