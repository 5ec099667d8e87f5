"""Saving and exporting from the viewer."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMenu

from workbench.charts.export import Picture, encoded, image_of, picture_of, png_bytes
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.views import Chart
from workbench.services import documents
from workbench.services.chart_files import ChartFile, chart_files, prepare_folder
from workbench.services.wording import caption
from workbench.store.files import AlreadyExists, write_atomically
from workbench.ui import dialogs
from workbench.ui.history.datahub_dialog import DataHubDialog
from workbench.ui.tasks import Task

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer

_DOCUMENTS = {
    "ssis": ("XML for &SSIS tools…", " (SSIS).xml", "XML (*.xml)"),
    "json": ("&JSON…", ".json", "JSON (*.json)"),
}


class Exports(QObject):
    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer)
        self._viewer = viewer
        self._batch: Task | None = None
        self.menu = QMenu(viewer)
        self.menu.addAction("Save the profile &as…", self.save_as)
        self.menu.addSeparator()
        for suffix in ("png", "svg"):
            self.menu.addAction(f"All charts as {suffix.upper()}…", partial(self._choose_folder, suffix))
        for name, (text, _, _) in _DOCUMENTS.items():
            self.menu.addAction(text, partial(self._document, name))
        self.menu.addAction("&DataHub…", lambda: DataHubDialog(viewer, viewer.tasks, viewer.report, viewer.path).open())

    def _saved(self, path: Path) -> None:
        self._viewer.notice.say(f"Saved {path}")

    def save_as(self) -> None:
        viewer, report = self._viewer, self._viewer.report
        if viewer.running or not report.tables:
            return
        if path := dialogs.file_to_save(viewer, "Save the profile", f"{viewer.stem}.xml", dialogs.PROFILES):
            viewer.save(path, overwrite=True)

    def _document(self, name: str) -> None:
        viewer, report, (_, ending, file_filter) = self._viewer, self._viewer.report, _DOCUMENTS[name]
        if not (path := dialogs.file_to_save(viewer, "Export", viewer.stem + ending, file_filter)):
            return
        if path == viewer.path:
            viewer.notice.show_error(WorkbenchError("That file is this profile. Choose another name for the export."))
            return
        work = partial(documents.save_report, report, path, True, name)
        viewer.tasks.start(self, lambda task: work(), lambda _: self._saved(path), viewer.notice.show_error)

    def chart(self, chart: Chart, table: TableReport, target: str) -> None:
        self.picture(picture_of(chart, caption(self._viewer.report, table)), target)

    def picture(self, picture: Picture, target: str) -> None:
        if target == "clipboard":
            QApplication.clipboard().setImage(image_of(picture))
            self._viewer.notice.say("The picture is on the clipboard.")
            return
        name, file_filter = f"{documents.file_stem(picture.title)}.{target}", f"{target.upper()} (*.{target})"
        if path := dialogs.file_to_save(self._viewer, "Export", name, file_filter):
            self._write(picture, path, target, True, partial(self._saved, path))

    def _write(self, picture: Picture, path: Path, suffix: str, overwrite: bool, then: "partial[None]") -> Task:
        """Only the GUI thread may paint; compressing and writing happen in the background."""
        painted = image_of(picture) if suffix == "png" else encoded(picture, suffix)

        def write(task: Task) -> None:
            write_atomically(path, painted if isinstance(painted, bytes) else png_bytes(painted), overwrite)

        return self._viewer.tasks.start(self, write, lambda _: then(), self._viewer.notice.show_error)

    def _choose_folder(self, suffix: str) -> None:
        if folder := dialogs.folder(self._viewer, "Choose a folder for the charts"):
            self.all_charts(folder, suffix)

    def all_charts(self, folder: Path, suffix: str, overwrite: bool = False) -> None:
        viewer, report = self._viewer, self._viewer.report

        def prepare(task: Task) -> list[ChartFile]:
            charts = chart_files(report, folder, suffix)
            prepare_folder(folder, charts, overwrite)
            return charts

        def refused(error: WorkbenchError) -> None:
            again = {"Replace the charts": partial(self.all_charts, folder, suffix, True)}
            viewer.notice.show_error(error, again if isinstance(error, AlreadyExists) else None)

        def write_from(charts: list[ChartFile], done: int = 0) -> None:
            if done == len(charts):
                viewer.notice.say(f"Saved {counted(done, 'chart')} in {folder}")
                return
            if not done:
                viewer.notice.say("", actions={"Stop": self._stop})
            viewer.notice.update_text(f"Saving chart {done + 1:,} of {len(charts):,}…")
            picture = picture_of(charts[done].chart, charts[done].caption)
            self._batch = self._write(
                picture, charts[done].path, suffix, overwrite, partial(write_from, charts, done + 1)
            )

        self._stop()
        self._batch = viewer.tasks.start(self, prepare, write_from, refused)

    def _stop(self) -> None:
        if self._batch:
            self._batch.drop()
            self._viewer.notice.hide()
