"""A data file, or a folder or glob of like files, as a source."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import listing
from workbench.model.receipt import Receipt
from workbench.model.report import Level, Message, Storage
from workbench.model.scope import Scope
from workbench.model.selection import TableChoice, TableName
from workbench.sources.base import Fetched, FileFacts, Job, TableEntry, instant
from workbench.sources.budget import TooLarge
from workbench.sources.connection import Connection
from workbench.sources.files import lakes
from workbench.sources.files.html_part import HtmlPart
from workbench.sources.files.json_document import JsonPart
from workbench.sources.files.json_part import JsonLinesPart
from workbench.sources.files.listing import (
    data_files,
    is_data_member,
    other_structure,
    partition_values,
    passed_over,
    refuse_logged_tables,
)
from workbench.sources.files.packing import PackedFile, contents_of
from workbench.sources.files.parts import DelimitedPart, Part
from workbench.sources.files.recognising import Format, format_of
from workbench.sources.files.sheet_part import SheetPart
from workbench.sources.files.stat_part import SasPart, SasTransportPart, StataPart
from workbench.sources.files.text_columns import fetch_text
from workbench.sources.files.text_table import TextTable
from workbench.sources.files.xml_part import XmlPart
from workbench.sources.login import Login
from workbench.sources.paths import DataFile

if TYPE_CHECKING:
    import pyarrow as pa

    from workbench.sources.databases.relation import Relation
    from workbench.sources.files.parquet import TypedPart
    from workbench.sources.files.typed_rows import TypedRows

_PARTS: dict[Format, type[Part]] = {
    Format.TEXT: DelimitedPart,
    Format.JSON_LINES: JsonLinesPart,
    Format.JSON: JsonPart,
    Format.XML: XmlPart,
    Format.HTML: HtmlPart,
    Format.WORKBOOK: SheetPart,
    Format.STATA: StataPart,
    Format.SAS: SasPart,
    Format.SAS_TRANSPORT: SasTransportPart,
}
_ROWS_FOR_NAMES = 1_000


def _listed(login: Login, job: Job) -> tuple[PurePath, Sequence[DataFile], list[str]]:
    """The folder that names are given from, the data files, and the names of those that were passed over."""
    source = login.source
    if source.kind != "hdfs":
        if lakes.is_delta(source.location):
            return *data_files(source.location), []
        refuse_logged_tables(source.location)
        return *data_files(source.location), passed_over(source.location)
    from workbench.sources.files.hdfs import Hdfs

    hdfs = Hdfs(login, job.cancellation)
    root, files = hdfs.data_files()
    lakes.refuse_logged_tables(root.name, [*hdfs.passed_over, *(file.path for file in files)])
    return root, files, sorted(path.name for path in hdfs.passed_over)


def _stamps(files: Sequence[DataFile]) -> list[tuple[object, ...]]:
    """A copy may keep the time of its original, but not the time at which it was made."""
    statuses = [(path.name, path.stat()) for path in files]
    return [(name, status.st_size, status.st_mtime_ns, getattr(status, "st_ctime_ns", 0)) for name, status in statuses]


def _typed_facts(parts: Sequence["TypedPart"], file_format: Format) -> FileFacts:
    """Every record of a typed file is data, and their number is known without reading them."""
    receipt = Receipt(file_format.value, files=len(parts), data=sum(part.rows for part in parts))
    return FileFacts(receipt, True, {name: name for name in parts[0].fields}, {})


class FileConnection(Connection):
    counts = True

    def __init__(self, login: Login, job: Job) -> None:
        super().__init__(login, job)
        self.database = login.source.name
        self._login = login
        self._open = ExitStack()
        self.root, self.files, self._passed_over = _listed(login, job)
        self._stamps = _stamps(self.files)
        self._is_delta = login.source.kind == "file" and lakes.is_delta(login.source.location)
        self._contents = [Path(self.root)] if self._is_delta else self._unpacked()
        self._formats: dict[DataFile, Format] = {}
        # Each file of an archive can be read alone, since they are often different tables.
        is_archive = len(self.files) == 1 and len(self._contents) > 1
        self._members = {file.member: file for file in self._contents if is_archive and isinstance(file, PackedFile)}
        if not self._members:
            self._format_of(self._contents)

    def _unpacked(self) -> list[DataFile]:
        unpacked = [content for file in self.files for content in contents_of(file)]
        members = (PurePath(file.member) for file in unpacked if isinstance(file, PackedFile))
        lakes.refuse_logged_tables(self.source.name, members)
        self._passed_over += [file.name for file in unpacked if not is_data_member(file)]
        if not (contents := list(filter(is_data_member, unpacked))):
            raise WorkbenchError(f"There are no data files in {self.source.name}.")
        return contents

    @property
    def format(self) -> Format:
        return self._format_of(self._contents)

    @property
    def has_archives(self) -> bool:
        """Whether any file is packed otherwise than by gzip."""
        return any(isinstance(file, PackedFile) and file.packing != "gzip" for file in self._contents)

    def _format_of(self, files: Sequence[DataFile]) -> Format:
        if self._is_delta:
            return Format.DELTA
        self._formats |= {file: format_of(file) for file in files if file not in self._formats}
        formats = {file.relative_to(self.root).as_posix(): self._formats[file] for file in files}
        usual = max(Format, key=list(formats.values()).count)
        first = next(name for name, file_format in formats.items() if file_format is usual)
        for name, file_format in formats.items():
            if file_format is not usual:
                raise other_structure(name, first, f"it is {file_format.value}, not {usual.value}")
        return usual

    def _chosen(self, choice: TableChoice) -> tuple[Sequence[DataFile], Format]:
        member = self._members.get(choice.table.name)
        files = [member] if member else self._contents
        return files, self._format_of(files)

    def tables(self) -> list[TableEntry]:
        if self._members:
            return self._archive_tables()
        if self.format is not Format.WORKBOOK:
            return [TableEntry(TableName(self.source.name), "file", not self.format.has_types)]
        return self._sheets()

    def _sheets(self) -> list[TableEntry]:
        from workbench.sources.files.workbook import sheet_names

        names, first_table = sheet_names(self._contents[0])
        return [TableEntry(TableName(name), "sheet", True, default=name == first_table) for name in names]

    def _archive_tables(self) -> list[TableEntry]:
        """The archive as a whole, which is read as a folder is, and then each file in it."""
        formats = {}
        for name, member in self._members.items():
            with suppress(WorkbenchError):  # reading the whole archive names a file that cannot be read
                formats[name] = self._format_of([member])
        if len(formats) == len(self._members) and set(formats.values()) == {Format.WORKBOOK}:
            return self._sheets()
        all_have_types = all(file_format.has_types for file_format in formats.values())
        entries = [TableEntry(TableName(self.source.name), "file", not all_have_types)]
        for name, file_format in formats.items():
            if file_format is not Format.WORKBOOK:
                entries.append(TableEntry(TableName(name), "file", not file_format.has_types, default=False))
        return entries

    def storage(self, choice: TableChoice) -> Storage:
        statuses = [path.stat() for path in self.files]
        changed = instant(max(status.st_mtime for status in statuses))
        size = sum(status.st_size for status in statuses)
        if len(self.files) > 1:
            return Storage(changed, "the newest file's time", size, "the files")
        return Storage(changed, "the file's time", size, "the file")

    def passed_over(self, read: Collection[TableName]) -> list[Message]:
        notes = []
        if sheets := [str(entry.table) for entry in self.tables() if entry.kind == "sheet" and entry.table not in read]:
            text = f"The workbook also has {listing(sheets)}, which this run does not read."
            notes.append(Message(Level.NOTE, text, code=Code.OTHER_SHEETS, options=(Remedy.SHEET,)))
        if self._passed_over:
            why = "hidden, empty or documentation" if self.has_archives else "hidden or empty"
            text = f"Passed over as {why}: {listing(self._passed_over, most=5)}."
            notes.append(Message(Level.NOTE, text, code=Code.HIDDEN_FILES))
        return notes

    def has_changed(self) -> bool:
        try:
            return _stamps(_listed(self._login, self.job)[1]) != self._stamps
        except (OSError, WorkbenchError):
            return True

    def column_names(self, choice: TableChoice) -> list[str]:
        return [column.name for column in self.fetch(choice, None, _ROWS_FOR_NAMES).columns]

    def fetch_or_copy(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> "Fetched | Relation":
        from workbench.sources.narrowing import fetch_and_narrow

        # A sheet is in memory whichever engine counts it.
        fetch = partial(self.fetch, choice, strict=self._chosen(choice)[1] is not Format.WORKBOOK)
        with suppress(TooLarge):
            return fetch_and_narrow(fetch, columns, part, self.job)
        return self.relation(choice, columns, part, self.job.budget.memory)

    def fetch(
        self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None, strict: bool = False
    ) -> Fetched:
        _, file_format = self._chosen(choice)
        if not file_format.has_types:
            return fetch_text(self.text_table(choice), columns, limit, choice.reading, self.job, strict)
        from workbench.sources.files.parquet import fetch_typed

        parts = self._typed_parts(choice)
        fetched = fetch_typed(self.root, parts, columns, limit, self.job)
        return replace(fetched, file=_typed_facts(parts, file_format))

    def text_table(self, choice: TableChoice) -> TextTable:
        reading = choice.reading
        sheet = choice.table.name
        files, file_format = self._chosen(choice)
        parts = [_PARTS[file_format](path, sheet, reading, self.job.cancellation) for path in files]
        return TextTable(self.root, parts, reading, self.job)

    def _typed_parts(self, choice: TableChoice) -> Sequence["TypedPart"]:
        files, file_format = self._chosen(choice)
        if file_format is Format.PARQUET:
            from workbench.sources.files.parquet import ParquetPart

            return [ParquetPart(self.root, path) for path in files]
        from workbench.sources.files.columnar import DatasetPart

        return [DatasetPart(self.root, path, file_format) for path in files]

    def stored_types(self, choice: TableChoice) -> "dict[str, pa.DataType]":
        """The type in which each column is stored, or nothing if the format has no types."""
        from workbench.sources.files.parquet import common_fields

        if not self._chosen(choice)[1].has_types:
            return {}
        return {name: field.type for name, field in common_fields(self._typed_parts(choice)).items()}

    def typed_rows(self, choice: TableChoice, cells: int) -> "TypedRows | None":
        """The rows as plain Arrow batches, or None if the format has no types or a folder's name adds a column."""
        files, file_format = self._chosen(choice)
        if not file_format.has_types or any(partition_values(self.root, path) for path in files):
            return None
        from workbench.sources.files.typed_rows import typed_rows

        return typed_rows(self._typed_parts(choice), cells)

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        """The columns are counted a few at a time, so only the heaviest must fit. Text has to be read to tell."""
        parts = self._typed_parts(choice) if self._chosen(choice)[1].has_types else []
        needs = sum((part.weights(None if where else columns) for part in parts), Counter())
        return max(needs.values(), default=0) <= memory

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> "Relation":
        from workbench.sources.databases.scratch import Scratch
        from workbench.sources.files import spooling
        from workbench.sources.files.spool import Spool

        spool = Spool(self._open.enter_context(closing(Scratch(self.job, memory))), part.where)
        _, file_format = self._chosen(choice)
        if file_format.has_types:
            parts = self._typed_parts(choice)
            relation = spooling.typed_relation(spool, self.root, parts, columns, part, self.job)
            return replace(relation, file=_typed_facts(parts, file_format))
        return spooling.text_relation(spool, self.text_table(choice), columns, part, choice.reading, self.job)

    def close(self) -> None:
        self._open.close()
