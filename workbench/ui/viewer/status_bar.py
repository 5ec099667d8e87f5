"""A profile's part of the window's status bar: how far its run is, whether it is saved, and how it was counted."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.ui.widgets import Line, button, named, row
from workbench.workspace.document.run_file import Stage
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.run import Progress


class StatusBar(QWidget):
    def __init__(self, exploration: Exploration, save: Callable[[], object], cancel_run: Callable[[], object]) -> None:
        super().__init__()
        self._exploration = exploration
        self._document = exploration.document
        self._cancel_run = cancel_run
        self.saved = Line(look="small")
        self.save_button = button("Save changes", save, "link")
        self.save_button.setToolTip(
            "Puts the rules, verdicts, usage, lineage and relationships into the profile's file"
        )
        self.text = Line(look="small")
        self._bar = named(QProgressBar(textVisible=False, maximum=0), "Progress")
        self._bar.setFixedWidth(160)
        self.cancel_button = button("&Cancel", self._cancel, "link")
        self._method = Line(look="small")
        layout = row(
            self.saved, self.save_button, self._bar, self.cancel_button, self.text, self._method, grow=self.text
        )
        layout.setSpacing(16)
        layout.setContentsMargins(10, 0, 6, 0)
        self.setLayout(layout)

    def _cancel(self) -> None:
        if self._document.run.is_running:
            self._cancel_run()
        else:
            self._exploration.cancel()

    def show_progress(self, progress: Progress) -> None:
        minutes, seconds = divmod(int(progress.seconds), 60)
        count = f"{progress.done:,} of {progress.total:,} · " if progress.done else ""
        self.text.setText(f"{count}{progress.step} · {minutes}:{seconds:02}")
        self._bar.setRange(0, progress.total if progress.done else 0)
        self._bar.setValue(progress.done)

    def refresh(self, is_from_history: bool) -> None:
        document = self._document
        run = document.run
        is_waiting = self._exploration.is_waiting
        for part in (self._bar, self.cancel_button):
            part.setVisible(run.is_running or is_waiting)
        self.saved.setVisible(not run.is_running and not (document.is_modified and run.path))
        self.save_button.setVisible(bool(document.is_modified and run.path))
        without_a_file = "From the history" if is_from_history else "Not saved"
        self.saved.setText("✓ Saved" if run.path and not document.would_lose_work else without_a_file)
        if run.stage is Stage.SAVING:
            self.text.setText("Saving…")
        if run.stage is Stage.SAVING or not run.is_running:
            self.cancel_button.setEnabled(not run.is_running)
        if run.is_running:
            self.text.setText(self.text.text() or "Starting…")
            return
        report = document.report
        table = document.table if report.tables else None
        self._bar.setRange(0, 0)
        receipt = table.receipt.sentence(briefly=True) if table and table.receipt else ""
        self.text.setText("Counting the selected rows…" if is_waiting else receipt)
        is_exact = not (table and any(result.approximate for result in table.results))
        counted = f"Counted{' exactly' if is_exact else ''} in {report.seconds:,.1f} s"
        self._method.setText(counted if report.plan and report.started else "")
