"""Which columns of a source hold a value. The source itself is asked, and every row counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from workbench.catalog import data_sets, runs
from workbench.catalog.place import Place
from workbench.catalog.store import catalog
from workbench.conditions import OneOf
from workbench.conditions.measuring import is_code, scale_of, scale_of_literal
from workbench.conditions.values import literal
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Column
from workbench.model.scope import Scope
from workbench.model.selection import Source, TableChoice
from workbench.model.values import Kind, spell
from workbench.model.views import Cell, Datum, Grid
from workbench.sources.base import Job
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Opener
from workbench.workspace.open_tables import OpenTables

MOST_ROWS = 1_000
_WITHOUT_SQL = (Kind.NESTED, Kind.OTHER)  # their distinct values are fetched and compared here
_VIEW = "It is a view."
_SPECIAL_FLOATS = ("nan", "inf", "-inf", "infinity", "-infinity")


@dataclass(frozen=True)
class Holder:
    choice: TableChoice
    test: OneOf
    rows: int
    run: int | None  # the table's latest delivery, if it has been profiled

    def as_json(self, source: Source) -> dict[str, object]:
        where = {"source": source.name, "table": str(self.choice.table), "column": self.test.column}
        return where | {"matched": "value", "text": self.test.values[0], "rows": self.rows}


@dataclass(frozen=True)
class Missed:
    """Somewhere that was not looked in."""

    table: str
    column: str
    reason: str
    is_by_design: bool = False

    @property
    def place(self) -> str:
        return f"{self.table}.{self.column}" if self.column else self.table


@dataclass(frozen=True)
class Answer:
    tables: int = 0  # how many there are to look in
    done: int = 0
    holders: tuple[Holder, ...] = ()
    missed: tuple[Missed, ...] = ()

    @property
    def failures(self) -> list[Missed]:
        return [place for place in self.missed if not place.is_by_design]

    @property
    def sentence(self) -> str:
        found = f"Found in {counted(len(self.holders), 'column')}" if self.holders else "Not found"
        among = counted(self.tables, "table")
        if self.done != self.tables:
            among = f"{self.done:,} of {among}"
        text = f"{found}, after looking in {among}."
        if self.failures:
            text += f" {counted(len(self.failures), 'place')} could not be looked in."
        if views := len(self.missed) - len(self.failures):
            text += f" {counted(views, 'view was', 'views were')} left out."
        return text


def answers(source: Source, value: str, job: Job, with_views: bool = False) -> Iterator[Answer]:
    """Yields what is known before the first table and after each one. The last is the whole answer."""
    if not value:
        raise WorkbenchError("Give a value to look for.")
    with closing(_tables_of(source, job)) as tables, tables.using(job) as opener:
        entries = [entry for entry in opener.connection().tables() if not entry.is_elsewhere]
        asked = [entry.table for entry in entries if with_views or entry.kind != "view"]
        asked = asked or [entry.table for entry in entries]  # a source may have nothing but views
        views = (Missed(str(entry.table), "", _VIEW, True) for entry in entries if entry.table not in asked)
        yield (answer := Answer(len(asked), missed=tuple(views)))
        for at, name in enumerate(asked):
            job.cancellation.check()
            try:
                found = list(_look_in(opener, *_as_profiled(source, TableChoice(name)), value))
            except ConnectionLost as error:
                yield _with(answer, [Missed(str(table), "", error.message) for table in asked[at:]])
                return
            except WorkbenchError as error:
                answer = _with(answer, [Missed(str(name), "", str(error))])
            else:
                answer = replace(_with(answer, found), done=answer.done + 1)
            yield answer


def first_rows(source: Source, holder: Holder, job: Job) -> Grid:
    with closing(_tables_of(source, job)) as tables, tables.using(job) as opener:
        table = _opened(opener, holder.choice)
        rows: list[tuple[Cell, ...]] = []
        for chunk, flags in table.scan(tuple(table.names), holder.test, limit=MOST_ROWS):
            chosen = np.flatnonzero(flags)[: MOST_ROWS - len(rows)]
            cells = []
            for column in table.columns:
                values = chunk.values[column.name]
                codes = values.encoded.codes[chosen].tolist()
                cells.append(
                    [Datum(values.spelled[c].as_py() if c < len(values) else None, column.kind) for c in codes]
                )
            rows += zip(*cells, strict=True)
        return Grid(tuple(table.names), tuple(rows))


def _tables_of(source: Source, job: Job) -> OpenTables:
    return OpenTables(Plan(source, (), (), timeout=job.timeout), keeps=False)


def _opened(opener: Opener, choice: TableChoice) -> OpenTable:
    connection = opener.connection()
    return opener.open(connection, choice, None, Scope(), opener.in_place(connection))


def _with(answer: Answer, news: Sequence[Holder | Missed]) -> Answer:
    holders = tuple(item for item in news if isinstance(item, Holder))
    missed = tuple(item for item in news if isinstance(item, Missed))
    return replace(answer, holders=answer.holders + holders, missed=answer.missed + missed)


def _as_profiled(source: Source, choice: TableChoice) -> tuple[TableChoice, int | None]:
    """Returns the choice with its data set's reading options, and its latest delivery if it has one."""
    with suppress(WorkbenchError), catalog() as database:
        if run := runs.latest_delivery_at(database, Place.of(Plan(source, (), ()), choice)):
            plan = data_sets.plan(database, runs.data_set_of(database, run))
            return replace(choice, reading=plan.tables[0].reading) if plan else choice, run
    return choice, None


def _look_in(opener: Opener, choice: TableChoice, run: int | None, value: str) -> Iterator[Holder | Missed]:
    table = _opened(opener, choice)
    name = str(choice.table)
    if not table.has_every_row:
        yield Missed(name, "", "Some of its records could not be read. The others were looked in.")
    tests = [test for column in table.columns if (test := _test_of(column, value))]
    counts = _in_one_scan(table, [test for test in tests if table.column(test.column).kind not in _WITHOUT_SQL])
    for test in tests:
        try:
            rows = counts[test] if test in counts else table.count(test)
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            yield Missed(name, test.column, str(error))
        else:
            if rows:
                yield Holder(choice, test, rows, run)


def _in_one_scan(table: OpenTable, tests: Sequence[OneOf]) -> dict[OneOf, int]:
    """Counts all the tests in one scan, or returns nothing if the database cannot."""
    try:
        combinations = table.engine.overlaps_where(tests) if tests and not table.in_memory else None
    except ConnectionLost:
        raise
    except WorkbenchError:
        return {}
    counts = Counter[int]()
    for met, rows in combinations or ():
        counts.update(dict.fromkeys(met, rows))
    return {} if combinations is None else {test: counts[at] for at, test in enumerate(tests)}


def _test_of(column: Column, value: str) -> OneOf | None:
    """Returns the test for the very same text or an equal number, or None if the column cannot hold it."""
    if column.kind is Kind.BOOLEAN and value.casefold() in ("true", "false"):
        value = value.title()
    elif column.kind is Kind.FLOAT and not column.has_text and value.casefold() in _SPECIAL_FLOATS:
        value = spell(float(value))
    elif not column.has_text and (column.kind is Kind.BOOLEAN or not _can_hold(column, value)):
        return None
    return OneOf(column.name, (value,), as_reported=True)


def _can_hold(column: Column, value: str) -> bool:
    if not (scale := scale_of(column)):
        return True
    if is_code(value) or scale_of_literal(value) is not scale:
        return False
    if column.kind not in (Kind.INTEGER, Kind.DECIMAL):
        return True
    return (literal(value, column) * Fraction(10) ** (column.scale or 0)).denominator == 1
