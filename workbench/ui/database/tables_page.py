"""Which tables are there, which are dirty, and where is the personal data?"""

from collections.abc import Callable

from workbench.model.history import Tone
from workbench.model.names import listing
from workbench.ui.controls import exclusive_group
from workbench.ui.database.tables_list import TablesList
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.exploring.page import Page, finder
from workbench.ui.exploring.pane import Pane, beside
from workbench.ui.impact_list import ImpactList
from workbench.ui.map.neighbours import Neighbours
from workbench.ui.widgets import STRETCH, Line, button, label, page_bar, row
from workbench.workspace.document.document import Document
from workbench.workspace.exploring.table_lines import TableLine, table_lines

_FILTERS: dict[str, Callable[[TableLine], object]] = {
    "All": lambda line: True,
    "Failing or faulty": lambda line: (
        line.faults or line.failing or (line.headline and line.headline.tone is Tone.UNCHECKED)
    ),
    "With personal data": lambda line: line.personal,
    "Views": lambda line: line.is_view,
    "Empty": lambda line: line.table.rows == 0,
    "Unused": lambda line: line.queries == 0,
}


class TablesPage(Page):
    follows_the_selection = False

    def __init__(self, document: Document, open_table: Callable[[int], object]) -> None:
        super().__init__()
        self._document = document
        self._lines: list[TableLine] = []
        self.filters = {text: button(text, look="chip") for text in _FILTERS}
        exclusive_group(self, self.filters.values()).buttonClicked.connect(self._show_list)
        self.search = finder(self, "Find a table or column")
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self._show_list)
        self.list = TablesList()
        self.list.row_changed.connect(self._show_pane)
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
        bar = page_bar(*self.filters.values(), STRETCH, self.search)
        self.setLayout(self.stacked(bar, beside(self.list, self.pane)))
        self.setFocusProxy(self.list)

    @property
    def _chosen(self) -> TableLine:
        assert self.list.chosen is not None
        return self.list.chosen

    def refresh(self) -> None:
        self._lines = table_lines(self._document)
        for text, chip in self.filters.items():
            count = sum(map(bool, map(_FILTERS[text], self._lines)))
            chip.setText(f"{text}  {count:,}")
            chip.setVisible(bool(count) or chip.isChecked())
        self._show_list()

    def _show_list(self) -> None:
        keeps = next(_FILTERS[text] for text, chip in self.filters.items() if chip.isChecked())
        self.list.placeholder = "No table matches." if self._lines else "This profile holds no results."
        self.list.show_lines([line for line in self._lines if keeps(line) and line.has(self.search.text().strip())])
        self._show_pane()

    def _turn_to(self, position: int) -> None:
        if all(line.position != position for line in self.list.lines):
            self.filters["All"].setChecked(True)
            self.search.clear()
            self._show_list()
        self.list.show_rows(len(self.list.lines), [line.position for line in self.list.lines].index(position))
        self.list.scrollTo(self.list.currentIndex())
        self._show_pane()

    def _show_pane(self) -> None:
        line = self.list.chosen
        self.pane.content.setVisible(line is not None)
        if line is None:
            return
        self.title.setText(str(line.table.table))
        self.description.show_description(self._document, line.position)
        self.description.setEnabled(not self._document.run.is_running)
        self.neighbours.show_for(self._document, line.position)
        self.impact.show_for(self._document, line.position)
        self.verdict.setText(f"{line.headline.words}. {line.headline.reason}"[:400] if line.headline else "")
        text = self.search.text().strip().casefold()
        matching = [column.name for column in line.table.columns if text and text in column.name.casefold()]
        facts = [
            f"It has {listing(matching)}." if matching else "",
            line.key,
            f"Personal data is likely in {listing(line.personal)}." if line.personal else "",
            " · ".join(filter(None, [line.size, line.changed and f"last changed {line.changed}"])),
        ]
        self.facts.setText("\n".join(filter(None, facts)))
