"""A pandas DataFrame or an Arrow table, for the Python API."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pyarrow as pa

from workbench.model.names import tell_apart
from workbench.model.selection import Source, TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.arrow import describe, fetched_from
from workbench.sources.base import Fetched, Job, TableEntry, among
from workbench.sources.connection import Connection
from workbench.sources.login import Login
from workbench.sources.python_values import ColumnBuilder, with_mixed_columns


class FrameConnection(Connection):
    def __init__(self, source: Source, job: Job, frame: Any) -> None:
        super().__init__(Login(source), job)
        if not isinstance(frame, pa.Table) and any(name is not None for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)  # a named index is data
        self._frame = frame
        self._names = tell_apart(map(str, frame.column_names if isinstance(frame, pa.Table) else frame.columns))

    def tables(self) -> list[TableEntry]:
        return [TableEntry(TableName(self.source.name))]

    def column_names(self, choice: TableChoice) -> list[str]:
        return self._names

    def fetch(self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None) -> Fetched:
        frame = self._frame[:limit]
        data = {}
        messages = []
        for name in among(self._names, columns):
            position = self._names.index(name)
            builder = ColumnBuilder(self.job.budget)
            if isinstance(frame, pa.Table):
                kind, chunks = None, frame.column(position)
            else:
                kind, chunks = _series(frame, position, builder)
            column = describe(name, chunks.type)
            data[replace(column, kind=kind or column.kind)] = chunks
            messages += builder.messages(name)
        return with_mixed_columns(fetched_from(len(frame), data), messages)


def _series(frame: Any, position: int, builder: ColumnBuilder) -> tuple[Kind | None, pa.ChunkedArray]:
    """Whatever pandas calls missing, NaN included, is NULL."""
    series = frame.iloc[:, position]
    if series.dtype != object:
        with suppress(pa.ArrowException, TypeError):  # complex numbers, sparse columns, mixed categories
            chunks = pa.table({"value": pa.array(series, from_pandas=True)}).column(0)
            if "extension<pandas" not in str(chunks.type):  # periods and intervals mean nothing outside pandas
                return None, chunks
    builder.add([None if missing else value for value, missing in zip(series, series.isna(), strict=True)])
    return builder.finish()
