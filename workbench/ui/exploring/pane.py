"""The pane at the right of a page, and the lists that panes are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QSplitter, QToolTip, QWidget

from workbench.charts.colours import colours_of
from workbench.model.history import Tone
from workbench.ui.exploring.minicharts import widens
from workbench.ui.exploring.painted_list import RIGHT, write
from workbench.ui.icons import Iconed
from workbench.ui.widgets import STRETCH, Part, column, frame, label, row, tooltip

_WIDTH = 350
_NARROWEST = 285


class Pane(QScrollArea):
    def __init__(self, *parts: Part, look: str = "pane") -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = frame(column(*parts, STRETCH, margin=16), look)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(content)
        self.setMinimumWidth(_NARROWEST)


def beside(body: QWidget, pane: QWidget, width: int = _WIDTH) -> QSplitter:
    both = QSplitter(childrenCollapsible=False, handleWidth=1)
    for at, part in enumerate((body, pane)):
        both.addWidget(part)
        both.setStretchFactor(at, (7, 3)[at])
    both.setSizes([1190 - width, width])
    return both


class Entry(QFrame):
    """A check in a few lines, which opens when it is clicked."""

    def __init__(self, tone: Tone, title: str, remark: str, opened: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("look", "entry")
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._opened = opened
        words = column(label(title[:300], wrap=True), *([label(remark[:300], "small", wrap=True)] if remark else []))
        words.setSpacing(2)
        layout = row(column(Iconed.tone(tone), STRETCH), words, grow=words)
        layout.setContentsMargins(0, 3, 0, 8)
        self.setLayout(layout)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._opened()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._opened()
        else:
            super().keyPressEvent(event)


@dataclass(frozen=True)
class Share:
    """`part` is drawn over `whole`, each as a share of the full width."""

    label: str
    part: float
    figure: str
    whole: float = 0
    remark: str = ""
    pick: Callable[[bool], object] | None = None  # with whether it widens its chart's chip


class ShareBars(QWidget):
    """A label, a bar and a figure on each line. Arrow keys and Enter pick a line, as a click does."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.shares: Sequence[Share] = ()
        self._current = 0
        self.show_shares(())

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 9

    def show_shares(self, shares: Sequence[Share]) -> None:
        self.shares = shares
        self._current = min(self._current, max(0, len(shares) - 1))
        can_pick = any(own.pick for own in shares)
        self.setAccessibleName(self._name)
        self.setAccessibleDescription("; ".join(f"{own.label}: {own.figure}" for own in shares))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if can_pick else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if can_pick else Qt.CursorShape.ArrowCursor)
        self.setFixedHeight(self._line * len(shares))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self._line * len(self.shares))

    def line_box(self, at: int) -> QRect:
        return QRect(0, at * self._line, self.width(), self._line)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        figure = max((self.fontMetrics().horizontalAdvance(own.figure) for own in self.shares), default=0)
        figure = max(figure, self.fontMetrics().horizontalAdvance(">99.9%")) + 8
        words = int((self.width() - figure) * 0.58)
        room = self.width() - figure - words - 6
        with QPainter(self) as painter:
            for at, own in enumerate(self.shares):
                box = self.line_box(at)
                if self.hasFocus() and at == self._current:
                    painter.fillRect(box, QColor(colours.tint))
                write(painter, QRect(0, box.top(), words, box.height()), own.label, colours.text)
                for share, colour in ((own.whole, colours.faint), (own.part, colours.accent)):
                    if share:
                        painter.fillRect(
                            QRectF(words + 6, box.center().y() - 4, max(2, room * min(1, share)), 10), QColor(colour)
                        )
                write(painter, box, own.figure, colours.text, RIGHT)

    def _at(self, y: float) -> Share | None:
        at = int(y // self._line)
        return self.shares[at] if 0 <= at < len(self.shares) else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (own := self._at(event.position().y())) and own.pick:
            own.pick(widens(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self._current = (self._current + step) % max(1, len(self.shares))
            self.update()
        elif (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space)
            and self.shares
            and (pick := self.shares[self._current].pick)
        ):
            pick(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (own := self._at(event.pos().y())):
            QToolTip.showText(event.globalPos(), tooltip(f"{own.label}: {own.remark or own.figure}"), self)
            return True
        return super().event(event)
