"""Filter, limit and sample for a source that has no SQL of its own: it is read whole, and rows are picked from it."""

from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from workbench.model.plan import DEFAULT_MEMORY
from workbench.model.scope import Scope
from workbench.sources.arrow import to_numpy
from workbench.sources.base import Fetched, Job, among


def fetch_and_narrow(
    fetch: Callable[[Collection[str] | None], Fetched], columns: Collection[str] | None, part: Scope, job: Job
) -> Fetched:
    table = fetch(None if part.where else columns)
    if part == Scope():
        return table
    if part.where:
        table = replace(table, load=cache(table.load))
    rows = _passing(table, part.where, job) if part.where else np.arange(table.rows)
    total = len(rows)
    if part.is_sample:
        rows = np.sort(np.random.default_rng().choice(rows, part.sample_size(total), replace=False))
    rows = rows[part.offset :][: part.limit]
    names = among((column.name for column in table.columns), columns)
    return replace(
        table,
        rows=len(rows),
        columns=tuple(column for column in table.columns if column.name in names),
        load=lambda name: table.load(name).only(rows),
        messages=tuple(message for message in table.messages if message.column in (None, *names)),
        total_rows=total if part.is_partial else None,
    )


def _passing(table: Fetched, where: str, job: Job) -> npt.NDArray[np.int64]:
    import sqlalchemy as sa

    from workbench.sources.databases import scope
    from workbench.sources.databases.duckdb import arrow_table
    from workbench.sources.databases.scratch import Scratch

    loaded = {column.name: table.load(column.name) for column in table.columns if scope.mentions(where, column.name)}
    values = pa.table(
        {name: encoded.take(encoded.codes) for name, encoded in loaded.items()} | {scope.ROW: np.arange(table.rows)}
    )
    with closing(Scratch(job, DEFAULT_MEMORY)) as scratch, scratch.querying("The filter failed."):
        scratch.driver_connection.register("file", values)
        passing = scope.filtered(sa.table("file"), [scope.named(scope.ROW)], where, scratch.dialect.syntax)
        return np.sort(to_numpy(arrow_table(scratch, passing).column(0)))
