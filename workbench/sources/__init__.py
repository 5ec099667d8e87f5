"""The kinds of source. A kind's module, and its driver, load only when it is opened."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from workbench.model.busy_files import patiently
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError, shows_password
from workbench.model.selection import Source
from workbench.sources.login import Login, unquoted

if TYPE_CHECKING:
    from workbench.sources.base import Job
    from workbench.sources.connection import Connection


@dataclass(frozen=True)
class Field:
    """One line of a connection form. `file_filter` makes it a file picker."""

    name: str
    label: str
    hint: str = ""
    file_filter: str = ""
    folders: bool = False
    secret: bool = False
    required: bool = True
    browsed: bool = False  # the value is a path to browse for, on the server that the other fields name
    listed_from: tuple[str, ...] = ()  # the server lists its choices to one who connects to any of these databases
    choices: tuple[tuple[str, str], ...] = ()  # each value, and its title
    is_tick: bool = False  # a tick box with the hint beside it, whose value is "yes" or empty
    logins: tuple[str, ...] = ()  # it is shown only if the field "login" has one of these values


@dataclass(frozen=True)
class SourceKind:
    name: str
    title: str
    summary: str
    connection: str  # as module:class, within this package
    fields: tuple[Field, ...]
    scheme: str = ""  # the scheme of the URL that the fields make


def _server_fields(port: str, example: str, *usual_databases: str) -> tuple[Field, ...]:
    return (
        Field("host", "Host"),
        Field("port", "Port", port, required=False),
        Field("user", "User", required=False),
        Field("password", "Password", secret=True, required=False),
        Field("options", "Options", f"Optional, such as {example}", required=False),
        Field("database", "Database", "Choose one, or type its name", listed_from=usual_databases),
    )


_SQL_SERVER_LOGINS = (
    ("windows", "Windows login"),
    ("sql", "SQL Server login"),
    ("entra", "Microsoft Entra: sign in when asked"),
    ("entra-default", "Microsoft Entra: already signed in, as with the Azure CLI"),
    ("entra-application", "Microsoft Entra: an application's ID and secret"),
    ("other", "As the options say"),
)
_WITH_PASSWORD = ("sql", "entra-application", "other")
_SQL_SERVER_FIELDS = (
    Field("host", "Server", "Its name, or paste a connection string"),
    Field("instance", "Instance", "Optional, such as SQLEXPRESS", required=False),
    Field("port", "Port", "1433, or the instance's own", required=False),
    Field("login", "Login", choices=_SQL_SERVER_LOGINS),
    Field("user", "User", required=False, logins=("entra", *_WITH_PASSWORD)),
    Field("password", "Password", secret=True, required=False, logins=_WITH_PASSWORD),
    Field("trust", "Certificate", "Trust the server's certificate", required=False, is_tick=True),
    Field("options", "Options", "Optional, such as ApplicationIntent=ReadOnly", required=False),
    Field("database", "Database", "Choose one, or type its name", listed_from=("master",)),
)
_NAMES_A_SERVER = re.compile(r"(^|;)\s*(server|data source|addr|(network )?address)\s*=", re.IGNORECASE)
_NO_CONNECTION_STRING = (
    "This has a password, but is not a connection string that can be read. One for SQL Server looks like "
    "Server=host,1433;Database=shop;User ID=me. Other databases take a URL, such as postgresql://user@host/database."
)
_SERVER = "The session is read-only, and creates nothing on the server."
_DATABASE = "databases.connection:DatabaseConnection"
_FILES = "files.connection:FileConnection"
_DATA_SUFFIXES = (
    *("csv", "tsv", "tab", "psv", "txt", "dat", "prn", "fwf", "gz", "bz2", "xz", "zip", "xlsx", "xlsm", "xls", "ods"),
    *("json", "jsonl", "ndjson", "xml", "html", "htm", "parquet", "feather", "arrow", "orc", "dta", "sas7bdat", "xpt"),
)
_STORES = {
    "an Amazon S3 address": ("s3", "s3a", "s3n"),
    "a Google Cloud Storage address": ("gs", "gcs"),
    "an Azure Storage address": ("az", "abfs", "abfss", "adl", "wasb", "wasbs"),
    "a Databricks file address": ("dbfs",),
    "an FTP address": ("ftp", "ftps", "sftp"),
    "a web address": ("http", "https"),
}
_SQLITE_SUFFIXES = (".sqlite", ".sqlite3", ".db", ".db3")
KINDS = {
    kind.name: kind
    for kind in (
        SourceKind(
            "file",
            "Data file",
            "Text, a workbook, JSON, XML, HTML, Parquet, Feather, ORC, Stata or SAS, also packed. A Delta folder, a "
            "folder of like files, or a pattern such as orders-*.csv, is read as one table.",
            _FILES,
            (Field("path", "File", file_filter=f"Data files (*.{' *.'.join(_DATA_SUFFIXES)})", folders=True),),
        ),
        SourceKind(
            "postgresql",
            "PostgreSQL",
            _SERVER,
            _DATABASE,
            _server_fields("5432", "sslmode=require", "postgres", "template1"),
            "postgresql",
        ),
        SourceKind(
            "mysql", "MySQL or MariaDB", _SERVER, _DATABASE, _server_fields("3306", "ssl_ca=ca.pem", ""), "mysql"
        ),
        SourceKind(
            "sqlserver",
            "SQL Server",
            "SQL Server has no read-only session, so use a login that may only read. Tested only against a stand-in.",
            _DATABASE,
            _SQL_SERVER_FIELDS,
            "mssql",
        ),
        SourceKind(
            "hdfs",
            "HDFS",
            "A text or Parquet file, or a folder of like files, read over WebHDFS. No Hive is needed.",
            _FILES,
            (
                Field("host", "NameNode", "Its host; https://host for HTTPS"),
                Field("port", "Web port", "9870", required=False),
                Field("user", "User", required=False),
                Field(
                    "password",
                    "Secret",
                    "With a user, a gateway's password; without, a delegation token",
                    secret=True,
                    required=False,
                ),
                Field(
                    "options",
                    "Options",
                    "Optional, such as standby=HOST or gateway_path=gateway/default",
                    required=False,
                ),
                Field("database", "Path", "/data/orders", required=False, browsed=True),
            ),
            "webhdfs",
        ),
        SourceKind(
            "hive",
            "Hive or Spark",
            "HiveServer2 or Spark Thrift Server. The counting is done on the cluster. Tested against Spark.",
            "hive.connection:HiveConnection",
            tuple(
                replace(field, hint="default", required=False) if field.name == "database" else field
                for field in _server_fields("10000", "auth=KERBEROS", "")
            ),
            "hive",
        ),
        SourceKind(
            "duckdb",
            "DuckDB database",
            "A DuckDB file. It is opened read-only.",
            _DATABASE,
            (Field("path", "File", file_filter="DuckDB databases (*.duckdb *.ddb *.db)"),),
        ),
        SourceKind(
            "sqlite",
            "SQLite database",
            "A SQLite file. It is opened read-only.",
            _DATABASE,
            (Field("path", "File", file_filter=f"SQLite databases (*{' *'.join(_SQLITE_SUFFIXES)})"),),
        ),
        SourceKind(
            "url",
            "Database URL",
            "Any database that SQLAlchemy reaches. It is only read.",
            _DATABASE,
            (
                Field("url", "URL", "postgresql://user@host:5432/database"),
                Field("password", "Password", secret=True, required=False),
            ),
        ),
    )
}


def source_at(text: str) -> Source:
    """The source that a path names."""
    path = Path(text).expanduser().absolute()
    return Source(_kind_at(path), str(path), path.name)


def _kind_at(path: Path) -> str:
    start = b""
    if path.is_file():
        with patiently(lambda: path.open("rb")) as file:
            start = file.read(16)
    suffix = path.suffix.lower()
    if suffix == ".duckdb" or (start[8:12] == b"DUCK" and b"\0" in start):
        return "duckdb"
    if suffix in _SQLITE_SUFFIXES or start == b"SQLite format 3\0":
        return "sqlite"
    return "file"


def _refuse_stores(address: str) -> None:
    """Refuses a cloud or web address, without repeating it, since it may hold a secret."""
    scheme = unquoted(address).strip().partition("://")[0].lower()
    for what, schemes in _STORES.items():
        if scheme in schemes:
            text = f"This is {what} ({scheme}://), which cannot be read. Download the files first."
            raise WorkbenchError(text, code=Code.UNSUPPORTED_FORMAT)


def is_connection_string(text: str) -> bool:
    """Whether the text is a connection string for SQL Server, as ODBC, OLE DB or ADO.NET write it."""
    text = unquoted(text)
    return ";" in text and bool(_NAMES_A_SERVER.search(text)) and not re.match(r"\s*[\w+:]+://", text)


def pasted_values(kind: str, text: str) -> dict[str, str] | None:
    """The values for the whole form, if the text in one of its fields is a connection string."""
    if kind != "sqlserver" or not is_connection_string(text):
        return None
    from workbench.sources.databases.sqlserver_login import fields_in

    return fields_in(text)


def login_from_text(text: str, password: str = "") -> Login:
    """The login for a path, a URL or a connection string that the user typed."""
    if is_connection_string(text):
        from workbench.sources.databases.sqlserver_login import login_from_string

        return login_from_string(text, password)
    if "://" not in text:
        if shows_password(text) and not Path(text).expanduser().exists():  # or it would be kept as a file's name
            raise WorkbenchError(_NO_CONNECTION_STRING)
        return Login(source_at(text))
    _refuse_stores(text)
    from workbench.sources.databases.urls import login_from_url

    return login_from_url(text, password)


def login_from_form(kind: str, values: Mapping[str, str]) -> Login:
    if "path" in values:
        login = login_from_text(values["path"].strip().strip('"'))
        return login if kind == "file" else replace(login, source=replace(login.source, kind=kind))
    from workbench.sources.databases import sqlserver_login, urls

    address = values.get("url") or values.get("host", "")
    if kind in ("url", "sqlserver") and is_connection_string(address):
        return sqlserver_login.login_from_string(address, values["password"])
    if kind == "sqlserver":
        return sqlserver_login.login_from_fields(values)
    if kind == "url":
        _refuse_stores(values["url"])
        return urls.login_from_url(values["url"], values["password"])
    return urls.login_from_fields(kind, KINDS[kind].scheme, values)


def connect(login: Login, job: "Job") -> "Connection":
    source = login.source
    if source.kind not in KINDS:
        raise WorkbenchError(f"{source.name} cannot be reached from here: it is not a file or a database.")
    connection: Connection = resolve_name(f"{__name__}.{KINDS[source.kind].connection}")(login, job)
    return connection


def form_values(source: Source) -> dict[str, str]:
    if not source.is_url:
        return {"path": source.location}
    from workbench.sources.databases import sqlserver_login, urls

    if source.kind == "sqlserver":
        return sqlserver_login.fields_of(source)
    return {"url": source.location} if source.kind == "url" else urls.fields_of(source)
