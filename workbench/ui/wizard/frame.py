"""What surrounds the wizard's pages: the heading, the steps and the buttons. None of it moves while a page works."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from workbench.model.names import counted
from workbench.sources import KINDS
from workbench.ui.controls import change_look
from workbench.ui.floating import Floating
from workbench.ui.painting import RIGHT
from workbench.ui.tab import Tab
from workbench.ui.widgets import Line, Notice, button, column, label, row, scrolling
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.parts import Hairline
from workbench.ui.wizard.recognition import Recognition
from workbench.ui.wizard.steps import Steps
from workbench.workspace.tasks import Tasks

_MARGIN = 18


def _facts(draft: Draft) -> str:
    assert draft.source is not None
    kind = KINDS[draft.source.kind].title
    ticked = draft.ticked_entries()
    if len(draft.entries) < 2 or not ticked:
        return kind
    noun = ticked[0].kind if draft.source.is_files else "table"
    among = counted(len(draft.entries), noun)
    chosen = f"{ticked[0].table}, one of {among}" if len(ticked) == 1 else f"{len(ticked):,} of {among}"
    return f"{kind} · {chosen}"


class WizardFrame(Tab):
    def __init__(self, tasks: Tasks, steps: Sequence[str]) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self._title = Line(look="title")
        self.facts = Line(look="muted")
        self._question = Line(look="muted")
        self.recognition = Recognition(tasks)
        self.steps = Steps(steps)
        self.stack = QStackedWidget()
        self._opening = label(look="muted")
        self._opening.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stack.addWidget(self._opening)
        self.hint = Line(look="muted")
        self.hint.setAlignment(RIGHT)
        self._question.setAlignment(RIGHT)
        self.cancel_button = button("Cancel")
        self.cluster_button = button("Profile on the cl&uster…")
        self.cluster_button.setToolTip("For data too large to read here: lays a Hive table over this folder")
        self.back_button = button("&Back")
        self.run_now_button = button("&Run now")
        self.run_now_button.setToolTip("Run with the remaining steps left as they are")
        self.next_button = button("&Next")
        # Back and Next stay under the pointer from step to step.
        for fixed in (self.back_button, self.next_button):
            fixed.setMinimumWidth(self.fontMetrics().averageCharWidth() * 12)

        heading = row(self._title, self.facts, self.recognition, grow=self.recognition)
        heading.setContentsMargins(_MARGIN, 8, _MARGIN, 0)
        heading.setSpacing(12)
        heading.addStrut(self.fontMetrics().height() + 18)
        way = row(self.steps, self._question, grow=self._question)
        way.setContentsMargins(_MARGIN - 10, 0, _MARGIN, 0)
        buttons = self.cluster_button, self.run_now_button, self.back_button, self.next_button
        foot = row(self.cancel_button, self.hint, *buttons, grow=self.hint)
        foot.setContentsMargins(_MARGIN, 8, _MARGIN, 8)
        self.stack.setContentsMargins(_MARGIN, 10, _MARGIN, 10)
        pages = scrolling(self.stack)
        whole = column(heading, way, Hairline(), pages, Hairline(), foot, grow=pages)
        whole.setSpacing(0)
        self.setLayout(whole)
        foot.setSpacing(8)
        self.status = Notice(closable=True)
        Floating(pages, self.status)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt also calls this when the control with the focus goes away. Enter must still reach the wizard then."""
        focused = self.focusWidget()
        if focused and self.isVisible() and not (focused.isVisible() and focused.isEnabled()):
            self.setFocus()
            return True
        self._put_buttons_last()
        return super().focusNextPrevChild(forwards)

    def _put_buttons_last(self) -> None:
        """Pages are built after the buttons, and so would follow them in the order of the Tab key."""
        stop: QWidget = self.steps
        widget = self.window().nextInFocusChain()
        while widget and widget is not self.window():
            if (
                self.stack.isAncestorOf(widget)
                and widget.isVisible()
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            ):
                stop = widget
            widget = widget.nextInFocusChain()
        buttons = self.next_button, self.back_button, self.run_now_button, self.cluster_button, self.cancel_button
        for earlier, later in pairwise([stop, *buttons]):
            self.setTabOrder(earlier, later)

    def show_opening(self, name: str) -> None:
        self._title.setText(name)
        self._question.setText("")
        self._opening.setText(f"Opening {name[:80]}…")
        self.stack.setCurrentWidget(self._opening)
        self._opening.setFocus()  # so that an early Enter comes here

    def show_heading(self, draft: Draft | None, question: str) -> None:
        self._title.setText(draft.source.name if draft and draft.source else "New profile")
        self.facts.setText(_facts(draft) if draft else "")
        self._question.setText(question)

    def make_primary(self, primary: QPushButton) -> None:
        """Highlights the button that Enter stands for."""
        for candidate in (self.run_now_button, self.next_button):
            look = "primary" if candidate is primary else ""
            if candidate.property("look") != look:
                change_look(candidate, look)
