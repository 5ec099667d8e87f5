"""The choices beside the preview. Only those that apply to the chart are shown."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.ui.controls import enable_if, keep_narrow
from workbench.ui.widgets import named, row, tooltip
from workbench.workspace.charting.choice import ChartChoice, ChartKind, Reach, kinds_for
from workbench.workspace.charting.subject import NO_SOURCE, ChartSubject

_BINS = {"Automatic": 0, **{f"Up to {bins}": bins for bins in (5, 10, 20, 50, 100)}}
_PERIODS = {"Automatic": "", **{period.capitalize(): period for period in ("day", "week", "month", "year")}}
_TOPS = {f"Top {top}": top for top in (5, 10, 15, 20)}


def _box(name: str, items: Mapping[str, object]) -> QComboBox:
    box = named(QComboBox(maxVisibleItems=20, minimumContentsLength=18), name)
    keep_narrow(box)
    for text, value in items.items():
        box.addItem(text, value)
    return box


class Options(QWidget):
    column_changed = Signal()
    figures_changed = Signal()
    look_changed = Signal()

    def __init__(self, subject: ChartSubject, column: str | None) -> None:
        super().__init__()
        self._subject = subject
        self.column = _box("Column", {"All columns": None})
        self.column.addItems([own.name.replace("\n", " ") for own in subject.table.columns])
        names = [None, *(own.name for own in subject.table.columns)]
        self.column.setCurrentIndex(names.index(column) if column in names else 0)
        self.kind = _box("Chart", {})
        self.period = _box("Group by", _PERIODS)
        self.bins = _box("Bins", _BINS)
        self.reach = _box("Range", {reach.value: reach.value for reach in Reach})
        self.top = _box("Show", _TOPS)
        self.top.setCurrentIndex(1)
        self.percent = QCheckBox("P&ercent")
        self.log = QCheckBox("&Log scale")
        self.over_whole = QCheckBox("Over all ro&ws, in grey")
        self.over_whole.setChecked(subject.selection is not None)
        self.title = named(QLineEdit(maxLength=200), "Title")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(8)
        fields = {"Col&umn": self.column, "C&hart": self.kind, "&Group by": self.period, "&Bins": self.bins}
        for text, field in {**fields, "&Range": self.reach, "Sh&ow": self.top, "&Title": self.title}.items():
            self._form.addRow(text, field)
        self._scales = row(self.percent, self.log)
        self._form.addRow("", self._scales)
        self._form.addRow("", self.over_whole)
        for box in (self.period, self.bins, self.reach):
            enable_if(box, subject.has_source, tooltip(NO_SOURCE))
        self._offer_kinds()
        self.column.currentIndexChanged.connect(self._column_chosen)
        self.kind.currentIndexChanged.connect(self._kind_chosen)
        for box in (self.period, self.bins, self.reach, self.top):
            box.currentIndexChanged.connect(self._option_chosen)
        self.over_whole.toggled.connect(self._option_chosen)
        for signal in (self.percent.toggled, self.log.toggled, self.title.textChanged):
            signal.connect(self.look_changed)

    @property
    def _column(self) -> Column | None:
        at = self.column.currentIndex()
        return self._subject.table.columns[at - 1] if at else None

    @property
    def choice(self) -> ChartChoice:
        return ChartChoice(
            ChartKind(self.kind.currentText() or ChartKind.VALUES),
            self._column.name if self._column else "",
            self.bins.currentData(),
            Reach(self.reach.currentText()),
            self.period.currentData(),
            self.top.currentData(),
            self.over_whole.isChecked(),
        )

    def _offer_kinds(self) -> None:
        """Starts on a chart that the profile has the figures for, so that choosing a column connects to nothing."""
        for box in (self.period, self.bins, self.reach):
            with QSignalBlocker(box):
                box.setCurrentIndex(0)
        choices = [replace(self.choice, kind=kind) for kind in kinds_for(self._column)]
        refusals = [self._subject.refusal(choice) for choice in choices]
        with QSignalBlocker(self.kind):
            self.kind.clear()
            self.kind.addItems([choice.kind.value for choice in choices])
            model = self.kind.model()
            assert isinstance(model, QStandardItemModel)
            for at, refusal in enumerate(refusals):
                model.item(at).setEnabled(not refusal)
                model.item(at).setToolTip(tooltip(refusal))
            ranks = [(bool(refusals[at]), not self._subject.saved(choice), at) for at, choice in enumerate(choices)]
            self.kind.setCurrentIndex(min(ranks)[-1] if ranks else -1)
        self._take_usual_look()

    def _take_usual_look(self) -> None:
        is_of_shares = self.choice.kind in (ChartKind.NULLS, ChartKind.FIRST_DIGITS)
        self.percent.setChecked(is_of_shares or self.over_whole.isChecked())
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        choice = self.choice
        is_histogram = choice.kind is ChartKind.HISTOGRAM
        has_dates = self._column is not None and self._column.measured_kind in (Kind.DATE, Kind.DATETIME)
        self._form.setRowVisible(self.period, is_histogram and has_dates)
        self._form.setRowVisible(self.bins, is_histogram and not choice.period)
        self._form.setRowVisible(self.reach, is_histogram)
        self._form.setRowVisible(self.top, choice.kind in (ChartKind.VALUES, ChartKind.PATTERNS, ChartKind.NULLS))
        self._form.setRowVisible(self._scales, choice.kind is not ChartKind.BOX)
        self._form.setRowVisible(self.over_whole, self._subject.selection is not None)

    def _column_chosen(self) -> None:
        self._offer_kinds()
        self.title.clear()
        self.column_changed.emit()

    def _kind_chosen(self) -> None:
        self._take_usual_look()
        self.figures_changed.emit()

    def _option_chosen(self) -> None:
        self._show_what_applies()
        self.figures_changed.emit()
