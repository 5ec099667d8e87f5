"""Likely foreign keys among the tables of a source, or the files of a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.conditions import FoundIn
from workbench.model.conditions import Link
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Column, Relationship
from workbench.model.scope import Scope
from workbench.model.selection import Source, Superset, TableChoice, TableName
from workbench.model.values import Kind
from workbench.model.views import Grid, Share
from workbench.sources import source_at
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.files.lakes import is_delta
from workbench.sources.files.listing import data_files, refuse_logged_tables
from workbench.structure.discovery import Facts, can_take_part, discover
from workbench.tables.engine import Engine
from workbench.tables.inclusion import Overlap, Side
from workbench.tables.opener import Opener


def relate(plan: Plan, opener: Opener, job: Job) -> tuple[list[Relationship], list[str]]:
    """Best first, and what could not be read. Tables are read whole; a plan with none means all."""
    engines: dict[TableName, Engine] = {}
    connections: dict[TableName, Connection] = {}
    columns: list[Facts] = []
    declared = []
    problems = []
    for name, connection, choice in _tables(plan, opener):
        job.say(f"Reading {name}")
        try:
            table = opener.open(connection, choice, None, Scope(), opener.in_place(connection))
            columns += [_facts(name, table.engine, c, at) for at, c in enumerate(table.columns) if can_take_part(c)]
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            problems.append(f"{name} was left out. {error}")
            continue
        engines[name] = table.engine
        connections[name] = connection
        declared += [
            (name, key.columns, key.parent, key.parent_columns) for key in connection.foreign_keys(choice.table)
        ]

    def overlap(child: TableName, own: Sequence[str], parent: TableName, theirs: Sequence[str]) -> Overlap:
        job.say(f"Looking up {child}.{', '.join(own)} in {parent}")
        return opener.comparer.overlap(Side(engines[child], (*own,)), Side(engines[parent], (*theirs,)), 0)

    likely = discover(columns, lambda a, b: overlap(a.table, [a.column.name], b.table, [b.column.name]))
    found = {(r.child, r.child_columns, r.parent, r.parent_columns): r for r in likely}
    for key in (key for key in declared if key[2] in engines):
        if key not in found or found[key].orphans:
            rows = overlap(*key)
            exact = Relationship(*key, 1 - rows.missing_rows / (rows.rows or 1), rows.missing_rows, 0)
            found[key] = _as_enforced(connections[key[0]], found.get(key, exact), rows.rows)
        found[key] = replace(found[key], declared=True, score=1.0, reasons=("declared", *found[key].reasons))
    settled = {(r.child, name) for r in found.values() if r.declared for name in r.child_columns}
    kept = [r for r in found.values() if r.declared or (r.child, r.child_columns[0]) not in settled]
    return sorted(kept, key=lambda r: (-r.score, str(r.child), r.child_columns)), problems


def _as_enforced(connection: Connection, key: Relationship, rows: int) -> Relationship:
    """A collation may take "us" for "US", and then a declared key is not broken."""
    from workbench.sources.databases.connection import DatabaseConnection

    if not key.orphans or not isinstance(connection, DatabaseConnection):
        return key
    try:
        orphans = connection.orphans(key.child, key.child_columns, key.parent, key.parent_columns)
    except ConnectionLost:
        raise
    except WorkbenchError:
        return replace(key, reasons=(*key.reasons, "values were compared exactly, not as the database compares them"))
    if orphans >= key.orphans:
        return key
    loose = counted(key.orphans - orphans, "row matches", "rows match")
    reason = f"{loose} only as the database compares, which may ignore case, accents or trailing spaces"
    return replace(key, strength=1 - orphans / rows, orphans=orphans, reasons=(reason,))


def _tables(plan: Plan, opener: Opener) -> Iterator[tuple[TableName, Connection, TableChoice]]:
    source = plan.source
    if plan.tables:
        yield from ((choice.table, opener.connection(), choice) for choice in plan.tables)
        return
    several = source.kind == "file" and not Path(source.location).is_file() and not is_delta(source.location)
    if several:
        refuse_logged_tables(source.location)
    sources: list[Source] = [source_at(str(p)) for p in data_files(source.location)[1]] if several else [source]
    for connection in map(opener.connection, sources):
        for entry in (entry for entry in connection.tables() if entry.kind != "view"):
            name = (
                TableName(entry.table.name, connection.source.name) if several and entry.kind != "file" else entry.table
            )
            yield name, connection, TableChoice(entry.table)


def _facts(table: TableName, engine: Engine, column: Column, position: int) -> Facts:
    nulls = engine.nulls(column.name)
    distinct = engine.cardinality(column.name).distinct
    span = None
    if distinct and column.kind in (Kind.INTEGER, Kind.DECIMAL):
        low, high = engine.at_ranks(column.name, [0, engine.rows - nulls - 1])
        span = int(low), int(high)
    return Facts(table, column, position, engine.rows, nulls, distinct, span)


def ends(found: Relationship) -> tuple[str, str]:
    return f"{found.child}.{','.join(found.child_columns)}", f"{found.parent}.{','.join(found.parent_columns)}"


def verdict(found: Relationship) -> str:
    return "declared" if found.declared else "likely" if found.is_likely else "possible"


def orphans_of(key: Relationship) -> Link:
    reference = Superset(TableChoice(key.parent, key.parent_columns))
    return Link(FoundIn(key.child_columns, reference, negated=True), key.orphans)


REASONS_COLUMN = 5  # of the grid below


def relationships_grid(relationships: Sequence[Relationship]) -> Grid:
    rows = tuple(
        (*ends(r), verdict(r), Share(r.strength, 1, rounded=True), r.orphans, "; ".join(r.reasons))
        for r in relationships
    )
    return Grid(("From", "To", "Verdict", "Strength", "Orphan rows", "Reasons"), rows)
