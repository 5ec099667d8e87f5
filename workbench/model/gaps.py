"""The gaps that a file's receipt shows."""

from collections.abc import Iterator

from workbench.model.codes import Remedy
from workbench.model.names import counted
from workbench.model.receipt import Receipt
from workbench.model.report import Gap, GapKind
from workbench.model.selection import Reading


def gaps_in_reading(receipt: Receipt | None, reading: Reading) -> Iterator[Gap]:
    """The reasons why the rows that were read may not be all the rows of the file."""
    if receipt is None:
        return
    if receipt.rejected:
        records = counted(receipt.rejected, "record")
        yield Gap(GapKind.REJECTED_RECORDS, f"{records} could not be read, and so could not be checked.")
    if receipt.swallowed:
        lines = counted(receipt.swallowed, "line that looks like a row lies", "lines that look like rows lie")
        yield Gap(GapKind.SWALLOWED_LINES, f"{lines} inside another row's quotes.")
    if receipt.doubtful:
        records = counted(receipt.doubtful, "record that may be data was", "records that may be data were")
        yield Gap(GapKind.DOUBTFUL_RECORDS, f"{records} set aside as titles or notes.")
    if receipt.tables > 1 and reading.table_number is None:
        text = f"The file holds {receipt.tables:,} tables, and only the first was read. Choose one."
        yield Gap(GapKind.FURTHER_TABLE, text, (Remedy.TABLE_NUMBER,))
    if receipt.uncalculated:
        formulas = counted(receipt.uncalculated, "formula has", "formulas have")
        yield Gap(GapKind.UNCALCULATED_FORMULAS, f"{formulas} no saved result.")
