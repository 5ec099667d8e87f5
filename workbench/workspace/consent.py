"""A profile or a rules file may come from anyone, so nothing that it names is reached until the user agrees.

What the user typed, saved as a connection, or ran with the first release is agreed already.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from workbench.catalog import settings
from workbench.catalog.folders import home
from workbench.catalog.store import catalog
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.reach import Reach, server_key, sql_key
from workbench.model.rules import Rule
from workbench.model.selection import Source
from workbench.model.views import visible


class NeedsConsent(WorkbenchError):
    pass


_agreed_here: set[tuple[Path, str]] = set()  # these hold until the program ends, even if they cannot be stored


def _without(reach: Reach, is_agreed: Callable[[str], bool]) -> Reach:
    servers = tuple(server for server in reach.servers if not is_agreed(server_key(server)))
    return Reach(servers, tuple(text for text in reach.sql if not is_agreed(sql_key(text))))


def _new_here(reach: Reach) -> Reach:
    return _without(reach, lambda item: (home(), item) in _agreed_here)


def unagreed(reach: Reach) -> Reach:
    if reach := _new_here(reach):
        with suppress(WorkbenchError), catalog() as database:
            saved = Reach.of(settings.connections(database), ())
            reach = _without(reach, partial(settings.is_agreed, database)) - saved
    return reach


def agree(reach: Reach) -> None:
    if items := _new_here(reach).keys():
        _agreed_here.update((home(), item) for item in items)
        with suppress(WorkbenchError), catalog(writing=True) as database:
            settings.agree(database, items)


def question(reach: Reach) -> str:
    """Lists what would be reached. Control characters are spelled out, so that they cannot hide any of it."""
    lines = ["It connects to:"] if reach.servers else []
    lines += [f"    {visible(server)}" for server in reach.servers]
    lines += ["It runs this SQL:"] if reach.sql else []
    lines += [
        f"    {visible(' '.join(line.split()))}" for text in reach.sql for line in text.splitlines() if line.strip()
    ]
    return "\n".join(lines)


def require_for_rules(rules: Sequence[Rule], typed: Source, trust: bool) -> None:
    """Requires consent to what the rules reach, other than the source that the user `typed` to check them on."""
    require(Plan(typed, (), (), rules=tuple(rules)).reach() - Reach.of([typed], ()), trust)


def require(reach: Reach, trust: bool = False) -> None:
    """Raises unless the user has agreed. With `trust` they agree now, and are not asked about these again."""
    if trust:
        agree(reach)
    elif unagreed(reach):
        problem = "This file names a server or SQL that you have not agreed to, so nothing was run."
        advice = "If you trust it, give --trust, or trust=True in Python. That is remembered."
        raise NeedsConsent(problem, f"{advice}\n{question(reach)}")
