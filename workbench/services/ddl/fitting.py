""" "Will it fit?": the profiled rows against an existing table's columns, types and keys. Nothing is written to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from workbench.conditions import Breaks, IsNull, Parses, Surplus, all_of, any_of
from workbench.conditions.base import RowTest, row_test
from workbench.conditions.measuring import Scale
from workbench.model.conditions import Link
from workbench.model.control import WorkbenchError
from workbench.model.names import bare, counted, listing
from workbench.model.report import Column, TableReport
from workbench.model.selection import Source, TableName
from workbench.model.values import Kind
from workbench.model.views import Grid
from workbench.services.access import connect
from workbench.services.ddl.demands import Demands, Slot, demands_of
from workbench.services.ddl.statements import legal_names
from workbench.services.ddl.targets import TARGETS
from workbench.services.defects import Defect
from workbench.services.explorer import Explorer
from workbench.sources.base import Job
from workbench.sources.databases.connection import DatabaseConnection

NOT_CHECKED = "Foreign keys, CHECK constraints, triggers and the rows that the table already has are not considered."


@dataclass(frozen=True)
class Misfit:
    column: str
    type_name: str
    problem: str
    link: Link

    @property
    def defect(self) -> Defect:
        return Defect(f"{self.column} {self.problem}.", self.link, self.link.rows)


@dataclass(frozen=True)
class Fit:
    rows: int
    failing: int
    misfits: tuple[Misfit, ...]
    homeless: tuple[str, ...]  # columns that the table lacks
    sampled: bool
    lacking: tuple[str, ...] = ()  # that it requires, and the data lacks
    lenient: bool = False

    @property
    def fits(self) -> bool:
        return not (self.failing or self.homeless)

    def sentence(self) -> str:
        rows = counted(self.rows, "sampled row" if self.sampled else "row")
        verdict = f"{self.failing:,} of {rows} would not fit." if self.failing else f"All {rows} fit."
        verdict += f" The table requires {listing(self.lacking)}, which the data lacks." * bool(self.lacking)
        verdict += f" The table has no column for {listing(self.homeless)}." * bool(self.homeless)
        return verdict + " SQLite enforces no lengths or decimals, so those were not checked." * self.lenient

    def grid(self) -> Grid:
        rows = tuple((item.column, item.type_name, item.link.rows or 0, f"It {item.problem}.") for item in self.misfits)
        return Grid(("Column", "Must fit", "Rows", "Why not"), rows)


def _exact(name: str) -> str:
    return name


def _paired(table: TableReport, demands: Demands) -> dict[str, Column]:
    """By the target's names. Case, spaces and underscores matter only where they tell two columns apart."""
    names, pairs = [column.name for column in table.columns], dict[str, Column]()
    # Our own CREATE TABLE shortens and numbers some names.
    forms = [names, *(legal_names(names, target) for target in TARGETS.values())]
    for plain, form in product((_exact, bare), forms):
        spellings = map(plain, form)
        taken = {column.name for column in pairs.values()}
        free = {own: c for own, c in reversed([*zip(spellings, table.columns, strict=True)]) if c.name not in taken}
        for slot in demands.slots:
            if slot.name not in pairs and plain(slot.name) in free:
                pairs[slot.name] = free.pop(plain(slot.name))
    return pairs


def _column_misfits(slot: Slot, column: Column) -> Iterator[tuple[RowTest, str]]:
    if slot.required:
        yield IsNull(column.name), "is null, which the table does not allow"
    parsed: list[RowTest] = []  # a word is no number, and so is not also a number out of range
    for check, problem in slot.checks:
        check = replace(check, column=column.name)
        if column.kind is Kind.BOOLEAN and slot.checks[0][0] == Parses("", Scale.NUMBER):  # which loads as 0 or 1
            return
        yield all_of(*parsed, Breaks(check)), problem
        if isinstance(check, Parses):
            if column.kind is not Kind.TEXT and column.kind.is_number != (check.scale is Scale.NUMBER):
                return
            parsed = [check]


def _possible_misfits(demands: Demands, pairs: dict[str, Column]) -> Iterator[Misfit]:
    for slot in demands.slots:
        if column := pairs.get(slot.name):
            for condition, problem in _column_misfits(slot, column):
                yield Misfit(
                    column.name,
                    "not null" if isinstance(condition, IsNull) else slot.type_name,
                    problem,
                    Link(condition),
                )
        elif slot.required and not slot.has_default:
            problem = "is required by the table, but the data has no such column"
            yield Misfit(slot.name, "not null", problem, Link(all_of()))
    for key in (key for key in demands.keys if pairs.keys() >= set(key)):
        names = tuple(pairs[name].name for name in key)
        repeats = Surplus(names, ignore_case=bool(demands.caseless.intersection(key)))
        filled = [IsNull(name, negated=True) for name in names]
        yield Misfit(", ".join(names), "unique", "repeats an earlier row's value", Link(all_of(repeats, *filled)))


def fit(table: TableReport, rows: Explorer, source: Source, name: TableName, job: Job) -> Fit:
    with connect(source, job) as connection:
        if not isinstance(connection, DatabaseConnection) or source.kind == "hive":
            raise WorkbenchError(f"{source.name} is not a database whose tables have types and keys to fit.")
        with connection.session.querying(f"Could not read the definition of {name}."):
            demands = demands_of(connection.session.connection, name)
    if not (pairs := _paired(table, demands)):
        raise WorkbenchError(f"{name} has none of this table's columns. They are paired by name.")
    possible = list(_possible_misfits(demands, pairs))
    total, counts = rows.renewed().counts([misfit.link.condition for misfit in possible], job)
    misfits = [replace(m, link=Link(m.link.condition, n)) for m, n in zip(possible, counts, strict=True) if n]
    _, (failing,) = rows.counts([any_of(*(row_test(m.link.condition) for m in misfits))], job) if misfits else (0, [0])
    homeless = tuple(column.name for column in table.columns if column not in pairs.values())
    lacking = tuple(misfit.column for misfit in misfits if not misfit.link.condition.all_columns())
    lenient = source.kind == "sqlite" and any("(" in slot.type_name for slot in demands.slots)
    return Fit(total, failing, tuple(misfits), homeless, table.sampled, lacking, lenient)
