"""Icons, in the colours of the present theme. Names are those of Material Design Icons."""

from functools import cache

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench.charts.colours import colours_of
from workbench.model.history import Tone
from workbench.model.report import Column
from workbench.model.values import Kind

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

    found: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour)
    return found


def tone_icon(tone: Tone) -> QIcon:
    return icon(*_TONES[tone])


def tone_colour(tone: Tone) -> str:
    """A field of `Colours`."""
    return _TONES[tone][1]


def column_icon(column: Column) -> QIcon:
    return icon(_KINDS.get(column.measured_kind, "cube-outline"))
