"""Asking whose data values to keep out."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QRadioButton, QWidget

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import Form, Notice, column, dialog_buttons, label, row, size_within_screen

_KEPT = "A hidden column keeps only its name, type, counts, ratios, lengths, strengths and masks."


class Options(QWidget):
    """An export's own choices, which stand beside the hiding."""

    changed = Signal()
    wanted_width = 380

    def problem(self) -> str:
        """Says why the export cannot be made with these choices, or nothing if it can."""
        return ""


class HidingDialog(Form):
    """`personal` is None until `propose` gives those columns. `warnings` tells what a choice would still show."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        names: Sequence[str],
        personal: Collection[str] | None,
        hiding: Hiding,
        then: Callable[[Hiding], object],
        warnings: Callable[[Hiding], list[str]] = lambda hiding: [],
        options: Options | None = None,
    ) -> None:
        super().__init__(parent, title)
        self.options = options
        self._warnings = warnings
        self.notice = Notice()
        self._names = list(dict.fromkeys(names))
        self.columns = TickList("column")
        self.none = QRadioButton("&Keep all values")
        self.all = QRadioButton("Hide &all values")
        self.some = QRadioButton("Hide the values of &these columns:")
        self.personal = QRadioButton("Looking for personal columns…")
        self.personal.setEnabled(hiding.personal)
        self._hides_later_personal = hiding.personal  # such as those that a later run finds
        self._earlier = [at for at, name in enumerate(self._names) if name in hiding.columns]
        self._personal: list[int] = []
        self.columns.show_items(self._names, ())
        buttons = dialog_buttons(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        choices = self.none, self.personal, self.all, self.some
        self._lay_out(choices, buttons)
        chosen = self._choice_for(hiding)
        chosen.setChecked(True)
        chosen.setFocus()
        for choice in choices:
            choice.toggled.connect(self._show_ticks)
        self.columns.ticked_by_user.connect(self._take_own_ticks)
        self.accepted.connect(lambda: then(self._hiding()))
        self._show_ticks()
        if personal is not None:
            self.propose(personal)

    def _choice_for(self, hiding: Hiding) -> QRadioButton:
        if hiding.personal:
            return self.personal
        if hiding.everything:
            return self.all
        return self.some if hiding else self.none

    def _lay_out(self, choices: Sequence[QRadioButton], buttons: QDialogButtonBox) -> None:
        parts = *choices, self.columns, label(_KEPT, "muted", wrap=True)
        if not self.options:
            self.setLayout(column(*parts, self.notice, buttons, grow=self.columns, margin=14))
            size_within_screen(self, 480, 460)
            return
        hiding = QWidget()
        hiding.setLayout(column(label("What to hide", "heading"), *parts, grow=self.columns))
        hiding.setFixedWidth(self.fontMetrics().averageCharWidth() * 48)
        sides = row(self.options, hiding, grow=self.options)
        sides.setSpacing(24)
        self.setLayout(column(sides, self.notice, buttons, grow=sides, margin=14))
        if not self._names:  # the run hid every value already
            hiding.hide()
        self.options.changed.connect(self._check)
        size_within_screen(self, self.options.wanted_width + hiding.width() + 52, 560)

    def propose(self, personal: Collection[str]) -> None:
        """Marks the columns that look personal. Whatever the user has ticked meanwhile stays ticked."""
        self._personal = [at for at, name in enumerate(self._names) if name in personal]
        remarks = ["likely personal" if name in personal else "" for name in self._names]
        self.columns.show_items(self._names, self.columns.ticked(), remarks)
        self.personal.setEnabled(bool(self._personal) or self.personal.isChecked())
        columns = counted(len(self._personal), "&personal column")
        self.personal.setText(f"Hide the {columns}" if self._personal else "No column looks personal")
        if self.personal.isChecked() or not self.columns.ticked():
            self._show_ticks()

    def show_failure(self, error: WorkbenchError) -> None:
        self.personal.setText("Could not look for personal columns")
        self.notice.show_error(error)

    def _show_ticks(self) -> None:
        """A tick always means that the column will be hidden."""
        self._hides_later_personal = self.personal.isChecked()
        if self.personal.isChecked():  # which must not uncover a column that was hidden before
            self.columns.tick(self._personal + self._earlier)
        elif self.some.isChecked():
            self.columns.tick(self._earlier or self._personal)
        else:
            self.columns.tick(range(len(self._names)) if self.all.isChecked() else ())
        self._check()

    def _check(self) -> None:
        self.columns.setEnabled(self.some.isChecked() or self.personal.isChecked())
        problem = self.options.problem() if self.options else ""
        if self.some.isChecked() and not self.columns.ticked():
            problem = problem or "Tick the columns to hide, or keep all values."
        self._ok.setEnabled(not problem)
        self.notice.say(problem or " ".join(self._warnings(self._hiding())[:3]), "warning")

    def _take_own_ticks(self) -> None:
        """Makes the ticks the user's own choice.

        Personal columns that turn up later stay hidden, unless the user has unticked a personal one.
        """
        ticked = self.columns.ticked()
        hides_later_personal = self._hides_later_personal and set(self._personal) <= set(ticked)
        self.some.setChecked(True)
        self._hides_later_personal = hides_later_personal
        self.columns.tick(ticked)
        self._check()

    def _hiding(self) -> Hiding:
        if self.all.isChecked():
            return Hiding(everything=True)
        return Hiding(
            columns=tuple(self._names[at] for at in self.columns.ticked()), personal=self._hides_later_personal
        )
