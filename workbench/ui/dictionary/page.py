"""What is in this database, and what does each column mean?"""

from collections.abc import Callable

from workbench.model.names import counted
from workbench.model.results import Meaning
from workbench.ui.controls import exclusive_group
from workbench.ui.dictionary.lines_list import LinesList
from workbench.ui.exploring.page import Page, finder
from workbench.ui.widgets import Line, button, page_bar
from workbench.workspace.dictionary import ColumnLine, TableLine, matching, table_lines
from workbench.workspace.document.document import Document

_HINT = "Click a description to edit it, or double-click a name to open it."


class DictionaryPage(Page):
    follows_the_selection = False

    def __init__(self, document: Document, open_column: Callable[[int, str], object]) -> None:
        super().__init__()
        self._document = document
        self._tables: list[TableLine] = []
        self.everything = button("All", look="chip")
        self.personal = button("Personal data", look="chip")
        exclusive_group(self, (self.everything, self.personal))
        self.count = Line(look="muted")
        self.search = finder(self, "Find a name, type or description")
        self.search.setFixedWidth(260)
        self.list = LinesList(document)
        self.list.opened.connect(open_column)
        self.personal.toggled.connect(self._filter_anew)
        self.search.textChanged.connect(self._filter_anew)
        bar = page_bar(self.everything, self.personal, self.count, self.search, grow=self.count)
        self.setLayout(self.stacked(bar, self.list))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        report = self._document.report
        self._tables = table_lines(report, list(map(self._document.decisions.of, range(len(report.tables)))))
        self._filter()

    def _filter_anew(self) -> None:
        self._filter()
        self.list.scrollToTop()

    def _filter(self) -> None:
        lines = matching(self._tables, self.search.text(), self.personal.isChecked())
        columns = sum(isinstance(line, ColumnLine) for line in lines)
        self.count.setText(
            f"{counted(columns, 'column')} in {counted(len(lines) - columns, 'table')}. {self._remark()}"
        )
        self.list.placeholder = "Nothing matches."
        self.list.show_lines(lines)

    def _remark(self) -> str:
        if not self.personal.isChecked():
            return _HINT
        if not any(line.table.all(Meaning) for line in self._tables):
            return "No semantic types were found, so this goes by names and comments alone."
        return "The mark is a guess from names, comments and values."
