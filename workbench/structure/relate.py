"""Likely foreign keys among the tables of a source, or the files of a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from workbench.conditions import FoundIn
from workbench.model.conditions import Link
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import KeptKey, Plan
from workbench.model.report import LIKELY, Column, Relationship
from workbench.model.scope import Scope
from workbench.model.selection import Source, Superset, TableChoice, TableName
from workbench.sources import source_at
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.files.lakes import is_delta
from workbench.sources.files.listing import data_files, refuse_logged_tables
from workbench.structure.discovery import discover
from workbench.structure.key_facts import Facts, can_take_part, measure, overlap_in_memory
from workbench.structure.key_names import ColumnName, TableWords, column_names
from workbench.structure.keys import Ends, ends_of, names_of
from workbench.tables.engine import Engine
from workbench.tables.inclusion import Overlap, Side
from workbench.tables.opener import Opener


def relate(plan: Plan, opener: Opener, job: Job) -> tuple[list[Relationship], list[str]]:
    """Finds the keys, best first, and says which tables could not be read.

    Tables are read whole; a plan with none means all. The plan's kept keys stay likely even if nothing suggests them
    any more. Views take no part.
    """
    survey = _Survey(opener, job)
    declared: list[Ends] = []
    problems = []
    for name, connection, choice in _tables(plan, opener):
        job.say(f"Reading {name}")
        try:
            survey.read(name, connection, choice)
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            problems.append(f"{name} was left out. {error}")
            continue
        declared += [(name, k.columns, k.parent, k.parent_columns) for k in connection.foreign_keys(choice.table)]
    found: dict[Ends, Relationship] = {}
    for key in (key for key in declared if key[2] in survey.places):
        exact, rows = survey.counted(key)
        enforced = _as_enforced(survey.places[key[0]][0], exact, rows)
        found[key] = replace(enforced, declared=True, score=1.0, reasons=("declared", *enforced.reasons))
    referring = {(child, name) for child, names, _, _ in declared for name in names}
    settled = {facts for place, facts in survey.columns.items() if place in referring}
    reverses = {(parent, theirs, child, names) for child, names, parent, theirs in declared}
    for guess in discover(list(survey.columns.values()), survey.compare, settled):
        if (key := ends_of(guess)) not in reverses:
            found[key] = guess
    found = _with_kept(found, plan.kept_keys, declared, survey)
    return sorted(found.values(), key=lambda r: (-r.score, not r.declared, str(r.child), r.child_columns)), problems


def _with_kept(
    found: dict[Ends, Relationship], kept_keys: Sequence[KeptKey], declared: Sequence[Ends], survey: "_Survey"
) -> dict[Ends, Relationship]:
    """A kept key displaces any other likely parent of its columns, and gives way only to a declared key."""
    declared_children = {key[:2] for key in declared}
    excused: dict[Ends, int] = {}
    for kept in kept_keys:
        key = kept.child, kept.key.columns, kept.key.parent, kept.key.parent_columns
        if survey.has(key) and key[:2] not in declared_children:
            excused[key] = kept.excused
    taken = {key[:2] for key in excused}
    others = {
        key: guess for key, guess in found.items() if key in excused or key[:2] not in taken or not guess.is_likely
    }
    return others | {key: _kept(found.get(key) or survey.counted(key)[0], rows) for key, rows in excused.items()}


def _kept(key: Relationship, excused: int) -> Relationship:
    reasons = key.reasons if key.is_likely else (*key.reasons, "it was likely or accepted before")
    return replace(key, score=max(key.score, LIKELY), reasons=reasons, established=key.orphans > excused)


class _Survey:
    """Reads each table once, and keeps only the distinct values of the columns that could be keys."""

    def __init__(self, opener: Opener, job: Job) -> None:
        self.columns: dict[tuple[TableName, str], Facts] = {}
        self.places: dict[TableName, tuple[Connection, TableChoice]] = {}
        self._names: dict[TableName, set[str]] = {}
        self._opener = opener
        self._job = job
        self._room = opener.memory // 4
        self._reopened = lru_cache(4)(self._reopen)

    def read(self, name: TableName, connection: Connection, choice: TableChoice) -> None:
        typed = connection.typed_columns(choice)
        wanted = [declared.name for declared, words in _with_names(typed) if can_take_part(declared, words)]
        table = self._opener.open(connection, choice, wanted or None, Scope())
        table_words = TableWords.of(name.name)
        read = {column.name: column for column in table.columns}
        measured = {}
        for position, (declared, words) in enumerate(_with_names(typed or table.columns)):
            if (column := read.get(declared.name)) and can_take_part(column, words):
                measured[name, declared.name] = facts = Facts(
                    name, table_words, column, words, position, table.rows, 0, 0
                )
                measure(facts, table.engine, self._room)
                self._room -= facts.held.size if facts.held else 0
        self.columns |= measured
        self.places[name] = connection, choice
        self._names[name] = {column.name for column in typed or table.columns}

    def has(self, key: Ends) -> bool:
        return all(table in self._names and self._names[table].issuperset(names) for table, names in (key[:2], key[2:]))

    def compare(self, child: Facts, parent: Facts) -> Overlap:
        return self._overlap((child.table, (child.column.name,), parent.table, (parent.column.name,)))

    def counted(self, key: Ends) -> tuple[Relationship, int]:
        """The key with its orphans counted, and the number of the child's rows that have a value."""
        overlap = self._overlap(key)
        return Relationship(*key, 1 - overlap.missing_rows / (overlap.rows or 1), overlap.missing_rows, 0), overlap.rows

    def _overlap(self, key: Ends) -> Overlap:
        child, names, parent, theirs = key
        self._job.cancellation.check()
        first, second = self.columns.get((child, names[0])), self.columns.get((parent, theirs[0]))
        if first and not first.distinct:
            return Overlap(0, 0, 0, 0, 0, ())
        if len(names) == 1 and first and second and (overlap := overlap_in_memory(first, second)):
            return overlap
        self._job.say(f"Looking up {child}.{', '.join(names)} in {parent}")
        sides = Side(self._reopened(child, names), names), Side(self._reopened(parent, theirs), theirs)
        return self._opener.comparer.overlap(*sides, 0)

    def _reopen(self, name: TableName, columns: tuple[str, ...]) -> Engine:
        connection, choice = self.places[name]
        return self._opener.open(connection, choice, columns, Scope(), self._opener.in_place(connection)).engine


def _with_names(columns: Sequence[Column]) -> Iterator[tuple[Column, ColumnName]]:
    return zip(columns, column_names([column.name for column in columns]), strict=True)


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
        connection = opener.connection()
        views = set() if source.is_files else {entry.table for entry in connection.tables() if entry.kind == "view"}
        yield from ((choice.table, connection, choice) for choice in plan.tables if choice.table not in views)
        return
    several = source.kind == "file" and not Path(source.location).is_file() and not is_delta(source.location)
    if several:
        refuse_logged_tables(source.location)
    sources: list[Source] = [source_at(str(p)) for p in data_files(source.location)[1]] if several else [source]
    for connection in map(opener.connection, sources):
        for entry in (entry for entry in connection.tables() if entry.kind != "view" and not entry.is_elsewhere):
            name = (
                TableName(entry.table.name, connection.source.name) if several and entry.kind != "file" else entry.table
            )
            yield name, connection, TableChoice(entry.table)


def ends(found: Relationship) -> tuple[str, str]:
    return names_of(ends_of(found))


def orphans_of(key: Relationship) -> Link:
    reference = Superset(TableChoice(key.parent, key.parent_columns))
    return Link(FoundIn(key.child_columns, reference, negated=True), key.orphans)
