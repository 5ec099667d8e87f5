"""From what a user names to an open source, with its password."""

import os
import re
from dataclasses import replace
from pathlib import Path

from workbench import sources
from workbench.model.control import WorkbenchError
from workbench.model.selection import Setting, Source
from workbench.sources.base import Connection, Job
from workbench.store.connections import saved_connections, stored_secrets
from workbench.store.log import never_show


def with_password(source: Source, password: str) -> Source:
    others = [secret for secret in source.secrets if secret.name]
    return replace(source, needs_password=True, secrets=(*others, Setting("", password)))


def with_stored_secrets(source: Source) -> Source:
    return replace(source, secrets=stored_secrets(source)) if source.needs_password and not source.secrets else source


def in_place_of(known: Source, typed: Source) -> Source:
    """A form that still names a known source gets its name, and whichever of its secrets were not typed anew."""
    if known.location != typed.location:
        return typed
    stored = with_stored_secrets(known)
    secrets = {secret.name: secret for secret in (*stored.secrets, *typed.secrets)}
    return replace(stored, needs_password=stored.needs_password or bool(secrets), secrets=tuple(secrets.values()))


def lacks_password(source: Source) -> bool:
    return source.needs_password and not with_stored_secrets(source).secrets


def with_known_password(saved: Source) -> Source:
    """From the keyring, or else from WORKBENCH_PASSWORD, which serves scheduled runs."""
    stored, password = with_stored_secrets(saved), os.environ.get("WORKBENCH_PASSWORD", "")
    return with_password(stored, password) if password and saved.is_url and not stored.secrets else stored


def with_password_if_needed(saved: Source) -> Source:
    return with_known_password(saved) if saved.needs_password and not saved.secrets else saved


def find_source(text: str) -> Source:
    """A URL, a path that exists, or the name of a saved connection."""
    if "://" not in text and not Path(text).expanduser().exists():
        for saved in saved_connections():
            if saved.name.casefold() == text.casefold():
                return with_known_password(saved)
    # Plain WebHDFS takes a user's word for it, and would send a password unencrypted.
    trusting = re.match(r"webhdfs://[^/]*@", text.strip())
    return sources.source_from_text(text, "" if trusting else os.environ.get("WORKBENCH_PASSWORD", ""))


def connect(source: Source, job: Job) -> Connection:
    source = with_stored_secrets(source)
    if source.needs_password and not source.secrets:
        raise WorkbenchError(f"{source.name} needs a password. Type it in, or for the command set WORKBENCH_PASSWORD.")
    for secret in source.secrets:
        never_show(secret.value)
    return sources.connect(source, job)
