"""One column's figures, charts, type and checks, all of which follow the selection."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QToolTip, QWidget

from workbench.charts.colours import colours_of
from workbench.model.results import ValueCount
from workbench.model.semantic import NO_TYPE
from workbench.model.views import display, percent
from workbench.profiles.overview import column_facts, column_sentences, plainly
from workbench.ui.controls import keep_narrow
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.minicharts import Charts, Picking
from workbench.ui.exploring.pane import Entry, Pane, Share, ShareBars
from workbench.ui.icons import Iconed
from workbench.ui.impact_list import ImpactList
from workbench.ui.painting import RIGHT, write
from workbench.ui.quality.type_dialog import TypeDialog
from workbench.ui.widgets import STRETCH, Line, button, column, empty, label, named, row, tooltip
from workbench.workspace.exploring.check_lines import CheckLine, to_look_at
from workbench.workspace.exploring.column_lines import PENDING, ColumnLine, ColumnLines
from workbench.workspace.exploring.counting import Counts
from workbench.workspace.exploring.facets import Facet, masks_of
from workbench.workspace.types import type_names

_FACTS_PER_ROW = 3
_SHORT_FACT = 12
_MOST_VALUES = 10
_LISTED_VALUES = 2_000


class Histogram(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._lines: ColumnLines | None = None
        self._line: ColumnLine | None = None
        self._picking = Picking(actions.pick, self.update)
        self.setAccessibleName("Histogram")
        self.setFixedHeight(130)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_line(self, lines: ColumnLines, line: ColumnLine) -> None:
        self._lines = lines
        self._line = line
        self.update()

    def charts(self) -> Charts | None:
        box = QRectF(self.rect()).adjusted(0, 4, 0, -self.fontMetrics().height() - 4)
        return Charts(self._line, QRectF(), box, widest_bar=box.width()) if self._line else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if (charts := self.charts()) and (bins := charts.line.facet.bins):
            colours = colours_of(self.palette())
            charted = charts.line.column
            facet = charts.line.facet
            half = self.width() // 2
            with QPainter(self) as painter:
                charts.paint(painter, colours, self._picking.dragged(charted.name))
                axis = QRect(0, int(charts.chart.bottom()) + 2, half, self.fontMetrics().height())
                write(painter, axis, facet.label(0) if facet.far[0] else plainly(bins[0].low, charted), colours.muted)
                high = facet.label(len(bins) - 1) if facet.far[1] else plainly(bins[-1].high, charted)
                write(painter, axis.translated(half, 0), high, colours.muted, RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._lines:
            self._picking.press(event, self.charts(), self._lines)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._picking.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._picking.release(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (charts := self.charts()):
            QToolTip.showText(event.globalPos(), tooltip(charts.describe(QPointF(event.pos()))), self)
            return True
        return super().event(event)


class ColumnPane(QWidget):
    closed = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = actions.exploration
        self._document = actions.exploration.document
        self._counting = self._exploration.asker(self)
        self._listing = self._document.asker(self)
        self._name = ""
        self._counted: tuple[object, ...] = ()
        self.title = Line(look="heading")
        self._kind = Line(look="muted")
        self.description = DescriptionEdit("Description of the column")
        self.figures: dict[str, str] = {}
        self.facts = QGridLayout()
        self.facts.setVerticalSpacing(3)
        self.histogram = Histogram(actions)
        self.values = ShareBars("Commonest values")
        self.masks = ShareBars("Formats")
        self._masks_title = label("Formats", "strong")
        self._sentences = label(look="muted", wrap=True)
        self._checks = column()
        self.impact = ImpactList()
        self.type_box = named(QComboBox(maxVisibleItems=25, minimumContentsLength=12), "Semantic type")
        keep_narrow(self.type_box)
        self.type_box.activated.connect(lambda: self._document.choose_type(self._name, self.type_box.currentData()))
        self._dictionary = button("Make a dictionary…", self._list_values, "link")
        close = named(Iconed.button("", "close", self.closed.emit, "figure"), "Back to what needs a look")
        chart = Iconed.button("Chart…", "chart-bar", lambda: actions.chart(self._name))
        parts = (
            row(self.title, close, grow=self.title), self._kind, self.description, self.facts, self.histogram,
            self.values,
            row(chart, button("All figures", partial(actions.show_page, "profiles")), STRETCH), self._masks_title,
            self.masks, self._checks, self._sentences, label("Semantic type", "strong"), self.type_box,
            row(self._dictionary, STRETCH), self.impact,
        )  # fmt: skip
        self.setLayout(column(Pane(*parts)))

    def show_column(self, lines: ColumnLines, name: str, checks: list[CheckLine]) -> None:
        self._name = name
        line = lines.of(name)
        self.title.setText(name)
        self._kind.setText(" · ".join(filter(None, [line.column.type_name, line.column.spelling, *line.badges])))
        self.description.show_description(self._document, self._document.position, name)
        self._show_facts(lines, line)
        self.histogram.setVisible(bool(line.facet.bins))
        self.histogram.show_line(lines, line)
        self.values.show_shares(self._shares(line.facet, line.selected) if line.facet.values else ())
        self._show_masks(masks_of(line.column, lines.table))
        empty(self._checks)
        column_checks = [check for check in checks if name in check.columns]
        for check, remark in to_look_at(column_checks, self._exploration):
            self._checks.addWidget(Entry(check.tone, check.title, remark, partial(self._actions.show_check, check.key)))
        figures = self._exploration.figures if self._exploration.selection else lines.table
        self._sentences.setText(" ".join(column_sentences(line.column, figures))[:600] if figures else "")
        self._show_type(line)
        self.impact.show_for(self._document, self._document.position, name)

    def _show_facts(self, lines: ColumnLines, line: ColumnLine) -> None:
        figures = self._exploration.figures if self._exploration.selection else lines.table
        facts = column_facts(line.column, figures or lines.table, about_text=False)
        self.figures = {title: plainly(display(cell), line.column) if figures else PENDING for title, cell in facts}
        if usage := lines.table.usage:
            queries = next((used.count for used in usage.total.columns if used.value == self._name), 0)
            self.figures["In queries"] = percent(queries / max(1, usage.total.queries))
        empty(self.facts)
        has_long_fact = any(len(figure) > _SHORT_FACT for figure in self.figures.values())
        per_row = _FACTS_PER_ROW - 1 if has_long_fact else _FACTS_PER_ROW
        for at, (title, figure) in enumerate(self.figures.items()):
            tier, place = divmod(at, per_row)
            self.facts.addWidget(Line(title, "small"), 2 * tier, place)
            self.facts.addWidget(Line(figure, "strong"), 2 * tier + 1, place)

    def _shares(self, facet: Facet, selected: tuple[int, ...] | None) -> list[Share]:
        tallest = max(facet.heights, default=0) or 1
        shares = []
        for at, whole in enumerate(facet.heights[:_MOST_VALUES]):
            part = whole if selected is None else selected[at]
            pick = partial(self._actions.pick, facet.chip(at))
            shares.append(
                Share(
                    facet.label(at), part / tallest, f"{part:,}", whole / tallest, f"{part:,} of {whole:,} rows", pick
                )
            )
        return shares

    def _show_masks(self, facet: Facet) -> None:
        glance = self._exploration.counted
        self._masks_title.setVisible(bool(facet.heights))
        if self._counted == (facet, self._exploration.selection, glance and glance.selection):
            return
        self._counted = facet, self._exploration.selection, glance and glance.selection
        self._counting.stop()
        self.masks.show_shares(() if self._exploration.selection else self._shares(facet, None))

        def show(counts: dict[Facet, Counts]) -> None:
            self.masks.show_shares(self._shares(facet, counts[facet].heights))

        if glance and facet.heights:
            explorer = self._exploration.explorer
            self._exploration.ask(self._counting, lambda table: explorer.counts(table, glance, [facet]), show)

    def _show_type(self, line: ColumnLine) -> None:
        chosen = next((meaning.value for meaning in self._document.decided.meanings if meaning.name == self._name), "")
        if not self.type_box.view().isVisible():
            self.type_box.clear()
            self.type_box.addItem(f"Discovered: {line.type_name or 'none'}" if not chosen else "Discover it", "")
            for type_name in (NO_TYPE, *type_names()):
                self.type_box.addItem(type_name, type_name)
            self.type_box.setCurrentIndex(max(0, self.type_box.findData(chosen)))
        for control in (self.type_box, self._dictionary):
            control.setEnabled(self._exploration.is_possible)

    def _list_values(self) -> None:
        work = partial(self._document.rows().commonest, self._name, _LISTED_VALUES)
        self._listing.start(work, partial(self._make_dictionary, self._name), self._actions.notice.show_error)

    def _make_dictionary(self, name: str, values: list[ValueCount]) -> None:
        dialog = TypeDialog(self, offered=values)
        dialog.name.setText(name)
        dialog.accepted.connect(lambda: self._document.choose_type(name, dialog.draft().name))
        dialog.open()
