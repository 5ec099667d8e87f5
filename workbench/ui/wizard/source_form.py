from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QWidget

from workbench.model.control import WorkbenchError
from workbench.sources import Field, SourceKind, pasted_values
from workbench.ui import dialogs
from workbench.ui.controls import keep_narrow
from workbench.ui.widgets import Line, button, column, label, row
from workbench.ui.wizard.parts import add_field, form_layout

_PASSWORD_HINT = "Type it, unless you did earlier or it is in the system's keyring"


class DatabaseBox(QComboBox):
    """A name to choose or type. It asks for its list when the user reaches it, by which time the login is complete."""

    wanted = Signal()

    def __init__(self, edit: QLineEdit) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20)
        self.setLineEdit(edit)
        edit.setStyleSheet("border: none; padding: 0")
        self.setMinimumHeight(self.fontMetrics().height() + 11)
        # Completing in place would turn a typed "shop" into a listed "shop_test".
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseSensitive)
        keep_narrow(self)
        self._opens_when_listed = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.wanted.emit()

    def showPopup(self) -> None:
        self._opens_when_listed = not self.count()
        self.wanted.emit()
        super().showPopup()

    def offer(self, names: list[str]) -> None:
        typed = self.currentText()
        edit = self.lineEdit()
        assert edit is not None
        cursor = edit.cursorPosition()
        with QSignalBlocker(edit):
            self.clear()
            self.addItems(names)
            self.setCurrentIndex(self.findText(typed))
            edit.setText(typed)
            edit.setCursorPosition(cursor)
        if names and self._opens_when_listed and self.hasFocus():
            self.showPopup()


class SourceForm(QWidget):
    """The fields that one kind of source declares."""

    refused = Signal(WorkbenchError)  # a pasted connection string

    def __init__(
        self, kind: SourceKind, edited: Callable[[], None], browse: Callable[[QLineEdit], None] | None = None
    ) -> None:
        super().__init__()
        self.kind = kind
        self.fields: dict[str, QLineEdit] = {}
        self.choices: dict[str, QComboBox] = {}
        self.ticks: dict[str, QCheckBox] = {}
        self._edited = edited
        self._host_length = 0
        self.databases: DatabaseBox | None = None
        self.listing = Line(look="muted")  # how the listing of databases went
        form = self._rows = form_layout()
        for field in kind.fields:
            if field.choices or field.is_tick:
                add_field(form, field.label, self._tick(field) if field.is_tick else self._choice(field))
                continue
            edit = self.fields[field.name] = QLineEdit(placeholderText=field.hint)
            edit.setAcceptDrops(False)  # a dropped file goes to the window
            edit.setAccessibleName(field.label)
            edit.setEchoMode(QLineEdit.EchoMode.Password if field.secret else QLineEdit.EchoMode.Normal)
            edit.textChanged.connect(lambda: edited())
            if field.listed_from and browse:
                self.databases = DatabaseBox(edit)
                add_field(form, field.label, self.databases)
                form.addRow("", self.listing)
            else:
                add_field(form, field.label, edit, row(edit, *self._buttons(field, edit, browse)))
        self.setLayout(column(label(kind.title, "strong"), label(kind.summary, "muted", wrap=True), form))
        if host := self.fields.get("host"):
            host.textChanged.connect(self._host_changed)
            host.editingFinished.connect(self._spread_connection_string)
        self._show_login()

    def _choice(self, field: Field) -> QComboBox:
        box = self.choices[field.name] = QComboBox()
        keep_narrow(box)
        for value, title in field.choices:
            box.addItem(title, value)
        box.currentIndexChanged.connect(self._show_login)
        box.currentIndexChanged.connect(lambda: self._edited())
        return box

    def _tick(self, field: Field) -> QCheckBox:
        tick = self.ticks[field.name] = QCheckBox(field.hint)
        tick.setAccessibleName(field.hint)
        tick.toggled.connect(lambda: self._edited())
        return tick

    def _show_login(self) -> None:
        for position, field in enumerate(self.kind.fields):
            if field.logins:
                self._rows.setRowVisible(position, self.choices["login"].currentData() in field.logins)

    def _host_changed(self, text: str) -> None:
        """Takes a pasted connection string apart at once. One that is typed key by key may not be whole yet."""
        is_pasted = abs(len(text) - self._host_length) > 1
        self._host_length = len(text)
        if is_pasted:
            self._spread_connection_string()

    def _spread_connection_string(self) -> None:
        try:
            if values := pasted_values(self.kind.name, self.fields["host"].text()):
                self.fill(values, needs_password=False)
        except WorkbenchError as error:
            self.refused.emit(error)

    def _buttons(self, field: Field, edit: QLineEdit, browse: Callable[[QLineEdit], None] | None) -> list[QWidget]:
        buttons: list[QWidget] = []
        if field.file_filter:
            buttons.append(button("Br&owse…", partial(self._browse, edit, field.file_filter)))
        if field.browsed and browse:
            buttons.append(button("Br&owse…", partial(browse, edit)))
        if field.folders:
            buttons.append(button("Fo&lder…", partial(self._browse, edit, "")))
        return buttons

    def _browse(self, edit: QLineEdit, file_filter: str) -> None:
        if file_filter:
            path = dialogs.file_to_open(self, "Choose a file", file_filter)
        else:
            path = dialogs.folder(self, "Choose a folder")
        if path:
            edit.setText(str(path))
            edit.setFocus()

    def values(self) -> dict[str, str]:
        return (
            {name: edit.text() for name, edit in self.fields.items()}
            | {name: box.currentData() for name, box in self.choices.items()}
            | {name: "yes" if tick.isChecked() else "" for name, tick in self.ticks.items()}
        )

    def login(self) -> dict[str, str]:
        """Gives the values that decide which databases there are to choose from."""
        return {name: text for name, text in self.values().items() if name != "database"}

    def fill(self, values: Mapping[str, str], needs_password: bool) -> None:
        for name, edit in self.fields.items():
            edit.setText(values.get(name, ""))
        for name, box in self.choices.items():
            box.setCurrentIndex(max(box.findData(values.get(name)), 0))
        for name, tick in self.ticks.items():
            tick.setChecked(bool(values.get(name)))
        if "password" in self.fields:
            usual = next(field.hint for field in self.kind.fields if field.secret)
            self.fields["password"].setPlaceholderText(_PASSWORD_HINT if needs_password else usual)
