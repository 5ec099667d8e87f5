from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from workbench.sources import SourceKind
from workbench.ui import dialogs
from workbench.ui.widgets import STRETCH, button, column, label, row

_PASSWORD_HINT = "Type it, unless you did earlier or it is in the system's keyring"


class SourceForm(QWidget):
    """The fields that one kind of source declares."""

    def __init__(
        self, kind: SourceKind, edited: Callable[[], None], browse: Callable[[QLineEdit], None] | None = None
    ) -> None:
        super().__init__()
        self.kind = kind
        self.fields: dict[str, QLineEdit] = {}
        form = QFormLayout()
        for field in kind.fields:
            edit = self.fields[field.name] = QLineEdit(placeholderText=field.hint)
            edit.setAcceptDrops(False)  # a dropped file goes to the window
            edit.setAccessibleName(field.label)
            edit.setEchoMode(QLineEdit.EchoMode.Password if field.secret else QLineEdit.EchoMode.Normal)
            edit.textChanged.connect(lambda: edited())
            line = row(edit)
            if field.file_filter:
                line.addWidget(button("Br&owse…", partial(self._browse, edit, field.file_filter)))
            if field.browsed and browse:
                line.addWidget(button("Br&owse…", partial(browse, edit)))
            if field.folders:
                line.addWidget(button("Fo&lder…", partial(self._browse, edit, "")))
            form.addRow(field.label, line)
        self.setLayout(column(label(kind.title, "strong"), label(kind.summary, "muted", wrap=True), form, STRETCH))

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

    def fill(self, values: Mapping[str, str], needs_password: bool) -> None:
        for name, edit in self.fields.items():
            edit.setText(values.get(name, ""))
        if "password" in self.fields:
            usual = next(field.hint for field in self.kind.fields if field.secret)
            self.fields["password"].setPlaceholderText(_PASSWORD_HINT if needs_password else usual)
