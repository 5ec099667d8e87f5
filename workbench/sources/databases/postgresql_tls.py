"""The TLS options of a PostgreSQL URL.

By default libpq falls back to a plain connection whatever certificates it was given, and it passes over those that it
cannot find.
"""

import os
from collections.abc import Mapping

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.sources.databases.options import existing_path, known_options

_FOR_VERIFYING = ("sslrootcert", "sslcrl", "sslcrldir")
_FILES = (*_FOR_VERIFYING, "sslcert", "sslkey")
_NEEDING_TLS = (*_FILES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version")
_STRICT_MODES = ("require", "verify-ca", "verify-full")


def with_tls_enforced(url: sa.URL) -> sa.URL:
    """Gives the URL an sslmode under which its TLS options take effect. libpq refuses unknown names and modes."""
    given = {name: value for name, value in url.query.items() if name in _NEEDING_TLS}
    options = known_options(given, _NEEDING_TLS, "TLS option")
    if not options:
        return url
    for name, value in options.items():
        if name in _FILES and (name, value) != ("sslrootcert", "system"):
            url = url.update_query_dict({name: str(existing_path(options, name))})
    return url.update_query_dict({"sslmode": _mode(url, options)})


def _mode(url: sa.URL, options: Mapping[str, str]) -> str:
    """The sslmode to use, which is never weaker than the one that libpq would have found."""
    if "sslmode" not in url.query and ("service" in url.query or "PGSERVICE" in os.environ):
        raise WorkbenchError("With a service, TLS options need sslmode in the URL too.")
    default = "verify-full" if options.get("sslrootcert") == "system" else "require"
    mode = str(url.query.get("sslmode") or os.environ.get("PGSSLMODE") or default)
    if mode not in _STRICT_MODES:
        raise WorkbenchError(f"The option {next(iter(options))} needs sslmode=require, verify-ca or verify-full.")
    if mode == "require" and any(name in options for name in _FOR_VERIFYING):
        return "verify-ca"  # the same, except that it fails where there is no authority to verify by
    return mode
