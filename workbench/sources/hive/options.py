"""The options of a Hive URL. A combination that could not be honoured is refused before anything is sent."""

from dataclasses import dataclass

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.sources.databases.options import existing_path, known_options, one_of

_NAMES = ("auth", "kerberos_service_name", "transport", "http_path", "ssl_ca")
_TRANSPORTS = ("binary", "http", "https")
_BY_PASSWORD = ("NONE", "PLAIN", "LDAP", "PAM", "CUSTOM")  # these differ only on the server


@dataclass(frozen=True)
class Options:
    transport: str
    auth: str
    kerberos_service_name: str
    http_path: str
    ssl_ca: str | None

    @property
    def sends_password(self) -> bool:
        return self.auth in _BY_PASSWORD


def options_of(url: sa.URL) -> Options:
    given = known_options(url.query, _NAMES, "Hive option")
    transport = one_of(given, "transport", _TRANSPORTS, default="binary")
    auth = one_of(given, "auth", (*_BY_PASSWORD, "KERBEROS", "NOSASL"), default="NONE")
    if "ssl_ca" in given and transport != "https":
        raise WorkbenchError(f"The option ssl_ca needs transport=https. The {transport} transport is not encrypted.")
    if auth == "KERBEROS" and transport != "binary":
        raise WorkbenchError(f"auth=KERBEROS is not available with transport={transport}. Use the binary transport.")
    if "kerberos_service_name" in given and auth != "KERBEROS":
        raise WorkbenchError("The option kerberos_service_name needs auth=KERBEROS.")
    if "http_path" in given and transport == "binary":
        raise WorkbenchError("The option http_path needs transport=http or transport=https.")
    return Options(
        transport,
        auth,
        given.get("kerberos_service_name", "hive"),
        given.get("http_path", "cliservice").strip("/"),
        existing_path(given, "ssl_ca"),
    )
