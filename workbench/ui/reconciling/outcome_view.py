"""One pair of tables: its counts, its columns and its differences."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from workbench.changes.reconciling.outcome import Outcome
from workbench.model.views import Grid
from workbench.ui.controls import replace_tabs
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, Line, button, column, label, named, row
from workbench.workspace.reconciling.differences import lists_of
from workbench.workspace.reconciling.running import LeftOut
from workbench.workspace.tasks import Latest, Tasks

_MOST_CELLS = 200_000
_MOST_LINES = 10_000
_COLUMNS = "Columns"


class OutcomeView(QWidget):
    terms_wanted = Signal()
    leaving_out_toggled = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.outcome: Outcome | None = None
        self._listing = Latest(tasks, self)
        self._titles: list[str] = []
        self._only_column = ""
        self.sentence = Line(look="heading")
        self.remarks = label(look="muted", wrap=True)
        self.terms_button = button("&Key and columns…", self.terms_wanted.emit)
        self.leave_button = button("", self.leaving_out_toggled.emit)
        self.lists = named(QTabBar(drawBase=False, expanding=False), "Lists")
        self.lists.tabBarClicked.connect(lambda at: self._show_list(at, ""))
        self.lists.currentChanged.connect(lambda at: self._show_list(at, self._only_column))
        self.table = GridTable("Differences", widest=320)
        self.table.row_opened.connect(self._open_column)
        self.foot = Line(look="muted")
        top = row(self.sentence, self.leave_button, self.terms_button, grow=self.sentence)
        self.setLayout(column(top, self.remarks, row(self.lists, STRETCH), self.table, self.foot, grow=self.table))

    def show_outcome(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.sentence.setText(f"{outcome.name}: {outcome.sentence()}")
        self.remarks.setText(" ".join(outcome.remarks())[:900])
        self.terms_button.setVisible(bool(outcome.left_columns and outcome.right_columns))
        self.leave_button.setText("Co&mpare it" if isinstance(outcome, LeftOut) else "Leave &out")
        tabs = {}
        for title, lines in lists_of(outcome).items():
            if lines.kept:
                unit = " cells" if lines is outcome.changed_cells else ""
                tabs[title] = f"{title}{unit} ({lines.count:,})"
        tabs[_COLUMNS] = "Columns and totals"
        self._titles = list(tabs)
        with QSignalBlocker(self.lists):
            replace_tabs(self.lists, tabs.values())
        self._show_list(0, "")

    def _open_column(self, position: int) -> None:
        outcome = self.outcome
        if outcome and self._titles[self.lists.currentIndex()] == _COLUMNS:
            name = list(outcome.pairs)[position]
            if outcome.changed_by_column[name]:
                self._only_column = name
                self.lists.setCurrentIndex(0)

    def _show_list(self, at: int, only_column: str) -> None:
        self._only_column = only_column
        self._listing.stop()
        if not self.outcome or at < 0:
            return
        if self._titles[at] == _COLUMNS:
            self.table.tint(())
            self.table.show_grid(self.outcome.columns_grid())
            self.foot.setText("Double-click a column to see its changed cells." if self.outcome.changed else "")
            return
        lines = lists_of(self.outcome)[self._titles[at]]
        are_cells = lines is self.outcome.changed_cells
        where = (len(lines.headings) - 3, only_column) if only_column and are_cells else None
        count = self.outcome.changed_by_column[only_column] if where else lines.count
        most = min(_MOST_LINES, _MOST_CELLS // len(lines.headings))
        self._listing.start(lambda _: lines.grid(most, where), partial(self._show_grid, count, are_cells))

    def _show_grid(self, count: int, are_cells: bool, grid: Grid) -> None:
        self.table.tint({(at, grid.headings[-1]) for at in range(len(grid.rows))} if are_cells else ())
        self.table.show_grid(grid)
        shortened = f"The first {len(grid.rows):,} of {count:,}. Save the differences for more."
        self.foot.setText(shortened if len(grid.rows) < count else "")
