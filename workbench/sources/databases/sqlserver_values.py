"""SQL Server's dates and times to their last digit, and its rows through the driver's Arrow reader."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from workbench.model.values import Kind, spell_moment
from workbench.sources.arrow import TEXT, kind_of
from workbench.sources.databases.dialect import Columns, Queries
from workbench.sources.databases.vocabulary import Sql, sql

TICK = 100  # nanoseconds
MOST_TICKS = (2**63 - 1) // TICK  # from 1970, if they are to be held as nanoseconds: the years 1677 to 2262
DAYS = "DATEDIFF_BIG(DAY, CAST('1970-01-01' AS DATE), {0})"
CLOCK = "DATEDIFF_BIG(NANOSECOND, CAST('00:00' AS TIME), CAST({0} AS TIME)) / 100"
_BATCH_CELLS = 100_000
_VARIANT_SIZE = 8000


def is_zoned(described: Any) -> bool:
    """The driver tells a datetimeoffset only by its width, which has room for " +01:00"."""
    width, decimals = described[4:6]
    return described[1] is datetime and bool(width - decimals >= len("2000-01-01 00:00:00 +01:00"))


def has_seventh_digit(described: Any) -> bool:
    return described[1] is datetime and bool(described[5] == 7)


def plain_moment(described: Any, value: Sql) -> Sql:
    """The value in UTC, with the decimals that the driver shows. A datetime's .003 would otherwise be .0033333."""
    value = sql("SWITCHOFFSET({}, '+00:00')", value) if is_zoned(described) else value
    return sql(f"CAST({{}} AS DATETIME2({described[5]:d}))", value)


def ticks_of(described: Any, value: Sql) -> Sql:
    return sql(f"CAST({DAYS} * 864000000000 + {CLOCK} AS BIGINT)", plain_moment(described, value))


def moment_as_text(described: Any, value: Sql) -> Sql:
    zone = " + '+00:00'" if is_zoned(described) else ""
    return sql(f"CONVERT(CHAR(27), {{}}, 121){zone}", plain_moment(described, value))


def _moments(ticks: pa.ChunkedArray, zone: str | None) -> pa.ChunkedArray:
    """Turns ticks into microseconds or nanoseconds if either holds them all, and else into `moment_as_text`'s text."""
    microseconds = pc.divide(ticks, 10)
    if pc.all(pc.equal(pc.multiply(microseconds, 10), ticks), min_count=0).as_py():
        return microseconds.cast(pa.timestamp("us", zone))
    if pc.max(pc.abs(ticks)).as_py() <= MOST_TICKS:
        return pc.multiply(ticks, TICK).cast(pa.timestamp("ns", zone))
    distinct = pc.unique(ticks).drop_null()
    texts = [
        f"{spell_moment(seconds * 10**9, Kind.DATETIME)}.{rest:07}{'+00:00' if zone else ''}"
        for seconds, rest in (divmod(tick, 10**7) for tick in distinct.to_pylist())
    ]
    return pa.chunked_array([pa.array(texts, TEXT)]).take(pc.index_in(ticks, distinct))


def _way_to_fetch(described: Any, value: Sql) -> tuple[Sql, Callable[[pa.ChunkedArray], pa.ChunkedArray]]:
    """What to ask for, and what to do with it, so that it is the value which the SQL engine counts."""
    if has_seventh_digit(described):  # the driver stops at the sixth
        return ticks_of(described, value), lambda ticks: _moments(ticks, "UTC" if is_zoned(described) else None)
    if is_zoned(described):
        return value, lambda data: data.cast(pa.timestamp("us", "UTC"))
    if described[1] is float:
        return value, lambda data: data.cast(pa.float64())
    if described[1] is UUID:
        return value, pc.ascii_upper
    if described[1] is str and described[4] >= _VARIANT_SIZE:  # perhaps a sql_variant, which Arrow has no type for
        value = sql("CAST({} AS NVARCHAR(MAX))", value)
    return value, lambda data: data


def fetch_columns(session: Queries, rows: sa.Subquery, subject: str) -> Columns:
    statement = rows.element  # around it, an outer SELECT would be free to lose its order
    assert isinstance(statement, sa.Select)
    described = session.describe(rows, subject)
    ways = [
        _way_to_fetch(entry, value.element) for entry, value in zip(described, statement.selected_columns, strict=True)
    ]
    statement = statement.with_only_columns(*(value.label(f"c{at}") for at, (value, _) in enumerate(ways)))

    def with_progress(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        count = 0
        for batch in batches:
            session.job.cancellation.check()
            count += batch.num_rows
            session.job.say(f"Reading {subject}: {count:,} rows")
            yield batch

    with (
        session.querying(f"Could not read {subject}."),
        session.connection.execute(statement) as result,
        result.cursor.arrow_reader(max(100, _BATCH_CELLS // len(ways))) as reader,
    ):
        stored = session.job.budget.keep_batches(with_progress(reader), reader.schema)
    columns = [finish(data) for (_, finish), data in zip(ways, stored, strict=True)]
    return [(kind_of(data.type), data) for data in columns]
