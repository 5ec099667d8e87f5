"""Which tables are there, which are dirty, and where is the personal data?"""

from collections.abc import Callable

from PySide6.QtWidgets import QButtonGroup

from workbench.model.history import Tone
from workbench.model.names import listing
from workbench.ui.database.tables_list import TablesList
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import Pane, beside
from workbench.ui.impact_list import ImpactList
from workbench.ui.map.neighbours import Neighbours
from workbench.ui.widgets import STRETCH, Line, button, frame, label, row
from workbench.workspace.document.document import Document
from workbench.workspace.exploring.table_lines import TableLine, table_lines

_FILTERS: dict[str, Callable[[TableLine], object]] = {
    "All": lambda own: True,
    "Failing or faulty": lambda own: (
        own.faults or own.failing or (own.headline and own.headline.tone is Tone.UNCHECKED)
    ),
    "With personal data": lambda own: own.personal,
    "Views": lambda own: own.is_view,
    "Empty": lambda own: own.table.rows == 0,
    "Unused": lambda own: own.queries == 0,
}


class TablesPage(Page):
    follows_the_selection = False

    def __init__(self, document: Document, open_table: Callable[[int], object]) -> None:
        super().__init__()
        self._document = document
        self._lines: list[TableLine] = []
        self.filters = {text: button(text, look="chip") for text in _FILTERS}
        self._group = QButtonGroup(self)
        for own in self.filters.values():
            own.setCheckable(True)
            self._group.addButton(own)
        self.filters["All"].setChecked(True)
        self._group.buttonClicked.connect(self._show_list)
        self.search = finder(self, "Find a table or column")
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self._show_list)
        self.list = TablesList()
        self.list.table_chosen.connect(self._show_pane)
        self.list.table_opened.connect(open_table)
        self.title = Line(look="heading")
        self.verdict = label(wrap=True)
        self.description = DescriptionEdit("The table's description", 3)
        self.impact = ImpactList(open_table)
        self.neighbours = Neighbours()
        self.neighbours.table_chosen.connect(self._turn_to)
        self.facts = label(wrap=True)
        self._open = button("&Open the table", lambda: open_table(self._chosen.position))
        self.pane = Pane(
            self.title,
            self.description,
            self.verdict,
            self.facts,
            row(self._open, STRETCH),
            self.neighbours,
            self.impact,
        )
        bar = row(*self.filters.values(), STRETCH, self.search)
        bar.setContentsMargins(18, 7, 18, 7)
        self.setLayout(self.stacked(frame(bar, "bar"), beside(self.list, self.pane)))
        self.setFocusProxy(self.list)

    @property
    def _chosen(self) -> TableLine:
        assert self.list.chosen is not None
        return self.list.chosen

    def refresh(self) -> None:
        self._lines = table_lines(self._document)
        for text, own in self.filters.items():
            count = sum(map(bool, map(_FILTERS[text], self._lines)))
            own.setText(f"{text}  {count:,}")
            own.setVisible(bool(count) or own.isChecked())
        self._show_list()

    def _show_list(self) -> None:
        keeps = next(_FILTERS[text] for text, own in self.filters.items() if own.isChecked())
        self.list.placeholder = "No table matches." if self._lines else "This profile holds no results."
        self.list.show_lines([own for own in self._lines if keeps(own) and own.has(self.search.text().strip())])
        self._show_pane()

    def _turn_to(self, position: int) -> None:
        if all(own.position != position for own in self.list.lines):
            self.filters["All"].setChecked(True)
            self.search.clear()
            self._show_list()
        self.list.show_rows(len(self.list.lines), [own.position for own in self.list.lines].index(position))
        self.list.scrollTo(self.list.currentIndex())
        self._show_pane()

    def _show_pane(self) -> None:
        line = self.list.chosen
        self.pane.widget().setVisible(line is not None)  # type: ignore[union-attr]
        if line is None:
            return
        self.title.setText(str(line.table.table))
        self.description.show_description(self._document, line.position)
        self.description.setEnabled(not self._document.run.is_running)
        self.neighbours.show_for(self._document, line.position)
        self.impact.show_for(self._document, line.position)
        self.verdict.setText(f"{line.headline.words}. {line.headline.reason}"[:400] if line.headline else "")
        text = self.search.text().strip().casefold()
        found = [own.name for own in line.table.columns if text and text in own.name.casefold()]
        facts = [
            f"It has {listing(found)}." if found else "",
            line.key,
            f"Personal data is likely in {listing(line.personal)}." if line.personal else "",
            " · ".join(filter(None, [line.size, line.changed and f"last changed {line.changed}"])),
        ]
        self.facts.setText("\n".join(filter(None, facts)))
