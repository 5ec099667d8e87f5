"""How one line of the navigator looks."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from workbench.charts.colours import Colours
from workbench.ui.icons import icon, tone_icon
from workbench.ui.painting import LEFT, RIGHT
from workbench.workspace.navigator.entries import Entry, Role

_ICON = 18
_INDENT = 14
_PADDING = 6
_ICONS = {
    Role.FILE: "file-table-outline",
    Role.CONNECTION: "database-outline",
    Role.SCHEMA: "folder-outline",
    Role.TABLE: "table",
    Role.VIEW: "table-eye",
    Role.LIST_TABLES: "sync",
    Role.TYPES: "tag-outline",
    Role.RULES: "function-variant",
}


@dataclass(frozen=True)
class LineState:
    depth: int  # 0 for a section and for what is directly in it
    is_open: bool
    is_marked: bool  # its profile is in the tab in front
    is_hovered: bool
    has_focus: bool
    is_waiting: bool


def line_height(entry: Entry, text_height: int) -> int:
    return text_height + (21 if entry.role is Role.SECTION else 12)


def text_start(depth: int) -> int:
    return _PADDING + depth * _INDENT + _ICON + _PADDING


def paint_line(painter: QPainter, box: QRect, entry: Entry, state: LineState, colours: Colours) -> None:
    if entry.role is Role.SECTION:
        box = box.adjusted(0, 10, 0, 0)
    _paint_ground(painter, box, state, colours)
    box = box.adjusted(_PADDING, 0, -_PADDING, 0)
    box.setRight(_paint_end(painter, box, entry, state, colours))
    box.setLeft(box.left() + state.depth * _INDENT)
    if name := _icon_name(entry, state):
        colour = "accent" if entry.role is Role.LIST_TABLES else "muted"
        icon(name, colour).paint(painter, _square(box, box.left()))
        box.setLeft(box.left() + _ICON + _PADDING)
    _paint_name(painter, box, entry, state, colours)


def _square(box: QRect, left: int) -> QRect:
    return QRect(left, box.top() + (box.height() - _ICON) // 2, _ICON, _ICON)


def _chevron(state: LineState) -> str:
    return "chevron-down" if state.is_open else "chevron-right"


def _icon_name(entry: Entry, state: LineState) -> str:
    if entry.role in (Role.CONNECTION, Role.SCHEMA) and (state.is_hovered or state.has_focus):
        return _chevron(state)
    if entry.role is Role.CONNECTION and entry.source and entry.source.kind in ("hdfs", "hive"):
        return "server-network"
    return _ICONS.get(entry.role, "")


def _paint_ground(painter: QPainter, box: QRect, state: LineState, colours: Colours) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colours.accent) if state.has_focus else Qt.GlobalColor.transparent)
    if state.is_marked:
        painter.setBrush(QColor(colours.tint))
    else:
        painter.setBrush(QColor(colours.rule if state.is_hovered else "transparent"))
    painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _paint_end(painter: QPainter, box: QRect, entry: Entry, state: LineState, colours: Colours) -> int:
    """Paints the verdict, and how much a closed entry holds. Returns where the room for the name ends."""
    box = QRect(box)
    is_open_schema = entry.role is Role.SCHEMA and state.is_open
    last = _square(box, box.right() - _ICON + 1)
    if entry.tone and not is_open_schema:
        tone_icon(entry.tone).paint(painter, last)
        box.setRight(last.left() - _PADDING)
    elif entry.role is Role.SECTION and state.is_hovered:
        icon(_chevron(state)).paint(painter, last)
        box.setRight(last.left() - _PADDING)
    if entry.role in (Role.SECTION, Role.SCHEMA) and not state.is_open:
        count = f"{sum(child.role is not Role.HINT for child in entry.children):,}"
        painter.setPen(QColor(colours.muted))
        painter.drawText(box, RIGHT, count)
        box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(count) - _PADDING)
    return box.right()


def _paint_name(painter: QPainter, box: QRect, entry: Entry, state: LineState, colours: Colours) -> None:
    font = painter.font()
    text = "Connecting…" if state.is_waiting else entry.name.replace("\n", " ")
    if entry.role is Role.SECTION:
        font.setPointSizeF(font.pointSizeF() * 0.85)
        font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setBold(state.is_marked or entry.role is Role.SECTION)
    special = {Role.SECTION: colours.muted, Role.HINT: colours.muted, Role.LIST_TABLES: colours.accent}
    painter.setFont(font)
    painter.setPen(QColor(special.get(entry.role, colours.text)))
    painter.drawText(box, LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, box.width()))
