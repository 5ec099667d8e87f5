"""The rows that a database was found to refuse, known by their values."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from workbench.conditions.across_rows import OfColumns
from workbench.conditions.base import Evaluator, Names, Table
from workbench.conditions.truth import Truth, truth_of
from workbench.conditions.values import Chunk, Values
from workbench.model.conditions import Wording
from workbench.model.results import Row


@dataclass(frozen=True)
class Refused(OfColumns):
    """Each of `values` is one combination of the columns' whole values, as a JSON list. Here NULL is a value."""

    test = "refused"

    values: tuple[str, ...] = ()

    @classmethod
    def of(cls, columns: Names, rows: Iterable[Row]) -> Self:
        return cls(columns, tuple(map(json.dumps, rows)))

    def describe(self, wording: Wording) -> str:
        return f"{self.subject} {self.have(wording)} a value that does not fit"

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def bind(self, table: Table) -> Evaluator:
        refused = {tuple(json.loads(text)) for text in self.values}

        def evaluate(chunk: Chunk) -> Truth:
            rows = zip(*map(_by_row, self.cells(chunk)), strict=True)
            return truth_of(np.fromiter(map(refused.__contains__, rows), bool, chunk.rows) ^ self.negated)

        return evaluate


def _by_row(values: Values) -> Iterable[str | None]:
    texts: list[str | None] = [*values.whole.to_pylist(), None]
    return map(texts.__getitem__, values.encoded.codes)
