"""What belongs to no data set: saved connections, semantic types, agreements and preferences."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

import pyarrow as pa

from workbench.catalog import tables
from workbench.catalog.place import address_of
from workbench.formats import codec
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source, TableName
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.matching import Library
from workbench.sources.arrow import TEXT

T = TypeVar("T")
RECENT = "recent profiles"
DATAHUB = "datahub server"
_WEIGHTS = "score weights"
_COPIES = "cleaned copies"
_TYPE_DESCRIPTIONS = "type descriptions"
_MOST_COPIES = 1_000


@dataclass(frozen=True)
class Weight:
    """What the user chose for one dimension of the score."""

    weight: int
    on: bool = True


def connections(database: Connection) -> list[Source]:
    rows = database.execute("SELECT kind, location, name, needs_password FROM connections ORDER BY folded_name")
    return [Source(kind, location, name, bool(needs_password)) for kind, location, name, needs_password in rows]


def add_connection(database: Connection, source: Source) -> None:
    if any(saved.name.casefold() == source.name.casefold() for saved in connections(database)):
        raise WorkbenchError(f'There is already a connection called "{source.name}".')
    names = source.name, source.name.casefold()
    values = tables.source_id(database, address_of(source)), *names, source.kind, source.location, source.needs_password
    database.execute("INSERT INTO connections VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)


def remove_connection(database: Connection, name: str) -> None:
    database.execute("DELETE FROM connections WHERE name = ?", (name,))
    tables.drop_unused(database)


def types_in(content: object) -> list[SemanticType]:
    """Builds semantic types from plain values. Raises one of `codec.MISFITS` if they do not fit."""
    if not isinstance(content, list):
        raise ValueError("the types must be a list")
    built = [codec.from_plain(SemanticType, item) for item in content]
    if any(semantic_type.checker for semantic_type in built):
        raise ValueError("only the built-in types have a checker")
    return built


def types(database: Connection) -> list[SemanticType]:
    try:
        return types_in([json.loads(text) for (text,) in database.execute("SELECT definition FROM types ORDER BY id")])
    except codec.MISFITS:
        raise WorkbenchError("A semantic type in the catalog is damaged.") from None


def store_types(database: Connection, new_types: Sequence[SemanticType]) -> None:
    """Replaces the user's types. Each is tried first, since one broken pattern would fail every column of a run."""
    library = Library(new_types)
    for semantic_type in new_types:
        library.flags(semantic_type, pa.array([""], TEXT))
    database.execute("DELETE FROM types")
    rows = [(semantic_type.name, json.dumps(codec.to_plain(semantic_type))) for semantic_type in new_types]
    database.executemany("INSERT OR REPLACE INTO types VALUES (NULL, ?, ?)", rows)


def type_descriptions(database: Connection) -> dict[str, str]:
    """Returns the descriptions by name, for the built-in types as well as the user's own."""
    return preference(database, _TYPE_DESCRIPTIONS, {})


def describe_type(database: Connection, name: str, text: str) -> None:
    described = type_descriptions(database) | {name: text.strip()}
    prefer(database, _TYPE_DESCRIPTIONS, {type_name: words for type_name, words in described.items() if words})


def _digest(item: str) -> str:
    return hashlib.sha256(item.encode(errors="surrogatepass")).hexdigest()


def is_agreed(database: Connection, item: str) -> bool:
    return bool(database.execute("SELECT 1 FROM agreements WHERE digest = ?", (_digest(item),)).fetchone())


def agree(database: Connection, items: Iterable[str]) -> None:
    """Only digests are kept, since SQL may quote data."""
    database.executemany("INSERT OR IGNORE INTO agreements VALUES (?)", [(_digest(item),) for item in items])


def preference(database: Connection, name: str, default: T) -> T:
    found = database.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    value: T = json.loads(found[0]) if found else default
    return value


def prefer(database: Connection, name: str, value: object) -> None:
    database.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))


def note_tables(database: Connection, address: str, names: Iterable[TableName]) -> None:
    present = list(map(str, names))
    ever = {*tables_at(database, address), *tables_gone_from(database, address)}
    before = set(tables_at(database, address) or present)
    prefer(database, f"tables new at {address}", [name for name in present if name not in before])
    prefer(database, f"tables at {address}", present)
    prefer(database, f"tables gone from {address}", sorted(ever.difference(present)))


def tables_new_at(database: Connection, address: str) -> list[str]:
    return preference(database, f"tables new at {address}", [])


def tables_gone_from(database: Connection, address: str) -> list[str]:
    return preference(database, f"tables gone from {address}", [])


def tables_at(database: Connection, address: str) -> list[str]:
    """Lists the tables that a source had at its last run of several tables."""
    return preference(database, f"tables at {address}", [])


def cleaned_copies(database: Connection) -> list[str]:
    """Lists the paths of cleaned copies. One has its source's columns, but is never that data set's delivery."""
    return preference(database, _COPIES, [])


def add_cleaned_copies(database: Connection, paths: Iterable[Path]) -> None:
    known = dict.fromkeys([*(str(path.resolve()) for path in paths), *cleaned_copies(database)])
    prefer(database, _COPIES, list(known)[:_MOST_COPIES])


def weights(database: Connection) -> dict[str, Weight]:
    """Returns only the weights that the user chose."""
    chosen: dict[str, object] = preference(database, _WEIGHTS, {})
    return {dimension: codec.from_plain(Weight, plain) for dimension, plain in chosen.items()}


def store_weight(database: Connection, dimension: str, weight: Weight) -> None:
    chosen = weights(database) | {dimension: weight}
    prefer(database, _WEIGHTS, {name: codec.to_plain(value) for name, value in chosen.items()})
