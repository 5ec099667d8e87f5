"""The pane at the right of a page, and the lists that panes are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QSplitter, QToolTip, QWidget

from workbench.charts.colours import colours_of
from workbench.checks.why import Trait
from workbench.model.history import Tone
from workbench.model.views import percent
from workbench.ui.controls import ENTER_KEYS, make_unobtrusive
from workbench.ui.exploring.minicharts import widens
from workbench.ui.icons import Iconed
from workbench.ui.painting import RIGHT, write
from workbench.ui.widgets import STRETCH, Part, column, frame, label, row, tooltip

_WIDTH = 350
_NARROWEST = 285
_PICKING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)


class Pane(QScrollArea):
    def __init__(self, *parts: Part, look: str = "pane") -> None:
        super().__init__(widgetResizable=True)
        make_unobtrusive(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.content = content = frame(column(*parts, STRETCH, margin=16), look)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(content)
        self.setMinimumWidth(_NARROWEST)


def beside(body: QWidget, pane: QWidget, width: int = _WIDTH) -> QSplitter:
    both = QSplitter(childrenCollapsible=False, handleWidth=1)
    both.addWidget(body)
    both.addWidget(pane)
    both.setStretchFactor(0, 7)
    both.setStretchFactor(1, 3)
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
        words = column(label(title[:300], wrap=True))
        if remark:
            words.addWidget(label(remark[:300], "small", wrap=True))
        words.setSpacing(2)
        layout = row(column(Iconed.tone(tone), STRETCH), words, grow=words)
        layout.setContentsMargins(0, 3, 0, 8)
        self.setLayout(layout)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._opened()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PICKING_KEYS:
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
    pick: Callable[[bool], object] | None = None  # gets True if the click adds to the selection, as with Ctrl


class ShareBars(QWidget):
    """A label, a bar and a figure on each line. Arrow keys and Enter pick a line, as a click does."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.shares: Sequence[Share] = ()
        self._current = 0
        self.show_shares(())

    @property
    def _line_height(self) -> int:
        return self.fontMetrics().height() + 9

    def show_shares(self, shares: Sequence[Share]) -> None:
        self.shares = shares
        self._current = min(self._current, max(0, len(shares) - 1))
        can_pick = any(share.pick for share in shares)
        self.setAccessibleName(self._name)
        self.setAccessibleDescription("; ".join(f"{share.label}: {share.figure}" for share in shares))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if can_pick else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if can_pick else Qt.CursorShape.ArrowCursor)
        self.setFixedHeight(self._line_height * len(shares))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self._line_height * len(self.shares))

    def line_box(self, at: int) -> QRect:
        return QRect(0, at * self._line_height, self.width(), self._line_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        figure_width = max((self.fontMetrics().horizontalAdvance(share.figure) for share in self.shares), default=0)
        figure_width = max(figure_width, self.fontMetrics().horizontalAdvance(">99.9%")) + 8
        label_width = int((self.width() - figure_width) * 0.58)
        room = self.width() - figure_width - label_width - 6
        with QPainter(self) as painter:
            for at, share in enumerate(self.shares):
                box = self.line_box(at)
                if self.hasFocus() and at == self._current:
                    painter.fillRect(box, QColor(colours.tint))
                write(painter, QRect(0, box.top(), label_width, box.height()), share.label, colours.text)
                for length, colour in ((share.whole, colours.faint), (share.part, colours.accent)):
                    if length:
                        painter.fillRect(
                            QRectF(label_width + 6, box.center().y() - 4, max(2, room * min(1, length)), 10),
                            QColor(colour),
                        )
                write(painter, box, share.figure, colours.text, RIGHT)

    def _at(self, y: float) -> Share | None:
        at = int(y // self._line_height)
        return self.shares[at] if 0 <= at < len(self.shares) else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (share := self._at(event.position().y())) and share.pick:
            share.pick(widens(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self._current = (self._current + step) % max(1, len(self.shares))
            self.update()
        elif event.key() in _PICKING_KEYS and self.shares and (pick := self.shares[self._current].pick):
            pick(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (share := self._at(event.pos().y())):
            QToolTip.showText(event.globalPos(), tooltip(f"{share.label}: {share.remark or share.figure}"), self)
            return True
        return super().event(event)


def trait_bars(name: str, trait: Trait, pick: Callable[[bool], object]) -> ShareBars:
    """Makes the two bars that show how common a trait is in the selected rows, and in the others."""
    inside = f"{trait.inside:,} of {trait.selected:,}"
    outside = f"{trait.outside:,} of {trait.others:,}"
    these = Share("These rows", trait.share, percent(trait.share), 0, inside, pick)
    others = Share("The others", 0, percent(trait.share_elsewhere), trait.share_elsewhere, outside, pick)
    bars = ShareBars(name)
    bars.show_shares([these, others])
    return bars
