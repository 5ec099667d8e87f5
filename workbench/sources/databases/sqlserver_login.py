"""A SQL Server login as a form, a URL and a connection string. A source keeps the URL, without its password."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.model.selection import Source
from workbench.sources.databases import urls
from workbench.sources.databases.options import is_on
from workbench.sources.login import Login, unquoted

_WINDOWS, _ENTRA, _TRUST = "Trusted_Connection", "Authentication", "TrustServerCertificate"
# The form's logins that are not told by the presence of a user, and what the driver calls them.
_ENTRA_LOGINS = {
    "entra": "ActiveDirectoryInteractive",
    "entra-default": "ActiveDirectoryDefault",
    "entra-application": "ActiveDirectoryServicePrincipal",
}
# Keywords of ODBC, OLE DB and ADO.NET, as _plain spells them.
_KEYWORDS = {
    **dict.fromkeys(("server", "datasource", "address", "addr", "networkaddress"), "Server"),
    **dict.fromkeys(("database", "initialcatalog"), "Database"),
    **dict.fromkeys(("uid", "user", "userid"), "UID"),
    **dict.fromkeys(("pwd", "password"), "PWD"),
    **dict.fromkeys(("trustedconnection", "integratedsecurity"), _WINDOWS),
    **dict.fromkeys(("app", "applicationname"), "APP"),
    "useencryptionfordata": "Encrypt",
    **{
        name.lower(): name
        for name in (
            *(_ENTRA, _TRUST, "Encrypt", "HostnameInCertificate", "ServerCertificate", "ServerSPN", "PacketSize"),
            *("ApplicationIntent", "MultiSubnetFailover", "ConnectRetryCount", "ConnectRetryInterval"),
            *("KeepAlive", "KeepAliveInterval", "IpAddressPreference", "VectorTypeSupport"),
        )
    },
}
_ABOUT_ANOTHER_PROGRAM = (
    *("driver", "provider", "persistsecurityinfo", "autotranslate", "workstationid", "wsid"),
    *("multipleactiveresultsets", "marsconnection", "pooling", "minpoolsize", "maxpoolsize", "timeout"),
    *("connecttimeout", "connectiontimeout", "commandtimeout", "datatypecompatibility", "useprocedureforprepare"),
)
# Other drivers' keywords, which can be named even after a password.
_UNSUPPORTED = (
    *("attachdbfilename", "userinstance", "failoverpartner", "networklibrary", "currentlanguage", "language", "port"),
    *("columnencryptionsetting", "enlist", "replication", "loadbalancetimeout", "connectionlifetime"),
    *("asynchronousprocessing", "typesystemversion", "transparentnetworkipresolution", "poolblockingperiod"),
)
_SWITCHES = (_WINDOWS, _TRUST, "Encrypt", "MultiSubnetFailover")
_SAME_WORDS = {"true": "yes", "sspi": "yes", "mandatory": "yes", "false": "no", "optional": "no"}
_SETTING = re.compile(
    r"""[\s;]*([\w ]+?)\s*=\s*(?:\{((?:[^}]|\}\})*)\}|"((?:[^"]|"")*)"|'((?:[^']|'')*)'|([^;{"'][^;]*?|))\s*(?:;|$)"""
)
_SERVER = re.compile(r"(?i:tcp:)?([^\\,;=@/?]+?)(?:\\([^\\,;=@/?]+?))?\s*(?:,\s*([0-9]+))?")


class _Typed(NamedTuple):
    name: str
    value: str
    may_be_secret: bool  # its name may be the end of a password


def _plain(word: str) -> str:
    return re.sub("[ _]", "", word).lower()


def _settings_in(text: str) -> Iterator[_Typed]:
    text = text.strip()
    start = 0
    follows_bare_password = False
    while text[start:].strip("; \t\r\n"):
        if not (setting := _SETTING.match(text, start)):
            raise WorkbenchError("The connection string cannot be read. Put a value with a semicolon in quotes.")
        name, braced, double, single, bare = setting.groups(default="")
        value = braced.replace("}}", "}") + double.replace('""', '"') + single.replace("''", "'") + bare
        yield _Typed(name, value, follows_bare_password)
        follows_bare_password |= _is_password(name) and not (braced or double or single)
        start = setting.end()


def _is_password(name: str) -> bool:
    return _KEYWORDS.get(_plain(name)) == "PWD"


def _of_query(options: list[tuple[str, str]]) -> list[_Typed]:
    """A password with a bare & or ? in it ends up among a URL's options."""
    may_be_secret = any(_is_password(name) or "@" in value for name, value in options)
    return [_Typed(name, value, may_be_secret) for name, value in options]


def _unknown(setting: _Typed, position: int) -> WorkbenchError:
    is_plain_name = re.fullmatch(r"[A-Za-z _]{1,40}", setting.name) and not re.search("(?i)pass|pwd", setting.name)
    if _plain(setting.name) in _UNSUPPORTED or (is_plain_name and not setting.may_be_secret):
        return WorkbenchError(f'SQL Server\'s driver does not know the setting "{setting.name.strip()}". Leave it out.')
    return WorkbenchError(
        f"SQL Server's driver does not know setting number {position}, which is not named since it may be part of a "
        "password. Leave it out, or put the password in quotes."
    )


def _understood(settings: list[_Typed]) -> dict[str, str]:
    """The settings under the driver's own keywords. An unknown or repeated one is refused."""
    understood = {}
    for position, setting in enumerate(settings, 1):
        typed, value, _ = setting
        if _plain(typed) in _ABOUT_ANOTHER_PROGRAM:
            continue
        if not (name := _KEYWORDS.get(_plain(typed))):
            raise _unknown(setting, position)
        if name in understood:
            raise WorkbenchError(f"The option {name} is given more than once.")
        if name in _SWITCHES:
            value = _SAME_WORDS.get(value.lower(), value.lower())
        understood[name] = value.replace(" ", "") if name == _ENTRA else value
    return understood


def _server_fields(server: str) -> dict[str, str]:
    if not (parts := _SERVER.fullmatch(server.strip())):
        raise WorkbenchError(r"A server is named as host, host\instance or host,port.")
    host, instance, port = parts.groups(default="")
    return {"host": "localhost" if host.lower() in (".", "(local)") else host, "instance": instance, "port": port}


def _as_fields(settings: dict[str, str]) -> dict[str, str]:
    """Whatever has no field of its own stays among the options."""
    rest = dict(settings)
    fields = _server_fields(rest.pop("Server", "") or "localhost")
    fields |= {"database": rest.pop("Database", ""), "user": rest.pop("UID", ""), "password": rest.pop("PWD", "")}
    fields["trust"] = "yes" if is_on(rest, _TRUST) else ""
    entra = [login for login, name in _ENTRA_LOGINS.items() if name.lower() == rest.get(_ENTRA, "").lower()]
    if entra:
        fields["login"] = entra[0]
        del rest[_ENTRA]
    elif _ENTRA in rest:
        fields["login"] = "sql" if fields["user"] and _plain(rest[_ENTRA]) == "sqlpassword" else "other"
    else:
        fields["login"] = "windows" if is_on(rest, _WINDOWS) or not fields["user"] else "sql"
    options = {name: value for name, value in rest.items() if name not in (_WINDOWS, _TRUST)}
    return fields | {"options": _joined(options)}


def _joined(settings: Mapping[str, str]) -> str:
    def quoted(value: str) -> str:
        return value if re.fullmatch(r"[\w.,\\/:-]*", value) else "{" + value.replace("}", "}}") + "}"

    return ";".join(f"{name}={quoted(value)}" for name, value in settings.items())


def fields_in(connection_string: str) -> dict[str, str]:
    settings = _understood(list(_settings_in(unquoted(connection_string))))
    settings.pop("APP", None)  # the name of the program that it was written for
    return _as_fields(settings)


def _settings_of(url: sa.URL) -> dict[str, str]:
    server = f"{url.host or 'localhost'},{url.port}" if url.port else url.host
    parts = {"Server": server, "Database": url.database, "UID": url.username, "PWD": url.password}
    options = [(name, value) for name, values in url.normalized_query.items() for value in values]
    return {name: value for name, value in parts.items() if value} | _understood(_of_query(options))


def fields_of(source: Source) -> dict[str, str]:
    url = sa.make_url(source.location)
    try:
        return _as_fields(_settings_of(url))
    except WorkbenchError:  # so that a faulty option can be mended in the form
        return _as_fields(_settings_of(url.set(query={}))) | {"options": source.location.partition("?")[2]}


def login_from_fields(values: Mapping[str, str]) -> Login:
    urls.refuse_other_sql_server_urls(values["host"])
    server = _server_fields(values["host"])
    instance, port = (server[name] or values[name].strip() for name in ("instance", "port"))
    host = "\\".join(filter(None, (server["host"], instance)))
    _server_fields(host)
    typed = values["options"].strip().lstrip("?")
    is_query = "&" in typed and ";" not in typed
    settings = _of_query(parse_qsl(typed, keep_blank_values=True)) if is_query else list(_settings_in(typed))
    options = _understood(settings)
    if misplaced := options.keys() & {"Server", "Database", "UID", "PWD"}:
        raise WorkbenchError(f"{min(misplaced)} has a field of its own. Take it out of the options.")
    login = values["login"]
    user = values["user"].strip() if login not in ("windows", "entra-default") else ""
    password = values["password"] if login in ("sql", "entra-application", "other") else ""
    if login in ("sql", "entra-application") and not user:
        raise WorkbenchError("This kind of login needs a user.")
    if login == "windows":
        options[_WINDOWS] = "yes"
    elif login in _ENTRA_LOGINS:
        options[_ENTRA] = _ENTRA_LOGINS[login]
    if values["trust"]:
        options[_TRUST] = "yes"
    if blank := [name for name, value in options.items() if not value.strip()]:
        raise WorkbenchError(f"The option {blank[0]} has no value.")
    query = sa.URL.create("mssql", query=options).render_as_string().partition("?")[2]
    fields = {"host": host, "port": port, "user": user, "password": password, "options": query}
    return urls.login_from_fields("sqlserver", "mssql", {**values, **fields})


def login_from_string(connection_string: str, password: str) -> Login:
    fields = fields_in(connection_string)
    return login_from_fields(fields | {"password": fields["password"] or password})


def for_driver(url: sa.URL) -> str:
    """An address with no user, and no other kind of login, means the Windows login."""
    settings = _settings_of(url)
    if _ENTRA not in settings and is_on(settings, _WINDOWS, default="UID" not in settings):
        settings = {name: value for name, value in settings.items() if name not in ("UID", "PWD")} | {_WINDOWS: "yes"}
    return _joined(settings)


def waits_for_a_person(url: sa.URL) -> bool:
    return _settings_of(url).get(_ENTRA, "").lower() == _ENTRA_LOGINS["entra"].lower()
