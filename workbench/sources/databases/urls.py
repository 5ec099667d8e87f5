"""Database URLs, kept apart from their secrets."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, unquote

import sqlalchemy as sa

from workbench.model.control import WorkbenchError, shows_password
from workbench.model.selection import Setting, Source
from workbench.sources.login import PASSWORD, Login, unquoted

_SECRET_PARAMETER = re.compile(
    r"pass|pwd|secret|token|delegation|credential|private_key|api_?key|odbc_connect|conninfo|dsn", re.I
)
_SECURITY_PARAMETER = re.compile(r"ssl|tls|auth|transport|kerberos|session_|gss|encrypt|channel_binding", re.I)
# The password runs to the last "@" before the query, so it may hold "@" and "/" as typed.
_CREDENTIALS = re.compile(r"([\w+]+://[^:/]*):(.*)@(.*)", re.DOTALL)
_OWN_KINDS = {"webhdfs": "hdfs", "swebhdfs": "hdfs", "hdfs": "hdfs", "hive": "hive"}
_QUERY = re.compile(r"\?\w+=.*|$", re.DOTALL)


def refuse_other_sql_server_urls(text: str) -> None:
    """Refuses the URLs of JDBC, Prisma and Go, without repeating the address, which may hold a password."""
    if re.match(r"\s*(jdbc:(jtds:)?)?sqlserver://", unquoted(text), re.IGNORECASE):
        raise WorkbenchError("For SQL Server, write mssql://user@host:1433/database, or give a connection string.")


def login_from_url(text: str, password: str = "", kind: str = "url") -> Login:
    refuse_other_sql_server_urls(text)
    text = unquoted(text).strip()
    start = next(_QUERY.finditer(text)).start()
    query_text = text[start:].replace("@", "%40")
    text = text[:start]
    if credentials := _CREDENTIALS.fullmatch(text):
        text = f"{credentials[1]}@{credentials[3]}"
        password = unquote(credentials[2]) or password
    if ";" in text and shows_password(text):  # it would be kept as part of the host's or the database's name
        raise WorkbenchError("A URL takes no settings after a semicolon. One looks like mssql://user@host/database.")
    try:
        url = sa.make_url(text + query_text)
    except (sa.exc.ArgumentError, ValueError):
        raise WorkbenchError("This is not a database URL. One looks like postgresql://user@host/database.") from None
    _refuse_blank_security_options((text + query_text).partition("?")[2])
    secrets = [Setting(key, str(value)) for key, value in url.query.items() if _SECRET_PARAMETER.search(key)]
    query = {key: value for key, value in url.query.items() if not _SECRET_PARAMETER.search(key)}
    url = sa.URL.create(url.drivername, url.username, None, url.host, url.port, url.database, query)
    kind = _OWN_KINDS.get(url.drivername, kind)
    if password and (url.username or url.host):
        secrets.append(Setting(PASSWORD, password))
    name = re.split(r"[/\\]", (url.database or "").rstrip("/") or url.host or url.drivername)[-1]
    name = f"{name} on {url.host}" if kind == "hive" and url.database else name
    return Login(Source(kind, url.render_as_string(), name, bool(secrets)), tuple(secrets))


def _refuse_blank_security_options(query: str) -> None:
    """SQLAlchemy drops an option without a value, which is what ssl_ca=$CA becomes if the variable is not set."""
    for name, value in parse_qsl(query, keep_blank_values=True):
        if not value.strip() and _SECURITY_PARAMETER.match(name):
            raise WorkbenchError(f"The option {name} has no value.")


def login_from_fields(kind: str, scheme: str, values: Mapping[str, str]) -> Login:
    host, port, database, user = (values[name].strip() for name in ("host", "port", "database", "user"))
    if port and not (port.isdecimal() and 0 < int(port) < 65_536):
        raise WorkbenchError("The port must be a number from 1 to 65535.")
    if kind == "hdfs":
        scheme = "swebhdfs" if host.lower().startswith("https://") else scheme
        host = host.rpartition("://")[2].strip("/")
        database = database.strip("/")
    url = sa.URL.create(scheme, user or None, None, host, int(port) if port else None, database or None)
    options = values["options"].strip().lstrip("?")
    text = f"{url.render_as_string()}?{options}" if options else url.render_as_string()
    return login_from_url(text, values["password"], kind)


def fields_of(source: Source) -> dict[str, str]:
    url = sa.make_url(source.location)
    parts = {"host": url.host, "port": url.port, "database": url.database, "user": url.username}
    if source.kind == "hdfs":
        parts |= {
            "host": ("https://" if url.drivername == "swebhdfs" else "") + (url.host or ""),
            "database": f"/{url.database or ''}",
        }
    return {name: str(part or "") for name, part in parts.items()} | {"options": source.location.partition("?")[2]}


def url_with_secrets(login: Login) -> sa.URL:
    url = sa.make_url(login.source.location)
    for secret in login.secrets:
        if secret.name == PASSWORD:
            url = url.set(password=secret.value)
        else:
            url = url.update_query_dict({secret.name: secret.value})
    return url
