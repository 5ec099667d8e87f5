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
    """Of every defect, dismissed or not."""
    defects = [own for own in defects_in(report) if own.link and own.link.rows != 0]
    by_column = defaultdict(list)
    for defect in defects:
        for name in defect.columns:
            by_column[name].append(defect)
    columns = tuple(_of_column(table, name, by_column[name]) for name in names)
    rows = _overlaps(overlaps(table, _conditions(defects)), defects)
    return Account(table.rows, _rejected(table), columns, rows, is_partial)


def _conditions(defects: Iterable[Defect]) -> list[RowTest]:
    return [row_test(own.link.condition) for own in defects if own.link]


def _rejected(table: OpenTable) -> int:
    """A sample has its share of them, and a look at chosen rows has none."""
    origin = table.origin
    if origin.receipt is None or origin.scope.conditions:
        return 0
    return (
        round(origin.receipt.rejected * table.rows / origin.total_rows)
        if origin.total_rows
        else origin.receipt.rejected
    )


def _of_column(table: OpenTable, name: str, defects: Sequence[Defect]) -> ColumnAccount:
    empty = table.nulls(name) + (table.engine.blanks(name) if table.column(name).kind is Kind.TEXT else 0)
    conditions = _conditions(defects)
    if defects and empty:
        conditions.append(all_of(any_of(*conditions), IsEmpty(name)))
    return ColumnAccount(name, empty, _overlaps(overlaps(table, conditions), defects))


def _overlaps(counts: Counter[Met], defects: Sequence[Defect]) -> tuple[Overlap, ...]:
    """A position past the last defect marks the empty cells."""
    merged = Counter[tuple[tuple[int, ...], bool, bool]]()
    for met, count in counts.items():
        findings = {defects[at].finding for at in met if at < len(defects)}
        positions = tuple(sorted(own for own in findings if own is not None))
        merged[positions, None in findings, len(defects) in met] += count
    ordered = [Overlap(count, *key) for key, count in sorted(merged.items(), key=lambda item: (-item[1], item[0]))]
    if rest := sum(own.count for own in ordered[_MOST_OVERLAPS:]):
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
    """None for a profile that measured too little."""
    account = report.account
    if account is None or report.cut_short:
        return None
    live = {at: own.kind for at, own in enumerate(report.findings) if own.identity not in dismissed}

    def defective(found: Iterable[Overlap]) -> list[Overlap]:
        return [own for own in found if own.is_firm or not live.keys().isdisjoint(own.findings)]

    def of_kinds(found: Iterable[Overlap], *kinds: str) -> int:
        return sum(own.count for own in found if any(live.get(at) in kinds for at in own.findings))

    bars = {}
    for column in account.columns:
        cells = defective(column.defects)
        filled = [own for own in cells if not own.is_empty]
        invalid = sum(own.count for own in filled)
        valid = account.rows - column.empty - invalid
        total = sum(own.count for own in cells)
        bars[column.column] = Bar(valid, invalid, column.empty, total, of_kinds(filled, placeholder.KIND))
    rows = sum(own.count for own in defective(account.defects))
    return Tally(account.rows, account.rejected, rows, of_kinds(account.defects, copies.KIND, near_key.KIND), bars)
