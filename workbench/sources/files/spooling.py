"""Feeds the spool from text files and from typed ones such as Parquet, one column and one batch at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.parquet as pq

from workbench.model.report import Column
from workbench.model.scope import Scope
from workbench.model.selection import ColumnSetting, Reading
from workbench.model.values import Kind
from workbench.sources.arrow import describe, encode
from workbench.sources.base import Fetched, Job, Question, among, blocks
from workbench.sources.databases import scope
from workbench.sources.databases.relation import Relation
from workbench.sources.files import text_columns
from workbench.sources.files.listing import partition_values
from workbench.sources.files.parquet import TypedPart, common_fields
from workbench.sources.files.records import constant
from workbench.sources.files.spool import BATCH_ROWS, Spool, Stream
from workbench.sources.files.text_table import TextTable
from workbench.sources.spelling import inference
from workbench.sources.spelling.base import Counts, Parser

Texts = Callable[[], Iterator[pa.ChunkedArray]]


def _needed(names: Iterable[str], wanted: list[str], part: Scope) -> list[str]:
    return [name for name in names if name in wanted or scope.mentions(part.where, name)]


def text_relation(
    spool: Spool, table: TextTable, columns: Collection[str] | None, part: Scope, reading: Reading, job: Job
) -> Relation:
    files = _write_texts(spool, table)
    names_in_files = list(dict.fromkeys(name for names in files.values() for name in names))
    settings = text_columns.settings_of(table, names_in_files, reading)
    texts: dict[str, Texts] = {name: partial(_read_texts, files, setting.column) for name, setting in settings.items()}
    wanted = among(settings, columns)
    questions = _add_typed(
        spool, texts, _needed(texts, wanted, part), settings, reading, text_columns.habits_of(table), job
    )
    for path in files:
        path.unlink()
    relation = spool.relation(wanted, part)
    messages = (*table.messages(), *(message for message in relation.messages if message.column in wanted))
    labelled = {
        name: replace(keyed, column=text_columns.labelled(keyed.column, table, settings))
        for name, keyed in relation.columns.items()
    }
    facts = text_columns.facts_of(table, True, settings, questions)
    return replace(relation, columns=labelled, messages=messages, file=facts)


def _write_texts(spool: Spool, table: TextTable) -> dict[Path, list[str]]:
    """A new file starts wherever the columns change."""
    files: dict[Path, list[str]] = {}
    with ExitStack() as open_files:
        for batch in table.batches():
            data = pa.table(batch.columns)
            if list(files.values())[-1:] != [data.column_names]:
                open_files.close()
                files[path := spool.new_path()] = data.column_names
                writer = open_files.enter_context(pq.ParquetWriter(path, data.schema, compression="lz4"))
            writer.write_table(data)
    return files


def _read_texts(files: Mapping[Path, list[str]], name: str) -> Iterator[pa.ChunkedArray]:
    yield constant(None, 0)
    for path, names in files.items():
        with pq.ParquetFile(path, pre_buffer=False) as file:
            leaves = [names.index(name) if name in names else 0]
            for batch in file.reader.iter_batches(BATCH_ROWS, range(file.num_row_groups), leaves):
                yield pa.chunked_array([batch.column(0)]) if name in names else constant(None, len(batch))


def _distinct(texts: Texts, job: Job) -> Iterator[tuple[pa.Array, Counts]]:
    for piece in texts():
        job.cancellation.check()
        encoded = encode(piece)
        yield from inference.in_growing_batches(encoded.values, encoded.counts)


def _add_typed(
    spool: Spool,
    texts: Mapping[str, Texts],
    wanted: list[str],
    settings: Mapping[str, ColumnSetting],
    reading: Reading,
    habits: inference.Habits,
    job: Job,
) -> dict[str, Question]:
    def survey(names: list[str]) -> Iterator[list[Parser]]:
        for name in names:
            job.say(f"Finding the type of {name}")
            rows = sum(len(piece) - piece.null_count for piece in texts[name]())
            yield inference.candidates(partial(_distinct, texts[name], job), rows, settings[name], habits)

    decisions = inference.decide(survey, wanted, list(texts), reading, habits)
    for name in wanted:
        parser = decisions[name].parser
        merges = list[str]()
        column, messages = inference.typed_column(name, decisions[name], settings[name], merges)
        spool.add(Stream(column, partial(_typed_pieces, texts[name], column, parser)))
        if parser and column.kind is not Kind.TEXT and not parser.one_spelling and (merges := spool.merging(name)):
            column, messages = inference.typed_column(name, decisions[name], settings[name], merges)
            spool.add(Stream(column, partial(_typed_pieces, texts[name], column, parser)))
        spool.messages += messages
    return {name: question for name in wanted if (question := decisions[name].question)}


def _typed_pieces(texts: Texts, column: Column, parser: Parser | None) -> Iterator[dict[str, pa.Array]]:
    for piece in texts():
        written = piece.combine_chunks()
        if parser is None or (column.kind is Kind.TEXT and not column.parses_as):
            yield {"value": written}
            continue
        encoded = encode(piece)
        values = parser.convert(encoded.values) if len(encoded.values) else pa.nulls(0, parser.arrow_type)
        typed = replace(encoded, values=values).take(encoded.codes)
        yield {"value": written, "parsed": typed} if column.parses_as else {"value": typed, "written": written}


def typed_relation(
    spool: Spool, root: PurePath, files: Sequence[TypedPart], columns: Collection[str] | None, part: Scope, job: Job
) -> Relation:
    fields = common_fields(files)
    folders = {file: partition_values(root, file.path) for file in files}

    def pieces(name: str) -> Iterator[dict[str, pa.Array]]:
        stored = (piece for file in files for piece in file.pieces(name, BATCH_ROWS))
        for piece in stored if any(file.rows for file in files) else [pa.nulls(0, fields[name].type)]:
            yield {"value": piece.cast(fields[name].type) if len(files) > 1 else piece}

    def partition(name: str) -> Iterator[pa.ChunkedArray]:
        return (constant(folders[file].get(name), file.rows) for file in files)

    from_folders = (name for values in folders.values() for name in values if name not in fields)
    texts: dict[str, Texts] = {name: partial(partition, name) for name in from_folders}
    wanted = among([*fields, *texts], columns)
    for name in _needed(fields, wanted, part):
        spool.add(Stream(describe(name, fields[name].type, fields[name].nullable), partial(pieces, name)))
    settings = text_columns.column_settings(list(texts), Reading())
    _add_typed(spool, texts, _needed(texts, wanted, part), settings, Reading(), inference.Habits("."), job)
    return spool.relation(wanted, part)


def fetched_relation(spool: Spool, fetched: Fetched) -> Relation:
    """Spools rows from a database, of which one column has turned out too large for memory."""

    def pieces(name: str) -> Iterator[dict[str, pa.Array]]:
        assert fetched.cells is not None
        cells = fetched.cells(name)
        yield from ({"value": chunk[block]} for chunk in cells.chunks for block in blocks(len(chunk), BATCH_ROWS))

    for column in fetched.columns:
        spool.add(Stream(column, partial(pieces, column.name)))
    relation = spool.relation([column.name for column in fetched.columns], Scope())
    return replace(relation, messages=(*fetched.messages, *relation.messages), total_rows=fetched.total_rows)
