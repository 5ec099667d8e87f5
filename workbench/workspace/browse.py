"""Looking at a source before a run."""

from collections.abc import Sequence
from contextlib import suppress

from workbench.model.control import WorkbenchError
from workbench.model.report import Message
from workbench.model.selection import Source, TableChoice, TableName
from workbench.model.views import Absent, Cell, Datum, Grid
from workbench.sources.arrow import spell_values
from workbench.sources.base import PREVIEW_ROWS, Job, Preview, TableEntry
from workbench.sources.files.listing import data_files, unpacked_size
from workbench.sources.files.raw_lines import raw_lines
from workbench.tables.memory.column import CodedColumn
from workbench.workspace.access import connect

_QUICK_BYTES = 300 * 2**20
_MISFITS_TO_LIST = 100


def list_tables(source: Source, job: Job) -> list[TableEntry]:
    with connect(source, job) as connection:
        return connection.tables()


def preview(source: Source, choice: TableChoice, job: Job, rows: int | None = PREVIEW_ROWS) -> Preview:
    """Shows the first rows. Types and messages come from as many `rows` as are read; None reads them all."""
    with connect(source, job) as connection:
        fetched = connection.fetch(choice, None, rows)
        partitions = connection.partitions(choice)
        facts = fetched.file
        raw = raw_lines(facts.first_file, choice.table.name, facts.receipt) if facts and facts.first_file else None
    shown = min(fetched.rows, PREVIEW_ROWS)
    cells: list[list[Cell]] = []
    messages = list(fetched.messages)
    misfits = {}
    for column in fetched.columns:
        job.cancellation.check()
        try:
            encoded = fetched.load(column.name)
        except WorkbenchError as error:
            cells.append([Absent("unreadable")] * shown)
            messages.append(Message.of(error, column=column.name))
            continue
        cells.append([Datum(text, column.kind) for text in spell_values(encoded.take(encoded.codes[:shown]))])
        if encoded.parsed is not None and encoded.parsed.null_count:
            _, values = CodedColumn(encoded).unparsed(_MISFITS_TO_LIST)
            misfits[column.name] = Grid(("Value", "Rows"), tuple((Datum(item.value), item.count) for item in values))
    grid = Grid(tuple(column.name for column in fetched.columns), tuple(zip(*cells, strict=True)))
    return Preview(fetched.columns, grid, tuple(messages), facts, misfits, partitions, raw)


def column_names(source: Source, choices: Sequence[TableChoice], job: Job) -> dict[TableName, list[str]]:
    """A table that cannot be read has none; the run will say why."""
    names: dict[TableName, list[str]] = {choice.table: [] for choice in choices}
    with connect(source, job) as connection:
        for choice in choices:
            with suppress(WorkbenchError):
                names[choice.table] = connection.column_names(choice)
    return names


def is_quick_to_read(source: Source) -> bool:
    return source.kind == "file" and unpacked_size(data_files(source.location)[1]) <= _QUICK_BYTES
