"""The grid's headers: each column's name, type, quality bar and small chart, and each row's line."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QToolTip

from workbench.charts.colours import colours_of
from workbench.model.views import visible
from workbench.tables.engine import Order
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.minicharts import BAR_HEIGHT, Charts, Picking, is_over_a_chart
from workbench.ui.exploring.rows_model import RowsModel
from workbench.ui.icons import icon
from workbench.ui.painting import PADDING, RIGHT, use_bold, write
from workbench.ui.widgets import tooltip
from workbench.workspace.exploring.column_lines import ColumnLines

_CHART_HEIGHT = 30
_ARROW = 18
_GRIP = 4  # at a column's edge, for making it wider


class ColumnHeader(QHeaderView):
    menu_wanted = Signal(int, QPoint)

    def __init__(self, actions: Actions, model: RowsModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._exploration = actions.exploration
        self._rows = model
        self.lines: ColumnLines | None = None
        self._picking = Picking(actions.pick, self.viewport().update)
        self.setMouseTracking(True)

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().height() + BAR_HEIGHT + _CHART_HEIGHT + 25)

    def box(self, section: int) -> QRect:
        return QRect(self.sectionViewportPosition(section), 0, self.sectionSize(section), self.height())

    def arrow_box(self, section: int) -> QRect:
        return QRect(self.box(section).right() - _ARROW - _GRIP, 5, _ARROW, _ARROW)

    def charts(self, section: int) -> Charts | None:
        name = self._rows.columns[section] if 0 <= section < len(self._rows.columns) else None
        if self.lines is None or name is None or not self.lines.has(name):
            return None
        box = QRectF(self.box(section)).adjusted(PADDING, 0, -PADDING, 0)
        quality = QRectF(box.left(), 2 * self.fontMetrics().height() + 11, box.width(), BAR_HEIGHT)
        return Charts(
            self.lines.of(name), quality, QRectF(box.left(), quality.bottom() + 6, box.width(), _CHART_HEIGHT)
        )

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = colours_of(self.palette())
        name = self._rows.columns[section]
        height = self.fontMetrics().height()
        painter.fillRect(rect, QColor(colours.line))
        painter.fillRect(rect.adjusted(0, 0, 0, -1), QColor(colours.rule))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.surface))
        order = self._exploration.order
        sign = ""
        if order and order.column == name:
            sign = "↓ " if order.descending else "↑ "
        painter.save()
        use_bold(painter)
        title = QRect(rect.left() + PADDING, 6, rect.width() - PADDING - _ARROW - _GRIP, height)
        write(painter, title, sign + visible(name), colours.accent if sign else colours.text)
        painter.restore()
        icon("menu-down").paint(painter, self.arrow_box(section))
        if charts := self.charts(section):
            kind = charts.line.type_name or charts.line.column.type_name
            write(painter, QRect(title.left(), 7 + height, rect.width() - 2 * PADDING, height), kind, colours.muted)
            charts.paint(painter, colours, self._picking.dragged(name))

    def _is_at_an_edge(self, point: QPoint) -> bool:
        box = self.box(self.logicalIndexAt(point))
        return not box.adjusted(_GRIP, 0, -_GRIP, 0).contains(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        if section < 0 or self._is_at_an_edge(point):
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.RightButton or self.arrow_box(section).contains(point):
            self.menu_wanted.emit(section, self.mapToGlobal(point))
        elif point.y() < 2 * self.fontMetrics().height() + 6:
            self.sort_by(section)
        elif self.lines:
            self._picking.press(event, self.charts(section), self.lines)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def sort_by(self, section: int) -> None:
        """Sorts by the column ascending, the next time descending, and the third time not at all."""
        name = self._rows.columns[section]
        cycle = {Order(name): Order(name, descending=True), Order(name, descending=True): None}
        order = self._exploration.order
        self._exploration.sort(cycle[order] if order in cycle else Order(name))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._picking.move(event):
            super().mouseMoveEvent(event)
        is_over = is_over_a_chart(self.charts(self.logicalIndexAt(event.position().toPoint())), event.position())
        if is_over:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._picking.release(event):
            super().mouseReleaseEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (charts := self.charts(self.logicalIndexAt(event.pos()))):
            text = charts.describe(QPointF(event.pos())) or f"{charts.line.column.name}\nClick to sort."
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)


class LineHeader(QHeaderView):
    """A line is tinted if its whole row has a defect, as a copy has."""

    def __init__(self, model: RowsModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._rows = model
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(self.fontMetrics().height() + 12)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("9999999") + 16, 10)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = colours_of(self.palette())
        text, defects = self._rows.line(section)
        painter.fillRect(rect, QColor(colours.rule))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.danger_tint if defects else colours.surface))
        write(painter, rect.adjusted(2, 0, -8, 0), text, colours.muted, RIGHT)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.logicalIndexAt(event.pos())) >= 0:
            QToolTip.showText(
                event.globalPos(), tooltip("\n".join(defect.reason for defect in self._rows.line(row)[1])), self
            )
            return True
        return super().viewportEvent(event)
