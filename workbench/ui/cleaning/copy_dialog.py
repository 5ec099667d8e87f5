"""The data set's fixes, and the way to a copy that has them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from workbench.checks.fixes import fixes_for, sought_among
from workbench.model.control import WorkbenchError
from workbench.model.findings import Finding
from workbench.model.fixes import Fix
from workbench.model.names import counted, listing
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.cleaning.fix_commands import FixCommands
from workbench.ui.controls import enable_if
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import (
    STRETCH,
    Actions,
    Form,
    Line,
    Notice,
    button,
    column,
    confirm,
    label,
    named,
    row,
    size_within_screen,
)
from workbench.workspace.cleaning.preview import before_and_after
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.saving import CopyOrder
from workbench.workspace.document.decisions import Edit
from workbench.workspace.exploring.exploration import Exploration

_FORMATS = {"CSV": ".csv", "Excel": ".xlsx", "Parquet": ".parquet"}
_FORMAT_OF_SOURCE = {"workbook": "Excel", "Parquet": "Parquet"}
_NO_FIXES = "There are no fixes yet, so the copy would have the cells as they are."


class CopyDialog(Form):
    profile_requested = Signal(object)

    def __init__(self, parent: QWidget, exploration: Exploration) -> None:
        super().__init__(parent, "Save a cleaned copy")
        self._exploration = exploration
        self._document = document = exploration.document
        self._previewing = exploration.asker(self)
        self._saving = document.asker(self)
        self._fixes: tuple[Fix, ...] | None = None
        self.receipt: CopyReceipt | None = None
        self.notice = Notice()
        commands = FixCommands(self, exploration, self.notice)
        self.table = GridTable("Fixes", widest=470)
        self.table.allow_sorting(False)
        self.table.row_chosen.connect(self._enable)
        self._accept_all = button("&Accept every suggestion", commands.accept_all)
        self._choose = button("Choose &values…", lambda: commands.choose_values(self._findings[0]))
        self._remove = button("Re&move", lambda: document.remove_fixes(self._chosen))
        self.format_box = named(QComboBox(), "Format")
        self.format_box.addItems(list(_FORMATS))
        receipt = document.table.receipt
        self.format_box.setCurrentText(_FORMAT_OF_SOURCE.get(receipt.format if receipt else "", "CSV"))
        unreadable = ""
        if receipt and receipt.rejected:
            unreadable = f", and the {counted(receipt.rejected, 'record')} that could not be read,"
        self.rejects = QCheckBox(f"Put rows that still fail a critical rule{unreadable} in a file of &rejects")
        self.rejects.setChecked(bool(unreadable))
        self.changes = QCheckBox("&List each changed cell in a file")
        self.progress = Line(look="muted")
        self._stop = button("Stop", partial(self._finish, None))
        self._stop.hide()
        self._save = button("&Save the copy…", self._start, "primary")
        self._save.setDefault(True)
        hint = "The source is never changed. These fixes belong to the data set, and apply to its next delivery too."
        foot = row(
            self.format_box, self.progress, self._stop, self._save, button("Close", self.reject), grow=self.progress
        )
        fixes = label(hint, "muted", wrap=True), self.table, row(self._accept_all, self._choose, self._remove, STRETCH)
        self.setLayout(column(*fixes, self.rejects, self.changes, self.notice, foot, grow=self.table, margin=14))
        size_within_screen(self, 860, 560)
        # The menu's shortcuts do not reach a dialog.
        QShortcut(QKeySequence("Ctrl+Z"), self, self._undo)
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, self._redo)
        exploration.observe(self._refresh)
        self.finished.connect(self._closed)
        self._refresh()

    def _closed(self) -> None:
        self._exploration.stop_observing(self._refresh)
        self._document.tasks.drop_all(self)

    def _undo(self) -> None:
        self._step(self._document.decisions.next_undo, self._document.undo, "There is no fix to undo.")

    def _redo(self) -> None:
        self._step(self._document.decisions.next_redo, self._document.redo, "There is no fix to redo.")

    def _step(self, edit: Edit | None, take: Callable[[], None], otherwise: str) -> None:
        """Undoes or redoes the edit only if it is of this table's fixes.

        Any other edit would change something behind the dialog, unseen.
        """
        if edit and edit.position == self._document.position and edit.before.fixes != edit.after.fixes:
            self.notice.hide()
            take()
        else:
            self.notice.say(otherwise)

    @property
    def _chosen(self) -> list[Fix]:
        return [self._fixes[at] for at in self.table.selected_rows] if self._fixes else []

    @property
    def _findings(self) -> list[Finding]:
        """The findings of this run that the chosen fixes answer."""
        keys = {fix.key for fix in self._chosen if fix.column}
        findings = self._document.table.findings
        return [finding for finding in findings if any(fix.key in keys for fix in fixes_for(finding))]

    def _refresh(self) -> None:
        fixes = self._document.fixes
        report = self._document.table
        if fixes != self._fixes:
            self._fixes = fixes
            self.table.placeholder = _NO_FIXES
            self._show(Grid(("Fix", "Before and after", "Cells"), tuple((fix.title, "…", "") for fix in fixes)))
            self._previewing.stop()
            if fixes:
                self._exploration.ask(
                    self._previewing,
                    lambda table: before_and_after(table, fixes, sought_among(report, table)),
                    self._show,
                    self.notice.show_error,
                )

    def _show(self, grid: Grid) -> None:
        self.table.show_grid(grid, keep_place=True)
        self.table.choose_first_if_none()
        self._enable()

    def _enable(self) -> None:
        enable_if(self._choose, self._findings, "Choose a fix for which this run has a finding.")
        enable_if(self._remove, self._chosen, "Choose a fix first.")

    def _order(self) -> CopyOrder | None:
        name = self.format_box.currentText()
        suffix = _FORMATS[name]
        suggestion = Path(f"{self._document.table_stem} cleaned{suffix}")
        source = self._document.rows().plan.source
        if source.is_local and Path(source.location).exists():
            suggestion = Path(source.location).absolute().parent / suggestion
        if not (path := dialogs.file_to_save(self, "Save a cleaned copy", suggestion, f"{name} (*{suffix})")):
            return None
        rejects = path.with_stem(f"{path.stem} rejects") if self.rejects.isChecked() else None
        changes = path.with_stem(f"{path.stem} changes") if self.changes.isChecked() else None
        taken = [extra.name for extra in (rejects, changes) if extra and extra.exists()]
        if taken and not confirm(self, f"Replace {listing(taken)} too?", "Replace", "Cancel"):
            return None
        return CopyOrder(path, rejects, changes, overwrite=True)

    def _start(self) -> None:
        if order := self._order():
            document = self._document
            work = partial(document.rows().save_copy, document.report, document.decided, document.shown_rules, order)
            self.notice.hide()
            self._set_busy(True)
            self._saving.start(work, self._finish, self._failed, self.progress.setText)

    def _set_busy(self, is_busy: bool) -> None:
        self.progress.setText("Writing the copy…" if is_busy else "")
        self._stop.setVisible(is_busy)
        self._save.setEnabled(not is_busy)

    def _failed(self, error: WorkbenchError) -> None:
        self._finish(None)
        self.notice.show_error(error)

    def _finish(self, receipt: CopyReceipt | None) -> None:
        self._saving.stop()
        self._set_busy(False)
        self.receipt = receipt
        if receipt:
            folder = QUrl.fromLocalFile(receipt.path.parent)
            actions: Actions = {
                "Profile the copy": partial(self._profile, receipt.path),
                "Show the folder": partial(QDesktopServices.openUrl, folder),
            }
            lines = [
                f"Saved {receipt.path.name} in {receipt.path.parent}.",
                *receipt.problems(),
                *receipt.sentences(by_fix=False),
            ]
            self.notice.say("\n".join(lines), "warning" if receipt.problems() else "info", actions)

    def _profile(self, path: Path) -> None:
        self.accept()
        self.profile_requested.emit(path)
