"""Limits on files, each well above real use."""

from workbench.model.control import WorkbenchError

MEGABYTE = 2**20
COLUMNS = 20_000
RECORD_BYTES = 32 * MEGABYTE
WORKBOOK_BYTES = 2_048 * MEGABYTE  # unpacked
SHEET_CELLS = 100_000_000  # from row 1 and the first filled column to the last filled row and column
PACKING_RATIO = 400  # text packs about 5 to 20 times; only a bomb nears gzip's 1,000
PACKING_ALLOWANCE = 64 * MEGABYTE  # so much may be packed more tightly than that
ARCHIVE_FILES = 10_000
PAGE_BYTES = 256 * MEGABYTE  # an HTML page is parsed whole
PAGE_CELLS = 20_000_000  # in an HTML table, once its spans are laid out


def check_columns(count: int, name: str) -> None:
    if count > COLUMNS:
        raise WorkbenchError(f"{name} has {count:,} columns, and the limit is {COLUMNS:,}.")
