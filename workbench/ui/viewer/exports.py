"""Saving and exporting from the viewer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from workbench.charts.export import Picture, encoded, image_of, picture_of, png_bytes
from workbench.checks.defects import Defect
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Report, TableReport
from workbench.model.views import Chart
from workbench.profiles.semantic.personal import personal_names
from workbench.profiles.wording import caption
from workbench.reports import EXPORTS, Choices, export
from workbench.ui import dialogs
from workbench.ui.hiding_form import HidingDialog
from workbench.ui.history.datahub_dialog import DataHubDialog
from workbench.ui.widgets import Notice
from workbench.workspace import profile_files
from workbench.workspace.chart_files import ChartFile, chart_files, prepare_folder
from workbench.workspace.defect_list import all_defects, save_defects
from workbench.workspace.document.document import Document
from workbench.workspace.files import AlreadyExists, write_atomically
from workbench.workspace.hiding import hidden, require_safe_names
from workbench.workspace.lookalikes import warnings_about
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.tasks import Latest, Task

_FOR_PEOPLE = ("html", "pdf", "xlsx")
_FOR_PROGRAMS = ("xml", "ssis", "json")


class Exports(QObject):
    """Every export of the whole profile first asks which values to hide, and proposes the last answer."""

    migration_wanted = Signal()

    def __init__(self, parent: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(parent)
        self._parent = parent
        self._document = document
        self._notice = notice
        self._batch = Latest(document.tasks, self)
        self.menu = QMenu(parent)
        for name in _FOR_PEOPLE:
            self.menu.addAction(f"{EXPORTS[name].title}…", partial(self.document, name, Choices()))
        self._defects = self.menu.addAction("Defect workbook…", partial(self.defects, None))
        self._defect_list = self.menu.addAction("Defect list as CSV…", partial(self.defects, None, " defects.csv"))
        self.menu.addAction("CREATE TABLE…", self.migration_wanted.emit)
        for suffix in ("png", "svg"):
            title = f"All charts as {suffix.upper()}"
            self.menu.addAction(f"{title}…", partial(self._ask_hiding, title, partial(self._choose_folder, suffix)))
        self.menu.addSeparator()
        for name in _FOR_PROGRAMS:
            self.menu.addAction(f"{EXPORTS[name].title}…", partial(self.document, name, Choices()))
        self.menu.addAction("DataHub…", partial(self._ask_hiding, "DataHub", self._datahub))
        self.menu.aboutToShow.connect(self._enable)

    def _enable(self) -> None:
        for action in (self._defects, self._defect_list):
            action.setEnabled(self._document.has_source)

    def _ask_hiding(self, title: str, then: Callable[[], object]) -> None:
        def chosen(hiding: Hiding) -> None:
            try:
                for table in report.tables:
                    require_safe_names(table, hiding)
            except WorkbenchError as error:
                self._notice.show_error(error)
                return
            self._document.choose_export_hiding(hiding)
            QTimer.singleShot(0, self, then)  # once the dialog has gone

        report = self._document.report
        names = [c.name for table in report.tables for c in table.columns if not report.hiding.covers(c.name)]
        personal = personal_names(report)
        if names:
            HidingDialog(
                self._parent, title, names, personal, self._hiding, chosen, partial(warnings_about, report)
            ).open()
        else:
            then()

    def _datahub(self) -> None:
        report = hidden(self._document.report, self._hiding)
        DataHubDialog(self._parent, self._document.tasks, report, self._document.run.path).open()

    @property
    def _hiding(self) -> Hiding:
        return self._document.export_hiding

    def _saved(self, path: Path) -> None:
        show = {"Open it": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))}
        self._notice.say(f"Saved {path}", actions=show if path.suffix in (".html", ".pdf", ".xlsx") else None)

    def document(self, name: str, choices: Choices) -> None:
        def work(report: Report, hiding: Hiding, path: Path, task: Task) -> None:
            export(report, name, path, True, replace(choices, hiding=hiding))

        self._ask_hiding(EXPORTS[name].title, partial(self._save_file, EXPORTS[name].ending, work))

    def defects(self, only: dict[int, list[Defect]] | None, ending: str = " defects.xlsx") -> None:
        rows = self._document.rows()

        def work(report: Report, hiding: Hiding, path: Path, task: Task) -> None:
            save_defects(report, rows.plan, only or all_defects(report, hiding), rows.tables, path, hiding, task.job)

        self._document.with_access(partial(self._ask_hiding, "Defects", partial(self._save_file, ending, work)))

    def _save_file(self, ending: str, work: Callable[[Report, Hiding, Path, Task], None]) -> None:
        document = self._document
        suffix = ending.rpartition(".")[2]
        if not (
            path := dialogs.file_to_save(
                self._parent, "Export", document.stem + ending, f"{suffix.upper()} (*.{suffix})"
            )
        ):
            return
        self._notice.say(f"Writing {path.name}…")
        report = document.report
        hiding = self._hiding
        profile = document.run.path

        def writing(task: Task) -> None:
            refuse_inputs(path, None, [profile])
            work(report, hiding, path, task)

        document.tasks.start(self, writing, lambda _: self._saved(path), self._notice.show_error)

    def chart(self, chart: Chart, table: TableReport, target: str) -> None:
        self.picture(picture_of(chart, caption(self._document.report, table)), target)

    def picture(self, picture: Picture, target: str) -> None:
        if target == "clipboard":
            QApplication.clipboard().setImage(image_of(picture))
            self._notice.say("The picture is on the clipboard.")
            return
        name = f"{profile_files.file_stem(picture.title)}.{target}"
        file_filter = f"{target.upper()} (*.{target})"
        if path := dialogs.file_to_save(self._parent, "Export", name, file_filter):
            work = self._writing(picture, path, target, overwrite=True)
            self._document.tasks.start(self, work, lambda _: self._saved(path), self._notice.show_error)

    def _writing(self, picture: Picture, path: Path, suffix: str, overwrite: bool) -> Callable[[Task], None]:
        """Only the GUI thread may paint; compressing and writing happen in the background."""
        painted = image_of(picture) if suffix == "png" else encoded(picture, suffix)

        plan = self._document.report.plan
        profile = self._document.run.path

        def write(task: Task) -> None:
            refuse_inputs(path, plan, [profile])
            write_atomically(path, painted if isinstance(painted, bytes) else png_bytes(painted), overwrite)

        return write

    def _choose_folder(self, suffix: str) -> None:
        if folder := dialogs.folder(self._parent, "Choose a folder for the charts"):
            self.all_charts(folder, suffix)

    def all_charts(self, folder: Path, suffix: str, overwrite: bool = False) -> None:
        report = self._document.report
        hiding = self._hiding
        profile = self._document.run.path

        def prepare(task: Task) -> list[ChartFile]:
            charts = chart_files(hidden(report, hiding), folder, suffix)
            prepare_folder(folder, charts, overwrite, report, profile)
            return charts

        def refused(error: WorkbenchError) -> None:
            again = {"Replace the charts": partial(self.all_charts, folder, suffix, True)}
            self._notice.show_error(error, again if isinstance(error, AlreadyExists) else None)

        def write_from(charts: list[ChartFile], done: int = 0) -> None:
            if done == len(charts):
                self._notice.say(f"Saved {counted(done, 'chart')} in {folder}")
                return
            if not done:
                self._notice.say("", actions={"Stop": self._stop})
            self._notice.update_text(f"Saving chart {done + 1:,} of {len(charts):,}…")
            picture = picture_of(charts[done].chart, charts[done].caption)
            work = self._writing(picture, charts[done].path, suffix, overwrite)
            self._batch.start(work, lambda _: write_from(charts, done + 1), self._notice.show_error)

        self._stop()
        self._batch.start(prepare, write_from, refused)

    def _stop(self) -> None:
        self._batch.stop()
        self._notice.hide()
