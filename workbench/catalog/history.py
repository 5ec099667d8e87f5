"""The history: every run of every data set, in SQLite. Several programs may use it at once."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from workbench.catalog import agreements
from workbench.catalog.folders import home
from workbench.formats import codec, profile_xml
from workbench.formats.versions import HISTORY
from workbench.model.control import WorkbenchError
from workbench.model.history import DataSet, Figures, Run, Summary, standing_run
from workbench.model.report import Report

_WAIT_SECONDS = 60
_SCHEMA = (
    """CREATE TABLE data_sets (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        baseline INTEGER REFERENCES runs ON DELETE SET NULL, date_column TEXT NOT NULL DEFAULT '')""",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, data_set INTEGER NOT NULL REFERENCES data_sets,
        identity TEXT NOT NULL UNIQUE, started REAL NOT NULL, place TEXT NOT NULL, family TEXT NOT NULL,
        path TEXT NOT NULL, summary TEXT NOT NULL, names TEXT NOT NULL, report BLOB NOT NULL)""",
    """CREATE TABLE figures (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        null_share REAL, distinct_values INTEGER, mean REAL, PRIMARY KEY (run, name)) WITHOUT ROWID""",
    "CREATE INDEX runs_in_order ON runs (data_set, started)",
    "CREATE INDEX runs_by_place ON runs (place)",
    "CREATE INDEX runs_by_family ON runs (family)",
)
_RUNS_TO_JUDGE = 100
_NEWEST_FIRST = "ORDER BY started DESC, runs.id DESC"


@dataclass(frozen=True)
class Entry:
    """One table of a run. `place` is where it was read, and `family` the same without a file name's dates."""

    identity: str
    started: datetime
    place: str
    family: str
    path: str
    summary: Summary
    names: Sequence[str]  # of the columns, as the source has them
    figures: Mapping[str, Figures]
    report: Report


@contextmanager
def history(writing: bool = False) -> Iterator["History"]:
    """One transaction: all of it is on disk when the block ends, and none of it after a crash."""
    path = home() / "history.sqlite"
    try:
        if writing:
            home().mkdir(parents=True, exist_ok=True)
            if not path.exists():  # closing any handle of a file would drop this process's locks on it
                path.touch(mode=0o600)
        target = path if path.exists() and (writing or path.stat().st_size) else ":memory:"
        with closing(sqlite3.connect(target, timeout=_WAIT_SECONDS, isolation_level=None)) as database:
            # Without secure_delete, a deleted run's values would stay in the file's free pages.
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE" if writing or _version_of(database) < HISTORY.version else "BEGIN")
            _bring_up_to_date(database, str(path))
            yield History(database)
            database.execute("COMMIT")
    except (sqlite3.Error, zlib.error) as error:
        raise WorkbenchError(
            f"The history in {path} could not be {'written' if writing else 'read'}: {error}."
        ) from None


def _version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _bring_up_to_date(database: sqlite3.Connection, subject: str) -> None:
    version = _version_of(database)
    if version and HISTORY.check(version, subject) == HISTORY.version:
        return
    for statement in () if version else _SCHEMA:
        database.execute(statement)
    for run, summary in database.execute("SELECT id, summary FROM runs").fetchall():
        upgraded = HISTORY.upgraded(json.loads(summary), version, subject)
        database.execute("UPDATE runs SET summary = ? WHERE id = ?", (json.dumps(upgraded), run))
    if version == 1:  # that release kept no agreements, so that what it ran counts as agreed
        for (content,) in database.execute("SELECT report FROM runs"):
            with suppress(zlib.error, SyntaxError, *codec.MISFITS):
                plan = profile_xml.plan_in_own_part(zlib.decompress(content))
                agreements.remember(plan.reach().keys() if plan else ())
    database.execute(f"PRAGMA user_version = {HISTORY.version}")


def _run(number: int, started: float, summary: str, path: str) -> Run:
    return Run(
        number, datetime.fromtimestamp(started).astimezone(), codec.from_plain(Summary, json.loads(summary)), path
    )


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute, self._execute_many = database.execute, database.executemany

    def _one(self, query: str, *values: object) -> int | None:
        found = self._execute(query, values).fetchone()
        return found[0] if found else None

    def data_sets(self, only: int | None = None) -> list[DataSet]:
        """The one that ran last comes first."""
        found = self._execute(
            """SELECT d.id, name, COUNT(*), baseline, date_column FROM data_sets d JOIN runs ON data_set = d.id
            WHERE COALESCE(?, d.id) = d.id GROUP BY d.id ORDER BY MAX(started) DESC""",
            (only,),
        ).fetchall()
        return [
            DataSet(key, name, count, standing_run(self.runs(key, _RUNS_TO_JUDGE)), *rest)
            for key, name, count, *rest in found
        ]

    def runs(self, data_set: int, most: int = -1) -> list[Run]:
        """Newest first."""
        query = f"SELECT id, started, summary, path FROM runs WHERE data_set = ? {_NEWEST_FIRST} LIMIT ?"
        return [_run(*row) for row in self._execute(query, (data_set, most))]

    def report(self, run: int) -> Report:
        if not (found := self._execute("SELECT report FROM runs WHERE id = ?", (run,)).fetchone()):
            raise WorkbenchError("That run has been deleted from the history.")
        return profile_xml.from_own_part(zlib.decompress(found[0]))

    def names(self, run: int) -> list[str]:
        return list(json.loads(self._execute("SELECT names FROM runs WHERE id = ?", (run,)).fetchone()[0]))

    def figures(self, data_set: int, column: str) -> dict[int, Figures]:
        query = "SELECT run, null_share, distinct_values, mean FROM runs JOIN figures ON run = id AND name = ?"
        return {run: Figures(*rest) for run, *rest in self._execute(f"{query} WHERE data_set = ?", (column, data_set))}

    def columns(self, data_set: int) -> list[str]:
        """Those whose null share has moved the most come first."""
        query = """SELECT name FROM runs JOIN figures ON run = id WHERE data_set = ?
            GROUP BY name ORDER BY MAX(null_share) - MIN(null_share) DESC, MAX(mean) IS NULL, name"""
        return [name for (name,) in self._execute(query, (data_set,))]

    def named(self, name: str) -> int | None:
        return self._one("SELECT id FROM data_sets WHERE folded_name = ?", name.casefold())

    def name_of(self, data_set: int) -> str:
        return str(self._execute("SELECT name FROM data_sets WHERE id = ?", (data_set,)).fetchone()[0])

    def run_with(self, identity: str) -> int | None:
        return self._one("SELECT id FROM runs WHERE identity = ?", identity)

    def data_set_of(self, run: int) -> int | None:
        return self._one("SELECT data_set FROM runs WHERE id = ?", run)

    def latest_at(self, place: str) -> int | None:
        return self._one(f"SELECT id FROM runs WHERE place = ? {_NEWEST_FIRST} LIMIT 1", place)

    def places_starting(self, start: str) -> list[str]:
        query = "SELECT DISTINCT place FROM runs WHERE substr(place, 1, length(?1)) = ?1"
        return [place for (place,) in self._execute(query, (start,))]

    def latest_profiled(self, family: str | None = None) -> list[int]:
        """Of each data set, its last run that had columns; with a `family`, only among that one's runs."""
        query = "SELECT id, MAX(started + id * 1e-6) FROM runs WHERE names <> '[]' AND COALESCE(?, family) = family"
        return [run for run, _ in self._execute(f"{query} GROUP BY data_set ORDER BY 2 DESC", (family,))]

    def create(self, name: str) -> int:
        query = "INSERT INTO data_sets (name, folded_name) VALUES (?, ?)"
        return self._execute(query, (name, name.casefold())).lastrowid or 0

    def add(self, entry: Entry, data_set: int) -> int:
        """A run that is there already is brought up to date, and stays in its data set."""
        summary, names = json.dumps(codec.to_plain(entry.summary, brief=True)), json.dumps(list(entry.names))
        content = zlib.compress(profile_xml.own_part(entry.report), 1)
        places = entry.place, entry.family, entry.path
        ((run,),) = self._execute(
            """INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (identity) DO UPDATE
            SET path = excluded.path, summary = excluded.summary, report = excluded.report RETURNING id""",
            (data_set, entry.identity, entry.started.timestamp(), *places, summary, names, content),
        ).fetchall()
        rows = [(run, name, f.null_share, f.distinct, f.mean) for name, f in entry.figures.items()]
        self._execute_many("INSERT OR REPLACE INTO figures VALUES (?, ?, ?, ?, ?)", rows)
        return int(run)

    def delete(self, runs: Sequence[int]) -> None:
        self._execute_many("DELETE FROM runs WHERE id = ?", [(run,) for run in runs])
        self._drop_empty()

    def move(self, runs: Sequence[int], name: str) -> None:
        """Moving every run of a data set to a new name renames it."""
        source, target = self.data_set_of(runs[0]), self.named(name)
        if target in (None, source) and self._one("SELECT COUNT(*) FROM runs WHERE data_set = ?", source) == len(runs):
            self._execute(
                "UPDATE data_sets SET name = ?, folded_name = ? WHERE id = ?", (name, name.casefold(), source)
            )
            return
        target = target or self.create(name)
        self._execute_many("UPDATE runs SET data_set = ? WHERE id = ?", [(target, run) for run in runs])
        self._execute(
            "UPDATE data_sets SET baseline = NULL WHERE id <> (SELECT data_set FROM runs WHERE id = baseline)"
        )
        self._drop_empty()

    def _drop_empty(self) -> None:
        self._execute("DELETE FROM data_sets WHERE id NOT IN (SELECT data_set FROM runs)")

    def pin(self, data_set: int, run: int | None) -> None:
        self._execute("UPDATE data_sets SET baseline = ? WHERE id = ?", (run, data_set))

    def date_by(self, data_set: int, column: str) -> None:
        self._execute("UPDATE data_sets SET date_column = ? WHERE id = ?", (column, data_set))
