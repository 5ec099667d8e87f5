"""Counting the rows and cells that have a defect, and what that count comes to once some findings are dismissed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from workbench.checks.defects import Defect, defects_in
from workbench.checks.findings import copies, near_key, placeholder
from workbench.conditions import IsEmpty, all_of, any_of
from workbench.conditions.base import Names, RowTest, row_test
from workbench.model.findings import Account, ColumnAccount, Overlap
from workbench.model.report import TableReport
from workbench.model.values import Kind
from workbench.tables.open_table import OpenTable
from workbench.tables.overlaps import Met, overlaps

_MOST_OVERLAPS = 2_000  # rarer mixtures of findings are counted together, and stay defective whatever is dismissed


def account_of(table: OpenTable, report: TableReport, names: Names, is_partial: bool) -> Account:
    """Counts the cells and rows that have each mixture of defects, whether those are dismissed or not."""
    defects = [defect for defect in defects_in(report) if defect.link and defect.link.rows != 0]
    by_column = defaultdict(list)
    for defect in defects:
        for name in defect.columns:
            by_column[name].append(defect)
    columns = tuple(_of_column(table, name, by_column[name]) for name in names)
    rows = _overlaps(overlaps(table, _conditions(defects)), defects)
    return Account(table.rows, _rejected(table), columns, rows, is_partial)


def _conditions(defects: Iterable[Defect]) -> list[RowTest]:
    return [row_test(defect.link.condition) for defect in defects if defect.link]


def _rejected(table: OpenTable) -> int:
    """The rejected records that count against these rows. A sample has its share, and chosen rows have none."""
    origin = table.origin
    if origin.receipt is None or origin.scope.conditions:
        return 0
    if origin.total_rows:
        return round(origin.receipt.rejected * table.rows / origin.total_rows)
    return origin.receipt.rejected


def _of_column(table: OpenTable, name: str, defects: Sequence[Defect]) -> ColumnAccount:
    empty = table.nulls(name) + (table.engine.blanks(name) if table.column(name).kind is Kind.TEXT else 0)
    conditions = _conditions(defects)
    if defects and empty:
        conditions.append(all_of(any_of(*conditions), IsEmpty(name)))
    return ColumnAccount(name, empty, _overlaps(overlaps(table, conditions), defects))


def _overlaps(counts: Counter[Met], defects: Sequence[Defect]) -> tuple[Overlap, ...]:
    """Merges the counts by the findings that they involve. A position past the last defect marks empty cells."""
    merged = Counter[tuple[tuple[int, ...], bool, bool]]()
    for met, count in counts.items():
        findings = {defects[at].finding for at in met if at < len(defects)}
        positions = tuple(sorted(position for position in findings if position is not None))
        merged[positions, None in findings, len(defects) in met] += count
    ordered = [Overlap(count, *key) for key, count in sorted(merged.items(), key=lambda item: (-item[1], item[0]))]
    if rest := sum(overlap.count for overlap in ordered[_MOST_OVERLAPS:]):
        return *ordered[:_MOST_OVERLAPS], Overlap(rest, is_firm=True)
    return tuple(ordered)


@dataclass(frozen=True)
class Bar:
    """One column's cells. Each is valid, invalid or empty; an empty one may have a defect too."""

    valid: int
    invalid: int
    empty: int
    defective: int
    placeholders: int


@dataclass(frozen=True)
class Tally:
    rows: int
    rejected: int
    defective_rows: int  # among `rows`
    copies: int
    bars: dict[str, Bar]

    @property
    def records(self) -> int:
        return self.rows + self.rejected

    @property
    def sound_rows(self) -> int:
        return self.rows - self.defective_rows


def tally_of(report: TableReport, dismissed: Collection[str] = ()) -> Tally | None:
    """What the account comes to without the dismissed findings, or None if the profile measured too little."""
    account = report.account
    if account is None or report.cut_short:
        return None
    live = {at: finding.kind for at, finding in enumerate(report.findings) if finding.identity not in dismissed}

    def defective(mixtures: Iterable[Overlap]) -> list[Overlap]:
        return [overlap for overlap in mixtures if overlap.is_firm or not live.keys().isdisjoint(overlap.findings)]

    def of_kinds(mixtures: Iterable[Overlap], *kinds: str) -> int:
        return sum(overlap.count for overlap in mixtures if any(live.get(at) in kinds for at in overlap.findings))

    bars = {}
    for column in account.columns:
        cells = defective(column.defects)
        filled = [overlap for overlap in cells if not overlap.is_empty]
        invalid = sum(overlap.count for overlap in filled)
        valid = account.rows - column.empty - invalid
        total = sum(overlap.count for overlap in cells)
        bars[column.column] = Bar(valid, invalid, column.empty, total, of_kinds(filled, placeholder.KIND))
    rows = sum(overlap.count for overlap in defective(account.defects))
    return Tally(account.rows, account.rejected, rows, of_kinds(account.defects, copies.KIND, near_key.KIND), bars)
