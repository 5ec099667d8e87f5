"""A line for each column, with its quality bar and its small chart."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from workbench.charts.colours import Colours
from workbench.formats import delimited_text
from workbench.model.views import visible
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.exploring.actions import Actions, fill_column_menu
from workbench.ui.exploring.minicharts import BAR_HEIGHT, Charts, Picking, is_over_a_chart
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import column_icon
from workbench.ui.painting import paint_badges, paint_icon, write
from workbench.ui.widgets import tooltip
from workbench.workspace.exploring.column_lines import ColumnLines

NAME, QUALITY, CHART, EMPTY, DISTINCT, GIST = range(6)
_ROOM_FOR_BADGES = 120


class ColumnsList(PaintedList):
    headings = ("Column", "Valid, invalid, empty", "Distribution", "Empty", "Distinct", "")
    figures = (EMPTY, DISTINCT)

    def __init__(self, actions: Actions) -> None:
        super().__init__("Columns")
        self._actions = actions
        self.lines: ColumnLines | None = None
        self.names: list[str] = []
        self._picking = Picking(actions.pick, self.viewport().update)
        self.setMouseTracking(True)

    @property
    def chosen(self) -> str:
        return self.names[self.currentIndex().row()] if self.currentIndex().isValid() else ""

    def show_lines(self, lines: ColumnLines, names: list[str], chosen: str) -> None:
        self.lines = lines
        if names != self.names:
            self.names = names
            self._size_columns()
        self.show_rows(len(names), names.index(chosen) if chosen in names else -1)

    def text(self, row: int, column: int) -> str:
        if self.lines is None or row >= len(self.names):
            return ""
        line = self.lines.of(self.names[row])
        name = " · ".join(
            filter(None, [visible(line.column.name), line.column.type_name, line.type_name, *line.badges])
        )
        chart = ""
        if line.facet.heights:
            chart = "Histogram" if line.facet.bins else "Commonest values"
        return (name, line.describe_segments(), chart, line.empty, line.distinct, line.gist)[column]

    def charts(self, row: int) -> Charts | None:
        if self.lines is None or not 0 <= row < len(self.names):
            return None
        quality, chart = (
            QRectF(self.inner(self.visualRect(self.model().index(row, at)), at)) for at in (QUALITY, CHART)
        )
        quality = QRectF(quality.left(), quality.center().y() - BAR_HEIGHT / 2, quality.width(), BAR_HEIGHT)
        return Charts(self.lines.of(self.names[row]), quality, chart.adjusted(0, 5, 0, -5), widest_bar=16)

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        if column == QUALITY and (charts := self.charts(row)):
            replace(charts, chart=QRectF()).paint(painter, colours)
        elif column == CHART and (charts := self.charts(row)):
            replace(charts, quality=QRectF()).paint(painter, colours, self._picking.dragged(self.names[row]))
        elif column == NAME and self.lines:
            line = self.lines.of(self.names[row])
            paint_icon(painter, box, column_icon(line.column))
            taken = 24 + write(painter, box.adjusted(24, 0, 0, 0), visible(line.column.name), colours.text)
            paint_badges(
                painter, box.adjusted(taken + 7, 0, 8, 0), [*line.badges, *filter(None, [line.type_name])], colours
            )
        elif column == GIST:
            write(painter, box, self.text(row, column), colours.muted)
        else:
            super().paint_cell(painter, box, row, column, colours)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        room = self.viewport().width()
        width_of = self.fontMetrics().horizontalAdvance
        widths = {
            QUALITY: width_of(self.headings[QUALITY]) + 22,
            CHART: min(150, room // 5),
            EMPTY: width_of(">99.9%") + 22,
            DISTINCT: width_of("1,000,000") + 22,
        }
        rest = room - sum(widths.values())
        longest = max(self.names, key=len, default="")
        for_names = max(rest * 0.42, min(rest * 0.62, width_of(longest) + _ROOM_FOR_BADGES))
        widths[GIST] = 0 if rest < 290 else int(rest - for_names)
        for at, width in (widths | {NAME: rest - widths[GIST]}).items():
            self.setColumnWidth(at, width)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would choose the first column, whose pane would then cover what needs a look."""
        self.viewport().update()

    def _charts_at(self, point: QPointF) -> Charts | None:
        return self.charts(self.rowAt(int(point.y())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (self.lines and self._picking.press(event, self._charts_at(event.position()), self.lines)):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_over = is_over_a_chart(self._charts_at(event.position()), event.position())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_over else Qt.CursorShape.ArrowCursor)
        if not self._picking.move(event) and not is_over:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._picking.release(event):
            super().mouseReleaseEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        charts = self._charts_at(QPointF(event.pos())) if isinstance(event, QHelpEvent) else None
        if isinstance(event, QHelpEvent) and charts and (text := charts.describe(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() == Qt.Key.Key_Escape:
            self.setCurrentIndex(QModelIndex())
        elif event.key() in ENTER_KEYS and (menu := self.menu_for(self.chosen)):
            menu.popup(self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if menu := self.menu_for(self.chosen):
            menu.popup(event.globalPos())

    def menu_for(self, name: str) -> QMenu | None:
        if not (name and self.lines):
            return None
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        fill_column_menu(menu, self._actions, self.lines, name, sorts=False)
        menu.addAction("Co&py this list", self._copy)
        return menu

    def _copy(self) -> None:
        shown = (NAME, QUALITY, EMPTY, DISTINCT, GIST)
        rows = [[self.text(row, at) for at in shown] for row in range(len(self.names))]
        QApplication.clipboard().setText(delimited_text.to_text([self.headings[at] for at in shown], rows, "\t", "\n"))
