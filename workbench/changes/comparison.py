"""What changed between two profiles, the largest change first. It needs nothing but the two reports."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from workbench.changes.figures import Change, Side, column_changes
from workbench.changes.pairing import pair_columns
from workbench.model import results
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Column, Level, Report, TableReport
from workbench.model.thresholds import TRIVIAL_DETERMINANT
from workbench.model.values import Kind
from workbench.model.views import percent

# A change of structure has no share of rows, so these place it among the changes that do.
_DROPPED = 0.9
_RETYPED = 0.7
_ADDED = 0.5
_RENAMED = 0.3
_BROKEN = 0.1
_RESIZED = 0.05
_CONSEQUENCE = 0.01


def compare(old: Report, new: Report) -> list[Change]:
    if unread := [table.table for report in (old, new) for table in report.tables if not table.columns]:
        raise WorkbenchError(f"{unread[0]} was not read in one of the profiles, so they cannot be compared.")
    if len(old.tables) == len(new.tables) == 1:
        found = list(_table_changes(old.tables[0], new.tables[0], new.plan))
    else:
        before, after = ({str(table.table): table for table in report.tables} for report in (old, new))
        found = [Change(1, "Tables", f"{name} is only in the earlier profile.") for name in before if name not in after]
        found += [Change(1, "Tables", f"{name} is only in the later profile.") for name in after if name not in before]
        for name in (name for name in after if name in before):
            found += [
                replace(c, sentence=f"{name}: {c.sentence}")
                for c in _table_changes(before[name], after[name], new.plan)
            ]
    return sorted(found, key=lambda change: -change.size)


def _table_changes(old: TableReport, new: TableReport, plan: Plan | None) -> Iterator[Change]:
    before, after = (table.total_rows or table.rows for table in (old, new))
    if before is not None and after is not None and before != after:
        # Squared, since deliveries always differ a little in size.
        yield Change(
            (abs(after - before) / max(before, after)) ** 2, "Rows", f"The rows went from {before:,} to {after:,}."
        )
    pairs = pair_columns(old, new)
    kept = set(pairs.values())
    yield from (Change(_DROPPED, "Columns", f"{c.name} is gone.") for c in old.columns if c.name not in pairs)
    yield from (Change(_ADDED, "Columns", f"{c.name} is new.") for c in new.columns if c.name not in kept)
    for earlier, later in pairs.items():
        if earlier != later:
            yield Change(_RENAMED, "Columns", f"{earlier} seems to be renamed to {later}.")
        if old.rows != 0 != new.rows:  # a file without rows has no types
            yield from _retyped(old.column(earlier), new.column(later))
        yield from column_changes(Side(old, old.column(earlier)), Side(new, new.column(later)))
    if not old.sampled:  # what held in a sample may never have held in the table
        yield from _broken(old, new, pairs, _was_searched(new, plan))


def _retyped(old: Column, new: Column) -> Iterator[Change]:
    """A file's decimals take their size from its values, so only a declared size counts."""
    sentence = f"{new.name} went from {old.type_name} to {new.type_name}."
    if old.kind is not new.kind:
        yield Change(_RETYPED, "Columns", sentence)
    elif old.type_name != new.type_name and not (old.written or new.written):
        yield Change(_RESIZED, "Columns", sentence)


def _broken(old: TableReport, new: TableReport, pairs: Mapping[str, str], searched: bool) -> Iterator[Change]:
    for key in old.all(results.CandidateKey):
        measured = any(
            old.column(name).measured_kind in (Kind.FLOAT, Kind.DECIMAL) for name in key.columns
        )  # a key by chance
        if key.strength == 1 and not measured and (names := _renamed(key.columns, pairs)):
            now = new.find(results.CandidateKey, *names)
            values = new.find(results.ValueDistribution, *names)
            strength = now.strength if now else 1.0
            if not now and values and values.nulls is not None and new.rows:
                strength = (values.distinct + bool(values.nulls)) / new.rows
            if strength < 1:
                only_nulls = values is not None and values.unique == values.distinct  # which are a change of their own
                sentence = f"{', '.join(names)} is no longer a key: its strength is {percent(strength)}."
                yield Change(_CONSEQUENCE if only_nulls else _BROKEN + 1 - strength, "Keys", sentence)
    keys = {pairs.get(key.columns[0]) for key in old.all(results.CandidateKey) if len(key.columns) == 1}
    later = {(found.columns, found.dependent): found for found in new.all(results.Dependency)}
    for held in old.all(results.Dependency):
        if held.strength < 1 or not (names := _renamed((*held.columns, held.dependent), pairs)):
            continue
        determinant = ", ".join(names[:-1])
        found = later.get((names[:-1], names[-1]))
        if found and found.strength < 1:
            dissent = counted(found.violating_rows, "row") if found.violating_rows else percent(1 - found.strength)
            size = _RESIZED + 1 - found.strength
            yield Change(size, "Dependencies", f"{determinant} no longer determines {names[-1]}, in {dissent}.")
        elif not found and _surely_broken(new, names, searched):
            yield Change(
                _BROKEN if determinant not in keys else _CONSEQUENCE,
                "Dependencies",
                f"{determinant} no longer determines {names[-1]}.",
            )


def _was_searched(table: TableReport, plan: Plan | None) -> bool:
    requests = (
        [r.id for r in plan.requests_for(table.table) if r.profile == "dependency" and r.is_general] if plan else []
    )
    stopped = any(message.request in requests and message.level is not Level.NOTE for message in table.messages)
    return bool(requests) and not stopped and not table.cut_short and not (table.server and table.engine == "sql")


def _surely_broken(table: TableReport, names: tuple[str, ...], searched: bool) -> bool:
    """A search lists every exact dependency but those of a near key or of a constant, so any other is broken."""
    first = table.find(results.ValueDistribution, *names[:-1])
    second = table.find(results.ValueDistribution, names[-1])
    if not (first and second) or first.approximate or second.approximate:
        return False
    groups = first.distinct + (first.nulls != 0)
    return second.distinct > groups or (
        searched and groups < TRIVIAL_DETERMINANT * (table.rows or 0) and second.distinct > 1
    )


def _renamed(names: tuple[str, ...], pairs: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(pairs[name] for name in names) if all(name in pairs for name in names) else ()
