"""The Map page: a profile's foreign keys as a picture and a list, and the decisions on those that are guessed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from workbench.charts.diagram import Emphasis, diagram_picture
from workbench.charts.pictures import Size
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Relationship
from workbench.model.selection import TableName
from workbench.profiles.wording import views_in
from workbench.structure.keys import Key, Standing, keys_grid, keys_to_keep, were_sought
from workbench.structure.layout import laid_out
from workbench.structure.relate import relate
from workbench.ui.charting.saving import export_button
from workbench.ui.controls import enable_if
from workbench.ui.exploring.page import Page, finder
from workbench.ui.grid_table import GridTable
from workbench.ui.map.view import STEP, MapView
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, named, row, splitter, tooltip
from workbench.workspace.document.document import Document
from workbench.workspace.document.keys import decide_key, has_rule, keys_in, make_rule
from workbench.workspace.tasks import Latest, Task

_FINDING = "Reads the tables whole, counts each key's orphans, and looks for keys that are not declared."
_NO_KEY = "Choose a key in the list first."
_NO_SOURCE = "This profile has no source that can be read."


def _offer(widget: QPushButton, does: str, *obstacles: str) -> None:
    """Disables the button if there is any obstacle, and gives the first as the reason."""
    reason = next(filter(None, obstacles), "")
    enable_if(widget, not reason, tooltip(reason), tooltip(does))


class MapPage(Page):
    follows_the_selection = False
    export_requested = Signal(object, str)
    orphans_requested = Signal(object)
    table_opened = Signal(int)

    def __init__(self, document: Document, notice: Notice) -> None:
        super().__init__()
        self._document = document
        self._notice = notice
        self._finding = Latest(document.tasks, self)
        self._arranging = Latest(document.tasks, self)
        self._is_finding = False
        self._keys: list[Key] = []
        self._tables: list[TableName] = []
        self._matches: list[TableName] = []
        self._chosen: TableName | None = None
        self._focus: TableName | None = None  # whose neighbours alone are shown
        self.view = MapView()
        self.table = GridTable("Relationships", widest=330)
        self.finder = finder(self, "Find a table or key")
        self.status = Line(look="muted")
        self.find_button = button("Find re&lationships", partial(document.with_access, self._find), "primary")
        self.focus_button = button("Only its neigh&bours", self._toggle_focus, "chip")
        self.focus_button.setCheckable(True)
        self.export_button = export_button("Export d&iagram", self._export)
        self.accept_button = button("&Accept", partial(self._decide, True))
        self.reject_button = button("Re&ject", partial(self._decide, False))
        self.rule_button = button("Make a r&ule", self._make_rule)
        self.orphans_button = button("Show &orphans", self._show_orphans)
        self._lay_out()
        self.finder.textChanged.connect(self._search)
        self.finder.returnPressed.connect(self._next_match)
        self.view.table_chosen.connect(self._choose_table)
        self.view.table_opened.connect(self._open)
        self.view.key_chosen.connect(self._choose_key)
        self.table.row_chosen.connect(self._follow_list)
        self.table.row_opened.connect(self._show_orphans)
        self.setFocusProxy(self.view)

    def _lay_out(self) -> None:
        zooming = (
            named(button("−", partial(self.view.zoom_by, 1 / STEP)), "Zoom out"),
            named(button("+", partial(self.view.zoom_by, STEP)), "Zoom in"),
            button("Fit", self.view.fit),
        )
        tools = row(self.finder, self.focus_button, *zooming, STRETCH, self.find_button, self.export_button, margin=8)
        deciding = self.accept_button, self.reject_button, self.rule_button, self.orphans_button
        listing = frame(column(row(self.status, *deciding, grow=self.status), self.table, grow=self.table))
        parts = splitter((self.view, 5), (listing, 2), vertical=True)
        parts.setCollapsible(1, True)
        self.setLayout(self.stacked(frame(tools, "bar"), frame(column(parts, margin=8))))

    def refresh(self) -> None:
        keys = keys_in(self._document)
        report = self._document.report
        views = views_in(report) - {table for key in keys if key.is_drawn for table in (key.child, key.parent)}
        tables = [table.table for table in report.tables if table.table not in views]
        if (keys, tables) != (self._keys, self._tables):
            key = self._key
            self._keys = keys
            self._tables = tables
            self._list(key)
            self._arrange(fit=False)
        self._show_state()

    @property
    def _key(self) -> Key | None:
        return self._keys[self.table.chosen_row] if self.table.chosen_row >= 0 else None

    def _list(self, keep: Key | None = None) -> None:
        """Lists the keys of the chosen table, or all keys if none is chosen."""
        table = self._chosen or self._focus
        only = [at for at, key in enumerate(self._keys) if table in (None, key.child, key.parent)]
        scroll = self.table.verticalScrollBar().value()
        self.table.show_grid(keys_grid(self._keys), only)
        if keep:
            self.table.verticalScrollBar().setValue(scroll)
            self.table.choose(next((at for at in only if self._keys[at].ends == keep.ends), -1))

    def _arrange(self, fit: bool) -> None:
        keys = self._keys
        tables = self._tables
        if self._focus:
            keys = [key for key in keys if self._focus in (key.child, key.parent)]
            tables = [self._focus]

        show = partial(self.view.show_layout, fit=fit)
        self._arranging.start(lambda task: laid_out(tables, keys), show, self._notice.show_error)

    def _show_state(self) -> None:
        document = self._document
        key = self._key
        self.view.emphasise(Emphasis(None if key else self._chosen, key.ends if key else None, set(self._matches)))
        busy = "Wait until the run is done." if document.run.is_running else ""
        unreadable = "" if document.has_source else _NO_SOURCE
        _offer(self.find_button, _FINDING, busy, unreadable, "The tables are being read." if self._is_finding else "")
        no_table = "" if self._chosen or self._focus else "Choose a table on the map first."
        _offer(self.focus_button, "Shows only this table and those that it has a key with.", no_table)
        self.focus_button.setChecked(self._focus is not None)
        standing = key.standing if key else None
        no_key = "" if key else _NO_KEY
        declared = "The database declares this key." if standing is Standing.DECLARED else ""
        accepted = "This key is accepted." if standing is Standing.ACCEPTED else ""
        rejected = "This key is rejected." if standing is Standing.REJECTED else ""
        _offer(self.accept_button, "This is a foreign key.", busy, no_key, declared, accepted)
        rejecting = "This is no foreign key, so its orphans are no defects."
        _offer(self.reject_button, rejecting, busy, no_key, declared, rejected)
        guessed = "" if declared or accepted else "Accept the key first."
        exists = "The table has this rule." if key and has_rule(document, key) else ""
        _offer(self.rule_button, "Checks this key now and on every run.", busy, no_key, guessed, exists, unreadable)
        no_orphans = self._why_no_orphans(key) if key else no_key
        _offer(self.orphans_button, "Lists the rows whose value the parent lacks.", busy, no_orphans, unreadable)
        if not self._is_finding:
            self.status.setText(self._summary())

    def _summary(self) -> str:
        was_sought = were_sought(self._document.report)
        self.table.placeholder = "No foreign keys were found." if was_sought else f"Find relationships: {_FINDING}"
        if self.finder.text().strip() and not self._matches:
            return "No table or key has that name."
        table = self._chosen or self._focus
        standings = [key.standing for key in self._keys if table in (None, key.child, key.parent)]
        counts = [f"{standings.count(standing):,} {standing}" for standing in Standing if standing in standings]
        parts = [str(table or counted(len(self._tables), "table")), ", ".join(counts)]
        if not table and (views := len(self._document.report.tables) - len(self._tables)):
            parts.insert(1, f"{counted(views, 'view')} not drawn")
        if len(self._matches) > 1:
            parts.append(f"{len(self._matches):,} tables match, and Enter goes to the next")
        return " · ".join(filter(None, [*parts, "" if was_sought else "undeclared keys not looked for"]))

    # Choosing

    def _choose_table(self, table: TableName | None) -> None:
        self._chosen = table
        self._list()
        self._show_state()

    def _choose_key(self, key: Key) -> None:
        self._chosen = None
        self._list(key)
        self._show_state()

    def _follow_list(self) -> None:
        if key := self._key:
            self.view.reveal(key.child)
        self._show_state()

    def _open(self, table: TableName) -> None:
        if table in self._tables:
            self.table_opened.emit([profiled.table for profiled in self._document.report.tables].index(table))
        else:
            self._notice.say(f"{table} is not in this profile.")

    def _toggle_focus(self) -> None:
        self._focus = None if self._focus else self._chosen
        self._list()
        self._arrange(fit=True)
        self._show_state()

    def _search(self) -> None:
        text = self.finder.text().strip().casefold()
        by_name = sorted(
            (table for table in self._tables if text in str(table).casefold()), key=lambda table: len(table.name)
        )
        by_key = [key.child for key in self._keys if text in ",".join(key.columns).casefold()]
        self._matches = list(dict.fromkeys(by_name + by_key)) if text else []
        self._go_to(self._matches[0] if self._matches else None)

    def _next_match(self) -> None:
        if self._matches:
            place = self._matches.index(self._chosen) if self._chosen in self._matches else -1
            self._go_to(self._matches[(place + 1) % len(self._matches)])

    def _go_to(self, table: TableName | None) -> None:
        if table and self._focus:
            self._focus = table
            self._arrange(fit=True)
        elif table:
            self.view.reveal(table, readable=True)
        self._choose_table(table)

    # Deciding

    def _decide(self, is_accepted: bool) -> None:
        if key := self._key:
            self.table.setFocus()  # the button is about to be disabled
            decide_key(self._document, key, is_accepted)

    def _make_rule(self) -> None:
        if key := self._key:
            self.table.setFocus()
            make_rule(self._document, key)
            self._notice.say(f"The rule is among the checks of {key.child}.")

    def _show_orphans(self) -> None:
        if (key := self._key) and key.orphans:
            self.orphans_requested.emit(key.found)
        elif key:
            self._notice.say(self._why_no_orphans(key))

    def _why_no_orphans(self, key: Key) -> str:
        if key.found:
            return "" if key.orphans else "This key has no orphans."
        if key.parent not in self._tables:
            return f"The orphans are not counted, since {key.parent} is not in this profile."
        return "The orphans are not counted yet. Click Find relationships."

    # Reading the tables

    def _find(self) -> None:
        rows = self._document.rows()
        plan = replace(rows.plan, kept_keys=keys_to_keep(self._keys))

        def work(task: Task) -> tuple[list[Relationship], list[str]]:
            with rows.tables.using(task.job) as opener:
                return relate(plan, opener, task.job)

        self._is_finding = True
        self._show_state()
        self._notice.say("Looking for relationships…", actions={"Stop": self._stop})
        self._finding.start(work, lambda found: self._take(*found), self._fail, self.status.setText)

    def _take(self, relationships: list[Relationship], problems: list[str]) -> None:
        self._stop()
        self._notice.say(" ".join(problems), "warning")
        self._document.add_relationships(relationships)
        self.refresh()
        guessed = (at for at, key in enumerate(self._keys) if key.standing in (Standing.LIKELY, Standing.POSSIBLE))
        self.table.choose(next(guessed, -1))  # it may be far down a list of declared keys

    def _fail(self, error: WorkbenchError) -> None:
        self._stop()
        self._notice.say(str(error), "error")

    def _stop(self) -> None:
        self._finding.stop()
        self._notice.hide()
        self._is_finding = False
        self._show_state()

    def _export(self, target: str, size: Size) -> None:
        plan = self._document.report.plan
        picture = diagram_picture(self.view.diagram.layout, plan.source.name if plan else "", size)
        self.export_requested.emit(picture, target)
