"""What changed between this profile and another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.changes.cautions import cautions
from workbench.changes.comparison import compare
from workbench.changes.figures import Change
from workbench.changes.timeline import Timeline, run_title, same_file_text
from workbench.charts.paired_chart import PairedChart, paired_picture
from workbench.charts.pictures import Size
from workbench.model.history import Run
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.charting.saving import export_button
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, label, row, splitter
from workbench.workspace import profile_files
from workbench.workspace.history.timeline import stored_report
from workbench.workspace.tasks import Latest, Task, Tasks

Named = tuple[str, Report]


class ComparisonTab(QWidget):
    export_requested = Signal(object, str, object)  # a picture, where it goes, and the columns whose values it shows

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._comparing = Latest(tasks, self)
        self._changes: list[Change] = []
        self._own: Named = "", Report(())
        self._position = 0
        self._pair: list[Named] = []
        self._timeline: Timeline | None = None
        self._chosen_by_user = False
        self.heading = Line(look="strong")
        self.notice = Notice()
        self._sentence = label(wrap=True)
        self.changes = GridTable("Changes")
        self.changes.placeholder = "The next run will be compared with this one. Or choose another profile."
        self.shares = GridTable("Before and after", widest=220)
        self.shares.narrowest = 150
        self.changes.row_chosen.connect(self._show_change)
        self.chart, self._swap = PairedChart(), button("S&wap", lambda: self._compare(lambda: self._pair[::-1]))
        self._references = {
            baseline: button(text, partial(self._with_reference, baseline))
            for baseline, text in ((False, "The run &before"), (True, "The base&line"))
        }
        choices = label("Compare with"), *self._references.values(), button("&Another profile…", self._choose)
        self.export_button = export_button("Export c&hart", self._export)
        charted = frame(column(self.chart, row(STRETCH, self.export_button), grow=self.chart))
        self._detail = splitter((charted, 3), (self.shares, 2), vertical=True)
        body = splitter((self.changes, 4), (self._detail, 3))
        top = row(*choices, self.heading, self._swap, grow=self.heading)
        self.setLayout(column(top, self.notice, body, self._sentence, grow=body, margin=4))
        for waiting in (self._swap, self._detail):
            waiting.hide()

    def show_table(self, own: Named, position: int, timeline: Timeline | None) -> None:
        """Unless the user has chosen, it compares with the baseline or else the run before."""
        self._chosen_by_user &= position == self._position
        self._own = own
        self._position = position
        self._timeline = timeline
        for baseline, control in self._references.items():
            control.setEnabled(bool(timeline and timeline.reference(baseline)))
        if timeline and not self._chosen_by_user and (run := timeline.reference(True) or timeline.reference(False)):
            self._with_run(run)

    def _with_reference(self, baseline: bool) -> None:
        if self._timeline and (run := self._timeline.reference(baseline)):
            self.compare_with_run(run)

    def compare_with_run(self, run: Run) -> None:
        self._chosen_by_user = True
        self._with_run(run)

    def _with_run(self, run: Run) -> None:
        name, report = self._own
        recorded = self._timeline and self._timeline.own_run
        own = run_title(recorded) if recorded else name, replace(report, tables=(report.tables[self._position],))
        self._compare(lambda: _in_order((run_title(run), stored_report(run.id)), own))

    def _choose(self) -> None:
        if path := dialogs.file_to_open(self, "Compare with", dialogs.PROFILES):
            self.compare_with(path)

    def compare_with(self, path: Path) -> None:
        self._chosen_by_user = True
        own = self._own
        self._compare(lambda: _in_order((path.stem, profile_files.open_report(path)), own))

    def _compare(self, read: Callable[[], list[Named]]) -> None:
        def work(task: Task) -> tuple[list[Named], list[Change]]:
            pair = read()
            return pair, compare(pair[0][1], pair[1][1])

        self._comparing.start(work, lambda found: self._show(*found), self.notice.show_error)

    def _show(self, pair: list[Named], changes: list[Change]) -> None:
        (first, old), (second, new) = pair
        own_run = self._timeline and self._timeline.own_run
        same_file = same_file_text(own_run.summary) if own_run else ""
        self._pair = pair
        self._changes = changes
        self.changes.placeholder = "No notable change."
        self.heading.setText(f"{counted(len(changes), 'change')} from {first} to {second}")
        self.notice.say(" ".join([same_file, *map(str, cautions(old, new))]).strip())
        self.changes.show_grid(Grid(("Kind", "Change"), tuple((change.kind, change.sentence) for change in changes)))
        self._detail.hide()
        self._sentence.clear()
        self.changes.choose_first_if_none()
        self._swap.show()

    def _show_change(self, position: int) -> None:
        change = self._changes[position]
        self._sentence.setText(change.sentence[:600])
        self._detail.setVisible(change.shares is not None)
        if change.shares:
            self.shares.show_grid(change.shares)
            self.chart.show_shares(change.shares)

    def _export(self, target: str, size: Size) -> None:
        change = self._changes[self.changes.chosen_row]
        (first, old), (second, new) = self._pair
        names = [own.name for report in (old, new) for table in report.tables for own in table.columns]
        caption = " ".join([f"Before: {first}. After: {second}.", *map(str, cautions(old, new))])
        if change.shares:
            picture = paired_picture(change.shares, change.sentence, caption, size)
            self.export_requested.emit(picture, target, [name for name in names if name in change.sentence] or names)


def _in_order(other: Named, own: Named) -> list[Named]:
    return sorted([other, own], key=lambda named: named[1].instant)
