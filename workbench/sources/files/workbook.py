"""Sheets of xlsx, xls and ods workbooks, as rows of text in one fixed spelling."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.sources.files import limits, ods_facts
from workbench.sources.files.first_sheet import first_data_sheet
from workbench.sources.files.layout import HEAD_RECORDS
from workbench.sources.files.records import GridRows
from workbench.sources.files.sheet_cells import Sheet, extent_of, read_cells
from workbench.sources.files.sheet_facts import Merge, SheetFacts, sheet_description
from workbench.sources.files.xlsx_facts import xlsx_facts
from workbench.sources.paths import DataFile

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_xls(path: DataFile) -> bool:
    with path.open("rb") as file:
        return file.read(len(_XLS_SIGNATURE)) == _XLS_SIGNATURE


@contextmanager
def _archive(path: DataFile) -> Iterator[zipfile.ZipFile | None]:
    """Opens a workbook as a zip file, or gives None if it is none. An xls file may hold one, with its colour theme."""
    with path.open("rb") as file:
        if is_xls(path) or not zipfile.is_zipfile(file):
            yield None
            return
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
                    limit = limits.WORKBOOK_BYTES // limits.MEGABYTE
                    raise WorkbenchError(f"{path.name} unpacks to over {limit:,} MB, the limit. Save the sheet as CSV.")
                yield archive
        except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError):
            raise WorkbenchError(f"{path.name} is a damaged or incomplete workbook.") from None


@lru_cache(maxsize=1)
def _ods_sheets(path: DataFile, stamp: tuple[int, ...]) -> dict[str, SheetFacts] | None:
    """The facts about each sheet of an ods file, or None for another kind of workbook."""
    with _archive(path) as archive:
        return ods_facts.ods_facts(archive) if archive and ods_facts.CONTENT in archive.namelist() else None


def _open(path: DataFile, stamp: tuple[int, ...]) -> CalamineWorkbook:
    # The library loads all sheets of an ods file as it opens it.
    for name, facts in (_ods_sheets(path, stamp) or {}).items():
        facts.extent.check(sheet_description(path, name))
    try:
        with path.open("rb") as file:  # by content, because the extension is often wrong
            return CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise WorkbenchError(f"{path.name} is protected by a password. Save a copy without one.") from None
    except CalamineError:
        raise WorkbenchError(f"{path.name} is not a readable workbook. If it is an archive, unpack it first.") from None


def _stamp(path: DataFile) -> tuple[int, ...]:
    """A value that changes when the file does. A copy can keep the time of writing, so that alone is not enough."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, getattr(status, "st_ctime_ns", 0), getattr(status, "st_ino", 0)


def _facts(path: DataFile, stamp: tuple[int, ...], name: str) -> SheetFacts:
    if (sheets := _ods_sheets(path, stamp)) is not None:
        return sheets.get(name, SheetFacts())
    with _archive(path) as archive:
        return xlsx_facts(archive, name) if archive else SheetFacts()


@lru_cache(maxsize=1)  # the wizard reads the same sheet again after every change
def _sheet(path: DataFile, stamp: tuple[int, ...], name: str) -> Sheet:
    is_ods = _ods_sheets(path, stamp) is not None
    with _open(path, stamp) as book:
        name = resolve(name, book.sheet_names, "sheet")
        description = sheet_description(path, name)
        facts = _facts(path, stamp, name)
        facts.extent.check(description)
        try:
            source = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
        except CalamineError as error:
            raise WorkbenchError(f"{description} cannot be read.", str(error)) from None
    if not is_ods:
        ranges = source.merged_cell_ranges
        facts.merges = [Merge(left + 1, top + 1, bottom + 1) for (top, left), (bottom, _) in ranges if bottom > top]
    sheet = read_cells(source, facts, is_ods)
    if not facts.extent.columns:  # it could not be measured before it was loaded
        extent_of(sheet).check(description)
    return sheet


def read_sheet(path: DataFile, name: str) -> Sheet:
    return _sheet(path, _stamp(path), name)


def sheet_names(path: DataFile) -> tuple[list[str], str]:
    """The worksheets, and the one to start on."""
    return _sheet_names(path, _stamp(path))


@lru_cache(maxsize=1)  # choosing loads sheets, which would push the one that is being read out of its cache
def _sheet_names(path: DataFile, stamp: tuple[int, ...]) -> tuple[list[str], str]:
    with _open(path, stamp) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    return names, first_data_sheet(visible, lambda name: GridRows(read_sheet(path, name).rows).head(HEAD_RECORDS))
