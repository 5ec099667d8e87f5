"""Keys and dependencies that held in every row, and no longer do."""

from collections.abc import Iterator, Mapping

from workbench.changes.chance import gravity_of_novelty
from workbench.changes.change import Change, Figure, Gravity, Topic
from workbench.changes.shapes import counts_grid
from workbench.conditions import Dissents, Surplus
from workbench.model import results
from workbench.model.conditions import Link
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Level, TableReport
from workbench.model.thresholds import TRIVIAL_DETERMINANT, is_meant_to_be_unique
from workbench.model.values import Kind
from workbench.model.views import percent

_BROKEN = 0.1
_LOOSENED = 0.05
_CONSEQUENCE = 0.01


def declared_keys(old: TableReport, new: TableReport) -> Iterator[Change]:
    """The keys that a database no longer declares, or newly declares."""
    if not (old.declared.system and new.declared.system):
        return
    before, after = _declared(old), _declared(new)
    for key, words in before.items():
        if key not in after:
            yield Change(Gravity.NOTABLE, _BROKEN, Topic.KEYS, f"The {words} is gone.")
    for key, words in after.items():
        if key not in before:
            yield Change(Gravity.MINOR, _BROKEN, Topic.KEYS, f"The {words} is new.")


def _declared(table: TableReport) -> dict[str, str]:
    """Each declared key in words, under a spelling that a copy in another database shares."""
    declared = table.declared
    keys = [("primary key", declared.primary_key)] if declared.primary_key else []
    keys += [("unique key", key.columns) for key in declared.unique_keys]
    keys += [("foreign key", key.columns) for key in declared.foreign_keys]
    worded = (f"{kind} on {', '.join(names)}" for kind, names in keys)
    return {words.casefold(): words for words in worded}


def broken_keys(old: TableReport, new: TableReport, pairs: Mapping[str, str]) -> Iterator[Change]:
    for key in old.all(results.CandidateKey):
        by_chance = any(old.column(name).measured_kind in (Kind.FLOAT, Kind.DECIMAL) for name in key.columns)
        if key.strength < 1 or by_chance or not new.rows or not (names := _renamed(key.columns, pairs)):
            continue
        now = new.find(results.CandidateKey, *names)
        values = new.find(results.ValueDistribution, *names)
        strength = now.strength if now else 1.0
        if not now and values and values.nulls is not None:
            strength = (values.distinct + bool(values.nulls)) / new.rows
        if strength == 1:
            continue
        surplus = round((1 - strength) * new.rows)
        only_nulls = values is not None and values.unique == values.distinct  # which are a change of their own
        if only_nulls:
            gravity = Gravity.MINOR
        elif len(names) == 1 and is_meant_to_be_unique(key.columns[0], old):
            gravity = Gravity.SERIOUS
        else:  # repeats grow with the square of the rows
            gravity = gravity_of_novelty(surplus, new.rows**2, (old.rows or 0) ** 2)
        is_counted = now.distinct is not None if now else values is not None and not values.approximate
        extent = f"it has {counted(surplus, 'repeat')}" if is_counted else f"its strength is {percent(strength)}"
        yield Change(
            gravity,
            _CONSEQUENCE if only_nulls else _BROKEN + 1 - strength,
            Topic.KEYS,
            f"{', '.join(names)} is no longer a key: {extent}.",
            counts_grid("Repeats", 0, surplus),
            names,
            (Figure.DISTINCT,),
            Link(Surplus(names, key.ignoring_case), surplus if now and now.distinct is not None else None),
        )


def broken_dependencies(
    old: TableReport, new: TableReport, pairs: Mapping[str, str], plan: Plan | None
) -> Iterator[Change]:
    later = {(now.columns, now.dependent): now for now in new.all(results.Dependency)}
    leaders = {now.dependent: now.columns[0] for now in later.values() if now.stands_for_dependent}
    searched = _was_searched(new, plan)
    for held in old.all(results.Dependency):
        if held.strength < 1 or not (names := _renamed((*held.columns, held.dependent), pairs)):
            continue
        start = f"{', '.join(names[:-1])} no longer determines {names[-1]}"
        # Equivalent columns are listed only through the one that leads their group.
        *determinant, dependent = (leaders.get(name, name) for name in names)
        if dependent in determinant:
            continue
        now = later.get((names[:-1], names[-1])) or later.get((tuple(determinant), dependent))
        is_telling = _is_well_tried(held, old)
        if now and now.strength < 1:
            rows = now.violating_rows or round((1 - now.strength) * (new.rows or 0))
            gravity = gravity_of_novelty(rows, new.rows or 0, old.rows or 0) if is_telling else Gravity.MINOR
            dissent = counted(now.violating_rows, "row") if now.violating_rows else percent(1 - now.strength)
            link = Link(Dissents(names, now.ignoring_case), now.violating_rows)
            shares = counts_grid("Rows that disagree", 0, rows)
            size = _LOOSENED + 1 - now.strength
            yield Change(gravity, size, Topic.DEPENDENCIES, f"{start}, in {dissent}.", shares, names, link=link)
        elif not now and _surely_broken(new, names, searched):
            gravity = Gravity.NOTABLE if is_telling else Gravity.MINOR
            size = _BROKEN if is_telling else _CONSEQUENCE
            link = Link(Dissents(names, held.ignoring_case))
            yield Change(gravity, size, Topic.DEPENDENCIES, f"{start}.", None, names, link=link)


def _is_well_tried(held: results.Dependency, table: TableReport) -> bool:
    """A dependency with few rows to a group, or with a dependent that hardly varies, may have held by luck."""
    first = table.find(results.ValueDistribution, *held.columns)
    second = table.find(results.ValueDistribution, held.dependent)
    if held.trivial or held.too_few_repeats or not (first and second and table.rows):
        return False
    commonest = max([second.nulls or 0, *(item.count for item in second.commonest[:1])])
    return table.rows >= 100 and 5 * first.distinct <= table.rows and commonest <= 0.9 * table.rows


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
