"""A few of a column's values that stand for all its rows, leaving out blanks and placeholders."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.flaws import placeholders
from workbench.conditions.values import Values
from workbench.model.control import Skipped
from workbench.model.report import Column
from workbench.model.results import ValueCount
from workbench.model.values import Kind
from workbench.profiles.values import SHORT_LIST
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded
from workbench.tables.engine import Engine
from workbench.tables.memory.column import listed, top

_RARER_VALUES = 200
_MOST_TO_SORT = 5_000
_MOST_TO_SORT_IF_HINTED = 100_000
_LONGEST_TEXT = 2_000


@dataclass(frozen=True)
class Sample:
    """Distinct texts, and how many of the column's rows each stands for."""

    texts: pa.Array
    rows: npt.NDArray[np.float64]


def sample_of(engine: Engine, column: Column, is_hinted: bool) -> Sample:
    """The commonest values with their exact counts, and others that share the remaining rows.

    The commonest alone would mislead: junk repeats, where good e-mail addresses do not.
    """
    commonest, others = _values(engine, column.name, _MOST_TO_SORT_IF_HINTED if is_hinted else _MOST_TO_SORT)
    rows = {item.value: float(item.count) for item in commonest}
    remaining = engine.rows - engine.nulls(column.name) - sum(rows.values())
    rarer = [item for item in others if item.value not in rows]
    total = sum(item.count for item in rarer)
    rows |= {item.value: item.count * remaining / total for item in rarer}
    texts = pa.array([text[:_LONGEST_TEXT] for text in rows], TEXT)
    as_text = Column(column.name, Kind.TEXT, "", parses_as=column.parses_as)
    filled = ~placeholders(Values(as_text, Encoded.of(np.arange(len(texts), dtype=np.int32), texts)))
    filled &= np.array([bool(text.strip()) for text in rows], bool)
    return Sample(texts.filter(filled), np.array(list(rows.values()))[filled])


def _values(engine: Engine, name: str, most: int) -> tuple[list[ValueCount], list[ValueCount]]:
    """The commonest, and others at even steps through the sorted values, which no order of rows or engine changes.

    With more than `most` values, sorting would take too long, and the others are the first that the engine has.
    """
    if engine.cardinality(name).distinct <= most:
        with suppress(Skipped):
            encoded = engine.distinct(name).encoded
            values, counts = encoded.values, encoded.counts
            order = to_numpy(pc.sort_indices(values))
            steps = np.linspace(0, len(order) - 1, min(len(order), _RARER_VALUES)).round().astype(np.int64)
            return listed(values, counts, top(values, counts, SHORT_LIST)), listed(values, counts, order[steps])
    return engine.commonest(name, SHORT_LIST), engine.first_values(name, _RARER_VALUES)
