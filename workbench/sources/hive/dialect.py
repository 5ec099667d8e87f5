"""HiveQL. Where Spark and Apache Hive differ, the server says which it is."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, cast

import sqlalchemy as sa

from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.sources.databases.dialect import ASCII_CHARACTERS, ASCII_STAND_INS, OUR_MARK, Dialect, Queries
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql
from workbench.sources.hive import driver
from workbench.sources.hive.options import options_of

_KEYS = [
    (r"(tiny|small|big)?int", Kind.INTEGER, "CAST({} AS BIGINT)"),
    (r"decimal.*", Kind.DECIMAL, ""),
    (r"float", Kind.FLOAT, "CAST(CAST({} AS STRING) AS DOUBLE) + 0e0"),
    (r"double", Kind.FLOAT, "{} + 0e0"),
    (r"boolean", Kind.BOOLEAN, "CAST({} AS INT)"),
    (r"date", Kind.DATE, "datediff({}, DATE '1970-01-01')"),
    (r"timestamp(_ntz|_ltz)?", Kind.DATETIME, "unix_micros(CAST({} AS TIMESTAMP))"),
    (r"binary", Kind.BINARY, "{}"),
    (r"(array|map|struct|uniontype|variant).*", Kind.NESTED, ""),
    (r"interval.*", Kind.OTHER, ""),
]
_KEY_TYPES = {
    Kind.TEXT: "STRING",
    Kind.INTEGER: "BIGINT",
    Kind.DECIMAL: "DECIMAL(38,0)",
    Kind.FLOAT: "DOUBLE",
    Kind.BINARY: "BINARY",
}
# Where Java would read an expression otherwise than RE2 does.
_OTHERWISE_IN_JAVA = re.compile(
    r"\[\^?\]|\[(?:[^\]\\]|\\.)*?(?:\[|&&)|\(\?[^:]|\\[^dDwWtnrp\W]|\\p(?!\{[A-Z][a-z]?\})|\{(?!\d|[A-Z][a-z]?\})"
)


def described(name: str, type_name: str) -> Column:
    type_name = type_name.strip().lower()
    kind = next((kind for types, kind, _ in _KEYS if re.fullmatch(types, type_name, re.DOTALL)), Kind.TEXT)
    sizes = [int(size) for size in re.findall(r"\d+", type_name)]
    if kind is Kind.DECIMAL:
        precision, scale = (*sizes, 0)[:2] if sizes else (10, 0)
        return Column(name, kind, type_name, precision=precision, scale=scale)
    return Column(name, kind, type_name, length=sizes[0] if sizes and "char" in type_name[:7] else None)


def exploded(rows: sa.FromClause, records: Mapping[int, Mapping[str, Sql]]) -> sa.Subquery:
    """A row for each record of each row, numbered in `c`. That way one scan serves every column."""
    structs = [
        sql(f"named_struct('c', {int(at)}{''.join(f', {name!r}, {{}}' for name in record)})", *record.values())
        for at, record in records.items()
    ]
    inner = sa.select(sa.func.explode(sa.func.array(*structs)).label("e")).select_from(rows).subquery()
    fields = ("c", *next(iter(records.values())))
    return sa.select(*(sql(f"{{}}.{name}", inner.c.e).label(name) for name in fields)).subquery()


class Hive(Dialect):
    counts = True
    is_cluster = True
    key_types = _KEY_TYPES
    install = "pyhive thrift thrift-sasl pure-sasl"
    marker = f"-- {OUR_MARK}\n"
    failure_ends_transaction = False
    is_spark = True

    def engine(self, url: sa.URL) -> sa.Engine:
        import pyhive  # noqa: F401 (so that a missing driver is named at once)

        client = partial(driver.Client, url, options_of(url))
        return sa.create_engine("workbench_hive://", creator=client, poolclass=sa.NullPool)

    def begin(self, connection: sa.Connection) -> None:
        self.client = cast(driver.Client, connection.connection.driver_connection)
        self.is_spark = self.client.is_spark
        self.syntax = Syntax("spark" if self.is_spark else "hive")

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        driver_connection.stop.set()

    def reason(self, error: BaseException) -> str:
        return driver.gist(error)

    def is_lost(self, error: BaseException) -> bool:
        return isinstance(error, OSError | EOFError) or type(error).__name__ == "TTransportException"

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        kind = declared.kind
        name = declared.type_name
        key = next((key for types, _, key in _KEYS if re.fullmatch(types, name, re.DOTALL)), "")
        if kind is Kind.DECIMAL:
            return [keyed_as(declared, kind, _digits(value, declared), scale=declared.scale)]
        if kind is Kind.DATETIME and not self.is_spark:
            key = "CAST(CAST({} AS DECIMAL(38,9)) * 1000000 AS BIGINT)"
        elif kind is Kind.NESTED:
            key = "CASE WHEN {0} IS NOT NULL THEN to_json(array({0})) END"
        elif " collate " in name:
            key = "collate({}, 'UTF8_BINARY')"
        zone = "UTC" if self.is_spark and name in ("timestamp", "timestamp_ltz") else ""
        return [keyed_as(declared, kind, sql(key, value) if key else self.keyed(value), zone=zone)]

    def keyed(self, text: Sql) -> Sql:
        return sql("CAST({} AS STRING)", text)

    def random(self) -> Sql:
        return sql("rand()")

    def position(self) -> Sql | None:
        return None

    def long_form(self, rows: sa.FromClause, records: Sequence[Mapping[str, Sql]]) -> sa.Subquery:
        return exploded(rows, dict(enumerate(records)))

    def estimated_distinct(self, key: Sql) -> Sql | None:
        return sql("approx_count_distinct({}, 0.02)", key) if self.is_spark else None

    def estimated_quantiles(self, value: Sql, percents: Sequence[int]) -> list[Sql]:
        shares = ", ".join(str(percent / 100) for percent in percents)
        quantiles = sql(f"percentile_approx(CAST({{}} AS DOUBLE), array({shares}))", value)
        return [sql(f"{{}}[{at}]", quantiles) for at in range(len(percents))]

    def total(self, integer: Sql) -> Sql:
        return sql("SUM(CAST({} AS DECIMAL(38,0)))", integer)

    def quotient(self, multiple: Sql, divisor: int) -> Sql:
        return sql("CAST({} AS DECIMAL(38,0)) / {}", multiple, divisor)  # integers would be divided as floats

    def is_nan(self, value: Sql) -> Sql:
        return sql("isnan({})" if self.is_spark else "CAST({} AS STRING) = 'NaN'", value)

    def is_infinite(self, value: Sql) -> Sql:
        return sql("abs({}) = CAST('Infinity' AS DOUBLE)", value)

    def length(self, text: Sql) -> Sql:
        return sql("length({})", text)

    def trimmed(self, text: Sql, leading: bool, trailing: bool) -> Sql:
        text = sql("ltrim({})", text) if leading else text
        return sql("rtrim({})", text) if trailing else text

    def replaced(self, text: Sql, expression: str, replacement: str) -> Sql:
        return sql("regexp_replace({}, {}, {})", text, expression, replacement)

    def matches(self, text: Sql, expression: str, whole: bool) -> Sql | None:
        if _OTHERWISE_IN_JAVA.search(re.sub(r"\\\W", "x", expression)):
            return None
        # Java's $ would also match before a last line break, and its dot would skip more than line feeds.
        strict = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]|\$", lambda part: r"\z" if part[0] == "$" else part[0], expression)
        return sql("{} RLIKE {}", text, rf"(?d)\A(?:{strict})\z" if whole else f"(?d){strict}")

    def starts_like(self, text: Sql, expression: str) -> Sql:
        return sql("concat({}, '0') RLIKE {}", text, expression)

    def mask(self, text: Sql) -> Sql:
        plain = sql("translate({}, {}, {})", text, ASCII_CHARACTERS, ASCII_STAND_INS)
        return sql("CASE WHEN octet_length({0}) = length({0}) THEN {1} ELSE {2} END", text, plain, super().mask(text))


def _digits(value: Sql, column: Column) -> Sql:
    """A decimal's digits as a whole number. Past 18 they are made in two parts, as a product's type has too few."""
    precision = column.precision or 38
    scale = column.scale or 0
    if precision <= 18:
        return sql("CAST({} * {} AS BIGINT)", value, 10**scale)
    whole = sql(f"CAST({{0}} - {{0}} % 1 AS DECIMAL({max(1, precision - scale)},0))", value)
    fraction = sql("CAST(({} % 1) * {} AS DECIMAL(38,0))", value, 10**scale)
    return sql("CAST({} * {} + {} AS DECIMAL(38,0))", whole, 10**scale, fraction)
