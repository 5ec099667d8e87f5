"""All the requests of a plan on one table. A request that fails leaves the others standing."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from workbench.catalog.library import own_types
from workbench.checks import inspection
from workbench.checks.assessment import OWN_CODES, Assessment, flaws_in
from workbench.checks.rules import check_rules, qualified, without_values
from workbench.model.codes import Code
from workbench.model.control import Cancelled, ConnectionLost, Skipped, WorkbenchError, explain
from workbench.model.names import counted, listing
from workbench.model.plan import Plan, Remark, Request
from workbench.model.report import Column, GapKind, Level, Message, Relationship, TableReport
from workbench.model.results import AnyResult, Hygiene
from workbench.model.rules import Outcome, Verdict
from workbench.model.selection import Setting, TableChoice
from workbench.model.values import Kind
from workbench.profiles import PROFILES
from workbench.profiles.base import ColumnProfile, Search, TableProfile
from workbench.profiles.hygiene import HygieneProfile
from workbench.profiles.options import IGNORE_CASE
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.personal import with_personal, with_personal_where_skipped
from workbench.profiles.semantic.profile import SemanticProfile
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.shelf import NoRoom
from workbench.structure.keys import with_declared
from workbench.tables.engine import Engine
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Comparison, Opener
from workbench.workspace.hiding import require_hidden_columns, require_safe_names, without_quotations
from workbench.workspace.methods import looks_across_columns
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.unenforced_keys import unenforced_keys

_NESTED = "Holds lists or records, so only its nulls are counted."

_ColumnWork = list[tuple[Request, ColumnProfile]]


class TableRun:
    """Runs the requests and rules of one table.

    `snapshot` may be called from another thread at any time; it hides the values of outcomes only, and the run hides
    the rest.
    """

    def __init__(self, plan: Plan, choice: TableChoice, job: Job) -> None:
        self._plan = plan
        self._choice = choice
        self._job = job
        self._requests = plan.requests_for(choice.table)
        self._rules = plan.rules_for(choice.table)
        self._outcomes: list[Outcome] = []
        self._report = TableReport(choice.table)
        self._left_out = set(choice.left_out)
        self._results: dict[tuple[object, ...], AnyResult] = {}
        self._messages: list[Message] = []
        self._steps_done: list[None] = []  # appending is atomic, adding to a number is not
        self._unreadable: set[str] = set()
        self._keeps_codes = False
        self.keys: list[Relationship] = []  # the declared foreign keys whose orphans were counted
        self.steps = 1 + len(self._requests)
        self.finished = False

    @property
    def steps_done(self) -> int:
        return self.steps if self.finished else len(self._steps_done)

    def snapshot(self) -> TableReport:
        requests = {request.id: index for index, request in enumerate(self._requests)}
        per_column = {r.id for r in self._requests if isinstance(PROFILES[r.profile], ColumnProfile)}
        columns: dict[str | None, int] = {column.name: index for index, column in enumerate(self._report.columns)}
        results = sorted(
            self._results.copy().values(),
            key=lambda r: (requests[r.request], columns[r.columns[0]] if r.request in per_column else 0),
        )
        messages = sorted(self._messages[:], key=lambda m: (list(Level).index(m.level), columns.get(m.column, -1)))
        hiding = self._plan.hiding
        outcomes = tuple(
            without_values(outcome, rule, outcome.verdict is Verdict.ERROR) if hiding.covers_rule(rule) else outcome
            for outcome, rule in zip(self._outcomes[:], self._rules, strict=False)
        )
        report = replace(self._report, results=tuple(results), messages=tuple(messages), outcomes=outcomes)
        report = with_personal(report)
        # Columns that were left out must not show in the text of a line.
        return without_quotations(report) if self._choice.columns else report

    def note(self, message: Message) -> None:
        self._messages.append(message)

    def run(self, tables: OpenTables, opener: Opener) -> None:
        """Raises if the table cannot be read at all, or the connection is lost."""
        plan = self._plan
        connection = opener.connection()
        if self._choice == plan.tables[0]:
            self._messages += connection.passed_over([planned.table for planned in plan.tables])
            self._messages += map(_about_remark, plan.remarks)
        self._job.say(f"Reading {self._choice.table}")
        choice = self._choice = self._within_limit(connection)
        named = {name for request in self._requests for name in request.named_columns}
        wanted = named.union(choice.columns) if choice.columns and not self._rules else None
        table = tables.open(choice, plan.scope, wanted)
        self._keeps_codes = tables.keeps or looks_across_columns(plan)
        origin = table.origin
        available = set(table.names)
        if not choice.columns:
            require_hidden_columns(self._plan, choice, list(available))
        require_safe_names(TableReport(choice.table, receipt=origin.receipt), self._plan.hiding)
        chosen = set(choice.columns or available)
        chosen_or_named = chosen | named
        self._unreadable = chosen_or_named - available
        for name in sorted(self._unreadable - {message.column for message in origin.messages}):
            self.note(Message(Level.FAILED, "The table has no such column.", column=name, code=Code.MISSING_COLUMN))
        self._report = TableReport(
            choice.table,
            table.engine.rows,
            tuple(column for column in table.columns if column.name in chosen_or_named),
            server=connection.server,
            database=connection.database,
            receipt=origin.receipt,
            total_rows=origin.total_rows,
            uncounted=origin.scope.is_partial and origin.total_rows is None,
            engine=origin.method.engine,
            engine_reason=origin.method.reason,
            storage=connection.storage(choice),
            declared=connection.declared(choice),
        )
        for message in (*origin.messages, *_about_stray_rules(self._plan)):
            if message.column is None or message.column in chosen_or_named:
                self.note(message)
        types = tuple(own_types()) if any(r.profile == "semantic" for r in self._requests) else ()
        self._requests = [replace(request, types=types, meanings=choice.meanings) for request in self._requests]
        self._count(table, chosen, opener)
        self._report = with_personal_where_skipped(
            self._report, self._messages, table.engine, Library(types), self._left_out
        )
        self._check_rules(table)
        self._count_orphans(connection)
        self._assess(table, self.keys)
        changed = [source.name for source in opener.changed_sources()]
        if changed:
            text = (
                f"{listing(changed)} changed while it was being read, so the figures may mix two versions. Run again."
            )
            self.note(Message(Level.FAILED, text, gap=GapKind.CHANGED_SOURCE, code=Code.CHANGED_SOURCE))
        if changed or not table.has_every_row:
            self._outcomes = qualified(self._outcomes)

    def _within_limit(self, connection: Connection) -> TableChoice:
        choice = self._choice
        most = self._plan.most_columns
        names = (choice.columns or connection.column_names(choice)) if most else ()
        if len(names) <= most:
            return choice
        if not choice.columns:
            require_hidden_columns(self._plan, choice, names)
        text = f"The limit on columns leaves out {len(names) - most:,} of {len(names):,}: {listing(names[most:])}."
        self.note(Message(Level.WARNING, text, code=Code.COLUMN_LIMIT))
        return replace(choice, columns=tuple(names[:most]))

    def _count_orphans(self, connection: Connection) -> None:
        if any(isinstance(result, Hygiene) for result in self._results.values()):  # else no findings are sought
            report = replace(self._report, results=tuple(self._results.values()))
            for key in unenforced_keys(report, connection, is_whole=not self._plan.scope.is_partial):
                if isinstance(key, Message):
                    self.note(key)
                else:
                    self.keys.append(key)

    def _assess(self, table: OpenTable, keys: Sequence[Relationship]) -> None:
        assessment = Assessment(
            table, replace(self.snapshot(), outcomes=tuple(self._outcomes)), not self._choice.columns, self._job.say
        )
        report = assessment.report(keys, explains=self._keeps_codes)
        self._report = replace(self._report, findings=report.findings, account=report.account)
        self._outcomes = list(report.outcomes)
        self._messages += [note for note in report.messages if note.code in OWN_CODES and note not in self._messages]

    def add_orphans(self, tables: OpenTables, keys: Sequence[Relationship]) -> None:
        """Relationships are found after every table is profiled, and their orphans are defects too."""
        keys = with_declared(keys, self.keys)
        new = (key for key in keys if key.child == self._choice.table and key not in self.keys)
        if self._report.account and any(key.orphans for key in new):
            self._assess(tables.open(self._choice, self._plan.scope, self._choice.columns or None), keys)

    def _check_rules(self, table: OpenTable) -> None:
        outcomes = check_rules(self._rules, table, self._plan.hiding)
        for number in range(1, len(self._rules) + 1):
            self._job.say(f"Checking rule {number:,} of {len(self._rules):,}")
            self._outcomes.append(next(outcomes))

    def _count(self, table: OpenTable, chosen: set[str], opener: Opener) -> None:
        searches = [
            (request, profile)
            for request in self._requests
            if isinstance(profile := PROFILES[request.profile], TableProfile)
        ]
        heaviest_first = sorted(self._report.columns, key=lambda column: -table.engine.weight(column.name))
        work = {column: self._requests_on(column, chosen) for column in heaviest_first}
        self.steps = 1 + sum(map(len, work.values())) + len(searches)
        self._steps_done.append(None)
        self._note_unsuitable_columns()
        _rehearse(table, work)
        self._profile_columns(table, work, opens_all=bool(searches or self._rules))
        readable = chosen - self._unreadable
        usable = tuple(column.name for column in self._report.columns if column.name in readable)
        for request, profile in searches:
            with self._step(request, None, f"{profile.title} in {self._choice.table}"):
                self._search(table, request, profile, usable, opener)

    def _profile_columns(self, table: OpenTable, work: Mapping[Column, _ColumnWork], opens_all: bool) -> None:
        """One thread starts with the heaviest columns and the others with the lightest, to keep memory low."""
        engine = table.engine
        waiting = deque(work)

        def work_from(end: Callable[[], Column]) -> None:
            while True:
                try:
                    column = end()
                except IndexError:
                    return
                if work[column] or opens_all:
                    with table.budget.working(engine.weight(column.name)):
                        self._profile_column(table, column, work[column])

        if engine.threads == 1:  # a session stays on the thread that opened it
            work_from(waiting.popleft)
            return
        with ThreadPoolExecutor(engine.threads) as pool:
            list(pool.map(work_from, [waiting.popleft, *[waiting.pop] * (engine.threads - 1)]))

    def _search(
        self, table: OpenTable, request: Request, profile: TableProfile, usable: tuple[str, ...], opener: Opener
    ) -> None:
        self._check_named(request, table.engine)
        on_server = self._report.engine == "sql" and bool(self._report.server)
        comparison = partial(_comparison, opener, table, request)
        search = Search(table.engine, request, usable, self._narrator(profile), on_server, comparison)
        for result in profile.run(search):
            self._job.cancellation.check()
            if isinstance(result, Message):
                self.note(result)
            else:
                self._keep(result, request)

    def _narrator(self, profile: TableProfile) -> Callable[[str], None]:
        def say(text: str) -> None:
            self._job.cancellation.check()
            self._job.say(f"{profile.title}: {text}")

        return say

    def _check_named(self, request: Request, engine: Engine) -> None:
        for name in request.named_columns:
            if name in self._unreadable:
                raise WorkbenchError(f'Column "{name}" could not be read.', code=Code.UNREADABLE_COLUMN)
            if engine.column(name).kind is Kind.NESTED:
                raise Skipped(f'Column "{name}" holds lists or records.', code=Code.NESTED_COLUMN)

    def _note_unsuitable_columns(self) -> None:
        """Notes each column that a request names, but to which its profile does not apply."""
        for request in self._requests:
            profile = PROFILES[request.profile]
            if not (request.columns and isinstance(profile, ColumnProfile)):
                continue
            for column in self._report.columns:
                if column.name in request.columns and not profile.applies(column):
                    problem = Skipped(f"It does not apply to {column.kind} columns.", code=Code.UNSUITABLE_COLUMN)
                    self.note(Message.of(problem, request.id, column.name))

    def _requests_on(self, column: Column, chosen: set[str]) -> _ColumnWork:
        return [
            (request, profile)
            for request in self._requests
            if isinstance(profile := PROFILES[request.profile], ColumnProfile)
            and column.name in (request.columns or chosen)
            and Setting(column.name, request.profile) not in self._left_out
            and profile.applies(column)
        ]

    def _profile_column(self, table: OpenTable, column: Column, work: _ColumnWork) -> None:
        engine = table.engine
        self._unreadable.add(column.name)
        self._job.say(f"Counting {column.name}")
        with self._guard("", column.name):
            engine.open(column.name)
            self._unreadable.remove(column.name)
        if column.name in self._unreadable:
            return
        if column.kind is Kind.NESTED:
            self.note(Message(Level.SKIPPED, _NESTED, column=column.name, code=Code.NESTED_COLUMN))
        for request, profile in work:
            with self._step(request, column.name, f"{profile.title} of {column.name}"):
                result = profile.run(engine, request, column)
                if isinstance(result, Hygiene):
                    result = replace(result, flaws=flaws_in(table, column.name))
                if result:
                    self._keep(result, request)
        # Without a semantic type, a column's values are asked later whether they are personal.
        is_asked_later = column.kind is Kind.NESTED or Setting(column.name, SemanticProfile.name) in self._left_out
        engine.release(column.name, self._keeps_codes or is_asked_later)

    def _keep(self, result: AnyResult, request: Request) -> None:
        result = replace(result, ignoring_case=True) if IGNORE_CASE.of(request) else result
        # A key or dependency that was asked for by name may be discovered as well.
        others = (
            getattr(result, part, None) for part in ("dependent", "superset", "superset_columns", "superset_source")
        )
        identity = type(result), frozenset(result.columns), *others
        self._results.setdefault(identity, result)

    @contextmanager
    def _step(self, request: Request, column: str | None, text: str) -> Iterator[None]:
        self._job.cancellation.check()
        self._job.say(text)
        with self._guard(request.id, column):
            yield
        self._steps_done.append(None)

    @contextmanager
    def _guard(self, request: str, column: str | None) -> Iterator[None]:
        try:
            yield
        except (Cancelled, ConnectionLost, NoRoom):
            raise
        except Exception as error:
            self.note(Message.of(explain(error), request, column))


def _rehearse(table: OpenTable, work: Mapping[Column, _ColumnWork]) -> None:
    """Shows the engine what will be asked, so that it can ask its database about many columns at once."""
    steps: list[Callable[[], object]] = []
    inspections: list[Callable[[], object]] = []
    for column, requests in work.items():
        steps += [partial(profile.run, table.engine, request, column) for request, profile in requests]
        if any(isinstance(profile, HygieneProfile) for _, profile in requests):
            inspections.append(partial(inspection.rehearse, table, column.name))
    table.engine.rehearse(steps + inspections)


def _comparison(opener: Opener, table: OpenTable, request: Request) -> Comparison:
    assert request.superset is not None
    return opener.comparison(table, request.columns, request.superset)


def _about_remark(remark: Remark) -> Message:
    if remark.is_gap:
        return Message(Level.WARNING, remark.text, gap=GapKind.SKIPPED_REQUEST, code=Code.UNLIKE_PACKAGE)
    return Message(Level.NOTE, remark.text, code=Code.UNLIKE_PACKAGE)


def _about_stray_rules(plan: Plan) -> list[Message]:
    if not (stray := plan.stray_rules()):
        return []
    tables = listing(list(dict.fromkeys(rule.table for rule in stray)))
    text = f"{counted(len(stray), 'rule is', 'rules are')} for {tables}, which this run does not read."
    return [Message(Level.WARNING, text, gap=GapKind.MISSING_TABLE, code=Code.RULES_FOR_OTHER_TABLES)]
