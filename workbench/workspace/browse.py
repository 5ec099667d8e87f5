"""Looking at a source before a run."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from workbench.catalog import settings
from workbench.catalog.store import catalog
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.report import Message
from workbench.model.selection import Source, TableChoice, TableName
from workbench.model.views import Absent, Cell, Datum, Grid
from workbench.sources import KINDS, form_values
from workbench.sources.arrow import spell_values
from workbench.sources.base import PREVIEW_ROWS, Job, Preview, TableEntry
from workbench.sources.files.listing import data_files, unpacked_size
from workbench.sources.files.raw_lines import raw_lines
from workbench.tables.memory.column import CodedColumn
from workbench.workspace.access import connect, source_in_form

_QUICK_BYTES = 300 * 2**20
_MISFITS_TO_LIST = 100
_PREVIEW_SIZE = "preview-rows"


def list_databases(kind: str, values: Mapping[str, str], known: Source | None, job: Job) -> list[str]:
    """Lists the databases that a form's login may use. `known` is the source that the form was filled from."""
    first, *others = next(field.listed_from for field in KINDS[kind].fields if field.listed_from)
    if known:  # its stored password serves only for its own database
        others = [first, *others]
        first = form_values(known)["database"]

    def listed_from(database: str) -> list[str]:
        with connect(source_in_form(kind, {**values, "database": database}, known), job) as connection:
            return sorted(connection.databases(), key=str.casefold)

    try:
        return listed_from(first)
    except WorkbenchError as error:
        if error.code is not Code.PASSWORD_NEEDED:  # to repeat a wrong password could lock the account
            for database in others:
                with suppress(WorkbenchError):
                    return listed_from(database)
        raise


def preview_size() -> int:
    """The number of rows that the user last chose to see."""
    with suppress(WorkbenchError), catalog() as database:
        return settings.preference(database, _PREVIEW_SIZE, PREVIEW_ROWS)
    return PREVIEW_ROWS


def store_preview_size(rows: int) -> None:
    with catalog(writing=True) as database:
        settings.prefer(database, _PREVIEW_SIZE, rows)


def list_tables(source: Source, job: Job) -> list[TableEntry]:
    with connect(source, job) as connection:
        return connection.tables()


def preview(source: Source, choice: TableChoice, job: Job, rows: int = PREVIEW_ROWS, whole: bool = False) -> Preview:
    """Shows the first `rows`. Types and messages come from those too, unless the `whole` table is read."""
    with connect(source, job) as connection:
        fetched = connection.fetch(choice, None, None if whole else max(rows, PREVIEW_ROWS))
        partitions = connection.partitions(choice)
        facts = fetched.file
        raw = raw_lines(facts.first_file, choice.table.name, facts.receipt) if facts and facts.first_file else None
    shown = min(fetched.rows, rows)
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
    """Lists each table's columns. A table that cannot be read has none, and the run will say why."""
    names: dict[TableName, list[str]] = {choice.table: [] for choice in choices}
    with connect(source, job) as connection:
        for choice in choices:
            with suppress(WorkbenchError):
                names[choice.table] = connection.column_names(choice)
    return names


def is_quick_to_read(source: Source) -> bool:
    return source.kind == "file" and unpacked_size(data_files(source.location)[1]) <= _QUICK_BYTES
