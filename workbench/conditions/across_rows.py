"""Tests that look beyond the row: at the other rows, or at another table. They go by the whole value as written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.base import Evaluator, Names, Negatable, Offer, RowTest, Table
from workbench.conditions.truth import Truth, truth_of
from workbench.conditions.values import Chunk, Flags, Values, shortened
from workbench.model.conditions import Wording
from workbench.model.results import Row
from workbench.model.selection import Superset
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, to_numpy

_NULL, _JOINER = "\U0010fffe", "\U0010ffff"  # no text holds these non-characters
_MOST_TO_NAME = 4


def _keys_of(rows: Iterable[Row]) -> pa.Array:
    return pa.array([_JOINER.join(_NULL if text is None else text for text in row) for row in rows], TEXT)


@dataclass(frozen=True)
class OfColumns(Negatable, RowTest):
    columns: tuple[str, ...]

    def validate(self) -> None:
        if not self.columns:
            raise ValueError(f'a "{self.test}" test needs a column')

    def own_columns(self) -> Names:
        return self.columns

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, columns=tuple(map(rename, self.columns)))

    @property
    def subject(self) -> str:
        if len(self.columns) == 1:
            return self.columns[0]
        return f"({', '.join(self.columns)})" if len(self.columns) <= _MOST_TO_NAME else "the row"

    def cells(self, chunk: Chunk) -> list[Values]:
        return [chunk.values[name] for name in self.columns]


def _row_keys(columns: Sequence[Values], ignore_case: bool, as_written: Sequence[bool] = ()) -> pa.Array:
    """Joins each row's values into one key, in the way that `_keys_of` joins a listed combination."""
    parts = []
    for position, values in enumerate(columns):
        texts = values.texts if as_written and as_written[position] else values.whole
        if ignore_case and values.column.kind is Kind.TEXT:
            texts = pc.utf8_lower(texts)
        parts.append(pa.concat_arrays([shortened(texts), pa.array([_NULL], TEXT)]).take(values.encoded.codes))
    return pc.binary_join_element_wise(*parts, pa.scalar(_JOINER, TEXT))


def _listed(keys: pa.Array, wanted: pa.Array) -> Flags:
    return to_numpy(pc.is_in(keys, wanted))


@dataclass(frozen=True)
class Unique(OfColumns):
    test = "unique"
    offers = (Offer("is unique", {"columns": "columns"}),)

    ignore_case: bool = False

    def describe(self, wording: Wording) -> str:
        return f"{self.subject} {self.be(wording)} unique"

    def bind(self, table: Table) -> Evaluator:
        repeated = _keys_of(table.repeats(self.columns, self.ignore_case))

        def evaluate(chunk: Chunk) -> Truth:
            cells = self.cells(chunk)
            unique = ~_listed(_row_keys(cells, self.ignore_case), repeated)
            return truth_of((unique ^ self.negated) & np.any([values.filled for values in cells], axis=0))

        return evaluate


@dataclass(frozen=True)
class Surplus(OfColumns):
    """The row repeats an earlier one in these columns. Here NULL is a value."""

    test = "surplus"
    depends_on_order = True

    ignore_case: bool = False

    def describe(self, wording: Wording) -> str:
        return f"{self.subject} {self.verb(wording, 'repeat', 'repeats', 'does not repeat')} an earlier one"

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def bind(self, table: Table) -> Evaluator:
        if (known := table.surplus_rows(self.columns, self.ignore_case)) is not None:
            return lambda chunk: truth_of(known ^ self.negated)
        repeated = _keys_of(table.repeats(self.columns, self.ignore_case))
        seen: set[str] = set()

        def evaluate(chunk: Chunk) -> Truth:
            keys = _row_keys(self.cells(chunk), self.ignore_case)
            surplus = _listed(keys, repeated).copy()
            for position, key in zip(np.flatnonzero(surplus), keys.filter(surplus).to_pylist(), strict=True):
                surplus[position] = key in seen
                seen.add(key)
            return truth_of(surplus ^ self.negated)

        return evaluate


@dataclass(frozen=True)
class Dissents(OfColumns):
    """The last column differs from the value that is commonest among rows that agree in the others."""

    test = "dissents"

    ignore_case: bool = False

    def validate(self) -> None:
        if len(self.columns) < 2:
            raise ValueError(f'a "{self.test}" test needs at least two columns')

    def describe(self, wording: Wording) -> str:
        differ = self.verb(wording, "differ", "differs", "does not differ")
        return f"{self.columns[-1]} {differ} from the usual one for its {', '.join(self.columns[:-1])}"

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def bind(self, table: Table) -> Evaluator:
        groups = table.dissents(self.columns[:-1], self.columns[-1], self.ignore_case)
        split = _keys_of(group.determinant for group in groups)
        usual = _keys_of((*group.determinant, group.commonest) for group in groups)

        def evaluate(chunk: Chunk) -> Truth:
            cells = self.cells(chunk)
            in_split_group = _listed(_row_keys(cells[:-1], self.ignore_case), split)
            return truth_of((in_split_group & ~_listed(_row_keys(cells, self.ignore_case), usual)) ^ self.negated)

        return evaluate


@dataclass(frozen=True)
class FoundIn(OfColumns):
    test = "found-in"
    offers = (Offer("is found in another table", {"columns": "one column", "reference": "reference"}),)

    reference: Superset
    ignore_case: bool = False

    def validate(self) -> None:
        if not 0 < len(self.columns) == len(self.reference.choice.columns):
            raise ValueError(f'a "{self.test}" test needs as many columns here as in the other table')

    def other_table(self) -> Superset:
        return self.reference

    def describe(self, wording: Wording) -> str:
        choice = self.reference.choice
        source = self.reference.source
        place = f"{source.name} › " if source and source.name != str(choice.table) else ""
        return f"{self.subject} {self.be(wording)} found in {place}{choice.table} ({', '.join(choice.columns)})"

    def needed_values(self) -> tuple[Names, ...]:
        return tuple((name,) for name in self.columns)

    def bind(self, table: Table) -> Evaluator:
        orphans = table.orphans(self.columns, self.reference, self.ignore_case)
        missing = _keys_of(orphans.values)

        def evaluate(chunk: Chunk) -> Truth:
            cells = self.cells(chunk)
            is_found = ~_listed(_row_keys(cells, self.ignore_case, orphans.as_written), missing)
            return truth_of((is_found ^ self.negated) & np.all([values.filled for values in cells], axis=0))

        return evaluate
