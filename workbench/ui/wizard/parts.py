"""Pieces of layout that the steps share."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QFormLayout, QLayout, QScrollArea, QWidget

from workbench.charts.colours import colours_of
from workbench.model.names import counted
from workbench.ui.controls import make_unobtrusive
from workbench.ui.painting import LEFT
from workbench.ui.widgets import frame, label
from workbench.ui.wizard.draft import Draft
from workbench.workspace import browse
from workbench.workspace.tasks import Tasks

_PREVIEW_SIZES = (20, 100, 500, 1000, 5000)


class Hairline(QWidget):
    def __init__(self, upright: bool = False) -> None:
        super().__init__()
        if upright:
            self.setFixedWidth(1)
        else:
            self.setFixedHeight(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours_of(self.palette()).line))


class Glyph(QWidget):
    """An icon beside a text. It asks for the icon as it paints, and so follows the theme."""

    def __init__(self, icon: Callable[[], QIcon], size: int = 18) -> None:
        super().__init__()
        self.icon = icon
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.icon().paint(painter, self.rect())


class SidePane(QScrollArea):
    """A form that scrolls on a small screen. The wheel scrolls it, and changes none of its fields."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        make_unobtrusive(self)
        layout.setContentsMargins(0, 0, 6, 0)
        self.setWidget(content := frame(layout))
        for field in (*content.findChildren(QComboBox), *content.findChildren(QAbstractSpinBox)):
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox | QAbstractSpinBox):
            event.ignore()
            return True
        return super().eventFilter(watched, event)


def form_layout() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setHorizontalSpacing(12)
    form.setVerticalSpacing(7)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(LEFT)
    return form


def add_field(form: QFormLayout, caption: str, field: QWidget, line: QLayout | None = None) -> None:
    """Adds a captioned field to the form. If the field has neighbours, `line` is the layout that holds them all."""
    text = label(caption, "muted")
    text.setBuddy(field)
    if not field.accessibleName():
        field.setAccessibleName(caption.replace("&", ""))
    if line:
        form.addRow(text, line)
    else:
        form.addRow(text, field)


class PreviewSize(QComboBox):
    """How many rows a preview shows. The choice is kept for later."""

    chosen = Signal()

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__()
        self._draft = draft
        self._tasks = tasks
        self.setAccessibleName("Rows in the preview")
        self.setToolTip("The number of rows in the preview. It does not limit what is profiled.")
        for size in _PREVIEW_SIZES:
            self.addItem(f"Show {counted(size, 'row')}", size)
        self.activated.connect(self._activated)

    def refresh(self) -> None:
        self.setCurrentIndex(self.findData(self._draft.preview_rows))

    def _activated(self) -> None:
        rows = self._draft.preview_rows = self.currentData()
        self._tasks.start(self, lambda task: browse.store_preview_size(rows))
        self.chosen.emit()
