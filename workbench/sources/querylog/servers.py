"""What a server itself keeps about the statements that it ran."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted
from workbench.sources.databases.session import Session
from workbench.sources.databases.vocabulary import sql
from workbench.sources.querylog import Log, Logged, mysql_log

_STATEMENTS_OFF = (
    "pg_stat_statements is off. An administrator adds it to shared_preload_libraries, restarts the server, and runs "
    "CREATE EXTENSION pg_stat_statements in this database."
)
_NO_TIMES = "It holds running totals without times, so the period does not apply. {} has times."
_DIGESTS = "performance_schema.events_statements_summary_by_digest"


def _rows(session: Session, query: str, problem: str) -> list[sa.Row[*tuple[Any, ...]]]:
    return list(session.rows(sa.text(query), problem))


def _time(seconds: Decimal | float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(float(seconds), UTC)


def postgresql_statements(session: Session) -> Log:
    schema_query = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_stat_statements'"
    if not (schemas := _rows(session, schema_query, _STATEMENTS_OFF)):
        raise WorkbenchError(_STATEMENTS_OFF)
    view = f"{schemas[0][0]}.pg_stat_statements".replace(":", r"\:")
    own_database = "dbid = (SELECT oid FROM pg_database WHERE datname = current_database())"
    rows = _rows(
        session, f"SELECT query, pg_get_userbyid(userid), calls FROM {view} WHERE {own_database}", _STATEMENTS_OFF
    )
    entries = [Logged(text or "", user, count=calls) for text, user, calls in rows]
    log = Log("pg_stat_statements", entries, "postgres")
    log.notes.append(_NO_TIMES.format("A log file (log_statement = 'all', log_destination = 'csvlog' or 'jsonlog')"))
    if secret := sum(entry.count for entry in entries if entry.text == "<insufficient privilege>"):
        log.notes.insert(
            0,
            f"{counted(secret, 'statement')} of other users, on any table, may not be read and so are not counted. "
            "An administrator allows it with GRANT pg_read_all_stats TO your user.",
        )
    try:
        ((since, evictions),) = _rows(session, f"SELECT EXTRACT(EPOCH FROM stats_reset), dealloc FROM {view}_info", "")
    except ConnectionLost:
        raise
    except WorkbenchError:  # before version 14
        return log
    log.since = _time(since)
    if evictions:
        log.notes.append("Rare statements have been forgotten; raising pg_stat_statements.max keeps them.")
    return log


def mysql_digests(session: Session) -> Log:
    if not _rows(session, "SELECT @@performance_schema", "Could not ask about the statement digests.")[0][0]:
        raise WorkbenchError(
            "The statement digests are off. An administrator sets performance_schema = ON and restarts."
        )
    rows = _rows(
        session,
        f"SELECT digest_text, schema_name, count_star, UNIX_TIMESTAMP(first_seen) FROM {_DIGESTS}",
        "Could not read the statement digests. An administrator allows it with GRANT SELECT ON performance_schema.*.",
    )
    entries = [Logged(text, database=schema or "", count=count) for text, schema, count, _ in rows if text]
    log = Log("the statement digests", entries, "mysql", _time(min((row[3] for row in rows), default=None)))
    log.notes.append(
        "It names no users. " + _NO_TIMES.format("The general log (SET GLOBAL general_log = 1) names them and")
    )
    if lost := sum(count for text, _, count, _ in rows if not text):
        log.notes.append(
            f"{counted(lost, 'statement')} went unrecorded; raising performance_schema_digests_size keeps them."
        )
    return log


def mysql_general_log(session: Session, names: Sequence[str]) -> Log:
    """Reads the general log's table. Only statements that hold one of the `names` are fetched."""
    ((is_on, outputs),) = _rows(session, "SELECT @@general_log, @@log_output", "Could not ask about the general log.")
    advice = "An administrator runs SET GLOBAL log_output = 'TABLE', general_log = 1."
    if "TABLE" not in outputs:
        state = "goes to a file; choose that as a log file. Or:" if is_on else "is off."
        raise WorkbenchError(f"The general log {state} {advice}")
    argument = sql("CONVERT(argument USING utf8mb4)")
    wanted = sa.or_(
        sql("command_type IN ('Connect', 'Init DB') OR LOWER({}) LIKE 'use%'", argument),
        *(sql("LOCATE(LOWER({}), LOWER({}))", name, argument) for name in names),
    )
    values = sql("UNIX_TIMESTAMP(event_time)"), sql("thread_id"), sql("command_type"), argument, sql("user_host")
    statement = sa.select(*values).select_from(sa.table("general_log", schema="mysql")).where(wanted)
    problem = "Could not read the general log. An administrator allows it with GRANT SELECT ON mysql.general_log."

    def events() -> Iterator[mysql_log.Event]:
        for batch in session.batches(statement, problem):
            for time, thread, command, text, user_host in batch:
                known, _, given = user_host.partition("]")[0].partition("[")
                yield _time(time), thread, command, text, given or known

    notes = [f"The general log is off now, so it lacks the latest queries. {advice}"] if not is_on else []
    return Log("the general log", mysql_log.statements(events()), "mysql", notes=notes)
