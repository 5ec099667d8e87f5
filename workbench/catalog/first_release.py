"""Taking over the history and the settings files in which the first release kept what is now in the catalog."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from workbench.catalog import data_sets, deliveries, runs, settings
from workbench.catalog.folders import first_release_files
from workbench.catalog.notices import set_aside, tell_once
from workbench.catalog.place import Place, shown_address
from workbench.checks.score import DEFAULT_WEIGHTS
from workbench.conditions.rules import with_added
from workbench.formats import codec, json_files, profile_xml
from workbench.formats.upgrades import to_version_2
from workbench.formats.versions import Format, NewerFormat
from workbench.model.control import WorkbenchError
from workbench.model.history import Figures
from workbench.model.plan import Plan
from workbench.model.selection import Source

_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)  # the last is a missing table


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def _is_adopted(database: Connection, path: Path) -> bool:
    query = "SELECT 1 FROM adopted_files WHERE name = ? AND stamp = ?"
    return bool(database.execute(query, (path.name, _stamp(path))).fetchone())


def adopt(database: Connection) -> None:
    """Copies the old files into the catalog. The caller holds the write lock, so two programs cannot both do it."""
    for path in first_release_files():
        if not _is_adopted(database, path):
            database.execute("SAVEPOINT one_file")
            if _adopted(database, path):
                database.execute("INSERT OR REPLACE INTO adopted_files VALUES (?, ?)", (path.name, _stamp(path)))
            else:
                database.execute("ROLLBACK TO one_file")
            database.execute("RELEASE one_file")
    data_sets.claim_dismissals(database)


def remove_adopted(database: Connection) -> None:
    """Deletes the old files, since they hold data values that deleting a run must really remove."""
    for path in first_release_files():
        if _is_adopted(database, path):
            with suppress(OSError):  # its stamp then keeps it from being adopted twice
                path.unlink()
                database.execute("DELETE FROM adopted_files WHERE name = ?", (path.name,))


def _adopted(database: Connection, path: Path) -> bool:
    """Copies one file's content into the catalog, and returns whether that worked."""
    try:
        if path.suffix == ".sqlite":
            with closing(sqlite3.connect(path, timeout=60)) as history:
                _adopt_history(database, history, str(path))
        else:
            key, take = _SETTINGS[path.name]
            take(database, json_files.opened(Format(key), json_files.read_json(path), str(path))[0])
    except NewerFormat as error:
        tell_once(str(error))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in _DAMAGE:
            raise
        set_aside(path)
    except (WorkbenchError, *codec.MISFITS):
        set_aside(path)
    else:
        return True
    return False


def _adopt_history(database: Connection, history: Connection, subject: str) -> None:
    history.execute("BEGIN")
    if not (version := history.execute("PRAGMA user_version").fetchone()[0]):
        return
    Format("history").check(version, subject)
    for old_id, name, baseline, date_column in history.execute("SELECT id, name, baseline, date_column FROM data_sets"):
        known = data_sets.named(database, name)
        data_set = known or data_sets.create(database, name)
        ids = _adopt_runs(database, history, old_id, data_set)
        if not known:
            data_sets.pin(database, data_set, ids.get(baseline))
            data_sets.date_by(database, data_set, date_column)


def _adopt_runs(database: Connection, history: Connection, old_id: int, data_set: int) -> dict[int, int]:
    """Returns each run's new id, which is its old one unless that is taken."""
    had = data_sets.decisions(database, data_set)
    ids: dict[int, int] = {}
    plans: list[Plan] = []
    query = """SELECT id, identity, started, place, path, summary, names, report FROM runs WHERE data_set = ?
        ORDER BY started, id"""
    for run, identity, started, place, path, summary, names, report in history.execute(query, (old_id,)):
        if runs.with_identity(database, identity):
            continue
        plan = _plan_in(report)
        query = "SELECT name, null_share, distinct_values, mean FROM figures WHERE run = ?"
        entry = runs.Entry(
            identity,
            datetime.fromtimestamp(started, UTC),
            Place.of(plan, plan.tables[0]) if plan else _place_without_plan(place),
            path,
            _upgraded(summary),
            _names(names),
            {name: Figures(*rest) for name, *rest in history.execute(query, (run,))},
            report,
            deliveries.is_look(database, data_set, plan),
        )
        ids[run] = runs.add(database, entry, data_set, wanted_id=run)
        if plan:
            settings.agree(database, plan.reach().keys())  # that release asked for no lasting consent
            if not entry.is_look:
                deliveries.take_over(database, data_set, plan, deliveries.Intent.TYPED, is_named=bool(plan.data_set))
                plans.append(plan)
    # That release kept a data set's rules only in its runs, and a later run may have had none.
    ruled = [plan for plan in plans if plan.rules_for(plan.tables[0].table) and not plan.redacted]
    typed = [plan.tables[0].meanings for plan in plans if plan.tables[0].meanings]
    last = ([plan for plan in ruled if plan.requests] or ruled)[-1:]
    rules = with_added((), last[0].rules_for(last[0].tables[0].table)) if last else ()
    decided = replace(had, rules=had.rules or rules, meanings=had.meanings or (typed[-1] if typed else ()))
    data_sets.store_decisions(database, data_set, decided)
    return ids


def _plan_in(report: bytes) -> Plan | None:
    """Returns None for a damaged run, which is carried over as it is."""
    try:
        return runs.unpacked(report, profile_xml.plan_in_own_part)
    except WorkbenchError:
        return None


def _place_without_plan(place: str) -> Place:
    first, second, *rest = place.split("\n")
    return Place(first, rest[0], database=second) if len(rest) == 1 else Place(first, second)


def _upgraded(summary: str) -> str:
    try:
        return json.dumps(to_version_2.summary(json.loads(summary)))
    except codec.MISFITS:
        return summary


def _names(names: str) -> list[str]:
    try:
        return list(json.loads(names))
    except codec.MISFITS:
        return []


def _listed(kind: type, content: Any) -> list[Any]:
    if not isinstance(content, list) or not all(isinstance(item, kind) for item in content):
        raise ValueError(f"it must be a list of {kind.__name__}")
    return content


def _connections(database: Connection, content: Any) -> None:
    taken = {source.name.casefold() for source in settings.connections(database)}
    for source in (codec.from_plain(Source, item) for item in _listed(dict, content)):
        if source.name.casefold() not in taken:
            settings.add_connection(database, source)
            taken.add(source.name.casefold())


def _types(database: Connection, content: Any) -> None:
    present = settings.types(database)
    new = [old for old in settings.types_in(content) if all(old.name != known.name for known in present)]
    settings.store_types(database, [*present, *new])


def _families_now(database: Connection) -> dict[str, str]:
    """Maps each family of the first release to today's. That release heeded a path's letter case on Windows."""
    families = {}
    for (data_set,) in database.execute("SELECT id FROM data_sets").fetchall():
        with suppress(WorkbenchError):
            if plan := data_sets.plan(database, data_set):
                place = Place.of(plan, plan.tables[0])
                families[replace(place, address=shown_address(plan.source)).family] = place.family
    return families


def _dismissals(database: Connection, content: Any) -> None:
    now = _families_now(database)
    rows = [(now.get(old, old), finding) for old, findings in content.items() for finding in _listed(str, findings)]
    database.executemany("INSERT OR IGNORE INTO unclaimed_dismissals VALUES (?, ?)", rows)


def _weights(database: Connection, content: Any) -> None:
    for dimension, chosen in content.items():
        weight = codec.from_plain(settings.Weight, {"weight": DEFAULT_WEIGHTS[dimension]} | chosen)
        settings.store_weight(database, dimension, weight)


def _recent(database: Connection, content: Any) -> None:
    settings.prefer(database, settings.RECENT, _listed(str, content))


def _datahub(database: Connection, content: Any) -> None:
    settings.prefer(database, settings.DATAHUB, content["server"].strip())


# For each file, the key of its content and what takes that over.
_SETTINGS: dict[str, tuple[str, Callable[[Connection, Any], None]]] = {
    "connections.json": ("connections", _connections),
    "types.json": ("types", _types),
    "dismissed.json": ("dismissed", _dismissals),
    "score.json": ("score", _weights),
    "recent.json": ("profiles", _recent),
    "datahub.json": ("datahub", _datahub),
}
