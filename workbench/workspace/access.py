"""Finding the source that a user names, and connecting to it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from workbench import sources
from workbench.catalog import credentials
from workbench.catalog.connections import saved_connections
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.login import Login


def find_source(text: str) -> Source:
    """Finds a source by a URL, a connection string, a path that exists, or the name of a saved connection."""
    password = credentials.password_in_environment()
    if "://" not in text and not sources.is_connection_string(text) and not Path(text).expanduser().exists():
        for saved in saved_connections():
            if saved.name.casefold() == text.casefold():
                return replace(saved, needs_password=True) if password and saved.is_url else saved
    # Plain WebHDFS takes a user's word for it, and would send a password unencrypted.
    is_trusting = re.match(r"webhdfs://[^/]*@", text.strip())
    return credentials.remember(sources.login_from_text(text, "" if is_trusting else password))


def source_in_form(kind: str, values: Mapping[str, str], known: Source | None) -> Source:
    """Builds a source from a connection form.

    A form that still names the `known` source keeps its name, and whichever of its secrets were not typed anew.
    """
    typed = sources.login_from_form(kind, values)
    if known is None or known.location != typed.source.location:
        return credentials.remember(typed)
    if not typed.secrets:
        return known
    secrets = {secret.name: secret for secret in (*credentials.known_secrets(known), *typed.secrets)}
    return credentials.remember(Login(known, tuple(secrets.values())))


def connect(source: Source, job: Job) -> Connection:
    try:
        return sources.connect(credentials.login_for(source), job)
    except WorkbenchError:
        credentials.forget_typed(source)  # it may have been mistyped, so it is asked for again
        raise
