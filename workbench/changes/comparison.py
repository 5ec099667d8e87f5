"""What changed between two profiles, the most serious change first. It needs nothing but the two reports."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.changes.chance import SIGMAS
from workbench.changes.change import Change, Figure, Gravity, Side, Topic, ranked
from workbench.changes.columns import column_changes
from workbench.changes.copies import copy_changes
from workbench.changes.keys import broken_dependencies, broken_keys, declared_keys
from workbench.changes.pairing import pair_columns, pair_tables
from workbench.changes.shapes import counts_grid, shape_of
from workbench.changes.swaps import swaps
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.report import Report, TableReport

# A change of structure has no share of rows, so these place it among the changes that do.
_DROPPED = 0.9
_ADDED = 0.5
_RENAMED = 0.3
_NOTABLE_ROWS = 0.25  # of the larger count
_SERIOUS_ROWS = 0.45


@dataclass(frozen=True)
class TablePair:
    old: TableReport
    new: TableReport
    position: int  # of the later one in its profile
    columns: list[tuple[Side, Side]]
    gone: list[Side]
    added: list[Side]
    title: str  # empty where each profile has only this table
    uncovered: frozenset[str]  # of the gone and the added, those that the other profile may just have left out


def paired(old: Report, new: Report) -> list[TablePair]:
    """Two single tables are a pair whatever their names."""
    if unread := [table.table for report in (old, new) for table in report.tables if not table.columns]:
        raise WorkbenchError(f"{unread[0]} was not read in one of the profiles, so they cannot be compared.")
    if len(old.tables) == len(new.tables) == 1:
        return [_pair(old, old.tables[0], new, 0, "")]
    before = {table.table: table for table in old.tables}
    names = pair_tables(list(before), [table.table for table in new.tables])
    earlier = {later: before[name] for name, later in names.items()}
    return [
        _pair(old, earlier[table.table], new, position, str(table.table))
        for position, table in enumerate(new.tables)
        if table.table in earlier
    ]


def _pair(old: Report, first: TableReport, new: Report, position: int, title: str) -> TablePair:
    second = new.tables[position]
    hiding = old.hiding | new.hiding
    names = pair_columns(first, second)
    earlier = {later: name for name, later in names.items()}
    columns = []
    for column in second.columns:
        if column.name in earlier:
            is_hidden = hiding.covers(column.name, earlier[column.name])
            columns.append(
                (Side(first, first.column(earlier[column.name]), is_hidden), Side(second, column, is_hidden))
            )
    # A column without a counterpart may be a hidden one, renamed beyond recognition.
    gone = [Side(first, lone, bool(hiding)) for lone in first.columns if lone.name not in names]
    added = [Side(second, lone, bool(hiding)) for lone in second.columns if lone.name not in earlier]
    uncovered = {side.name for side in gone if not _would_cover(new, second, side.name)}
    uncovered |= {side.name for side in added if not _would_cover(old, first, side.name)}
    return TablePair(first, second, position, columns, gone, added, title, frozenset(uncovered))


def _would_cover(report: Report, table: TableReport, name: str) -> bool:
    """Whether a profile's lack of this column shows that its table lacks it. SSIS lists only what it profiled."""
    if report.plan is None:
        return False
    chosen = next((choice.columns for choice in report.plan.tables if choice.table == table.table), ())
    declared = [native.column for native in table.declared.types]
    return not chosen or name in chosen or (bool(declared) and name not in declared)


def compare(old: Report, new: Report) -> list[Change]:
    return changes_in(old, new, paired(old, new))


def changes_in(old: Report, new: Report, pairs: list[TablePair]) -> list[Change]:
    changes = list(_lone_tables(old, new, pairs))
    for pair in pairs:
        prefix = f"{pair.title}: " if pair.title else ""
        for change in _table_changes(old, new, pair):
            changes.append(replace(change, sentence=prefix + change.sentence, table=pair.position))
    return ranked(changes)


def _lone_tables(old: Report, new: Report, pairs: list[TablePair]) -> Iterator[Change]:
    for table in old.tables:
        if not any(pair.old is table for pair in pairs):
            sentence = f"{table.table} is only in the earlier profile."
            yield Change(Gravity.SERIOUS, 1, Topic.TABLES, sentence, counts_grid("Rows", table.rows, 0))
    for table in new.tables:
        if not any(pair.new is table for pair in pairs):
            sentence = f"{table.table} is only in the later profile."
            yield Change(Gravity.NOTABLE, 1, Topic.TABLES, sentence, counts_grid("Rows", 0, table.rows))


def _are_in_other_systems(old: Report, new: Report) -> bool:
    """Two kinds of database, or a file and a database. One table in both is most likely a migration."""
    if not (old.plan and new.plan):
        return False
    sources = old.plan.source, new.plan.source
    systems = {source.location.partition(":")[0].partition("+")[0] if source.is_url else "" for source in sources}
    return len(systems) > 1


def _table_changes(old: Report, new: Report, pair: TablePair) -> Iterator[Change]:
    across_systems = _are_in_other_systems(old, new)
    yield from _rows(pair, across_systems)
    yield from _columns(pair)
    yield from declared_keys(pair.old, pair.new)
    swapped = list(swaps(pair.columns))
    yield from swapped
    moved = {name for change in swapped for name in change.columns}
    rest = [(first, second) for first, second in pair.columns if second.name not in moved]
    in_columns = [change for first, second in rest for change in column_changes(first, second)]
    told = {change.columns for change in in_columns if change.needs_attention and change.kind is not Topic.COLUMNS}
    exact = [change for change in copy_changes(rest, across_systems) if change.columns not in told]
    yield from exact
    retold = {(change.columns, figure) for change in exact for figure in change.figures if figure is Figure.NULLS}
    yield from (
        change for change in in_columns if not any((change.columns, named) in retold for named in change.figures)
    )
    if not pair.old.sampled:  # what held in a sample may never have held in the table
        names = {first.name: second.name for first, second in rest}
        sides = {second.name: (first, second) for first, second in rest}
        yield from broken_keys(pair.old, pair.new, names)
        for change in broken_dependencies(pair.old, pair.new, names, new.plan):
            is_consequence = any((name,) in told for name in change.columns)
            shares = change.shares or shape_of(*sides[change.columns[-1]])
            yield replace(change, shares=shares, severity=Gravity.MINOR if is_consequence else change.severity)


def _rows(pair: TablePair, across_systems: bool) -> Iterator[Change]:
    before, after = (table.all_rows for table in (pair.old, pair.new))
    if before is None or after is None or before == after:
        return
    share = abs(after - before) / max(before, after)
    is_sure = abs(after - before) > SIGMAS * math.sqrt(before + after)
    if across_systems or not after or (is_sure and share >= _SERIOUS_ROWS):
        gravity = Gravity.SERIOUS
    else:
        gravity = Gravity.NOTABLE if is_sure and share >= _NOTABLE_ROWS else Gravity.MINOR
    sentence = f"The rows went from {before:,} to {after:,}."
    # Squared, since deliveries always differ a little in size.
    yield Change(gravity, share**2, Topic.ROWS, sentence, counts_grid("Rows", before, after), figures=(Figure.ROWS,))


def _columns(pair: TablePair) -> Iterator[Change]:
    for lone, which in ((pair.added, "earlier"), (pair.gone, "later")):
        if names := [side.name for side in lone if side.name in pair.uncovered]:
            lacking = counted(len(names), "column is", "columns are")
            sentence = (
                f"{lacking} not in the {which} profile, which may not cover every column: {listing(names, most=8)}."
            )
            yield Change(Gravity.MINOR, 0, Topic.COLUMNS, sentence, columns=tuple(names))
    for side in (side for side in pair.gone if side.name not in pair.uncovered):
        shares = counts_grid("Values", side.rows - (side.nulls or 0), 0)
        yield Change(Gravity.SERIOUS, _DROPPED, Topic.COLUMNS, f"{side.name} is gone.", shares, (side.name,))
    for side in (side for side in pair.added if side.name not in pair.uncovered):
        shares = counts_grid("Values", 0, side.rows - (side.nulls or 0))
        yield Change(Gravity.NOTABLE, _ADDED, Topic.COLUMNS, f"{side.name} is new.", shares, (side.name,))
    for old, new in pair.columns:
        if old.name.casefold() != new.name.casefold():
            sentence = f"{old.name} seems to be renamed to {new.name}."
            yield Change(Gravity.NOTABLE, _RENAMED, Topic.COLUMNS, sentence, shape_of(old, new), (new.name,))
