"""Columns of text from a file, encoded and given their types."""

from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.report import Column, Message
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN, PLACE_COLUMNS, ColumnSetting, Reading
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, describe, to_numpy
from workbench.sources.base import Encoded, Fetched, FileFacts, Job, Question, among
from workbench.sources.budget import needed_for
from workbench.sources.files.collecting import collected
from workbench.sources.files.text_table import TextTable
from workbench.sources.growing import GrowingColumn
from workbench.sources.spelling import inference
from workbench.sources.spelling.base import Parser
from workbench.sources.threads import THREADS


def fetch_text(
    table: TextTable, wanted: Collection[str] | None, limit: int | None, reading: Reading, job: Job, strict: bool
) -> Fetched:
    """If `strict`, raises TooLarge as soon as a column could not be counted within the budget."""
    texts, rows, whole = collected(table, limit, job.budget, strict)
    places = {name: texts.pop(name) for name in PLACE_COLUMNS if reading.number_lines and name in texts}
    settings = settings_of(table, list(texts), reading)
    named = {name: texts.pop(setting.column) for name, setting in settings.items()}
    fetched, questions = typed_table(named, among(named, wanted), settings, reading, habits_of(table), job)
    facts = facts_of(table, whole, settings, questions)
    columns = tuple(labelled(column, table, settings) for column in fetched.columns)
    fetched = replace(fetched, rows=rows, columns=columns, messages=(*table.messages(), *fetched.messages), file=facts)
    return _with_places(fetched, places)


def _with_places(table: Fetched, places: dict[str, GrowingColumn]) -> Fetched:
    """The columns that say where each row is. A run never looks at them, so they are encoded only on demand."""
    types = {FILE_COLUMN: TEXT, LINE_COLUMN: pa.int64()}

    def load(name: str) -> Encoded:
        if name not in places:
            return table.load(name)
        encoded = places.pop(name).encoded()
        return replace(encoded, values=encoded.values.cast(types[name]))

    return replace(table, columns=(*table.columns, *(describe(name, types[name]) for name in places)), load=load)


def settings_of(table: TextTable, names: list[str], reading: Reading) -> dict[str, ColumnSetting]:
    spacers = table.spacers()
    nested = table.nested()
    settings = column_settings([name for name in names if name not in spacers], reading)
    for name, setting in settings.items():
        if setting.column in nested:
            settings[name] = replace(setting, kind=Kind.NESTED)
    return settings


def labelled(column: Column, table: TextTable, settings: Mapping[str, ColumnSetting]) -> Column:
    setting = settings.get(column.name)
    return replace(column, comment=table.first.labels.get(setting.column, "")) if setting else column


def habits_of(table: TextTable) -> inference.Habits:
    return inference.Habits(table.first.usual_decimal, table.first.native_numbers, table.stored_numbers())


def facts_of(
    table: TextTable, whole: bool, settings: Mapping[str, ColumnSetting], questions: Mapping[str, Question]
) -> FileFacts:
    names_in_file = {name: setting.column for name, setting in settings.items()}
    return FileFacts(table.receipt(), whole, names_in_file, questions, table.first.path)


def column_settings(names: list[str], reading: Reading) -> dict[str, ColumnSetting]:
    """A setting for every column, under the name that the column will have."""
    given = {resolve(setting.column, names, "column"): setting for setting in reading.columns}
    settings: dict[str, ColumnSetting] = {}
    for name in names:
        setting = replace(given.get(name, ColumnSetting(name)), column=name)
        if settings.setdefault(setting.name or name, setting) is not setting:
            raise WorkbenchError(f'Two columns would be called "{setting.name or name}".')
    return settings


def typed_table(
    texts: dict[str, GrowingColumn],
    wanted: list[str],
    settings: Mapping[str, ColumnSetting],
    reading: Reading,
    habits: inference.Habits,
    job: Job,
) -> tuple[Fetched, dict[str, Question]]:
    """Encodes the wanted columns and gives them their types. It empties `texts` as it goes, to free memory."""
    rows = max((growing.rows for growing in texts.values()), default=0)
    needs = {name: growing.needs for name, growing in texts.items()}
    encoded: dict[str, Encoded] = {}

    def survey(name: str) -> list[Parser]:
        job.cancellation.check()
        job.say(f"Finding the type of {name}")
        with job.budget.working(needs[name]):
            column = encoded[name] = texts.pop(name).encoded().kept(job.budget)
        counts = column.counts
        batches = partial(inference.in_growing_batches, column.values, counts)
        return inference.candidates(batches, int(counts.sum()), settings[name], habits)

    def convert(name: str) -> tuple[Column, Encoded, list[Message]]:
        job.cancellation.check()
        with job.budget.working(needs[name]):
            column, values, messages = _convert(name, encoded.pop(name), decisions[name], settings[name])
            return column, values.kept(job.budget), messages

    with ThreadPoolExecutor(THREADS) as pool:
        heaviest = sorted(wanted, key=lambda name: -needs[name])
        decisions = inference.decide(partial(pool.map, survey), heaviest, list(texts), reading, habits)
        typed = list(pool.map(convert, wanted))
    data = {column.name: values for column, values, _ in typed}
    messages = tuple(message for _, _, messages in typed for message in messages)
    questions = {name: question for name in wanted if (question := decisions[name].question)}
    needs = {name: needed_for(len(done.values), (done.written or done.values).nbytes) for name, done in data.items()}
    return Fetched(rows, tuple(column for column, _, _ in typed), data.pop, messages, needs=needs), questions


def _merging(texts: pa.Array, values: pa.Array) -> list[str]:
    """Two texts that stand for one value, if there are any."""
    codes = to_numpy(pc.dictionary_encode(values).indices)
    twice = np.flatnonzero(np.bincount(codes) > 1)
    return texts.filter(codes == twice[0])[:2].to_pylist() if len(twice) else []


def _convert(
    name: str, texts: Encoded, decision: inference.Decision, setting: ColumnSetting
) -> tuple[Column, Encoded, list[Message]]:
    parser = decision.parser
    values = parser.convert(texts.values) if parser else None
    may_merge = parser is not None and not parser.one_spelling and not parser.misfit_rows
    column, messages = inference.typed_column(
        name, decision, setting, _merging(texts.values, values) if may_merge else []
    )
    if column.kind in (Kind.TEXT, Kind.NESTED):
        return column, replace(texts, parsed=values), messages
    return column, replace(texts, values=values, written=texts.values), messages
