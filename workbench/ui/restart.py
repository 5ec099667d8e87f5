"""Keeping the open tabs, and opening them again at the next start."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from workbench.model.report import Report
from workbench.ui import dialogs
from workbench.ui.opener import Opener
from workbench.ui.tab import Tab
from workbench.ui.widgets import Notice
from workbench.ui.window_tabs import WindowTabs
from workbench.workspace.kept_tabs import KeptTab, from_text, to_text
from workbench.workspace.tasks import Tasks

_MOST_NAMED = 5


class TabKeeper(QObject):
    def __init__(self, tabs: WindowTabs, tasks: Tasks, opener: Opener) -> None:
        super().__init__(tabs)
        self.notice = Notice(closable=True)
        self._tabs = tabs
        self._tasks = tasks
        self._opener = opener
        self._text = str(dialogs.settings().value("tabs", "[]"))
        self._waiting = dict(enumerate(from_text(self._text)))  # by their old positions
        self._reopened: dict[int, Tab] = {}
        self._gone: list[str] = []
        self._timer = QTimer(self, interval=3000)  # so that they also come back after a crash
        self._timer.timeout.connect(self._keep)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._keep()

    def _keep(self) -> None:
        """Stores the open tabs. Tabs that are still waiting to be reopened keep their positions."""
        kept = list(filter(None, map(self._opener.kept, self._tabs.all())))
        for position, waiting in self._waiting.items():
            kept.insert(position, waiting)
        if (text := to_text(kept)) != self._text:
            self._text = text
            dialogs.settings().setValue("tabs", text)

    def reopen(self) -> None:
        """Reopens the kept tabs one at a time, beginning with the one that was in front."""
        if self._waiting:
            position = min(self._waiting, key=lambda at: not self._waiting[at].in_front)
            kept = self._waiting[position]
            show = partial(self._show, position, kept)
            self._tasks.start(self, lambda task: kept.read(), show, lambda error: show(None))
        elif self._gone:
            more = len(self._gone) - _MOST_NAMED
            names = ", ".join(self._gone[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
            self.notice.say(f"Not opened again, because moved, deleted or unreadable: {names}.")

    def _show(self, position: int, kept: KeptTab, report: Report | None) -> None:
        """Adds the tab behind the one in front, which the user may have opened since the start."""
        del self._waiting[position]
        if report is None:
            self._gone.append(kept.name)
        self.reopen()
        if report is None:
            return
        focused = QApplication.focusWidget()
        still_open = self._tabs.all()
        index = sum(old < position and tab in still_open for old, tab in self._reopened.items())
        tab = self._reopened[position] = self._opener.show_kept(kept, report, behind_at=index)
        if focused and tab is not self._tabs.front:
            focused.setFocus()
        if not self._waiting:
            self._reopened.clear()
