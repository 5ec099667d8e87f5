"""Saving and exporting from the viewer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from workbench.charts.pictures import Picture, Size, picture_of
from workbench.checks.defects import Defect
from workbench.model.control import WorkbenchError
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.profiles import view_of
from workbench.profiles.semantic.personal import personal_names
from workbench.profiles.wording import caption
from workbench.reports import EXPORTS, Choices, export
from workbench.ui import dialogs
from workbench.ui.charting.picker import ChartPicker
from workbench.ui.charting.saving import send_picture
from workbench.ui.hiding_form import HidingDialog
from workbench.ui.history.datahub_dialog import DataHubDialog
from workbench.ui.viewer.detail_pane import SavedChart
from workbench.ui.widgets import Notice
from workbench.workspace.defect_list import all_defects, save_defects
from workbench.workspace.document.document import Document
from workbench.workspace.hiding import columns_of, hidden, require_safe_names
from workbench.workspace.lookalikes import warnings_about
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.tasks import Task

_FOR_PEOPLE = ("html", "pdf", "xlsx")
_FOR_PROGRAMS = ("xml", "ssis", "json")


class Exports(QObject):
    """Every export of the whole profile first asks which values to hide, and proposes the last answer."""

    migration_wanted = Signal()
    chart_wanted = Signal()

    def __init__(self, parent: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(parent)
        self._parent = parent
        self._document = document
        self._notice = notice
        self.menu = QMenu(parent)
        for name in _FOR_PEOPLE:
            self.menu.addAction(f"{EXPORTS[name].title}…", partial(self.document, name, Choices()))
        self._defects = self.menu.addAction("Defect workbook…", partial(self.defects, None))
        self._defect_list = self.menu.addAction("Defect list as CSV…", partial(self.defects, None, " defects.csv"))
        self.menu.addAction("CREATE TABLE…", self.migration_wanted.emit)
        self.menu.addAction("One chart…", self.chart_wanted.emit)
        self.menu.addAction("Several charts…", partial(self._ask_hiding, "Charts", self._pick_charts))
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

    def _pick_charts(self) -> None:
        ChartPicker(self._parent, self._document, self._notice).open()

    def chart(self, saved: SavedChart, target: str, size: Size) -> None:
        result = saved.result
        if self._hiding.covers(*columns_of(result)):
            view = view_of(result)
            if saved.chart not in [detail.chart for detail in view.details(view.hide(result), saved.table)]:
                self._refuse_hidden()
                return
        report = hidden(self._document.report, self._hiding)
        self.picture(picture_of(saved.chart, caption(report, saved.table), size), target)

    def picture(self, picture: Picture, target: str, values_of: Sequence[str] = ()) -> None:
        """`values_of` names the columns whose values the picture shows."""
        if values_of and (self._hiding | self._document.report.hiding).covers(*values_of):
            self._refuse_hidden()
        else:
            send_picture(self._parent, self._document, self._notice, picture, target)

    def _refuse_hidden(self) -> None:
        change = {"Choose what to hide…": partial(self._ask_hiding, "Charts", self._notice.hide)}
        self._notice.say("This chart shows values that are hidden from exports.", "warning", change)
