"""One change, or one column: its chart before and after, its rows, and what sets them apart."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.changes.change import Change, Figure, Topic
from workbench.changes.shapes import shape_of
from workbench.changes.side_by_side import FIGURES, ColumnFigures
from workbench.charts.paired_chart import PairedChart, paired_picture
from workbench.charts.pictures import Picture, Size
from workbench.charts.trend_chart import TrendChart, trend_picture
from workbench.checks.why import Trait
from workbench.model.views import NOT_APPLICABLE, Grid
from workbench.ui.charting.saving import export_button
from workbench.ui.controls import enable_if, show_or_hide
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.pane import Pane, trait_bars
from workbench.ui.grid_table import GridTable
from workbench.ui.history.figures_list import figure_text
from workbench.ui.widgets import STRETCH, button, column, empty, frame, label, row
from workbench.workspace.exploring.selection import Chip, Selection
from workbench.workspace.history.causes import cause_text
from workbench.workspace.history.comparing import Comparison

_MOST_LISTED = 40
_CHART_HEIGHT = 160
_WITHOUT_VALUES = (Figure.ROWS, Figure.NULLS, Figure.DISTINCT)


class ChangePane(QWidget):
    export_requested = Signal(object, str, object)  # a picture, where it goes, and the columns whose values it shows

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = actions.exploration
        self._explaining = self._exploration.asker(self)
        self._comparison: Comparison | None = None
        self._change: Change | None = None
        self._position: int | None = None  # of the change's table in this tab, if its rows are this profile's
        self._shares: Grid | None = None
        self._values_of: list[str] = []
        self._traits: list[Trait] = []
        self.title = label(look="heading", wrap=True)
        self.remark = label(look="muted", wrap=True)
        self.chart = PairedChart()
        self.trend = TrendChart()
        for chart in (self.chart, self.trend):
            chart.setFixedHeight(_CHART_HEIGHT)
        self.rows_button = button("Show rows", self.show_rows)
        self.export_button = export_button("Export c&hart", self._export_shares)
        self.trend_export_button = export_button("Export this chart", self._export_trend)
        self.explanation = label(look="muted", wrap=True)
        self.traits = column()
        self._read_button = button("Read them from the source", self._explain, "link")
        heading = label("What sets these rows apart", "strong")
        self._why = frame(column(heading, self.explanation, row(self._read_button, STRETCH), self.traits))
        self._past = frame(column(self.trend, row(self.trend_export_button, STRETCH)))
        self.table = GridTable("Before and after", widest=150)
        self.table.setProperty("look", "flat")
        self.table.setAlternatingRowColors(False)
        self.rows_words = label(look="small", wrap=True)
        buttons = row(self.rows_button, self.export_button, STRETCH)
        about_rows = self.rows_words, buttons, self._why
        self.setLayout(column(Pane(self.title, self.remark, self.chart, *about_rows, self._past, self.table)))
        self.show_nothing("")

    def show_nothing(self, remark: str) -> None:
        self._show("", remark, None, None, None)

    def show_change(self, comparison: Comparison, change: Change, position: int | None) -> None:
        self._comparison = comparison
        self._position = position
        lines = [line for line in comparison.columns if line.position == change.table and line.name in change.columns]
        names = [side.name for line in lines for side in (line.old, line.new) if side]
        is_counted = change.kind in (Topic.NULLS, Topic.HISTORY) and change.figures[0] in _WITHOUT_VALUES
        self._values_of = [] if is_counted else names
        is_listed = change.shares is not None and len(change.shares.rows) > 1
        self._show(change.sentence, change.remark, change.shares, change.shares if is_listed else None, change)

    def show_column(self, comparison: Comparison, line: ColumnFigures) -> None:
        self._comparison = comparison
        self._values_of = [side.name for side in (line.old, line.new) if side]
        wanted = [figure for figure in FIGURES if {line.before[figure], line.after[figure]} != {NOT_APPLICABLE}]
        figures = Grid(
            ("Figure", "Before", "After"),
            tuple((figure.title(), line.before[figure], line.after[figure]) for figure in wanted),
        )
        self._show(line.title, "", shape_of(line.old, line.new) if line.old and line.new else None, figures, None)

    def _show(self, title: str, remark: str, shares: Grid | None, table: Grid | None, change: Change | None) -> None:
        self._change = change
        self._shares = shares
        show_or_hide(self.title, title[:400])
        show_or_hide(self.remark, remark)
        for widget in (self.chart, self.export_button):
            widget.setVisible(shares is not None)
        if shares:
            self.chart.show_shares(shares)
        self.table.setVisible(table is not None)
        if table:
            # As text, since a bar beside each share leaves no room for the second.
            rows = tuple((cells[0], *map(figure_text, cells[1:])) for cells in table.rows[:_MOST_LISTED])
            self.table.show_grid(Grid(table.headings, rows))
            self.table.fit_rows()
        self._past.setVisible(bool(change and change.trend))
        if change and change.trend:
            self.trend.show_trend(change.trend)
        self._offer_rows(bool(change and change.link))

    def _offer_rows(self, has_rows: bool) -> None:
        problem = ""
        if self._position is None:
            problem = "These rows are in the other profile. Open that one to see them."
        elif not self._exploration.is_possible:
            problem = "This profile does not say how to read its rows."
        show_or_hide(self.rows_words, f"The rows: {self._chip.words}"[:200] if has_rows else "")
        self.rows_button.setVisible(has_rows)
        enable_if(self.rows_button, not problem, problem)
        can_explain = has_rows and not problem and self._position == self._exploration.document.position
        self._explaining.stop()
        self._why.setVisible(can_explain)
        is_everywhere = can_explain and self._chip.rows == self._exploration.document.table.rows
        self._read_button.setVisible(not is_everywhere)
        self._say("Nothing does: it is in every row." if is_everywhere else "")
        if can_explain and not is_everywhere and self._exploration.has_rows_at_hand:
            self._explain()

    def _say(self, text: str) -> None:
        self._traits = []
        empty(self.traits)
        show_or_hide(self.explanation, text)

    @property
    def _chip(self) -> Chip:
        assert self._change is not None and self._change.link is not None
        return Chip.of(self._change.link, self._change.rows_words)

    def _explain(self) -> None:
        self._read_button.hide()
        self._say("Looking…")
        work = partial(self._exploration.explorer.traits, selection=Selection((self._chip,)))
        self._exploration.ask(self._explaining, work, self._show_traits, lambda error: self._say(error.message))

    def _show_traits(self, traits: list[Trait]) -> None:
        hiding = self._exploration.document.report.hiding
        shown = [trait for trait in traits if not hiding.covers(trait.column)]
        why_none = "Only hidden columns do." if traits else "Nothing does, beyond what chance would give."
        self._say("" if shown else why_none)
        self._traits = shown
        for trait in shown:
            bars = trait_bars(trait.words, trait, partial(self._show_trait, trait))
            show_all = partial(self._actions.show_rows, Chip(trait.condition, trait.words))
            link = button("Show all the rows that have this", show_all, "link")
            lines = column(label(trait.sentence()[:200], wrap=True), bars, row(link, STRETCH))
            lines.setSpacing(2)
            self.traits.addWidget(frame(lines))

    def _show_trait(self, trait: Trait, widens: bool) -> None:
        self.show_rows()
        self._actions.pick(Chip(trait.condition, trait.words), False)

    def show_rows(self) -> None:
        if not (self._change and self._change.link and self.rows_button.isEnabled()) or self._position is None:
            return
        chip = self._chip
        position = self._position
        document = self._exploration.document
        if position != document.position:
            document.choose_table(position)
        self._actions.show_rows(chip)

    def _export(self, picture: Callable[[str, str], Picture], target: str) -> None:
        comparison = self._comparison
        assert comparison is not None
        caption = " ".join([f"Before: {comparison.before.title}. After: {comparison.after.title}.", *comparison.notes])
        self.export_requested.emit(picture(self.title.text(), caption), target, self._values_of)

    @property
    def _cause(self) -> str:
        """The most telling trait that has been found, and that an export may show."""
        hiding = self._exploration.document.export_hiding
        if not self._traits or hiding.covers(*self._chip.condition.all_columns()):
            return ""
        return next((cause_text(self._chip, trait) for trait in self._traits if not hiding.covers(trait.column)), "")

    def _export_shares(self, target: str, size: Size) -> None:
        assert self._shares is not None
        self._export(partial(paired_picture, self._shares, size=size, cause=self._cause), target)

    def _export_trend(self, target: str, size: Size) -> None:
        self._export(partial(trend_picture, self.trend.trend, size=size, cause=self._cause), target)
