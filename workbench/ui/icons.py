"""Icons, in the colours of the present theme. Names are those of Material Design Icons."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from workbench.charts.colours import colours_of
from workbench.model.history import Tone
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.ui.widgets import button, tooltip

# The icon's name, and the field of `Colours` that it is drawn in.
_TONES = {
    Tone.FAILURE: ("close-circle", "danger"),
    Tone.WARNING: ("alert", "warning"),
    Tone.UNCHECKED: ("help-circle", "warning"),
    Tone.NOTE: ("information-outline", "accent"),
    Tone.PASS: ("check-circle", "success"),
}
_KINDS = {
    Kind.TEXT: "format-letter-case",
    Kind.INTEGER: "pound",
    Kind.DECIMAL: "decimal",
    Kind.FLOAT: "decimal",
    Kind.BOOLEAN: "toggle-switch-outline",
    Kind.DATE: "calendar-outline",
    Kind.DATETIME: "calendar-clock-outline",
    Kind.TIME: "clock-outline",
    Kind.NESTED: "code-braces",
}


def icon(name: str, colour: str = "muted") -> QIcon:
    """`colour` is a field of `Colours`. Ask again when the palette changes."""
    return _drawn(name, getattr(colours_of(QApplication.palette()), colour))


@cache
def _drawn(name: str, colour: str) -> QIcon:
    import qtawesome  # which takes a fifth of a second, and so waits until the window is up

    drawn: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour)
    return drawn


def tone_icon(tone: Tone) -> QIcon:
    return icon(*_TONES[tone])


class Iconed(QObject):
    """Keeps a button's or a label's icon in the colours of the theme."""

    def __init__(self, widget: QPushButton | QLabel, draw: Callable[[], QIcon]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._draw = draw
        widget.installEventFilter(self)
        self.redraw()

    @classmethod
    def button(
        cls, text: str, name: str, action: Callable[[], object] | None, look: str = "", colour: str = "text"
    ) -> QPushButton:
        widget = button(text, action, look)
        cls(widget, partial(icon, name, colour))
        return widget

    @classmethod
    def tone(cls, tone: Tone) -> QLabel:
        widget = QLabel()
        cls(widget, partial(tone_icon, tone))
        return widget

    def redraw(self) -> None:
        if isinstance(self._widget, QLabel):
            self._widget.setPixmap(self._draw().pixmap(16, 16))
        else:
            self._widget.setIcon(self._draw())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.PaletteChange:
            self.redraw()
        return False


class VerdictButton(QPushButton):
    """A verdict in a few words, in its colour and with its icon."""

    def __init__(self, explain: Callable[[], object] | None) -> None:
        super().__init__()
        self._tone = Tone.NOTE
        self._icon = Iconed(self, lambda: tone_icon(self._tone))
        self.setProperty("look", "verdict")
        if explain:
            self.clicked.connect(lambda: explain())
        else:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def say(self, tone: Tone, words: str, reason: str) -> None:
        self._tone = tone
        self.setProperty("tone", tone_colour(tone))
        self.style().polish(self)
        self.setText(words)
        self.setToolTip(tooltip(reason))
        self._icon.redraw()


def tone_colour(tone: Tone) -> str:
    """Names the field of `Colours` in which this tone is drawn."""
    return _TONES[tone][1]


def column_icon(column: Column) -> QIcon:
    return icon(_KINDS.get(column.measured_kind, "cube-outline"))
