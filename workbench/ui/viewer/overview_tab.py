"""A line per column, beside everything known about the chosen one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from workbench.conditions import IsNull
from workbench.model.conditions import Link
from workbench.model.report import TableReport
from workbench.model.results import NullRatio
from workbench.model.views import Grid, display
from workbench.profiles import PROFILES, view_of
from workbench.profiles.base import ColumnProfile
from workbench.profiles.overview import NULLS_COLUMN, Overview, column_facts, column_sentences, overview
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.findings_list import FindingsList
from workbench.ui.viewer.detail_pane import DetailPane
from workbench.ui.widgets import STRETCH, Line, button, column, empty, frame, label, row, search_box, splitter

_FACTS_PER_ROW = 7


class OverviewTab(QWidget):
    rows_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._table: TableReport | None = None
        self._overview = Overview(Grid((), ()), {})
        self._group = ""
        self._running = False
        self.search = search_box("Find column", self._filter)
        self.search.setMaximumWidth(220)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self._chips = row()
        self.columns = GridTable("Columns", widest=190)
        self.columns.row_chosen.connect(self._show_column)
        self.columns.row_opened.connect(self._open_nulls)
        self._name = Line(look="title")
        self._type = Line(look="muted")
        self._facts = QGridLayout()
        self._sentences = label(wrap=True)
        self._facts.setVerticalSpacing(1)
        self._facts.setHorizontalSpacing(14)
        self.details = DetailPane(stacked=True)
        left = frame(column(row(self.search, self._chips, STRETCH), self.columns))
        heading = row(self._name, self._type, STRETCH)
        card = frame(column(heading, self._facts, self._sentences, self.details, grow=self.details, margin=12), "card")
        self._card = QScrollArea(widgetResizable=True)
        self._card.setFrameShape(QScrollArea.Shape.NoFrame)
        self._card.setWidget(card)
        self.details.setMinimumHeight(290)
        self.details.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.findings = FindingsList()
        body = splitter((left, 12), (self._card, 9))
        layout = column(splitter((self.findings, 1), (body, 3), vertical=True))
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    def show_table(self, table: TableReport, running: bool) -> None:
        self._running = running
        same = self._table is not None and self._table.table == table.table
        self._table = table
        previous = self._overview
        self._overview = overview(table, running)
        if not same or list(previous.groups) != list(self._overview.groups):
            self._show_chips("")
        nothing = "Reading the table…" if running else "This table was not read. See Messages."
        self.columns.placeholder = "No column matches." if table.columns else nothing
        self._filter(keep_place=same)

    def _show_chips(self, chosen: str) -> None:
        self._group = chosen
        empty(self._chips)
        for name in self._overview.groups:
            chip = button(name, look="chip")
            chip.setCheckable(True)
            chip.clicked.connect(partial(self._choose_group, name))
            self._chips.addWidget(chip)

    def _choose_group(self, name: str) -> None:
        self._group = "" if name == self._group else name
        for position, group in enumerate(self._overview.groups):
            self._chips.itemAt(position).widget().setChecked(group == self._group)  # type: ignore[union-attr]
        self._filter()

    def _filter(self, keep_place: bool = True) -> None:
        columns = self._table.columns if self._table else ()
        text = self.search.text().casefold()
        rows = {position for position, found in enumerate(columns) if text in found.name.casefold()}
        self.columns.show_grid(self._overview.grid, rows & self._overview.groups.get(self._group, rows), keep_place)
        self.columns.blockSignals(True)
        self.columns.choose_first_if_none()
        self.columns.blockSignals(False)
        self._show_column(self.columns.chosen_row)

    def _open_nulls(self, position: int) -> None:
        if self._table and self.columns.currentIndex().column() == NULLS_COLUMN:
            found = self._table.find(NullRatio, name := self._table.columns[position].name)
            self.rows_requested.emit(Link(IsNull(name), found.nulls) if found else None)

    def _show_column(self, position: int) -> None:
        self._card.setVisible(position >= 0)
        if (table := self._table) is None or position < 0:
            return
        chosen = table.columns[position]
        self._name.setText(chosen.name)
        self._type.setText(" · ".join(filter(None, [chosen.type_name, chosen.spelling])))
        empty(self._facts)
        facts = column_facts(chosen, table)
        for at, (name, cell) in enumerate(facts):
            line, place = divmod(at, len(facts) if len(facts) <= _FACTS_PER_ROW else (len(facts) + 1) // 2)
            self._facts.addWidget(Line(name, "muted"), 2 * line, place)
            self._facts.addWidget(Line(display(cell), "strong"), 2 * line + 1, place)
        self._sentences.setText(" ".join(column_sentences(chosen, table))[:600])
        self._sentences.setVisible(bool(self._sentences.text()))
        own = [r for r in table.about(chosen.name) if isinstance(PROFILES[view_of(r).profile], ColumnProfile)]
        self.details.show_results(
            own, table, "Not done yet." if self._running else "Nothing more was profiled for this column."
        )
