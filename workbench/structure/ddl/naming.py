"""The names that tables and columns get in a target."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from workbench.model.selection import TableName
from workbench.structure.ddl.targets import Target


def legal_names(names: Iterable[str], target: Target) -> list[str]:
    """Most databases take two names that differ only in case for one."""
    taken = set(target.taken_names)
    legal = []
    for name in map(target.legal, names):
        stem = name.encode()[: target.name_bytes - 5].decode(errors="ignore")
        copies = count(2)
        while name.casefold() in taken:
            name = f"{stem}_{next(copies)}"
        taken.add(name.casefold())
        legal.append(name)
    return legal


def table_names(tables: Sequence[TableName], target: Target) -> list[TableName]:
    """Where the target has no schemas, tables of the same name start with that of their schema."""
    uses = Counter(table.name.casefold() for table in tables)
    shared = [bool(table.schema) and uses[table.name.casefold()] > 1 and not target.has_schemas for table in tables]
    schemas = [target.legal(table.schema) if table.schema and target.has_schemas else "" for table in tables]
    named: dict[int, TableName] = {}
    for schema in set(schemas):
        # A table that needs no new name has the first claim to its own.
        places = sorted((at for at, other in enumerate(schemas) if other == schema), key=lambda at: shared[at])
        wanted = (f"{tables[at].schema}_{tables[at].name}" if shared[at] else tables[at].name for at in places)
        named |= {at: TableName(name, schema) for at, name in zip(places, legal_names(wanted, target), strict=True)}
    return [named[at] for at in range(len(tables))]
