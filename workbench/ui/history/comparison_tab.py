"""What is different from before: the changes in order of severity, above every column's figures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.changes.change import Change
from workbench.changes.timeline import Timeline, same_file_text
from workbench.model.control import WorkbenchError
from workbench.model.history import Run
from workbench.model.names import counted
from workbench.ui import dialogs
from workbench.ui.controls import enable_if
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import beside
from workbench.ui.history.change_pane import ChangePane
from workbench.ui.history.changes_list import ChangesList
from workbench.ui.history.figures_list import FiguresList
from workbench.ui.widgets import Line, Notice, button, frame, label, page_bar, splitter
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
        self.figures.row_changed.connect(self._show_column)
        self._swap = button("S&wap", self._turn_round)
        self._references = {
            baseline: button(text, partial(self._with_reference, baseline))
            for baseline, text in ((False, "The delivery &before"), (True, "The base&line"))
        }
        choices = label("Compare with"), *self._references.values(), button("&Another profile…", self._choose)
        top = page_bar(*choices, self._swap, self.heading, grow=self.heading)
        self._about_figures = Line(look="strong")
        middle = page_bar(self._about_figures, self.search, grow=self._about_figures)

        self._lower = frame(Page.stacked(middle, self.figures), "page")
        self._lists = splitter((self.changes, 0), (self._lower, 1), vertical=True)
        self._lists.setHandleWidth(1)
        self.setLayout(Page.stacked(top, self.notice, beside(self._lists, self.pane, 380)))
        self.setFocusProxy(self.changes)
        self._show_nothing("")

    def show_table(self, timeline: Timeline | None) -> None:
        """Compares with the baseline or else the delivery before, unless the user has chosen another profile."""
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
            enable_if(control, timeline and timeline.reference(baseline), reasons[baseline])
        self._compare()

    def show_usual_change(self, change: Change) -> None:
        """Goes back to the usual comparison, with the baseline or the delivery before, at this change."""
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
        document = self._document
        timeline = self._timeline
        other = self._other or (timeline.usual_reference if timeline else None)
        shown = Version(document.stem, document.report)
        position = document.position
        is_swapped = self._is_swapped
        asked = other, id(shown.report), is_swapped, None if isinstance(other, Path) else (position, timeline)
        if asked == self._asked and self.comparison:
            if self.changes.chosen:
                self._show_change()  # its rows may be at hand now
            return
        self._asked = asked
        work: Callable[[], tuple[Comparison, bool]]
        if isinstance(other, Path):
            work = partial(_with_file, shown, other, is_swapped)
        elif other and timeline:
            work = partial(_with_run, shown, position, timeline, other, is_swapped)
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
        self.figures.show_lines([line for line in lines if text in line.title.casefold()])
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


def _with_file(shown: Version, path: Path, is_swapped: bool) -> tuple[Comparison, bool]:
    """Compares with a file, and says whether this tab's profile is "after".

    The older of the two is "before", unless they are swapped.
    """
    other = Version(path.stem, profile_files.open_report(path))
    own_is_later = (other.report.instant <= shown.report.instant) != is_swapped
    return compared(other, shown) if own_is_later else compared(shown, other), own_is_later


def _with_run(shown: Version, position: int, timeline: Timeline, run: Run, is_swapped: bool) -> tuple[Comparison, bool]:
    """Compares with a run in the history, and says whether this tab's profile is "after"."""
    comparison = compared_with_run(shown.report, position, timeline, run, shown.title)
    other_place = timeline.place_of(run.id)
    own_place = timeline.place_of(timeline.own)
    is_newer = other_place is not None and own_place is not None and other_place > own_place
    own_is_later = (run == timeline.usual_reference or not is_newer) != is_swapped
    return comparison if own_is_later else compared(comparison.after, comparison.before), own_is_later
