from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from workbench.sources import Field, SourceKind
from workbench.ui import dialogs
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
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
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
        edit.blockSignals(True)
        self.clear()
        self.addItems(names)
        self.setCurrentIndex(self.findText(typed))
        edit.setText(typed)
        edit.setCursorPosition(cursor)
        edit.blockSignals(False)
        if names and self._opens_when_listed and self.hasFocus():
            self.showPopup()


class SourceForm(QWidget):
    """The fields that one kind of source declares."""

    def __init__(
        self, kind: SourceKind, edited: Callable[[], None], browse: Callable[[QLineEdit], None] | None = None
    ) -> None:
        super().__init__()
        self.kind = kind
        self.fields: dict[str, QLineEdit] = {}
        self.databases: DatabaseBox | None = None
        self.listing = Line(look="muted")  # how the listing of databases went
        form = form_layout()
        for field in kind.fields:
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
        return {name: edit.text() for name, edit in self.fields.items()}

    def login(self) -> dict[str, str]:
        """All that decides which databases there are to choose from."""
        return {name: text for name, text in self.values().items() if name != "database"}

    def fill(self, values: Mapping[str, str], needs_password: bool) -> None:
        for name, edit in self.fields.items():
            edit.setText(values.get(name, ""))
        if "password" in self.fields:
            usual = next(field.hint for field in self.kind.fields if field.secret)
            self.fields["password"].setPlaceholderText(_PASSWORD_HINT if needs_password else usual)
