"""The library's rules, which belong to no data set."""

import json
from collections.abc import Callable
from sqlite3 import Connection

from workbench.catalog.store import catalog
from workbench.formats import codec
from workbench.model.control import WorkbenchError
from workbench.model.rules import Rule


def _read(database: Connection) -> list[Rule]:
    try:
        stored = database.execute("SELECT definition FROM named_rules ORDER BY folded_name")
        return [codec.from_plain(Rule, json.loads(text)) for (text,) in stored]
    except codec.MISFITS:
        raise WorkbenchError("A rule in the library is damaged.") from None


def named_rules() -> list[Rule]:
    """Returns the library's rules in the order of their names."""
    with catalog() as database:
        return _read(database)


def change_named_rules(change: Callable[[list[Rule]], list[Rule]]) -> None:
    with catalog(writing=True) as database:
        rows = [(rule.name.casefold(), json.dumps(codec.to_plain(rule))) for rule in change(_read(database))]
        database.execute("DELETE FROM named_rules")
        database.executemany("INSERT INTO named_rules VALUES (?, ?)", rows)
