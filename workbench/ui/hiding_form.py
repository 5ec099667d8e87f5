"""Asking whose data values to keep out."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtWidgets import QDialogButtonBox, QRadioButton, QWidget

from workbench.model.plan import Hiding
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import Form, Notice, column, dialog_buttons, label, size_within_screen

_KEPT = "A hidden column keeps only its name, type, counts, ratios, lengths, strengths and masks."


class HidingDialog(Form):
    """`personal` are the columns to propose. `warnings` tells what a choice would still show."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        names: Sequence[str],
        personal: Collection[str],
        hiding: Hiding,
        then: Callable[[Hiding], object],
        warnings: Callable[[Hiding], list[str]] = lambda hiding: [],
    ) -> None:
        super().__init__(parent, title)
        self._warnings = warnings
        self.notice = Notice()
        self._names = list(dict.fromkeys(names))
        self.columns = TickList("column")
        self.none = QRadioButton("&Keep all values")
        self.all = QRadioButton("Hide &all values")
        self.some = QRadioButton("Hide the values of &these columns:")
        self._proposed = [at for at, name in enumerate(self._names) if name in (hiding.columns or personal)]
        self.columns.show_items(self._names, (), ["likely personal" if n in personal else "" for n in self._names])
        buttons = dialog_buttons(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        parts = self.none, self.all, self.some, self.columns, self.notice, label(_KEPT, "muted", wrap=True), buttons
        self.setLayout(column(*parts, grow=self.columns, margin=14))
        chosen = self.all if hiding.everything else self.some if hiding else self.none
        chosen.setChecked(True)
        chosen.setFocus()
        for choice in (self.none, self.all, self.some):
            choice.toggled.connect(self._show_ticks)
        self.columns.ticked_by_user.connect(self._check)
        self.accepted.connect(lambda: then(self._hiding()))
        self._show_ticks()
        size_within_screen(self, 480, 430)

    def _show_ticks(self) -> None:
        """A tick always means that the column will be hidden."""
        everything = range(len(self._names) * self.all.isChecked())
        self.columns.tick(self._proposed if self.some.isChecked() else everything)
        self._check()

    def _check(self) -> None:
        self.columns.setEnabled(self.some.isChecked())
        self._ok.setEnabled(not self.some.isChecked() or bool(self.columns.ticked()))
        self.notice.say(" ".join(self._warnings(self._hiding())[:3]), "warning")

    def _hiding(self) -> Hiding:
        ticked = self.columns.ticked() if self.some.isChecked() else []
        return Hiding(self.all.isChecked(), tuple(self._names[at] for at in ticked))
