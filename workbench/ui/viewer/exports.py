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
from workbench.ui.controls import enable_if
from workbench.ui.hiding_form import HidingDialog, Options
from workbench.ui.history.datahub_dialog import DataHubDialog
from workbench.ui.viewer.detail_pane import SavedChart
from workbench.ui.viewer.export_options import DefectOptions, ReportOptions
from workbench.ui.widgets import Notice
from workbench.workspace.defect_checks import Checks, checks_for, checks_in, with_keys
from workbench.workspace.defect_files import save_defects
from workbench.workspace.document.document import Document
from workbench.workspace.export_choices import REPORTS
from workbench.workspace.hiding import columns_of, hidden, require_safe_names
from workbench.workspace.history.causes import cause_in_memory
from workbench.workspace.lookalikes import warnings_about
from workbench.workspace.outputs import refuse_inputs
from workbench.workspace.retyping import up_to_date
from workbench.workspace.tasks import Task

_WAIT_MILLISECONDS = 100
_NOTHING_TO_SEND = "There are no defects to send: no rule fails, and nothing was found."
_NO_SOURCE = "The rows cannot be read, since this profile does not have its source."
_DICTIONARIES = {"In Excel…": ".xlsx", "As HTML…": ".html", "As Markdown…": ".md"}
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
        self._comment = ""  # of the last report, so that it need not be typed again for another format
        self._is_summary = False
        self._wait = QTimer(self, singleShot=True, interval=_WAIT_MILLISECONDS)
        self._wait.timeout.connect(partial(self.defects, None))
        self.menu = QMenu(parent)
        self.menu.setToolTipsVisible(True)
        for name in REPORTS:
            self.menu.addAction(f"{EXPORTS[name].title}…", partial(self._report, name))
        self.menu.addAction(f"{EXPORTS['xlsx'].title}…", partial(self.document, "xlsx", Choices()))
        self.dictionary_menu = self.menu.addMenu(EXPORTS["dictionary"].title)
        for title, suffix in _DICTIONARIES.items():
            self.dictionary_menu.addAction(title, partial(self.document, "dictionary", Choices(suffix=suffix)))
        self._defects = self.menu.addAction("Send defects…", partial(self.defects, None))
        self.menu.addAction("CREATE TABLE…", self.migration_wanted.emit)
        self.menu.addAction("One chart…", self.chart_wanted.emit)
        self.menu.addAction("Several charts…", partial(self._ask_hiding, "Charts", self._pick_charts))
        self.menu.addSeparator()
        for name in _FOR_PROGRAMS:
            self.menu.addAction(f"{EXPORTS[name].title}…", partial(self.document, name, Choices()))
        self.menu.addAction("DataHub…", partial(self._ask_hiding, "DataHub", self._datahub))
        self.menu.aboutToShow.connect(self._enable)

    def _enable(self) -> None:
        enable_if(self._defects, self._document.has_source, _NO_SOURCE)

    def _ask_hiding(self, title: str, then: Callable[[], object]) -> None:
        self._ask(title, None, lambda: then)

    def _ask(self, title: str, options: Options | None, read: Callable[[], Callable[[], object]]) -> None:
        """`read` is called while the form's widgets still exist, and gives what to do once it has gone."""

        def chosen(hiding: Hiding) -> None:
            try:
                for table in report.tables:
                    require_safe_names(table, hiding)
            except WorkbenchError as error:
                self._notice.show_error(error)
                return
            self._document.choose_export_hiding(hiding)
            QTimer.singleShot(0, self, read())

        report = self._document.report
        every_name = [column.name for table in report.tables for column in table.columns]
        names = [name for name in every_name if not report.hiding.covers(name)]
        personal = personal_names(report)
        if names or options:
            warnings = partial(warnings_about, report)
            HidingDialog(self._parent, title, names, personal, self._hiding, chosen, warnings, options).open()
        else:
            go_on = read()
            go_on()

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
        self._ask_hiding(EXPORTS[name].title, partial(self._save_document, name, choices))

    def _report(self, name: str) -> None:
        def read() -> Callable[[], None]:
            self._comment = options.comment
            self._is_summary = options.summary.isChecked()
            return partial(self._save_document, name, Choices(comment=self._comment, summary=self._is_summary))

        options = ReportOptions(self._comment, self._is_summary)
        self._ask(EXPORTS[name].title, options, read)

    def _save_document(self, name: str, choices: Choices) -> None:
        def work(report: Report, hiding: Hiding, path: Path, task: Task) -> None:
            export(
                report, name, path, True, replace(choices, hiding=hiding, cause=partial(cause_in_memory, rows, task))
            )

        document = self._document
        rows = [document.rows(at) for at in range(len(document.report.tables))] if document.has_source else []
        ending = f" {name}{choices.suffix}" if choices.suffix else EXPORTS[name].ending
        self._save_file((" summary" if choices.summary else "") + ending, work)

    def defects(self, only: dict[int, list[Defect]] | None) -> None:
        """Opens the form. With `only`, it offers those misfits in place of the rules and findings."""
        document = self._document
        if not document.has_source:
            self._notice.say(_NO_SOURCE, "warning")
        elif only:
            document.with_access(lambda: self._choose_defects(document.report, lambda hiding: checks_for(only)))
        elif document.is_checking:  # a rule or a type was just changed, and its defects belong in the list
            if not self._wait.isActive():
                self._wait.start()
        else:
            document.with_access(self._gather_defects)

    def _gather_defects(self) -> None:
        report = self._document.report
        rows = self._document.rows()
        self._document.tasks.start(
            self,
            lambda task: up_to_date(report, rows.plan, rows.tables, task.job),
            lambda present: self._choose_defects(present, partial(checks_in, present)),
            self._notice.show_error,
        )

    def _choose_defects(self, report: Report, checks: Callable[[Hiding], Checks]) -> None:
        def read() -> Callable[[], None]:
            ending = " defects.csv" if options.csv.isChecked() else " defects.xlsx"
            return partial(self._save_file, ending, partial(work, options.chosen, options.comment))

        def work(keys: set[tuple[int, str]], comment: str, _: Report, hiding: Hiding, path: Path, task: Task) -> None:
            save_defects(
                report, rows.plan, with_keys(checks(hiding), keys), rows.tables, path, hiding, task.job, comment
            )

        offered = checks(Hiding())
        if not any(offered.values()):
            self._notice.say(_NOTHING_TO_SEND)
            return
        rows = self._document.rows()
        options = DefectOptions(report, offered)
        self._ask("Send defects", options, read)

    def _save_file(self, ending: str, work: Callable[[Report, Hiding, Path, Task], None]) -> None:
        document = self._document
        suffix = ending.rpartition(".")[2]
        file_filter = f"{suffix.upper()} (*.{suffix})"
        if not (path := dialogs.file_to_save(self._parent, "Export", document.stem + ending, file_filter)):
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
