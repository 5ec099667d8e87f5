"""The pages that do not follow the selection: Changes, Profiles and About, and a frame for the others."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from workbench.changes.freshness import freshness_text
from workbench.model.conditions import Link
from workbench.profiles.overview import messages_grid
from workbench.profiles.wording import table_facts
from workbench.ui.dictionary.description_edit import DescriptionEdit
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.filter_bar import FilterBar
from workbench.ui.exploring.page import Page
from workbench.ui.exploring.pane import Pane, beside
from workbench.ui.grid_table import GridTable
from workbench.ui.history.pages import HistoryPages
from workbench.ui.impact_list import ImpactList
from workbench.ui.viewer.profiles_tab import ProfilesTab
from workbench.ui.viewer.reading_tab import ReadingTab
from workbench.ui.viewer.status import reading_offers
from workbench.ui.widgets import STRETCH, button, column, frame, label, named, row, scrolling, splitter
from workbench.workspace.document.document import Document
from workbench.workspace.lineage import has_views

MARGIN = 12


class Framed(Page):
    """A page that is one widget."""

    follows_the_selection = False

    def __init__(self, content: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__()
        self._refresh = refresh
        self.setLayout(column(scrolling(frame(column(content, margin=MARGIN), "page"))))
        self.setFocusProxy(content)

    def refresh(self) -> None:
        self._refresh()


class Parted(Page):
    """A page with a few parts, of which one shows at a time."""

    follows_the_selection = False

    def __init__(self, name: str) -> None:
        super().__init__()
        self.parts = named(QTabBar(drawBase=False, expanding=False), name)
        self._refreshers: list[Callable[[], object]] = []
        self._stack = QStackedWidget()
        self.parts.currentChanged.connect(self._stack.setCurrentIndex)
        top = row(self.parts, STRETCH)
        top.setContentsMargins(MARGIN, 2, MARGIN, 0)
        self.setLayout(column(top, scrolling(self._stack)))

    def add(self, title: str, content: QWidget, refresh: Callable[[], object], margin: int = MARGIN - 4) -> None:
        self._stack.addWidget(frame(column(content, margin=margin), "page"))
        self._refreshers.append(refresh)
        self.parts.addTab(title)
        self.parts.setVisible(self.parts.count() > 1)
        if len(self._refreshers) == 1:
            self.parts.currentChanged.connect(self.refresh)

    def show_part(self, content: QWidget) -> None:
        self.parts.setCurrentIndex(self._stack.indexOf(content.parentWidget()))  # type: ignore[arg-type]

    def refresh(self) -> None:
        self._refreshers[self.parts.currentIndex()]()


class ChangesPage(Parted):
    def __init__(self, over_time: HistoryPages) -> None:
        super().__init__("Changes")
        self.add("What changed", over_time.comparison, over_time.show_comparison, margin=0)
        self._over_time = over_time
        self._history = column()  # filled when it is first shown, so that the page opens sooner
        self.add("History", frame(self._history), self._show_history)
        over_time.page_wanted.connect(self.show_part)

    def _show_history(self) -> None:
        if not self._history.count():
            self._history.addWidget(self._over_time.history)
        self._over_time.show_history()


class ProfilesPage(Page):
    """The figures on this page are those of the whole run, whatever is selected."""

    def __init__(self, actions: Actions, show_link: Callable[[Link | None], object]) -> None:
        super().__init__()
        self._exploration = actions.exploration
        self._shown: tuple[object, ...] = ()
        self.panes = ProfilesTab()
        self.panes.table_chosen.connect(self._exploration.document.choose_table)
        for source in (self.panes, self.panes.details):
            source.rows_requested.connect(show_link)
        self._whole = label("These figures are of all rows.", "muted")
        self._look = button("Profile these rows", actions.profile_rows)
        self.bar = FilterBar(actions, "Double-click a result or a bar to see its rows", self._whole, self._look)
        self.setLayout(self.stacked(self.bar, scrolling(frame(column(self.panes, margin=MARGIN), "page"))))
        self.setFocusProxy(self.panes.tree)

    def refresh(self) -> None:
        document = self._exploration.document
        self.bar.setVisible(document.has_source)
        self.bar.refresh()
        for control in (self._whole, self._look):
            control.setVisible(bool(self._exploration.selection))
        shown = document.report, document.position, document.run.is_running
        if not self._shown or self._shown[0] is not shown[0] or self._shown[1:] != shown[1:]:
            self._shown = shown
            self.panes.show_report(*shown)


class AboutPage(Parted):
    def __init__(self, document: Document, over_time: Callable[[], HistoryPages]) -> None:
        super().__init__("About")
        self._document = document
        self._over_time = over_time
        self.reading = ReadingTab()
        self.messages = GridTable("Messages", widest=320)
        self.messages.placeholder = "Nothing failed, and nothing was skipped."
        whole_message = label(wrap=True)
        self.messages.row_chosen.connect(lambda at: whole_message.setText(str(self.messages.grid.rows[at][-1])))
        messages = frame(
            column(label("Messages", "heading"), self.messages, whole_message, grow=self.messages, margin=6)
        )
        self.facts = label(wrap=True)
        body = splitter((self.reading, 1), (messages, 1), vertical=True)
        self.description = DescriptionEdit("Description of the table", lines=4)
        pane = Pane(label("Description", "heading"), self.description, label("Source", "heading"), self.facts)
        self.add("Source and reading", beside(body, pane), self._show_source)
        self._has_usage = False
        self.impact = ImpactList(is_roomy=True)
        if has_views(document.report.plan):
            lineage = Pane(self.impact, look="page")
            self.add("Lineage", lineage, lambda: self.impact.show_for(document, document.position))

    def offer_usage(self) -> None:
        if not self._has_usage:
            self._has_usage = True
            self.add("Usage", self._over_time().usage, self._over_time().show_usage)

    def _show_source(self) -> None:
        document = self._document
        report = document.report
        table = document.table
        plan = report.plan
        if table.usage or (plan and not plan.source.is_files and not plan.source.is_frame):
            self.offer_usage()
        self.description.show_description(document, document.position)
        self.reading.setVisible(table.receipt is not None)
        self.reading.show_receipt(table.receipt, reading_offers(document))
        self.messages.show_grid(messages_grid(report), keep_place=True)
        self.messages.choose_first_if_none()
        facts = [plan.source.location, plan.description] if plan else [report.origin(table)]
        facts += [*table_facts(report, table, document.run.is_running), table.engine_reason]
        facts += freshness_text(table).split("  ·  ") if plan else []
        facts += [f"Saved as {document.run.path}"] if document.run.path else []
        # A path has no spaces to wrap at.
        self.facts.setText(
            "\n\n".join(fact.replace("/", "/\u200b").replace("\\", "\\\u200b") for fact in facts if fact)
        )
