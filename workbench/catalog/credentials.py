"""Passwords and tokens. They are in the system's keyring or in this process's memory, and never in a file or a plan.

They go by a source's location, so that a password is sent only to the server and user that it was given for.
"""

import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from workbench.catalog.folders import APP_NAME
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.selection import Setting, Source
from workbench.sources.login import Login

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_typed: dict[str, tuple[Setting, ...]] = {}
_ever_used: set[str] = set()


def remember(login: Login) -> Source:
    """Keeps what the user typed until the program ends, and returns the source to put in a plan."""
    if not login.secrets:
        return login.source
    _typed[login.source.location] = login.secrets
    return replace(login.source, needs_password=True)


def forget_typed(source: Source) -> None:
    _typed.pop(source.location, None)


def password_in_environment() -> str:
    """Returns the password that a scheduled run was given, if any."""
    return os.environ.get("WORKBENCH_PASSWORD", "")


def known_secrets(source: Source) -> tuple[Setting, ...]:
    if not source.needs_password:
        return ()
    if secrets := _typed.get(source.location) or in_keyring(source):
        return secrets
    password = password_in_environment()
    return Login.with_password(source, password).secrets if password and source.is_url else ()


def lacks_password(source: Source) -> bool:
    return source.needs_password and not known_secrets(source)


def login_for(source: Source) -> Login:
    secrets = known_secrets(source)
    if source.needs_password and not secrets:
        raise WorkbenchError(
            f"{source.name} needs a password. Type it in, or for the command set WORKBENCH_PASSWORD.",
            code=Code.PASSWORD_NEEDED,
        )
    _ever_used.update(secret.value for secret in secrets)
    return Login(source, secrets)


def secrets_in_use() -> set[str]:
    """Returns every secret that this process has connected with, so that the log can mask them."""
    return _ever_used.copy()


@cache
def system_keyring() -> "KeyringBackend | None":
    """Returns a keyring only if the library recommends it, since some others keep passwords in a file."""
    import keyring
    from keyring.backends.chainer import ChainerBackend

    chosen = keyring.get_keyring()
    candidates = chosen.backends if isinstance(chosen, ChainerBackend) else [chosen]
    return next((backend for backend in candidates if backend.priority >= 1), None)


def in_keyring(source: Source) -> tuple[Setting, ...]:
    if keyring := system_keyring():
        with suppress(Exception):  # locked, or refused by the user
            stored = json.loads(keyring.get_password(APP_NAME, source.location) or "{}")
            return tuple(Setting(name, value) for name, value in stored.items())
    return ()


def put_in_keyring(source: Source) -> bool:
    """Stores what was typed for the source. Returns whether the keyring now has its secrets."""
    if not source.needs_password:
        return False
    secrets = _typed.get(source.location) or in_keyring(source)
    if secrets and (keyring := system_keyring()):
        with suppress(Exception):
            keyring.set_password(
                APP_NAME, source.location, json.dumps({secret.name: secret.value for secret in secrets})
            )
            return True
    return False


def remove_from_keyring(location: str) -> None:
    if keyring := system_keyring():
        with suppress(Exception):
            keyring.delete_password(APP_NAME, location)
