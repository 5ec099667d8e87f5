"""What the steps share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.control import WorkbenchError
from workbench.model.plan import Request
from workbench.model.selection import Source, TableChoice, TableName
from workbench.profiles import PROFILES
from workbench.sources.base import TableEntry
from workbench.ui.tasks import Tasks
from workbench.workspace import browse
from workbench.workspace.plans import ANY, Named, make_request, numbered


@dataclass
class Draft:
    """The choices so far. `choices` also remembers tables that were looked at and are not ticked."""

    source: Source | None = None
    entries: list[TableEntry] = field(default_factory=list)
    ticked: list[TableName] = field(default_factory=list)
    choices: dict[TableName, TableChoice] = field(default_factory=dict)
    column_names: dict[TableName, list[str]] = field(default_factory=dict)
    profiles: set[str] = field(default_factory=lambda: {name for name, profile in PROFILES.items() if profile.general})
    options: dict[str, dict[str, object]] = field(default_factory=lambda: {name: {} for name in PROFILES})
    named: list[Named] = field(default_factory=list)

    def connected(self, source: Source, entries: list[TableEntry]) -> None:
        if self.source and (source.kind, source.location) != (self.source.kind, self.source.location):
            self.ticked, self.choices, self.column_names, self.named = [], {}, {}, []
        self.source = source
        self.entries = entries + [TableEntry(choice.table, "query") for choice in self.choices.values() if choice.query]
        if len(self.entries) == 1:
            self.ticked = [entries[0].table]

    def choice(self, table: TableName) -> TableChoice:
        return self.choices.get(table) or TableChoice(table)

    def tables(self) -> tuple[TableChoice, ...]:
        ticked = set(self.ticked)
        return tuple(self.choice(entry.table) for entry in self.entries if entry.table in ticked)

    def tick_columns(self, table: TableName, positions: list[int]) -> None:
        names = self.column_names[table]
        chosen = () if len(positions) == len(names) else tuple(names[position] for position in positions)
        self.choices[table] = replace(self.choice(table), columns=chosen)

    def learn_columns(self, table: TableName, names: list[str], complete: bool) -> None:
        """If the names are `complete`, forgets ticks and named requests for columns that are gone."""
        self.column_names[table] = names
        if complete:
            kept = tuple(name for name in self.choice(table).columns if name in names)
            self.choices[table] = replace(self.choice(table), columns=kept)
            known = {*names, ANY, None}
            self.named = [n for n in self.named if n.table != table or {*n.columns, n.dependent} <= known]

    def chosen_columns(self, table: TableName) -> list[str]:
        return list(self.choice(table).columns or self.column_names.get(table, ()))

    def requests(self) -> tuple[Request, ...]:
        named = [make_request(n.profile, self.options[n.profile], n) for n in self.named if n.table in self.ticked]
        return numbered(named + [make_request(name, self.options[name]) for name in PROFILES if name in self.profiles])


class Page(QWidget):
    changed = Signal()
    name: str
    question: str

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__()
        self.draft, self.tasks = draft, tasks
        self.waiting = ""

    def applies(self) -> bool:
        """Whether this source needs the step."""
        return True

    def enter(self) -> None:
        """Called each time that the step is shown."""

    def hidden(self) -> None:
        """Called when another step takes its place."""

    def obstacle(self) -> str:
        """Why the user cannot go on yet."""
        return ""

    def leave(self, proceed: Callable[[], None]) -> None:
        """May do background work first, and need not proceed if that fails."""
        proceed()

    def learn_all_columns(self, proceed: Callable[[], None], failed: Callable[[WorkbenchError], None]) -> None:
        """Of the tables that are ticked but were never previewed."""
        draft = self.draft
        unknown = [choice for choice in draft.tables() if choice.table not in draft.column_names]
        if not unknown or draft.source is None:
            proceed()
            return

        def done(names: dict[TableName, list[str]]) -> None:
            draft.column_names |= names
            self.wait("")
            proceed()

        work = partial(browse.column_names, draft.source, unknown)
        self.wait("Reading the columns…")
        self.tasks.start(self, lambda task: work(task.job), done, failed)

    def wait(self, text: str) -> None:
        self.waiting = text
        self.changed.emit()
