"""The editor of one semantic type, with a live test."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.catalog.library import own_types
from workbench.model.control import WorkbenchError
from workbench.model.results import ValueCount
from workbench.model.semantic import SemanticType
from workbench.model.views import visible
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import STRETCH, Form, Notice, column, dialog_buttons, row, size_within_screen
from workbench.workspace.types import save_type, try_type, type_names

_KINDS = ("dictionary", "pattern", "compound")


class TypeDialog(Form):
    """Accepting it saves the type in the library. With `offered`, a dictionary's values are ticked, not typed."""

    def __init__(self, parent: QWidget, old: SemanticType | None = None, offered: Sequence[ValueCount] = ()) -> None:
        super().__init__(parent, "Semantic type")
        self._old = old = old or SemanticType("")
        self._offered = offered
        self._others = [other for other in own_types() if other.name != old.name]
        self._names = [name for name in type_names() if name != old.name]
        self.name = QLineEdit(old.name)
        self.kind = QComboBox()
        self.pattern = QLineEdit(old.pattern)
        self.pattern.setPlaceholderText(r"Matches the whole value, such as [A-Z]{2}-\d{4}")
        self.kind.addItems([kind.title() for kind in _KINDS])
        self.kind.setCurrentIndex(_KINDS.index(old.kind))
        self.typed = QPlainTextEdit("\n".join(old.values), placeholderText="One value on each line")
        self.typed.setTabChangesFocus(True)
        self.values = TickList("value")
        self.members = TickList("type")
        self.values.show_items([visible(item.value) for item in offered], [], [f"{item.count:,}" for item in offered])
        self.members.show_items(self._names, [at for at, name in enumerate(self._names) if name in old.members])
        self.ignore_case = QCheckBox("&Ignore case")
        self.validates = QCheckBox("&Use for validation")
        self.ignore_case.setChecked(old.ignore_case)
        self.validates.setChecked(old.validates)
        self.trial = QLineEdit(placeholderText="Type a value to test")
        self.verdict = Notice()
        self._form = QFormLayout()
        for name, field in (
            ("&Name", self.name), ("&Kind", self.kind), ("Values", self.values), ("Values", self.typed),
            ("&Pattern", self.pattern), ("Any of", self.members), ("&Test", self.trial),
        ):  # fmt: skip
            self._form.addRow(name, field)
        switches = row(self.ignore_case, self.validates, STRETCH)
        self.setLayout(column(self._form, switches, self.verdict, dialog_buttons(self), grow=self._form, margin=14))
        size_within_screen(self, 520, 520)
        for signal in (
            self.kind.currentIndexChanged, self.pattern.textChanged, self.typed.textChanged, self.trial.textChanged,
            self.values.ticked_by_user, self.members.ticked_by_user, self.ignore_case.toggled,
        ):  # fmt: skip
            signal.connect(self._test)
        self._test()

    def draft(self) -> SemanticType:
        kind = _KINDS[self.kind.currentIndex()]
        values = [self._offered[at].value for at in self.values.ticked()]
        values += filter(None, self.typed.toPlainText().split("\n"))
        return replace(
            self._old,
            name=self.name.text().strip(),
            values=tuple(values) if kind == "dictionary" else (),
            pattern=self.pattern.text() if kind == "pattern" else "",
            members=tuple(self._names[at] for at in self.members.ticked()) if kind == "compound" else (),
            ignore_case=self.ignore_case.isChecked(),
            validates=self.validates.isChecked(),
        )

    def _test(self) -> None:
        shown = (self.values if self._offered else self.typed, self.pattern, self.members)[self.kind.currentIndex()]
        for field in (self.values, self.typed, self.pattern, self.members):
            self._form.setRowVisible(field, field is shown)
        try:
            fits, *flags = try_type(
                self.draft(), self._others, [self.trial.text(), *(item.value for item in self._offered)]
            )
        except WorkbenchError as error:
            self.verdict.say(str(error), "warning")
            return
        matching = sum(item.count for item, flag in zip(self._offered, flags, strict=True) if flag)
        listed = f"It fits {matching:,} of the {sum(item.count for item in self._offered):,} rows with a listed value."
        tested = f'"{visible(self.trial.text())}" is {"valid" if fits else "not valid"}.'
        sentences = [listed if self._offered else "", tested if self.trial.text() else ""]
        self.verdict.say(" ".join(sentences).strip())

    def accept(self) -> None:
        try:
            save_type(self.draft(), self._old.name)
        except WorkbenchError as error:
            self.verdict.show_error(error)
        else:
            super().accept()
