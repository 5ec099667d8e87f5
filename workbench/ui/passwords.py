from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.catalog import credentials
from workbench.model.selection import Source
from workbench.sources.login import Login
from workbench.ui.widgets import Form, column, dialog_buttons, label
from workbench.workspace.tasks import Tasks


class PasswordDialog(Form):
    def __init__(self, parent: QWidget, source: Source) -> None:
        super().__init__(parent, "Password")
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.password.setAccessibleName("Password")
        place = label(source.location, "muted", wrap=True)
        self.setLayout(
            column(label(f"The password for {source.name}:"), place, self.password, dialog_buttons(self), margin=14)
        )
        self.resize(440, 0)


def with_passwords(parent: QWidget, tasks: Tasks, sources: list[Source], then: Callable[[], object]) -> None:
    """Goes on once each source's password is known, from the keyring or else from the user."""

    def ask(lacking: list[Source]) -> None:
        if not lacking:
            then()
            return
        dialog = PasswordDialog(parent, lacking[0])

        def typed() -> None:
            credentials.remember(Login.with_password(lacking[0], dialog.password.text()))
            ask([source for source in lacking if source.location != lacking[0].location])

        dialog.accepted.connect(typed)
        dialog.open()

    if any(source.needs_password for source in sources):  # the keyring may be slow, or ask to be unlocked
        tasks.start(parent, lambda task: list(filter(credentials.lacks_password, sources)), ask)
    else:
        then()
