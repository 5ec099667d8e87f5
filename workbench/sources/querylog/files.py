"""Log files: PostgreSQL's CSV and JSON logs, MariaDB's general log, or any table of queries."""

import csv
import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import IO

from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import bare, counted, listing
from workbench.model.selection import Reading, TableChoice
from workbench.model.values import Kind
from workbench.sources import connect, source_at
from workbench.sources.arrow import spell_whole
from workbench.sources.base import Job
from workbench.sources.login import Login
from workbench.sources.paths import existing_file
from workbench.sources.querylog import Log, Logged, mysql_log

_POSTGRESQL_CSV = re.compile(
    r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d+ [^,]+,(\"[^\"]*\")?,(\"[^\"]*\")?,\d+,[^,]*,[0-9a-f]+\.[0-9a-f]+,"
)
_POSTGRESQL_JSON = re.compile(r'\{"timestamp":"[^"]*",.*"session_id":')
_STATEMENT = re.compile(r"(?:duration: [\d.]+ ms +)?(?:statement|execute (?!fetch from )[^:]*): (.*)", re.DOTALL)
_HEADINGS = {
    "text": "query querytext sql sqltext statement statementtext querystring textdata argument text",
    "user": "user username useremail loginname login usename userid userhost email",
    "time": "time timestamp starttime eventtime querystarttime creationtime executedat datetime lastexecutiontime date",
    "count": "count calls executions executioncount",
    "database": "database databasename db dbname",
}

csv.field_size_limit(2**30)


def _open(path: Path) -> IO[str]:
    """A server logs a statement in whatever encoding it came in, and only its literals would suffer."""
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "rt", encoding="utf-8-sig", errors="replace", newline="")
    return path.open(encoding="utf-8-sig", errors="replace", newline="")


def _log_files(paths: Sequence[Path]) -> list[Path]:
    """The files to read. PostgreSQL may write one log in several forms, of which JSON is taken first, and then CSV."""
    files: list[Path] = []
    for path in paths:
        files += sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [existing_file(path)]
    twins = {file.with_suffix(".csv") for file in files if file.suffix == ".json"}
    twins |= {file.with_suffix(".log") for file in files if file.suffix in (".json", ".csv")}
    return [file for file in dict.fromkeys(files) if file not in twins and file.stat().st_size]


def read_logs(paths: Sequence[Path], job: Job, date_order: str = "") -> Log:
    files = _log_files(paths)
    if not files:
        raise WorkbenchError(f"There is nothing in {listing([path.name for path in paths])}.")
    log = Log(files[0].name if len(files) == 1 else counted(len(files), "log file"), ())
    log.entries = chain.from_iterable([_entries(file, log, job, date_order) for file in files])
    return log


def _entries(path: Path, log: Log, job: Job, date_order: str) -> Iterator[Logged]:
    with _open(path) as file:
        first = file.readline(100_000)
    if mysql_log.is_general_log(first):
        log.dialect = "mysql"
        return _general_log(path)
    if _POSTGRESQL_CSV.match(first) or _POSTGRESQL_JSON.match(first):
        log.dialect = "postgres"
        return _postgresql_log(path, first.startswith("{"), log)
    return _table_of_queries(path, log, job, date_order)


def _general_log(path: Path) -> Iterator[Logged]:
    with _open(path) as file:
        yield from mysql_log.statements(mysql_log.file_events(file))


def _postgresql_time(text: str) -> datetime:
    """A zone's abbreviation can mean several, so any but UTC is taken for this computer's."""
    clock, _, zone = text.rpartition(" ")
    moment = datetime.fromisoformat(clock + (zone if zone[:1] in "+-" else ""))
    return moment.replace(tzinfo=UTC) if zone in ("UTC", "GMT") else moment.astimezone()


def _postgresql_fields(record: str | list[str]) -> list[str]:
    """The time, user, database and message of a line of the JSON log, or of a record of the CSV log."""
    if isinstance(record, str):
        fields = json.loads(record)
        return [fields.get(name, "") for name in ("timestamp", "user", "dbname", "message")]
    return [record[at] for at in (0, 1, 2, 13)]


def _postgresql_log(path: Path, is_json: bool, log: Log) -> Iterator[Logged]:
    damaged = statements = 0
    with _open(path) as file:
        records: Iterable[str | list[str]] = file if is_json else csv.reader(file)
        for record in records:
            try:
                time, user, database, message = _postgresql_fields(record)
                if statement := _STATEMENT.fullmatch(message):
                    statements += 1
                    yield Logged(statement[1], user, _postgresql_time(time), database)
            except (ValueError, IndexError, AttributeError):
                damaged += bool("".join(record).strip())
    if damaged:
        log.notes.append(f"{counted(damaged, 'record')} of {path.name} could not be read.")
    if not statements:
        log.notes.append(f"{path.name} holds no statements. They are logged with log_statement = 'all'.")


def _table_of_queries(path: Path, log: Log, job: Job, date_order: str) -> Iterator[Logged]:
    with connect(Login(source_at(str(path))), job) as connection:
        table = connection.fetch(
            TableChoice(connection.tables()[0].table, reading=Reading(date_order=date_order)), None
        )
    columns = {bare(column.name): column for column in table.columns}
    chosen = {
        role: next((columns[name] for name in names.split() if name in columns), None)
        for role, names in _HEADINGS.items()
    }
    if not chosen["text"]:
        raise WorkbenchError(
            f"{path.name} is not a query log. That is PostgreSQL's csvlog or jsonlog, MariaDB's general log, or a "
            "table with a column called query or sql, and perhaps others called user, time and count."
        )
    if (time := chosen["time"]) and time.measured_kind not in (Kind.DATE, Kind.DATETIME):
        message = next((note for note in table.messages if note.column == time.name), None)
        reason = message.text if message else "It does not hold only dates and times."
        if message and Remedy.DATE_ORDER in message.options:
            log.options.append(Remedy.DATE_ORDER)
        log.notes.append(f"{time.name} in {path.name} was not used. {reason}")
        chosen["time"] = None
    if (count := chosen["count"]) and count.kind is not Kind.INTEGER:
        raise WorkbenchError(f"{count.name} in {path.name} must hold whole numbers only.")
    if rejected := table.file.receipt.rejected if table.file else 0:
        log.notes.append(f"{counted(rejected, 'record')} of {path.name} could not be read.")

    def texts(role: str) -> Iterator[str]:
        if not (column := chosen[role]):
            return iter([""] * table.rows)
        encoded = table.load(column.name)
        values = encoded.parsed if role == "time" and column.parses_as else encoded.values
        return map([*(text or "" for text in spell_whole(values)), ""].__getitem__, encoded.codes)

    for text, user, moment, times, database in zip(*map(texts, _HEADINGS), strict=True):
        yield Logged(text, user.strip(), _moment(moment), database.strip(), max(0, int(times or 1)))


def _moment(text: str) -> datetime | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    return moment.astimezone() if " " in text else moment.replace(tzinfo=UTC)  # a bare day is that day everywhere
