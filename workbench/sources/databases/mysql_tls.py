"""The TLS options of a MySQL URL.

Left to SQLAlchemy and PyMySQL, ssl_verify_cert would discard ssl_ca, and ssl_disabled=false would turn TLS off.
"""

import ssl
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.sources.databases.options import existing_path, is_on, known_options

_SETTINGS = ("ssl_ca", "ssl_capath", "ssl_cert", "ssl_key", "ssl_key_password", "ssl_cipher")
_HOST_CHECKS = ("ssl_check_hostname", "ssl_verify_identity")
_DEMANDS = ("ssl", "ssl_verify_cert", *_HOST_CHECKS)


def split_off_tls(url: sa.URL) -> tuple[sa.URL, dict[str, Any]]:
    """The URL without its TLS options, and the arguments for PyMySQL that honour them."""
    given = {name: value for name, value in url.query.items() if name.strip().lower().startswith(("ssl", "tls"))}
    options = known_options(given, (*_SETTINGS, *_DEMANDS, "ssl_disabled"), "TLS option")
    if options and url.get_driver_name() != "pymysql":
        raise WorkbenchError("TLS options are honoured only with PyMySQL. Start the URL with mysql://.")
    is_demanded = any(name in options for name in _SETTINGS) or any(is_on(options, name) for name in _DEMANDS)
    is_disabled = is_on(options, "ssl_disabled") or not is_on(options, "ssl", default=True)
    if is_demanded and is_disabled:
        raise WorkbenchError("One option turns TLS off, and another needs it.")
    arguments = {"ssl": _context(options)} if is_demanded else {"ssl_disabled": is_disabled}
    return url.difference_update_query(given), arguments if options else {}


def _context(options: Mapping[str, str]) -> ssl.SSLContext:
    """Builds the TLS context. Given one, PyMySQL refuses a server without TLS before it logs in."""
    authority_file = existing_path(options, "ssl_ca")
    authority_folder = existing_path(options, "ssl_capath")
    has_authority = bool(authority_file or authority_folder)
    host_checks = [is_on(options, name) for name in _HOST_CHECKS if name in options]
    checks_host = any(host_checks) if host_checks else has_authority
    must_verify = has_authority or checks_host
    verifies = is_on(options, "ssl_verify_cert", default=must_verify)
    if must_verify and not verifies:
        raise WorkbenchError("ssl_verify_cert=false turns off the check that another option asks for.")
    certificate = existing_path(options, "ssl_cert")
    if not certificate and ("ssl_key" in options or "ssl_key_password" in options):
        raise WorkbenchError("The options ssl_key and ssl_key_password need ssl_cert.")
    try:
        context = ssl.create_default_context(cafile=authority_file, capath=authority_folder)
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # the certificates that MySQL makes for itself would fail
        context.check_hostname = checks_host
        context.verify_mode = ssl.CERT_REQUIRED if verifies else ssl.CERT_NONE
        if certificate:
            context.load_cert_chain(certificate, existing_path(options, "ssl_key"), options.get("ssl_key_password"))
        if "ssl_cipher" in options:
            context.set_ciphers(options["ssl_cipher"])
    except OSError as error:
        raise WorkbenchError("A certificate, key or cipher in the TLS options cannot be used.", str(error)) from None
    return context
