"""The list of the Dictionary page: each table, and under it its columns."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent

from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import Absent, display, visible
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import column_icon, icon
from workbench.ui.painting import paint_badges, paint_icon, use_bold, write
from workbench.workspace.dictionary import ColumnLine, Line, TableLine
from workbench.workspace.document.document import Document

NAME, KEYS, FIGURES, DESCRIPTION = range(4)
_SHARES = 0.26, 0.21, 0.2
_INDENT = 14


def place_of(line: Line) -> tuple[int, str]:
    """Gives the position of the line's table, and its column's name, which is empty for a table's own line."""
    return (line.position, "") if isinstance(line, TableLine) else (line.owner.position, line.name)


def _two_lines(line: Line, column: int) -> tuple[str, str]:
    if isinstance(line, TableLine):
        return (visible(line.name), counted(len(line.columns), "column")) if column == NAME else (line.size, "")
    if column == NAME:
        return visible(line.name), " · ".join(filter(None, [line.column.type_name, line.semantic_type]))
    if line.owner.table.rows == 0:
        return "", ""
    figures = {"null": line.nulls, "distinct": line.distinct}
    counts = [f"{display(cell)} {word}" for word, cell in figures.items() if not isinstance(cell, Absent)]
    return " · ".join(counts), line.gist


class LinesList(PaintedList):
    opened = Signal(int, str)
    headings = ("Table and column", "Keys", "Figures", "Description")

    def __init__(self, document: Document) -> None:
        super().__init__("Dictionary")
        self._document = document
        self.lines: Sequence[Line] = ()
        self.editor = DescriptionEdit("Description", lines=3)
        self.editor.setParent(self.viewport())
        self.editor.hide()
        self.editor.finished.connect(self._close_editor)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 13)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)

    def show_lines(self, lines: Sequence[Line]) -> None:
        """The chosen line stays chosen."""
        chosen = place_of(self.lines[at]) if (at := self.currentIndex().row()) >= 0 else None
        self.lines = lines
        self.show_rows(len(lines), next((at for at, line in enumerate(lines) if place_of(line) == chosen), -1))

    def text(self, row: int, column: int) -> str:
        if row >= len(self.lines):
            return ""
        line = self.lines[row]
        if column in (KEYS, DESCRIPTION):
            return line.keys if column == KEYS else line.description
        is_marked = column == NAME and isinstance(line, ColumnLine) and line.column.personal
        return " · ".join(filter(None, [*_two_lines(line, column), "personal" if is_marked else ""]))

    def background(self, row: int, colours: Colours) -> str:
        return colours.window if isinstance(self.lines[row], TableLine) else colours.surface

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        line = self.lines[row]
        if column == NAME:
            self._paint_name(painter, box, line, colours)
        elif column == FIGURES:
            upper, lower = _two_lines(line, column)
            write(painter, self._half(box, 0) if lower else box, upper, colours.text)
            write(painter, self._half(box, 1), lower, colours.muted)
        elif text := self.text(row, column):
            self._paint_wrapped(painter, box, text, colours.text if column == DESCRIPTION else colours.muted)
        elif column == DESCRIPTION and row == self.currentIndex().row():
            write(painter, box, "Add a description", colours.accent)

    def _half(self, box: QRect, which: int) -> QRect:
        height = self.fontMetrics().height()
        return QRect(box.left(), box.center().y() + 1 + (which - 1) * height, box.width(), height)

    def _paint_name(self, painter: QPainter, box: QRect, line: Line, colours: Colours) -> None:
        name, about = _two_lines(line, NAME)
        is_column = isinstance(line, ColumnLine)
        if is_column:
            box = box.adjusted(_INDENT, 0, 0, 0)
        paint_icon(painter, box, column_icon(line.column) if isinstance(line, ColumnLine) else icon("table"))
        box = box.adjusted(24, 0, 0, 0)
        write(painter, self._half(box, 1), about, colours.muted)
        if not is_column:
            use_bold(painter)
        is_personal = isinstance(line, ColumnLine) and line.column.personal
        room_for_mark = self.fontMetrics().horizontalAdvance("personal") + 12 if is_personal else 0
        taken = write(painter, self._half(box, 0).adjusted(0, 0, -room_for_mark, 0), name, colours.text)
        if is_personal:
            paint_badges(painter, self._half(box, 0).adjusted(taken + 7, -2, 10, -2), ["personal"], colours)

    def _paint_wrapped(self, painter: QPainter, box: QRect, text: str, colour: str) -> None:
        """Writes the text on at most two lines, and shortens the second."""
        words = text[:600].split()
        fitting = 1
        while (
            fitting < len(words) and self.fontMetrics().horizontalAdvance(" ".join(words[: fitting + 1])) < box.width()
        ):
            fitting += 1
        rest = " ".join(words[fitting:])
        write(painter, self._half(box, 0) if rest else box, " ".join(words[:fitting]), colour)
        write(painter, self._half(box, 1), rest, colour)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_width(_SHARES)

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == DESCRIPTION:
            self._edit(index.row())

    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() != DESCRIPTION:
            self.opened.emit(*place_of(self.lines[index.row()]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if row >= 0 and event.key() == Qt.Key.Key_F2:
            self._edit(row)
        elif row >= 0 and event.key() in ENTER_KEYS:
            self.opened.emit(*place_of(self.lines[row]))
        else:
            super().keyPressEvent(event)

    def _edit(self, row: int) -> None:
        index = self.model().index(row, DESCRIPTION)
        self.scrollTo(index)
        box = self.visualRect(index)
        self.editor.show_description(self._document, *place_of(self.lines[row]))
        top = max(0, min(box.top(), self.viewport().height() - self.editor.height()))
        self.editor.setGeometry(box.left(), top, box.width() - 4, self.editor.height())
        self.editor.show()
        self.editor.setFocus()
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)

    def _close_editor(self) -> None:
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()
