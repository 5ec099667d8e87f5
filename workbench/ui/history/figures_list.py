"""Every column's figures: the earlier one in grey, and the later one below it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent

from workbench.changes.side_by_side import FIGURES, ColumnFigures
from workbench.changes.wording import exact, rounded
from workbench.charts.colours import Colours
from workbench.model.views import HIDDEN, Absent, Cell, Datum, display
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import tone_icon
from workbench.ui.painting import LEFT, RIGHT, paint_icon, use_bold, write

NAME, WHEN, TYPE = range(3)
_FIRST_FIGURE = TYPE
_MOST_MEASURED = 200  # lines
_LONGEST_NAME = 40  # characters
_LONGEST_FIGURE = 20
_AROUND_A_NAME = 56  # pixels, with its icon
_AROUND_A_FIGURE = 18
_LEAST_FOR_NAMES = 0.2  # of the width


def figure_text(cell: Cell) -> str:
    if isinstance(cell, Absent):
        return cell.reason if cell == HIDDEN else "–"
    if isinstance(cell, Datum) and cell.text and cell.kind.is_number:
        return rounded(float(cell.text)) if cell.derived else exact(cell.text, cell.kind)
    return display(cell).removesuffix(" 00:00:00")


class FiguresList(PaintedList):
    headings = ("Column", "", *(figure.title() for figure in FIGURES))
    figures = tuple(range(TYPE + 1, len(headings)))

    def __init__(self) -> None:
        super().__init__("Figures before and after")
        self.lines: list[ColumnFigures] = []
        self._needs = self._needed_widths()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 14)

    @property
    def chosen(self) -> ColumnFigures | None:
        at = self.currentIndex().row()
        return self.lines[at] if 0 <= at < len(self.lines) else None

    def show_lines(self, lines: list[ColumnFigures]) -> None:
        chosen = self.chosen
        self.lines = lines
        self.show_rows(len(lines), next((at for at, line in enumerate(lines) if line is chosen), -1))
        self._needs = self._needed_widths()
        self._fit_columns()

    def _texts(self, line: ColumnFigures, column: int) -> tuple[str, str]:
        if column == WHEN:
            return "before", "after"
        figure = FIGURES[column - _FIRST_FIGURE]
        return figure_text(line.before[figure]), figure_text(line.after[figure])

    def text(self, row: int, column: int) -> str:
        if row >= len(self.lines) or column == WHEN:
            return ""
        line = self.lines[row]
        return line.title if column == NAME else "{} before, {} after".format(*self._texts(line, column))

    def inner(self, box: QRect, column: int) -> QRect:
        if column == NAME:
            return super().inner(box, column)
        return box.adjusted(8 if column == TYPE else 3, 0, -8, -1)

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        line = self.lines[row]
        height = painter.fontMetrics().height() + 2
        upper = QRect(box.left(), box.center().y() - height + 1, box.width(), height)
        lower = upper.translated(0, height)
        if column == NAME:
            if line.severity:
                paint_icon(painter, box, tone_icon(line.severity.tone))
            indent = 22 if line.severity else 0
            if line.table:
                write(painter, upper.adjusted(indent, 0, 0, 0), display(line.table), colours.muted)
            write(painter, (lower if line.table else box).adjusted(indent, 0, 0, 0), display(line.name), colours.text)
            return
        before, after = self._texts(line, column)
        side = RIGHT if column in self.figures else LEFT
        is_news = column != WHEN and before != after
        write(painter, upper, before, colours.muted, side)
        if is_news and FIGURES[column - _FIRST_FIGURE] in line.marked:
            painter.fillRect(lower.adjusted(-2, 0, 3, 0), QColor(colours.warning_tint))
            use_bold(painter)
        write(painter, lower, after, colours.text if is_news else colours.muted, side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _needed_widths(self) -> list[int]:
        """Measures in bold, as the headings and the marked figures are written."""
        bold = self.font()
        bold.setBold(True)
        advance = QFontMetrics(bold).horizontalAdvance
        lines = self.lines[:_MOST_MEASURED]
        names = (text[:_LONGEST_NAME] for line in lines for text in (line.table, line.name))
        widths = [max(map(self.fontMetrics().horizontalAdvance, ["Column", *names])) + _AROUND_A_NAME]
        for column in range(WHEN, len(self.headings)):
            texts = (text[:_LONGEST_FIGURE] for line in lines for text in self._texts(line, column))
            widths.append(max(map(advance, [self.headings[column], *texts])) + _AROUND_A_FIGURE)
        return widths

    def _fit_columns(self) -> None:
        """Each column gets what its texts need. Names give way down to their least share, and then it scrolls."""
        name, *others = self._needs
        room = self.viewport().width()
        name = min(name, max(room - sum(others), int(_LEAST_FOR_NAMES * room)))
        spare = max(0, room - name - sum(others)) // len(self.headings)
        widths = [width + spare for width in others]
        for at, width in enumerate([max(name, room - sum(widths)), *widths]):
            self.setColumnWidth(at, width)
