"""An id that repeats, in rows that are not copies of one another."""

import math
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection
from workbench.conditions import IsEmpty, Surplus, Unique, all_of
from workbench.conditions.base import RowTest
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey, DuplicateRows, Hygiene, ValueDistribution
from workbench.model.thresholds import is_meant_to_be_unique, names_an_identifier
from workbench.model.values import Kind
from workbench.tables.open_table import OpenTable

KIND = "near-key"
_LEAST_ROWS = 20
_WORTH_A_LOOK = 0.98
_AS_THE_KEY = 0.8  # for the table's own id
_NUMBERED = r"^\D{0,8}(?P<digits>\d{1,18})$"
_WIDEST_SPAN = 10**18


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    copies = next(iter(report.all(DuplicateRows)), None)
    if not any(isinstance(result, DuplicateRows | CandidateKey | Hygiene) for result in report.results):
        # The run has let go of its columns.
        return
    surplus = copies.surplus if copies else 0
    distinct = {result.columns[0]: result.distinct for result in report.all(CandidateKey) if len(result.columns) == 1}
    distinct |= {
        result.columns[0]: result.distinct for result in report.all(ValueDistribution) if not result.approximate
    }
    named = [column.name for column in report.columns if names_an_identifier(column.name)]
    distinct |= {
        name: table.distinct_count(name) for name in named if name not in distinct and report.find(Hygiene, name)
    }
    ids = [column.name for column in report.columns if distinct.get(column.name)]
    first = report.columns[0].name
    has_a_serial = first in ids and _is_a_serial_code(table, report, first, distinct[first] or 0)
    ids = [name for name in ids if is_meant_to_be_unique(name, report) or (name == first and has_a_serial)]
    if len(report.declared.primary_key) > 1:  # its parts are meant to repeat
        ids = [name for name in ids if name not in report.declared.primary_key]
    rows = table.rows - surplus
    if rows < _LEAST_ROWS:
        return
    has_a_key = bool(report.declared.primary_key) or any(distinct[name] == rows for name in ids)
    for name in ids:
        is_the_key = name == first and (names_an_identifier(name) or has_a_serial) and not has_a_key
        filled = table.rows - table.nulls(name) - surplus
        if not (_AS_THE_KEY if is_the_key else _WORTH_A_LOOK) * filled <= (distinct[name] or 0) < filled:
            continue
        if name != first and _repeats_by_chance(table, report, name, filled, distinct[name] or 0):
            continue
        repeats: list[RowTest] = [Surplus((name,)), IsEmpty(name, negated=True)]
        if copies and surplus:
            repeats.append(Surplus(copies.columns, negated=True))
        if count := table.count(all_of(*repeats)):
            is_fault = is_the_key and (count <= 0.02 * rows or _counts_the_rows(table, report, name))
            claim = f"{name} is nearly a key, but {counted(count, 'row repeats', 'rows repeat')} a value"
            problem = "repeats the id of another row"
            yield Detection(
                KIND, (name,), all_of(*repeats), count, problem, is_fault, demand=Unique((name,)), claim=claim
            )


def _counts_the_rows(table: OpenTable, report: TableReport, name: str) -> bool:
    """An order's number may well repeat in a table of its lines, but then the numbers end far short of the rows."""
    filled = table.rows - table.nulls(name)
    return 0.97 * filled <= _span(table, report, name) <= 1.03 * filled


def _is_a_serial_code(table: OpenTable, report: TableReport, name: str, distinct: int) -> bool:
    """Codes such as NF-10014 that count up are ids under any name."""
    is_nearly_unique = _WORTH_A_LOOK * table.rows <= distinct < table.rows
    is_text = table.column(name).measured_kind is Kind.TEXT
    return is_text and is_nearly_unique and _WORTH_A_LOOK * distinct <= _span(table, report, name) < 2 * distinct


def _repeats_by_chance(table: OpenTable, report: TableReport, name: str, filled: int, distinct: int) -> bool:
    """Whether it repeats about as often as ids drawn from its range would, as the customers of a week's sales do."""
    span = _span(table, report, name)
    expected = filled + span * math.expm1(-filled / span) if span else 0
    return expected >= 1 and abs(filled - distinct - expected) <= 3 * math.sqrt(expected)


def _span(table: OpenTable, report: TableReport, name: str) -> float:
    """How many numbers lie from the lowest id to the highest, or 0 if the ids are not numbered."""
    if table.column(name).measured_kind.is_number:
        count = table.engine.moments(name, with_sums=False).count
        low, high = table.engine.at_ranks(name, [0, count - 1]) if count else (1, 0)
        return float(min(high - low + 1, _WIDEST_SPAN))
    if table.column(name).kind is not Kind.TEXT or not report.find(Hygiene, name):  # its values may not be at hand
        return 0
    texts = table.distinct(name).texts
    digits = pc.struct_field(pc.extract_regex(texts, _NUMBERED), "digits")
    if digits.null_count > (1 - _WORTH_A_LOOK) * len(texts):
        return 0
    ends = pc.min_max(digits.cast(pa.int64())).as_py()
    return float(ends["max"] - ends["min"] + 1)
