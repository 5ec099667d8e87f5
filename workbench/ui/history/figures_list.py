"""Every column's figures: the earlier one in grey, and the later one below it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from workbench.changes.change import Figure
from workbench.changes.side_by_side import FIGURES, ColumnFigures
from workbench.changes.wording import exact, rounded
from workbench.charts.colours import Colours
from workbench.model.views import HIDDEN, Absent, Cell, Datum, display
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import tone_icon
from workbench.ui.painting import LEFT, RIGHT, paint_icon, use_bold, write

NAME, WHEN, TYPE = range(3)
_FIRST_FIGURE = TYPE
_WEIGHTS = {Figure.TYPE: 8, Figure.NULLS: 7, Figure.DISTINCT: 8, Figure.MEAN: 8, Figure.TOTAL: 12}
_USUAL_WEIGHT = 10
_NAME_WEIGHT = 13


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
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 14)

    @property
    def chosen(self) -> ColumnFigures | None:
        at = self.currentIndex().row()
        return self.lines[at] if 0 <= at < len(self.lines) else None

    def show_lines(self, lines: list[ColumnFigures]) -> None:
        chosen = self.chosen
        self.lines = lines
        self.show_rows(len(lines), next((at for at, line in enumerate(lines) if line is chosen), -1))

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
        when = self.fontMetrics().horizontalAdvance("before") + 16
        weights = [_WEIGHTS.get(figure, _USUAL_WEIGHT) for figure in FIGURES]
        unit = (self.viewport().width() - when) / (sum(weights) + _NAME_WEIGHT)
        widths = [when, *(int(unit * weight) for weight in weights)]
        for at, width in enumerate([self.viewport().width() - sum(widths), *widths]):
            self.setColumnWidth(at, width)
