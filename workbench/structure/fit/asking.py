"""Letting the target judge values itself, with SELECTs over rows that are bound as one JSON text."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

import sqlalchemy as sa

from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.structure.fit.demands import Check, Filling, Key, Names, Reference, Slot, ValueDemand
from workbench.structure.fit.load import Groups, Load, TextRow
from workbench.structure.fit.parents import Arriving, refuse_orphans
from workbench.structure.fit.target import UNKNOWN_COLUMN, Target

PARAMETER = "\0"  # stands for the bound rows, as no name or definition can hold it
NEW_ROWS = "workbench_new"
POSITION = "workbench_position"
MOST_ERRORS = 500
_BATCH_ROWS = 20_000
_BATCH_CHARACTERS = 200_000  # far below the smallest usual limit on a statement
_TOO_MANY_ERRORS = f"After {MOST_ERRORS} values that it refused with an error, the target was not asked about the rest."


class BadValue(WorkbenchError):
    """A query failed because of a value that it was given."""


@dataclass(frozen=True)
class Sent:
    """The distinct rows that a constraint is tested on, and the FROM clause in which they have the table's columns."""

    names: Names
    groups: Groups
    rows: list[TextRow]
    source: str


def batches(rows: Sequence[TextRow]) -> Iterator[range]:
    start = characters = 0
    for at, row in enumerate(rows):
        characters += sum(len(text) for text in row if text)
        if at > start and (at - start == _BATCH_ROWS or characters > _BATCH_CHARACTERS):
            yield range(start, at)
            start = at
            characters = sum(len(text) for text in row if text)
    if rows:
        yield range(start, len(rows))


class AskedTarget(Target):
    placeholder: ClassVar[str] = "%s"

    @abstractmethod
    def unpacked(self, width: int) -> str:
        """A SELECT of POSITION, from 0, and of the texts c0, c1 and so on, out of PARAMETER."""

    @abstractmethod
    def is_about_a_value(self, error: BaseException) -> bool: ...

    @abstractmethod
    def counter_doubt(self, slot: Slot, rows: int) -> str:
        """Why the column's counter might not give this many new numbers. Empty if it would."""

    @property
    def stored_rows(self) -> str:
        """The rows that the table's keys cover."""
        return self.table

    def raise_for_warnings(self) -> None:
        """For a database whose SELECT only warns of what its INSERT refuses."""

    def ask(self, query: str, rows: Sequence[TextRow]) -> Sequence[Any]:
        if self.placeholder == "%s":
            query = query.replace("%", "%%")
        query = query.replace(PARAMETER, self.placeholder)
        with self.session.querying("The target could not be asked."):
            try:
                answer = self.session.connection.exec_driver_sql(query, (json.dumps(rows, ensure_ascii=False),)).all()
            except (sa.exc.DBAPIError, UnicodeError) as error:
                if self.is_about_a_value(getattr(error, "orig", error)):
                    raise BadValue("The target refused a value while it was being asked.") from None
                raise
            self.raise_for_warnings()
            return answer

    def failing(self, query: str, rows: Sequence[TextRow]) -> tuple[list[int], str]:
        """The positions that the query selects or fails on. A batch that fails is halved until the value is found."""
        positions: list[int] = []
        errors = 0
        waiting = list(batches(rows))[::-1]
        try:
            self.ask(query, [])  # if this fails, no value is to blame
            while waiting and errors < MOST_ERRORS:
                batch = waiting.pop()
                try:
                    positions += [batch[at] for (at,) in self.ask(query, rows[batch.start : batch.stop])]
                except BadValue:
                    if len(batch) == 1:
                        positions.append(batch.start)
                        errors += 1
                    else:
                        waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            return positions, str(error)
        return positions, _TOO_MANY_ERRORS if waiting else ""

    def refused_values(self, demand: ValueDemand, values: Sequence[str]) -> tuple[list[int], str]:
        source = f"(SELECT {POSITION}, c0 AS value FROM ({self.unpacked(1)}) AS sent) AS {NEW_ROWS}"
        query = f"SELECT {POSITION} FROM {source} WHERE ({demand.sql}) IS NOT TRUE"
        return self.failing(query, [(value,) for value in values])

    def check_constraints(self, load: Load, arriving: Arriving) -> None:
        demands = load.demands
        for slot in demands.slots:
            if slot.name not in load.offers and slot.name not in load.unknown:
                title = f'The value that the table gives "{slot.name}"'
                with self._attempting(title, load):
                    self._check_filling(slot, title, load)
        for check in demands.checks:
            with self._attempting(check.title, load):
                self._check(check, load)
        for key in demands.keys:
            with self._attempting(key.title, load):
                self._check_key(key, load)
        for reference in demands.references:
            with self._attempting(reference.title, load):
                self._check_reference(reference, load, arriving)

    @contextmanager
    def _attempting(self, title: str, load: Load) -> Iterator[None]:
        """A test that cannot be made is named as unchecked, and the others go on."""
        self.session.job.say(f"Checking: {title}")
        try:
            yield
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            load.cannot_check(title, str(error))

    def _check_filling(self, slot: Slot, title: str, load: Load) -> None:
        if slot.filling is Filling.COUNTER:
            with self.session.querying("Its counter could not be read."):
                doubt = self.counter_doubt(slot, load.rows)
            if doubt:
                load.cannot_check(title, doubt)
        elif slot.filling is Filling.FORMULA:
            self._check(Check(title, (slot.name, *slot.inputs), self.fills_well(slot)), load)

    def fills_well(self, slot: Slot) -> str:
        """SQL that works out the column's default or generated value, and is false if the column would refuse it."""
        tests = [f"length(CAST({self.quoted(slot.name)} AS text)) >= 0"]
        if slot.required:
            tests.append(f"{self.quoted(slot.name)} IS NOT NULL")
        if most := getattr(slot.type, "most_characters", None):  # a cast would cut the text short
            tests.append(f"length(CAST({slot.formula} AS text)) <= {most}")
        return " AND ".join(tests)

    def _sent(self, columns: Names, load: Load) -> Sent:
        """Raises WorkbenchError if it is not known what one of the columns would hold."""
        slots = [load.demands.slot(name) for name in dict.fromkeys(columns)]
        computed = [slot for slot in slots if slot.inputs and slot.name not in load.offers]
        inputs = [load.demands.slot(name) for slot in computed for name in slot.inputs]
        plain = [slot for slot in dict.fromkeys(slots + inputs) if slot not in computed]
        names = tuple(slot.name for slot in plain if slot.name in load.offers)
        values = [POSITION]
        for slot in plain:
            if slot.name in names:
                value = f"c{names.index(slot.name)}"
            elif slot.filling in (Filling.NULL, Filling.FORMULA) and not slot.inputs:
                value = slot.formula or "NULL"
            else:
                raise WorkbenchError(UNKNOWN_COLUMN.format(slot.name))
            values.append(self._typed(slot, value, load))
        source = f"(SELECT {', '.join(values)} FROM ({self.unpacked(len(names))}) AS sent) AS {NEW_ROWS}"
        if computed:
            formulas = ", ".join(self._typed(slot, slot.formula, load) for slot in computed)
            source = f"(SELECT {NEW_ROWS}.*, {formulas} FROM {source}) AS {NEW_ROWS}"
        groups = load.groups(names, load.usable(names))
        return Sent(names, groups, load.admitted(names, groups.firsts), source)

    def _typed(self, slot: Slot, value: str, load: Load) -> str:
        if slot.name in load.unknown or (slot.type is None and slot.filling is Filling.FORMULA):
            raise WorkbenchError(UNKNOWN_COLUMN.format(slot.name))
        return f"{self.typed(slot, value, is_sent=slot.name in load.offers)} AS {self.quoted(slot.name)}"

    def typed(self, slot: Slot, value: str, is_sent: bool) -> str:
        """`value` is a text that we sent, or else the table's own formula."""
        return slot.cast.replace("{}", value, 1)

    def _refuse_where(self, test: str, sent: Sent, title: str, problem: str, load: Load) -> None:
        failing, doubt = self.failing(f"SELECT {POSITION} FROM {sent.source} WHERE {test}", sent.rows)
        load.refuse(sent.names, title, problem, sent.groups.rows(failing))
        if doubt:
            load.cannot_check(title, doubt)

    def _check(self, check: Check, load: Load) -> None:
        sent = self._sent(check.columns, load)
        self._refuse_where(f"NOT ({check.sql})", sent, check.title, "is refused by the table's definition", load)

    def _check_reference(self, reference: Reference, load: Load, arriving: Arriving) -> None:
        ours = [f"{NEW_ROWS}.{self.quoted(name)}" for name in reference.columns]
        equal = (f"parent.{theirs} = {value}" for theirs, value in zip(reference.parent_columns, ours, strict=True))
        tests = [f"{value} IS NOT NULL" for value in ours]
        tests.append(f"NOT EXISTS (SELECT 1 FROM {reference.parent} AS parent WHERE {' AND '.join(equal)})")
        sent = self._sent(reference.columns, load)
        lacking, doubt = self.failing(f"SELECT {POSITION} FROM {sent.source} WHERE {' AND '.join(tests)}", sent.rows)
        refuse_orphans(reference, sent.names, sent.groups, lacking, load, arriving)
        if doubt:
            load.cannot_check(reference.title, doubt)

    def _check_key(self, key: Key, load: Load) -> None:
        for slot in map(load.demands.slot, key.columns):
            is_always_new = slot.filling in (Filling.COUNTER, Filling.RANDOM) and slot.name not in load.offers
            if is_always_new and slot.name not in load.unknown and self.quoted(slot.name) in key.parts:
                return
        sent = self._sent(key.columns, load)
        first_of, taken = self.collisions(key, sent, load)
        later = [group for group, first in first_of.items() if first != group]
        repeats = sent.groups.rows(later) | (sent.groups.rows(list(first_of)) & sent.groups.repeats())
        present = sent.groups.rows(taken)
        load.refuse(sent.names, key.title, "repeats an earlier row's value", repeats & ~present)
        load.refuse(sent.names, key.title, "is in the table already", present)

    def keyed_rows(self, key: Key, sent: Sent) -> str:
        """A FROM clause with POSITION and the key's parts, for the sent rows that the key applies to."""
        parts = ", ".join(f"{part} AS workbench_k{at}" for at, part in enumerate(key.parts))
        tests = [key.where] if key.nulls_are_equal else [key.where, *(f"({part}) IS NOT NULL" for part in key.parts)]
        return f"(SELECT {POSITION}, {parts} FROM {sent.source} WHERE ({') AND ('.join(tests)})) AS workbench_keys"

    def is_taken(self, key: Key) -> str:
        """SQL for whether the table has the key of a row of `keyed_rows`."""
        tests = [key.where]
        for at, part in enumerate(key.parts):
            new = f"workbench_keys.workbench_k{at}"
            both_null = f" OR (({part}) IS NULL AND {new} IS NULL)" if key.nulls_are_equal else ""
            tests.append(f"({part}) = {new}{both_null}")
        return f"EXISTS (SELECT 1 FROM {self.stored_rows} WHERE ({') AND ('.join(tests)}))"

    def collisions(self, key: Key, sent: Sent, load: Load) -> tuple[dict[int, int], list[int]]:
        """For each sent row that the key applies to, the first that equals it; and those that the table has."""
        parts = ", ".join(f"workbench_k{at}" for at in range(len(key.parts)))
        first = f"min({POSITION}) OVER (PARTITION BY {parts})"
        query = f"SELECT {POSITION}, {first}, {self.is_taken(key)} FROM {self.keyed_rows(key, sent)}"
        answer = self.ask(query, sent.rows)
        return {at: first for at, first, _ in answer}, [at for at, _, is_taken in answer if is_taken]

    def highest(self, slot: Slot) -> int | None:
        (highest,) = self.row(f"SELECT max({self.quoted(slot.name)}) FROM {self.table}")
        return None if highest is None else int(highest)


def range_doubt(first: int, last: int, highest: int | None, most: int) -> str:
    """Why a counter's numbers from `first` to `last` might be refused, in a column that now goes up to `highest`."""
    if last > most:
        return "Its counter would run out of numbers."
    if highest is not None and first <= highest:
        return "Its counter is behind the numbers in the table, so its next ones may be taken."
    return ""
