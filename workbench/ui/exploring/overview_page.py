"""Can I use this table, and what is in each column?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from workbench.changes.change import Change
from workbench.model.report import Column
from workbench.model.results import Hygiene, Meaning
from workbench.profiles.overview import badges_of
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.column_pane import ColumnPane
from workbench.ui.exploring.columns_list import ColumnsList
from workbench.ui.exploring.figures_strip import FiguresStrip
from workbench.ui.exploring.filter_bar import FilterBar
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import Entry, Pane, beside
from workbench.ui.quality.score_dialog import ScoreDialog
from workbench.ui.widgets import STRETCH, button, column, empty, frame, label, row
from workbench.workspace.exploring.check_lines import CheckLine, check_lines, to_look_at
from workbench.workspace.exploring.column_lines import ColumnLines
from workbench.workspace.exploring.exploration import Need

_MOST_ENTRIES = 7
_MOST_CHANGES = 3


class OverviewPage(Page):
    needs = Need.FIGURES

    def __init__(self, actions: Actions, show_change: Callable[[Change], object]) -> None:
        super().__init__()
        self._show_change = show_change
        self._actions = actions
        self._document = actions.exploration.document
        self._entries_shown: object = None
        self.search = finder(self, "Find a column")
        self.search.textChanged.connect(lambda: self.refresh())
        self.bar = FilterBar(actions, "Click any bar or value to select its rows", self.search, has_charts=True)
        self.figures = FiguresStrip(actions, self._open_score)
        self.columns = ColumnsList(actions)
        self.columns.row_changed.connect(lambda: self.refresh())
        self.entries = column()
        self._nothing = label(look="muted", wrap=True)
        self._all_checks = button("", partial(actions.show_page, "checks"), "link")
        hint = label("Choosing a column shows its figures, chart and findings here.", "small", wrap=True)
        self._panes = QStackedWidget()
        self._panes.addWidget(
            Pane(
                label("What needs a look", "heading"), self.entries, self._nothing, row(self._all_checks, STRETCH), hint
            )
        )
        self._column_pane: ColumnPane | None = None
        body = beside(frame(self.stacked(self.figures, self.columns), "page"), self._panes)
        self.setLayout(self.stacked(self.bar, body))
        self.setFocusProxy(self.columns)

    @property
    def column_pane(self) -> ColumnPane:
        if self._column_pane is None:
            self._column_pane = ColumnPane(self._actions)
            self._column_pane.closed.connect(partial(self.choose, ""))
            self._panes.addWidget(self._column_pane)
        return self._column_pane

    def choose(self, name: str) -> None:
        self.refresh(name)

    def reveal(self, name: str) -> None:
        """Chooses the column, even if it is filtered out or scrolled away."""
        self.search.clear()
        self.choose(name)
        self.columns.scrollTo(self.columns.currentIndex())

    def refresh(self, chosen: str | None = None) -> None:
        table = self._document.table
        lines = ColumnLines(self._actions.exploration)
        checks = check_lines(self._document)
        self.bar.refresh()
        self.figures.refresh(self.past)
        nothing = "Reading the table…" if self._document.run.is_running else "This table was not read. See About."
        self.columns.placeholder = "No column matches." if table.columns else nothing
        self.columns.show_lines(lines, self._matching(), self.columns.chosen if chosen is None else chosen)
        if self.columns.chosen:
            self.column_pane.show_column(lines, self.columns.chosen, checks)
        else:
            self._show_entries(checks)
        self._panes.setCurrentIndex(int(bool(self.columns.chosen)))

    def _matching(self) -> list[str]:
        """Finds the columns by name, type or badge, so that "personal" finds the personal ones."""
        table = self._document.table
        text = self.search.text().strip().casefold()

        def matches(candidate: Column) -> bool:
            meaning = table.find(Meaning, candidate.name)
            words = [
                candidate.name,
                candidate.type_name,
                *badges_of(candidate, table),
                meaning.type_name if meaning else "",
            ]
            return any(text in word.casefold() for word in words)

        return [candidate.name for candidate in table.columns if not text or matches(candidate)]

    def _show_entries(self, checks: list[CheckLine]) -> None:
        urgent = [check for check in checks if check.section.needs_attention]
        changes = () if self._actions.exploration.selection else self.past.serious[:_MOST_CHANGES]
        shown = to_look_at(urgent, self._actions.exploration)[: _MOST_ENTRIES - len(changes)]
        self._nothing.setText(self._why_nothing(bool(urgent)))
        self._nothing.setVisible(not shown and not changes)
        every_check = "The check →" if len(checks) == 1 else f"All {len(checks):,} checks →"
        self._all_checks.setText(every_check if checks else "Make a rule →")
        self._all_checks.setVisible(bool(checks) or self._document.has_source)
        if (shown, changes) != self._entries_shown:
            self._entries_shown = shown, changes
            empty(self.entries)
            for check, remark in shown:
                self.entries.addWidget(
                    Entry(check.tone, check.title, remark, partial(self._actions.show_check, check.key))
                )
            for change in changes:
                opened = partial(self._show_change, change)
                self.entries.addWidget(Entry(change.severity.tone, change.sentence, change.remark, opened))

    def _why_nothing(self, has_others: bool) -> str:
        if self._document.run.is_running:
            return "The findings come when the counting is done."
        if has_others:
            return "No check objects to the selected rows."
        return "Nothing stands out." if self._document.table.all(Hygiene) else "This profile did not look for faults."

    def _open_score(self) -> None:
        dialog = ScoreDialog(self, self._document, self._actions.show_rows)
        dialog.finished.connect(lambda: self.figures.refresh(self.past, anew=True))
        dialog.open()
