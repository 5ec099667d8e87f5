"""What key discovery knows about a column, and how two columns' values are compared in memory."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.report import Column
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.arrow import spell_whole, to_numpy
from workbench.structure.key_names import ColumnName, TableWords
from workbench.tables import stand_ins
from workbench.tables.engine import Engine
from workbench.tables.inclusion import Overlap
from workbench.tables.memory.engine import MemoryEngine

Ints = npt.NDArray[np.int64]
_MOST_FETCHED = 100_000  # distinct values of a column that stays on its server
_LONGEST_KEY = 100  # bytes, on average


@dataclass(frozen=True)
class Held:
    """A column's distinct values, each with its count of rows. Whole numbers are sorted."""

    counts: Ints
    numbers: Ints | None
    written: pa.Array | None

    @cached_property
    def texts(self) -> pa.Array:
        return (pa.array(self.numbers) if self.written is None else self.written).cast(pa.large_string())

    @property
    def size(self) -> int:
        return 2 * self.counts.nbytes + (0 if self.written is None else int(self.written.nbytes))


@dataclass(eq=False)
class Facts:
    table: TableName
    table_words: TableWords
    column: Column
    name: ColumnName
    position: int
    rows: int
    nulls: int
    distinct: int
    span: tuple[int, int] | None = None  # of whole numbers
    held: Held | None = None  # none if the values are too many or too long to keep
    is_prose: bool = False

    @property
    def is_key(self) -> bool:
        return self.distinct == self.rows > 0

    @property
    def is_uuid(self) -> bool:
        return stand_ins.is_uuid(self.column)


def can_take_part(column: Column, name: ColumnName) -> bool:
    if column.kind is Kind.FLOAT:  # pandas writes ids with gaps as floats
        return name.is_firm
    whole = column.kind is Kind.DECIMAL and not column.scale
    return whole or column.kind in (Kind.INTEGER, Kind.TEXT, Kind.DATE, Kind.BINARY)


def measure(facts: Facts, engine: Engine, room: int) -> None:
    """Fills in the counts, and keeps the values if they take no more than `room` bytes."""
    name = facts.column.name
    if not engine.rows:
        return
    facts.nulls = engine.nulls(name)
    facts.distinct = engine.cardinality(name).distinct
    if not facts.distinct:
        return
    held = _held(engine, facts.column) if isinstance(engine, MemoryEngine) or facts.distinct <= _MOST_FETCHED else None
    if held and held.numbers is not None:
        facts.span = int(held.numbers[0]), int(held.numbers[-1])
    elif not held and facts.column.kind in (Kind.INTEGER, Kind.DECIMAL):
        low, high = engine.at_ranks(name, [0, engine.rows - facts.nulls - 1])
        facts.span = int(low), int(high)
    facts.is_prose = held is not None and held.size > (_LONGEST_KEY + 24) * facts.distinct
    if held and held.size <= room and not facts.is_prose:
        facts.held = held


def _held(engine: Engine, column: Column) -> Held:
    written = None
    if isinstance(engine, MemoryEngine):
        encoded = engine.encoded(column.name)
        values = encoded.values
        counts = encoded.counts
        written = encoded.written
    else:
        tallies = list(engine.tallies((column.name,), (False,)))
        values = pa.array([text for tally in tallies for text in tally.texts[0]], pa.large_string())
        counts = np.array([count for tally in tallies for count in tally.counts], np.int64)
    if column.kind.is_number:
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):  # fractions, or too many digits
            numbers = to_numpy(values.cast(pa.int64()))
            order = np.argsort(numbers)
            return Held(counts[order], numbers[order], None if written is None else written.take(order))
    is_text = pa.types.is_string(values.type) or pa.types.is_large_string(values.type)
    return Held(counts, None, values if is_text else pa.array(spell_whole(values), pa.large_string()))


def overlap_in_memory(child: Facts, parent: Facts) -> Overlap | None:
    """Compares the held values.

    It gives None where they are not at hand, or their types need the full rules of an inclusion.
    """
    values, keys = child.held, parent.held
    if not values or not keys:
        return None
    kinds = {child.column.kind, parent.column.kind}
    has_numbers = values.numbers is not None or keys.numbers is not None
    is_text_and_number = has_numbers and Kind.TEXT in kinds
    is_alike = len(kinds) == 1 and child.is_uuid == parent.is_uuid and not child.column.kind.is_number
    if values.numbers is not None and keys.numbers is not None:
        places = np.searchsorted(keys.numbers, values.numbers).clip(max=len(keys.numbers) - 1)
        missing = keys.numbers[places] != values.numbers
    elif is_text_and_number or is_alike:
        missing = ~to_numpy(pc.is_in(values.texts, keys.texts))
    else:
        return None
    lacking = values.counts[missing]
    return Overlap(child.rows - child.nulls, int(lacking.sum()), child.distinct, len(lacking), parent.distinct, ())
