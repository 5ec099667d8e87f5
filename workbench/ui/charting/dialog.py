"""Composes one chart beside a live preview, and exports it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.charts.pictures import Picture, picture_of
from workbench.conditions.base import RowTest
from workbench.model.control import WorkbenchError
from workbench.ui.charting.options import Options
from workbench.ui.charting.preview import Preview, SizeBox
from workbench.ui.charting.saving import send_picture
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, error_text, label, row, size_within_screen
from workbench.workspace.charting.choice import kinds_for
from workbench.workspace.charting.subject import Captioned, ChartSubject, styled
from workbench.workspace.document.document import Document
from workbench.workspace.tasks import Latest

_SAVED_ONLY = "Only the saved figures can be charted, since this profile does not say how to read its rows."


class ChartDialog(Form):
    def __init__(self, parent: QWidget, document: Document, subject: ChartSubject, name: str | None) -> None:
        super().__init__(parent, "Chart")
        self._document = document
        self._subject = subject
        self._position = document.position
        self._counting = Latest(document.tasks, self)
        self._may_read = subject.selection is not None  # whoever made a selection has read the rows already
        self._is_open = True
        self.shown: Captioned | None = None
        self.options = Options(subject, name)
        self.preview = Preview()
        self.size_box = SizeBox()
        self.notice = Notice(closable=True)
        self._status = label(look="muted")
        self._count = button("Cou&nt the rows", self._figures_chosen)
        self._stop = button("Stop", partial(self._show_nothing, "Counting was stopped.", True))
        self._exports = [
            button("Save as &SVG…", partial(self._export, "svg")),
            button("Save as &PNG…", partial(self._export, "png")),
            button("&Copy", partial(self._export, "clipboard"), "primary"),
        ]
        self._exports[-1].setDefault(True)
        reason = label("" if subject.has_source else _SAVED_ONLY, "muted", wrap=True)
        side = column(self.options, reason, STRETCH, row(self._status, self._count, self._stop, STRETCH))
        picture = column(self.preview, self.notice, grow=self.preview)
        body = row(side, picture, grow=picture)
        body.setSpacing(16)
        foot = row(self.size_box, STRETCH, *self._exports, button("Close", self.reject))
        self.setLayout(column(body, foot, grow=body, margin=14))
        self.options.column_changed.connect(self._refresh)
        self.options.figures_changed.connect(self._figures_chosen)
        self.options.look_changed.connect(self._draw)
        self.size_box.currentIndexChanged.connect(self._draw)
        self.finished.connect(self._closed)
        size_within_screen(self, 1120, 540)
        self._refresh()

    def _figures_chosen(self) -> None:
        self._may_read = self._may_read or not self._subject.saved(self.options.choice)
        self._refresh()

    def _refresh(self) -> None:
        choice = self.options.choice
        self.notice.hide()
        if choice.column and not kinds_for(self._subject.table.column(choice.column)):
            self._show_nothing("A column of nested values has no chart.")
        elif refusal := self._subject.refusal(choice):
            self._show_nothing(refusal)
        elif saved := self._subject.saved(choice):
            self._show(saved)
        else:
            # The offer stays if the user declines to connect, in which case nothing is called back.
            last = self.preview.picture
            self._show_nothing("The profile lacks these figures. Count the rows to get them.", can_count=True)
            if self._may_read:
                self._document.with_access(partial(self._start_counting, last))

    def _start_counting(self, last: Picture | None) -> None:
        if not self._is_open:  # it was closed while a password was being fetched
            return
        self.preview.show_picture(last, "Counting…")
        self._status.setText("Counting…")
        self._count.hide()
        self._stop.show()
        work = partial(self._subject.count, self._document.rows(self._position), self.options.choice)
        self._counting.start(work, self._show, self._failed)

    def _closed(self) -> None:
        self._is_open = False
        self._counting.stop()

    def _stop_counting(self) -> None:
        self._counting.stop()
        self._status.clear()
        self._stop.hide()

    def _failed(self, error: WorkbenchError) -> None:
        self._show_nothing(error_text(error)[:600], can_count=True)

    def _show_nothing(self, message: str, can_count: bool = False) -> None:
        self._show(None)
        self._count.setVisible(can_count)
        self.preview.show_picture(None, message)

    def _show(self, shown: Captioned | None) -> None:
        self._stop_counting()
        self._count.hide()
        self.shown = shown
        for control in self._exports:
            control.setEnabled(shown is not None)
        self._draw()

    def _draw(self) -> None:
        if self.shown:
            chart, caption = self.shown
            options = self.options
            options.title.setPlaceholderText(chart.title)
            chart = styled(chart, options.title.text(), options.percent.isChecked(), options.log.isChecked())
            self.preview.show_picture(picture_of(chart, caption, self.size_box.chosen))

    def _export(self, target: str) -> None:
        if self.preview.picture:
            send_picture(self, self._document, self.notice, self.preview.picture, target)


def open_chart(
    parent: QWidget,
    document: Document,
    column: str | None = None,
    selection: RowTest | None = None,
    selection_words: str = "",
) -> ChartDialog:
    """Charts a column of the chosen table, or with None the null share of all its columns."""
    dialog = ChartDialog(parent, document, ChartSubject(document, selection, selection_words), column)
    dialog.open()
    return dialog
