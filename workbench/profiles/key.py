"""Candidate keys, and duplicate rows. NULL is one value."""

import math
from collections.abc import Iterator

from workbench.conditions import Surplus, holding
from workbench.model.codes import Remedy
from workbench.model.conditions import Link
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey, DuplicateRows, Repeat, Result
from workbench.model.views import Cell, Chart, Detail, DetailKind, Grid, Rows, percent
from workbench.profiles import lattice
from workbench.profiles.base import (
    Search,
    TableProfile,
    View,
    data,
    known,
    label,
    part_note,
    rows_of,
    share,
    strength_share,
)
from workbench.profiles.options import IGNORE_CASE, MAX_VIOLATIONS, THRESHOLD, Option, exact
from workbench.tables.engine import Engine, Names, Repeats

KEY_WIDTH = Option("key-width", "Most columns in a key", 1, "Try keys of up to this many columns.", 0, 1000)
DUPLICATE_ROWS = Option("duplicate-rows", "Count duplicate rows", True, "Count rows that repeat in every column.")


class KeyProfile(TableProfile):
    name = "key"
    title = "Candidate key"
    question = "Which columns could be a key, and do whole rows repeat?"
    request_id = "KeyReq"
    options = (KEY_WIDTH, THRESHOLD, MAX_VIOLATIONS, IGNORE_CASE, DUPLICATE_ROWS)

    def cost(self, request: Request, columns: int) -> int:
        return lattice.count_sets(columns - len(request.columns), KEY_WIDTH.of(request), bool(request.columns))

    def run(self, search: Search) -> Iterator[CandidateKey | DuplicateRows]:
        request = search.request
        engine = self.comparing(search.engine, request)
        named = request.columns
        width = KEY_WIDTH.of(request)
        if not named and DUPLICATE_ROWS.of(request) and search.columns:
            yield _duplicate_rows(engine, request, search.columns)
        free = search.free_columns(named)
        lattice.refuse_if_too_many(self.cost(request, len(free) + len(named)), Remedy.KEY_WIDTH)
        needed = 0 if named and not width else math.ceil(exact(THRESHOLD.of(request)) * engine.rows)
        level = lattice.first_level(named, free) if engine.rows else []
        while level and len(level[0]) <= width:
            failed: dict[Names, None] = {}
            counts = engine.combinations([named + columns for columns in level], needed)
            for done, (columns, distinct) in enumerate(zip(level, counts, strict=True)):
                search.say(f"keys of {counted(len(named + columns), 'column')}, {done:,} of {len(level):,} tried")
                if distinct is None or distinct < needed:
                    failed[columns] = None
                else:
                    yield _key(engine, request, named + columns, distinct)
            level = [wider for wider, _ in lattice.next_level(failed, free)] if len(level[0]) < width else []


def _repeats(engine: Engine, request: Request, columns: Names, distinct: int) -> Repeats:
    return Repeats(0, ()) if distinct == engine.rows else engine.repeats(columns, MAX_VIOLATIONS.of(request))


def _key(engine: Engine, request: Request, columns: Names, distinct: int) -> CandidateKey:
    repeats = _repeats(engine, request, columns, distinct)
    return CandidateKey(
        request=request.id,
        columns=columns,
        rows=engine.rows,
        strength=distinct / engine.rows,
        distinct=distinct,
        repeated=repeats.groups,
        violations=repeats.largest,
    )


def _duplicate_rows(engine: Engine, request: Request, columns: Names) -> DuplicateRows:
    distinct = next(engine.combinations([columns])) or 0
    repeats = _repeats(engine, request, columns, distinct)
    return DuplicateRows(
        request=request.id,
        columns=columns,
        rows=engine.rows,
        surplus=engine.rows - distinct,
        repeated=repeats.groups,
        examples=repeats.largest,
    )


def repeat_details(
    title: str, subject: str, repeats: tuple[Repeat, ...], total: int | None, result: Result, table: TableReport
) -> list[Detail]:
    if not repeats:
        return []
    ordered = sorted(repeats, key=lambda repeat: -repeat.count)
    rows: Rows = tuple((repeat.count, *data(repeat.values, result.columns, table)) for repeat in ordered)
    note = part_note(len(ordered), total, title.lower())
    labels = tuple(label(repeat.values) for repeat in ordered)
    heights = tuple(repeat.count for repeat in ordered)
    links = tuple(
        Link(holding(result.columns, repeat.values, result.ignoring_case), repeat.count) for repeat in ordered
    )
    chart = Chart(f"{title} {subject}", "Values", labels, heights, violations=True, note=note)
    return [Detail(DetailKind.VIOLATIONS, title, Grid(("Rows", *result.columns), rows), chart, note, links)]


class KeyView(View[CandidateKey]):
    result_type = CandidateKey
    name = "keys"
    profile = KeyProfile.name
    title = "Candidate keys"
    headings = ("Key columns", "Strength", "Distinct", "Surplus rows", "Rows")
    nothing_found = "No key is strong enough. To try more columns or a lower strength, choose Edit and open Options."
    no_details = "No repeated values to list."

    def summary(self, result: CandidateKey, table: TableReport) -> tuple[Cell, ...]:
        rows = rows_of(result, table)
        distinct = result.distinct
        strength = strength_share(distinct, rows, result.strength)
        return (
            self.subject(result),
            strength,
            known(distinct),
            known(None if distinct is None else rows - distinct),
            rows,
        )

    def sentence(self, result: CandidateKey, table: TableReport) -> str:
        subject = result.columns[0] if len(result.columns) == 1 else f"({self.subject(result)})"
        if result.strength == 1 and table.sampled:
            return f"{subject} is different in every sampled row. It is only a possible key: others may repeat it."
        if result.strength == 1:
            role = table.declared.role_of(result.columns)
            ending = f"and is a declared {role}" if role else "so it could be a key"
            return f"{subject} is different in every row, {ending}."
        where = " in the sample" if table.sampled else ""
        repeated = f": {counted(result.repeated, 'value repeats', 'values repeat')}" if result.repeated else ""
        return f"{subject} has a key strength of {percent(result.strength)}{where}{repeated}."

    def details(self, result: CandidateKey, table: TableReport) -> list[Detail]:
        subject = f"of {self.subject(result)}"
        return repeat_details("Repeated values", subject, result.violations, result.repeated, result, table)

    def link(self, result: CandidateKey, table: TableReport) -> Link:
        surplus = None if result.distinct is None else rows_of(result, table) - result.distinct
        return Link(Surplus(result.columns, result.ignoring_case), surplus)

    def rank(self, result: CandidateKey) -> float:
        return -result.strength


class DuplicateRowsView(View[DuplicateRows]):
    result_type = DuplicateRows
    name = "duplicate_rows"
    profile = KeyProfile.name
    title = "Duplicate rows"
    headings = ("Columns compared", "Surplus rows", "Surplus share", "Rows that repeat", "Distinct rows", "Rows")
    no_details = "No repeated rows to list."

    def subject(self, result: DuplicateRows) -> str:
        return "all columns"

    def tally(self, table: TableReport) -> int:
        return sum(result.surplus for result in table.all(DuplicateRows))

    def summary(self, result: DuplicateRows, table: TableReport) -> tuple[Cell, ...]:
        rows = rows_of(result, table)
        surplus = result.surplus
        return len(result.columns), surplus, share(surplus, result, table), result.repeated, rows - surplus, rows

    def sentence(self, result: DuplicateRows, table: TableReport) -> str:
        columns = counted(len(result.columns), "profiled column")
        if not result.surplus:
            return f"No two rows are equal in the {columns}."
        return f"{counted(result.surplus, 'row is a copy', 'rows are copies')} of an earlier row in the {columns}."

    def details(self, result: DuplicateRows, table: TableReport) -> list[Detail]:
        return repeat_details("Repeated rows", f"of {table.table}", result.examples, result.repeated, result, table)

    def link(self, result: DuplicateRows, table: TableReport) -> Link:
        return Link(Surplus(result.columns, result.ignoring_case), result.surplus)
