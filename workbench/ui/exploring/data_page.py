"""Which rows, and why those?"""

from functools import partial

from PySide6.QtWidgets import QMenu

from workbench.ui import dialogs
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.apart_pane import ApartPane
from workbench.ui.exploring.filter_bar import FilterBar
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import beside
from workbench.ui.exploring.rows_grid import RowsGrid
from workbench.ui.widgets import button
from workbench.workspace.exploring.column_lines import ColumnLines
from workbench.workspace.exploring.copying import chip_for_search
from workbench.workspace.exploring.exploration import Need
from workbench.workspace.exploring.selection import Selection
from workbench.workspace.tasks import Latest


class DataPage(Page):
    needs = Need.ROWS | Need.TRAITS

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = exploration = actions.exploration
        self._document = exploration.document
        self._revealed = Selection()
        self.search = finder(self, "Find a value")
        self.search.returnPressed.connect(self._find)
        self.rows_button = button("These &rows", look="menu")
        menu = QMenu(self.rows_button)
        menu.addAction("&Chart…", lambda: actions.chart(self._charted()))
        menu.addAction("Export as CS&V…", partial(self.export, "CSV (*.csv)", "rows.csv"))
        menu.addAction("Export as &Excel…", partial(self.export, "Excel (*.xlsx)", "rows.xlsx"))
        self.rows_button.setMenu(menu)
        hint = "Click any bar or value to select its rows"
        self.bar = FilterBar(actions, hint, self.rows_button, self.search, has_charts=True)
        self.grid = RowsGrid(actions)
        self.apart = ApartPane(actions)
        self.setLayout(self.stacked(self.bar, beside(self.grid, self.apart, 320)))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        exploration = self._exploration
        glance = exploration.glance
        lines = ColumnLines(exploration)
        self.bar.refresh()
        without_rows = "The rows could not be read." if exploration.problem else "Waiting for the source…"
        self.grid.placeholder = "No rows." if glance else without_rows
        self.grid.searched = next((chip.searched for chip in exploration.selection.chips if chip.searched), "")
        self.grid.show_sheet(glance.sheet if glance else None, lines)
        if glance and glance.selection != self._revealed:
            self._revealed = glance.selection
            if glance.selection:
                self.grid.reveal_chip(glance.selection.chips[-1])
        if lines.table.columns:
            self.apart.refresh(lines)
        self.rows_button.setEnabled(bool(glance and glance.rows))
        self.search.setEnabled(exploration.is_possible)

    def _charted(self) -> str:
        """Names the column to chart: the one that the cursor is in, or else the one that the rows are split by."""
        index = self.grid.currentIndex()
        return self.grid.rows.columns[index.column()] if index.isValid() else self.apart.split_box.currentText()

    def _find(self) -> None:
        if text := self.search.text():
            self.search.clear()
            self._actions.pick(chip_for_search(self._document.table.columns, text), False)

    def export(self, file_filter: str, suggestion: str) -> None:
        if not (path := dialogs.file_to_save(self, "Export rows", suggestion, file_filter)):
            return
        notice = self._actions.notice
        hiding = self._document.export_hiding
        saved = f"Saved {path}. Values are hidden as in your last export." if hiding else f"Saved {path}."
        writing = self._document.asker(self)
        selection = self._exploration.selection
        notice.say(f"Writing {path.name}…", actions={"Stop": partial(self._stop, writing)})
        work = partial(self._document.rows().export, selection.condition, self._exploration.order, path, hiding)
        writing.start(work, lambda _: notice.say(saved), notice.show_error)

    def _stop(self, writing: Latest) -> None:
        writing.stop()
        self._actions.notice.hide()
