"""A data file, or a folder or glob of like files, as a source."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from pathlib import PurePath
from typing import TYPE_CHECKING

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import listing
from workbench.model.report import Level, Message, Storage
from workbench.model.scope import Scope
from workbench.model.selection import TableChoice, TableName
from workbench.sources.base import THREADS, Fetched, Job, TableEntry, instant
from workbench.sources.connection import Connection
from workbench.sources.files.json_part import JsonLinesPart
from workbench.sources.files.listing import Format, data_files, format_of, other_structure, passed_over, unpacked_size
from workbench.sources.files.parts import DelimitedPart, Part
from workbench.sources.files.sheet_part import SheetPart
from workbench.sources.files.text_columns import fetch_text
from workbench.sources.files.text_table import TextTable
from workbench.sources.login import Login
from workbench.sources.paths import DataFile

if TYPE_CHECKING:
    from workbench.sources.databases.relation import Relation

_BYTES_PER_TEXT_BYTE = 3.5
_WHILE_COUNTED = 1.5
_PARTS: dict[Format, type[Part]] = {
    Format.TEXT: DelimitedPart,
    Format.JSON_LINES: JsonLinesPart,
    Format.WORKBOOK: SheetPart,
}
_ROWS_FOR_NAMES = 1_000


def _listed(login: Login, job: Job) -> tuple[PurePath, Sequence[DataFile], list[str]]:
    """The folder that names are given from, the data files, and the names of those that were passed over."""
    source = login.source
    if source.kind != "hdfs":
        return *data_files(source.location), passed_over(source.location)
    from workbench.sources.files.hdfs import Hdfs

    hdfs = Hdfs(login, job.cancellation)
    return *hdfs.data_files(), sorted(path.name for path in hdfs.passed_over)


def _stamps(files: Sequence[DataFile]) -> list[tuple[object, ...]]:
    """A copy may keep the time of its original, but not the time at which it was made."""
    found = [(path.name, path.stat()) for path in files]
    return [(name, own.st_size, own.st_mtime_ns, getattr(own, "st_ctime_ns", 0)) for name, own in found]


class FileConnection(Connection):
    counts = True

    def __init__(self, login: Login, job: Job) -> None:
        super().__init__(login, job)
        self.database = login.source.name
        self._login = login
        self._open = ExitStack()
        self.root, self.files, self._passed_over = _listed(login, job)
        self._stamps = _stamps(self.files)
        formats = {path.relative_to(self.root).as_posix(): format_of(path) for path in self.files}
        self.format = max(Format, key=list(formats.values()).count)
        first = next(name for name, found in formats.items() if found is self.format)
        for name, found in formats.items():
            if found is not self.format:
                raise other_structure(name, first, f"it is {found.value}, not {self.format.value}")

    def tables(self) -> list[TableEntry]:
        if self.format is not Format.WORKBOOK:
            return [TableEntry(TableName(self.source.name), "file", self.format is not Format.PARQUET)]
        from workbench.sources.files.workbook import sheet_names

        names, first_table = sheet_names(self.files[0])
        return [TableEntry(TableName(name), "sheet", True, default=name == first_table) for name in names]

    def storage(self, choice: TableChoice) -> Storage:
        found = [path.stat() for path in self.files]
        several = len(self.files) > 1
        changed = instant(max(file.st_mtime for file in found))
        size = sum(file.st_size for file in found)
        return Storage(
            changed,
            "the newest file's time" if several else "the file's time",
            size,
            "the file" + ("s" if several else ""),
        )

    def passed_over(self, read: Collection[TableName]) -> list[Message]:
        found = []
        if sheets := [str(entry.table) for entry in self.tables() if entry.kind == "sheet" and entry.table not in read]:
            text = f"The workbook also has {listing(sheets)}, which this run does not read."
            found.append(Message(Level.NOTE, text, code=Code.OTHER_SHEETS, options=(Remedy.SHEET,)))
        if self._passed_over:
            text = f"Passed over as hidden or empty: {listing(self._passed_over, most=5)}."
            found.append(Message(Level.NOTE, text, code=Code.HIDDEN_FILES))
        return found

    def has_changed(self) -> bool:
        try:
            return _stamps(_listed(self._login, self.job)[1]) != self._stamps
        except (OSError, WorkbenchError):
            return True

    def column_names(self, choice: TableChoice) -> list[str]:
        return [column.name for column in self.fetch(choice, None, _ROWS_FOR_NAMES).columns]

    def fetch(self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None) -> Fetched:
        if self.format is Format.PARQUET:
            from workbench.sources.files.parquet import fetch_parquet

            return fetch_parquet(self.root, self.files, columns, limit, self.job)
        return fetch_text(self._text_table(choice), columns, limit, choice.reading, self.job)

    def _text_table(self, choice: TableChoice) -> TextTable:
        reading = choice.reading
        sheet = choice.table.name
        parts = [_PARTS[self.format](path, sheet, reading, self.job.cancellation) for path in self.files]
        return TextTable(self.root, parts, reading, self.job)

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        if self.format is Format.PARQUET:
            return self._weights(None if where else columns).total() <= memory
        # A sheet is in memory whichever engine counts it.
        return self.format is Format.WORKBOOK or _BYTES_PER_TEXT_BYTE * unpacked_size(self.files) <= memory

    def _weights(self, columns: Collection[str] | None) -> Counter[str]:
        from workbench.sources.files.parquet import weights

        return sum((weights(path, columns) for path in self.files), Counter())

    def fits_by_column(self, choice: TableChoice, columns: Collection[str] | None, memory: int) -> bool:
        heaviest = self._weights(columns).most_common(THREADS) if self.format is Format.PARQUET else []
        return 0 < _WHILE_COUNTED * sum(weight for _, weight in heaviest) <= memory

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> "Relation":
        from workbench.sources.databases.scratch import Scratch
        from workbench.sources.files import spooling
        from workbench.sources.files.spool import Spool

        spool = Spool(self._open.enter_context(closing(Scratch(self.job, memory))), part.where)
        if self.format is Format.PARQUET:
            return spooling.parquet_relation(spool, self.root, self.files, columns, part, self.job)
        return spooling.text_relation(spool, self._text_table(choice), columns, part, choice.reading, self.job)

    def close(self) -> None:
        self._open.close()
