"""The results of the navigator's search box. They lie over the page until one is opened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from workbench.charts.colours import Colours
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.search import Hit, Matched, folded
from workbench.model.selection import Source
from workbench.model.views import visible
from workbench.ui.controls import ENTER_KEYS, enable_if, keep_narrow
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.painting import write
from workbench.ui.widgets import Line, button, column, label, named, page_bar, tooltip
from workbench.workspace.tasks import Latest, Task, Tasks

if TYPE_CHECKING:
    from workbench.catalog.search import Results

_MOST_HITS = 300
_SOURCE, _MATCH = 2, 3  # among the list's columns
_LEAD = 15
_SHARES = 0.17, 0.23, 0.13, 0.11
_NOTHING = (
    "Nothing that has been profiled matches.\nA profile lists only some of a column's values, and none that are "
    "hidden. To look in every row, ask the source."
)


class HitsList(PaintedList):
    headings = ("Column", "Table", "Source", "Match", "")

    def __init__(self) -> None:
        super().__init__("Search results")
        self.hits: Sequence[Hit] = ()
        self.searched = ""

    def text(self, row: int, column: int) -> str:
        if row >= len(self.hits):
            return ""
        hit = self.hits[row]
        is_plain_already = hit.matched in (Matched.COLUMN, Matched.TABLE, Matched.PERSONAL, Matched.DESCRIPTION)
        detail = " ".join((hit.text if hit.matched is Matched.DESCRIPTION else hit.about).split())
        match = f"{hit.matched} name" if hit.matched in (Matched.COLUMN, Matched.TABLE) else hit.matched.value
        names = visible(hit.column) if hit.column else "", visible(hit.table), hit.source
        return (*names, match.capitalize(), detail if is_plain_already else visible(self._from_match(hit.text)))[column]

    def _from_match(self, text: str) -> str:
        """A long value is shown from a little before the place that matches."""
        start = folded(text).find(folded(self.searched)) - _LEAD
        return f"…{text[start:]}" if start > _LEAD else text

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        write(painter, box, self.text(row, column), colours.muted if column in (_SOURCE, _MATCH) else colours.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_width(_SHARES)


class SearchResults(QFrame):
    hit_wanted = Signal(object)
    holders_wanted = Signal(object, str)
    dismissed = Signal()

    def __init__(self, page: QWidget, tasks: Tasks) -> None:
        super().__init__(page)
        self._page = page
        self._searching = Latest(tasks, self)
        self._text = ""
        self._is_busy = False
        self._opens_first = False
        self._sources: Sequence[Source] = ()
        self.title = Line(look="heading")
        self.list = HitsList()
        self.list.clicked.connect(self._open)
        self.source = named(QComboBox(minimumContentsLength=14), "Source to ask")
        keep_narrow(self.source)
        self.ask = button("Which columns hold this value?", self._ask)
        close = button("Close", self.dismissed.emit)
        bar = page_bar(self.title, self.ask, label("in", "muted"), self.source, close, grow=self.title, padding=10)
        layout = column(bar, self.list, grow=self.list)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setProperty("look", "page")
        page.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._page.rect())
        return False

    def offer_sources(self, sources: Sequence[Source]) -> None:
        """Lists the sources that can be asked for a value, and proposes the first."""
        if sources != self._sources:
            self._sources = sources
            self.source.clear()
            for at, source in enumerate(sources):
                self.source.addItem(source.name)
                self.source.setItemData(at, tooltip(source.location), Qt.ItemDataRole.ToolTipRole)
        for control in (self.ask, self.source):
            enable_if(control, sources, "Profile a file or a database first.", "This reads the source.")

    def search(self, text: str) -> None:
        self._text = text
        self._opens_first = False
        self.setGeometry(self._page.rect())
        self.setVisible(bool(text.strip()))
        self.raise_()
        if not self._is_busy:  # a search is not started for every letter that is typed during one
            self._start()

    def _start(self) -> None:
        text = self._text
        self._is_busy = bool(text.strip())

        def work(task: Task) -> "Results":
            from workbench.catalog.search import search

            return search(text, _MOST_HITS)

        if self._is_busy:
            self._searching.start(work, partial(self._take, text), self._failed)
        else:
            self._show_hits((), "", "")

    def _take(self, text: str, results: "Results") -> None:
        self._is_busy = False
        if text != self._text:
            self._start()
            return
        count = ("The first " if results.has_more else "") + counted(len(results.hits), "result")
        self._show_hits(results.hits, f'{count} for "{text.strip()}"', _NOTHING)
        if self._opens_first:
            self.open_first()

    def _failed(self, error: WorkbenchError) -> None:
        self._is_busy = False
        self._show_hits((), "The search failed", str(error))

    def _show_hits(self, hits: Sequence[Hit], title: str, placeholder: str) -> None:
        self.title.setText(title)
        self.list.hits = hits
        self.list.searched = self._text.strip()
        self.list.placeholder = placeholder
        self.list.show_rows(len(hits), -1)
        self.list.scrollToTop()

    def go_to_first(self) -> None:
        self.list.setFocus()
        self.list.selectRow(0)

    def open_first(self) -> None:
        """Opens the first result, as soon as the search has one."""
        self._opens_first = self._is_busy
        if not self._is_busy and self.list.hits:
            self.hit_wanted.emit(self.list.hits[0])

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.hit_wanted.emit(self.list.hits[index.row()])

    def _ask(self) -> None:
        self.holders_wanted.emit(self._sources[self.source.currentIndex()], self._text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        elif event.key() in ENTER_KEYS and self.focusWidget() is self.list:
            self._open(self.list.currentIndex())
        else:
            super().keyPressEvent(event)
