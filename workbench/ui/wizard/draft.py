"""The wizard's choices so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.model.plan import Plan, Request
from workbench.model.selection import Reading, Source, TableChoice, TableName
from workbench.profiles import OPTIONS, PROFILES
from workbench.sources.base import TableEntry
from workbench.workspace.plans import ANY, Named, make_request, named_of, numbered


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
    relates: bool = False
    _inherited: dict[TableName, TableChoice] = field(default_factory=dict)
    _has_own_requests: bool = False

    def take(self, plan: Plan) -> None:
        """For editing it."""
        self.source = plan.source
        self.ticked = [choice.table for choice in plan.tables]
        self.choices = {choice.table: choice for choice in plan.tables}
        self.relates = plan.relates
        self._take_requests(plan.requests)

    def _take_requests(self, requests: Sequence[Request]) -> None:
        self._has_own_requests = True
        self.named = [named_of(request) for request in requests if not request.is_general]
        self.profiles = {request.profile for request in requests if request.is_general}
        for request in requests:
            for setting in request.options:
                option = OPTIONS[setting.name]
                is_own_width = request.named_columns and setting.name.endswith("-width")
                if not is_own_width and option.parse(setting.value) != option.default:
                    self.options[request.profile][setting.name] = option.parse(setting.value)

    def inherit(self, plans: Mapping[TableName, Plan]) -> bool:
        """Each table takes its data set's reading and columns once, unless the user has set any. Returns if any did."""
        before = dict(self.choices), self._has_own_requests
        for table in self._inherited.keys() - plans.keys():
            if self.choice(table).reading == self._inherited.pop(table).reading:  # declined, and not changed since
                self.choices[table] = replace(self.choice(table), reading=Reading(), columns=())
        for table in plans.keys() - self._inherited.keys():
            own = self.choice(table)
            theirs = self._inherited[table] = plans[table].tables[0]
            if own.reading == Reading() and not own.columns and (theirs.reading != Reading() or theirs.columns):
                self.choices[table] = replace(own, reading=theirs.reading, columns=theirs.columns)
        if len(plans) == len(self.ticked) == 1 and not self._has_own_requests:
            ((table, plan),) = plans.items()
            if plan.requests:
                self._take_requests([replace(own, table=own.table and table) for own in plan.requests])
        return before != (self.choices, self._has_own_requests)

    def keep_requests(self) -> None:
        """From now on they are the user's, and no data set's replace them."""
        self._has_own_requests = True

    def forget_columns(self) -> None:
        self.column_names = {}

    def connected(self, source: Source, entries: list[TableEntry]) -> None:
        if self.source and (source.kind, source.location) != (self.source.kind, self.source.location):
            self.ticked = []
            self.choices = {}
            self.named = []
            self._inherited = {}
            self.forget_columns()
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
