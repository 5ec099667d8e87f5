"""What is different from before: the changes in order of severity, above every column's figures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from workbench.changes.change import Change
from workbench.changes.timeline import Timeline, same_file_text
from workbench.model.control import WorkbenchError
from workbench.model.history import Run
from workbench.model.names import counted
from workbench.ui import dialogs
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import beside
from workbench.ui.history.change_pane import ChangePane
from workbench.ui.history.changes_list import ChangesList
from workbench.ui.history.figures_list import FiguresList
from workbench.ui.widgets import Line, Notice, button, frame, label, row, splitter
from workbench.workspace import profile_files
from workbench.workspace.history.comparing import Comparison, Version, compared, compared_with_run
from workbench.workspace.tasks import Latest

_FIRST_RUN = (
    "There is nothing to compare with yet. The next delivery will be compared with this one, or choose another profile."
)
_MOST_FOR_THE_CHANGES = 0.5  # of the height


class ComparisonTab(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._document = actions.exploration.document
        self._comparing = Latest(self._document.tasks, self)
        self.comparison: Comparison | None = None
        self._timeline: Timeline | None = None
        self._position: int | None = None
        self._other: Run | Path | None = None  # as the user chose it
        self._is_swapped = False
        self._own_is_later = True
        self._asked: object = None
        self._wanted: Change | None = None
        self.heading = Line(look="muted")
        self.notice = Notice()
        self.changes = ChangesList()
        self.figures = FiguresList()
        self.pane = ChangePane(actions)
        self.search = finder(self, "Find a column")
        self.search.textChanged.connect(self._show_figures)
        self.changes.change_chosen.connect(self._show_change)
        self.changes.change_opened.connect(self.pane.show_rows)
        self.changes.folded.connect(self._share_the_height)
        self.figures.column_chosen.connect(self._show_column)
        self._swap = button("S&wap", self._turn_round)
        self._references = {
            baseline: button(text, partial(self._with_reference, baseline))
            for baseline, text in ((False, "The delivery &before"), (True, "The base&line"))
        }
        choices = label("Compare with"), *self._references.values(), button("&Another profile…", self._choose)
        top = row(*choices, self._swap, self.heading, grow=self.heading)
        self._about_figures = Line(look="strong")
        middle = row(self._about_figures, self.search, grow=self._about_figures)
        for layout in (top, middle):
            layout.setContentsMargins(18, 7, 18, 7)
        self._lower = frame(Page.stacked(frame(middle, "bar"), self.figures), "page")
        self._lists = splitter((self.changes, 0), (self._lower, 1), vertical=True)
        self._lists.setHandleWidth(1)
        self.setLayout(Page.stacked(frame(top, "bar"), self.notice, beside(self._lists, self.pane, 380)))
        self.setFocusProxy(self.changes)
        self._show_nothing("")

    def show_table(self, timeline: Timeline | None) -> None:
        """Unless the user has chosen, it compares with the baseline or else the delivery before."""
        if self._position != self._document.position and not isinstance(self._other, Path):
            self._other = None  # a file serves every table, and a run only its own
            self._is_swapped = False
            self._show_nothing("")
        self._position = self._document.position
        self._timeline = timeline
        reasons = {
            False: "The history has no earlier delivery.",
            True: "No other run is pinned as the baseline. Pin one under History.",
        }
        for baseline, control in self._references.items():
            _offer(control, "" if timeline and timeline.reference(baseline) else reasons[baseline])
        self._compare()

    def show_usual_change(self, change: Change) -> None:
        """One of those against the baseline or the delivery before."""
        self._wanted = change
        self._other = self._asked = None
        self._is_swapped = False

    def _with_reference(self, baseline: bool) -> None:
        if self._timeline and (run := self._timeline.reference(baseline)):
            self.compare_with(run)

    def _choose(self) -> None:
        if path := dialogs.file_to_open(self, "Compare with", dialogs.PROFILES):
            self.compare_with(path)

    def compare_with(self, other: Run | Path, timeline: Timeline | None = None) -> None:
        self._timeline = timeline or self._timeline
        self._position = self._document.position
        self._other = other
        self._asked = None
        self._is_swapped = False
        self._compare()

    def _turn_round(self) -> None:
        self._is_swapped = not self._is_swapped
        self._compare()

    def _compare(self) -> None:
        document, timeline = self._document, self._timeline
        other = self._other or (timeline.usual_reference if timeline else None)
        own, position, is_swapped = Version(document.stem, document.report), document.position, self._is_swapped
        asked = other, id(own.report), is_swapped, None if isinstance(other, Path) else (position, timeline)
        if asked == self._asked and self.comparison:
            if self.changes.chosen:
                self._show_change()  # its rows may be at hand now
            return
        self._asked = asked
        work: Callable[[], tuple[Comparison, bool]]
        if isinstance(other, Path):
            work = partial(_with_file, own, other, is_swapped)
        elif other and timeline:
            work = partial(_with_run, own, position, timeline, other, is_swapped)
        else:
            self._comparing.stop()
            self._show_nothing(_FIRST_RUN)
            return
        self._comparing.start(lambda _: work(), lambda found: self._show(*found), self._failed)

    def _failed(self, error: WorkbenchError) -> None:
        self._show_nothing("")
        self.notice.show_error(error)

    def _show_nothing(self, reason: str) -> None:
        self.comparison = None
        self.changes.placeholder = reason
        self.changes.show_changes([], None)
        self.heading.setText("")
        for part in (self.notice, self._lower, self.pane, self._swap):
            part.hide()

    def _show(self, comparison: Comparison, own_is_later: bool) -> None:
        self.comparison = comparison
        self._own_is_later = own_is_later
        own_run = self._timeline.own_run if self._timeline else None
        self.heading.setText(f"From {comparison.before.title} to {comparison.after.title}")
        self.notice.say(" ".join([same_file_text(own_run.summary) if own_run else "", *comparison.notes]).strip())
        self.changes.placeholder = comparison.without_notable_change
        self.changes.show_changes(comparison.changes, self._wanted or self.changes.chosen)
        self._wanted = None
        for part in (self._lower, self.pane, self._swap):
            part.show()
        self._share_the_height()
        self._show_figures()
        self._show_change()

    def _share_the_height(self) -> None:
        height = self._lists.height()
        upper = min(self.changes.wanted_height, int(_MOST_FOR_THE_CHANGES * height))
        self._lists.setSizes([upper, height - upper])

    def _show_figures(self) -> None:
        if not self.comparison:
            return
        text = self.search.text().strip().casefold()
        lines = self.comparison.columns
        self.figures.placeholder = "No column matches." if lines else "The profiles have no table in common."
        self.figures.show_lines([own for own in lines if text in own.title.casefold()])
        about = f"{counted(len(lines), 'column')}, before and after"
        before, after = (version.report.tables for version in (self.comparison.before, self.comparison.after))
        if len(before) == len(after) == 1 and None not in (before[0].rows, after[0].rows):
            about += f"  ·  {before[0].rows:,} rows, then {after[0].rows:,}"
        self._about_figures.setText(about)

    def _show_change(self) -> None:
        if not (self.comparison and (change := self.changes.chosen)):
            self.pane.show_nothing("Choose a column to see its chart, before and after.")
            return
        self.figures.show_rows(len(self.figures.lines), -1)
        position = change.table if isinstance(self._other, Path) else self._document.position
        self.pane.show_change(self.comparison, change, position if self._own_is_later else None)

    def _show_column(self) -> None:
        if self.comparison and (line := self.figures.chosen):
            self.changes.show_rows(len(self.changes.items), -1)
            self.pane.show_column(self.comparison, line)


def _offer(control: QPushButton, why_not: str) -> None:
    control.setEnabled(not why_not)
    control.setToolTip(why_not)


def _with_file(own: Version, path: Path, is_swapped: bool) -> tuple[Comparison, bool]:
    """Also says whether the own profile is "after". The older one is "before", unless they are swapped."""
    other = Version(path.stem, profile_files.open_report(path))
    own_is_later = (other.report.instant <= own.report.instant) != is_swapped
    return compared(other, own) if own_is_later else compared(own, other), own_is_later


def _with_run(own: Version, position: int, timeline: Timeline, run: Run, is_swapped: bool) -> tuple[Comparison, bool]:
    found = compared_with_run(own.report, position, timeline, run, own.title)
    places = timeline.place_of(run.id), timeline.place_of(timeline.own)
    is_newer = places[0] is not None and places[1] is not None and places[0] > places[1]
    own_is_later = (run == timeline.usual_reference or not is_newer) != is_swapped
    return found if own_is_later else compared(found.after, found.before), own_is_later
