"""The trust score, opening into its dimensions and their counts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from workbench.catalog.library import chosen_weights, store_weight
from workbench.catalog.settings import Weight
from workbench.checks.account import tally_of
from workbench.checks.score import DEFAULT_WEIGHTS, Dimension, Part, dimensions, score
from workbench.checks.verdict import Judgement, judge_table
from workbench.checks.wording import NO_SCORE, score_title, sound_rows_text
from workbench.model.control import WorkbenchError
from workbench.model.report import TableReport
from workbench.model.views import Grid, Share, percent
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Form, Line, Notice, button, column, frame, label, named, row, size_within_screen
from workbench.workspace.document.document import Document
from workbench.workspace.exploring.selection import Chip


class ScoreDialog(Form):
    def __init__(self, parent: QWidget, document: Document, show_rows: Callable[[Chip], object]) -> None:
        super().__init__(parent, "Trust score")
        self._show_rows = show_rows
        self._dimensions: list[Dimension] = []
        self._parts: list[Part] = []
        self.total = label(look="hero")
        self.sound = label(look="hero")
        self.table = GridTable("Counts", widest=420)
        self.table.row_opened.connect(self._open)
        self.switches = {name: QCheckBox(name.title()) for name in DEFAULT_WEIGHTS}
        self.weights = {name: named(QSpinBox(minimum=1, prefix="Weight "), name) for name in DEFAULT_WEIGHTS}
        self.counts = {name: Line(look="muted") for name in DEFAULT_WEIGHTS}
        self.title = label("Trust score", "strong")
        self.notice = Notice()
        lines = QGridLayout()
        for at, (name, chosen) in enumerate(chosen_weights().items()):
            self.switches[name].setChecked(chosen.on)
            self.weights[name].setValue(chosen.weight)
            for signal in (self.switches[name].toggled, self.weights[name].valueChanged):
                signal.connect(partial(self._changed, name))
            for place, part in enumerate((self.switches[name], self.weights[name], self.counts[name])):
                lines.addWidget(part, at, place)
        lines.setSpacing(8)
        lines.setColumnStretch(2, 1)
        sound = column(label("Rows without a defect", "strong"), self.sound)
        top = row(sound, column(self.title, self.total), lines, grow=lines, margin=12)
        top.setSpacing(40)
        hint = label(
            "Double-click a line to see the rows that count against it. The weights apply to every profile.",
            "muted",
            wrap=True,
        )
        close = row(hint, button("Close", self.accept), grow=hint)
        self.setLayout(column(frame(top, "card"), self.notice, self.table, close, grow=self.table, margin=14))
        size_within_screen(self, 880, 560)
        self._show(document.table, document.decided.dismissed, judge_table(document.report, document.position))

    def _open(self, position: int) -> None:
        if link := self._parts[position].link:
            self._show_rows(
                Chip.of(link, f"{self.table.grid.rows[position][0]} of {self._parts[position].name}: not good")
            )
            self.accept()

    def _show(self, table: TableReport, dismissed: Sequence[str], judgement: Judgement) -> None:
        self.title.setText(score_title(judgement, [table]))
        self._dimensions = dimensions(table, dismissed)
        tally = tally_of(table, dismissed)
        self.sound.setText(percent(tally.sound_rows / tally.records) if tally and tally.records else "None")
        self.sound.setToolTip(sound_rows_text(tally.sound_rows, tally.records) if tally and tally.records else "")
        self.table.placeholder = NO_SCORE
        for count in self.counts.values():
            count.setText("Not measured, so left out")
        for dimension in self._dimensions:
            share = percent(dimension.good / (dimension.total or 1))
            text = f"{share}: {dimension.good:,} of {dimension.total:,} {dimension.unit}"
            self.counts[dimension.name].setText(text if dimension.total else "Not measured, so left out")
        parts = [(dimension.name, part) for dimension in self._dimensions for part in dimension.parts if part.total]
        parts.sort(key=lambda pair: pair[1].good / pair[1].total)
        self._parts = [part for _, part in parts]
        rows = [
            (name.title(), part.name, Share(part.good, part.total), part.good, part.total - part.good)
            for name, part in parts
        ]
        self.table.show_grid(Grid(("Dimension", "Of", "Share", "Good", "Not good"), tuple(rows)))
        self._show_total()

    def _changed(self, name: str, _: object) -> None:
        try:
            store_weight(name, Weight(self.weights[name].value(), self.switches[name].isChecked()))
        except WorkbenchError as error:
            self.notice.show_error(error)
        self._show_total()

    def _show_total(self) -> None:
        weights = {name: box.value() if self.switches[name].isChecked() else 0 for name, box in self.weights.items()}
        total = score(self._dimensions, weights)
        self.total.setText("None" if total is None else percent(total))
