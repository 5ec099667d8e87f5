"""A value that slipped into the column beside its own, as in "Portland OR" before an empty state."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection, shown
from workbench.checks.findings.columns import Columns, some_of, texts_of
from workbench.model.names import counted
from workbench.model.values import Kind
from workbench.sources.arrow import to_numpy
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import RowIds

KIND = "slipped-value"
_LEAST_USES = 3  # of a value in its own column
_MOST_AT_HOME = 0.2  # of the rate among rows with the empty cell, for the rate among the others
_MOST_VALUES = 50_000
_ROWS_TO_SCREEN = 2_000
_AT_THE_END = r"^(?P<rest>.*?)(?:(?:^|,? +|,)(?P<value>[^ ,]+))$"
_AT_THE_START = r"^(?:(?P<value>[^ ,]+)(?:$|,? +|,))(?P<rest>.*)$"


def find(columns: Columns) -> Iterator[Detection]:
    for left, right in pairwise(columns.names):
        yield from _slipped(columns, home=right, host=left, expression=_AT_THE_END)
        yield from _slipped(columns, home=left, host=right, expression=_AT_THE_START)


def _slipped(columns: Columns, home: str, host: str, expression: str) -> Iterator[Detection]:
    blanks = columns.empty_cells(home)
    if not 0 < blanks <= columns.rows // 2 or columns.values(host).column.kind is not Kind.TEXT:
        return
    if columns.values(home).column.kind is not Kind.TEXT or columns.size(home) > _MOST_VALUES:
        return
    codes = columns.codes(home)
    empty = np.flatnonzero(codes == columns.size(home))
    if not len(_with_a_stranger(columns, home, host, expression, empty[:: len(empty) // _ROWS_TO_SCREEN + 1])[0]):
        return
    others = columns.sample[codes[columns.sample] != columns.size(home)][:_ROWS_TO_SCREEN]
    rows, strangers, rests = _with_a_stranger(columns, home, host, expression, empty)
    elsewhere = len(_with_a_stranger(columns, home, host, expression, others)[0])
    if (elsewhere + 1) / (len(others) + 1) > _MOST_AT_HOME * len(rows) / blanks or (len(rows) < 2 and elsewhere):
        return
    if 2 * columns.empty_cells(host) > columns.rows and len(rows) < 10:  # of two columns, each row may fill one
        return
    claim = f"{home} has slipped into {host} in {counted(len(rows), 'row')}"
    (example,) = texts_of(columns.values(host), columns.values(host).encoded.codes[rows[:1]])
    told: dict[str, Any] = {"family": f"{home}\n{host}", "claim": claim, "detail": f', such as "{shown(example)}"'}
    yield from filter(
        None,
        [
            columns.objecting(KIND, (home, host), rows, f"holds the value of {home}", rests, **told),
            columns.objecting(KIND, (host, home), rows, f"is empty, as its value is in {host}", strangers, **told),
        ],
    )
    columns.doubt(host, rows)


def _with_a_stranger(
    columns: Columns, home: str, host: str, expression: str, rows: RowIds
) -> tuple[RowIds, list[str], list[str]]:
    """Those of the rows whose host cell is, or ends in, one of the home's values; that value; and the rest."""
    hosts = columns.values(host)
    rows = rows[hosts.encoded.codes[rows] < len(hosts)]
    codes, groups = np.unique(hosts.encoded.codes[rows], return_inverse=True)
    texts = some_of(hosts, codes).texts
    known = columns.values(home).texts.filter(columns.value_counts(home) >= _LEAST_USES)
    parts = pc.extract_regex(texts, expression)
    is_whole = pc.is_in(texts, known)
    values = pc.if_else(is_whole, texts, parts.field("value"))
    rests = pc.if_else(is_whole, pa.scalar("", texts.type), parts.field("rest"))
    is_usual: Ints = hosts.counts[codes] > 2 * np.bincount(groups)  # it mostly occurs beside a filled cell
    found = (to_numpy(pc.is_in(values, known)) & ~is_usual)[groups]
    return rows[found], values.take(groups[found]).to_pylist(), rests.take(groups[found]).to_pylist()
