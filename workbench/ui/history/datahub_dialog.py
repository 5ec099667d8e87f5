"""Saving a profile for DataHub, or publishing it there."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.catalog.library import datahub_server, store_datahub_server
from workbench.formats.datahub import ENVIRONMENTS
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.ui import dialogs
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, label, row, size_within_screen
from workbench.workspace import datahub, datahub_names
from workbench.workspace.tasks import Task, Tasks


class DataHubDialog(Form):
    def __init__(self, parent: QWidget, tasks: Tasks, report: Report, path: Path | None) -> None:
        super().__init__(parent, "DataHub")
        self._tasks = tasks
        self._report = report
        self._path = path
        platform, name = datahub_names.usual_name(report, report.tables[0])
        self.server = QLineEdit(datahub_server(), placeholderText="https://datahub.example.com/api/gms")
        self.token = QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText="Unless it is in the keyring")
        self.platform = QLineEdit(placeholderText=platform)
        self.instance = QLineEdit(placeholderText="Optional; it starts each dataset's name")
        self.dataset = QLineEdit()
        self._usual_name = name
        self._usual_platform = platform
        self.letter_case = QComboBox()
        for title, lower_case in (
            ("As its connector does by default", None),
            ("Lower case", True),
            ("As stored", False),
        ):
            self.letter_case.addItem(title, lower_case)
        self.letter_case.currentIndexChanged.connect(self._show_usual_name)
        self.platform.textChanged.connect(self._show_usual_name)
        self._show_usual_name()
        self.dataset.setEnabled(len(report.tables) == 1)
        self.environment = QComboBox()
        self.notice = Notice()
        self.environment.addItems(ENVIRONMENTS)
        self.with_history = QCheckBox("Also the data set's &other runs")
        self.with_descriptions = QCheckBox("Also the des&criptions, in place of those edited in DataHub")
        self.allow_http = QCheckBox("Allow unencrypted &http")
        form = QFormLayout()
        for title, field in (
            ("Plat&form", self.platform),
            ("&Instance", self.instance),
            ("&Dataset", self.dataset),
            ("&Letter case", self.letter_case),
            ("&Environment", self.environment),
            ("", self.with_history),
            ("", self.with_descriptions),
            ("Ser&ver", self.server),
            ("&Token", self.token),
            ("", self.allow_http),
        ):
            form.addRow(title, field)
        contents = (
            "no data values" if report.hiding.everything else "data values, such as the commonest and the extremes"
        )
        about = label(
            f"DataHub gets the statistics, usage and verdicts of this profile. They hold {contents}.", wrap=True
        )
        self._actions = button("&Save as a file…", self._save), button("&Publish", self._publish, "primary")
        buttons = row(button("Close", self.reject), STRETCH, *self._actions)
        self.setLayout(column(about, form, self.notice, STRETCH, buttons, margin=14))
        size_within_screen(self, 620, 490)

    def _show_usual_name(self) -> None:
        platform = self.platform.text().strip() or self._usual_platform
        lower_case = datahub_names.is_lower_case(platform, self.letter_case.currentData())
        self.dataset.setPlaceholderText(self._usual_name.lower() if lower_case else self._usual_name)

    def _naming(self) -> datahub.Naming:
        names = self.platform.text().strip(), self.dataset.text().strip()
        parts = self.with_history.isChecked(), self.with_descriptions.isChecked()
        instance = self.instance.text().strip()
        return datahub.Naming(self.environment.currentText(), *names, *parts, instance, self.letter_case.currentData())

    def _start(self, work: Callable[[Task], str]) -> None:
        def finish(text: str, look: str = "info") -> None:
            self.notice.say(text, look)
            for action in self._actions:
                action.setEnabled(True)

        def failed(error: WorkbenchError) -> None:
            finish(str(error), "error")

        for action in self._actions:
            action.setEnabled(False)
        self.notice.say("Working…")
        self._tasks.start(self, work, finish, failed)

    def _save(self) -> None:
        report = self._report
        naming = self._naming()
        profile_path = self._path
        suggestion = f"{profile_path.stem if profile_path else 'profile'} (DataHub).json"
        if path := dialogs.file_to_save(self, "Export", suggestion, "JSON (*.json)"):

            def work(task: Task) -> str:
                if path == profile_path:
                    raise WorkbenchError("That file is this profile. Choose another name for the export.")
                datahub.export(report, naming, path, True, profile_path)
                return f"Saved {path}"

            self._start(work)

    def _publish(self) -> None:
        report = self._report
        naming = self._naming()
        profile_path = self._path
        address = self.server.text()
        typed = self.token.text()
        allow_http = self.allow_http.isChecked()

        def work(task: Task) -> str:
            server = datahub.server_of(address)
            items = datahub.proposals(report, naming, profile_path)
            datahub.publish(items, server, typed or datahub.token_for(server), task.job, allow_http)
            store_datahub_server(server.location)
            published = f"Published {counted(len(items), 'aspect')}."
            if not typed:
                return published
            if datahub.keep_token(server, typed):
                return f"{published} The token is in the system's keyring."
            return f"{published} No system keyring took the token."

        self._start(work)
