"""The type of a column once it is mended. Without its "n/a", a column of text may be one of numbers."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.mending import Mending
from workbench.conditions import EVERY_ROW
from workbench.conditions.values import Values
from workbench.model.selection import ColumnSetting
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded, Job
from workbench.sources.files.text_columns import typed_table
from workbench.sources.growing import GrowingColumn
from workbench.sources.spelling.inference import Habits
from workbench.tables.open_table import OpenTable


class Retyping:
    """Works out a column's type from all its mended values, so that every chunk gets the same type."""

    def __init__(self, table: OpenTable, mending: Mending, job: Job) -> None:
        name = mending.column
        source = table.column(name)
        pieces = [pa.array([], TEXT)]
        source_type = TEXT
        for chunk, _ in table.scan((name,), EVERY_ROW):
            mended = mending.mended(chunk).texts
            pieces.append(mended.values.filter(mended.counts > 0))
            source_type = chunk.values[name].encoded.values.type
        texts = pc.unique(pa.chunked_array(pieces))
        conventions = source.conventions
        stays_text = conventions.chosen_as_text or (source.kind is Kind.TEXT and not source.written)
        setting = ColumnSetting(name, kind=Kind.TEXT if stays_text else None)
        reading = replace(table.origin.choice.reading, decimal=conventions.decimal, date_order=conventions.date_order)
        habits = Habits("" if source.written else ".", conventions.native_numbers or not source.written)
        fetched, _ = typed_table(
            {name: GrowingColumn.of(pa.chunked_array([texts]), job.budget)},
            [name],
            {name: setting},
            reading,
            habits,
            job,
        )
        self._column = source if stays_text else fetched.columns[0]
        self._distinct = fetched.load(name)
        self._texts = Values(fetched.columns[0], self._distinct).texts
        if not source.written and not stays_text:
            with suppress(pa.ArrowException):  # a typed source keeps its type, if the new values fit that
                self._distinct = replace(self._distinct, values=self._texts.cast(source_type), parsed=None)
                self._column = source

    def typed(self, texts: Encoded) -> Values:
        null = len(self._texts)
        places = np.append(to_numpy(pc.index_in(texts.values, self._texts).fill_null(null)), null).astype(np.int32)
        recoded = Encoded.of(places[texts.codes], self._distinct.values)
        return Values(self._column, replace(self._distinct, codes=recoded.codes, counts=recoded.counts))
