"""A SQLite table's demands. Its constraints are tested by inserting the rows into a private copy of the table."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from workbench.conditions.measuring import Scale
from workbench.model.values import Kind
from workbench.structure.fit import column_types as types
from workbench.structure.fit.demands import Demands, Filling, Names, Reference, Slot
from workbench.structure.fit.load import Load, Offer
from workbench.structure.fit.parents import Arriving, refuse_orphans
from workbench.structure.fit.source import Positions
from workbench.structure.fit.target import NOT_A_TABLE, TRIGGER, UNKNOWN_COLUMN, CatalogRow, Target

_SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name = :name COLLATE NOCASE AND sql IS NOT NULL"
_COLUMNS = 'SELECT name, type, "notnull" AS required, dflt_value, pk, hidden FROM pragma_table_xinfo(:name)'
_FOREIGN_KEYS = 'SELECT id, "table" AS parent, "from" AS own, "to" AS theirs FROM pragma_foreign_key_list(:name)'
_BATCH_ROWS = 10_000
_INTEGER = types.Integer.of(64, takes_truths=True)
_REAL = types.Floating(takes_infinity=True)


@dataclass(frozen=True)
class _Numeric(types.ColumnType):
    """SQLite keeps a decimal as a 64-bit integer if it can, and otherwise as a double."""

    scale = Scale.NUMBER

    def admit(self, cell: types.Cell) -> str:
        try:
            return _INTEGER.admit(cell)
        except types.DoesNotFit:
            return _REAL.admit(cell)


@dataclass(frozen=True)
class _Anything(types.Text):
    """A column without affinity keeps whatever it is given."""

    other_kinds = (Kind.BINARY, Kind.NESTED, Kind.OTHER)


@dataclass(frozen=True)
class _UnknownName(_Anything):
    """A type such as STRING or JSON has numeric affinity, so a text that looks like a number is stored as one."""

    def admit(self, cell: types.Cell) -> str:
        text = cell.written.strip()
        if re.fullmatch(types.NUMBER, text):
            stored = _as_number(_Numeric().admit(types.Cell(cell.kind, cell.written, text)))
            if cell.kind is Kind.TEXT and str(stored) != cell.written:
                raise types.DoesNotFit("would be stored as a number, and its spelling would change")
        return cell.written


@dataclass(frozen=True)
class _WrittenMoment(types.Moment):
    """It is stored and compared as text, so one that is in ISO form already is loaded as it is written."""

    def admit(self, cell: types.Cell) -> str:
        admitted = super().admit(cell)
        return cell.written if cell.written == cell.meant else admitted


@dataclass(frozen=True)
class _WrittenClock(types.Clock):
    def admit(self, cell: types.Cell) -> str:
        admitted = super().admit(cell)
        return cell.written if cell.written == cell.meant else admitted


def _checked_type(declared: str) -> types.ColumnType:
    """By SQLite's rules of affinity, and then by the names that people give to dates and booleans."""
    if "int" in declared:
        return _INTEGER
    if re.search("char|clob|text", declared):
        return types.Text()
    if "blob" in declared or not declared:
        return _Anything()
    if re.search("real|floa|doub", declared):
        return _REAL
    named: dict[str, types.ColumnType] = {
        "boolean": types.Boolean(),
        "bool": types.Boolean(),
        "date": _WrittenMoment(),
        "datetime": _WrittenMoment(9, types.Zones.KEPT),
        "timestamp": _WrittenMoment(9, types.Zones.KEPT),
        "time": _WrittenClock(9),
        "decimal": _Numeric(),
        "numeric": _Numeric(),
    }
    return named.get(declared.partition("(")[0].strip(), _UnknownName())


def _binder(slot: Slot, offer: Offer) -> Callable[[str], object]:
    """From an admitted text to what a loader would bind."""
    kind = offer.source.kind
    if kind is Kind.BINARY:
        return lambda text: bytes.fromhex(text.removeprefix("0x"))
    if isinstance(slot.type, types.Integer | types.Floating | types.Boolean | _Numeric):
        return _as_number
    if isinstance(slot.type, _Anything) and kind.is_number:
        return lambda text: _as_number(text) if re.fullmatch(types.NUMBER, text) else text
    return str


def _as_number(text: str) -> int | float:
    is_integer = re.fullmatch(r"-?[0-9]{1,19}", text) and _INTEGER.low <= int(text) <= _INTEGER.high
    return int(text) if is_integer else float(text)


class SQLite(Target):
    ignores_case_of_names = True

    def demands(self) -> Demands:
        demands = Demands()
        self._statements = []
        for kind, name, sql in self.read(_SCHEMA):
            if kind == "trigger":
                demands.cannot_check(f'Trigger "{name}"', TRIGGER)
            elif re.match(r"CREATE (TABLE|(UNIQUE )?INDEX) ", sql):
                self._statements.append(sql)
            else:
                demands.cannot_check(f'"{name}"', NOT_A_TABLE)
        columns = self.read(_COLUMNS)
        has_key_index = self.read("SELECT 1 FROM pragma_index_list(:name) WHERE origin = 'pk'")
        for column in columns:
            declared = column.type.lower()
            slot = Slot(column.name, declared, _checked_type(declared), bool(column.required))
            if column.pk and not has_key_index:  # the row id, in which a null would become the next number
                slot = replace(slot, required=True, filling=Filling.COUNTER)
            elif column.hidden or column.dflt_value is not None:
                slot = replace(slot, writable=not column.hidden, filling=Filling.FORMULA)
            demands.slots.append(slot)
        for _, parts in groupby(self.read(_FOREIGN_KEYS), key=lambda part: part.id):
            self._add_foreign_key(list(parts), demands)
        if any("(" in slot.type_name for slot in demands.slots):
            demands.remark = "SQLite enforces no declared lengths or decimals."
        return demands

    def _add_foreign_key(self, parts: list[CatalogRow], demands: Demands) -> None:
        parent = parts[0].parent
        title = f'Foreign key to "{parent}"'
        theirs = [part.theirs for part in parts]
        if None in theirs:
            key = self.read("SELECT name FROM pragma_table_info(:parent) WHERE pk ORDER BY pk", parent=parent)
            theirs = [name for (name,) in key]
        if len(theirs) != len(parts):
            demands.cannot_check(title, "That table has no such key.")
            return
        table = self.table if parent.casefold() == self.name.casefold() else self.qualified(self.schema, parent)
        own = tuple(part.own for part in parts)
        demands.add_reference(Reference(title, own, table, tuple(map(self.quoted, theirs))), self.table)

    def check_constraints(self, load: Load, arriving: Arriving) -> None:
        if load.unknown:
            load.cannot_check("The table's constraints", UNKNOWN_COLUMN.format(min(load.unknown)))
        elif self._statements:
            try:
                copy = sqlite3.connect("", isolation_level=None)  # a temporary database
                with closing(copy), self.session.job.cancellation.interrupting(copy.interrupt):
                    self._fill(copy, load.demands)
                    self._insert(copy, load)
            except sqlite3.Error:  # its text may quote a value, so it is not passed on
                load.cannot_check("The table's constraints", "They could not be tried on a private copy of the table.")
        for reference in load.demands.references:
            try:
                self._check_reference(reference, load, arriving)
            except sqlite3.Error as error:
                load.cannot_check(reference.title, f"The other table could not be read: {error}.")

    def _fill(self, copy: sqlite3.Connection, demands: Demands) -> None:
        """Makes the table, with the existing rows if a new one could collide with them."""
        original = self.session.driver_connection
        copy.execute("PRAGMA foreign_keys = OFF")
        copy.execute("BEGIN")
        for statement in sorted(self._statements, key=lambda sql: not sql.startswith("CREATE TABLE")):
            copy.execute(statement)
        if re.search(r"(?i)unique|primary", " ".join(self._statements)):
            names = tuple(slot.name for slot in demands.slots if slot.writable)
            copy.execute("PRAGMA ignore_check_constraints = ON")
            existing = original.execute(f"SELECT {', '.join(map(self.quoted, names))} FROM {self.table}")
            copy.executemany(self._insertion(names), existing)
            copy.execute("PRAGMA ignore_check_constraints = OFF")
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchall():
            copy.execute("DELETE FROM sqlite_sequence")
            counters = original.execute("SELECT name, seq FROM sqlite_sequence")
            copy.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", counters)

    def _insertion(self, names: Names) -> str:
        """OR ABORT overrules an ON CONFLICT clause, which would drop or replace a row without a word."""
        columns = ", ".join(map(self.quoted, names))
        return f"INSERT OR ABORT INTO {self.quoted(self.name)} ({columns}) VALUES ({', '.join('?' * len(names))})"

    def _bound(self, names: Names, rows: Positions, load: Load) -> Iterator[list[object]]:
        binders = [_binder(load.demands.slot(name), load.offers[name]) for name in names]
        for start in range(0, len(rows), _BATCH_ROWS):
            self.session.job.cancellation.check()
            for row in load.admitted(names, rows[start : start + _BATCH_ROWS]):
                yield [None if text is None else bind(text) for bind, text in zip(binders, row, strict=True)]

    def _insert(self, copy: sqlite3.Connection, load: Load) -> None:
        names = tuple(load.offers)
        statement = self._insertion(names)
        rows = np.flatnonzero(~load.failing)
        refused: dict[str, list[int]] = defaultdict(list)
        for row, values in zip(rows.tolist(), self._bound(names, rows, load), strict=True):
            try:
                copy.execute(statement, values)
            except sqlite3.IntegrityError as error:
                refused[str(error)].append(row)
            except sqlite3.OperationalError as error:
                if not re.match("malformed JSON|integer overflow", str(error)):  # others are no fault of the row
                    raise
                refused[str(error)].append(row)
        for message, positions in refused.items():
            columns = tuple(name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?![\w.])", message))
            load.refuse(columns, "constraint", f"is refused: {message}", np.isin(np.arange(load.rows), positions))

    def _check_reference(self, reference: Reference, load: Load, arriving: Arriving) -> None:
        names = reference.columns
        for slot in map(load.demands.slot, names):
            if slot.name not in load.offers and slot.filling is Filling.NULL:
                return
        if unknown := [name for name in names if name not in load.offers or name in load.unknown]:
            load.cannot_check(reference.title, UNKNOWN_COLUMN.format(unknown[0]))
            return
        groups = load.groups(names, load.usable(names))
        equal = " AND ".join(f"parent.{name} = ?" for name in reference.parent_columns)
        query = f"SELECT 1 FROM {reference.parent} AS parent WHERE {equal}"
        orphans = [
            group
            for group, values in enumerate(self._bound(names, groups.firsts, load))
            if None not in values and not self.session.driver_connection.execute(query, values).fetchone()
        ]
        refuse_orphans(reference, names, groups, orphans, load, arriving)
