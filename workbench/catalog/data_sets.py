"""Data sets: their names, their runs, and what the user has decided about each."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from sqlite3 import Connection
from typing import TypeVar

from workbench.catalog import runs, tables
from workbench.catalog.place import Place
from workbench.conditions.rules import with_added
from workbench.formats import codec
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.history import DataSet
from workbench.model.plan import Plan
from workbench.model.scope import Scope
from workbench.model.selection import ColumnSetting
from workbench.model.standing import standing_run

T = TypeVar("T")
_RUNS_TO_JUDGE = 100


def listed(database: Connection, only: int | None = None) -> list[DataSet]:
    """Lists every data set, or `only` one. The one that ran last comes first."""
    rows = database.execute(
        f"""SELECT data_sets.id, name, COUNT(*), baseline, date_column
        FROM data_sets JOIN runs ON data_set = data_sets.id
        WHERE {"? IS NULL" if only is None else "data_set = ?"} GROUP BY data_set ORDER BY MAX(started) DESC""",
        (only,),
    ).fetchall()
    data_sets = []
    for key, name, size, baseline, date_column in rows:
        recent = runs.listed(database, key, _RUNS_TO_JUDGE, with_looks=False) or runs.listed(database, key, 1)
        profiled = next((run for run in recent if run.summary.profiled), None)
        standing = standing_run(recent, expects_checks(database, key))
        data_sets.append(DataSet(key, name, size, standing, recent[0], profiled, baseline, date_column))
    return data_sets


def stamps(database: Connection) -> dict[int, int]:
    """For each data set, a number that changes when it or its runs do. It holds only while this program runs."""
    found = database.execute(
        """SELECT data_sets.id, name, plan, decisions, COUNT(*), TOTAL(runs.id), TOTAL(started), TOTAL(is_look),
        TOTAL(LENGTH(summary)), TOTAL(LENGTH(report)), GROUP_CONCAT(path)
        FROM data_sets JOIN runs ON data_set = data_sets.id GROUP BY data_set"""
    )
    return {row[0]: hash(row) for row in found}


def expects_checks(database: Connection, data_set: int) -> bool:
    """Whether the data set has rules, or may have: they can be damaged, or left out along with hidden values."""
    try:
        return bool(decisions(database, data_set).rules or ((stored := plan(database, data_set)) and stored.redacted))
    except WorkbenchError:
        return True


def named(database: Connection, name: str) -> int | None:
    found = database.execute("SELECT id FROM data_sets WHERE folded_name = ?", (name.casefold(),)).fetchone()
    return found[0] if found else None


def name_of(database: Connection, data_set: int) -> str:
    """Returns the data set's name, which is empty if it has been deleted."""
    found = database.execute("SELECT name FROM data_sets WHERE id = ?", (data_set,)).fetchone()
    return found[0] if found else ""


def unused_name(database: Connection, name: str, hint: str = "") -> str:
    """Returns the name if it is free, and otherwise adds the `hint` or a number in brackets."""
    suffixes = chain([hint or 1], count(2))
    candidates = chain([name], (f"{name} ({suffix})" for suffix in suffixes))
    return next(candidate for candidate in candidates if not named(database, candidate))


def create(database: Connection, name: str) -> int:
    query = "INSERT INTO data_sets (name, folded_name) VALUES (?, ?)"
    return database.execute(query, (name, name.casefold())).lastrowid or 0


def _read(database: Connection, data_set: int, field: str, model: type[T]) -> T | None:
    found = database.execute(f"SELECT {field} FROM data_sets WHERE id = ?", (data_set,)).fetchone()
    try:
        return codec.from_plain(model, json.loads(found[0])) if found and found[0] else None
    except codec.MISFITS:
        raise WorkbenchError(f"What the catalog holds about {name_of(database, data_set)} is damaged.") from None


def _write(database: Connection, data_set: int, field: str, value: object) -> None:
    database.execute(f"UPDATE data_sets SET {field} = ? WHERE id = ?", (json.dumps(codec.to_plain(value)), data_set))


def plan(database: Connection, data_set: int) -> Plan | None:
    """Returns how the data set is read and profiled: a plan of one table, without rules or semantic types."""
    return _read(database, data_set, "plan", Plan)


def first_scope(database: Connection, data_set: int) -> Scope | None:
    return _read(database, data_set, "first_scope", Scope)


def store_plan(database: Connection, data_set: int, value: Plan, first: Scope | None = None) -> None:
    """Stores the data set's plan. `first` is the scope of its first run, if that is not the plan's."""
    if first_scope(database, data_set) is None:
        _write(database, data_set, "first_scope", first or value.scope)
    choice = value.tables[0]  # a confirmation is about the file that the user saw, and not about the next
    unconfirmed = replace(choice, reading=replace(choice.reading, confirmed=False))
    _write(database, data_set, "plan", replace(value, tables=(unconfirmed,)))


def decisions(database: Connection, data_set: int) -> Decisions:
    return _read(database, data_set, "decisions", Decisions) or Decisions()


def store_decisions(database: Connection, data_set: int, value: Decisions) -> None:
    _write(database, data_set, "decisions", value)


def unclaimed_dismissals(database: Connection, place: Place) -> tuple[str, ...]:
    query = "SELECT finding FROM unclaimed_dismissals WHERE family = ?"
    return tuple(finding for (finding,) in database.execute(query, (place.family,)))


def claim_dismissals(database: Connection) -> None:
    """Gives the first release's dismissals to their data sets, once their tables have a run."""
    claimed = database.execute(
        """SELECT DISTINCT data_set, finding, family FROM unclaimed_dismissals JOIN tables USING (family)
        JOIN runs ON table_id = tables.id WHERE NOT is_look"""
    ).fetchall()
    for data_set, finding, family in claimed:
        decided = decisions(database, data_set)
        store_decisions(database, data_set, decided.changed_like(Decisions(), Decisions(dismissed=(finding,))))
        database.execute("DELETE FROM unclaimed_dismissals WHERE family = ?", (family,))


def pin(database: Connection, data_set: int, run: int | None) -> None:
    """Makes a run the baseline. A run that no longer belongs to the data set leaves it without one."""
    own_run = "SELECT id FROM runs WHERE id = ?1 AND data_set = ?2"
    database.execute(f"UPDATE data_sets SET baseline = ({own_run}) WHERE id = ?2", (run, data_set))


def date_by(database: Connection, data_set: int, column: str) -> None:
    database.execute("UPDATE data_sets SET date_column = ? WHERE id = ?", (column, data_set))


def delete_runs(database: Connection, doomed: Sequence[int]) -> None:
    """A data set goes with its last run, since its rules and filters may quote data too."""
    database.executemany("DELETE FROM runs WHERE id = ?", [(run,) for run in doomed])
    database.execute("DELETE FROM data_sets WHERE id NOT IN (SELECT data_set FROM runs)")
    database.execute("DELETE FROM columns WHERE id NOT IN (SELECT column_id FROM figures)")
    tables.drop_unused(database)


def move_runs(database: Connection, moving: Sequence[int], name: str) -> None:
    """Moving every run to a new name renames the data set. Its decisions follow if they would otherwise be lost."""
    source = runs.data_set_of(database, moving[0])
    target = named(database, name)
    is_all = database.execute("SELECT COUNT(*) FROM runs WHERE data_set = ?", (source,)).fetchone()[0] == len(moving)
    if target == source or (target is None and is_all):
        database.execute("UPDATE data_sets SET name = ?, folded_name = ? WHERE id = ?", (name, name.casefold(), source))
        return
    if target is None:
        target = create(database, name)
        _define_by_runs(database, target, moving)
    if is_all or not runs.listed(database, target, 1):
        _join_decisions(database, target, decisions(database, source))
    _join_columns(database, target, plan(database, source))
    for run in moving:
        runs.move(database, run, target)
    delete_runs(database, ())


def _define_by_runs(database: Connection, data_set: int, run_ids: Sequence[int]) -> None:
    """Gives a new data set the plan of these runs. A look at another data set is a delivery of this one."""
    for run in run_ids:
        runs.set_look(database, run, False)
    with suppress(WorkbenchError):
        if latest_plan := runs.plan(database, max(run_ids)):
            store_plan(database, data_set, without_decisions(latest_plan))


def _join_columns(database: Connection, data_set: int, others: Plan | None) -> None:
    """What was hidden stays hidden, and a column that has no name or type of its own takes the other's."""
    if others and (present := plan(database, data_set)):
        choice = present.tables[0]
        columns = with_settings(others.tables[0].reading.columns, choice.reading.columns)
        typed = replace(present, tables=(replace(choice, reading=replace(choice.reading, columns=columns)),))
        store_plan(database, data_set, typed.also_hiding(others.hiding).for_saving())


def with_settings(older: Sequence[ColumnSetting], newer: Sequence[ColumnSetting]) -> tuple[ColumnSetting, ...]:
    """Merges two lists of column settings. Whatever the newer one leaves unset is kept from the older."""
    settings = {setting.column: setting for setting in older}
    for setting in newer:
        old = settings.get(setting.column, setting)
        settings[setting.column] = ColumnSetting(
            setting.column, setting.name or old.name, setting.kind or old.kind, setting.date_pattern or old.date_pattern
        )
    return tuple(settings.values())


def _join_decisions(database: Connection, data_set: int, others: Decisions) -> None:
    present = decisions(database, data_set)
    joined = others.changed_like(Decisions(), present)
    store_decisions(database, data_set, replace(joined, rules=with_added(present.rules, others.rules)))


def without_decisions(single: Plan) -> Plan:
    """Takes the rules, semantic types and data set's name out of a plan of one table."""
    return replace(single, rules=(), tables=(replace(single.tables[0], meanings=()),), data_set="")
