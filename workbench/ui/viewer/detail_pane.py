"""The details of results: a chart and its table, sharing one selection."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QWidget

from workbench.charts.bar_chart import BarChart
from workbench.model.conditions import Link
from workbench.model.report import TableReport
from workbench.model.results import AnyResult, ValueDistribution
from workbench.model.views import Detail, DetailKind, Grid
from workbench.profiles import view_of
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, button, column, export_button, row, splitter

_LONGEST_LIST = 10_000  # sorting or copying more would stall the window; the file and the exports have them all
_NO_DETAIL = Detail(DetailKind.VALUES, "", Grid((), ()))


def _shortened(result: AnyResult) -> AnyResult:
    if not isinstance(result, ValueDistribution) or len(result.commonest) <= _LONGEST_LIST:
        return result
    from_ssis = result.unique is None  # whose lists are in no order
    items = sorted(result.commonest, key=lambda item: -item.count) if from_ssis else result.commonest
    return replace(result, commonest=tuple(items[:_LONGEST_LIST]))


class DetailPane(QWidget):
    export_requested = Signal(object, object, str)  # the chart, its table, and png, svg or clipboard
    rows_requested = Signal(object)

    def __init__(self, stacked: bool) -> None:
        super().__init__()
        self._details: list[Detail] = []
        self._results: Sequence[AnyResult] | None = None
        self._table: TableReport | None = None
        self._preferred: DetailKind | None = None
        self.tab_bar = QTabBar(drawBase=False, expanding=False)
        self.tab_bar.setAccessibleName("Details")
        self.tab_bar.currentChanged.connect(self._tab_chosen)
        self.chart = BarChart()
        self.table = GridTable("Details")
        self._note = Line(look="muted")
        self.chart.bar_clicked.connect(self.table.choose)
        self.table.row_chosen.connect(self.chart.select)
        self.export_button = export_button("Export ch&art", self._export)
        self.rows_button = button("Show rows", self._request_rows)
        self.table.row_chosen.connect(self._offer_rows)
        self.table.row_opened.connect(self.rows_button.click)
        self.chart.bar_opened.connect(self.rows_button.click)
        body = splitter((self.chart, 3), (self.table, 2), vertical=stacked)
        self.setLayout(
            column(
                self.tab_bar, body, row(self._note, self.rows_button, self.export_button, grow=self._note), grow=body
            )
        )
        self._show([])

    def show_results(self, results: Sequence[AnyResult], table: TableReport | None, placeholder: str) -> None:
        self.table.placeholder = placeholder
        unchanged = self._results is not None and list(map(id, results)) == list(map(id, self._results))
        self._results = results
        self._table = table
        if unchanged:
            self.table.viewport().update()
            return
        shown = [_shortened(result) for result in results]
        self._show([detail for result in shown if table for detail in view_of(result).details(result, table)])

    def _show(self, details: list[Detail]) -> None:
        self._details = sorted(details, key=lambda detail: detail.kind.value)
        kinds = [detail.kind for detail in self._details]
        self.tab_bar.blockSignals(True)
        while self.tab_bar.count():
            self.tab_bar.removeTab(0)
        for detail in self._details:
            self.tab_bar.addTab(detail.title)
        self.tab_bar.setCurrentIndex(kinds.index(self._preferred) if self._preferred in kinds else 0)
        self.tab_bar.blockSignals(False)
        self.tab_bar.setVisible(bool(kinds))
        self._show_current()

    def _tab_chosen(self, index: int) -> None:
        self._preferred = self._details[index].kind
        self._show_current()

    def _show_current(self) -> None:
        detail = self._details[self.tab_bar.currentIndex()] if self._details else _NO_DETAIL
        self.table.show_grid(detail.grid)
        self._note.setText(detail.note)
        self.rows_button.setVisible(any(detail.links))
        self._offer_rows()
        self.chart.setVisible(detail.chart is not None)
        self.export_button.setVisible(detail.chart is not None)
        if detail.chart:
            self.chart.show_chart(detail.chart)

    def _link(self) -> Link | None:
        links = self._details[self.tab_bar.currentIndex()].links if self._details else ()
        return links[self.table.chosen_row] if 0 <= self.table.chosen_row < len(links) else None

    def _offer_rows(self) -> None:
        self.rows_button.setEnabled(self._link() is not None)

    def _request_rows(self) -> None:
        self.rows_requested.emit(self._link())

    def _export(self, target: str) -> None:
        self.export_requested.emit(self._details[self.tab_bar.currentIndex()].chart, self._table, target)
