"""A data set's runs, and its figures and rules over time."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu, QTabWidget, QWidget

from workbench.catalog import data_sets
from workbench.catalog.library import score_weights
from workbench.catalog.store import catalog
from workbench.changes import freshness
from workbench.changes.rule_record import last_checked, rules_grid
from workbench.changes.timeline import Timeline, failing_text, runs_grid, statistics_grid
from workbench.charts.pictures import Size
from workbench.charts.trend_chart import TrendChart, trend_picture
from workbench.model.history import Run
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.views import Grid, Trend
from workbench.ui import dialogs
from workbench.ui.charting.saving import add_exports
from workbench.ui.controls import enable_if
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import (
    STRETCH,
    Line,
    Notice,
    ask_text,
    button,
    column,
    confirm,
    frame,
    label,
    literal,
    named,
    row,
    splitter,
)
from workbench.workspace.history import recording
from workbench.workspace.history import timeline as service
from workbench.workspace.tasks import Latest, Task, Tasks

_NO_GRID = Grid((), ())


class HistoryTab(QWidget):
    changed = Signal()
    add_requested = Signal()
    schedule_requested = Signal()
    run_opened = Signal(object)
    decided = Signal(str, object, object)  # its title, the write that makes it, and the one that takes it back
    export_requested = Signal(object, str, object)  # a picture, where it goes, and the columns whose values it shows
    comparison_requested = Signal(object)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._comparing = Latest(tasks, self)
        self._charting = Latest(tasks, self)
        self._reading = Latest(tasks, self)
        self.timeline: Timeline | None = None
        self._is_column_chosen = False
        self.title = Line(look="strong")
        self.freshness = Line(look="muted")
        self.notice = Notice()
        self.runs = GridTable("Runs", widest=330)
        self.runs.row_chosen.connect(self._show_run)
        self.runs.row_opened.connect(lambda: self.run_opened.emit(self._run))
        self.open_button = button("&Open", lambda: self.run_opened.emit(self._run))
        self.compare_button = button("&Compare with this profile", lambda: self.comparison_requested.emit(self._run))
        self.pin_button = button("&Pin as baseline", self._pin)
        self.more_button = button("&More", look="menu")
        self.more_button.setMenu(menu := QMenu(self.more_button))
        menu.addAction("&Add profiles or Great Expectations results…", self._choose_files)
        menu.addAction("Run it on a &schedule…", self.schedule_requested.emit)
        menu.addSeparator()
        menu.addAction("&Rename the data set…", partial(self._move, True))
        menu.addAction("&Move the chosen runs to another data set…", partial(self._move, False))
        menu.addAction("&Delete the chosen runs…", self._delete)
        self.date_column = named(QComboBox(), "What says when it last changed")
        self.date_column.activated.connect(self._date_by)
        top = row(self.title, self.open_button, self.compare_button, self.pin_button, self.more_button, grow=self.title)
        body = splitter((self.runs, 2), (self._build_views(), 3), vertical=True)
        self._content = frame(column(top, row(self.freshness, self.date_column, grow=self.freshness), body, grow=body))
        layout = column(self.notice, self._content, STRETCH, margin=4)
        layout.setStretchFactor(self._content, 1000)
        self.setLayout(layout)
        self._content.hide()

    def _build_views(self) -> QTabWidget:
        self.charts = [TrendChart() for _ in range(6)]
        self.column = named(QComboBox(maxVisibleItems=25), "Column")
        self.column.setMaximumWidth(320)
        for box in (self.column, self.date_column):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.column.activated.connect(self._choose_column)
        for chart in self.charts:
            chart.run_clicked.connect(self._choose_charted)
            policy = chart.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # a text column has no mean, but the other charts stay in place
            chart.setSizePolicy(policy)
        self.rules = GridTable("Rules over time", widest=600)
        self.statistics = GridTable("Statistics of the run")
        self.rules.placeholder = "No rules have been checked. Make some under Checks."
        self.statistics.placeholder = "This run has no statistics."
        self.summary = Line(look="strong")
        self.views = QTabWidget()
        self.views.addTab(frame(column(row(*self.charts[:3]), row(*self.charts[3:]))), "Charts")
        self.views.addTab(frame(column(self.summary, self.rules, margin=2)), "Rules")
        self.views.addTab(self.statistics, "Statistics")
        self.export_button = button("Export c&hart", look="menu")
        self.export_button.setMenu(QMenu(self.export_button))
        self._export_menus = [self.export_button.menu().addMenu("") for _ in self.charts]
        for chart, menu in zip(self.charts, self._export_menus, strict=True):
            add_exports(menu, partial(self._export, chart))
        corner = frame(
            row(label("Null share, distinct values, mean and total of", "muted"), self.column, self.export_button)
        )
        self.views.setCornerWidget(corner)
        self.views.currentChanged.connect(lambda at: corner.setVisible(at == 0))
        return self.views

    def _export(self, chart: TrendChart, target: str, size: Size) -> None:
        assert self.timeline is not None
        name = self.column.currentText()
        title = f"{chart.trend.title} of {name}" if chart in self.charts[2:] else chart.trend.title
        title = f"{title}, delivery by delivery"
        caption = f"Source: {self.timeline.data_set.name}, {counted(len(chart.trend.values), 'delivery', 'deliveries')}"
        shows_values = chart in self.charts[-2:]
        self.export_requested.emit(
            trend_picture(chart.trend, title, caption, size), target, [name] if shows_values else []
        )

    def _choose_charted(self, position: int) -> None:
        if self.timeline:
            self.runs.choose(self.timeline.runs.index(self.timeline.charted[position].run))

    @property
    def _run(self) -> Run:
        assert self.timeline is not None
        return self.timeline.runs[max(0, self.runs.chosen_row)]

    def show_timeline(self, timeline: Timeline | None) -> None:
        same = self.timeline and timeline and self.timeline.data_set.id == timeline.data_set.id
        kept = self._run.id if same else timeline and timeline.own
        self.timeline = timeline
        self._content.setVisible(timeline is not None)
        adding = {"Add it": self.add_requested.emit}
        self.notice.say("" if timeline and timeline.own else "This profile is not in the history.", actions=adding)
        if timeline is None:
            return
        summary, rules = rules_grid(timeline)
        self.title.setText(f"{timeline.data_set.name}: {counted(len(timeline.runs), 'run')}")
        self.summary.setText(summary)
        self.rules.show_grid(rules)
        self.views.setTabText(
            1, f"Rules: {failing_text(run.summary.outcomes)}" if (run := last_checked(timeline)) else "Rules"
        )
        self._is_column_chosen &= bool(same)
        chosen = self.column.currentText() if same else ""
        self.column.clear()
        self.column.addItems(timeline.columns)
        self.column.setCurrentText(chosen)
        self.runs.show_grid(runs_grid(timeline, {}, score_weights()))
        self.runs.choose(next((at for at, run in enumerate(timeline.runs) if run.id == kept), 0))
        self._show_trends()
        self._comparing.start(
            lambda task: service.runs_with_changes(timeline, task.cancellation),
            self._show_changes,
            self.notice.show_error,
        )

    def _show_changes(self, found: service.RunsWithChanges) -> None:
        self.runs.show_grid(found.grid, keep_place=True)
        if not self._is_column_chosen and found.changed_column:
            self.column.setCurrentText(found.changed_column)
            self._show_trends()

    def _choose_column(self) -> None:
        self._is_column_chosen = True
        self._show_trends()

    def _show_trends(self) -> None:
        def show(trends: list[Trend]) -> None:
            for chart, menu, trend in zip(self.charts, self._export_menus, trends, strict=True):
                chart.show_trend(trend)
                menu.setTitle(literal(trend.title))
                is_measured = any(value is not None for value in trend.values)
                menu.menuAction().setVisible(is_measured)
                chart.setVisible(is_measured)

        if timeline := self.timeline:
            name = self.column.currentText()
            self._charting.start(lambda _: service.trends(timeline, name), show, self.notice.show_error)

    def _show_run(self, position: int) -> None:
        assert self.timeline is not None
        run = self._run
        data_set = self.timeline.data_set
        place = self.timeline.place_of(run.id)
        for chart in self.charts:
            chart.mark(-1 if place is None else place)
        self.pin_button.setText("Un&pin the baseline" if run.id == data_set.baseline else "&Pin as baseline")
        can_pin = run.summary.profiled and not run.is_look
        enable_if(self.pin_button, can_pin, "Only a profile of a whole delivery can be the baseline.")
        can_compare = run.summary.profiled and run.id != self.timeline.own
        enable_if(self.compare_button, can_compare, "Choose another run that has profiles.")

        def work(task: Task) -> tuple[TableReport, Grid]:
            (table,) = service.stored_report(run.id).tables
            return table, statistics_grid(table) if table.results else _NO_GRID

        def show(found: tuple[TableReport, Grid]) -> None:
            table, statistics = found
            self.statistics.show_grid(statistics)
            self.freshness.setText(freshness.freshness_text(table, data_set.date_column))
            self.date_column.clear()
            self.date_column.addItem("Last changed: as the source says", "")
            for name in dict.fromkeys(filter(None, [*freshness.date_columns(table), data_set.date_column])):
                self.date_column.addItem(f"Last changed: the newest {name[:40]}", name)
            self.date_column.setCurrentIndex(self.date_column.findData(data_set.date_column))
            self.date_column.setVisible(self.date_column.count() > 1)

        self._reading.start(work, show, self.notice.show_error)

    def _change(self, change: Callable[[Connection], object]) -> None:
        def work(task: Task) -> None:
            with catalog(writing=True) as database:
                change(database)

        self._tasks.start(self, work, lambda _: self.changed.emit(), self.notice.show_error)

    def _pin(self) -> None:
        assert self.timeline is not None
        data_set = self.timeline.data_set
        run = None if self._run.id == data_set.baseline else self._run.id
        pin = partial(data_sets.pin, data_set=data_set.id)
        title = "pinning the baseline" if run else "unpinning the baseline"
        self.decided.emit(title, partial(pin, run=run), partial(pin, run=data_set.baseline))

    def _date_by(self) -> None:
        assert self.timeline is not None
        data_set = self.timeline.data_set
        date_by = partial(data_sets.date_by, data_set=data_set.id)
        make = partial(date_by, column=self.date_column.currentData())
        take_back = partial(date_by, column=data_set.date_column)
        self.decided.emit("choosing the date column", make, take_back)

    def _chosen_runs(self) -> list[int]:
        assert self.timeline is not None
        return [self.timeline.runs[at].id for at in self.runs.selected_rows] or [self._run.id]

    def _delete(self) -> None:
        runs = self._chosen_runs()
        question = f"Delete {counted(len(runs), 'run')} from the history? Saved files stay."
        if self.timeline and len(runs) == len(self.timeline.runs):
            question += " The data set goes with its last run, and so do its rules and other settings."
        if confirm(self, question, "Delete", "Keep"):
            self._change(lambda store: data_sets.delete_runs(store, runs))

    def _move(self, whole: bool) -> None:
        assert self.timeline is not None
        runs = [run.id for run in self.timeline.runs] if whole else self._chosen_runs()
        question = f"The data set for {counted(len(runs), 'run')}. If one has this name, they join it."
        ask_text(
            self,
            question,
            self.timeline.data_set.name,
            lambda name: self._change(partial(data_sets.move_runs, moving=runs, name=name)),
        )

    def _choose_files(self) -> None:
        assert self.timeline is not None
        add_to_history(self, self._tasks, self.timeline.data_set.name, self.changed.emit, self.notice)


def add_to_history(parent: QWidget, tasks: Tasks, data_set: str, done: Callable[[], object], notice: Notice) -> None:
    paths: list[Path] = dialogs.files_to_open(parent, "Add to the history", "Profiles and results (*.xml *.json)")

    def finish(problems: list[str]) -> None:
        done()
        if problems:
            notice.say("\n".join(problems[:5]), "error")

    tasks.start(parent, lambda _: recording.add_files(paths, data_set), finish, notice.show_error)
