"""The strip that shows how far a run is."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar

from workbench.ui.widgets import Line, button, column, row
from workbench.workspace.run import Progress


class RunStrip(QFrame):
    def __init__(self, cancel: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "info")
        self.text = Line("Starting…")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("&Cancel", cancel)
        status = column(self.text, self._bar)
        self.setLayout(row(status, self.cancel_button, grow=status, margin=8))
        self.hide()

    def show_ending(self, text: str) -> None:
        self.text.setText(text)
        self.cancel_button.setEnabled(False)

    def show_progress(self, progress: Progress) -> None:
        minutes, seconds = divmod(int(progress.seconds), 60)
        count = f"{progress.done:,} of {progress.total:,} · " if progress.done else ""
        self.text.setText(f"{count}{progress.step} · {minutes}:{seconds:02}")
        self._bar.setRange(0, progress.total if progress.done else 0)
        self._bar.setValue(progress.done)
