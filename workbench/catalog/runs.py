"""The record of each run of one table."""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime
from sqlite3 import Connection
from typing import TypeVar

from workbench.catalog import tables
from workbench.catalog.place import Place
from workbench.formats import codec, profile_xml
from workbench.model.control import WorkbenchError
from workbench.model.history import Figures, Maker, Run, Standing, Summary
from workbench.model.plan import Plan
from workbench.model.report import Report

T = TypeVar("T")
NEWEST_FIRST = "ORDER BY started DESC, runs.id DESC"
_FIGURES = "null_share, distinct_values, mean, total, mean_error"
_RUN = "id, started, summary, path, is_look, checksum"
_DELETED = "That run has been deleted from the history."
_DAMAGED = "This run's record is damaged, and cannot be read."


@dataclass(frozen=True)
class Entry:
    identity: str
    started: datetime
    place: Place
    path: str
    summary: str  # as `stored_summary` gives it
    header: Sequence[str]  # the columns' names, as the source has them
    figures: Mapping[str, Figures]
    report: bytes  # as `stored_report` gives it
    is_look: bool = False
    checksum: str = ""  # of the file that was read


def stored_summary(summary: Summary) -> str:
    return json.dumps(codec.to_plain(summary, brief=True))


def stored_report(report: Report) -> bytes:
    return zlib.compress(profile_xml.own_part(report), 1)


def add(database: Connection, entry: Entry, data_set: int, wanted_id: int | None = None) -> int:
    """Stores a run and returns its id. A run that is there already is updated, and stays in its data set."""
    if database.execute("SELECT 1 FROM runs WHERE id = ?", (wanted_id,)).fetchone():
        wanted_id = None
    when = entry.started.timestamp()
    where = data_set, tables.table_id(database, entry.place), entry.identity
    content = entry.checksum, entry.path, entry.summary, json.dumps(list(entry.header)), entry.report
    ((run, owner),) = database.execute(
        """INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (identity) DO UPDATE
        SET started = excluded.started, path = excluded.path, summary = excluded.summary, report = excluded.report
        RETURNING id, data_set""",
        (wanted_id, *where, when, entry.is_look, *content),
    ).fetchall()
    _store_figures(database, run, owner, entry.figures)
    return int(run)


def _store_figures(database: Connection, run: int, data_set: int, figures: Mapping[str, Figures]) -> None:
    database.execute("DELETE FROM figures WHERE run = ?", (run,))
    database.executemany("INSERT OR IGNORE INTO columns VALUES (NULL, ?, ?)", [(data_set, name) for name in figures])
    database.executemany(
        "INSERT INTO figures SELECT ?, id, ?, ?, ?, ?, ? FROM columns WHERE data_set = ? AND name = ?",
        [(run, *astuple(values), data_set, name) for name, values in figures.items()],
    )


def annotate(database: Connection, run: int, path: str, report: Report) -> None:
    """Updates a run's path and report, as after usage was added. Its verdict and figures stay as recorded."""
    database.execute("UPDATE runs SET path = ?, report = ? WHERE id = ?", (path, stored_report(report), run))


def restate(database: Connection, run: int, summary: Summary) -> None:
    database.execute("UPDATE runs SET summary = ? WHERE id = ?", (stored_summary(summary), run))


def move(database: Connection, run: int, data_set: int) -> None:
    query = f"SELECT name, {_FIGURES} FROM figures JOIN columns ON column_id = id WHERE run = ?"
    figures = {name: Figures(*rest) for name, *rest in database.execute(query, (run,))}
    database.execute("UPDATE runs SET data_set = ? WHERE id = ?", (data_set, run))
    database.execute("UPDATE data_sets SET baseline = NULL WHERE baseline = ? AND id <> ?", (run, data_set))
    _store_figures(database, run, data_set, figures)


def set_look(database: Connection, run: int, is_look: bool) -> None:
    database.execute("UPDATE runs SET is_look = ? WHERE id = ?", (is_look, run))


def _summary(text: str) -> Summary:
    """Reads a stored summary. A damaged one counts as an error, since it may have been a failure."""
    try:
        return codec.from_plain(Summary, json.loads(text))
    except codec.MISFITS:
        return Summary(Maker.WORKBENCH, Standing.ERROR, problem=_DAMAGED, has_rules=True)


def listed(database: Connection, data_set: int, most: int = -1, with_looks: bool = True) -> list[Run]:
    """Lists a data set's runs, newest first."""
    query = f"SELECT {_RUN} FROM runs WHERE data_set = ? AND (? OR NOT is_look) {NEWEST_FIRST} LIMIT ?"
    return [_run(*row) for row in database.execute(query, (data_set, with_looks, most))]


def with_id(database: Connection, run: int) -> Run:
    if not (row := database.execute(f"SELECT {_RUN} FROM runs WHERE id = ?", (run,)).fetchone()):
        raise WorkbenchError(_DELETED)
    return _run(*row)


def _run(run: int, started: float, summary: str, path: str, is_look: int, checksum: str) -> Run:
    return Run(run, datetime.fromtimestamp(started).astimezone(), _summary(summary), path, bool(is_look), checksum)


def unpacked(content: bytes, read: Callable[[bytes], T]) -> T:
    try:
        return read(zlib.decompress(content))
    except (zlib.error, SyntaxError, *codec.MISFITS):  # the XML parser's errors are syntax errors
        raise WorkbenchError(_DAMAGED) from None


def _content(database: Connection, run: int) -> bytes:
    if not (found := database.execute("SELECT report FROM runs WHERE id = ?", (run,)).fetchone()):
        raise WorkbenchError(_DELETED)
    content: bytes = found[0]
    return content


def report(database: Connection, run: int) -> Report:
    return unpacked(_content(database, run), profile_xml.from_own_part)


def plan(database: Connection, run: int) -> Plan | None:
    return unpacked(_content(database, run), profile_xml.plan_in_own_part)


def header(database: Connection, run: int) -> list[str]:
    try:
        return list(json.loads(database.execute("SELECT header FROM runs WHERE id = ?", (run,)).fetchone()[0]))
    except codec.MISFITS:
        return []


def has_several_contents(database: Connection, data_set: int) -> bool:
    """Whether the data set has runs that may differ, rather than only runs of the very same file."""
    query = "SELECT COUNT(DISTINCT COALESCE(NULLIF(checksum, ''), id)) FROM runs WHERE data_set = ?"
    return bool(database.execute(query, (data_set,)).fetchone()[0] > 1)


def with_identity(database: Connection, identity: str) -> int | None:
    found = database.execute("SELECT id FROM runs WHERE identity = ?", (identity,)).fetchone()
    return found[0] if found else None


def data_set_of(database: Connection, run: int) -> int:
    return int(database.execute("SELECT data_set FROM runs WHERE id = ?", (run,)).fetchone()[0])


def latest_delivery_at(database: Connection, place: Place) -> int | None:
    query = f"SELECT id FROM runs WHERE table_id = ? AND NOT is_look {NEWEST_FIRST} LIMIT 1"
    found = database.execute(query, (tables.find(database, place),)).fetchone()
    return found[0] if found else None


def latest_read(database: Connection, like: Place | None = None) -> list[int]:
    """Returns each data set's last delivery that had columns, the most recent first.

    With `like`, only that place's family is searched. Another sheet of the same file is no earlier delivery, and a
    sheet of the same name is the likeliest.
    """
    rows = database.execute(
        """SELECT runs.id, data_set FROM runs JOIN tables ON table_id = tables.id JOIN sources ON source = sources.id
        WHERE header <> '[]' AND NOT is_look AND (:family IS NULL OR family = :family AND address <> :address)
        ORDER BY name IS :name DESC, started DESC, runs.id DESC""",
        {"family": like and like.family, "address": like and like.address, "name": like and like.table},
    )
    latest: dict[int, int] = {}
    for run, data_set in rows:
        latest.setdefault(data_set, run)
    return list(latest.values())


def with_checksum(database: Connection, data_set: int, checksum: str) -> list[Summary]:
    """Returns the summaries of the deliveries that had the very same bytes, newest first."""
    query = f"SELECT summary FROM runs WHERE data_set = ? AND checksum = ? AND NOT is_look {NEWEST_FIRST}"
    return [_summary(text) for (text,) in database.execute(query, (data_set, checksum))] if checksum else []


def figures(database: Connection, data_set: int, column: str) -> dict[int, Figures]:
    query = f"""SELECT run, {_FIGURES} FROM columns JOIN figures ON column_id = id
        WHERE data_set = ? AND name = ?"""
    return {run: Figures(*rest) for run, *rest in database.execute(query, (data_set, column))}


def charted_columns(database: Connection, data_set: int) -> list[str]:
    """Lists the columns that have figures. Those whose null share has moved the most come first."""
    query = """SELECT name FROM columns JOIN figures ON column_id = columns.id JOIN runs ON run = runs.id
        WHERE columns.data_set = ? AND NOT is_look
        GROUP BY name ORDER BY MAX(null_share) - MIN(null_share) DESC, MAX(mean) IS NULL, name"""
    return [name for (name,) in database.execute(query, (data_set,))]
