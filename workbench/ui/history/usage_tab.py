"""Who queries the table, and how."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QLineEdit, QWidget

from workbench.model.codes import Remedy
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.usage import Usage
from workbench.sources.base import Job
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, label, named, row, splitter
from workbench.usage import counting as service
from workbench.usage import wording
from workbench.workspace.tasks import Latest, Tasks
from workbench.workspace.usage import usage_in_files, usage_on_server

_CHOSEN_DAYS = 0
_PERIODS = {
    "All time": None,
    "Today": 1,
    "The last 7 days": 7,
    "The last 30 days": 30,
    "The last 90 days": 90,
    "From": _CHOSEN_DAYS,
}
_DATE_ORDERS = {"Day first": "dmy", "Month first": "mdy"}


class UsageTab(QWidget):
    counted = Signal(int, object)  # the table's position, and its usage

    def __init__(self, tasks: Tasks, with_access: Callable[[Callable[[Plan], None]], None]) -> None:
        super().__init__()
        self._tasks = tasks
        self._with_access = with_access
        self._counting = Latest(tasks, self)
        self._plan: Plan | None = None
        self._report: Report
        self._table: TableReport
        self._position = 0
        self._paths = list[Path]()
        self._date_order = ""
        self.source = named(QComboBox(), "Source of the queries")
        self.period = named(QComboBox(), "Period")
        self.source.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for text, days in _PERIODS.items():
            self.period.addItem(text, days)
        self.since = named(QDateEdit(QDate.currentDate().addDays(-30)), "First day")
        self.until = named(QDateEdit(QDate.currentDate()), "Last day")
        for field in (self.since, self.until):
            field.setCalendarPopup(True)
            field.setDisplayFormat("yyyy-MM-dd")
        self._dates = frame(row(self.since, label("to"), self.until))
        self._dates.hide()
        self.period.activated.connect(self._period_chosen)
        self.name = named(QLineEdit(), "What the log calls the table")
        self._named = frame(row(label("Table"), self.name))
        self.read_button = button("&Count queries", self._request, "primary")
        self.headline = Line(look="strong")
        self.notice = Notice()
        self._query = label(wrap=True)
        self.tables = {title: GridTable(title, widest=900) for title in wording.LIST_TITLES}
        queries, *lists = self.tables.values()
        self._queries = queries
        queries.row_chosen.connect(lambda at: self._query.setText(str(queries.grid.rows[at][-1])[:500]))
        upper = frame(column(queries, self._query, grow=queries))
        body = splitter((upper, 1), (frame(row(*lists)), 1), vertical=True)
        top = row(self.source, self._named, self.period, self._dates, self.read_button, STRETCH)
        self.setLayout(column(top, self.headline, self.notice, body, grow=body, margin=4))

    def show_table(self, plan: Plan | None, position: int, report: Report) -> None:
        table = report.tables[position]
        if not self.source.count():
            on_server = plan and plan.source.is_url
            for which, title in service.SERVER_SOURCES.get(service.dialect_of(plan) if on_server else "", {}).items():
                self.source.addItem(title, which)
            self.source.addItem("Log files…", "")
            if table.usage:
                known = self.source.findText(table.usage.source, Qt.MatchFlag.MatchFixedString)
                self.source.setCurrentIndex(known if known >= 0 else self.source.count() - 1)
        self._plan = plan
        self._position = position
        self._report = report
        self._table = table
        usage = table.usage
        self.name.setPlaceholderText(service.name_in_logs(plan, table))
        self._named.setVisible(bool(self.name.placeholderText()))
        self.headline.setText(wording.headline(usage) if usage else "")
        remarks = " ".join(wording.remarks(usage)) if usage else ""
        orders = {text: partial(self._read_files, order) for text, order in _DATE_ORDERS.items()}
        order_is_open = usage is not None and Remedy.DATE_ORDER in usage.options
        self.notice.say(remarks, actions=orders if order_is_open and self._paths else None)
        self._query.clear()
        for shown, grid in zip(self.tables.values(), wording.grids(table).values(), strict=True):
            shown.placeholder = "None." if usage else ""
            shown.show_grid(grid)
        self._queries.placeholder = (
            "No query used this table."
            if usage
            else "Count queries reads a server's statistics, its logs, or a CSV file with columns query, user and time."
        )
        self._queries.choose_first_if_none()

    def _period_chosen(self) -> None:
        custom = self.period.currentData() == _CHOSEN_DAYS
        self._dates.setVisible(custom)
        if self._table.usage and not custom and (self._paths or self.source.currentData()):
            self._request(choose=False)

    def _chosen_period(self) -> service.Period:
        if days := self.period.currentData():
            return service.Period.last(days)
        ends = sorted(cast(date, field.date().toPython()) for field in (self.since, self.until))
        return service.Period() if days is None else service.Period(*ends)

    def _request(self, choose: bool = True) -> None:
        table = self._table
        period = self._chosen_period()
        if which := self.source.currentData():
            self._with_access(
                lambda plan: self._count(partial(usage_on_server, self._report, plan, table, which, period))
            )
        elif not choose:
            self._read_files(self._date_order)
        elif paths := dialogs.files_to_open(self, "Choose query logs", "Logs (*.csv *.json *.log *.txt *.gz *.xlsx)"):
            self._paths = paths
            self._read_files("")

    def _read_files(self, order: str) -> None:
        self._date_order = order
        work = partial(
            usage_in_files, self._report, self._plan, self._table, self._paths, self._chosen_period(), date_order=order
        )
        self._count(partial(work, name=self.name.text()))

    def _count(self, work: Callable[[Job], Usage]) -> None:

        self.notice.say("Counting…", actions={"Stop": self._stop})
        done = partial(self.counted.emit, self._position)
        self._counting.start(lambda task: work(task.job), done, lambda error: self.notice.say(str(error), "error"))

    def _stop(self) -> None:
        self._counting.stop()
        self.notice.hide()
