"""The tree, results and details panes that SSIS users know."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from workbench.model.report import Report, TableReport
from workbench.model.results import AnyResult
from workbench.model.views import Grid
from workbench.profiles import VIEWS, ranked, summary_grid
from workbench.profiles.base import View
from workbench.ui.grid_table import GridTable
from workbench.ui.viewer.detail_pane import DetailPane
from workbench.ui.widgets import Line, column, frame, label, splitter

_PLACE = Qt.ItemDataRole.UserRole


class ProfilesTab(QWidget):
    table_chosen = Signal(int)
    rows_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._report = Report(())
        self._running = False
        self._items: dict[tuple[int, int], QTreeWidgetItem] = {}
        self._place = (-1, -1)  # positions of the table and the view
        self._results: list[AnyResult] = []
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setAccessibleName("Profiles")
        self.tree.currentItemChanged.connect(self._item_chosen)
        self.results = GridTable("Results", widest=320)
        self.results.row_chosen.connect(self._show_result)
        self.results.row_opened.connect(self._request_rows)
        self._note = label(look="muted", wrap=True)
        self.sentence = Line(look="strong")
        self.details = DetailPane(stacked=False)
        lower = frame(column(self.sentence, self.details, grow=self.details, margin=10), "card")
        right = splitter((frame(column(self.results, self._note, grow=self.results)), 2), (lower, 3), vertical=True)
        layout = column(splitter((self.tree, 2), (right, 8)))
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    def show_report(self, report: Report, table: int, running: bool) -> None:
        self._report = report
        self._running = running
        places = [(at, view) for at, profiled in enumerate(report.tables) for view in self._views_of(profiled)]
        with QSignalBlocker(self.tree):
            if places != list(self._items):
                self._build_tree(places)
            for (at, view), item in self._items.items():
                item.setText(0, f"{VIEWS[view].title} ({VIEWS[view].tally(report.tables[at]):,})")
            places_of_table = [place for place in places if place[0] == table]
            place = (
                (table, self._place[1])
                if (table, self._place[1]) in places_of_table
                else next(iter(places_of_table), (-1, -1))
            )
            if place in self._items:
                self.tree.setCurrentItem(self._items[place])
        self._show_place(place)

    def _views_of(self, table: TableReport) -> list[int]:
        """Lists the views that the table has results for, and those that were asked for even if nothing was found."""
        plan = self._report.plan
        result_types = set(map(type, table.results))
        asked = {request.profile for request in plan.requests_for(table.table)} if plan and table.columns else set()
        return [
            position
            for position, view in enumerate(VIEWS)
            if view.result_type in result_types or (view.profile in asked and view.name != "duplicate_rows")
        ]

    def _build_tree(self, places: list[tuple[int, int]]) -> None:
        self.tree.clear()
        self._items = {}
        sources = dict[str, QTreeWidgetItem]()
        tables = dict[int, QTreeWidgetItem]()
        for at, view in places:
            table = self._report.tables[at]
            source = " › ".join(filter(None, [table.server, table.database]))
            if source not in sources:
                sources[source] = QTreeWidgetItem(self.tree, [source])
                sources[source].setExpanded(True)
            if at not in tables:
                tables[at] = QTreeWidgetItem(sources[source], [str(table.table)])
                tables[at].setData(0, _PLACE, f"{at} {view}")
            self._items[at, view] = QTreeWidgetItem(tables[at])
            self._items[at, view].setData(0, _PLACE, f"{at} {view}")

    def _item_chosen(self, item: QTreeWidgetItem | None) -> None:
        if item and (place := item.data(0, _PLACE)):
            item.setExpanded(True)
            table, view = map(int, place.split())
            self._show_place((table, view))
            self.table_chosen.emit(table)

    def _show_place(self, place: tuple[int, int]) -> None:
        same = place == self._place
        self._place = place
        if place not in self._items:
            self._results = []
            self.results.placeholder = "Results appear here as they finish." if self._running else "No results."
            self.results.show_grid(Grid((), ()))
        else:
            table = self._report.tables[place[0]]
            view = VIEWS[place[1]]
            self._results = ranked(view, table)
            self.results.placeholder = "Not done yet." if self._running else view.nothing_found
            self.results.show_grid(summary_grid(view, table), keep_place=same)
            self._note.setText(self._notes(table, view))
        self._note.setVisible(place in self._items and bool(self._note.text()))
        self.results.choose_first_if_none()
        self._show_result(self.results.chosen_row)

    def _notes(self, table: TableReport, view: View[Any]) -> str:
        requests = self._report.plan.requests if self._report.plan else ()
        ids = {request.id for request in requests if request.profile == view.profile}
        notes = [message for message in table.messages if message.request in ids and message.column is None]
        return " ".join(note.full_text for note in notes)

    def _request_rows(self, position: int) -> None:
        self.rows_requested.emit(
            VIEWS[self._place[1]].link(self._results[position], self._report.tables[self._place[0]])
        )

    def _show_result(self, position: int) -> None:
        if position < 0:
            self.sentence.setText("")
            self.details.show_results([], None, "")
            return
        table = self._report.tables[self._place[0]]
        view = VIEWS[self._place[1]]
        result = self._results[position]
        self.sentence.setText(view.sentence(result, table) or view.subject(result))
        hidden = self._report.hiding.covers(*result.columns)
        self.details.show_results(
            [result], table, "Data values are hidden in this profile." if hidden else view.no_details
        )
