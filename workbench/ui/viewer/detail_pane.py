"""The details of results: a chart and its table, sharing one selection."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from workbench.charts.bar_chart import BarChart
from workbench.charts.pictures import Size
from workbench.model.conditions import Link
from workbench.model.report import TableReport
from workbench.model.results import AnyResult, ValueDistribution
from workbench.model.views import Chart, Detail, DetailKind, Grid
from workbench.profiles import view_of
from workbench.ui.charting.saving import export_button
from workbench.ui.controls import replace_tabs, show_or_hide
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, button, column, label, row, splitter

_LONGEST_LIST = 10_000  # sorting or copying more would stall the window; the file and the exports have them all
_NO_DETAIL = Detail(DetailKind.VALUES, "", Grid((), ()))


@dataclass(frozen=True)
class SavedChart:
    chart: Chart
    result: AnyResult
    table: TableReport


def _shortened(result: AnyResult) -> AnyResult:
    if not isinstance(result, ValueDistribution) or len(result.commonest) <= _LONGEST_LIST:
        return result
    from_ssis = result.unique is None  # whose lists are in no order
    items = sorted(result.commonest, key=lambda item: -item.count) if from_ssis else result.commonest
    return replace(result, commonest=tuple(items[:_LONGEST_LIST]))


class DetailPane(QWidget):
    export_requested = Signal(object, str, object)  # a SavedChart; png, svg or clipboard; and a Size
    dialog_requested = Signal(str)  # a column
    rows_requested = Signal(object)

    def __init__(self, stacked: bool) -> None:
        super().__init__()
        self._details: list[Detail] = []
        self._origins: list[AnyResult] = []  # the result of each detail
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
        self.dialog_button = button("Chart options…", self._request_dialog)
        self.sentence = label(look="strong", wrap=True)
        self.rows_button = button("Show rows", self._request_rows)
        self.table.row_chosen.connect(self._offer_rows)
        self.table.row_opened.connect(self.rows_button.click)
        self.chart.bar_opened.connect(self.rows_button.click)
        body = splitter((self.chart, 3), (self.table, 2), vertical=stacked)
        foot = row(self._note, self.rows_button, self.dialog_button, self.export_button, grow=self._note)
        self.setLayout(column(self.tab_bar, self.sentence, body, foot, grow=body))
        self._show([])

    def show_results(self, results: Sequence[AnyResult], table: TableReport | None, placeholder: str) -> None:
        self.table.placeholder = placeholder
        unchanged = self._results is not None and list(map(id, results)) == list(map(id, self._results))
        self._results = results
        self._table = table
        if unchanged:
            self.table.viewport().update()
            return
        details = []
        if table:
            for result in results:
                details += [(detail, result) for detail in view_of(result).details(_shortened(result), table)]
        self._show(details)

    def _show(self, details: list[tuple[Detail, AnyResult]]) -> None:
        details.sort(key=lambda pair: pair[0].kind.value)
        self._details = [detail for detail, _ in details]
        self._origins = [result for _, result in details]
        kinds = [detail.kind for detail in self._details]
        with QSignalBlocker(self.tab_bar):
            replace_tabs(self.tab_bar, [detail.title for detail in self._details])
            self.tab_bar.setCurrentIndex(kinds.index(self._preferred) if self._preferred in kinds else 0)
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
        sentence = detail.chart.sentence if detail.chart else ""
        show_or_hide(self.sentence, sentence)
        for widget in (self.chart, self.export_button):
            widget.setVisible(detail.chart is not None and not sentence)
        columns = self._origins[self.tab_bar.currentIndex()].columns if self._origins else ()
        self.dialog_button.setVisible(len(columns) == 1)
        if detail.chart:
            self.chart.show_chart(detail.chart)

    def _link(self) -> Link | None:
        links = self._details[self.tab_bar.currentIndex()].links if self._details else ()
        return links[self.table.chosen_row] if 0 <= self.table.chosen_row < len(links) else None

    def _offer_rows(self) -> None:
        self.rows_button.setEnabled(self._link() is not None)

    def _request_rows(self) -> None:
        self.rows_requested.emit(self._link())

    def _request_dialog(self) -> None:
        self.dialog_requested.emit(self._origins[self.tab_bar.currentIndex()].columns[0])

    def _export(self, target: str, size: Size) -> None:
        at = self.tab_bar.currentIndex()
        detail = self._details[at]
        if detail.chart and self._table:
            self.export_requested.emit(SavedChart(detail.chart, self._origins[at], self._table), target, size)
