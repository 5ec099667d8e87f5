"""The rows of a finding."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import numpy.typing as npt

from workbench.conditions.base import Evaluator, Names, RowTest, Table
from workbench.conditions.truth import FALSE, TRUE, Truth
from workbench.conditions.values import Chunk
from workbench.model.conditions import Wording


@dataclass(frozen=True)
class Flagged(RowTest):
    """The cells of the last column to which a finding of this kind objects. The other columns are its evidence.

    It quotes no value, since the finding is sought anew in the table that is tested.
    """

    test = "flagged"

    kind: str
    columns: tuple[str, ...]
    among: tuple[str, ...] = ()  # the columns that were profiled, if the finding spans columns and those were not all

    def validate(self) -> None:
        if not self.columns:
            raise ValueError(f'a "{self.test}" test needs a column')

    def own_columns(self) -> Names:
        return self.columns

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, columns=tuple(map(rename, self.columns)), among=tuple(map(rename, self.among)))

    def describe(self, wording: Wording) -> str:
        have = "must have" if wording.must else "has"
        return f'{self.columns[-1]} {have} the finding "{self.kind.replace("-", " ")}"'

    def bind(self, table: Table) -> Evaluator:
        return table.flagged(self.kind, self.columns, self.among).bind(table)


class AtRows(RowTest):
    """Rows of one table in memory, by their positions. It is never saved."""

    def __init__(self, positions: npt.NDArray[np.int64]) -> None:
        self.positions = positions

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return self

    def describe(self, wording: Wording) -> str:
        return "the row is one of those found"

    def bind(self, table: Table) -> Evaluator:
        def evaluate(chunk: Chunk) -> Truth:
            truth = np.full(chunk.rows, FALSE)
            truth[self.positions] = TRUE
            return truth

        return evaluate
