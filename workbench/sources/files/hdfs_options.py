"""The options of a WebHDFS URL. A combination that could not be honoured is refused before anything is sent."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.sources.databases.options import existing_path, is_on, is_yes_or_no, known_options

_NAMES = ("token", "delegation", "kerberos", "proxy_to", "session_verify", "session_cert", "gateway_path", "standby")
_PORTS = {"webhdfs": 9870, "swebhdfs": 9871}
_KNOX_PORT = 8443
_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[\da-fA-F:]+\])(?::(\d{1,5}))?")


def service_addresses(url: sa.URL) -> list[str]:
    """Where WebHDFS is: at each NameNode, or behind a Knox gateway."""
    if not url.host or url.drivername not in _PORTS:
        raise WorkbenchError("HDFS is reached over WebHDFS, as in webhdfs://user@namenode:9870/data/orders.")
    options = known_options(url.query, _NAMES, "HDFS option")
    gateway = re.sub(r"(^|/)webhdfs(/v1)?$", "", options.get("gateway_path", "").strip("/ "))
    port = url.port or (_KNOX_PORT if "gateway_path" in options else _PORTS[url.drivername])
    places = [f"[{url.host}]:{port}" if ":" in url.host else f"{url.host}:{port}"]
    for standby in options["standby"].split(",") if "standby" in options else ():
        if not (address := _HOST_AND_PORT.fullmatch(standby.strip())):
            raise WorkbenchError("The option standby takes a host, or a host and its web port, as in namenode2:9870.")
        places.append(f"{address[1]}:{address[2] or port}")
    scheme = "https" if url.drivername == "swebhdfs" else "http"
    prefix = f"/{quote(gateway)}" if gateway else ""
    return [f"{scheme}://{place}{prefix}/webhdfs/v1" for place in places]


def client_arguments(url: sa.URL) -> dict[str, Any]:
    """The arguments for fsspec's WebHDFS client."""
    options = known_options(url.query, _NAMES, "HDFS option")
    return _encryption(url, options) | _login(url, options)


def _encryption(url: sa.URL, options: Mapping[str, str]) -> dict[str, Any]:
    if is_yes_or_no(options.get("session_verify", "true")):
        verify: str | bool | None = is_on(options, "session_verify", default=True)
    else:
        verify = existing_path(options, "session_verify")
    arguments = {"session_verify": verify, "session_cert": existing_path(options, "session_cert")}
    is_encrypted = url.drivername == "swebhdfs"
    for name, value in arguments.items():
        if name in options and value and not is_encrypted:
            raise WorkbenchError(f"The option {name} needs HTTPS: swebhdfs://, or https:// before the wizard's host.")
    return {"use_https": is_encrypted, **arguments}


def _login(url: sa.URL, options: Mapping[str, str]) -> dict[str, Any]:
    tokens = [options[name] for name in ("token", "delegation") if name in options]
    if is_on(options, "kerberos"):
        if tokens:
            raise WorkbenchError("Give either kerberos=true or a delegation token, not both.")
        return {"kerberos": True, "proxy_to": options.get("proxy_to")}
    # The one secret of the form is a gateway's password if there is a user, and else a delegation token.
    if not tokens and url.password and not url.username:
        tokens = [url.password]
    if not tokens:
        password = url.password if url.username else None
        return {"user": url.username, "password": password, "proxy_to": options.get("proxy_to")}
    if len(tokens) > 1 or "proxy_to" in options:
        raise WorkbenchError("A delegation token goes without the options proxy_to and delegation.")
    return {"token": tokens[0]}
