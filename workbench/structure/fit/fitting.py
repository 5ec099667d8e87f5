"""Whether the rows will fit: the profiled rows against an existing table. Nothing is written to it.

A type or a constraint is checked only if its database's module lists it. Everything else is named as unchecked.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from workbench.model.control import WorkbenchError
from workbench.model.history import Tone
from workbench.model.names import bare, counted, listing
from workbench.model.report import TableReport
from workbench.model.selection import TableName
from workbench.model.views import Grid
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.databases.connection import DatabaseConnection
from workbench.structure.ddl.naming import legal_names
from workbench.structure.ddl.targets import TARGETS
from workbench.structure.fit import columns
from workbench.structure.fit.demands import Demands, Unchecked
from workbench.structure.fit.duckdb import DuckDB
from workbench.structure.fit.load import Misfit
from workbench.structure.fit.mariadb import MariaDB
from workbench.structure.fit.other import OtherDatabase
from workbench.structure.fit.parents import Arriving
from workbench.structure.fit.postgresql import PostgreSQL
from workbench.structure.fit.sqlite import SQLite
from workbench.structure.fit.sqlserver import SQLServer
from workbench.structure.fit.target import Target
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Opener

_DATABASES: dict[str, type[Target]] = {
    "postgresql": PostgreSQL,
    "mariadb": MariaDB,
    "mysql": MariaDB,
    "sqlite": SQLite,
    "duckdb": DuckDB,
    "mssql": SQLServer,
}


@dataclass(frozen=True)
class Fit:
    rows: int = 0
    failing: int = 0
    misfits: tuple[Misfit, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    homeless: tuple[str, ...] = ()  # columns that the table lacks
    lacking: tuple[str, ...] = ()  # columns that the table requires, and the data lacks
    remark: str = ""
    was_read: bool = True

    @property
    def fails(self) -> bool:
        return bool(self.failing or self.homeless)

    @property
    def tone(self) -> Tone:
        if self.fails:
            return Tone.FAILURE
        return Tone.UNCHECKED if self.unchecked else Tone.PASS

    @property
    def verdict(self) -> str:
        if not self.was_read:
            return "Not checked"
        if self.tone is Tone.PASS and not self.rows:
            return "No rows"
        return {Tone.FAILURE: "Does not fit", Tone.UNCHECKED: "Cannot tell", Tone.PASS: "Fits"}[self.tone]

    @property
    def counts(self) -> tuple[int | str, int | str]:
        """All rows, and the failing ones."""
        return (self.rows, self.failing) if self.was_read else ("", "")

    def sentence(self) -> str:
        if not self.was_read:
            return "It was not checked."
        rows = counted(self.rows, "row")
        unchecked = f"{counted(len(self.unchecked), 'thing was', 'things were')} not checked"
        parts = []
        if self.failing:
            parts.append(f"{self.failing:,} of {rows} would not fit.")
        elif self.homeless:
            parts.append("The rows would not fit whole.")
        elif self.unchecked:
            parts.append(f"Cannot tell: {unchecked}. The other checks found no misfit in {rows}.")
        elif self.rows == 1:
            parts.append("The only row fits.")
        else:
            parts.append(f"All {rows} fit." if self.rows else "It has no rows to load.")
        if self.lacking:
            parts.append(f"The table requires {listing(self.lacking)}, which the data lacks.")
        if self.homeless:
            parts.append(f"The table has no column for {listing(self.homeless)}.")
        if self.fails and self.unchecked:
            parts.append(f"Also, {unchecked}.")
        if self.remark:
            parts.append(self.remark)
        return " ".join(parts)

    def grid(self) -> Grid:
        rows = tuple((item.column, item.demand, item.link.rows or 0, f"It {item.problem}.") for item in self.misfits)
        return Grid(("Column", "Must fit", "Rows", "Why not"), rows)


@dataclass(frozen=True)
class Company:
    """What changes for a table when others are loaded with it."""

    arriving: Arriving
    may_be_empty: bool


def paired_columns(names: Sequence[str], demands: Demands) -> dict[str, str]:
    """The source's name for each of the target's. Case and punctuation matter only where they tell two apart."""
    pairs: dict[str, str] = {}
    # Our own CREATE TABLE shortens and numbers some names.
    forms = [names, *(legal_names(names, target) for target in TARGETS.values())]
    strictest_first: list[Callable[[str], str]] = [str, bare]
    for plain, form in product(strictest_first, forms):
        spellings = zip(map(plain, form), names, strict=True)
        taken = set(pairs.values())
        free = {spelling: name for spelling, name in reversed([*spellings]) if name not in taken}
        for slot in demands.slots:
            if slot.name not in pairs and plain(slot.name) in free:
                pairs[slot.name] = free.pop(plain(slot.name))
    return pairs


def _unmatched_columns(profiled: Sequence[str], present: Sequence[str]) -> Iterator[Unchecked]:
    if gone := [name for name in profiled if name not in present]:
        yield Unchecked("The source's columns", f"It no longer has {listing(gone)}. Profile it again.")
    if others := [name for name in present if name not in profiled]:
        yield Unchecked("The source's columns", f"The profile does not cover {listing(others)}.")


def _gaps(rows: OpenTable, may_be_empty: bool) -> Iterator[str]:
    """The ways in which these rows may not be all that were profiled."""
    origin = rows.origin
    yield from rows.reading_gaps
    if origin.scope.is_partial and origin.total_rows != rows.rows:
        yield "The profile is of a sample or a stretch of them, and the others were not read."
    if not rows.rows and not may_be_empty:
        yield "There are none."


def check_rows(
    table: TableReport,
    source: OpenTable,
    opener: Opener,
    target: Target,
    demands: Demands,
    job: Job,
    company: Company | None = None,
) -> Fit:
    profiled = [column.name for column in table.columns]
    pairs = paired_columns(source.names, demands)
    supplied = [slot for slot in demands.slots if pairs.get(slot.name) in profiled]
    if not supplied:
        raise WorkbenchError(f"{target.name} has none of this table's columns. They are paired by name.")
    read, load = columns.read_supplied(supplied, pairs, source, demands)
    load.unchecked += _unmatched_columns(profiled, source.names)
    for reference in demands.own_references:
        if company:
            demands.references.append(reference)
        else:
            load.cannot_check(reference.title, "It refers to its own table, so the order of loading matters.")
    for gap in _gaps(source, bool(company and company.may_be_empty)):
        load.cannot_check("The source's rows", gap)
    if opener.changed_sources():
        load.cannot_check("The source's rows", "The source changed while it was read.")
    for slot in demands.slots:
        job.cancellation.check()
        job.say(f"Checking {table.table}: {slot.name}")
        if slot in supplied:
            columns.check_supplied(slot, read[slot.name], load, target)
        elif slot.name in pairs:
            load.unknown.add(slot.name)
        else:
            columns.check_absent(slot, load)
    for room in demands.rooms:
        columns.check_room(room, load)
    if load.offers:
        target.check_constraints(load, company.arriving if company else lambda reference: None)
    job.cancellation.check()
    return Fit(
        load.rows,
        int(load.failing.sum()),
        tuple(load.misfits),
        tuple(dict.fromkeys(load.unchecked)),
        homeless=tuple(name for name in source.names if name in profiled and name not in pairs.values()),
        lacking=tuple(slot.name for slot in demands.slots if slot.name not in pairs and columns.is_lacking(slot)),
        remark=demands.remark,
    )


def require_database(into: Connection) -> DatabaseConnection:
    if not isinstance(into, DatabaseConnection) or into.source.kind == "hive":
        raise WorkbenchError(f"{into.source.name} is not a database whose tables have types and keys to fit.")
    return into


def target_in(into: Connection, name: TableName) -> Target:
    session = require_database(into).session
    return _DATABASES.get(session.connection.dialect.name, OtherDatabase)(session, name)


def demands_of(target: Target) -> Demands:
    with target.session.querying(f"Could not read the definition of {target.name}."):
        return target.demands()


def fit(
    table: TableReport, rows: Callable[[], OpenTable], opener: Opener, into: Connection, name: TableName, job: Job
) -> Fit:
    """The `rows` are read only once the target is known to be a table."""
    target = target_in(into, name)
    demands = demands_of(target)
    return check_rows(table, rows(), opener, target, demands, job)
