"""What DataHub's own connectors call a table and its columns."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from workbench.model.names import without_date
from workbench.model.report import Report, TableReport
from workbench.model.selection import TableName

_PLATFORMS = {
    "postgresql": "postgres",
    "webhdfs": "hdfs",
    "swebhdfs": "hdfs",
    "awsathena": "athena",
    "ibm_db_sa": "db2",
    "teradatasql": "teradata",
    "clickhousedb": "clickhouse",
}
# On any other platform, a name starts with the schema.
_DATABASE_FIRST = ("postgres", "mssql", "redshift", "cockroachdb", "vertica", "db2", "sqlite", "duckdb")
_CATALOG_FIRST = ("trino", "presto", "snowflake")  # the URL's path is catalog/schema


def usual_name(report: Report, table: TableReport) -> tuple[str, str]:
    """Returns the platform and the dataset's name there, before any change to lower case."""
    if report.plan is None:
        return "mssql", f"{table.database}.{table.table}"
    source = report.plan.source
    if not source.is_url:
        within = "" if table.table.name == source.name else f"/{table.table}"
        path = Path(source.location)  # each delivery of a feed is the same dataset
        undated = path.with_stem(without_date(path.stem)) if source.is_files and path.stem else path
        return source.kind, f"{undated}{within}"
    # urlsplit does not recognise a scheme that has "_" in it.
    driver, _, rest = source.location.partition("://")
    scheme = driver.partition("+")[0]
    platform = _PLATFORMS.get(scheme, scheme)
    address = urlsplit(f"//{rest}")
    if source.is_files:
        return platform, address.path
    return platform, ".".join(filter(None, _parts(platform, address, table.table)))


def is_lower_case(platform: str, chosen: bool | None) -> bool:
    """Unless it is told otherwise, only Snowflake's connector writes names in lower case."""
    return platform == "snowflake" if chosen is None else chosen


def field_paths(platform: str, lower_case: bool) -> Callable[[str], str]:
    """How a column's name is spelled. Only Snowflake's connector applies the choice of case to columns too."""
    if platform == "oracle":
        return _as_on_oracle
    return str.lower if lower_case and platform == "snowflake" else str


def _parts(platform: str, address: SplitResult, table: TableName) -> list[str]:
    database = unquote(address.path).strip("/")
    if platform in _CATALOG_FIRST:
        catalog = database.partition("/")[0]
        return [catalog.upper() if platform == "snowflake" else catalog, table.schema, table.name]
    if platform == "bigquery":
        return [address.hostname or "", table.schema or database, table.name.removeprefix(f"{table.schema}.")]
    if platform == "databricks":
        return [*parse_qs(address.query).get("catalog", ()), table.schema, table.name]
    if platform == "oracle":
        return [_as_on_oracle(table.schema), _as_on_oracle(table.name)]
    if platform == "druid":
        return [table.name]
    if platform in _DATABASE_FIRST:
        return [database, table.schema, table.name]
    return [table.schema or database, table.name]


def _as_on_oracle(name: str) -> str:
    """The connector takes its names from SQLAlchemy, which lists an ordinary one in lower case."""
    from sqlalchemy.dialects.oracle.base import OracleDialect

    return str(OracleDialect().normalize_name(name))  # type: ignore[no-untyped-call]
