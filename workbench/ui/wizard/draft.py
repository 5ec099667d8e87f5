"""The wizard's choices so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.model.plan import Hiding, Plan, Remark, Request
from workbench.model.report import Column
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.selection import Reading, Setting, Source, TableChoice, TableName
from workbench.profiles import OPTIONS, PROFILES
from workbench.sources.base import PREVIEW_ROWS, TableEntry
from workbench.workspace.column_tests import ColumnTest, Tests, column_tests_in
from workbench.workspace.history.recognition import Known, carried_by, with_decisions
from workbench.workspace.plans import ANY, Named, make_request, named_of, numbered

_ROWS_OF_A_SMALL_DATABASE = 1_000_000


@dataclass
class Draft:
    """The choices so far. `choices` also remembers tables that were looked at and are not ticked."""

    source: Source | None = None
    entries: list[TableEntry] = field(default_factory=list)
    ticked: list[TableName] = field(default_factory=list)
    choices: dict[TableName, TableChoice] = field(default_factory=dict)
    column_names: dict[TableName, list[str]] = field(default_factory=dict)
    columns: dict[TableName, tuple[Column, ...]] = field(default_factory=dict)  # of the tables that were previewed
    profiles: set[str] = field(default_factory=lambda: {name for name, profile in PROFILES.items() if profile.general})
    options: dict[str, dict[str, object]] = field(default_factory=lambda: {name: {} for name in PROFILES})
    named: list[Named] = field(default_factory=list)
    fixed: list[Request] = field(default_factory=list)  # with columns and options of their own, as a package's have
    remarks: tuple[Remark, ...] = ()
    relates: bool = False
    rules: tuple[Rule, ...] = ()
    tests: dict[TableName, dict[str, ColumnTest]] = field(default_factory=dict)  # only those set in this wizard
    hiding: Hiding = field(default_factory=Hiding)
    where: str = ""
    data_set: str = ""
    known: Mapping[TableName, Known] = field(default_factory=dict)
    most_columns: int = 0
    preview_rows: int = PREVIEW_ROWS
    _inherited: dict[TableName, Plan] = field(default_factory=dict)
    _has_own_requests: bool = False

    def take(self, plan: Plan) -> None:
        """Takes over a plan's choices, so that it can be edited."""
        self.source = plan.source
        self.ticked = [choice.table for choice in plan.tables]
        self.choices = {choice.table: choice for choice in plan.tables}
        self.relates = plan.relates
        self.most_columns = plan.most_columns
        self.remarks = plan.remarks
        self._take_requests(plan.requests)

    def _take_requests(self, requests: Sequence[Request]) -> None:
        self._has_own_requests = True
        # Ids are given anew, so a number left on one could come twice.
        self.fixed = [
            replace(request, id=PROFILES[request.profile].request_id) for request in requests if _is_fixed(request)
        ]
        requests = [request for request in requests if not _is_fixed(request)]
        self.named = [named_of(request) for request in requests if not request.is_general]
        self.profiles = {request.profile for request in requests if request.is_general}
        for request in requests:
            for setting in request.options:
                option = OPTIONS[setting.name]
                is_own_width = request.named_columns and setting.name.endswith("-width")
                if not is_own_width and option.parse(setting.value) != option.default:
                    self.options[request.profile][setting.name] = option.parse(setting.value)

    def inherit(self, plans: Mapping[TableName, Plan]) -> bool:
        """Gives each table its data set's reading and columns, once, unless the user has set any.

        Returns whether anything changed.
        """
        before = dict(self.choices), self._has_own_requests
        for table in self._inherited.keys() - plans.keys():
            self._give_back(table, self._inherited.pop(table))
        for table in plans.keys() - self._inherited.keys():
            choice = self.choice(table)
            self._inherited[table] = plans[table]
            inherited = plans[table].tables[0]
            if (
                choice.reading == Reading()
                and not choice.columns
                and (inherited.reading != Reading() or inherited.columns)
            ):
                self.choices[table] = replace(choice, reading=inherited.reading, columns=inherited.columns)
        if len(plans) == len(self.ticked) == 1 and not self._has_own_requests:
            ((table, plan),) = plans.items()
            if plan.requests:
                self._take_requests([replace(request, table=request.table and table) for request in plan.requests])
                self.choices[table] = replace(self.choice(table), left_out=plan.tables[0].left_out)
                self.most_columns = plan.most_columns
        return before != (self.choices, self._has_own_requests)

    def _give_back(self, table: TableName, declined: Plan) -> None:
        """Drops what came from a data set, unless the user has changed it since."""
        inherited = declined.tables[0]
        if self.choice(table).reading == inherited.reading:
            self.choices[table] = replace(self.choice(table), reading=Reading(), columns=())
        if self.choice(table).left_out == inherited.left_out:
            self.choices[table] = replace(self.choice(table), left_out=())
        if self.most_columns == declined.most_columns:
            self.most_columns = 0

    def keep_requests(self) -> None:
        """From now on the requests are the user's, and those of a data set no longer replace them."""
        self._has_own_requests = True

    def forget_columns(self) -> None:
        self.column_names = {}
        self.columns = {}

    def connected(self, source: Source, entries: list[TableEntry]) -> None:
        if self.source and (source.kind, source.location) != (self.source.kind, self.source.location):
            self.ticked = []
            self.choices = {}
            self.named = []
            self.fixed = []
            self.remarks = ()
            self.tests = {}
            self._inherited = {}
            self.forget_columns()
        self.source = source
        self.entries = entries + [TableEntry(choice.table, "query") for choice in self.choices.values() if choice.query]
        if len(self.entries) == 1:
            self.ticked = [entries[0].table]

    def tick_default(self) -> bool:
        """Ticks the likeliest tables unless one is ticked already, and returns whether it did."""
        names = [entry.table for entry in self.entries]
        chosen = [table for table in self.ticked if table in names]
        self.ticked = chosen or self._likeliest_tables()
        return not chosen

    def _likeliest_tables(self) -> list[TableName]:
        """All of a small database on this computer. Of any other source, the first table that is not empty."""
        assert self.source is not None
        usual = [entry for entry in self.entries if entry.default and not entry.is_elsewhere] or self.entries[:1]
        is_database_file = self.source.is_local and not self.source.is_files
        if is_database_file and sum(entry.rows or 0 for entry in usual) <= _ROWS_OF_A_SMALL_DATABASE:
            return [entry.table for entry in usual]
        return [next((entry for entry in usual if entry.rows != 0), usual[0]).table]

    def ticked_entries(self) -> list[TableEntry]:
        ticked = set(self.ticked)
        return [entry for entry in self.entries if entry.table in ticked]

    def subject(self) -> Plan:
        """Gives a plan with only what decides which data sets the run belongs to."""
        assert self.source is not None
        return Plan(self.source, self.tables(), (), scope=Scope(self.where), data_set=self.data_set)

    def choice(self, table: TableName) -> TableChoice:
        return self.choices.get(table) or TableChoice(table)

    def tables(self) -> tuple[TableChoice, ...]:
        return tuple(self.choice(entry.table) for entry in self.ticked_entries())

    def tick_columns(self, table: TableName, positions: list[int]) -> None:
        names = self.column_names[table]
        chosen = () if len(positions) == len(names) else tuple(names[position] for position in positions)
        self.choices[table] = replace(self.choice(table), columns=chosen)

    def learn_columns(self, table: TableName, columns: Sequence[Column], complete: bool) -> None:
        """Notes a table's columns. If the list is `complete`, ticks and requests for any others are dropped."""
        self.columns[table] = tuple(columns)
        names = self.column_names[table] = [column.name for column in columns]
        if complete:
            kept = tuple(name for name in self.choice(table).columns if name in names)
            self.choices[table] = replace(self.choice(table), columns=kept)
            known = {*names, ANY, None}
            self.named = [
                named for named in self.named if named.table != table or {*named.columns, named.dependent} <= known
            ]

    def chosen_columns(self, table: TableName) -> list[str]:
        return list(self.choice(table).columns or self.column_names.get(table, ()))

    def profiled_columns(self, table: TableName) -> list[str]:
        return self.chosen_columns(table)[: self.most_columns or None]

    def renamed(self, choice: TableChoice, names: Mapping[str, str]) -> TableChoice:
        """What was chosen for a column follows it to its new name."""

        def moved(settings: Iterable[Setting]) -> tuple[Setting, ...]:
            return tuple(replace(setting, name=names.get(setting.name, setting.name)) for setting in settings)

        tests = self.tests.get(choice.table, {})
        tests |= {names[old]: test for old, test in tests.items() if old in names}  # the old name may come back by Undo
        columns = tuple(names.get(name, name) for name in choice.columns)
        return replace(choice, columns=columns, meanings=moved(choice.meanings), left_out=moved(choice.left_out))

    def choose_profile(self, profile: str, on: bool) -> None:
        """Turns a profile on or off for every column of every table."""
        if on:
            self.profiles.add(profile)
        else:
            self.profiles.discard(profile)
        for table in self.choices:
            self._set_left_out(table, profile, ())

    def left_out(self, table: TableName, profile: str) -> set[str]:
        return {setting.name for setting in self.choice(table).left_out if setting.value == profile}

    def _set_left_out(self, table: TableName, profile: str, columns: Collection[str]) -> None:
        choice = self.choice(table)
        others = [setting for setting in choice.left_out if setting.value != profile]
        self.choices[table] = replace(choice, left_out=(*others, *(Setting(name, profile) for name in sorted(columns))))

    def leave_out(self, table: TableName, columns: Iterable[str], profile: str) -> None:
        self._set_left_out(table, profile, self.left_out(table, profile).union(columns))
        is_unused = all(
            self.left_out(ticked, profile).issuperset(self.profiled_columns(ticked)) for ticked in self.ticked
        )
        if is_unused or profile not in self.profiles:
            self.choose_profile(profile, False)

    def take_in(self, table: TableName, columns: Iterable[str], profile: str) -> None:
        if profile not in self.profiles:  # it is wanted for these columns alone
            self.profiles.add(profile)
            for ticked in self.ticked:
                self._set_left_out(ticked, profile, self.chosen_columns(ticked))
        self._set_left_out(table, profile, self.left_out(table, profile).difference(columns))

    def tests_of(self, table: TableName) -> dict[str, ColumnTest]:
        """Gives the tests of the data set or of the plan being edited, with the changes made in this wizard."""
        plan = replace(self.subject(), rules=self.rules)
        if table in self.known:
            plan = with_decisions(plan, {table: self.known[table].decisions}, keeps_own_rules=True)
        position = [choice.table for choice in plan.tables].index(table)
        return column_tests_in(carried_by(plan, position)) | self.tests.get(table, {})

    def set_test(self, table: TableName, column: str, test: ColumnTest) -> None:
        self.tests.setdefault(table, {})[column] = test
        if test.type_name:
            self.take_in(table, [column], "semantic")

    def tests_to_apply(self) -> dict[TableName, Tests]:
        """Gives the tests that were set here, without those of tables and columns that are no longer ticked."""
        return {
            table: {name: tests[name] for name in self.chosen_columns(table) if name in tests}
            for table, tests in self.tests.items()
            if table in self.ticked
        }

    def requests(self) -> tuple[Request, ...]:
        named = [
            make_request(asked.profile, self.options[asked.profile], asked)
            for asked in self.named
            if asked.table in self.ticked
        ]
        general = [make_request(name, self.options[name]) for name in PROFILES if name in self.profiles]
        fixed = [request for request in self.fixed if request.table in self.ticked]
        return numbered([*fixed, *named, *general])


def _is_fixed(request: Request) -> bool:
    """Only a package lists profile types table by table."""
    return request.listed and request.table is not None
