"""Picks some of a profile's charts, and saves them into a folder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from workbench.charts.pictures import picture_of
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.ui import dialogs
from workbench.ui.charting.preview import Preview, SizeBox
from workbench.ui.charting.saving import writing
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import STRETCH, Form, Line, Notice, button, column, named, row, size_within_screen
from workbench.workspace.chart_files import ChartFile, chart_files, prepare_folder
from workbench.workspace.document.document import Document
from workbench.workspace.files import AlreadyExists
from workbench.workspace.hiding import hidden
from workbench.workspace.tasks import Latest


class ChartPicker(Form):
    """The dialog closes when the charts are saved, and says so in the window's notice."""

    def __init__(self, parent: QWidget, document: Document, window_notice: Notice) -> None:
        super().__init__(parent, "Export charts")
        self._document = document
        self._window_notice = window_notice
        self._work = Latest(document.tasks, self)
        self.charts: list[ChartFile] = []
        self.list = TickList("chart")
        self.list.setFixedWidth(300)
        self.preview = Preview()
        self.notice = Notice()
        self.size_box = SizeBox()
        self.format_box = named(QComboBox(), "Format")
        self.format_box.addItems(["PNG", "SVG"])
        self._sentence = Line(look="muted")
        self._save = button("&Save…", self._choose_folder, "primary")
        self._save.setDefault(True)
        picture = column(self.preview, self._sentence, self.notice, grow=self.preview)
        body = row(self.list, picture, grow=picture)
        body.setSpacing(16)
        foot = row(self.size_box, self.format_box, STRETCH, self._save, button("Cancel", self.reject))
        self.setLayout(column(body, foot, grow=body, margin=14))
        self.list.current_changed.connect(self._draw)
        self.list.ticked_by_user.connect(self._offer_saving)
        self.size_box.currentIndexChanged.connect(self._draw)
        self.finished.connect(lambda: self._work.stop())
        size_within_screen(self, 1120, 560)
        self._offer_saving()
        self.preview.show_picture(None, "Listing the charts…")
        listing = partial(hidden, document.report, document.export_hiding)
        self._work.start(lambda _: chart_files(listing()), self._list, self.notice.show_error)

    def _list(self, charts: list[ChartFile]) -> None:
        self.charts = charts
        self.list.show_items(
            [item.name for item in charts],
            [at for at, item in enumerate(charts) if item.is_telling],
            ["says little" if item.chart.sentence else "" for item in charts],
            [item.subject for item in charts],
        )
        self.preview.show_picture(None, "This profile has no charts.")
        if charts:
            self.list.choose(next(iter(self.list.ticked()), 0))
        self._offer_saving()

    def _draw(self) -> None:
        if self.list.current >= 0:
            item = self.charts[self.list.current]
            self.preview.show_picture(picture_of(item.chart, item.caption, self.size_box.chosen))
            self._sentence.setText(item.chart.sentence)

    def _offer_saving(self) -> None:
        ticked = len(self.list.ticked())
        self._save.setText(f"&Save {counted(ticked, 'chart')}…" if ticked else "Tick a chart to save")
        self._save.setEnabled(ticked > 0)

    def _choose_folder(self) -> None:
        if folder := dialogs.folder(self, "Choose a folder for the charts"):
            self._save_into(folder, overwrite=False)

    def _save_into(self, folder: Path, overwrite: bool) -> None:
        charts = [self.charts[at] for at in self.list.ticked()]
        suffix = self.format_box.currentText().lower()
        size = self.size_box.chosen
        paths = [item.path(folder, suffix) for item in charts]

        def refused(error: WorkbenchError) -> None:
            again = {"Replace the charts": partial(self._save_into, folder, True)}
            self.notice.show_error(error, again if isinstance(error, AlreadyExists) else None)

        def write_from(done: int) -> None:
            if done == len(charts):
                self._window_notice.say(f"Saved {counted(done, 'chart')} in {folder}")
                self.accept()
                return
            self.notice.say(f"Saving chart {done + 1:,} of {len(charts):,}…")
            picture = picture_of(charts[done].chart, charts[done].caption, size)
            work = writing(self._document, picture, paths[done], suffix, overwrite)
            self._work.start(work, lambda _: write_from(done + 1), self.notice.show_error)

        prepare = partial(prepare_folder, folder, paths, overwrite, self._document.report, self._document.run.path)
        self._work.start(lambda _: prepare(), lambda _: write_from(0), refused)
