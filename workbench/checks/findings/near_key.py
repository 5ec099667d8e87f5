"""An id that repeats, in rows that are not copies of one another."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection
from workbench.conditions import IsEmpty, Surplus, Unique, all_of
from workbench.conditions.base import RowTest
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey, DuplicateRows, Hygiene, ValueDistribution
from workbench.model.thresholds import is_meant_to_be_unique, names_an_identifier
from workbench.tables.open_table import OpenTable

KIND = "near-key"
_LEAST_ROWS = 20
_WORTH_A_LOOK = 0.98
_AS_THE_KEY = 0.8  # for the table's own id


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
    ids = [name for name in ids if is_meant_to_be_unique(name, report)]
    if len(report.declared.primary_key) > 1:  # its parts are meant to repeat
        ids = [name for name in ids if name not in report.declared.primary_key]
    rows = table.rows - surplus
    if rows < _LEAST_ROWS:
        return
    has_a_key = bool(report.declared.primary_key) or any(distinct[name] == rows for name in ids)
    for name in ids:
        is_the_key = name == report.columns[0].name and names_an_identifier(name) and not has_a_key
        filled = table.rows - table.nulls(name) - surplus
        if not (_AS_THE_KEY if is_the_key else _WORTH_A_LOOK) * filled <= (distinct[name] or 0) < filled:
            continue
        repeats: list[RowTest] = [Surplus((name,)), IsEmpty(name, negated=True)]
        if copies and surplus:
            repeats.append(Surplus(copies.columns, negated=True))
        if count := table.count(all_of(*repeats)):
            is_fault = is_the_key and (count <= 0.02 * rows or _counts_the_rows(table, name))
            claim = f"{name} is nearly a key, but {counted(count, 'row repeats', 'rows repeat')} a value"
            problem = "repeats the id of another row"
            yield Detection(
                KIND, (name,), all_of(*repeats), count, problem, is_fault, demand=Unique((name,)), claim=claim
            )


def _counts_the_rows(table: OpenTable, name: str) -> bool:
    """An order's number may well repeat in a table of its lines, but then the numbers end far short of the rows."""
    count = table.engine.moments(name, with_sums=False).count if table.column(name).measured_kind.is_number else 0
    low, high = table.engine.at_ranks(name, [0, count - 1]) if count else (0, 0)
    return bool(count) and 0.97 * count <= high - low + 1 <= 1.03 * count
